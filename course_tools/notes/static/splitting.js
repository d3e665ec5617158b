// Cutting one thing that is too large for a slide into several of the same kind.

/** `count` copies of `node`, each keeping its share of what `select` finds. Null if too few. */
function shareOut(node, count, select) {
  const total = select(node).length;
  if (count > total) return null;
  return Array.from({ length: count }, (_, part) => {
    const copy = node.cloneNode(true);
    const [first, end] = [part, part + 1].map((edge) => Math.ceil((edge * total) / count));
    select(copy).forEach((pieces, index) => {
      if (index < first || index >= end) [pieces].flat().forEach((piece) => piece.remove());
    });
    if (copy.matches("ol")) copy.start = node.start + first;
    return copy;
  });
}

function rowsOf(node) {
  // Rows that share a cell stay together.
  const groups = [];
  let spanned = 0;
  for (const row of node.querySelectorAll("tbody > tr")) {
    if (spanned > 0) groups.at(-1).push(row);
    else groups.push([row]);
    spanned = Math.max(spanned, ...[...row.cells].map((cell) => cell.rowSpan)) - 1;
  }
  return groups;
}

/** All the columns but the first, which names the rows. */
function columnsOf(node) {
  const rows = [...node.querySelectorAll("tr")].map((row) => [...row.cells]);
  const isGrid = rows.every((cells) => cells.length === rows[0].length);
  return isGrid ? rows[0].slice(1).map((_, index) => rows.map((cells) => cells[index + 1])) : [];
}

/** The lines of a listing, or the words of a paragraph, with the tags between them. */
function runsOf(node) {
  const holder = node.querySelector("pre > code") ?? node;
  const ending = node.matches("pre") ? /(?<=\n)/ : /(?<=[\s。，])/;
  const runs = [[]];
  for (const child of [...holder.childNodes]) {
    if (child.nodeType !== Node.TEXT_NODE) {
      runs.at(-1).push(child);
      continue;
    }
    const pieces = child.data.split(ending).map((piece) => new Text(piece));
    child.replaceWith(...pieces);
    for (const piece of pieces) {
      runs.at(-1).push(piece);
      if (`${piece.data}x`.split(ending).length > 1) runs.push([]);
    }
  }
  return runs.filter((run) => run.length);
}

/** The fewest equal parts that all pass `fits`, or null. */
function split(node, fits, isTooWide) {
  let select = runsOf;
  if (node.matches("ul, ol")) select = (list) => [...list.children];
  else if (node.querySelector("table")) select = isTooWide ? columnsOf : rowsOf;
  else if (!node.matches("p, pre")) select = (box) => [...box.children];
  for (let count = 2; ; count++) {
    const parts = shareOut(node, count, select);
    if (!parts || parts.every(fits)) return parts;
  }
}

/** Overlapping close-ups of a picture, each `width` by `height` at most. */
function closeUps(figure, scale, width, height) {
  const image = figure.querySelector("img");
  const whole = [image.dataset.width * scale, image.dataset.height * scale];
  const [lefts, tops] = [width, height].map((room, axis) => {
    const steps = Math.max(0, Math.ceil((whole[axis] - room) / (0.88 * room)));
    return Array.from({ length: steps + 1 }, (_, step) => step && (step * (whole[axis] - room)) / steps);
  });
  return tops.flatMap((top) => lefts.map((left) => [left, top])).map(([left, top], index, all) => {
    const part = document.createElement("figure");
    part.innerHTML = `<div class="crop"></div><figcaption>Close-up ${index + 1} of ${all.length}</figcaption>`;
    const crop = part.firstChild;
    crop.style.cssText = `width: ${Math.min(width, whole[0])}px; height: ${Math.min(height, whole[1])}px`;
    crop.append(image.cloneNode());
    crop.firstChild.style.cssText = `width: ${whole[0]}px; margin: ${-top}px 0 0 ${-left}px`;
    return part;
  });
}
