"""pages.py FOLDER: lays out the site's pages for Sphinx, from the checkout that it is run in.

The manual keeps its paths, so its links mean the same on the site as on a code host.
"""

import os
import re
import shutil
import sys
from pathlib import Path

OUT = Path(sys.argv[1])
MANUAL = [Path("CHANGELOG.md"), Path("CONTRIBUTING.md"), *Path("docs").glob("*.md")]
LANGUAGES = {".txt": "cmake", ".hpp": "cpp"}
PUBLIC_SECTIONS = (
    "briefdescription detaileddescription innernamespace innerclass basecompoundref "
    "define enum typedef var func "
    "public-type public-attrib public-static-attrib public-func public-static-func"
)


def write(name: str | Path, *paragraphs: str) -> None:
    (OUT / name).parent.mkdir(parents=True, exist_ok=True)
    (OUT / name).write_text("\n\n".join(paragraphs) + "\n", "utf-8")


def contents(caption: str, pages: list[str]) -> str:
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", *pages, "```"])


def links(page: Path) -> list[Path]:
    """The paths that the page links to with no anchor, in order."""
    found = re.findall(r"\]\(([^):#]+)\)", page.read_text("utf-8"))
    return [Path(os.path.normpath(page.parent / link)) for link in found]


def show_source(path: Path) -> None:
    """Gives a linked file or folder of the checkout a page, which its link then leads to."""
    if path.is_dir():
        children = sorted(child for child in path.iterdir() if child.is_file())
        body = "\n".join(f"- [{child.name}](/{child})" for child in children)
        for child in children:
            show_source(child)
    else:
        language = LANGUAGES.get(path.suffix, path.suffix[1:])
        body = f"`````{language}\n{path.read_text('utf-8')}`````"
    write(f"{path}.md", "---\norphan: true\nnosearch: true\n---", f"# {path}", body)


def headers(name: str, title: str, paths: list[Path]) -> None:
    """A page for each header, and one that lists them by the first sentence of each."""
    rows = ["| Header | Subject |", "|---|---|"]
    for path in paths:
        header, page = path.relative_to("include"), f"{name}/{path.stem}.rst"
        directive = f".. doxygenfile:: {header}\n   :sections: {PUBLIC_SECTIONS}"
        write(f"reference/{page}", ":orphan:", f"{header}\n{'=' * 80}", directive)
        comment = re.sub(r"\s*\n *(//|\*) ?", " ", path.read_text("utf-8")[3:])
        subject = re.split(r"(?<=[.?])\s", comment)[0]
        rows.append(f"| [{path.name}]({page}) | {subject} |")
    write(f"reference/{name}.md", f"# {title}", "\n".join(rows))


shutil.copytree("docs/images", OUT / "docs/images")
for page in MANUAL:
    shutil.copy(page, OUT / page)
for link in {link for page in [Path("README.md"), *MANUAL] for link in links(page)}:
    if link.exists() and link not in MANUAL and not (OUT / link).is_file():
        show_source(link)

include = Path("include/frusta")
gatherers = {"frusta.hpp", "cameras.hpp", "api.h"}
public = [path for path in sorted(include.rglob("*.h*")) if path.name not in gatherers]
headers("cpp", "C++", [p for p in public if p.suffix == ".hpp" and p.parent.name != "detail"])
headers("c", "C", [include / "frusta.h", *(p for p in public if p.parent.name == "c")])
write("reference/python.rst", "Python\n======", ".. automodule:: frusta")
with (OUT / "reference/javascript/index.md").open("a") as from_typedoc:
    from_typedoc.write("\n```{toctree}\n:hidden:\n:glob:\n*/*\n```\n")

manual = dict.fromkeys(str(link) for link in links(Path("README.md")) if link in MANUAL)
reference = ["reference/cpp", "reference/c", "reference/python", "reference/javascript/index"]
write(
    "index.md",
    Path("README.md").read_text("utf-8"),
    contents("Manual", list(manual)),
    contents("Reference", reference),
)
