"""The head's `[vary]` table: the values that differ from pupil to pupil, and their conditions."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from math import prod
from random import Random
from typing import Annotated

import msgspec

from muppetnb.errors import Refusal
from muppetnb.language import N_, local_numbers, tr
from muppetnb.lessons.arithmetic import NotArithmetic, calculate, holds
from muppetnb.lessons.file.faults import in_plain_words
from muppetnb.lessons.file.fields import at_key
from muppetnb.lessons.file.values import NamedValues, names_in
from muppetnb.text import listed, quoted, suggestion
from muppetnb.work.entries import MAX_VARIABLES, DrawnValue, DrawnValues

CONDITIONS = "where"
MAX_CHOICES = 1_000
MAX_SEARCHED = 5_000

_Choices = Annotated[list[DrawnValue], msgspec.Meta(min_length=1, max_length=MAX_CHOICES)]


class _Span(msgspec.Struct, forbid_unknown_fields=True):
    start: int | float = msgspec.field(name="from")
    to: int | float
    step: int | float = 1


@dataclass(frozen=True)
class Variables:
    choices: Mapping[str, list[DrawnValue]]
    formulas: Mapping[str, str]
    """The values that are worked out from those that are drawn."""
    conditions: list[str]

    def named(self, values: DrawnValues) -> NamedValues:
        return NamedValues(drawn=dict(values), formulas=self.formulas)

    def first(self) -> Iterator[DrawnValues]:
        """The first draw, in the order of the lists, that meets the conditions. There may be none."""
        in_order = islice(product(*self.choices.values()), MAX_SEARCHED)
        return islice(self._allowed(in_order), 1)

    def draws(self, seed: object, kept: DrawnValues = ()) -> Iterator[DrawnValues]:
        """Different draws that meet the conditions, in an order that the seed fixes."""
        known = dict(kept)
        lists = [[known[name]] if name in known else each for name, each in self.choices.items()]
        return self._allowed(_at_random(lists, Random(str(seed))))

    def _allowed(self, rows: Iterable[tuple[DrawnValue, ...]]) -> Iterator[DrawnValues]:
        for row in rows:
            named = self.named(values := tuple(zip(self.choices, row, strict=True)))
            with suppress(Refusal):  # a condition that divides by 0 is not met
                if all(holds(each, named.numbers_in(each)) for each in self.conditions):
                    yield values


def variables_from(table: object) -> Variables:
    """Raises KeyFault."""
    if not isinstance(table, dict) or not 0 < len(table.keys() - {CONDITIONS}) <= MAX_VARIABLES:
        raise Refusal(
            tr("Under [vary], give from 1 to {most} lines such as red = [3, 4, 5].", most=MAX_VARIABLES)
        )
    choices, formulas = dict[str, list[DrawnValue]](), dict[str, str]()
    for name, written in table.items():
        with at_key(name):
            if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]{0,39}", name):
                raise Refusal(
                    tr("{name} won't do as a name. Use the letters a to z, digits and _.", name=quoted(name))
                )
            if isinstance(written, str) and name != CONDITIONS:
                _check(written, choices, formulas, is_condition=False)
                formulas[name] = written
            elif name != CONDITIONS:
                choices[name] = _choices(name, written)
    if not choices:
        raise Refusal(tr("Nothing is drawn here. Give at least one list, such as red = [3, 4, 5]."))
    with at_key(CONDITIONS):
        written = table.get(CONDITIONS, [])
        conditions = [str(each) for each in (written if isinstance(written, list) else [written])]
        if len(conditions) > MAX_VARIABLES:
            raise Refusal(tr("There can be {most} conditions at most.", most=MAX_VARIABLES))
        for condition in conditions:
            _check(condition, choices, formulas, is_condition=True)
        variables = Variables(choices, formulas, conditions)
        if not any(variables.draws("")):
            raise Refusal(
                tr("No draw that was tried meets these conditions. Loosen them, or change the lists.")
            )
    return variables


def values_in_words(values: DrawnValues) -> str:
    """
    >>> values_in_words((("red", 4), ("green", 7)))
    'red = 4 and green = 7'
    """
    return listed(
        f"{name} = {local_numbers(str(value)) if isinstance(value, float) else value}"
        for name, value in values
    )


def _choices(name: str, written: object) -> list[DrawnValue]:
    try:
        if isinstance(written, dict):
            written = _spanned(msgspec.convert(written, _Span))
        return list(dict.fromkeys(msgspec.convert(written, _Choices)))
    except msgspec.ValidationError as error:
        message = N_(
            "{name} has to be a list such as [3, 4, 5], or a range such as {{ from = 3, to = 5 }}: {cause}."
        )
        raise Refusal(tr(message, name=name, cause=in_plain_words(str(error)))) from None


def _spanned(span: _Span) -> list[DrawnValue]:
    start, end, step = (calculate(str(each)) for each in (span.start, span.to, span.step))
    if step <= 0 or not 0 <= (end - start) / step < MAX_CHOICES:
        raise Refusal(
            tr("A range goes upwards, in steps above 0, through {most:,} numbers at most.", most=MAX_CHOICES)
        )
    numbers = (start + step * place for place in range((end - start) // step + 1))
    return [int(each) if each.denominator == 1 else float(each) for each in numbers]


def _check(text: str, choices: Mapping[str, object], formulas: Mapping[str, str], is_condition: bool) -> None:
    """Refuse arithmetic that no draw could work out."""
    known = {*choices, *formulas}
    for name in sorted(set(names_in(text)) - known):
        raise Refusal(tr("No line above this one gives @{name}.", name=name) + suggestion(name, known))
    try:
        (holds if is_condition else calculate)(text, dict.fromkeys(known, Fraction(1)))
    except Refusal as refusal:
        if isinstance(refusal, NotArithmetic) or "condition" in str(refusal):
            raise


def _at_random(lists: list[list[DrawnValue]], rng: Random) -> Iterator[tuple[DrawnValue, ...]]:
    seen, most = set[tuple[DrawnValue, ...]](), min(prod(map(len, lists)), MAX_SEARCHED)
    while len(seen) < most:
        if (row := tuple(map(rng.choice, lists))) not in seen:
            seen.add(row)
            yield row
