function toggleFold(kind) {
  const fold = Reveal.getCurrentSlide().querySelector(`details.${kind}`);
  if (fold) fold.open = !fold.open;
}

// The speaker's window holds a copy of the deck. A fold opened there must open for the room too.
function mirrorFolds() {
  const folds = [...document.querySelectorAll(".slides details")];
  folds.forEach((fold, index) => fold.addEventListener("toggle", () => {
    if (parent !== window) parent.opener?.postMessage({ fold: index, open: fold.open }, "*");
  }));
  addEventListener("message", ({ data }) => {
    if (Number.isInteger(data?.fold)) folds[data.fold].open = data.open;
  });
}

const deckReady = Promise.all([mathsReady, picturesReady(), fontReady]).then(async () => {
  makeSlides(document.getElementById("_material"), document.querySelector(".slides"));
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    controlsTutorial: false,
    navigationMode: "linear",
    scrollActivationWidth: null,
    plugins: [RevealNotes],
  });
  mirrorFolds();
  Reveal.addKeyBinding({ keyCode: 72, key: "H", description: "Fold out the hint" }, () => toggleFold("hint"));
  Reveal.addKeyBinding({ keyCode: 65, key: "A", description: "Fold out the answer" }, () => toggleFold("solution"));
});
