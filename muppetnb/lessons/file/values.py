"""The values that a lesson writes as @NAME: a pupil's own numbers, and those of a Python file beside it."""

import re
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from copy import copy
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from muppetnb.chance.formatting import is_short, plain_decimal
from muppetnb.errors import Refusal
from muppetnb.language import ENGLISH, N_, current_language, speaking, tr
from muppetnb.lessons.arithmetic import NotArithmetic, calculate
from muppetnb.lessons.file.translation import inflected, local_value
from muppetnb.lessons.maths import MATHS
from muppetnb.text import listed, suggestion

_NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_MENTION = re.compile(rf"@@|@\{{({_NAME})\}}|@({_NAME})")
_IN_AN_ADDRESS = re.compile(r"(?<=\w)@|(?<=/)(?<![0-9]/)@[a-z_]")


def names_in(arithmetic: str) -> list[str]:
    return re.findall(rf"@\{{?({_NAME})", arithmetic)


class NamedValues:
    """`names` is None where no Python file was run. `unrun` names the one that is there all the same.

    `drawn` and `formulas` are those of `[vary]`. Each drawn name that is looked up is added to `used`.
    """

    def __init__(
        self,
        names: Mapping[str, Any] | None = None,
        unrun: str = "",
        drawn: Mapping[str, Any] | None = None,
        formulas: Mapping[str, str] | None = None,
    ) -> None:
        self._names, self._unrun, self._drawn, self._formulas = names, unrun, drawn or {}, formulas or {}
        self._worked_out: dict[str, tuple[Fraction | int, set[str]]] = {}
        self.used: set[str] = set()

    @staticmethod
    def is_name(written: object) -> bool:
        return isinstance(written, str) and bool(re.fullmatch(f"@{_NAME}", written.strip()))

    def resolved(self, written: Any) -> Any:
        """What "@NAME" stands for, or the value of arithmetic on names. Anything else is itself."""
        if self.is_name(written):
            return self._value(written.strip()[1:])
        if self._drawn and isinstance(written, str) and names_in(written):
            with suppress(NotArithmetic):
                return self.calculated(written)
        return written

    def resolved_within(self, written: Any) -> Any:
        """With the items of a list, and the keys and values of a table, resolved too."""
        if isinstance(written, list) and self._drawn:
            return list(map(self.resolved_within, written))
        if isinstance(written, dict) and self._drawn:
            table = {self.filled(key): self.resolved_within(each) for key, each in written.items()}
            if len(table) < len(written):
                raise Refusal(tr("Two of these have the same name."))
            return table
        return self.resolved(written)

    def calculated(self, arithmetic: str) -> Fraction | int:
        value = calculate(arithmetic, self.numbers_in(arithmetic))
        return int(value) if value.denominator == 1 else value

    def numbers_in(self, arithmetic: str) -> dict[str, Any]:
        """The values that it names. One that was drawn as "1/4" or 0.1 is that number exactly."""
        values = {name: self._value(name) for name in names_in(arithmetic)}
        for name in values.keys() & self._drawn.keys():
            with suppress(NotArithmetic):
                values[name] = calculate(str(values[name]))
        return values

    def is_drawn(self, written: object) -> bool:
        return self.is_name(written) and str(written).strip()[1:] in self._drawn

    def filled(
        self, text: str, translated: Callable[[str], str] | None = None, is_local: bool = False
    ) -> str:
        """With each @NAME written out. With no Python file and no `[vary]`, an @ is only an @.

        Numbers are written as in English, unless it `is_local`. Values that are words may be `translated`.
        """
        if self._names is None and not self._unrun and not self._drawn:
            return text
        maths = [found.span() for found in MATHS.finditer(text)]

        def value(found: re.Match[str]) -> str:
            if not found.lastindex:
                return "@"
            name = found[found.lastindex]
            is_own = name in self._drawn or name in self._formulas
            if found[2] and not is_own and _IN_AN_ADDRESS.match(text, found.start()):
                return found[0]
            in_maths = any(start < found.start() < end for start, end in maths)
            if isinstance(value := self._value(name), float) and name in self._drawn:
                shown = str(value)
            elif isinstance(value, Fraction) and name in self._formulas and self._is_of_decimals(name):
                shown = plain_decimal(value, 10)
            else:
                shown = _written(name, value, in_maths, translated)
            if is_own and _needs_brackets(shown, found):
                shown = f"({shown})"
            return local_value(shown, found, in_maths) if is_local and not isinstance(value, str) else shown

        return _MENTION.sub(value, text)

    def _is_of_decimals(self, formula: str) -> bool:
        """If p is 0.3, then 1 - @p is written 0.7, and not 7/10."""
        value, used = self._worked_out[formula]
        return not 10**8 % value.denominator and any(isinstance(self._drawn[name], float) for name in used)

    def _value(self, name: str) -> Any:
        if name in self._drawn:
            self.used.add(name)
            return self._drawn[name]
        if name in self._formulas:
            if name not in self._worked_out:
                own = copy(self)
                own.used = set()
                self._worked_out[name] = own.calculated(self._formulas[name]), own.used
            self.used |= self._worked_out[name][1]
            return self._worked_out[name][0]
        if self._unrun:
            raise Untrusted(self._unrun)
        if self._drawn and name not in (self._names or ()):
            known = [*self._drawn, *self._formulas, *(self._names or ())]
            raise Refusal(tr("[vary] has no {name}.", name=name) + _hint(name, known))
        if self._names is None:
            raise Refusal(
                tr(
                    "@{name} needs a Python file with the lesson's name beside it, or a line under [vary], "
                    "and there is neither.",
                    name=name,
                )
            )
        if name not in self._names:
            raise Refusal(tr("The lesson's Python file has no {name}.", name=name) + _hint(name, self._names))
        return self._names[name]


