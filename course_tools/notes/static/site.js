// The theme, the menu on a narrow screen, and reaching wide things with the keyboard.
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

function letKeyboardScroll() {
  for (const box of document.querySelectorAll(".table, .math.display")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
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
  const menu = document.querySelector(".menu");
  const contents = document.querySelector(".contents");
  menu.addEventListener("click", () => {
    menu.setAttribute("aria-expanded", menu.getAttribute("aria-expanded") !== "true");
  });
  contents.addEventListener("click", () => menu.setAttribute("aria-expanded", false));
  contents.scrollTop = (contents.querySelector("[aria-current]")?.offsetTop ?? 0) - innerHeight / 3;

  await mathsReady;
  letKeyboardScroll();
  addEventListener("resize", letKeyboardScroll);
  // Typesetting has moved the heading that the address points at.
  const isFreshVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (isFreshVisit) document.querySelector(":target")?.scrollIntoView();
});
