// Laying things out on one slide, and measuring whether they fit.
const ROOM = { width: 1192, height: 600 };
const BESIDE_WORDS = 376;
// Heights in pixels of a picture's smallest text: what is easy to read, what it should have, and what it must.
const LETTERING = { easy: 20, wanted: 16, least: 13, usual: 14 };
const LARGEST_SCALE = 2.2;

const isPicture = (node) => node.matches("figure");
const isTable = (node) => Boolean(node.querySelector("table"));
const isFolds = (node) => node.matches(".folds");
const isWords = (node) => node.matches("p");
const letteringOf = (image) => Number(image.dataset.lettering ?? LETTERING.usual);
const letteringDrawn = (image) => (letteringOf(image) * parseFloat(image.style.width)) / image.dataset.width;

function heightOf(column) {
  return column.length && column.at(-1).offsetTop + column.at(-1).offsetHeight - column[0].offsetTop;
}

function overflowsSideways(body) {
  const boxes = [body, ...body.querySelectorAll(".words, .table, .math.display, details")];
  return boxes.some((box) => box.scrollWidth > box.clientWidth + 1);
}

/** Whether the slide is too full, now or with any one of its folds open. */
function overflows(body) {
  const isOverfull = () => body.scrollHeight > body.clientHeight || overflowsSideways(body);
  return isOverfull() || [...body.querySelectorAll("details")].some((fold) => {
    fold.open = true;
    const overfull = isOverfull();
    fold.open = false;
    return overfull;
  });
}

/** `style` is any of "beside" and "tight". Beside, the words are left of the `main` thing. */
function lay(body, nodes, style, main) {
  body.className = `body ${style}`;
  if (!style.includes("beside")) return body.replaceChildren(...nodes);
  const words = Object.assign(document.createElement("div"), { className: "words" });
  words.append(...nodes.filter((node) => node !== main));
  body.replaceChildren(words, main);
}

function scaleAlone(image) {
  return Math.min(LARGEST_SCALE, ROOM.width / image.dataset.width, ROOM.height / image.dataset.height);
}

/** Whether a picture is too small to read even with a slide to itself. */
function needsCloseUps(figure) {
  const image = figure.querySelector("img");
  return letteringOf(image) * scaleAlone(image) < LETTERING.least;
}

/** Lay out with the picture as large as the words allow. Returns its scale, or 0 for no room. */
function layPicture(body, nodes, style, figure) {
  const image = figure.querySelector("img");
  const isBeside = style.includes("beside");
  const width = ROOM.width - (isBeside ? BESIDE_WORDS : 0);
  figure.style.width = `${width}px`;
  image.style.cssText = "width: 0; height: 0";
  lay(body, nodes, style, figure);
  const used = heightOf(isBeside ? [figure] : nodes);
  const scale = Math.min(scaleAlone(image), width / image.dataset.width, (ROOM.height - used) / image.dataset.height);
  if (scale <= 0) return 0;
  image.style.cssText = `width: ${image.dataset.width * scale}px; height: ${image.dataset.height * scale}px`;
  if (isBeside) figure.style.width = `${Math.min(width, Math.max(image.dataset.width * scale, figure.children.length > 1 ? 560 : 0))}px`;
  return overflows(body) ? 0 : scale;
}

function arrangeWithPicture(body, nodes, figure) {
  if (nodes.length === 1) return layPicture(body, nodes, "", figure) > 0;
  const image = figure.querySelector("img");
  const enough = Math.min(LETTERING.wanted / letteringOf(image), 0.94 * scaleAlone(image));
  const styles = ["", "beside", "tight"];
  const scales = styles.map((style) => layPicture(body, nodes, style, figure));
  // Smaller words are a last resort, even if they would let the picture grow.
  const better = scales[1] > scales[0] ? 1 : 0;
  const chosen = [better, 2].find((index) => scales[index] >= enough);
  return chosen !== undefined && layPicture(body, nodes, styles[chosen], figure) > 0;
}

/** Put these on the slide in the roomiest way that fits, and say whether any did. */
function arrange(body, nodes) {
  const figure = nodes.find(isPicture);
  if (figure) return arrangeWithPicture(body, nodes, figure);
  const main = nodes.find((node) => isTable(node) || isFolds(node));
  const canGoBeside = main && nodes.length > 1 && (isFolds(main) || nodes.every((n) => n === main || isWords(n)));
  const styles = ["", "beside", "tight", "beside tight"];
  const tablesWidth = () => {
    lay(body, nodes, "");
    return main.querySelector("table").offsetWidth;
  };
  // Beside something wide, the words would be a thin column.
  if (canGoBeside && (isFolds(main) || tablesWidth() > 0.58 * ROOM.width)) styles.splice(1, isFolds(main) ? 2 : 3, "tight");
  return styles
    .filter((style) => canGoBeside || !style.includes("beside"))
    .some((style) => {
      lay(body, nodes, style, main);
      return !overflows(body);
    });
}

function enlargeIfSparse(body) {
  body.classList.add("roomy");
  if (overflows(body) || heightOf([...body.children]) > 0.8 * ROOM.height) body.classList.remove("roomy");
}

/** The last resort, for something that cannot be cut, such as a very long formula. */
function shrink(body, node) {
  lay(body, [node], "tight");
  for (let zoom = 0.96; zoom > 0.2 && overflows(body); zoom -= 0.04) node.style.zoom = zoom;
}
