"""Finding the messages in the package's Python, its templates and its scripts."""

import ast
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.extract import extract
from jinja2 import Environment
from jinja2.ext import extract_from_ast

from muppetnb.language.catalogues import Original

PACKAGE = Path(__file__).parent.parent
_FUNCTIONS = {"tr": 1, "say": 1, "tr_html": 1, "N_": 1, "Key": 1, "trc": 2, "NC_": 2, "trn": 2}
"""How many of each one's first arguments are text."""

_JAVASCRIPT: Any = {"parse_template_string": True}

_Call = tuple[str, Sequence[object]]


def originals(catalogue: str) -> list[Original]:
    """The glossary's module has a catalogue of its own, and all the rest are "messages"."""
    files = sorted(file for kind in ("py", "html", "js") for file in PACKAGE.rglob(f"*.{kind}"))
    wanted = [file for file in files if (file.stem == "glossary") == (catalogue == "glossary")]
    return [each for file in wanted for each in originals_in(file)]


def originals_in(file: Path) -> Iterator[Original]:
    find = {".py": _in_python, ".html": _in_template, ".js": _in_script}[file.suffix]
    place = file.relative_to(PACKAGE).as_posix()
    for function, arguments in find(file.read_text(encoding="utf-8")):
        match arguments[: _FUNCTIONS[function]]:
            case [str(text)]:
                yield Original(text, None, place)
            case [str(one), str(many)] if function == "trn":
                yield Original((one, many), None, place)
            case [str(context), str(text)]:
                yield Original(text, context, place)


def _in_python(source: str) -> Iterator[_Call]:
    nodes = [each for each in ast.walk(ast.parse(source)) if isinstance(each, ast.Call | ast.Constant)]
    for node in sorted(nodes, key=lambda each: (each.lineno, each.col_offset)):
        match node:
            case ast.Call(func=ast.Name(id=function)) if function in _FUNCTIONS:
                yield function, [each.value if isinstance(each, ast.Constant) else None for each in node.args]
            case ast.Constant(value=str(text)) if "{{" in text or "{%" in text:
                yield from _in_template(text)


def _in_template(source: str) -> Iterator[_Call]:
    if any(f"{function}(" in source for function in _FUNCTIONS):
        for _, function, arguments in extract_from_ast(Environment().parse(source), list(_FUNCTIONS)):
            yield function, arguments if isinstance(arguments, tuple) else [arguments]


def _in_script(source: str) -> Iterator[_Call]:
    for _, text, _, _ in extract("javascript", BytesIO(source.encode()), {"tr": None}, options=_JAVASCRIPT):
        yield "tr", [text]
