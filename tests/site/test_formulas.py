"""Formulas that are set at build time: what they keep, and where their rows are joined."""

import subprocess
import sys
from html import escape

import pytest
from browsing import ROOT, SITE
from markup import with_tex

JOINED = [
    r"Z &= a + b \\ &= c",
    r"&F(c) - F(d) \\ &\quad \le g",
    r"L \le {}& a \\[2pt] &+ b \\ &- c.",
]
APART = [
    r"a &= b \\ c &= d",
    r"&a = b \\ &c = d",
    r"&a = b \\ &-c = d",
    r"&a + b, \\ &-c",
    r"a &= b && \text{by (1)} \\ &= c && \text{by (2)}",
    r"a &= b \\ &\left(c\right) = d",
]
ROWS = """() => [...document.querySelectorAll("div.math")].map((box) =>
    [...box.querySelectorAll("mjx-mtr")].filter((row) => row.offsetWidth).length)"""


def aligned(rows):
    return rf'<div class="math">\[\begin{{aligned}}{escape(rows)}\end{{aligned}}\]</div>'


@pytest.fixture
def set_page(tmp_path):
    def set_formulas(body):
        file = tmp_path / "page.html"
        file.write_text(f'<!doctype html><head><meta charset="utf-8"></head>{body}', "utf-8")
        command = [sys.executable, ROOT / "tools" / "formulas.py", SITE, file]
        return file, subprocess.run(command, capture_output=True, text=True, timeout=300)

    return set_formulas


def test_rows_are_joined_where_there_is_room_but_never_separate_equations(set_page, browser):
    kept = f'<div class="keep-rows">{aligned(JOINED[0])}</div>'
    file, _ = set_page("".join(map(aligned, JOINED + APART)) + kept)
    with browser.new_context(java_script_enabled=False) as window:
        page = window.new_page()
        page.goto(file.as_uri())
        assert page.evaluate(ROWS) == [1] * len(JOINED) + [2] * len(APART) + [2]
        page.set_viewport_size({"width": 130, "height": 700})
        assert page.evaluate(ROWS) == [2, 2, 3] + [2] * len(APART) + [2]


def test_the_columns_of_cases_do_not_keep_rows_apart(set_page, browser):
    file, _ = set_page(aligned(r"&w \\ &= \begin{cases} a & b \\ -c & d \end{cases}"))
    with browser.new_context(java_script_enabled=False) as window:
        page = window.new_page()
        page.goto(file.as_uri())
        assert page.evaluate(ROWS) == [1 + 2]


def test_the_tex_is_kept_and_other_text_is_left_alone(set_page):
    body = r'<p>\(a\)<span class="math">\(x &lt; \text{"y"} &gt; \&amp;\)</span></p>'
    file, _ = set_page(body)
    page = file.read_text("utf-8")
    assert page.count("<mjx-assistive-mml") == 1 and with_tex(page).endswith(body)


def test_merged_boxes_leave_every_glyph_where_mathjax_puts_it(visit):
    page = visit("book/notation.html")
    ours, theirs = page.evaluate(
        r"""async (tex) => {
            const article = document.querySelector("article");
            article.innerHTML = `<div class="math">\\[${tex}\\]</div><div class="math"></div>`;
            await setFormulas(article);
            article.lastChild.append(MathJax.tex2chtml(tex));
            await (article.offsetTop, document.fonts.ready);
            return [...article.querySelectorAll("mjx-math")].map((formula) => {
                const whole = formula.getBoundingClientRect();
                const places = [...formula.querySelectorAll("mjx-c")].flatMap((glyph) => {
                    const { x, y, height } = glyph.getBoundingClientRect();
                    return [x - whole.x, y - whole.y, height];
                });
                return { places, boxes: formula.querySelectorAll("*").length };
            });
        }""",
        r"\hat f_m^2 \le \sum_{i=1}^N \left(\frac{\sqrt{w_i}}{1 - e}\right) \exp(-\mathbf{x}) + 12",
    )
    assert ours["boxes"] < theirs["boxes"]
    assert ours["places"] == pytest.approx(theirs["places"], abs=0.3)


def test_a_formula_that_cannot_be_set_is_named(set_page):
    _, result = set_page(r'<span class="math">\(\nonsense\)</span>')
    assert result.returncode and "page.html" in result.stderr and "nonsense" in result.stderr
