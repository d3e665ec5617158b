// Gets the book ready for paper, which cannot scroll.
function shrinkToPage() {
  fitTables(document);
  fitFormulas(document);
  for (const { box, share } of tooWide([...document.querySelectorAll(".table, .math")])) {
    for (const part of box.children) part.style.zoom = 0.98 * share;
  }
}

function addRunningHeads() {
  const style = document.createElement("style");
  document.querySelectorAll("article").forEach((chapter, index) => {
    chapter.style.page = `chapter-${index}`;
    style.append(`@page chapter-${index} { @top-right {
      content: "${CSS.escape(chapter.dataset.title)}"; font: 8pt sans-serif, WorkbookChinese; color: #525d6a;
    } }`);
  });
  document.head.append(style);
}

function fillInPages(pages) {
  for (const blank of document.querySelectorAll("[data-page-of]")) {
    blank.textContent = pages[blank.dataset.pageOf] ?? "";
  }
}

addRunningHeads();
const bookReady = Promise.all([mathsReady, picturesReady(), fontReady]).then(shrinkToPage);
