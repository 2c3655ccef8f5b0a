"""Sphinx's settings. scripts/docs runs it on the pages that pages.py lays out."""

import re
import sys
from pathlib import Path
from types import ModuleType

from sphinx.domains.c import CDomain
from sphinx.domains.cpp import CPPDomain
from sphinx.util import logging

checkout = Path(__file__).parents[2]
sys.path.insert(0, str(checkout / "python"))
# The compiled module's stub stands in for it. From Python 3.14, a stub can be run.
core = sys.modules["frusta._core"] = ModuleType("frusta._core")
exec((checkout / "python/frusta/_core.pyi").read_text(), vars(core))

project = "frusta"
release = re.search(r"frusta VERSION (\S+)", (checkout / "CMakeLists.txt").read_text())[1]
extensions = ["breathe", "myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]

html_theme = "furo"
html_title = f"frusta {release}"
html_copy_source = False
html_show_copyright = False
html_show_search_summary = False  # A browser refuses to fetch them from files.
maximum_signature_line_length = 90
toc_object_entries_show_parents = "hide"

myst_enable_extensions = ["html_image"]
myst_heading_anchors = 6

breathe_default_project = "frusta"
breathe_domain_by_extension = {"h": "c", "hpp": "cpp"}
breathe_show_include = False
# Every header opens the namespace, and an example may be in a language that Pygments lacks.
suppress_warnings = ["duplicate_declaration.cpp", "misc.highlighting_failure"]

default_role = "py:obj"
autodoc_member_order = "bysource"
autodoc_default_options = {
    "members": True,
    "undoc-members": True,
    "inherited-members": "tuple, int, Enum, Flag, IntFlag",
}
python_use_unqualified_type_names = True
napoleon_use_ivar = True


def find_the_headers(app, config):
    config.breathe_projects = {"frusta": str(app.srcdir.parent / "xml")}


def require_a_docstring(app, what, name, member, options, lines):
    """Fields and enumerators are described with their class."""
    text = "".join(lines)
    if what == "attribute":
        if text.startswith("Alias for field number"):
            lines.clear()
    elif not text or re.match(r"\w+\(.*\)$", text):  # Python makes up the latter for a dataclass.
        logging.getLogger(__name__).warning(f"{name} is not documented")


def show_indented_code(app, what, name, member, options, lines):
    """The package's docstring indents its example, as Markdown would."""
    if what == "module":
        lines[:] = re.sub(r"\n\n(?= )", "\n\n::\n\n", "\n".join(lines)).split("\n")


def without_parameters(get_objects):
    """Every parameter of every function would crowd the search's results."""
    return lambda domain: (item for item in get_objects(domain) if not item[2].endswith("Param"))


def setup(app):
    for domain in (CDomain, CPPDomain):
        domain.get_objects = without_parameters(domain.get_objects)
    app.connect("config-inited", find_the_headers)
    app.connect("autodoc-process-docstring", require_a_docstring)
    app.connect("autodoc-process-docstring", show_indented_code)
