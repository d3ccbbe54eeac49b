"""A Sphinx extension that lets the Try it cells and the problem sheets run on the site.

It does so if BOOK_PYTHON is set in the environment, as by `make site`. Otherwise the site has no
Python, and each such cell only says how to run it.
"""

import json
import os
import shutil
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from nbformat import NotebookNode
from readers.archive import how_to_run
from running.cache import read
from sphinx.application import Sphinx

from . import runtime

SCRIPTS = "python.js", "editor.js", "outputs.js", "live.js"
ADVICE = {
    "try-it": "To run this cell, download the notebook from the top of this page.",
    "answer": "To have your answer marked, download the notebook from the top of this page.",
    "written": "An answer in words is marked by a person.",
}
listing = cache(runtime.write)


def role(cell: NotebookNode) -> str:
    """Tell the kinds of cell apart, on a sheet by nbgrader's own metadata."""
    grading = cell.metadata.get("nbgrader", {})
    if grading.get("solution"):
        return "answer" if cell.cell_type == "code" else "written"
    if cell.cell_type != "code":
        return "text"
    if "try-it" in cell.metadata.get("tags", []):
        return "try-it"
    return "marking" if grading.get("grade") else "set-up"


def live_cells(notebook: NotebookNode) -> Iterator[dict[str, Any]]:
    """Yield what the page must know of each cell that is edited, or that an answer needs."""
    cells, tried = notebook.cells, 0
    is_sheet = "answer" in map(role, cells)
    for index, cell in enumerate(cells):
        known = {"index": index, "role": (kind := role(cell)), "source": cell.source}
        if kind == "set-up" and is_sheet:
            yield known
        if kind == "try-it":
            yield known | {"label": f"Code to try, {(tried := tried + 1)}"}
        if kind in ("answer", "written"):
            marking = cells[index + 1] if kind == "answer" else cell
            yield known | {
                "id": cell.metadata.nbgrader.grade_id,
                "problem": cell.metadata.problem,
                "label": f"Your answer to problem {cell.metadata.problem}",
                "source": cell.source if kind == "answer" else "",
                "marking": marking.source,
                "points": marking.metadata.nbgrader.points,
            }


def slot(cell: dict[str, Any]) -> str:
    """Return the place for a cell's buttons. Until a script fills it, it holds advice."""
    about = f'data-cell="{cell["index"]}" data-role="{cell["role"]}"'
    return f'<div class="live-slot site-only" {about}>{ADVICE[cell["role"]]}</div>'


def note_cells(app: Sphinx, page: str, source: list[str]) -> None:
    """Record the page's live cells. A written answer leaves no trace in a page, so box it now."""
    if not str(app.env.doc2path(page)).endswith(".ipynb"):
        return
    notebook = nbformat.reads(source[0], 4)
    app.env.temp_data["live"] = cells = list(live_cells(notebook))
    for cell in (cell for cell in cells if cell["role"] == "written"):
        box = f'<div class="live-cell"><div class="live-prompt"></div>{slot(cell)}</div>'
        notebook.cells[cell["index"]].source = box
        source[0] = nbformat.writes(notebook)


def leave_slots(app: Sphinx, doctree: nodes.document) -> None:
    doctree["live"] = cells = app.env.temp_data.get("live", [])
    edited = {cell["index"]: cell for cell in cells if cell["role"] != "set-up"}
    for box in list(doctree.findall(nodes.container)):
        if box.get("nb_element") == "cell_code" and (cell := edited.get(box["cell_index"])):
            box["classes"].append("live-cell")
            box[0]["classes"] += ["site-only"] * (cell["role"] == "answer")
            box.insert(1, nodes.raw("", slot(cell), format="html"))


def folder(app: Sphinx) -> Path:
    return Path(app.outdir, "_static", "python")


def add_scripts(
    app: Sphinx, page: str, template: str, context: Any, doctree: nodes.document | None
) -> None:
    if doctree and (cells := doctree.get("live")) and os.environ.get("BOOK_PYTHON"):
        data = {"page": page, "cells": cells, "listing": listing(folder(app))}
        if is_sheet := any(cell["role"] == "answer" for cell in cells):
            data |= {"notebook": read(Path(app.env.doc2path(page))), "howToRun": how_to_run()}
        escaped = json.dumps(data).replace("<", r"\u003c")
        app.add_js_file(None, priority=900, body=f"const LIVE = {escaped};")
        for script in SCRIPTS + ("fields.js", "sheet.js") * is_sheet:
            app.add_js_file(script, priority=900, loading_method="defer")


def prepare(app: Sphinx) -> None:
    app.config.html_static_path.append(str(Path(__file__).with_name("static")))
    shutil.rmtree(folder(app), ignore_errors=True)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", prepare)
    app.connect("source-read", note_cells)
    app.connect("doctree-read", leave_slots)
    app.connect("html-page-context", add_scripts)
