// Looks an answer up in its problem's key. The rules are Python's: see answer_keys.py.
const Judging = (() => {
  const MOST_CHARACTERS = 500;
  const narrow = (text) => text.replace(/[^ -~]/g, (sign) => Workbook.narrow[sign] ?? sign).trim();
  const withoutFullStop = (text) => narrow(text.trim().replace(/。$/, ""));
  const comparable = (name) => narrow(name).replace(/(?<=[一-鿿]) +| +(?=[一-鿿])/g, "").toUpperCase().toLowerCase();
  const tidy = (names) => new Set(names.map(comparable).filter(Boolean));

  function numberIn(typed) {
    if (typed.length > MOST_CHARACTERS) throw new Arithmetic.Unreadable("tooLong");
    return Arithmetic.evaluate(withoutFullStop(typed));
  }

  // Enough digits to tell a number from 1, and never so many that a float's noise shows.
  function written(number) {
    const short = Number(Number(number).toPrecision(6));
    if (typeof number === "bigint" || short === number) return String(number);
    return String(Number.isInteger(short) ? Number(number.toPrecision(12)) : short);
  }

  function byNumber(rules, typed) {
    const number = numberIn(typed);
    const exact = (end) => (typeof end === "string" ? BigInt(end) : end);
    const holds = ([low, high, takesWholeNumbers, without]) => (
      (low === null || exact(low) <= number)
      && (high === null || number <= exact(high))
      && (takesWholeNumbers || !Number.isInteger(Number(number)))
      && !without.includes(Number(number))
    );
    return [rules.find(([interval]) => holds(interval)), { number: written(number) }];
  }

  // The names may be bare, or be written as in Python: in quotes, and in square brackets.
  function namesIn(typed) {
    if (typed.length > MOST_CHARACTERS) throw new Arithmetic.Unreadable("tooLong");
    const list = withoutFullStop(typed).replace(/^[[{【](.*)[\]}】]$/, "$1");
    if (!/^\s*["']/.test(list)) return list.split(new RegExp(Workbook.betweenNames));
    const quoted = /(["'])(.*?)\1/g;
    if (/[^\s,;]/.test(list.replace(quoted, ""))) throw new Arithmetic.Unreadable("quotes");
    return [...list.matchAll(quoted)].map((name) => name[2]);
  }

  function byNames(rules, typed) {
    const given = tidy(namesIn(typed));
    const outside = (one, other) => [...one].filter((name) => !other.has(name)).length;
    const differences = (names) => ({ missing: outside(tidy(names), given), extra: outside(given, tidy(names)) });
    const matches = (names) => names === null || !Object.values(differences(names)).some(Boolean);
    return [rules.find(([names]) => matches(names)), differences(rules[0][0])];
  }

  const byLetter = (rules, typed) => [rules.find(([letter]) => letter === typed), {}];

  // Throws Arithmetic.Unreadable for what cannot count as an attempt.
  function judge({ kind, rules, verdicts }, typed) {
    if (!typed.trim()) throw new Arithmetic.Unreadable(kind === "choice" ? "noChoice" : "blank");
    const [[, place], values] = { number: byNumber, names: byNames, choice: byLetter }[kind](rules, typed);
    const [status, misconception, text] = verdicts[place];
    const html = text.replace(/&lt;&lt;(\w+)&gt;&gt;/g, (gap, name) => values[name] ?? gap);
    return { status, misconception, html };
  }

  return { judge, numberIn, written };
})();
