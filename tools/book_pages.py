"""A Sphinx extension that finishes the pages: no guards, tied punctuation, and lighter markup."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

#: Patterns in a page's HTML, and what takes the place of each.
REWRITES = {
    # Inline maths stays on one line with its punctuation.
    r'<span class="math[^"]*">[^<]*</span>[^\w\s<&]+': r'<span class="unbroken">\g<0></span>',
    # Sizes as attributes keep a picture's room until it loads, and let it shrink in proportion.
    r'style="width: (\d+)px; height: (\d+)px;"': r'width="\1" height="\2"',
    # A wide table scrolls in a box.
    r'(?s)<table class="[^"]*docutils.*?</table>': r'<div class="table-box">\g<0></div>',
    # Names, punctuation, operators and spaces have no colour, and are most of the spans in code.
    r'<span class="(?:nn?|p|o|w)">([^<]*)</span>': r"\1",
}


def drop_guards(app: Sphinx, doctree: nodes.document) -> None:
    """Remove the cells that only compare the prose with the run, while they have nothing to say."""
    for cell in list(doctree.findall(nodes.container)):
        if "tag_guard" in cell["classes"] and cell[-1].get("nb_element") == "cell_code_source":
            cell.parent.remove(cell)


def finish(app: Sphinx, page: str, template: str, context: Any, doctree: object) -> None:
    for pattern, replacement in REWRITES.items():
        context["body"] = re.sub(pattern, replacement, context.get("body", ""))


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", drop_guards, priority=50)
    app.connect("html-page-context", finish, priority=900)