def _needs_brackets(number: str, mention: re.Match[str]) -> bool:
    """Without them, @x^2 could show as -3^2, 1/@p as 1/1/3, and 2@n as 25."""
    before, after = mention.string[: mention.start()], mention.string[mention.end() :]
    is_fraction = bool(re.fullmatch(r"-?(?:[0-9]+/[0-9]+|\\frac.*)", number))
    if after.startswith(("^", "²", "³")) and (is_fraction or re.match("-[0-9]", number)):
        return True
    is_factor = not mention[1] and before[-1:].isdigit() and bool(re.match("-?[0-9]", number))
    return is_factor or (is_fraction and before.endswith("/"))


def _hint(name: str, known: Iterable[str]) -> str:
    return suggestion(name, known) or " " + tr("For an @ sign, write @@.")


class Untrusted(Exception):
    """The lesson needs a Python file that nobody has allowed to run. No line is at fault."""


@lru_cache(maxsize=64)
def python_names(lesson: Path, code: str) -> dict[str, Any]:
    """Run the Python file beside a lesson, and return the names that it defines."""
    path = lesson.with_suffix(".py")
    module = ModuleType(f"<{path}>")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look for it there
    try:
        with speaking(ENGLISH):  # every language shares its values
            exec(compile(code, path, "exec"), vars(module))
    except Exception as error:
        lines = [at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == str(path)]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        raise Refusal(f"{path.name}, line {line}: {type(error).__name__}: {error}") from error
    finally:
        del sys.modules[module.__name__]
    return {name: value for name, value in vars(module).items() if not name.startswith("__")}


def _written(name: str, value: object, in_maths: bool, translated: Callable[[str], str] | None) -> str:
    match value:
        case str():
            return str(inflected(translated(value))) if translated else value
        case Fraction() if not is_short(value):
            return plain_decimal(value)
        case Fraction() if in_maths and value.denominator > 1:
            return rf"{'-' * (value < 0)}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
        case Fraction():
            return str(value)
        case int():
            return (
                str(value) if abs(value) < 10_000 else f"{value:,}".replace(",", "{,}" if in_maths else ",")
            )
        case float():
            return plain_decimal(value)
        case list() | tuple():
            with speaking(current_language() if translated else ENGLISH):
                return listed(_written(name, each, in_maths, translated) for each in value)
    message = N_("@{name} can't be written in a sentence. Make it a number, some text or a list of them.")
    raise Refusal(tr(message, name=name))
