"""Doxygen's input filter: prints a header with its comments in the form that Doxygen knows.

A comment serves the declarations below it, down to the next comment or blank line. So a type's
comment serves its first fields or enumerators too.
"""

import re
import sys
from pathlib import Path

WITH_ITS_TYPE = "@rtfonly Described with its type. @endrtfonly"  # Counts, but is not shown.


def in_cpp_style(source: str) -> str:
    source = re.sub(
        r"(?s)/\*(.*?)\*/", lambda c: re.sub(r"(?m)^( *) \*|\A", r"\1///", c[1]), source
    )
    source = re.sub(r"(?m)^( *[^ /\n].* )/// ", r"\1///< ", source)
    return re.sub(r"\A(//.*\n)*", lambda c: "/// @file\n" + re.sub("(?m)^/+", "///", c[0]), source)


def without_internals(source: str) -> str:
    source = re.sub(r"(?m)^#define FRUSTA_\w+_H$", "", source)
    source = re.sub(r"(?m)^template <>\n.*detail::last_value.*", "", source)
    return re.sub(r"Not part of the API.*", "@private", source)


def with_a_field_on_each_line(source: str) -> str:
    def split(fields: re.Match[str]) -> str:
        return "\n".join(f"{fields[1]}{name};{fields[3]}" for name in fields[2].split(", "))

    return re.sub(r"(?m)^( +\w+ )(\w+(?:, \w+)+);(.*)", split, source)


def with_plain_constants(source: str) -> str:
    """The enums of the C API have no names, so each constant stands alone, with their comment."""

    def split(enum: re.Match[str]) -> str:
        constants = re.findall(r"(\w+ = \w+),? *(///<.*)?", enum[2])
        return "\n".join(f"{enum[1]}const int {constant}; {own}" for constant, own in constants)

    return re.sub(r"(?m)((?:^///.*\n)*)^enum \{([^}]*)\};", split, source)


def with_shared_comments(source: str) -> str:
    lines: list[str] = []
    comment: list[str] = []
    shared: dict[int, str] = {}  # By indentation.
    previous = ""
    for line in source.splitlines():
        code = line.split("//")[0].strip()
        indent = len(line) - len(line.lstrip())
        if line.lstrip().startswith("///"):
            comment.append(line.lstrip()[3:].strip() or "<p>")
        elif not line:
            comment, shared = [], {}
        elif code:
            follows_a_declaration = re.search(r"[;{}]$|^\w+ = \w+,$|^#define", previous)
            if "///<" in line or re.fullmatch(r"\w+:", code):
                shared.pop(indent, None)
            elif comment:
                shared[indent] = " ".join(comment)
            elif follows_a_declaration and indent in shared and not code.startswith("}"):
                line = f"/** {shared[indent]} */\n{line}"
            if re.match(r"(typedef )?(struct|enum) .*{", code):
                shared[indent + 4] = WITH_ITS_TYPE
            comment, previous = [], code
        lines.append(line)
    return "\n".join(lines)


header = without_internals(in_cpp_style(Path(sys.argv[1]).read_text(encoding="utf-8")))
print(with_shared_comments(with_plain_constants(with_a_field_on_each_line(header))))
