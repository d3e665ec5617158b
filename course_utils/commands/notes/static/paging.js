// Dealing a topic's beats out to slides. slides.py has chosen them; here they are measured.
const MOST_WORDS = 80;
const MOST_WORDS_IN_A_LIST = 110;
const MOST_WORDS_BY_A_PICTURE = 50;

function wordsIn(nodes) {
  const prose = nodes.filter((node) => node.matches("p, ul, ol, blockquote"));
  return prose.map((node) => node.textContent).join(" ").split(/\s+/).length;
}

/** Whether a picture, at the size it has been given on its slide, is too small to read. */
function needsCloseUps(figure) {
  const { dataset, style } = figure.querySelector("img");
  return (dataset.lettering * parseFloat(style.width)) / dataset.width < LETTERING.least;
}

class Pager {
  constructor(topic, deck) {
    this.topic = topic;
    this.deck = deck;
    this.slides = [];
    this.waitingNotes = [];
    // Trying things on a spare slide leaves the real ones as they are.
    this.trial = this.blankSlide();
    const heading = this.trial.section.firstChild;
    const share = heading.clientWidth / heading.scrollWidth;
    if (share < 1) topic.querySelector("h2").style.fontSize = `${Math.max(22, 37 * share)}px`;
  }

  blankSlide() {
    const section = Object.assign(document.createElement("section"), { className: this.topic.dataset.style });
    const body = Object.assign(document.createElement("div"), { className: "body" });
    const notes = Object.assign(document.createElement("aside"), { className: "notes" });
    section.append(this.topic.querySelector("h2").cloneNode(true), body, notes);
    this.deck.append(section);
    return { section, body, notes, nodes: [], isOpen: true };
  }

  fits(nodes, mayTighten = true) {
    return arrange(this.trial.body, nodes.map((node) => node.cloneNode(true)), mayTighten);
  }

  start(nodes, isOpen = true) {
    const slide = { ...this.blankSlide(), nodes, isOpen };
    this.slides.push(slide);
    if (!arrange(slide.body, nodes)) shrink(slide.body, nodes[0]);
    return slide;
  }

  /** Add to the last slide, if it stays uncrowded and a picture shares it with words only. */
  join(nodes) {
    const slide = this.slides.at(-1);
    if (!slide?.isOpen) return false;
    const together = [...slide.nodes, ...nodes];
    const exhibits = together.filter((node) => !isWords(node));
    if (exhibits.length > 1 && exhibits.some(isPicture)) return false;
    // Words that follow an answer held back must not come up before it.
    if (slide.nodes.at(-1).matches(".fragment") && !nodes.every((node) => node.matches(".fragment"))) return false;
    const most = together.some(isPicture) ? MOST_WORDS_BY_A_PICTURE : MOST_WORDS;
    // One short line is better on a fullish slide than on a slide of its own.
    const allowance = nodes.every(isWords) && wordsIn(nodes) <= 15 ? 15 : 0;
    if (wordsIn(together) > most + allowance || !this.fits(together, false)) return false;
    slide.nodes = together;
    return arrange(slide.body, together, false);
  }

  place(nodes) {
    if (this.join(nodes)) return;
    const isOnlyWords = nodes.every(isWords) && !this.topic.dataset.style;
    const isWordy = nodes.length > 1 && isOnlyWords && wordsIn(nodes) > MOST_WORDS;
    const isEasyList = (list) => wordsIn([list]) <= MOST_WORDS_IN_A_LIST && this.fits([list], false);
    const isLongList = nodes.length === 1 && nodes[0].matches("ul") && !isEasyList(nodes[0]);
    if (isLongList && this.placeInParts(nodes[0], isEasyList)) return;
    if (!isWordy && this.fits(nodes)) this.start(nodes);
    else if (nodes.length > 1) this.placeApart(nodes, isOnlyWords);
    else if (!this.placeInParts(nodes[0], (part) => this.fits([part]))) this.start(nodes, false);
  }

