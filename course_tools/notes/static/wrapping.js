// Fits formulas and tables to the width of a phone or of paper. KaTeX does not break a formula well by itself.
const SLIGHTLY_SMALLER = 0.86;
const SMALLEST_FORMULA = 0.68;
const LONG_TEXT = 30;
// KaTeX lets an empty part of a subscript stick out by two pixels.
const OVERHANG = 3;

const TEX_TOKEN = /\\(?:begin|end)\{[^}]*\}|\\\\(?:\[[\d.]+[a-z]{2}\])?|\\[a-zA-Z]+|\\.|\s+|./gs;
const RELATION = /^(?:[=<>]|\\(?:approx|propto|sim|[lgn]eq?|equiv|iff|implies|(?:Long)?[Rr]ightarrow))$/;
const OPERATOR = /^(?:[+-]|\\(?:times|cdot|pm))$/;
const GAP = /^\\q?quad$/;
const SPACE = /^(?:\s+|\\[,;:! ])$/;
const ROWS = /^\s*\\begin\{(aligned|gathered|split|align\*|gather\*)\}(.*)\\end\{\1\}((?:\\text\{[^}]*\}|[\s.,;])*)$/s;

// Cuts TeX before each token that `isCut` accepts, but never inside braces, \left and \right, or an environment.
function cutTex(tex, isCut) {
  const parts = [""];
  let [groups, brackets, previous] = [0, 0, ""];
  for (const token of tex.match(TEX_TOKEN) ?? []) {
    const isAttached = /^(?:[_^]|\\not|\\[bB]igg?[lrm]?)$/.test(previous);
    if (!groups && !isAttached && isCut(token, previous, brackets > 0)) parts.push("");
    parts[parts.length - 1] += token;
    groups += /^(?:\{|\\left|\\begin\{.*)$/.test(token) - /^(?:\}|\\right|\\end\{.*)$/.test(token);
    brackets = Math.max(0, brackets + /^(?:[([]|\\\{)$/.test(token) - /^(?:[)\]]|\\\})$/.test(token));
    if (!SPACE.test(token)) previous = token;
  }
  return parts.filter((part) => part.trim());
}

function rowsOfTex(tex) {
  const [, , body = tex, ending = ""] = tex.match(ROWS) ?? [];
  return cutTex(body + ending, (token) => token.startsWith("\\\\")).map((row) => {
    const cells = cutTex(`{}${row.replace(/^\\\\(?:\[[\d.]+[a-z]{2}\])?/, "")}`, (token) => token === "&");
    // The marks take turns: one aligns the rows, and the next starts a remark or another formula.
    return cells.map((cell, place) => cell.replace(/^&/, place % 2 ? " " : "\\quad ")).join("").slice(2);
  });
}

// A line is best broken before a relation, or at a gap between two formulas.
const statementsOf = (tex) => cutTex(tex, (token, previous, isInBrackets) => !isInBrackets && GAP.test(token))
  .map((part) => part.replace(/^\\q?quad/, "")).filter((part) => part.trim());
const sidesOf = (tex) => cutTex(tex, (token, previous, isInBrackets) => !isInBrackets && RELATION.test(token));

// The next best place is before a sign, or between two factors.
const termsOf = (tex) => cutTex(tex, (token, previous, isInBrackets) => !isInBrackets && (
  OPERATOR.test(token)
    ? previous && !RELATION.test(previous) && !OPERATOR.test(previous)
    : /^[),]$/.test(previous) && /^(?:[a-zA-Z(]|\\(?:d?frac|sum|prod|left|big|Big))$/.test(token)
));

// Sets a long numerator or denominator on two lines.
function withStackedFractions(tex) {
  const parts = cutTex(tex, (token, previous) => token === "{" || previous === "}");
  return parts.map((part, place) => {
    const isInFraction = [1, 2].some((back) => /\\d?frac\s*$/.test(parts[place - back] ?? ""));
    const terms = isInFraction && part[0] === "{" ? termsOf(part.trim().slice(1, -1)) : [];
    if (terms.length < 2 || part.length < LONG_TEXT) return part;
    const halves = (cut) => [terms.slice(0, cut).join(""), terms.slice(cut).join("")];
    const longer = (cut) => Math.max(...halves(cut).map((half) => half.length));
    const best = [...terms.keys()].slice(1).sort((one, other) => longer(one) - longer(other))[0];
    return `{\\begin{gathered}${halves(best).join("\\\\{}")}\\end{gathered}}`;
  }).join("");
}

// Each part is a box that wraps inside itself only if it is wider than a whole line.
function addParts(box, tex, [cut, ...finerCuts], render) {
  if (!cut) return render(tex, box);
  box.classList.add("parts");
  for (const part of cut(tex)) addParts(box.appendChild(document.createElement("span")), part, finerCuts, render);
}

// The whole formula stays in the page, for a screen reader.
function breakIntoLines(formula, rewrite = (tex) => tex) {
  formula.querySelector(".lines")?.remove();
  const lines = formula.appendChild(Object.assign(document.createElement("span"), { className: "lines", ariaHidden: "true" }));
  const style = formula.matches(".display") ? "\\displaystyle" : "";
  const render = (tex, box) => {
    const start = tex.match(TEX_TOKEN).find((token) => !SPACE.test(token));
    // An empty group gives a sign at the start its usual space.
    const before = RELATION.test(start) || OPERATOR.test(start) ? "{}" : "";
    renderTex(`${style}${before} ${rewrite(tex)}`, box, { output: "html" });
  };
  // Dots take their height from the sign after them, which may now be in another part.
  const whole = formulaSources.get(formula).replace(/\\dots(?=\s*(?:[-+=<>]|\\(?:times|cdot|[lg]eq?)\b))/g, "\\cdots");
  addParts(lines, whole, [rowsOfTex, statementsOf, sidesOf, termsOf], render);
  for (const row of lines.children) row.classList.toggle("continues", /^[=≈∝≤≥<>+−×]/.test(row.textContent.replaceAll("\u200b", "")));
  // Some TeX has no meaning in parts. It is then left whole.
  if (lines.querySelector(".katex-error")) lines.remove();
}

// Measuring everything before changing anything lets the browser lay the page out once.
function tooWide(boxes) {
  return boxes
    .map((box) => ({ box, share: box.clientWidth / box.scrollWidth }))
    .filter(({ box }) => box.clientWidth && box.scrollWidth > box.clientWidth + OVERHANG);
}

function fitFormulas(within) {
  const formulas = [...within.querySelectorAll(".math")].filter((formula) => formulaSources.has(formula));
  for (const formula of formulas) {
    formula.querySelector(".lines")?.remove();
    formula.style.removeProperty("font-size");
  }
  const below = (limit, boxes) => tooWide(boxes).filter(({ share }) => share < limit).map(({ box }) => box);
  const broken = below(SLIGHTLY_SMALLER, formulas);
  for (const formula of broken) breakIntoLines(formula);
  for (const formula of below(SMALLEST_FORMULA + 0.07, broken)) breakIntoLines(formula, withStackedFractions);
  for (const { box, share } of tooWide(formulas)) box.style.fontSize = `${Math.max(SMALLEST_FORMULA, share - 0.02)}em`;
}

// On a phone, a crowded table of sentences or formulas is shown one row below another.
function labelCells(table) {
  const headers = table.tHead?.rows[0].cells ?? [];
  const cells = [...table.querySelectorAll("tbody td")];
  if (table.closest(".result") || !cells.some((cell) => cell.innerText.length > LONG_TEXT)) return;
  table.classList.add("wordy");
  for (const cell of cells.filter((each) => headers.length > 2 && each.cellIndex && each.hasChildNodes())) {
    const label = Object.assign(document.createElement("small"), { className: "column-name", ariaHidden: "true" });
    label.append(...headers[cell.cellIndex]?.cloneNode(true).childNodes ?? []);
    cell.prepend(label);
  }
}

function fitTables(within) {
  const frames = [...within.querySelectorAll(".table")];
  for (const frame of frames) frame.classList.remove("crowded");
  for (const { box } of tooWide(frames)) {
    if (!box.querySelector(".wordy")) labelCells(box.querySelector("table"));
    box.classList.add("crowded");
  }
}
