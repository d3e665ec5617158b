// Works out a typed calculation as Python would: a whole number is exact (a BigInt), and the rest are floats.
const Arithmetic = (() => {
  const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|[a-z][a-z\d]*|\*\*|\S/gu;
  // A Chinese keyboard types …… for ^.
  const SIGNS = { "×": "*", "·": "*", "⋅": "*", "÷": "/", "–": "-", "—": "-", "……": "^", "π": " pi " };
  const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";
  const CONSTANTS = new Map([["pi", Math.PI], ["e", Math.E]]);
  const FUNCTIONS = new Map([
    ["sqrt", Math.sqrt], ["√", Math.sqrt], ["exp", Math.exp], ["ln", Math.log], ["log2", Math.log2], ["log10", Math.log10],
  ]);
  const LARGEST_FACTORIAL = 170; // The next is too large for a float.

  // `reason` names the sentence that tells the student what to change.
  class Unreadable extends Error {
    constructor(reason, text = "") {
      super(reason);
      Object.assign(this, { reason, text });
    }
  }

  const isNumeral = (token) => /^\.?\d/.test(token);
  const isName = (token) => CONSTANTS.has(token) || FUNCTIONS.has(token);
  const areWhole = (...numbers) => numbers.every((number) => typeof number === "bigint");

  function finite(number) {
    if (Number.isNaN(number)) throw new Unreadable("noValue");
    if (!Number.isFinite(Number(number))) throw new Unreadable("tooLarge");
    return number;
  }

  function combine(left, sign, right) {
    const [a, b] = sign !== "/" && areWhole(left, right) ? [left, right] : [Number(left), Number(right)];
    if (sign === "/" && b === 0) throw new Unreadable("noValue");
    return finite(sign === "+" ? a + b : sign === "-" ? a - b : sign === "*" ? a * b : a / b);
  }

  function raise(base, exponent) {
    if (Number(base) === 0 && exponent < 0) throw new Unreadable("noValue");
    // The float comes first, so that a vast power is refused before it is written out.
    const roughly = finite(Number(base) ** Number(exponent));
    if (!areWhole(base, exponent) || exponent < 0) return roughly;
    return Math.abs(roughly) <= 1 ? BigInt(roughly) : base ** exponent;
  }

  function factorial(number) {
    if (number < 0 || !Number.isInteger(Number(number))) throw new Unreadable("noValue");
    if (number > LARGEST_FACTORIAL) throw new Unreadable("tooLarge");
    return number > 1 ? BigInt(number) * factorial(BigInt(number) - 1n) : 1n;
  }

  function tokensOf(typed) {
    const tokens = typed
      .toLowerCase()
      .replace(/^[=≈]/, "")
      .replace(/……|[^ -~]/g, (sign) => SIGNS[sign] ?? sign)
      .replace(/(⁻?)([⁰¹²³⁴-⁹]+)/g, (_, minus, digits) => (
        `^${minus && "-"}${[...digits].map((digit) => RAISED.indexOf(digit)).join("")} `
      ))
      .match(TOKEN) ?? [];
    const unknown = tokens.find((token) => !isNumeral(token) && !isName(token) && !/^[-+*/^()%!,]/.test(token));
    // Python's log is the natural logarithm, and a calculator's has base 10.
    if (unknown) throw new Unreadable(unknown === "log" ? "whichLogarithm" : "unknown", unknown);
    // 1,250 is a whole number to some students, and a decimal to others.
    if (tokens.includes(",")) throw new Unreadable("comma");
    if (/^[\d.]+\/[\d.]+%$/.test(tokens.join(""))) throw new Unreadable("whichPercentage");
    return tokens;
  }

  function evaluate(typed) {
    const tokens = tokensOf(typed);
    const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();
    const chain = (part, ...signs) => () => {
      let value = part();
      for (let sign; (sign = take(...signs));) value = combine(value, sign, part());
      return value;
    };
    const product = chain(signed, "*", "/");
    const sum = chain(product, "+", "-");

    function signed() {
      if (take("-")) return -signed();
      if (take("+")) return signed();
      let base = atom();
      if (take("!")) base = factorial(base);
      if (take("%")) base = combine(base, "/", 100n);
      return take("^", "**") ? raise(base, signed()) : base;
    }

    function atom() {
      const token = tokens.shift() ?? "";
      if (isNumeral(token)) return finite(/^\d+$/.test(token) ? BigInt(token) : Number(token));
      if (CONSTANTS.has(token)) return CONSTANTS.get(token);
      if (FUNCTIONS.has(token)) {
        if (token !== "√" && tokens[0] !== "(") throw new Unreadable("bareFunction", token);
        const value = FUNCTIONS.get(token)(Number(atom()));
        return finite(value === -Infinity ? NaN : value);
      }
      if (token === "(") return endedBy(")");
      throw new Unreadable("numberMissing");
    }

    function endedBy(end) {
      const value = sum();
      const next = tokens.shift();
      // Neither 1 1/2 nor 1/2(3) has one agreed meaning.
      if (next !== end) throw new Unreadable(next === undefined || next === ")" ? "brackets" : "signMissing");
      return value;
    }

    return endedBy(undefined);
  }

  return { evaluate, Unreadable };
})();
