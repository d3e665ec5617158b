// Dealing a topic out to slides. slides.py has chosen what to show; here it is measured.
// Every slide and every cut between two has a cost, and the cheapest way through the topic is taken.
const WORDS = { few: 28, easy: 40, most: 70 };
const COST = { slide: 4, repeat: 2, smallType: 5, fewWords: 6, brokenQuestion: 40, lastResort: 1000 };
const MOST_ON_A_SLIDE = 12;

const isPrediction = (node) => node.matches(".predict");
const isHeldBack = (node) => node.matches(".fragment");

function wordsIn(nodes) {
  const prose = nodes.filter((node) => node.matches("p, ul, ol, blockquote"));
  return prose.flatMap((node) => node.textContent.match(/\S+/g) ?? []).length;
}

/** The harm in starting a new slide between two neighbours. */
function costOfCut(before, after) {
  if (!before || isPrediction(before.node) || isFolds(after.node)) return 0;
  const leaning = after.node.matches(".leans") ? 3 : 0;
  if (before.group !== after.group) return isWords(before.node) || isWords(after.node) ? leaning : 3;
  if (before.node.matches("pre.code") || before.node.textContent.endsWith(":")) return 30;
  if (isWords(before.node)) return isWords(after.node) ? (before.introduces ? 14 : 6) + leaning : 20;
  return 8 + leaning;
}

/** A prediction ends its slide, and has nothing by it that could answer it. A picture keeps to its group. */
function mayShare(pieces) {
  const exhibits = pieces.filter(({ node }) => !isWords(node));
  const pictures = exhibits.filter(({ node }) => isPicture(node));
  const asked = pieces.findIndex(({ node }) => isPrediction(node));
  if (asked >= 0) return asked === pieces.length - 1 && !exhibits.length;
  return !pictures.length || (pictures.length === 1 && exhibits.every(({ group }) => group === pictures[0].group));
}

class Pager {
  constructor(topic, deck) {
    this.topic = topic;
    this.deck = deck;
    // An exercise or an opening question is kept whole, however many words it has.
    this.isProse = !topic.dataset.style;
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
    return { section, body, notes };
  }

  fits(nodes) {
    return arrange(this.trial.body, nodes.map((node) => node.cloneNode(true)));
  }

  /** The thing itself, or its parts if it is too much for one slide. */
  divide(node) {
    const isEasy = (part) => !(this.isProse && part.matches("ul, ol") && wordsIn([part]) > WORDS.most) && this.fits([part]);
    if (isPicture(node) || isFolds(node) || node.matches(".math") || isEasy(node)) return [node];
    const isNarrow = (part) => {
      lay(this.trial.body, [part.cloneNode(true)], "tight");
      return !overflowsSideways(this.trial.body);
    };
    if (isTable(node) && !isNarrow(node)) return split(node, isNarrow, true)?.flatMap((strip) => this.divide(strip)) ?? [node];
    return split(node, isEasy, false) ?? split(node, (part) => this.fits([part]), false) ?? [node];
  }

  /** What the words alone tell of a slide's cost. Measuring can only add to it. */
  costUnseen(nodes) {
    if (!this.isProse) return COST.brokenQuestion;
    const words = wordsIn(nodes);
    if (words > WORDS.most && nodes.length > 1) return Infinity;
    const load = words + 8 * nodes.filter((node) => !isWords(node)).length;
    const isSparse = nodes.every(isWords) && words < WORDS.few;
    return COST.slide + (Math.max(0, load - WORDS.easy) / 12) ** 2 + (isSparse ? COST.fewWords + (WORDS.few - words) / 3 : 0);
  }

  costSeen(nodes) {
    if (!this.fits(nodes)) return nodes.length > 1 ? Infinity : COST.lastResort;
    const image = this.trial.body.querySelector("figure img");
    const squint = image ? Math.max(0, LETTERING.easy - letteringDrawn(image)) : 0;
    return squint + (this.trial.body.matches(".tight") ? COST.smallType : 0);
  }

