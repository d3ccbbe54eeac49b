// Runs inside a page, and lists what a reader would find wrong with it.
(async () => {
  const all = (selector) => [...document.querySelectorAll(`article :is(${selector})`)];
  const brief = (node) => (node.textContent.trim() || node.src || "").slice(0, 70);

  const unfold = async () => {
    for (const fold of all("details")) fold.open = true;
    for (const image of all("img")) image.loading = "eager";
    await Promise.allSettled(all("img").map((image) => image.decode()));
    // The page fits itself a frame after each change of size, and an animation's end is one.
    for (let frame = 0; frame < 8; frame++) {
      for (const animation of document.getAnimations()) animation.finish();
      await new Promise(requestAnimationFrame);
    }
  };

  const prose = () => {
    const walker = document.createTreeWalker(document.querySelector("article"), NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    const literal = "pre, code, script, style, mjx-container, .explorer";
    return texts.filter((text) => !text.parentElement.closest(literal));
  };

  const stranded = (formula) => {
    const after = formula.nextSibling;
    if (after?.nodeType !== Node.TEXT_NODE || !/^[.,;:?]/.test(after.data)) return false;
    const mark = new Range();
    mark.setStart(after, 0);
    mark.setEnd(after, 1);
    return mark.getBoundingClientRect().right < formula.querySelector("mjx-math")?.getBoundingClientRect().right;
  };

  const overhangs = (formula) =>
    formula.getBoundingClientRect().right >
    formula.closest("p, li, td, th, dd, dt, div").getBoundingClientRect().right + 2;

  // A box that scrolls must say so and take the keyboard, and nothing may lie beyond its left edge.
  const scrollers = () =>
    all("div, .set-apart, pre, mjx-container, table").filter(
      (box) => box.scrollWidth > box.clientWidth + 1 && !box.closest(".explorer") && getComputedStyle(box).overflowX !== "visible",
    );
  const hasCue = (box) => box.closest(".cell_input") || /Scroll/.test(getComputedStyle(box, "::before").content);
  const cutOnTheLeft = (box) => box.firstElementChild?.getBoundingClientRect().left < box.getBoundingClientRect().left - 1;

  await unfold();
  const page = document.documentElement;
  const found = {
    "broken maths": all("mjx-merror, mjx-mtext[style*=red]").map((e) => e.closest("mjx-container")),
    "unrendered maths": prose().filter(({ data }) => /\\[([a-zA-Z]|\$\$|\$\S([^$]*\S)?\$/.test(data)),
    "inline maths too wide": all("span.math mjx-math:not(.set-apart *)").filter(overhangs).map((e) => e.parentNode),
    "stranded punctuation": all("span.math").filter(stranded),
    "no alt text": all("img").filter(({ alt }) => !/\w+ \w+/.test(alt) || alt.startsWith("<Figure")),
    "broken picture": all("img").filter((image) => !image.naturalWidth),
    "explorer not drawn": all(".explorer-live:not(:has(dd))"),
    "sideways scrolling": page.scrollWidth > page.clientWidth ? all("h1") : [],
    "clipped with no cue": scrollers().filter((box) => !hasCue(box) || box.tabIndex !== 0 || cutOnTheLeft(box)),
    "hidden, but shown": all("[hidden]").filter((e) => e.checkVisibility()),
    "formula is a Tab stop": all("mjx-container[tabindex='0']:not(.clipped)"),
  };
  return Object.entries(found).flatMap(([kind, nodes]) => nodes.map((e) => `${kind}: ${brief(e)}`));
})();
