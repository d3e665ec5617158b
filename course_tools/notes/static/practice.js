// "Another like this", and the practice section. A pool of drawn problems is loaded when it is first needed.
const Practice = (() => {
  const pools = new Map();
  const shown = []; // The ids of the problems that this page has set, in order.
  const anyOf = (items) => items[Math.floor(Math.random() * items.length)];
  const chapterOf = (exercise) => exercise.split(".")[0];

  // Gives nothing if the file is missing.
  async function poolOf(exercise) {
    if (!pools.has(exercise)) {
      const script = Object.assign(document.createElement("script"), { src: Workbook.root + Workbook.pools[exercise].file });
      await new Promise((resolve) => Object.assign(document.head.appendChild(script), { onload: resolve, onerror: resolve }));
      script.remove();
    }
    return pools.get(exercise);
  }

  // The slip's own exercise. If that does not vary, a neighbour that allows the same mistake.
  function remedyFor({ exercise, misconception }, among) {
    if (among.includes(exercise)) return exercise;
    const suits = (id) => chapterOf(id) === chapterOf(exercise) && Workbook.pools[id].allows.includes(misconception);
    return misconception && [...among].sort().find(suits);
  }

  // As `most_needed` in practising.py: the commonest slip that is due, or else the least practised exercise.
  function mostNeeded(among, attempts, now) {
    const firstTries = new Map([...attempts].reverse().map((attempt) => [attempt.problem, attempt]));
    const firstsOf = (id) => [...firstTries.values()].filter(({ exercise }) => exercise === id);
    const made = StudentRecord.mistakesMade(attempts);
    const often = ({ misconception }) => made.get(misconception) ?? 0;
    const slips = new Map(attempts
      .filter(({ status, problem }) => status !== "right" && firstTries.get(problem).status !== "right")
      .map((slip) => [JSON.stringify([slip.exercise, slip.misconception]), slip]));
    for (const slip of [...slips.values()].sort((one, other) => often(other) - often(one) || one.time - other.time)) {
      const exercise = remedyFor(slip, among);
      if (!exercise) continue;
      const since = firstsOf(exercise).filter(({ status, time }) => status === "right" && time > slip.time);
      const wait = Workbook.gaps[since.length] ?? Infinity;
      if (!since.length || now - Math.max(...since.map(({ time }) => time)) >= wait) return { exercise, slip };
    }
    return { exercise: among.reduce((least, id) => (firstsOf(id).length < firstsOf(least).length ? id : least)) };
  }

  // A problem that the student has not met. Once there is none, the one that was met longest ago.
  function pick(pool, misconception) {
    const met = [...StudentRecord.attempts().map(({ problem }) => problem), ...shown];
    const fresh = pool.filter(({ id }) => !met.includes(id));
    const fitting = fresh.filter(({ key }) => misconception && key?.verdicts.some(([, code]) => code === misconception));
    const oldest = pool.reduce((one, other) => (met.lastIndexOf(other.id) < met.lastIndexOf(one.id) ? other : one));
    return { problem: anyOf(fitting) ?? anyOf(fresh) ?? oldest, isRepeat: !fresh.length };
  }

  function asElement({ id, question, hint, solution, key }, remarks) {
    const element = Workbook.part("drawn");
    const part = (selector) => element.querySelector(selector);
    part(".drawn-name").textContent = Workbook.say("problem", { id });
    part(".remark").textContent = remarks.filter(Boolean).join(" ");
    part(".question").innerHTML = question;
    part(".folds").dataset.problem = id;
    part(".hint").insertAdjacentHTML("beforeend", hint);
    part(".solution").insertAdjacentHTML("beforeend", solution);
    if (key) part(".folds").before(AnswerBox.create(key, part(".question")));
    return element;
  }

  async function setProblem(buttons) {
    await StudentRecord.ready;
    const among = JSON.parse(buttons.dataset.among).map((id) => [Math.random(), id]).sort().map(([, id]) => id);
    const { exercise, slip } = mostNeeded(among, StudentRecord.attempts(), Date.now());
    const pool = await poolOf(exercise);
    buttons.querySelector("[role=status]").textContent = pool ? "" : Workbook.say("noPool");
    if (!pool) return;
    const { problem, isRepeat } = pick(pool, slip?.misconception);
    const element = asElement(problem, [
      slip && buttons.closest(".practice") && Workbook.say("chosen", { id: slip.exercise }),
      isRepeat && Workbook.say("repeat", { count: pool.length }),
    ]);
    shown.push(problem.id);
    buttons.parentElement.querySelector(".drawn")?.remove();
    buttons.before(element);
    moveTo(element.querySelector(".drawn-name"));
    await typeset(element);
  }

  function moveTo(heading) {
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    heading.scrollIntoView({ block: "nearest" });
  }

  document.addEventListener("click", ({ target }) => {
    const buttons = target.closest("[data-among]");
    if (target.closest(".set-problem")) setProblem(buttons);
    if (target.closest(".book-problem")) {
      buttons.parentElement.querySelector(".drawn").remove();
      moveTo(buttons.parentElement.querySelector("h2, h3, h4, h5, h6"));
    }
  });
  addEventListener("DOMContentLoaded", () => {
    for (const buttons of document.querySelectorAll("[data-among]")) buttons.hidden = false;
  });

  return { mostNeeded, receive: (exercise, pool) => pools.set(exercise, pool) };
})();
