// Records what the student does, and shows the record: beside each exercise, in the contents and on the front page.
addEventListener("DOMContentLoaded", () => {
  const MOST_BYTES = 2_000_000;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const idsOf = (tally) => JSON.parse(tally.dataset.exercises);
  const panel = document.querySelector(".your-progress");
  const report = (...sentences) => { panel.querySelector("[role=status]").textContent = sentences.join(" "); };

  function showBadge(folds, standing) {
    const section = folds.closest("section");
    section.querySelector(".standing")?.remove();
    if (!standing) return;
    const badge = Object.assign(document.createElement("p"), { className: "standing", textContent: Workbook.say(`standing ${standing}`) });
    badge.dataset.standing = standing;
    section.prepend(badge);
  }

  function showTally(tally, standings) {
    const ids = idsOf(tally);
    const counts = { right: ids.filter((id) => standings.get(id) === "right").length, total: ids.length };
    tally.hidden = !ids.some((id) => standings.has(id));
    tally.textContent = tally.hidden ? "" : `${counts.right}/${counts.total}`;
    tally.title = Workbook.say("tally", counts);
    tally.setAttribute("aria-label", tally.title);
    tally.style.setProperty("--share", `${100 * counts.right / counts.total}%`);
  }

  function mistakeItem([title, address], count) {
    const item = document.createElement("li");
    const link = Object.assign(document.createElement(address ? "a" : "span"), { textContent: title, href: address });
    item.append(link, `\u00a0×\u00a0${count}`);
    return item;
  }

  function showPanel(attempts, standings) {
    const ids = [...new Set(all("[data-exercises]").flatMap(idsOf))];
    const drawn = attempts.filter(({ status, problem, exercise }) => status === "right" && problem !== exercise);
    const right = ids.filter((id) => standings.get(id) === "right").length;
    panel.querySelector(".totals").textContent = Workbook.say(
      attempts.length ? "totals" : "noRecord", { right, total: ids.length, drawn: drawn.length },
    );
    const known = new Map(Object.entries(JSON.parse(panel.dataset.misconceptions)));
    const made = [...StudentRecord.mistakesMade(attempts)].filter(([code]) => known.has(code));
    const items = made.slice(0, Workbook.mostMistakes).map(([code, count]) => mistakeItem(known.get(code), count));
    panel.querySelector("ol").replaceChildren(...items);
    panel.querySelector(".commonest").hidden = !made.length;
    panel.querySelector(".not-kept").hidden = StudentRecord.isKept();
    for (const button of panel.querySelectorAll(".save-record, .clear-record")) button.hidden = !attempts.length;
    panel.hidden = false;
  }

  function show() {
    const attempts = StudentRecord.attempts();
    const standings = StudentRecord.standings(attempts);
    for (const folds of all(".exercise > [data-problem]")) showBadge(folds, standings.get(folds.dataset.problem));
    for (const tally of all("[data-exercises]")) showTally(tally, standings);
    if (panel) showPanel(attempts, standings);
  }

  async function save() {
    await StudentRecord.update();
    // With a type that it knows, a browser may change the ending of the name.
    const href = URL.createObjectURL(new Blob([StudentRecord.asFile()], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: Workbook.fileName }).click();
  }

  async function load(file) {
    if (file.size > MOST_BYTES) return report(Workbook.say("fileTooLarge"));
    const { found, unread } = StudentRecord.readFile(await file.text().catch(() => ""));
    if (!found.length) return report(Workbook.say("notARecord", { name: Workbook.fileName }));
    const before = StudentRecord.attempts().length;
    await StudentRecord.add(found);
    const added = StudentRecord.attempts().length - before;
    return report(Workbook.say("loaded", { added }), unread ? Workbook.say("unreadLines", { unread }) : "");
  }

  async function clear() {
    if (!confirm(Workbook.say("confirmClearing"))) return;
    await StudentRecord.clear();
    report(Workbook.say(StudentRecord.attempts().length ? "notCleared" : "cleared"));
    panel.querySelector(".load-record").focus();
  }

  StudentRecord.onChange(show);
  document.addEventListener("verdict", async ({ target, detail }) => {
    await StudentRecord.remember(detail.id, detail.status, detail.misconception);
    document.querySelector(".answer-box .not-kept")?.remove();
    if (!StudentRecord.isKept()) target.append(Workbook.part("not-kept"));
  });
  // A click, and not the fold's own event: the browser also opens folds to search or to print.
  document.addEventListener("click", ({ target }) => {
    const fold = target.closest("details.solution:not([open]) > summary");
    if (fold) StudentRecord.remember(fold.closest("[data-problem]").dataset.problem, "solution");
    if (target.closest(".save-record")) save();
    if (target.closest(".load-record")) panel.querySelector("input").click();
    if (target.closest(".clear-record")) clear();
  });
  panel?.querySelector("input").addEventListener("change", async ({ target }) => {
    if (target.files.length) await load(target.files[0]);
    target.value = "";
  });
});
