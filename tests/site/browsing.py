"""Where the built site is, and how to look at one of its pages."""

import os
import re
import shutil
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from markup import with_tex

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
SITE = Path(os.environ.get("SITE", ROOT / "_build" / "html")).resolve()
PAGES = sorted(path.relative_to(SITE).as_posix() for path in SITE.glob("book/**/*.html"))
CHAPTERS = [page for page in PAGES if re.match(r"book/\d", page)]
SOLUTIONS = [page for page in PAGES if re.match(r"book/solutions/\d", page)]
DISK = f"{SITE.as_uri()}/"
PATIENCE = 120_000  # milliseconds; Python starts slowly in WebKit
DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 900}},
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True},
    "sideways": {"viewport": {"width": 740, "height": 330}, "has_touch": True},
}


def program(name, variable):
    found = shutil.which(os.environ.get(variable, name))
    assert found, f"{name} was not found. Install it, or set {variable} to the browser's path."
    return found


@cache
def parsed(page):
    """A built page, without the colouring of its code, which is most of its tags."""
    html = with_tex((SITE / page).read_text("utf-8"))
    html = re.sub(r"<pre>.*?</pre>", lambda m: re.sub("</?span.*?>", "", m[0]), html, flags=re.S)
    return BeautifulSoup(html, "html.parser")


@cache
def anchors(page):
    return {node["id"]: node for node in reversed(parsed(page).select("[id]"))}


def destination(page, link):
    """Return the file and the anchor to which a link on a page leads."""
    address, path = urlsplit(link["href"]), SITE / page
    target = (path.parent / unquote(address.path or path.name)).resolve()
    return os.path.relpath(target, SITE), unquote(address.fragment)


def target(page, link):
    page, anchor = destination(page, link)
    return anchors(page)[anchor]


def words(node):
    return " ".join(node.get_text().split())


class Visit:
    """A fresh browser window that may load nothing from outside the base address."""

    def __init__(self, browser, base, device):
        self.base, self.faults = base, []
        self.context = browser.new_context(**DEVICES[device], reduced_motion="reduce")
        self.context.set_default_timeout(PATIENCE)
        self.context.route(re.compile(f"^(?!{re.escape(base)})"), self.refuse)
        self.context.on("weberror", lambda e: self.faults.append(f"script error: {e.error.stack}"))
        self.context.on("response", self.check)

    def refuse(self, route):
        self.faults.append(f"request outside the site: {route.request.url}")
        route.abort()

    def check(self, response):
        if response.status >= 400:
            self.faults.append(f"missing file: {response.url}")

    def open(self, path):
        page = self.context.new_page()
        page.goto(self.base + path)
        page.evaluate("Promise.all([window.wholePage, window.formulasSet])")
        return page

    def close(self):
        self.context.close()
        return self.faults


def faults(page):
    """Unfold everything, and return what faults.js finds in the page."""
    return page.evaluate((HERE / "faults.js").read_text("utf-8").strip().removesuffix(";"))


def barriers(page):
    """Return the serious barriers that axe-core finds; on a second look, only those of colour."""
    again = page.evaluate("'axe' in window")
    if not again:
        page.add_script_tag(path=ROOT / "node_modules" / "axe-core" / "axe.min.js")
    rules = {"runOnly": ["color-contrast", "link-in-text-block"]} if again else {}
    violations = page.evaluate(
        """async (rules) => {
            // MathJax's hidden copy of each formula is not ours, and doubles the time taken.
            for (const copy of document.querySelectorAll("mjx-assistive-mml")) copy.remove();
            const scope = { exclude: ["mjx-container", "svg > *"] };
            return (await axe.run(scope, { ...rules, resultTypes: ["violations"] })).violations;
        }""",
        rules,
    )
    return [
        f"axe {found['id']}: {len(found['nodes'])} such as {found['nodes'][0]['html'][:120]}"
        for found in violations
        if found["impact"] in ("serious", "critical")
    ]
