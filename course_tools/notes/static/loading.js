// What a page waits for before it is measured: its formulas, its pictures and the Chinese font.

// MathJax reads this before it starts. Only what Markdown marked as a formula is typeset.
const mathsReady = new Promise((resolve) => {
  window.MathJax = {
    options: { enableMenu: false },
    // Without these two, a mistyped formula is a visible error rather than stray red text.
    tex: { packages: { "[-]": ["noerrors", "noundefined"] } },
    svg: { fontCache: "local" },
    startup: {
      typeset: false,
      pageReady: () => typeset(document).then(resolve),
    },
  };
});

function typeset(within) {
  const formulas = [...within.querySelectorAll(".math")];
  return formulas.length ? MathJax.typesetPromise(formulas) : Promise.resolve();
}

function picturesReady() {
  return Promise.allSettled([...document.images].map((image) => image.decode()));
}

// The last resort for Chinese. Without it, a computer that has no such font prints boxes into the PDF.
// With @font-face, Chromium keeps the boxes in some words that it laid out before the font came.
const fontReady = new FontFace("WorkbookChinese", `url("${new URL("chinese.woff", document.currentScript.src)}")`)
  .load()
  .then((font) => document.fonts.add(font), console.error);
