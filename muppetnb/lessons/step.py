"""What every step of a lesson has, and the text that stands between steps."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from markupsafe import Markup

from muppetnb.lessons.prose import prose
from muppetnb.work.work import Work

if TYPE_CHECKING:
    from muppetnb.lessons.file.keys import StepKeys
    from muppetnb.lessons.plan import LessonPlan


class ExactChance(NamedTuple):
    """The exact answer on a class's chart, and the keys of the steps that tell it to the pupils."""

    chance: Fraction | float
    steps: tuple[str, ...]


@dataclass(frozen=True)
class LessonStep:
    """One thing to do or see. It stays shut until the steps that it `needs` are done."""

    key: str
    prompt: str
    """Markdown."""
    _: KW_ONLY
    needs: Sequence[str] = ()
    skill: str = ""
    standards: Sequence[str] = ()
    exit: bool = False
    """It is part of the exit ticket."""
    line: int = field(default=0, compare=False)
    """Where it begins in its file."""

    task: ClassVar[str] = ""
    """What a pupil does here, as the end of "This opens after ...". Empty if there is nothing to do."""
    is_tall: ClassVar[bool] = True
    """It takes most of a screen, as a board or a diagram does."""

    @classmethod
    def read(cls, keys: "StepKeys") -> Self:
        """The step that a block's keys describe. The keys that all steps have are added afterwards."""
        raise NotImplementedError

    def is_done(self, work: Work) -> bool:
        return False

    def is_begun(self, work: Work) -> bool:
        """Such a step is never shut, whatever it has come to need since."""
        return self.is_done(work)

    def summary(self, plan: "LessonPlan", works: Mapping[str, Work]) -> Markup:
        """How a class did here, from each pupil's name and work. It may hold names and answers."""
        return Markup()

    def class_chart(self, plan: "LessonPlan", works: Sequence[Work], revealed: bool) -> Markup:
        """The class's answers for a projector: with no name, and the exact answer only once `revealed`."""
        return Markup()

    def exact_chance(self, plan: "LessonPlan") -> ExactChance | None:
        """What a teacher can reveal on the class's chart of this step."""
        return None


@dataclass(frozen=True)
class Passage:
    """Markdown for the pupils."""

    text: str

    @property
    def html(self) -> Markup:
        return prose(self.text)


@dataclass(frozen=True)
class Learned(Passage):
    """The box that names what was learned."""


@dataclass(frozen=True)
class TeachersNote:
    """Markdown for the guide only."""

    text: str

    @property
    def html(self) -> Markup:
        return prose(self.text)


@dataclass(frozen=True)
class CodeCell:
    """Python for the notebook only. The lesson never runs it."""

    text: str


LessonBlock = Passage | TeachersNote | CodeCell | LessonStep
