// Fits each slide to its 1280 by 720 pixels, and reports what the back of a room could not read.
const SMALLEST_TEXT = 20;
const SMALLEST_LETTERING = 16;
const MOST_ENLARGED = 2.2;
const ENLARGING = [1.25, 1.1];
const SHRINKING = [0.9, 0.8, 0.7, 0.6, 0.5, 0.4];

// A formula's own box does not show how wide the formula is.
const MEASURED = "h1, h2, .column > *, table, pre, .katex-html > *, .column details, .column input";

function overflows(slide) {
  const body = slide.querySelector(".body").getBoundingClientRect();
  return [...slide.querySelectorAll(`.sheet :is(${MEASURED})`)].some((part) => {
    if (!part.checkVisibility()) return false;
    const room = part.closest(".column")?.getBoundingClientRect();
    const box = part.getBoundingClientRect();
    if (!room) return box.height > 2.5 * parseFloat(getComputedStyle(part).lineHeight);
    return box.left < room.left - 2 || box.right > room.right + 2 || box.bottom > body.bottom + 2;
  });
}

function smallestText(slide) {
  const texts = [...slide.querySelectorAll(".body *:not(.katex *)")]
    .filter((part) => part.matches(".katex") || [...part.childNodes].some((node) => node.data?.trim()))
    .filter((part) => part.checkVisibility());
  return Math.min(...texts.map((part) => parseFloat(getComputedStyle(part).fontSize)));
}

function smallestLettering(slide) {
  const pictures = [...slide.querySelectorAll(".body img[data-lettering]:not(.overview *)")];
  return Math.min(...pictures.map((picture) => picture.dataset.lettering * Math.min(
    picture.clientWidth / picture.naturalWidth, picture.clientHeight / picture.naturalHeight,
  )));
}

// A slide with no picture may have room for larger text. A margin is left above and below.
function enlarge(slide) {
  const body = slide.querySelector(".body");
  if (slide.matches(".title") || body.querySelector("img")) return;
  body.style.marginBottom = "50px";
  const fits = (zoom) => {
    body.style.zoom = zoom;
    return !overflows(slide);
  };
  const sizes = slide.matches(".exercise, .solved") ? ENLARGING : ENLARGING.slice(1);
  if (!sizes.some(fits)) Object.assign(body.style, { zoom: "", marginBottom: "" });
}

// Returns the slide's faults. A slide that holds too much is shrunk, so that nothing is lost.
function fit(slide) {
  const faults = [];
  for (const picture of slide.querySelectorAll(".body figure")) {
    const height = picture.querySelector("img").naturalHeight;
    picture.style.setProperty("--tallest", `${MOST_ENLARGED * height}px`);
  }
  const folds = [...slide.querySelectorAll(".body details:not([open])")];
  for (const fold of folds) fold.open = true;
  // An exercise's words come from its record, so the deck's author cannot shorten them.
  if (slide.matches(".exercise, .solved") && overflows(slide)) slide.classList.add("tight");
  const text = smallestText(slide);
  const lettering = smallestLettering(slide);
  if (text < SMALLEST_TEXT) faults.push(`has text of ${Math.floor(text)} pixels`);
  if (lettering < SMALLEST_LETTERING) faults.push(`has a picture with lettering of ${Math.floor(lettering)} pixels`);
  if (overflows(slide)) {
    const zoom = SHRINKING.find((each) => {
      slide.querySelector(".body").style.zoom = each;
      return !overflows(slide);
    });
    faults.push(zoom ? `holds too much, and is shrunk to ${100 * zoom}%` : "does not fit");
    slide.classList.toggle("scrolls", !zoom);
  } else {
    enlarge(slide);
  }
  for (const fold of folds) fold.open = false;
  return faults;
}

function fitAll(slides) {
  return slides.flatMap((slide, index) => {
    const faults = fit(slide);
    if (slide.querySelector(".katex-error")) faults.push("has a formula with an error");
    // Only a slide that someone wrote can be mended.
    return slide.dataset.line ? faults.map((fault) => `line ${slide.dataset.line}: slide ${index + 1} ${fault}.`) : [];
  });
}
