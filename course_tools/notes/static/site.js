// The theme, the menu on a narrow screen, and things that are too wide for the screen.
const THEME_KEY = "bayes-workbook-theme";

function rememberedTheme() {
  try {
    return localStorage.getItem(THEME_KEY);
  } catch {
    // Some browsers keep no storage for pages on disk.
    return null;
  }
}

function rememberTheme(theme) {
  try {
    localStorage.setItem(THEME_KEY, theme);
  } catch {
    // The choice then lasts for this page only.
  }
}

function applyTheme(theme) {
  document.documentElement.dataset.theme = theme;
  document.querySelector(".theme")?.setAttribute("aria-pressed", theme === "dark");
}

function setUpMenu() {
  const menu = document.querySelector(".menu");
  const contents = document.querySelector(".contents");
  const current = contents.querySelector("[aria-current]") ?? contents.querySelector("a");
  const isOpen = () => menu.getAttribute("aria-expanded") === "true";
  const show = (isShown) => menu.setAttribute("aria-expanded", isShown);
  const scrollToCurrent = () => { contents.scrollTop = current.offsetTop - innerHeight / 4; };
  addEventListener("click", ({ target }) => {
    show(menu.contains(target) && !isOpen());
    if (!isOpen()) return;
    scrollToCurrent();
    current.focus({ preventScroll: true });
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !isOpen()) return;
    show(false);
    menu.focus();
  });
  document.querySelector("main").addEventListener("focusin", () => show(false));
  scrollToCurrent();
}

// What still does not fit scrolls. It says so, and the keyboard can reach it.
function fitToScreen(within) {
  const boxes = [...within.querySelectorAll(".table, .math")];
  for (const box of boxes.filter((each) => each.dataset.cue)) {
    box.removeAttribute("tabindex");
    delete box.dataset.cue;
  }
  fitTables(within);
  fitFormulas(within);
  for (const { box } of tooWide(boxes)) {
    box.tabIndex = 0;
    box.dataset.cue = document.querySelector("main").dataset.scrollCue;
  }
}

function keepFitted(main) {
  addEventListener("typeset", ({ target }) => fitToScreen(target));
  main.addEventListener("toggle", ({ target }) => target.open && fitToScreen(target), true);
  let width = main.clientWidth;
  addEventListener("resize", () => {
    // A phone's height changes whenever its address bar moves.
    if (main.clientWidth !== width) fitToScreen(main);
    width = main.clientWidth;
  });
}

const READABLE_LETTERING = 13;

function enlargePicture(image) {
  const dialog = document.querySelector(".enlarged");
  const scale = Math.max(1, READABLE_LETTERING / (image.dataset.lettering ?? READABLE_LETTERING));
  const { alt, naturalWidth } = image;
  const src = image.drawnSource?.() ?? image.src; // A widget's image is blank once the widget has moved.
  dialog.lastElementChild.replaceChildren(Object.assign(new Image(scale * naturalWidth), { src, alt }));
  dialog.showModal();
}

// A picture gets a button while it is shown much smaller than it was drawn.
function offerToEnlarge(image, label) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "enlarge", textContent: label, hidden: true });
  (image.closest("figure > *") ?? image).after(button);
  button.addEventListener("click", () => enlargePicture(image));
  image.addEventListener("click", () => button.hidden || enlargePicture(image));
  const update = () => {
    // A widget's button stays while the widget shows a message, so that the controls do not move.
    button.disabled = image.hidden;
    if (image.clientWidth && image.naturalWidth) button.hidden = image.clientWidth > 0.85 * image.naturalWidth;
  };
  image.addEventListener("load", update);
  new ResizeObserver(() => requestAnimationFrame(update)).observe(image);
  update();
}

// The two languages have the same headings in the same order, so a place is given by its number.
function setUpLanguageLink() {
  const headings = [...document.querySelectorAll("main :is(h2, h3, h4)[id]")];
  const asked = headings[location.hash.match(/^#_heading-(\d+)$/)?.[1]];
  if (asked) location.replace(`#${asked.id}`);
  const link = document.querySelector(".bar .language");
  link?.addEventListener("click", () => {
    const place = headings.findLastIndex((heading) => heading.getBoundingClientRect().top < innerHeight / 4);
    link.hash = place < 0 ? "" : `_heading-${place}`;
    link.search = location.search;
  });
}

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const chooseTheme = () => applyTheme(rememberedTheme() ?? (systemIsDark.matches ? "dark" : "light"));
// Once before anything is drawn, so that a dark page does not flash white.
chooseTheme();
systemIsDark.addEventListener("change", chooseTheme);

addEventListener("DOMContentLoaded", async () => {
  chooseTheme();
  document.querySelector(".theme").addEventListener("click", () => {
    const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    applyTheme(theme);
    rememberTheme(theme);
  });
  const main = document.querySelector("main");
  setUpMenu();
  setUpLanguageLink();
  keepFitted(main);
  for (const image of main.querySelectorAll("img:not(a *)")) offerToEnlarge(image, main.dataset.enlarge);

  await Promise.all([mathsReady, picturesReady()]);
  // Typesetting has moved the heading that the address points at.
  const isFreshVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (isFreshVisit) document.querySelector(":target")?.scrollIntoView();
});
