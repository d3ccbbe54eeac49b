"""How long each chapter takes to open on a slow phone, and how much it loads before any scrolling.

Usage: python -m benchmarks.site SITE [OTHER ...], where each is a folder that `make site` built.
The sites take turns, and the shortest time of each is kept.
"""

import argparse
import os
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from playwright.sync_api import Browser, sync_playwright

from .timing import print_table

# The page has loaded, its formulas are set in their fonts, and a frame has been drawn.
READY = """async (stage) => {
    if (window[stage]) return (await window[stage]) / 1000;
    await window.MathJax.startup.promise; // a site whose formulas are set in the browser
    document.body.getBoundingClientRect();
    await document.fonts.ready;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() / 1000;
}"""
BYTES = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .reduce((sum, file) => sum + file.decodedBodySize, 0)"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments: object) -> None:
        pass


def serve(site: Path) -> str:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site))
    Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


def visit(browser: Browser, address: str, slowdown: float) -> list[float]:
    """Return the times to the first screen and to the whole page, and the MB, of a first visit."""
    with browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True) as phone:
        page = phone.new_page()
        page.wait_for_timeout(1500)  # Chromium is still building its window, on the same cores
        tools = phone.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.goto(address, timeout=300_000)
        figures = []
        for stage in "firstScreen", "wholePage":
            seconds = page.evaluate(READY, stage)
            spent = {x["name"]: x["value"] for x in tools.send("Performance.getMetrics")["metrics"]}
            figures += [seconds, spent["TaskDuration"]]
        page.wait_for_load_state("networkidle")
        return [*figures, page.evaluate(BYTES) / 1e6]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", type=Path, nargs="+")
    parser.add_argument("--chapters", default="[0-9][0-9]", help="a pattern, such as 0[23]")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--slowdown", type=float, default=4, help="of the processor")
    given = parser.parse_args()
    addresses = [serve(site) for site in given.sites]
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))

    def row(browser: Browser, page: Path) -> list[str]:
        turns = [
            [visit(browser, f"{site}/book/{page.name}", given.slowdown) for site in addresses]
            for _ in range(given.repeats)
        ]
        by_site = (zip(*visits, strict=True) for visits in zip(*turns, strict=True))
        return [page.stem, *(f"{min(values):.2f}" for site in by_site for values in site)]

    units = "first screen, s", "processor s", "whole page, s", "processor s", "MB"
    columns = ["Chapter", *(f"{unit} ({k + 1})" for k in range(len(addresses)) for unit in units)]
    pages = sorted(given.sites[0].glob(f"book/{given.chapters}-*.html"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        print_table("Opening a chapter", columns, (row(browser, page) for page in pages))


if __name__ == "__main__":
    main()
