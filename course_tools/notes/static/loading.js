// What a page waits for before it is measured: its formulas, its pictures and the Chinese font.

// Only what Markdown marked as a formula is typeset.
function typeset(within) {
  for (const formula of within.querySelectorAll(".math:not(:has(.katex, .katex-error))")) {
    const [, opening, tex, punctuation] = formula.textContent.match(/^\\([([])(.*)\\[)\]](.*)$/s);
    // The speaker's window has no styles of ours, so it gets MathML.
    const output = formula.closest("aside.notes") ? "mathml" : "htmlAndMathml";
    // KaTeX lets a fraction's denominator use up the extra space that follows its row.
    const spaced = tex.replaceAll("\\\\[1ex]", "\\\\[2.2ex]");
    katex.render(punctuation ? `${spaced}\\text{${punctuation}}` : spaced, formula, {
      displayMode: opening === "[", output, throwOnError: false, strict: false,
    });
  }
  // Measuring the page makes the browser start to load the fonts that the formulas use.
  document.body.getBoundingClientRect();
  return document.fonts.ready;
}

const mathsReady = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve))
  .then(() => typeset(document));

function picturesReady() {
  return Promise.allSettled([...document.images].map((image) => image.decode()));
}

// The last resort for Chinese. Without it, a computer that has no such font prints boxes into the PDF.
// With @font-face, Chromium keeps the boxes in some words that it laid out before the font came.
const fontReady = new FontFace("WorkbookChinese", `url("${new URL("chinese.woff", document.currentScript.src)}")`)
  .load()
  .then((font) => document.fonts.add(font), console.error);
