// A name in the glossary leads to the section that teaches it. Other sections are ranked by their words.
const FORMULA = /(\\\(.*?\\\))/gs;
const CHINESE = /\p{Script=Han}/u;
const SENTENCES_QUOTED = 2;
const RESULTS_WITH_QUOTATIONS = 30;

// Without capitals, accents or full-width letters, and with the British -ise for -ize.
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("’", "'").replace(/iz(?=e|ing|ation)/g, "is");
}

const stem = (word) => (word.length > 3 ? word.replace(/'s?$/, "").replace(/(?<=[^s]{2})s$/, "") : word);

// A name's words, or its Chinese characters, with a space on both sides of each.
function spaced(name) {
  const words = plain(name).replace(/\p{Script=Han}/gu, " $& ").match(/[\p{L}\p{N}][\p{L}\p{N}']*/gu) ?? [];
  return ` ${words.map(stem).join(" ")} `;
}

const joined = (words) => words.replaceAll(" ", "");

const sections = SEARCH_INDEX.flatMap((part) => part.sections).map((section) => ({
  ...section,
  everything: plain([section.heading, ...section.passages, section.unquoted].join("\n")),
  plainPassages: section.passages.map(plain),
  plainBold: section.bold.map(plain),
}));

const names = SEARCH_INDEX.flatMap((part) => part.glossary).flatMap((term) => [...term.names, ...term.otherNames].map((name) => (
  { term, name, words: spaced(name), letters: joined(spaced(name)), isMain: term.names.includes(name) }
))).filter(({ letters }) => letters);

function pieces(text, granularity) {
  if (!Intl.Segmenter) return [{ segment: text, index: 0 }];
  return [...new Intl.Segmenter(document.documentElement.lang, { granularity }).segment(text)];
}

// Chinese has no spaces. A run that is nowhere in the notes is looked for word by word.
function wordsOf(query) {
  const runs = plain(query).match(/\p{Script=Han}+|[^\s"“”\p{Script=Han}]+/gu) ?? [];
  return runs.map((run) => run.replace(/(?<=.)[?,。]+$/, "")).filter((run) => !/^[?,。、]+$/.test(run)).flatMap((run) => {
    if (!CHINESE.test(run) || sections.some(({ everything }) => everything.includes(run))) return [run];
    return pieces(run, "word").map(({ segment }) => segment);
  });
}

// Matches the beginning of a word, or Chinese anywhere.
function patternFor(word) {
  const literal = stem(word).replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  return /^\w/.test(word) ? `(?<![a-z0-9])${literal}` : literal;
}

function scoreOfName({ words, letters, isMain }, asked, askedLetters) {
  if (letters === askedLetters) return isMain ? 2000 : 1000;
  // The query may hold the name, as in "what is a DAG", or only a part of the name.
  if (asked.includes(words) && letters.length > 1) return 30 * words.length / asked.length + 10;
  const isPart = words.includes(asked.trimEnd()) || letters.startsWith(askedLetters);
  return isPart && askedLetters.length > 1 ? 20 * askedLetters.length / letters.length : 0;
}

// The best name for each section that the glossary links to.
function namedSections(asked) {
  const askedLetters = joined(asked);
  const best = new Map();
  for (const name of names) {
    const score = scoreOfName(name, asked, askedLetters);
    if (score > (best.get(name.term.address)?.score ?? 0)) best.set(name.term.address, { ...name, score });
  }
  return best;
}

function rankedSections(query, patterns) {
  const words = patterns.map((pattern) => new RegExp(pattern));
  const phrase = new RegExp(patterns.join("[a-z']*[\\s-]*"));
  const closeness = (text) => words.filter((word) => word.test(text)).length + 2 * phrase.test(text);
  const asked = spaced(query);
  const scoreOfText = ({ heading, plainBold, plainPassages, everything, isListOfTerms }) => {
    if (!words.every((word) => word.test(everything))) return 0;
    // A list of terms mentions everything, and teaches nothing.
    if (isListOfTerms) return 0.01;
    const mentions = plainPassages.map(closeness).filter(Boolean);
    // A term is in bold where it is defined.
    const isDefined = plainBold.some((term) => phrase.test(term));
    const isTheTerm = isDefined && plainBold.some((term) => spaced(term) === asked);
    return 1 + 3 * closeness(plain(heading)) + 4 * isDefined + 8 * isTheTerm + Math.max(0, ...mentions) + Math.log1p(mentions.length);
  };
  const named = namedSections(asked);
  const found = sections.map((section) => {
    const name = named.get(section.address);
    const [byName, byText] = [name?.score ?? 0, scoreOfText(section)];
    // Where several sections teach a term, the course's own order decides.
    if (byName >= 1000) return { section, name, score: byName };
    // A section that has all the words comes before one that only teaches some of them.
    return { section, name, score: byText ? byText + byName : byName / 10 };
  });
  return { closeness, found: found.filter(({ score }) => score).sort((a, b) => b.score - a.score) };
}

// A formula may hold a full stop, so it is masked while the paragraph is cut.
function sentences(passage) {
  const masked = passage.replace(FORMULA, (formula) => "X".repeat(formula.length));
  return pieces(masked, "sentence").map(({ index, segment }) => passage.slice(index, index + segment.length));
}

function quotations({ passages, plainPassages }, closeness) {
  const candidates = passages.filter((_, place) => closeness(plainPassages[place])).flatMap(sentences);
  const best = Math.max(1, ...candidates.map(plain).map(closeness));
  return candidates.filter((sentence) => closeness(plain(sentence)) === best).slice(0, SENTENCES_QUOTED);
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

function definition({ term, name, isMain }, patterns) {
  const called = [...term.names, ...isMain ? [] : [name]].join(" · ");
  const parts = [element("b", highlighted(called, patterns)), " ", ...highlighted(term.meaning, patterns)];
  return element("p", parts, { className: "definition" });
}

// widgets.js opens a section's folds, if the best match is in one of them.
function addressOf({ address, heading, passages, unquoted }, closeness) {
  const isFolded = closeness(unquoted) > Math.max(...[heading, ...passages].map(closeness));
  return isFolded ? address.replace(/#|$/, "?unfold$&") : address;
}

function showResults(query) {
  const patterns = wordsOf(query).map(patternFor);
  const { found, closeness } = patterns.length ? rankedSections(query, patterns) : { found: [] };
  const results = document.getElementById("results");
  results.replaceChildren(...found.map(({ section, name }, place) => element("li", [
    element("a", highlighted(section.heading, patterns), { href: addressOf(section, closeness) }),
    element("small", section.chapter === section.heading ? [] : [section.chapter]),
    ...name ? [definition(name, patterns)] : [],
    ...(place < RESULTS_WITH_QUOTATIONS ? quotations(section, closeness) : [])
      .map((sentence) => element("p", highlighted(sentence, patterns))),
  ])));
  const status = document.getElementById("count");
  const sentence = patterns.length ? status.dataset[["none", "one"][found.length] ?? "many"] : status.dataset.empty;
  status.textContent = sentence.replace("{count}", found.length).replace("{query}", () => query.trim());
  typeset(results);
}

// The address always holds the query that is shown. So Back and Forward restore both together.
function followAddress() {
  const box = document.querySelector("input[type=search]");
  const inAddress = () => new URLSearchParams(location.search).get("q") ?? "";
  // Typing changes one entry of the history, until the reader presses Enter or goes elsewhere.
  let isTyping = false;
  const restore = () => {
    isTyping = false;
    box.value = inAddress();
    showResults(box.value);
  };
  const search = (event) => {
    if (event.isComposing || box.value === inAddress()) return;
    history[isTyping ? "replaceState" : "pushState"](null, "", `?${new URLSearchParams({ q: box.value })}`);
    isTyping = true;
    showResults(box.value);
  };
  box.addEventListener("input", search);
  box.addEventListener("compositionend", search);
  box.form.addEventListener("submit", (event) => {
    event.preventDefault();
    isTyping = false;
    // On a phone, this also puts the keyboard away.
    document.querySelector("#results a")?.focus();
  });
  addEventListener("popstate", restore);
  addEventListener("pageshow", ({ persisted }) => persisted && restore());
  restore();
  if (!box.value) box.focus();
}

followAddress();
