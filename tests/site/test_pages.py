"""Every page at both widths, and every kind of thing on them for accessibility in both themes."""

import re

import pytest
from browsing import CHAPTERS, DEVICES, PAGES, SITE, Visit, barriers, faults
from markup import with_tex
from playwright.sync_api import expect


def pages_of_every_kind():
    """Return a few pages that between them use every class, since axe-core is slow."""
    kinds = {}
    for path in PAGES:
        html = re.sub("(?s)<pre>.*?</pre>", "", with_tex((SITE / path).read_text("utf-8")))
        article = html[html.index("<article") : html.index("</article>")]
        kinds[path] = set(" ".join(re.findall('class="([^"]*)"', article)).split())
        kinds[path] |= set(re.findall(r'root,\s+("\w+")', article))  # the explorers
    chosen, unseen = [], set().union(*kinds.values())
    while unseen:
        chosen.append(max(PAGES, key=lambda path: len(kinds[path] & unseen)))
        unseen -= kinds[chosen[-1]]
    return chosen


SEARCH = "search.html?q=alpha+weight"
OF_EVERY_KIND = [*pages_of_every_kind(), SEARCH]


@pytest.mark.parametrize("path", [*PAGES, SEARCH])
def test_a_page_has_no_faults(visit, path):
    page = visit(path, "phone")
    found = dict.fromkeys(faults(page), "phone")
    if path in OF_EVERY_KIND:
        for theme in "light", "dark":
            page.emulate_media(color_scheme=theme)
            expect(page.locator("html")).to_have_attribute("data-theme", theme)
            found |= dict.fromkeys(barriers(page), theme)
    page.set_viewport_size(DEVICES["desktop"]["viewport"])
    found = dict.fromkeys(faults(page), "desktop") | found
    assert not found, "\n".join(f"{where}: {fault}" for fault, where in found.items())


@pytest.mark.parametrize("path", ["book/welcome.html", *CHAPTERS])
def test_a_chapter_opens_with_its_formulas_set_and_within_two_megabytes(visit, path):
    page = visit(path, "phone")
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate("""Object.fromEntries(
        performance.getEntries().map(({ name, decodedBodySize }) => [name, decodedBodySize ?? 0])
    )""")
    assert not [name for name in sizes if "tex-chtml" in name]
    assert len([name for name in sizes if ".css" in name]) == 1, sizes
    assert 100_000 < sum(sizes.values()) <= 2_000_000, sizes
    assert page.locator("article section:not(details *)").filter(visible=False).count() == 0


def test_every_page_links_to_the_licence_notices():
    notices = (SITE / "_static" / "licences.txt").read_text("utf-8")
    for name in "MathJax", "Pyodide", "Python Software Foundation", "Open Font License":
        assert name in notices
    for path in PAGES:
        assert '_static/licences.txt"' in (SITE / path).read_text("utf-8")


def test_the_checks_find_faults_that_are_put_in(browser, site):
    window = Visit(browser, site, "phone")
    page = window.open("book/notation.html")
    page.evaluate(r"""async () => {
        const article = document.querySelector("article");
        article.innerHTML = `<h1>Faults</h1><p class="math">\\(\\nonsense\\)</p>
            <p class="explorer" style="width: 9px"><span class="math">\\(a + b\\)</span>, then</p>
            <p style="color: #eee">Faint $x$</p><div class="explorer-live"></div>
            <div style="width: 9px; overflow: auto">Wide</div>
            <p hidden style="display: block !important">Seen</p>
            <img src="absent.png"><img src="../../outside.png" alt="Not ours">`;
        document.body.style.width = "900px";
        await setFormulas(article);
        article.querySelector("mjx-container").tabIndex = 0;
        await Promise.allSettled([...document.images].map((image) => image.decode()));
        setTimeout(() => undefined.fails);
    }""")
    assert {fault.split(":")[0] for fault in faults(page) + barriers(page) + window.close()} >= {
        "axe color-contrast",
        "broken maths",
        "broken picture",
        "clipped with no cue",
        "explorer not drawn",
        "formula is a Tab stop",
        "hidden, but shown",
        "inline maths too wide",
        "missing file",
        "no alt text",
        "request outside the site",
        "script error",
        "sideways scrolling",
        "stranded punctuation",
        "unrendered maths",
    }
