"""The values that a Python file beside a lesson supplies, as @NAME."""

import re
import sys
import traceback
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from types import ModuleType
from typing import Any

from muppetnb.chance.formatting import decimal_text, fraction_text, is_short
from muppetnb.errors import Refusal
from muppetnb.lessons.maths import MATHS
from muppetnb.text import listed, suggestion

_NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_MENTION = re.compile(rf"@@|@\{{({_NAME})\}}|(?<![\w/])@({_NAME})|(?<=[0-9]/)@({_NAME})|(?<=/)@([A-Z]\w*)")


class NamedValues:
    """`names` is None where no Python file was run. `unrun` names the one that is there all the same."""

    def __init__(self, names: Mapping[str, Any] | None = None, unrun: str = "") -> None:
        self._names, self._unrun = names, unrun

    @staticmethod
    def is_name(written: object) -> bool:
        return isinstance(written, str) and bool(re.fullmatch(f"@{_NAME}", written.strip()))

    def resolved(self, written: Any) -> Any:
        """The object that "@NAME" stands for. Anything else is itself."""
        return self._value(written.strip()[1:]) if self.is_name(written) else written

    def filled(self, text: str) -> str:
        """With each @NAME written out. In a lesson that has no Python file, an @ is only an @."""
        if self._names is None and not self._unrun:
            return text
        maths = [found.span() for found in MATHS.finditer(text)]

        def value(found: re.Match[str]) -> str:
            if not found.lastindex:
                return "@"
            in_maths = any(start < found.start() < end for start, end in maths)
            return _written(found[found.lastindex], self._value(found[found.lastindex]), in_maths)

        return _MENTION.sub(value, text)

    def _value(self, name: str) -> Any:
        if self._unrun:
            raise Untrusted(self._unrun)
        if self._names is None:
            raise Refusal(f"@{name} needs a Python file with the lesson's name beside it, and there is none.")
        if name not in self._names:
            hint = suggestion(name, self._names) or " For an @ sign, write @@."
            raise Refusal(f"The lesson's Python file has no {name}.{hint}")
        return self._names[name]


class Untrusted(Exception):
    """The lesson needs a Python file that nobody has allowed to run. No line is at fault."""


def run_python(path: Path, code: str) -> dict[str, Any]:
    """The names that the file defines."""
    module = ModuleType(f"<{path}>")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look for it there
    try:
        exec(compile(code, path, "exec"), vars(module))
    except Exception as error:
        lines = [at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == str(path)]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        raise Refusal(f"{path.name}, line {line}: {type(error).__name__}: {error}") from error
    finally:
        del sys.modules[module.__name__]
    return {name: value for name, value in vars(module).items() if not name.startswith("__")}


def _written(name: str, value: object, in_maths: bool) -> str:
    match value:
        case str():
            return value
        case Fraction() if not is_short(value):
            return decimal_text(value)
        case Fraction() if in_maths and value.denominator > 1:
            return rf"{'-' * (value < 0)}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
        case Fraction():
            return fraction_text(value)
        case int():
            return (
                str(value) if abs(value) < 10_000 else f"{value:,}".replace(",", "{,}" if in_maths else ",")
            )
        case float():
            return decimal_text(value)
        case list() | tuple():
            return listed(_written(name, each, in_maths) for each in value)
    raise Refusal(f"@{name} can't be written in a sentence. Make it a number, some text or a list of them.")
