// Show the top of a page quickly. This runs before the page is read, and waits for nothing.
{
  const page = document.documentElement;

  // A reader who arrives at the top sees a chapter down to its goals, or another page's first section,
  // at once. The rest follows, a section at a time, or all together when the reader may need it.
  const isAtTop = !location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate";
  page.classList.toggle("opening", isAtTop);
  const showAll = () => page.classList.remove("opening");
  for (const act of ["click", "keydown", "popstate", "beforeprint"]) addEventListener(act, showAll, true);

  const drawn = () => new Promise((done) => (document.hidden ? done() : requestAnimationFrame(() => setTimeout(done))));
  const layOut = () => document.body.getBoundingClientRect(); // which also asks for the fonts
  async function timeWhenDrawn() {
    layOut();
    await document.fonts.ready;
    await drawn();
    return performance.now();
  }

  window.firstScreen = new Promise((done) => addEventListener("load", done))
    .then(() => window.formulasSet)
    .catch(reportError) // the text is shown even if MathJax cannot be loaded
    .then(timeWhenDrawn);
  window.wholePage = window.firstScreen.then(async () => {
    for (const part of document.querySelectorAll(".opening article > section > :is(.goals, section) ~ *")) {
      part.classList.add("laid-out");
      if (!part.matches("section") || document.hidden) continue; // a hidden tab's pause would last a second
      layOut();
      await new Promise((done) => setTimeout(done)); // lets the browser answer the reader
    }
    showAll();
    return timeWhenDrawn();
  });
}
