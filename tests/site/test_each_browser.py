"""The core of reading, in Chromium, Firefox and WebKit: from disk, and as narrow as a phone."""

import json

import nbformat
import pytest
from browsing import DEVICES, DISK, PAGES, ROOT, SITE, destination, faults, parsed, target
from firefox import running_firefox
from trying import SAYS
from webkit import running_webkit

CHAPTER, SOLUTIONS = "book/03-bound.html", "book/solutions/03-bound.html"
IN_VIEW = """(() => {
    const node = document.querySelector(".arrived"), box = node.getBoundingClientRect();
    const top = document.querySelector(".bar").getBoundingClientRect().bottom;
    const isMarked = getComputedStyle(node).outlineStyle !== "none";
    const isInView = box.top >= top && box.top + Math.min(box.height, 100) <= innerHeight;
    const named = document.querySelector(":target");
    const isTarget = node.contains(named) || named.contains(node) || named.nextSibling === node;
    return { isMarked, isInView, isTarget, isUnfolded: node.checkVisibility() };
})()"""


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    with running_firefox(tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def tab(request, tmp_path):
    if request.param == "chromium":
        yield request.getfixturevalue("visit")("book/bibliography.html", "phone", DISK)
    elif request.param == "webkit":
        with running_webkit(tmp_path, DEVICES["phone"]["viewport"]) as tab:
            yield tab
    else:
        with request.getfixturevalue("firefox").tab(DEVICES["phone"]["viewport"]) as tab:
            yield tab
            assert tab.faults == []


def settle(tab, path):
    """Wait until a page has been loaded and typeset."""
    there = f"location.pathname.endsWith({json.dumps(path)})"
    tab.wait_for_function(f"{there} && document.readyState === 'complete'")
    tab.evaluate("Promise.all([window.wholePage, window.formulasSet]).then(() => 0)")
    tab.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def go(tab, path):
    tab.goto(DISK + path)
    settle(tab, path.partition("?")[0].partition("#")[0])


def follow(tab, selector, path):
    tab.click(selector)
    settle(tab, path)


def shown(tab, selector):
    nodes = f"[...document.querySelectorAll({json.dumps(selector)})]"
    return tab.evaluate(f"{nodes}.filter((n) => n.checkVisibility()).map((n) => n.textContent)")


def assert_arrived(tab):
    state = tab.evaluate(IN_VIEW)
    assert all(state.values()), (state, tab.evaluate("location.href"))


def test_a_chapter_has_no_faults(tab):
    go(tab, CHAPTER)
    assert len(shown(tab, "mjx-container")) > 100 and faults(tab) == []


def test_the_code_stays_hidden_and_leaves_a_sign(tab):
    code, sign = ".code-fold .cell_input", ".code-fold > summary"
    output = ".cell_output:not(:has(> .highlight-python))"
    go(tab, CHAPTER)
    cells, results = len(shown(tab, code)), shown(tab, output)
    assert cells > 5 and not shown(tab, sign)
    tab.click("button.chapter-action")
    assert not shown(tab, code) and len(shown(tab, sign)) == cells
    assert shown(tab, output) == results and shown(tab, ".tag_try-it .cell_input")
    tab.click(sign)
    assert len(shown(tab, code)) == 1
    follow(tab, "a[rel=next]", "04-regression.html")
    assert not shown(tab, code) and shown(tab, sign)
    assert not shown(tab, ".cell_output > .highlight-python")  # the library's listings
    tab.reload()
    settle(tab, "04-regression.html")
    assert not shown(tab, code)
    tab.click("button.chapter-action")
    follow(tab, "a[rel=prev]", CHAPTER)
    assert len(shown(tab, code)) == cells


def test_an_exercise_opens_its_own_solution_alone_and_leads_back(tab):
    go(tab, CHAPTER)
    third = parsed(CHAPTER).select("div.exercise")[2]["id"]
    follow(tab, f"#{third} .exercise-link a", SOLUTIONS)
    assert shown(tab, ".answer[open] > summary") == ["Solution 3.3"]
    assert shown(tab, ".answer p") == shown(tab, ".arrived .answer p") != []
    assert_arrived(tab)
    follow(tab, ".arrived .exercise-link a", CHAPTER)
    assert shown(tab, ".arrived .caption-number") == ["Exercise 3.3 "]
    assert_arrived(tab)


@pytest.mark.parametrize("page", ["book/checked.html", "book/glossary.html", CHAPTER])
def test_a_link_lands_on_its_target_and_shows_it(tab, page):
    """Take the link whose target is in the most folds, and then the furthest down its page."""

    def depth(link):
        node = target(page, link)
        return len(node.find_parents("details")), node.sourceline

    def leaves(link):
        there, anchor = destination(page, link)
        return anchor and there != page and there in PAGES

    links = parsed(page).select("article a[href]:not([href^=http])")
    kind = [link for link in links if "#cite-" in link["href"]] if page == CHAPTER else links
    go(tab, "#".join(destination(page, max(filter(leaves, kind), key=depth))))
    assert_arrived(tab)


def test_a_search_leads_to_the_words(tab):
    go(tab, "search.html?q=product+factors+alpha")
    tab.wait_for_function("document.querySelector('.hits mjx-container')")
    assert "\\(" not in "".join(shown(tab, ".hits .context"))
    marked = {word.lower() for word in shown(tab, ".hits li:first-child mark:not(:has(.math))")}
    assert marked & {"product", "factors", "factor"}
    address = tab.evaluate("document.querySelector('.hits a').pathname")
    follow(tab, ".hits a", address)
    assert_arrived(tab)
    assert {word.lower() for word in shown(tab, ".arrived mark")} == marked


def test_a_try_it_cell_runs(tab):
    go(tab, CHAPTER)
    tab.click(".live-start")
    state = "document.querySelector('.live-status').dataset.state"
    tab.wait_for_function(f"/finished|failed|broken/.test({state})")
    live, stored = (
        tab.evaluate(f"({SAYS})(document.querySelector('.live-cell {output}'))")
        for output in (".live-output", ".cell_output:not(.live-output)")
    )
    assert live == stored != ""


def test_back_keeps_the_folds_and_the_place(tab):
    link, top = "#from-here", "document.querySelector('#from-here').getBoundingClientRect().top"
    name = "[...document.querySelectorAll('.exercise-link a')].at(-2).id = 'from-here'"
    go(tab, SOLUTIONS)
    for solution in parsed(SOLUTIONS).select("div.solution")[:2]:
        tab.click(f"#{solution['id']} .answer > summary")
    tab.evaluate(name)
    tab.evaluate(f"addEventListener('click', () => (sessionStorage.top = {top}))")
    follow(tab, link, CHAPTER)
    tab.evaluate("void setTimeout(() => history.back())")
    settle(tab, SOLUTIONS)
    tab.evaluate(name)
    assert shown(tab, ".answer[open] > summary") == ["Solution 3.1", "Solution 3.2"]
    assert abs(tab.evaluate(f"{top} - sessionStorage.top")) < 3


def test_an_answer_is_marked(tab):
    source = nbformat.read(ROOT / "course/source/sheet-1/sheet-1.ipynb", 4)
    answers = [cell for cell in source.cells if cell.metadata.get("nbgrader", {}).get("solution")]
    k, model = next((k, cell) for k, cell in enumerate(answers) if cell.cell_type == "code")
    go(tab, "book/problems/sheet-1.html")
    tab.evaluate(f"""(() => {{
        const cell = document.querySelectorAll(".live-cell")[{k}];
        const area = cell.querySelector("textarea");
        [cell.id, area.value] = ["answered", {json.dumps(model.source)}];
        area.dispatchEvent(new Event("input"));
    }})()""")
    tab.click("#answered .live-start")
    tab.wait_for_function("document.querySelector('#answered .live-message')")
    assert "✓" in shown(tab, "#answered .live-right")[0]


def test_every_explorer_moves_on_a_projector_in_webkit(tmp_path):
    """A clicker's key changes each. A click on a chart picks the place under the pointer."""
    state = "document.querySelector('.ex-body').innerText"
    with running_webkit(tmp_path, {"width": 1600, "height": 1000}) as tab:
        for path in sorted(SITE.glob("explorers/*.html")):
            tab.goto(path.as_uri())
            tab.wait_for_function("document.querySelector('.wide dd')")
            if path.stem.endswith("surface"):
                tab.wait_for_function("document.querySelector('canvas').toDataURL().length > 1e5")
            states = {tab.evaluate(state)}
            for key in "\ue00f", "\ue00e":  # Page Down and Page Up
                strokes = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
                tab.perform([{"type": "key", "id": "keys", "actions": strokes}])
                states.add(tab.evaluate(state))
            assert len(states) == 2, path.name
            if path.stem.endswith("normaliser"):
                box = tab.evaluate("document.querySelector('.ex-drag').getBoundingClientRect()")
                assert box["width"] > 1200  # in the pointer's units
                tab.click_at(box["x"] + 0.75 * box["width"], box["y"] + box["height"] / 2)
                assert shown(tab, ".ex-slider b")[-1] == "0.800"
