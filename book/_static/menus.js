// The bar at the top of a page. Each button opens the menu that follows it; frame.css shows it.
{
  const buttons = [...document.querySelectorAll(".bar > button")];
  const opened = () => buttons.find((button) => button.getAttribute("aria-expanded") === "true");

  // The list of chapters is longer than the screen. This scrolls the list alone, and not the page.
  const showCurrent = (menu) => {
    const link = menu.querySelector("a.current");
    if (link) menu.scrollTop = link.offsetTop - menu.clientHeight / 2;
  };

  const open = (chosen) => {
    for (const button of buttons) button.setAttribute("aria-expanded", button === chosen);
    if (!chosen) return;
    showCurrent(chosen.nextElementSibling);
    chosen.nextElementSibling.querySelector("input")?.focus({ preventScroll: true });
  };

  document.addEventListener("click", ({ target }) => {
    if (buttons.includes(target)) open(target === opened() ? null : target);
    else if (target.closest("a") || !target.closest(".menu")) open(null);
  });
  document.addEventListener("focusin", ({ target }) => target.closest(".bar") || open(null));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && opened()) {
      event.preventDefault();
      opened().focus({ preventScroll: true });
      open(null);
    } else if (event.key === "k" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      open(document.querySelector("[aria-controls=menu-search]"));
    }
  });

  // The list of sections marks the one that is being read.
  const links = [...document.querySelectorAll("#menu-sections li li a")];
  const section = (link) => document.getElementById(link.hash.slice(1));
  const markSection = () => {
    const reached = (box) => box.height > 0 && box.top < innerHeight / 4;
    const here = links.findLast((link) => reached(section(link).getBoundingClientRect()));
    for (const link of links) link.classList.toggle("current", link === here);
  };
  addEventListener("scroll", markSection, { passive: true });
  window.firstScreen.then(() => showCurrent(document.querySelector("#menu-chapters")));
}
