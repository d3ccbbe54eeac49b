"""What a reader does: find a page, unfold a solution, take the notebook, print."""

import re
import subprocess

import nbformat
import pytest
from browsing import DEVICES, DISK, ROOT, parsed, words
from playwright.sync_api import expect

CHAPTER, SOLUTIONS = "book/03-bound.html", "book/solutions/03-bound.html"
TITLE = words(parsed(CHAPTER).select_one("article h1")).removeprefix("3. ").rstrip("#")
ANSWER = re.search(r"([a-z]+ ){7}", " ".join(map(words, parsed(SOLUTIONS).select(".answer p"))))[0]


def test_the_phone_menu_leads_from_the_front_page_to_a_chapter(visit, site):
    page = visit("book/bibliography.html", "phone")
    page.goto(f"{site}index.html")
    page.wait_for_url("**/welcome.html")
    page.get_by_role("button", name="Chapters").tap()
    page.get_by_role("navigation", name="Chapters").get_by_role("link", name=TITLE).tap()
    expect(page.locator("article h1")).to_contain_text(TITLE)


@pytest.mark.parametrize("device", DEVICES)
def test_the_search_button_leads_to_a_definition(visit, device):
    page = visit("book/bibliography.html", device)
    page.get_by_role("button", name="Search").click()
    page.keyboard.type("weighted median")
    page.keyboard.press("Enter")
    page.locator(".hits a").first.click()
    expect(page.locator("em.arrived")).to_have_text("weighted median")
    expect(page.locator("em.arrived")).to_be_in_viewport()


def test_a_link_within_a_page_unfolds_its_target_and_back_keeps_the_place(visit):
    page = visit(SOLUTIONS)
    code = page.locator(".answer .cell_input").last
    expect(code).to_be_hidden()
    page.evaluate("(id) => (location.hash = id)", code.get_attribute("id"))
    expect(code).to_be_in_viewport()
    expect(page.locator(".answer[open]")).to_have_count(1)
    page.locator("article p a").first.click()  # at the top of the page
    page.wait_for_url(f"**/{CHAPTER}*")
    page.go_back()
    expect(page.locator("article h1")).to_be_in_viewport()


def test_every_control_shows_the_keyboard_focus(visit):
    page, seen = visit(SOLUTIONS), set()
    while "answer" not in seen:
        page.keyboard.press("Tab")
        focused = page.locator(":focus")
        expect(focused).to_have_css("outline-style", "solid")
        seen |= set(focused.evaluate("(node) => [...node.parentElement.classList]"))
    assert "bar" in seen
    page.keyboard.press("Enter")
    expect(page.locator(".answer .cell").first).to_be_visible()


def test_nothing_floats_over_the_text_on_scrolling_up(visit):
    page = visit(CHAPTER, "phone")
    for distance in 5000, -200:
        page.evaluate("(y) => new Promise((f) => (onscrollend = f, scrollBy(0, y)))", distance)
    in_text = "(y) => Boolean(document.elementFromPoint(innerWidth / 2, y).closest('article'))"
    below_the_bar = range(70, page.viewport_size["height"], 15)
    assert [y for y in below_the_bar if not page.evaluate(in_text, y)] == []


def test_the_notebook_downloads(visit):
    page = visit(CHAPTER, "phone")
    with page.expect_download() as event:
        page.get_by_role("link", name="Download the notebook").tap()
    assert event.value.suggested_filename == "03-bound.ipynb"
    cells = nbformat.read(event.value.path(), as_version=4).cells
    assert any(TITLE in cell.source for cell in cells[:3])


def test_a_markdown_page_downloads_from_disk(visit):
    page = visit("book/notation.html", base=DISK)
    page.get_by_role("button", name="More").click()
    with page.expect_download() as event:
        page.get_by_role("link", name=".md").click()
    assert event.value.suggested_filename == "notation.md"
    assert event.value.path().read_bytes() == (ROOT / "book/notation.md").read_bytes()


@pytest.mark.parametrize("device", ["phone", "sideways"])
def test_each_menu_fits_the_screen_and_escape_returns_to_its_button(visit, device):
    page = visit(CHAPTER, device)
    for name in "Chapters", "Sections", "Search", "More":
        button, menu = page.get_by_role("button", name=name).first, page.locator(".menu:visible")
        button.press("Enter")
        expect(menu).to_have_id(f"menu-{name.lower()}")
        expect(menu).to_be_in_viewport(ratio=1)
        page.keyboard.press("Tab")
        page.keyboard.press("Escape")
        expect(menu).to_have_count(0)
        expect(button).to_be_focused()


def test_the_list_of_sections_leads_to_one_and_then_marks_it(visit):
    page = visit(CHAPTER, "phone")
    page.get_by_role("button", name="Sections").tap()
    page.locator("#menu-sections").get_by_role("link", name="Summary").tap()
    expect(page.get_by_role("heading", name="Summary")).to_be_in_viewport()
    expect(page.locator(".menu:visible")).to_have_count(0)
    expect(page.locator("#menu-sections .current")).to_contain_text("Summary")


def test_the_choice_of_theme_holds_on_the_next_page(visit):
    page = visit(CHAPTER)
    for theme in "dark", "light":
        page.get_by_role("button", name="More").click()
        page.get_by_role("button", name="Switch between light and dark").click()
        page.locator("a[rel=next]").click()
        page.wait_for_load_state()
        expect(page.locator("html")).to_have_attribute("data-theme", theme)


def test_a_cell_is_copied_as_it_is_in_the_notebook(visit):
    page = visit(CHAPTER)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button = page.locator(".cell_input .copy:visible").first
    button.click()
    expect(button).to_have_text("Copied")
    cells = nbformat.read(ROOT / "book/03-bound.ipynb", as_version=4).cells
    assert page.evaluate("navigator.clipboard.readText()").strip() in [c.source for c in cells]


def read(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def printed(page, path):
    page.pdf(path=path, format="A4")
    return " ".join(read("pdftotext", path, "-").split())


def test_a_chapter_prints_in_black_with_its_number_and_stills_but_no_solution(visit, tmp_path):
    page = visit(CHAPTER)
    expect(page.locator(".explorer-still img")).to_be_hidden()
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    text = printed(page, path := tmp_path / "chapter.pdf")
    assert text.startswith(f"3. {TITLE}") and "Exercise 3.1" in text
    assert ANSWER not in text and "Solution 3.1" not in text
    assert "Try this." not in text and "Download the notebook" not in text
    images = page.locator("article img:not(details *)")
    assert set(images.evaluate_all("(all) => all.map((image) => image.naturalWidth > 0)")) == {True}
    read("pdftoppm", "-gray", "-r", "150", "-singlefile", path, tmp_path / "first")
    greys = (tmp_path / "first.pgm").read_bytes()
    assert sum(grey < 60 for grey in greys) > 0.01 * len(greys)


def test_the_solutions_print_open_and_close_again(visit, tmp_path):
    page = visit(SOLUTIONS)
    assert ANSWER in printed(page, tmp_path / "solutions.pdf")
    expect(page.locator(".answer[open]")).to_have_count(0)
