// The answer boxes, on a chapter's page and on its slides. Their parts and sentences are in answering.html.
const Workbook = {
  ...JSON.parse(document.getElementById("_answering").textContent),
  part: (name) => document.getElementById(`_${name}`).content.firstElementChild.cloneNode(true),
  say: (name, values = {}) => Workbook.texts[name].replace(/\{(\w+)\}/g, (_, gap) => values[gap]),
};

const AnswerBox = (() => {
  // The question lists its options. Each item of that list becomes a thing to tap.
  function takeOptions(key, question) {
    const items = [...question.querySelectorAll("li")].reverse();
    return key.rules.map(([letter]) => {
      const option = Workbook.part("option");
      const item = items.find((each) => each.textContent.trim().startsWith(`(${letter})`));
      const list = item?.parentElement;
      option.querySelector("input").value = letter;
      option.querySelector("span").append(...item?.childNodes ?? [`(${letter})`]);
      item?.remove();
      if (list?.childElementCount === 0) list.remove();
      return option;
    });
  }

  function showValue(form) {
    const typed = form.elements.answer.value;
    let text = "";
    try {
      const number = Judging.numberIn(typed);
      const short = Judging.written(number);
      const isExact = typeof number === "bigint" || Math.abs(short - number) <= Math.abs(number) / 1e14;
      if (Number.isNaN(Number(typed))) text = `${isExact ? "=" : "≈"} ${short}`;
    } catch (error) {
      // The calculation is not finished yet.
      if (!(error instanceof Arithmetic.Unreadable)) throw error;
    }
    form.querySelector(".worked-out").textContent = text;
  }

  // Returns the verdict, unless the answer cannot be read.
  function showVerdict(form, key) {
    const [heading, text] = ["strong", "span"].map((name) => document.createElement(name));
    let verdict;
    try {
      verdict = Judging.judge(key, form.elements.answer.value);
      heading.textContent = Workbook.say(verdict.status);
      text.innerHTML = verdict.html;
      if (verdict.status === "wrong" && !verdict.html) text.textContent = Workbook.say("tryHint");
    } catch (error) {
      if (!(error instanceof Arithmetic.Unreadable)) throw error;
      heading.textContent = Workbook.say("notChecked");
      text.textContent = Workbook.say(error.reason, { text: error.text.slice(0, 20) });
    }
    const message = document.createElement("p");
    message.dataset.status = verdict?.status ?? "unread";
    message.append(heading, " ", text);
    form.querySelector(".verdict").replaceChildren(message);
    return verdict;
  }

  // A slide cannot scroll. On a full slide, a long verdict lies over what is around it.
  function keepOnSlide(form) {
    const column = form.closest(".slides .column");
    if (!column || column.scrollHeight <= column.clientHeight + 1) return;
    const message = form.querySelector(".verdict p");
    message.className = "covering";
    const box = message.getBoundingClientRect();
    const excess = box.bottom - form.closest(".sheet").getBoundingClientRect().bottom;
    if (excess > 0) message.style.translate = `0 ${-100 * excess / box.height}%`;
  }

  // `question` is the element that holds the question. The box sends the event "verdict".
  function create(key, question) {
    const form = Workbook.part(key.kind);
    const { checked } = form.elements;
    form.setAttribute("aria-label", Workbook.say("answerTo", { id: key.id }));
    if (key.kind === "choice") form.querySelector(".options").append(...takeOptions(key, question));
    // The speaker's window passes only changes of inputs to the room. So checking changes an input.
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      checked.dispatchEvent(new Event("input", { bubbles: true }));
    });
    form.addEventListener("input", ({ target }) => {
      form.querySelector(".verdict").replaceChildren();
      if (key.kind === "number") showValue(form);
      if (target !== checked) return;
      const verdict = showVerdict(form, key);
      keepOnSlide(form);
      if (verdict) form.dispatchEvent(new CustomEvent("verdict", { bubbles: true, detail: { id: key.id, ...verdict } }));
    });
    return form;
  }

  // reveal.js ignores every key while an input has the focus, and a lecturer's clicker must still work.
  function releaseClicker({ key, target }) {
    if (["PageDown", "PageUp", "Escape"].includes(key) && target.closest(".slides .answer-box")) target.blur();
  }

  addEventListener("keydown", releaseClicker, { capture: true });
  addEventListener("DOMContentLoaded", () => {
    for (const place of document.querySelectorAll("[data-answer-key]")) {
      place.replaceWith(create(JSON.parse(place.dataset.answerKey), place.parentElement));
    }
  });

  return { create };
})();
