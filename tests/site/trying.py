"""A cell that runs in the browser, handled as a reader handles it."""

import re

from browsing import PAGES, SITE
from playwright.sync_api import expect

#: What an output says, with its formulas as MathML and its explorers as they were drawn.
SAYS = """async (output) => {
    await window.formulasSet;
    const copy = output?.cloneNode(true) ?? new DocumentFragment();
    const others = "script, style, .copy, .explorer-still, .explorer-link";
    for (const other of copy.querySelectorAll(others)) other.remove();
    return copy.textContent.replace(/\\s+/g, "");
}"""


def pages_with(role):
    return [page for page in PAGES if f'data-role="{role}"' in (SITE / page).read_text("utf-8")]


class Cell:
    def __init__(self, box):
        self.box, self.page, self.editor = box, box.page, box.locator("text-editor textarea")
        self.status, self.output = box.locator(".live-status"), box.locator(".live-output")
        self.stored = box.locator(".cell_output:not(.live-output)")

    def button(self, name):
        return self.box.get_by_role("button", name=name, exact=True)

    def reaches(self, state):
        expect(self.status).to_have_attribute("data-state", re.compile(state))

    def result(self):
        self.reaches("finished|failed|broken")
        return self.output.inner_text().strip()

    def start(self, source=None):
        if source is not None:
            self.editor.fill(source)
        self.box.locator(".live-start").tap()

    def run(self, source=None):
        self.start(source)
        return self.result()


def cells(page):
    return [Cell(box) for box in page.locator(".live-cell").all()]
