"""Values as a teacher types them in one box, with no quotes or brackets, and as the file holds them."""

import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from muppetnb.language import current_language, tr
from muppetnb.lessons.file.toml_edits import inline

_NUMBER = r"-?[0-9]{1,15}(?:\.[0-9]{1,15})?"
_RANGE = re.compile(rf"(?i)(?:from )?({_NUMBER}) to ({_NUMBER})(?:,? (?:by|step|in steps of) ({_NUMBER}))?")
_GROUPED = re.compile(r"(?<![\w.])(?<!\d,)[1-9]\d{0,2}(?:\.\d{3})+(?!\.?\d)")
_DECIMAL_COMMA = re.compile(r"(?P<call>[A-Za-z]\(\d+,\d+\))|(?<![\d.])(?<!\d,)\d+,\d+(?![.,]?\d)")


def value_of(typed: str) -> Any:
    """Commas make a list. What needs more than that is typed as TOML.

    >>> value_of("6"), value_of("heads, tails"), value_of("C(4, 2)"), value_of("{ has = 1 }")
    (6, ['heads', 'tails'], 'C(4, 2)', {'has': 1})
    """
    parts = _between_commas(_unless_toml(with_points, typed))
    items = [_item(each.strip()) for each in parts if each.strip()]
    return items if len(parts) > 1 else next(iter(items), None)


def typed_form(value: Any) -> str:
    """The plainest text that `value_of` reads as this value."""
    if value is None:
        return ""
    items = value if isinstance(value, list) else [value]
    plain = ", ".join(each if isinstance(each, str) else inline(each) for each in items)
    plain = _unless_toml(with_local_marks, plain)
    return plain if value_of(plain) in (value, items[0] if len(items) == 1 else value) else inline(value)


def variable_of(typed: str) -> Any:
    """A line of `[vary]`: a list, a range, arithmetic on other names, or conditions.

    >>> variable_of("2 to 10 by 2"), variable_of("3"), variable_of("@a + @b")
    ({'from': 2, 'to': 10, 'step': 2}, [3], '@a + @b')
    """
    to, by = tr("{low} to {high}", low="", high=""), tr("{range} by {step}", range="", step="")
    english = " ".join(typed.split()).replace(by, " by ").replace(to, " to ")
    if found := _RANGE.fullmatch(with_points(english)):
        ends = zip(("from", "to", "step"), found.groups(), strict=True)
        return {key: value_of(number) for key, number in ends if number}
    value = value_of(typed)
    is_whole = value is None or isinstance(value, list | dict) or "@" in typed
    return value if is_whole else [value]


def typed_variable(value: Any) -> str:
    if isinstance(value, dict) and {"from", "to"} <= value.keys() <= {"from", "to", "step"}:
        ends = tr("{low} to {high}", low=str(value["from"]), high=str(value["to"]))
        steps = "step" in value and tr("{range} by {step}", range=ends, step=str(value["step"]))
        return with_local_marks(steps or ends)
    return typed_form(value)


def with_points(typed: str) -> str:
    """Numbers as a file has them. Where 0,5 is a number, 1.000 is a thousand and a semicolon separates."""
    if current_language().decimal != ",":
        return typed
    ungrouped = _GROUPED.sub(lambda number: number[0].replace(".", ""), typed)
    return _DECIMAL_COMMA.sub(lambda found: found["call"] or found[0].replace(",", "."), ungrouped).replace(
        ";", ","
    )


def with_local_marks(written: str) -> str:
    """What `with_points` reads as this."""
    return re.sub(r"(?<=\d)\.(?=\d)", current_language().decimal, written)


def _unless_toml(convert: Callable[[str], str], text: str) -> str:
    return text if re.search(r"[\[{\"']", text) else convert(text)


def _item(typed: str) -> Any:
    if typed in ("true", "false") or typed[0] in "[{\"'" or re.fullmatch(_NUMBER, typed):
        with suppress(ValueError, RecursionError):
            return tomllib.loads(f"value = {typed}")["value"]
    return typed


def _between_commas(typed: str) -> list[str]:
    """Commas inside brackets or quotes don't count."""
    pieces, depth = [""], 0
    for token in re.findall(r'"[^"]*"|.', typed):
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if token == "," and depth <= 0:
            pieces.append("")
        else:
            pieces[-1] += token
    return pieces
