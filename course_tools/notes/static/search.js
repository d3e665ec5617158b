// Matches the beginnings of English words, and Chinese anywhere, since it has no spaces.
const FORMULA = /(\\\(.*?\\\))/s;
const PASSAGES_QUOTED = 2;

function patternFor(word) {
  const stem = word.length > 3 ? word.replace(/'s?$|(?<!s)s$/, "") : word;
  const literal = stem.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  // The course is in British spelling, and not all its readers are.
  const eitherSpelling = literal.replace(/i[sz](?=e|ing|ation)/g, "i[sz]");
  return /^\w/.test(word) ? `(?<![a-z0-9])${eitherSpelling}` : eitherSpelling;
}

function find(patterns) {
  const words = patterns.map((pattern) => new RegExp(pattern, "i"));
  const phrase = new RegExp(patterns.join("[a-z']*[\\s-]+"), "i");
  const closeness = (text) => words.filter((word) => word.test(text)).length + 2 * phrase.test(text);
  const found = [];
  for (const entry of SEARCH_INDEX) {
    const everything = [entry.heading, ...entry.passages].join("\n");
    if (!words.every((word) => word.test(everything))) continue;
    const passages = entry.passages.filter(closeness).sort((a, b) => closeness(b) - closeness(a));
    // A term is in bold where it is defined, and that is the section a reader wants first.
    const defined = entry.terms.filter((term) => phrase.test(term));
    const isTheTerm = defined.some((term) => term.split(" ").length === words.length);
    const definition = entry.isSummary ? 0 : 4 * Boolean(defined.length) + 8 * isTheTerm;
    const score = 3 * closeness(entry.heading) + definition
      + closeness(passages[0] ?? "") + Math.log1p(passages.length);
    const closest = passages.filter((passage) => closeness(passage) === closeness(passages[0]));
    found.push({ entry, score, passages: closest.slice(0, PASSAGES_QUOTED) });
  }
  return found.sort((a, b) => b.score - a.score);
}

function element(tag, content, properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...content);
  return made;
}

function highlighted(text, patterns) {
  const anyWord = new RegExp(`((?:${patterns.join("|")})[a-z]*)`, "i");
  return text.split(FORMULA).flatMap((part, place) => place % 2
    ? element("span", [part], { className: "math" })
    : part.split(anyWord).map((piece, place) => (place % 2 ? element("mark", [piece]) : piece)));
}

function showResults(query) {
  const patterns = query.toLowerCase().replaceAll("’", "'").split(/[\s"“”]+/).filter(Boolean).map(patternFor);
  const found = patterns.length ? find(patterns) : [];
  const results = document.getElementById("results");
  results.replaceChildren(...found.map(({ entry, passages }) => element("li", [
    element("a", highlighted(entry.heading, patterns), { href: entry.address }),
    element("small", entry.chapter === entry.heading ? [] : [entry.chapter]),
    ...passages.map((passage) => element("p", highlighted(passage, patterns))),
  ])));
  const sections = found.length === 1 ? "1 section mentions" : `${found.length || "No"} sections mention`;
  document.getElementById("count").textContent = patterns.length
    ? `${sections} “${query.trim()}”.`
    : "Type in the box above, in English or Chinese.";
  typeset(results);
}

mathsReady.then(() => {
  const box = document.querySelector("input[type=search]");
  box.value = new URLSearchParams(location.search).get("q") ?? "";
  box.addEventListener("input", () => showResults(box.value));
  box.focus();
  showResults(box.value);
});
