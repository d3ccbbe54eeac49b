"""Print a built site as one PDF, which is put at the site's root."""

import argparse
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from formulas import chromium_tab
from playwright.sync_api import Page
from pypdf import PdfReader, PdfWriter
from pypdf.generic import Fit, IndirectObject

from . import PDF
from .binding import Heading, bind
from .reading import read_site

MOST_PRINTINGS = 5


def page_numbers(pdf: PdfReader) -> dict[str, int]:
    """Return the page of every id to which a link leads. The title page is page 1."""
    numbers = {page.indirect_reference: k for k, page in enumerate(pdf.pages, 1)}
    return {
        name[1:]: numbers[place.raw_get("/Page")] for name, place in pdf.named_destinations.items()
    }


def print_until_settled(tab: Page) -> PdfReader:
    """Print, fill in the page numbers, and print again, until a printing bears its own numbers."""
    filled: dict[str, int] = {}
    for _ in range(MOST_PRINTINGS):
        pdf = PdfReader(BytesIO(tab.pdf(prefer_css_page_size=True, print_background=True)))
        found = page_numbers(pdf)
        if filled and filled.items() <= found.items():
            return pdf
        filled = tab.evaluate("pages => fillNumbers(pages)", found)
    raise SystemExit(f"The page numbers were still moving after {MOST_PRINTINGS} printings.")


def with_bookmarks(pdf: PdfReader, headings: list[Heading]) -> PdfWriter:
    book, numbers, places = (
        PdfWriter(pdf, incremental=True),
        page_numbers(pdf),
        pdf.named_destinations,
    )
    parents: dict[int, IndirectObject] = {}
    for level, title, name in headings:
        parents[level] = book.add_outline_item(
            title=title,
            page_number=numbers[name] - 1,
            parent=parents.get(level - 1),
            fit=Fit.xyz(top=places[f"/{name}"].top),
            is_open=level == 0,
        )
    book.page_mode = "/UseOutlines"
    return book


def print_book(site: Path) -> Path:
    if not (site / "index.html").is_file():
        raise SystemExit(f"There is no built site in {site}. Run `make site`.")
    html, headings = bind(site.resolve(), read_site(site))
    with TemporaryDirectory() as folder, chromium_tab() as tab:
        joined = Path(folder, "book.html")
        joined.write_text(html, "utf-8")
        tab.goto(joined.as_uri(), timeout=600_000)
        if faults := tab.evaluate("typeset()"):
            raise SystemExit("\n".join(["The book cannot be printed.", *dict.fromkeys(faults)]))
        with_bookmarks(print_until_settled(tab), headings).write(site / PDF)
    return site / PDF


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="the folder that holds index.html")
    print(f"Printed {print_book(parser.parse_args().site)}")
