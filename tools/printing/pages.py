"""A Sphinx extension that links the site to its downloads. ``{downloads}`` lists them.

The PDF and the slides are linked only if BOOK_PDF says that they will be made.
"""

import os
import shutil
from pathlib import Path

from docutils import nodes
from figures import ARCHIVE as FIGURES
from markup import html
from readers.archive import ARCHIVE as NOTEBOOKS
from slides import SOURCES
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri

from . import PDF


def remove_old_copies(app: Sphinx) -> None:
    Path(app.outdir, PDF).unlink(missing_ok=True)
    shutil.rmtree(Path(app.outdir, "slides"), ignore_errors=True)


class Downloads(SphinxDirective):
    """For a page in book/ itself."""

    def run(self) -> list[nodes.Node]:
        files = {
            NOTEBOOKS: "Every notebook, with the library, in one archive",
            FIGURES: "Every figure of the chapters as an SVG file, named by its number",
        }
        if printed := os.environ.get("BOOK_PDF"):
            files[PDF] = "The whole book as a PDF"
        items = [f'<a href="../{file}">{text}</a>' for file, text in files.items()]
        for deck in sorted(SOURCES.glob("*.md")) if printed else []:
            name = deck.read_text("utf-8").splitlines()[0].removeprefix("# ")
            name = f"Chapter {int(deck.stem[:2])}" if deck.stem[0].isdigit() else name
            link = f'<a href="../slides/{deck.stem}'
            items.append(f'{name}: {link}.html">slides</a>, and {link}.pdf">the same as a PDF</a>')
        self.env.note_reread()  # the list depends on the environment
        return [html(f'<ul class="site-only">{"".join(f"<li>{x}</li>" for x in items)}</ul>')]


def link_from_front_page(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if page == app.config.root_doc:
        link = f'<a href="{relative_uri(page, PDF)}">one PDF</a>'
        offer = f'<p class="site-only">The whole book is also {link}, for printing.</p>'
        first = list(doctree.findall(nodes.section))[1]  # the first after the opening paragraphs
        first.parent.insert(first.parent.index(first), html(offer))


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", remove_old_copies)
    app.add_directive("downloads", Downloads)
    if os.environ.get("BOOK_PDF"):
        app.connect("doctree-resolved", link_from_front_page)
        app.config.html_context["whole_book"] = PDF
