"""A lesson whose numbers vary. Each variant is the whole file, read with one draw of its values."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain, cycle, islice
from typing import TYPE_CHECKING, NamedTuple

from muppetnb.language import tr
from muppetnb.lessons.file.faults import LineFault
from muppetnb.lessons.file.fields import MAX_WORK
from muppetnb.lessons.file.variables import Variables, values_in_words
from muppetnb.work.entries import DrawnValues
from muppetnb.work.work import Work

if TYPE_CHECKING:
    from muppetnb.lessons.plan import LessonPlan
    from muppetnb.lessons.step import LessonStep

MOST_TRIED = 300
_MOST_KEPT = 512
_MOST_NAMED = 3


class FileReading(NamedTuple):
    """What came of reading a file with some values. If there are faults, there is no plan."""

    values: DrawnValues
    plan: "LessonPlan | None"
    steps: Mapping[str, "LessonStep | None"]
    """None for one that is faulty."""
    faults: Sequence[LineFault]
    work: int


class Variants:
    """The variants of one text. A draw that gives any fault is never dealt.

    `read` is given the values, and whether to be lenient. It is lenient with numbers that a pupil has
    already: where an edit has made a listed mistake equal her answer, it drops the mistake.
    """

    def __init__(self, variables: Variables, read: Callable[[DrawnValues, bool], FileReading]) -> None:
        self.variables, self._read = variables, lru_cache(_MOST_KEPT)(read)

    @cached_property
    def example(self) -> FileReading:
        """The variant that guides and the teacher's pages show. Faulty only if every draw tried is."""
        readings = self._readings(chain(self.variables.first(), self.variables.draws("")))
        first = next(readings)
        return next((each for each in chain([first], readings) if each.plan), first)

    def drawn(self, seed: object, kept: DrawnValues = ()) -> "LessonPlan":
        """The variant for a seed. It has the values that are `kept`, if any variant can."""
        attempts = [(kept, False), (kept, True), ((), False)] if kept else [((), False)]
        found = (self._readings(self.variables.draws(seed, some), lenient) for some, lenient in attempts)
        return next(each.plan for each in chain(*found, [self.example]) if each.plan)

    def versions(self, count: int) -> list["LessonPlan"]:
        """So many variants for printing, always the same ones. None comes twice while there are others."""
        plans = (self._read(values, False).plan for values in self.variables.draws("versions"))
        found = list(islice(filter(None, islice(plans, count + MOST_TRIED)), count))
        return list(islice(cycle(found or [self.drawn("")]), count))

    def asked_in(self, work: Work) -> "LessonPlan | None":
        """The variant with this work's numbers. None if it has none that the file can still be read with."""
        whole = (each for each in work.values if self.variables.choices.keys() <= dict(each).keys())
        return next(filter(None, (self.reading(each).plan for each in whole)), None)

    def reading(self, values: DrawnValues) -> FileReading:
        """With stored values. Any that they lack are the example's."""
        known = dict(values)
        whole = tuple((name, known.get(name, value)) for name, value in self.example.values)
        return strict if (strict := self._read(whole, False)).plan else self._read(whole, True)

    @cached_property
    def tried(self) -> list[FileReading]:
        """Many draws, and all of them if there are few."""
        return list(self._readings(self.variables.draws("")))

    def faults(self) -> Iterator[LineFault]:
        """Each line that some draws break, with the first few of those draws."""
        by_line = defaultdict[int, list[tuple[DrawnValues, LineFault]]](list)
        for reading in self.tried:
            for fault in reading.faults:
                by_line[fault.line].append((reading.values, fault))
        for line, broken in by_line.items():
            named = [
                tr("With {values}: {fault}", values=values_in_words(values), fault=fault)
                for values, fault in broken[:_MOST_NAMED]
            ]
            advice = tr(
                "This fails in {broken} of the {tried} draws that were tried. Change it, or rule them out "
                "with where under [vary].",
                broken=len(broken),
                tried=len(self.tried),
            )
            yield LineFault(line, "\n  ".join([advice, *named]))

    def _readings(self, draws: Iterable[DrawnValues], lenient: bool = False) -> Iterator[FileReading]:
        """Of a file that is slow to read, there are fewer."""
        work = 0
        for values in islice(draws, MOST_TRIED):
            yield (reading := self._read(values, lenient))
            if (work := work + reading.work) > MAX_WORK:
                return