  /** The slides that could end just before `end`, with their costs so far. */
  *endings(pieces, end, best) {
    for (let start = Math.max(0, end - MOST_ON_A_SLIDE); start < end; start++) {
      const own = pieces.slice(start, end);
      const earlier = best[start].cost + costOfCut(pieces[start - 1], own[0]);
      // Words about a picture or a table are little use without it, so it may come again.
      const last = pieces.slice(0, start).findLast(({ node }) => !isWords(node));
      const isAbout = last && (isPicture(last.node) || isTable(last.node)) && own[0].group - last.group <= 1 && own.every(({ node }) => isWords(node));
      // Going without it costs more than repeating it, if the words are from its own group.
      const ways = [[own, isAbout && own[0].group === last.group ? 3 * COST.repeat : 0]];
      if (isAbout && !(isPicture(last.node) && needsCloseUps(last.node))) ways.push([[last, ...own], COST.repeat]);
      for (const [shown, extra] of ways.filter(([shown]) => mayShare(shown))) {
        const nodes = shown.map(({ node }) => node);
        yield { start, own, nodes, cost: earlier + extra + this.costUnseen(nodes) };
      }
    }
  }

  plan(pieces) {
    const best = [{ cost: 0 }];
    for (let end = 1; end <= pieces.length; end++) {
      best[end] = { cost: Infinity };
      // Measuring is slow, so only those that might win are measured.
      for (const slide of [...this.endings(pieces, end, best)].sort((a, b) => a.cost - b.cost)) {
        if (slide.cost < best[end].cost) slide.cost += this.costSeen(slide.nodes);
        if (slide.cost < best[end].cost) best[end] = slide;
      }
    }
    const slides = [];
    for (let end = pieces.length; end > 0; end = best[end].start) slides.unshift(best[end]);
    return slides;
  }

  /** A picture too large to read when whole is followed by close-ups. */
  addCloseUps(figure) {
    const image = figure.querySelector("img");
    const lettering = letteringOf(image);
    // Close-ups go down the picture, and across it too only if it is far too wide.
    const fullWidth = Math.floor((100 * ROOM.width) / image.dataset.width) / 100;
    const wanted = LETTERING.wanted / lettering;
    const scale = fullWidth * lettering >= LETTERING.least ? Math.min(fullWidth, wanted) : wanted;
    for (const part of closeUps(figure, scale, ROOM.width, ROOM.height - 30)) this.blankSlide().body.append(part);
  }

  show({ own, nodes: originals }) {
    const { section, body, notes } = this.blankSlide();
    const nodes = originals.map((node) => node.cloneNode(true));
    // What follows an answer held back waits too. At the head of a slide, the answer has waited already.
    const held = isHeldBack(own[0].node) ? -1 : nodes.findIndex(isHeldBack);
    nodes.forEach((node, index) => node.classList.toggle("fragment", held >= 0 && index >= held));
    if (!arrange(body, nodes)) shrink(body, nodes[0]);
    notes.append(...own.flatMap((piece) => piece.notes));
    const figure = nodes.find(isPicture);
    if (figure && needsCloseUps(figure)) this.addCloseUps(figure);
    if (!figure && this.isProse && body.className.trim() === "body") enlargeIfSparse(body);
    return section;
  }

  deal() {
    const [pieces, waitingNotes] = [[], []];
    this.topic.querySelectorAll(".group").forEach((element, group) => {
      const nodes = [...element.querySelectorAll(":scope > :not(.notes)")].flatMap((node) => this.divide(node));
      const exhibit = nodes.findIndex((node) => !isWords(node));
      const added = nodes.map((node, index) => ({ node, group, introduces: index < exhibit, notes: [] }));
      pieces.push(...added);
      waitingNotes.push(...(element.querySelector(".notes")?.children ?? []));
      (added[exhibit] ?? pieces.at(-1))?.notes.push(...waitingNotes.splice(0));
    });
    const slides = this.plan(pieces).map((slide) => this.show(slide));
    // A heading with only subsections under it still needs a slide for the outline to go to.
    if (!slides.length && this.topic.dataset.anchor) {
      slides.push(this.blankSlide().section);
      slides[0].classList.add("divider");
    }
    if (this.topic.dataset.anchor) slides[0].id = this.topic.dataset.anchor;
    this.trial.section.remove();
    [...this.deck.querySelectorAll("aside.notes")].at(-1)?.append(...waitingNotes);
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
