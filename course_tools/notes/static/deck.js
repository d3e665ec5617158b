// KaTeX sets a derivation column by column. The cells of one row share a baseline.
function rowsOfDerivation(part) {
  const rows = new Map();
  const table = part.querySelector(".mtable:has(> .col-align-r + .col-align-l)");
  for (const cell of table?.querySelectorAll(":scope > * > .vlist-t > .vlist-r > .vlist > [style]") ?? []) {
    const baseline = (parseFloat(cell.style.top) + parseFloat(cell.firstChild.style.height)).toFixed(2);
    rows.set(baseline, [...rows.get(baseline) ?? [], cell]);
  }
  return [...rows].sort(([one], [other]) => one - other).map(([, cells]) => cells);
}

function rowsOf(part) {
  if (part.matches(".math.display")) return rowsOfDerivation(part);
  if (part.matches(".steps")) return [...part.querySelectorAll(":scope > * > li, tbody > tr")].map((row) => [row]);
  return [];
}

// A pause, each further line of a derivation and each further row under @steps wait for a key.
function revealInSteps(slide) {
  let last = -1;
  const showAt = (step, part) => {
    part.classList.add("fragment");
    part.dataset.fragmentIndex = step;
  };
  for (const column of slide.querySelectorAll(".column")) {
    let step = -1;
    let isPaused = false;
    for (const part of [...column.children]) {
      if (part.matches(".pause")) {
        isPaused = true;
        part.remove();
        continue;
      }
      if (isPaused) step = ++last;
      isPaused = false;
      if (step >= 0) showAt(step, part);
      for (const row of rowsOf(part).slice(1)) {
        step = ++last;
        row.forEach((cell) => showAt(step, cell));
      }
    }
  }
}

function toggleHint() {
  const fold = Reveal.getCurrentSlide().querySelector("details.hint");
  if (fold) fold.open = !fold.open;
}

// Goes from an exercise to the whole of its solution, and back.
function toggleSolution() {
  const { sets, solves } = Reveal.getCurrentSlide().dataset;
  const other = Reveal.getSlides().findIndex(({ dataset }) => (sets ? dataset.solves === sets : solves && dataset.sets === solves));
  if (other >= 0) Reveal.slide(other, 0, Infinity);
}

// The speaker's window holds a copy of the deck. What is done there must happen for the room too.
function mirrorSpeaker() {
  const controls = [...document.querySelectorAll(".slides :is(details, input, select, textarea)")];
  controls.forEach((control, index) => {
    const tell = () => {
      const { open, value, checked } = control;
      if (parent !== window) parent.opener?.postMessage({ control: index, state: { open, value, checked } }, "*");
    };
    control.addEventListener("toggle", tell);
    control.addEventListener("input", tell);
  });
  addEventListener("message", ({ data, source }) => {
    if (!Number.isInteger(data?.control) || source?.parent.opener !== window) return;
    const { open, value, checked } = data.state;
    Object.assign(controls[data.control], { open, value, checked });
    controls[data.control].dispatchEvent(new Event("input", { bubbles: true }));
  });
}

// reveal.js has only English labels. The template gives ours, each with the selector of its place.
function relabel(page, name) {
  for (const { dataset, textContent } of document.querySelector(`template.${name}-labels`).content.children) {
    const part = page.querySelector(dataset.for);
    if (part?.hasAttribute("aria-label")) part.setAttribute("aria-label", textContent);
    else part?.firstChild.replaceWith(textContent);
  }
}

// Runs in the speaker's window, where the plugin keeps writing the layout and the time in English.
function keepLabels() {
  const [layouts, label] = ["select", ".speaker-layout-label"].map((part) => document.querySelector(part));
  const nameLayout = () => (label.textContent = layouts.selectedOptions[0].text);
  layouts.addEventListener("change", nameLayout);
  nameLayout();
  document.querySelector(".clock-value").hidden = true;
  const clock = document.querySelector(".clock").appendChild(document.createElement("time"));
  setInterval(() => (clock.textContent = new Date().toLocaleTimeString(document.documentElement.lang, { timeStyle: "short" })), 1000);
}

function openSpeakerWindow() {
  Reveal.getPlugin("notes").open();
  const page = open("", "reveal.js - Notes")?.document; // The plugin's name for the window that it has opened.
  if (!page || page.querySelector("time")) return;
  page.documentElement.lang = document.documentElement.lang;
  relabel(page, "speaker");
  // As that window's own script, it goes on running when the deck is reloaded.
  page.body.appendChild(page.createElement("script")).text = `(${keepLabels})()`;
}

async function present() {
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    hash: true,
    transition: "none",
    controlsTutorial: false,
    navigationMode: "linear",
    scrollActivationWidth: null,
    defaultTiming: document.querySelector("[data-timing]") ? 60 : null,
    plugins: [RevealNotes],
  });
  mirrorSpeaker();
  Reveal.addKeyBinding(72, toggleHint);
  Reveal.addKeyBinding(65, toggleSolution);
  Reveal.addKeyBinding(83, openSpeakerWindow);
  relabel(document, "deck");
  Reveal.on("showhelp", () => {
    document.querySelector(".r-overlay-help-content").innerHTML = document.querySelector("template.help").innerHTML;
  });
}

// Gives the faults of the slides, once the deck is ready.
const deckReady = Promise.all([mathsReady, picturesReady(), fontReady]).then(async () => {
  const slides = [...document.querySelectorAll(".slides > section")];
  slides.forEach(revealInSteps);
  const faults = fitAll(slides);
  if (location.search === "?print") {
    document.documentElement.classList.add("handout");
    document.querySelector(".reveal").className = "";
  } else {
    await present();
  }
  return faults;
});