  /** Let go of the words after an exhibit first, and then of those before it. */
  placeApart(nodes, isOnlyWords) {
    let cut = 1;
    if (isOnlyWords) cut = Math.ceil(nodes.length / 2);
    else if (isWords(nodes.at(-1))) cut = nodes.findLastIndex((node) => !isWords(node)) + 1 || 1;
    else if (isFolds(nodes.at(-1)) && !isPicture(nodes[0])) cut = nodes.length - 1;
    this.place(nodes.slice(0, cut));
    // Words about a picture are little use without it, so it comes again if there is room.
    const [last, rest] = [nodes[cut - 1], nodes.slice(cut)];
    const again = isPicture(last) && !needsCloseUps(last) && [last.cloneNode(true), ...rest];
    this.place(again && this.fits(again) ? again : rest);
  }

  placeInParts(node, fits) {
    if (isPicture(node) || isFolds(node) || node.matches(".math")) return false;
    const isTooWide = (part) => {
      lay(this.trial.body, [part.cloneNode(true)], "tight");
      return overflowsSideways(this.trial.body);
    };
    if (isTable(node) && isTooWide(node)) {
      const strips = split(node, (part) => !isTooWide(part), true);
      strips?.forEach((strip) => this.place([strip]));
      return Boolean(strips);
    }
    const parts = split(node, fits, false);
    parts?.forEach((part, index) => (index === 0 && this.join([part])) || this.start([part]));
    return Boolean(parts);
  }

  /** A picture too large to read when whole is followed by close-ups. */
  addCloseUps(figure) {
    const image = figure.querySelector("img");
    const lettering = letteringOf(image);
    let last = figure.closest("section");
    // Close-ups go down the picture, and across it too only if it is far too wide.
    const fullWidth = Math.floor((100 * ROOM.width) / image.dataset.width) / 100;
    const wanted = LETTERING.wanted / lettering;
    const scale = fullWidth * lettering >= LETTERING.least ? Math.min(fullWidth, wanted) : wanted;
    for (const part of closeUps(figure, scale, ROOM.width, ROOM.height - 30)) {
      const slide = this.blankSlide();
      slide.body.append(part);
      last.after(slide.section);
      last = slide.section;
    }
  }

  finish({ body, nodes }) {
    // A slide does not come up empty.
    if (nodes[0]?.matches(".fragment")) nodes.forEach((node) => node.classList.remove("fragment"));
    const figure = nodes.find(isPicture);
    if (figure && needsCloseUps(figure)) this.addCloseUps(figure);
    if (!figure && !this.topic.dataset.style && body.className.trim() === "body") enlargeIfSparse(body);
  }

  deal() {
    for (const beat of this.topic.querySelectorAll(".beat")) {
      const nodes = [...beat.children].filter((node) => !node.matches(".notes"));
      const isAlone = "alone" in beat.dataset;
      if (isAlone && this.slides.at(-1)?.nodes.some((node) => !isWords(node))) this.slides.at(-1).isOpen = false;
      if (nodes.length) this.place(nodes);
      if (isAlone) this.slides.at(-1).isOpen = false;
      this.waitingNotes.push(...(beat.querySelector(".notes")?.children ?? []));
      const exhibit = this.slides.find((slide) => slide.nodes.some((node) => !isWords(node) && nodes.includes(node)));
      (exhibit ?? this.slides.at(-1))?.notes.append(...this.waitingNotes.splice(0));
    }
    // A heading with only subsections under it still needs a slide for the outline to go to.
    if (!this.slides.length && this.topic.dataset.anchor) {
      this.slides.push(this.blankSlide());
      this.slides[0].section.classList.add("divider");
    }
    if (this.topic.dataset.anchor) this.slides[0].section.id = this.topic.dataset.anchor;
    this.trial.section.remove();
    [...this.deck.querySelectorAll("aside.notes")].at(-1)?.append(...this.waitingNotes);
    this.slides.forEach((slide) => this.finish(slide));
  }
}

function makeSlides(material, deck) {
  // A copy of an image does not know its size until it has loaded.
  for (const image of material.querySelectorAll("img")) {
    Object.assign(image.dataset, { width: image.naturalWidth || 1, height: image.naturalHeight || 1 });
  }
  // The speaker's window lacks the style that hides each formula's copy for screen readers.
  material.querySelectorAll(".notes mjx-assistive-mml").forEach((copy) => copy.remove());
  material.remove();
  for (const topic of material.querySelectorAll(".topic")) new Pager(topic, deck).deal();
}
