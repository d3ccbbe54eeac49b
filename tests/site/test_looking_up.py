"""The glossary, the notation, the index, the bibliography and the solutions, as they are built."""

import re

import nbformat
import pytest
from browsing import CHAPTERS, ROOT, SOLUTIONS, anchors, destination, parsed, target, words
from finding.definitions import pattern

GLOSSARY, NOTATION, INDEX = (f"book/{name}.html" for name in ("glossary", "notation", "term-index"))
BIBLIOGRAPHY = "book/bibliography.html"


def letters(text):
    return re.sub(r"[\s{}&-]", "", text)


def rows(page):
    return [(row, row.select("a.internal")) for row in parsed(page).select("article tbody tr")]


def test_a_term_leads_to_a_passage_that_uses_it():
    assert len(rows(GLOSSARY)) > 50
    for row, links in rows(GLOSSARY):
        assert links, words(row)
        for link in links:
            place = target(GLOSSARY, link)
            passage = place.find_parent("p") or place
            assert not passage.find("h1", recursive=False) or row.strong.text in passage.h1.text
            assert letters(row.strong.text).lower() in letters(passage.text).lower() or (
                place.name in ("em", "strong") and row.strong.text.startswith(place.text)
            ), words(row)


@pytest.mark.parametrize("term", ["weighted median", "edge", "bagging"])
def test_a_term_leads_to_the_very_words_in_italics(term):
    (link,) = next(links for row, links in rows(GLOSSARY) if row.strong.text == term)
    assert (target(GLOSSARY, link).name, target(GLOSSARY, link).text) == ("em", term)


def test_a_symbol_leads_to_a_passage_that_uses_it():
    linked = [(row, link) for row, links in rows(NOTATION) for link in links]
    assert len(linked) > 40
    for row, link in linked:
        place = target(NOTATION, link)
        formulas = place.select(".math") + place.find_next_siblings("div", class_="math", limit=2)
        symbols = [letters(symbol.text[2:-2]) for symbol in row.td.select(".math")]
        assert any(s in letters(f.text) for s in symbols for f in formulas), words(row)


def entries():
    return {line.span.text: line.select("a") for line in parsed(INDEX).select(".index-entry")}


def test_the_index_has_every_term_with_its_definition():
    index = entries()
    for row, links in rows(GLOSSARY):
        defining = [a for a in index[row.strong.text] if "defining" in a["class"]]
        assert {a["href"] for a in defining} == {a["href"] for a in links}
    assert len(index["margin"]) > 3
    assert min(link["href"] for link in index["recall"]).startswith("06-")  # not "Recall that"


def test_the_index_is_in_order_and_names_the_section_of_each_place():
    index = entries()
    initials = [name[0].lower() for name in index if name[0].isascii()]
    assert initials == sorted(initials)
    for name, links in index.items():
        numbers = [[int(part) for part in link.text.split(".")] for link in links]
        assert numbers and numbers == sorted(numbers), name
        for link in links:
            place = target(INDEX, link)
            found = (s.select_one(":scope > * > .section-number") for s in [place, *place.parents])
            assert next(filter(None, found)).text == f"{link.text}. ", name


def citations():
    links = ((page, a) for page in CHAPTERS for a in parsed(page).select(".bibtex-citation a"))
    return [(link.find_parent(class_="bibtex-citation"), page, link) for page, link in links]


def test_a_citation_leads_to_an_entry_under_the_same_names_and_year():
    assert len(citations()) > 30
    index = entries()
    for citation, page, link in citations():
        names, year = words(target(page, link).select_one(".label")).strip("[]").rsplit(", ", 1)
        assert year in link.text and letters(names) in letters(citation.text), words(citation)
        first = re.split(" and | et al", names)[0]
        places = [a for name in index if name.startswith(f"{first},") for a in index[name]]
        assert page in {destination(INDEX, place)[0] for place in places}, first


def test_the_bibliography_is_by_author_and_year():
    labels = [words(label).strip("[]") for label in parsed(BIBLIOGRAPHY).select(".label")]
    assert len(set(labels)) == len(labels) > 20
    by_one = [label for label in labels if label.startswith("Breiman,")]
    assert len(by_one) > 1 and by_one == sorted(by_one)
    initials = [label[0].lower() for label in labels if label[0].isascii()]
    assert initials == sorted(initials)


@pytest.mark.parametrize("page", CHAPTERS)
def test_each_exercise_and_its_closed_solution_lead_to_each_other(page):
    exercises = parsed(page).select("div.exercise")
    assert exercises
    for exercise in exercises:
        link = exercise.select_one(".exercise-link a")
        there, anchor = destination(page, link)
        solution = anchors(there)[anchor]
        assert target(there, solution.select_one(".exercise-link a")) is exercise
        assert words(solution).startswith(words(exercise).removesuffix(link.text))
        assert solution.select("details.answer:not([open]) :is(p, .cell)")


def test_the_sidebar_has_the_solutions_under_one_entry():
    links = parsed(CHAPTERS[0]).select("#menu-chapters .toctree-l1:has(> [href*=solutions]) li a")
    assert [destination(CHAPTERS[0], link)[0] for link in links] == SOLUTIONS != []


def test_guards_leave_no_trace():
    guarded = 0
    for page in CHAPTERS + SOLUTIONS:
        cells = nbformat.read((ROOT / page).with_suffix(".ipynb"), as_version=4).cells
        guarded += sum("guard" in cell.metadata.get("tags", []) for cell in cells)
        assert not parsed(page).select(".tag_guard"), page
    assert guarded


def test_a_command_of_tex_is_no_mention_of_a_term():
    assert pattern("bar").findall(r"The bars of \bar u") == ["bars"]
