// What a page waits for before it is measured: its formulas, its pictures and the Chinese font.
const pageParsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

// JupyterLab sets formulas with MathJax. These rules let KaTeX read what a lecturer wrote for that.
const FROM_MATHJAX = [
  [/\\begin\{eqnarray\*?\}/g, "\\begin{darray}{rcl}"],
  [/\\end\{eqnarray\*?\}/g, "\\end{darray}"],
  [/\\(begin|end)\{multline\*?\}/g, "\\$1{gather*}"],
  [/\\(begin|end)\{flalign\*?\}/g, "\\$1{align*}"],
  // JupyterLab numbers no line by itself.
  [/\\(begin|end)\{(align|alignat|equation|gather)\}/g, "\\$1{$2*}"],
  [/\\(?:label|require)\{[^{}]*\}/g, ""],
  [/\\mbox(?![a-zA-Z])/g, "\\text"],
  [/\\DeclareMathOperator(\*?)\s*(\{\\\w+\}|\\\w+)\s*(\{(?:[^{}]|\{[^{}]*\})*\})/g, "\\newcommand$2{\\operatorname$1$3}"],
  // MathJax does not mind whether the name is taken already.
  [/\\(?:re)?newcommand\*?\s*(\{\\\w+\}|\\[a-zA-Z]+)/g, "\\providecommand$1{}\\renewcommand$1"],
  // KaTeX lets a fraction's denominator use up the extra space that follows its row.
  [/\\\\\[1ex\]/g, "\\\\[2.2ex]"],
];
const ONLY_DISPLAYED = /\\begin\{(?:align|alignat|equation|gather)\*\}|\\tag\b/;

// A command or a label lasts to the end of its chapter. In the book, each chapter is an article.
const definitions = new Map();
// Each formula's TeX, as KaTeX was given it.
const formulaSources = new WeakMap();

function definitionsFor(formula) {
  const chapter = formula.closest("article");
  if (!definitions.has(chapter)) definitions.set(chapter, { macros: {}, tags: new Map() });
  return definitions.get(chapter);
}

function renderTex(tex, target, options) {
  const { macros } = definitionsFor(target);
  katex.render(tex, target, { macros, globalGroup: true, throwOnError: false, strict: false, ...options });
}

function noteLabels(formula) {
  for (const row of formula.textContent.split("\\\\")) {
    const [label, tag] = [/\\label\{([^{}]*)\}/, /\\tag\{([^{}]*)\}/].map((pattern) => row.match(pattern)?.[1]);
    if (label && tag) definitionsFor(formula).tags.set(label, tag);
  }
}

function setFormula(formula) {
  const [, opening, written, punctuation] = formula.textContent.match(/^\\([([])(.*)\\[)\]](.*)$/s) ?? [];
  if (!opening) return;
  const tex = FROM_MATHJAX.reduce((text, rule) => text.replace(...rule), written)
    .replace(/\\(eq)?ref\{([^{}]*)\}/g, (_, isBracketed, label) => {
      const tag = definitionsFor(formula).tags.get(label) ?? "???";
      return isBracketed ? `\\text{(${tag})}` : `\\text{${tag}}`;
    }) + (punctuation && `\\text{${punctuation}}`);
  formulaSources.set(formula, tex);
  renderTex(tex, formula, {
    displayMode: opening === "[" || ONLY_DISPLAYED.test(tex),
    // The speaker's window has no styles of ours, so it gets MathML.
    output: formula.closest("aside.notes") ? "mathml" : "htmlAndMathml",
  });
}

// Only what Markdown marked as a formula is typeset.
async function typeset(within) {
  const formulas = [...within.querySelectorAll(".math")].filter((each) => !each.querySelector(".katex, .katex-error"));
  formulas.forEach(noteLabels);
  formulas.forEach(setFormula);
  // Measuring the page makes the browser start to load the fonts that the formulas use.
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  within.dispatchEvent(new Event("typeset", { bubbles: true }));
}

const mathsReady = pageParsed.then(() => typeset(document));

// The text that Python has compressed with zlib, and written in base 64.
function unpackText(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

// page_size.py compresses the largest pictures of a large page.
async function unpackPicture(image) {
  const { src: blank, dataset: { packed } } = image;
  const svg = await unpackText(packed);
  // A widget may have gone on to another picture.
  if (image.src === blank) image.src = svgAddress(svg);
  delete image.dataset.packed;
}

const picturesUnpacked = pageParsed.then(() => Promise.all([...document.querySelectorAll("img[data-packed]")].map(unpackPicture)));

async function picturesReady() {
  await picturesUnpacked;
  return Promise.allSettled([...document.images].map((image) => image.decode()));
}

// The last resort for Chinese. Without it, a computer that has no such font prints boxes into the PDF.
// With @font-face, Chromium keeps the boxes in some words that it laid out before the font came.
async function addChineseFont({ src, dataset }) {
  const ofThisPage = await new FontFace("WorkbookChinese", `url("${dataset.font}")`).load();
  // Text that arrives later may have other characters. The whole font is loaded only if nothing else has them.
  const installed = ["PingFangSC-Regular", "Microsoft YaHei", "Noto Sans CJK SC", "Source Han Sans SC"];
  const sources = [...installed.map((name) => `local("${name}")`), `url("${new URL("chinese.woff", src)}")`];
  document.fonts.add(new FontFace("WorkbookChinese", sources.join(), { unicodeRange: "U+3000-303F, U+4E00-9FFF, U+FF00-FFEF" }));
  // The face that is added last is tried first.
  document.fonts.add(ofThisPage);
}

const fontReady = addChineseFont(document.currentScript).catch(console.error);
