// Choose light or dark before anything is drawn. The device decides, unless the reader has chosen.
{
  const [page, device] = [document.documentElement.dataset, matchMedia("(prefers-color-scheme: dark)")];
  const usual = () => (device.matches ? "dark" : "light");
  const apply = () => (page.theme = ["light", "dark"].includes(localStorage.mode) ? localStorage.mode : usual());
  device.addEventListener("change", apply);
  addEventListener("pageshow", apply); // Back can restore a page as it was before the choice
  addEventListener("click", ({ target }) => {
    if (target.id !== "switch-theme") return;
    const other = page.theme === "dark" ? "light" : "dark";
    localStorage.mode = other === usual() ? "auto" : other;
    apply();
  });
  apply();
}
