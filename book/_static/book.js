// What an article does: hide or copy its code, fit a narrow screen, and print.

// Every cell gets a fold, so that hidden code leaves a sign and can be shown cell by cell.
// If its output is a listing, the fold holds that too.
// In a recipe, an experiment to try or the checks of a proof, the code is the content.
function addCodeFolds() {
  const cells = "div.cell:not(.tag_recipe, .live-cell, .mark-checks *)";
  const code = ":scope > :is(.cell_input, .cell_output:has(> .highlight-python))";
  return [...document.querySelectorAll(cells)].flatMap((cell) => {
    const parts = cell.querySelectorAll(code);
    if (!parts.length) return [];
    const fold = document.createElement("details");
    fold.className = "code-fold";
    fold.appendChild(document.createElement("summary")).textContent = "Code";
    parts[0].before(fold);
    fold.append(...parts);
    return fold;
  });
}

// From disk, Firefox gives each file a store of its own, so the choice travels with the address.
function carryTheChoiceOfCode() {
  const here = new URL(location);
  if (here.searchParams.has("code")) {
    localStorage.setItem("code", here.searchParams.get("code"));
    here.searchParams.delete("code");
    history.replaceState(null, "", here);
  }
  const carry = (query) => localStorage.code && query.set("code", localStorage.code);
  document.addEventListener("formdata", ({ formData }) => carry(formData));
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[href]");
    if (link?.protocol !== "file:" || !link.pathname.endsWith(".html") || link.pathname === here.pathname) return;
    const there = new URL(link.href);
    carry(there.searchParams);
    link.href = there;
  });
}

function codeSwitch() {
  const [folds, button] = [addCodeFolds(), document.createElement("button")];
  const page = document.documentElement.classList;
  const chosen = () => localStorage.getItem("code") === "hidden";
  const hide = (hidden) => {
    page.toggle("without-code", hidden);
    for (const fold of folds) fold.open = !hidden;
    button.textContent = hidden ? "Show the code" : "Hide the code";
  };
  button.className = "chapter-action";
  button.addEventListener("click", () => {
    localStorage.setItem("code", page.contains("without-code") ? "shown" : "hidden");
    hide(chosen());
  });
  // Back can restore a page as it was before the choice was changed on another.
  window.addEventListener("pageshow", () => chosen() === page.contains("without-code") || hide(chosen()));
  hide(chosen());
  return button;
}

function addChapterActions() {
  const notebook = document.querySelector('#page-source[href$=".ipynb"]');
  if (!notebook) return;
  const download = (textContent, href) =>
    Object.assign(document.createElement("a"), { className: "chapter-action", textContent, href, download: "" });
  const archive = `${document.documentElement.dataset.content_root}adaboost-notebooks.zip`;
  const links = [download("Download the notebook", notebook.href), download("All notebooks (.zip)", archive)];
  document.querySelector("article h1").after(codeSwitch(), ...links);
}

function addCopyButtons() {
  for (const code of document.querySelectorAll("div:not(.stream) > div.highlight > pre")) {
    const button = Object.assign(document.createElement("button"), { className: "copy", textContent: "Copy" });
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), 2000);
    });
    code.after(button);
  }
}

const FOLDED = "details:not([open]) > :not(summary) *"; // measuring it would make the browser lay it out

// A formula that is longer than its line becomes a box of its own.
function setApartLongFormulas() {
  const isLong = (formula) => {
    const line = formula.closest("p, li, td, th, dd, dt, div");
    return formula.querySelector("mjx-math")?.getBoundingClientRect().width > line.clientWidth - 6;
  };
  const formulas = [...document.querySelectorAll(`article span.math:not(.explorer *, ${FOLDED})`)];
  const long = formulas.map(isLong);
  formulas.forEach((formula, k) => (formula.closest(".unbroken") ?? formula).classList.toggle("set-apart", long[k]));
}

// A box that scrolls sideways gets a cue, and is a Tab stop so that the arrow keys can scroll it.
function markClippedBoxes() {
  const kinds = `pre, .highlight, .results, .output, .table-box,
    div.math, div.math mjx-container, .set-apart, .clipped`;
  const boxes = [...document.querySelectorAll(`article :is(${kinds}):not(${FOLDED})`)];
  const clipped = boxes.map((box) => box.scrollWidth > box.clientWidth + 1);
  boxes.forEach((box, k) => {
    box.classList.toggle("clipped", clipped[k]);
    if (clipped[k]) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  });
}

// The article changes its size whenever anything in it is typeset, unfolded or resized.
async function fitToTheScreen() {
  const fit = () => {
    setApartLongFormulas();
    markClippedBoxes();
  };
  await window.firstScreen;
  fit();
  await window.wholePage;
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(document.querySelector("article"));
}

function repairRolesAndNames() {
  for (const fold of document.querySelectorAll("div.cell summary")) fold.removeAttribute("aria-label");
  for (const entry of document.querySelectorAll(".citation")) entry.role = "listitem";
}

// Paper gets the light theme, and a page of solutions is printed with all of them open.
function preparePrinting() {
  const page = document.documentElement.dataset;
  const isSolutions = location.pathname.includes("/book/solutions/");
  let theme, closed;
  window.addEventListener("beforeprint", () => {
    [theme, page.theme] = [page.theme, "light"];
    closed = isSolutions ? document.querySelectorAll(".answer:not([open])") : [];
    for (const answer of closed) answer.open = true;
  });
  window.addEventListener("afterprint", () => {
    page.theme = theme;
    for (const answer of closed) answer.open = false;
  });
}

if (location.protocol === "file:") carryTheChoiceOfCode();
addChapterActions();
if (navigator.clipboard) addCopyButtons(); // a site served without HTTPS has no clipboard
repairRolesAndNames();
preparePrinting();
fitToTheScreen();
