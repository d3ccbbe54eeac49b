"""Read the built site's pages, in the order of its table of contents."""

import posixpath
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import Tag
from markup import article, element, words


@dataclass(frozen=True)
class Page:
    path: str  # from the site's root
    part: str  # the caption of its part; empty for the front page
    is_nested: bool  # listed under another page, as each chapter's solutions are
    article: Tag


def resolve(page: str, href: str) -> tuple[str, str]:
    """Return the file and the anchor to which an address on a page leads."""
    address = urlsplit(href)
    file = posixpath.join(posixpath.dirname(page), unquote(address.path)) if address.path else page
    return posixpath.normpath(file), unquote(address.fragment)


def read_site(site: Path) -> list[Page]:
    def text(path: str) -> Tag:
        return element(article((site / path).read_text("utf-8")))

    redirect = element((site / "index.html").read_text("utf-8"))
    front = str(redirect["content"]).partition("url=")[2]
    menu = element((site / front).read_text("utf-8")).select("#menu-chapters")[0]
    pages, part = [Page(front, "", False, text(front))], ""
    for entry in menu.select("p.caption, li > a"):
        if entry.name == "p":
            part = words(entry)
        elif (path := resolve(front, str(entry["href"]))[0]) != front:
            pages.append(Page(path, part, len(entry.find_parents("li")) > 1, text(path)))
    return pages
