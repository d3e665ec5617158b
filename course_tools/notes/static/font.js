// The last resort for Chinese. Without it, a computer that has no such font prints boxes into the PDF.
// With @font-face, Chromium keeps the boxes in some words that it laid out before the font came.
const fontReady = new FontFace("WorkbookChinese", `url("${new URL("chinese.woff", document.currentScript.src)}")`)
  .load()
  .then((font) => document.fonts.add(font), console.error);
