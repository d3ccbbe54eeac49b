title: AdaBoost, Step by Step
author: the authors of AdaBoost, Step by Step
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [_build, ".*", "**.ipynb_checkpoints", node_modules, build, course, docs, notebooks, tests]

execute:
  execute_notebooks: "off" # tools/running runs them, side by side
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, dollarmath, deflist, smartquotes]

bibtex_bibfiles: [book/references.bib]

sphinx:
  local_extensions: { book_pages: tools } # puts tools/ on the path
  config:
    extensions: # in place of Jupyter Book's list, which has a theme and scripts that we do not use
      - jupyter_book
      - myst_nb
      - sphinx_external_toc
      - sphinx_comments # unused, but Jupyter Book sets its options
      - sphinx_design # for {div}
      - sphinx_proof
      - sphinx_exercise
      - sphinx-mathjax-offline
      - sphinx.ext.autodoc
      - sphinxcontrib.bibtex
      - numpydoc
      - running.pages
      - readers.pages
      - book_pages
      - browser.pages
      - checked_steps
      - explorer_pages
      - figures
      - finding
      - printing.pages
      - references
      - solutions
    language: en
    html_theme: basic
    html_theme_options: {}
    html_permalinks_icon: "#"
    html_static_path: [book/_static, tools/readers/static]
    templates_path: [book/_templates, book/_static, tools/browser/static, tools/readers/static]
    html_css_files: [site.css]
    html_js_files: [[site.js, { defer: defer }]]
    myst_heading_anchors: 3
    nb_merge_streams: true
    nb_render_markdown_format: myst # a draft shows a checked step as it is stored
    myst_update_mathjax: false
    numfig_format: { figure: "Figure %s", table: "Table %s" }
    math_eqref_format: "({number})"
    bibtex_reference_style: author_year
    bibtex_default_style: author_year
    bibtex_cite_id: "cite-{key}"
    autodoc_default_options: # scikit-learn's own methods link into its manual
      exclude-members: set_fit_request, set_score_request
    autodoc_typehints: none
    autodoc_member_order: bysource
    numpydoc_show_class_members: false
    nitpick_ignore_regex: [["py:.*", ".*"]]
