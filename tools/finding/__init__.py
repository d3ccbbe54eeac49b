"""A Sphinx extension for looking things up: links to definitions, the index, and the search."""

from sphinx.application import Sphinx

from finding.definitions import LandOnDefinitions
from finding.index import FillIndex
from finding.passages import add_anchors
from finding.search import write_search_data


def setup(app: Sphinx) -> None:
    app.add_post_transform(LandOnDefinitions)
    app.add_post_transform(FillIndex)
    app.connect("doctree-read", add_anchors, priority=900)
    app.connect("build-finished", write_search_data)
