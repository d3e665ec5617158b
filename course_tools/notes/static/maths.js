// MathJax reads this before it starts. Only what Markdown marked as a formula is typeset.
const mathsReady = new Promise((resolve) => {
  window.MathJax = {
    options: { enableMenu: false },
    // Without these two, a mistyped formula is a visible error rather than stray red text.
    tex: { packages: { "[-]": ["noerrors", "noundefined"] } },
    svg: { fontCache: "local" },
    startup: {
      typeset: false,
      pageReady: () => typeset(document).then(resolve),
    },
  };
});

function typeset(within) {
  const formulas = [...within.querySelectorAll(".math")];
  return formulas.length ? MathJax.typesetPromise(formulas) : Promise.resolve();
}

function picturesReady() {
  return Promise.allSettled([...document.images].map((image) => image.decode()));
}
