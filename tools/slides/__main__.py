"""Write the decks into a built site's folder "slides", each as a page and as a PDF."""

import argparse
import shutil
from html import escape
from pathlib import Path
from string import Template

from formulas import chromium_tab, set_formulas

from . import SOURCES
from .deck import Missing, deck, title

HERE = Path(__file__).parent
REVEAL = HERE.parents[1] / "node_modules" / "reveal.js" / "dist"


def write_decks(site: Path, names: list[str]) -> list[Path]:
    static = shutil.copytree(HERE / "static", site / "slides" / "_static", dirs_exist_ok=True)
    for file in "reveal.js", "reveal.css", "plugin/notes.js":
        shutil.copy(REVEAL / file, static)
    frame, pages = Template((HERE / "deck.html").read_text("utf-8")), []
    for name in names:
        try:
            html = frame.substitute(title=escape(title(site, name)), slides=deck(site, name))
        except Missing as missing:
            raise SystemExit(f"book/slides/{name}.md cannot be built: {missing}.") from None
        pages.append(site / "slides" / f"{name}.html")
        pages[-1].write_text(html, "utf-8")
    set_formulas(site, pages)
    return pages


def print_decks(pages: list[Path]) -> None:
    faults = []
    with chromium_tab() as tab:
        for page in pages:
            tab.goto(f"{page.as_uri()}?print-pdf", timeout=120_000)
            faults += [f"{page.stem}: {headline}" for headline in tab.evaluate("overflowing")]
            tab.wait_for_selector(".pdf-page")
            tab.pdf(path=page.with_suffix(".pdf"), prefer_css_page_size=True, print_background=True)
    if faults:
        raise SystemExit("\n".join(["These slides hold too much to be legible.", *faults]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="the folder that holds index.html")
    parser.add_argument("decks", nargs="*", help="such as 03-bound; by default, all of them")
    given = parser.parse_args()
    every = sorted(source.stem for source in SOURCES.glob("*.md"))
    print_decks(write_decks(given.site.resolve(), given.decks or every))
