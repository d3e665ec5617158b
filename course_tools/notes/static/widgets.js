// Widgets, whose frames Python has drawn in advance, and the folds that hide a prediction's answer.
const widgetPage = document.currentScript.dataset;
const LONG_EXAMPLE = 30;

// A page that is opened from disk cannot fetch a file, but it can run a script.
async function loadPacked(path) {
  const script = Object.assign(document.createElement("script"), { src: widgetPage.root + path });
  await new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
  script.remove();
  if (!script.content) throw new Error(`${path} could not be loaded.`);
  const { packed, ...rest } = script.content;
  return { ...rest, ...JSON.parse(await unpackText(packed)) };
}

// The files that widget_frames.py wrote for one widget. All the slides that show the widget share them.
class Frames {
  static #byFolder = new Map();
  #requests = new Map();
  #files = {};

  static in(folder) {
    if (!Frames.#byFolder.has(folder)) Frames.#byFolder.set(folder, new Frames(folder));
    return Frames.#byFolder.get(folder);
  }

  constructor(folder) {
    this.folder = folder;
  }

  // The frame of a setting, if its file has been loaded.
  at(setting) {
    const [part, place] = this.#files.index?.places[setting] ?? [];
    if (!this.#files[part]) return undefined;
    const { shapes, frames } = this.#files[part];
    const [kind, words, numbers, width, height] = frames[place];
    const markup = numbers.map((number) => shapes[number]).join("><");
    return { kind, words, width, height, markup, font: this.#files.index.font };
  }

  async load(setting) {
    await this.#load("index");
    await this.#load(this.#files.index.places[setting][0]);
  }

  async loadAll(firstSetting) {
    await this.load(firstSetting);
    for (let part = 0; part < this.#files.index.parts; part++) await this.#load(part);
  }

  #load(name) {
    if (!this.#requests.has(name)) {
      this.#requests.set(name, loadPacked(`${this.folder}/${name}.js`).then(
        (content) => { this.#files[name] = content; },
        (error) => { this.#requests.delete(name); throw error; },
      ));
    }
    return this.#requests.get(name);
  }
}

// A browser sets all the text of a new image afresh, which is slow for a large network. So a frame is drawn
// over a blank image, as SVG in which only the changed shapes are replaced. The image gives the size and the words.
class Drawing {
  static #count = 0;
  #family = `WidgetChinese${++Drawing.#count}`;
  #font;

  constructor(image) {
    this.image = image;
    const host = Object.assign(document.createElement("div"), { className: "drawing" });
    host.setAttribute("aria-hidden", "true");
    image.after(host);
    // This keeps the picture's own styles and ids apart from the page's.
    this.root = host.attachShadow({ mode: "open" });
    this.root.innerHTML = "<style>:host > svg { display: block; width: 100%; height: 100% }</style><svg></svg>";
  }

  show({ markup, font, width, height }) {
    if (font) markup = this.#withFont(markup, font);
    const svg = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
    if (!svg.hasAttribute("viewBox")) svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    const old = this.root.lastChild;
    const [oldShapes, shapes] = [[...old.childNodes], [...svg.childNodes]];
    if (oldShapes.length === shapes.length && old.cloneNode().isEqualNode(svg.cloneNode())) {
      shapes.forEach((shape, place) => shape.isEqualNode(oldShapes[place]) || oldShapes[place].replaceWith(shape));
    } else {
      old.replaceWith(svg);
    }
    const blank = svgAddress(`<svg xmlns="${svg.namespaceURI}" width="${width}" height="${height}"/>`);
    if (this.image.src !== blank) this.image.src = blank;
    this.image.drawnSource = () => svgAddress(markup.replace(/<\/svg>\s*$/, `${this.#font ?? ""}$&`));
  }

  // As figures.with_chinese_font does for a still picture. A font counts only outside the shadow root.
  #withFont(markup, font) {
    if (!this.#font) {
      this.#font = font.replace("WorkbookChinese", this.#family);
      document.head.insertAdjacentHTML("beforeend", this.#font);
    }
    return markup.replace(/font-family(=['"]|: )(?=[^<>]*>)/g, `$&${this.#family}, `);
  }
}

class Widget {
  constructor(figure) {
    this.figure = figure;
    this.frames = Frames.in(figure.dataset.frames);
    [this.image, this.result, this.message] = figure.querySelector(".stage").children;
    this.panel = figure.querySelector(".panel");
    this.controls = [...this.panel.querySelectorAll("[data-stride]")];
  }

  start() {
    const { figure } = this;
    if (!this.controls.length) return;
    figure.classList.add("live");
    figure.classList.toggle("tall", this.size("--highest") > 600);
    figure.classList.toggle("unsized", this.size("--highest") === 0);
    figure.style.setProperty("--lettering", this.image.dataset.lettering ?? 16);
    this.panel.hidden = false;
    this.panel.querySelector("a")?.setAttribute("href", widgetPage.notebook);
    this.showReadouts();
    // A failure here is reported if the reader goes on to move a control.
    const prepare = () => this.frames.loadAll(this.setting).catch(() => {});
    for (const touch of ["pointerdown", "focusin", "input"]) this.panel.addEventListener(touch, prepare);
    this.panel.addEventListener("input", () => this.redraw());
    this.panel.querySelector("button").addEventListener("click", () => this.reset());
    if (figure.closest(".slides")) this.adaptToSlide();
  }

  get setting() {
    const value = (control) => (control.type === "checkbox" ? control.checked : control.value);
    return this.controls.reduce((sum, control) => sum + value(control) * control.dataset.stride, 0);
  }

  size(name) {
    return Number(this.figure.style.getPropertyValue(name));
  }

  reset() {
    for (const control of this.controls) {
      const { start } = control.dataset;
      Object.assign(control, control.type === "checkbox" ? { checked: start === "1" } : { value: start });
      // The speaker's window passes this event on to the room.
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  showReadouts() {
    for (const slider of this.controls.filter((control) => control.type === "range")) {
      const text = JSON.parse(slider.dataset.options)[slider.value];
      slider.setAttribute("aria-valuetext", text);
      slider.parentElement.querySelector("b").textContent = text;
    }
    for (const menu of this.panel.querySelectorAll(".examples select")) {
      const { text } = menu.selectedOptions[0];
      menu.nextElementSibling.textContent = text.length > LONG_EXAMPLE ? text : "";
    }
  }

  async redraw() {
    const { setting } = this;
    this.showReadouts();
    let frame = this.frames.at(setting);
    if (!frame) {
      this.show({ kind: "loading", words: widgetPage.loading });
      frame = await this.frames.load(setting).then(
        () => this.frames.at(setting),
        () => ({ kind: "missing", words: widgetPage.missing }),
      );
    }
    if (setting === this.setting) this.show(frame);
  }

  show(frame) {
    const { kind, words, markup, width, height } = frame;
    const isPicture = kind === "picture";
    this.figure.dataset.shows = kind;
    this.image.hidden = !isPicture;
    this.image.alt = isPicture ? words : "";
    if (isPicture) {
      (this.drawing ??= new Drawing(this.image)).show(frame);
      this.figure.style.setProperty("--wide", width);
      this.figure.style.setProperty("--high", height);
    } else {
      this.image.removeAttribute("src");
    }
    this.result.innerHTML = kind === "result" ? markup : "";
    const reason = kind === "refusal" ? widgetPage.refusal.replace("{reason}", () => words) : words;
    this.message.textContent = isPicture ? "" : reason;
  }

  adaptToSlide() {
    // The controls go where they leave the picture larger.
    const stage = this.image.parentElement;
    const scaleIf = (isBeside) => {
      this.figure.classList.toggle("beside", isBeside);
      if (this.panel.offsetHeight > this.figure.offsetHeight) return 0;
      return Math.min(stage.clientWidth / this.size("--widest"), stage.clientHeight / this.size("--highest"));
    };
    scaleIf(scaleIf(true) >= scaleIf(false));

    // reveal.js turns the slide on a key that reaches it, unless an input has the focus.
    this.panel.addEventListener("keydown", (event) => {
      const turns = event.key.startsWith("Page") || (event.key === " " && event.target.type === "range");
      if (turns || event.key === "Escape") {
        event.preventDefault();
        event.target.blur();
      }
      if (!turns) event.stopPropagation();
    });
  }
}

function unfoldTarget() {
  const fold = document.querySelector(":target")?.closest("details.outcome:not([open])");
  if (!fold) return;
  fold.open = true;
  document.querySelector(":target").scrollIntoView();
}

// A search result adds ?unfold to a section's address, if the words that it found are in a fold.
function unfoldSection() {
  const parts = [...document.querySelectorAll("main :is(h1, h2, h3, h4, h5, h6, details.outcome)")];
  const heading = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  for (const part of parts.slice(Math.max(0, parts.indexOf(heading)) + 1)) {
    if (!part.matches("details")) break;
    part.open = true;
  }
}

for (const figure of document.querySelectorAll("figure.widget")) new Widget(figure).start();
if (location.search === "?unfold") unfoldSection();
addEventListener("load", unfoldTarget);
addEventListener("hashchange", unfoldTarget);
addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll("details.outcome")) fold.open = true;
});
