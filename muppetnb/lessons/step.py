"""What every step of a lesson has, and the text that stands between steps."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self, cast

from markupsafe import Markup

from muppetnb.language import ENGLISH, Language, current_language, naming, speaking, tr
from muppetnb.lessons.file.fields import BlockId, Key, LessonScope, Markdown, Untranslated, Written, step_id
from muppetnb.lessons.printed import blanks
from muppetnb.lessons.prose import prose
from muppetnb.lessons.skills import checked_skill
from muppetnb.work.entries import DrawnValues, StepEntry
from muppetnb.work.work import Work

if TYPE_CHECKING:
    from muppetnb.lessons.plan import LessonPlan
    from muppetnb.lessons.variants import Variants

Title = Annotated[Markdown, Key("The step's heading.", name="title")]
_Skill = Annotated[str, Written("skill", str, lambda written, at: checked_skill(at.scope.original(written)))]

_BY_IDS = Language()
"""English, but with caches of its own, since a lesson may have English names for its ids too."""


class ExactChance(NamedTuple):
    """The exact answer on a class's chart, and the keys of the steps that tell it to the pupils."""

    chance: Fraction | float
    steps: tuple[str, ...]


@dataclass(frozen=True)
class LessonStep:
    """One thing to do or see. It stays shut until the steps that it `needs` are done."""

    key: Annotated[BlockId, Key("What its work is stored under.", name="id")]
    prompt: Title
    _: KW_ONLY
    needs: Annotated[
        Sequence[Annotated[str, step_id(waits=True)]], Key("The steps that have to be done before it opens.")
    ] = ()
    gives_away: Annotated[
        Sequence[Annotated[str, step_id(waits=True)]],
        Key("The questions whose answers it states. It waits for them, on screen and on paper."),
    ] = ()
    skill: Annotated[_Skill, Key("The skill that it counts towards in the markbook.")] = ""
    standards: Annotated[Sequence[Untranslated], Key("The codes of the standards that it practises.")] = ()
    exit: Annotated[bool, Key("It is part of the exit ticket.")] = False
    line: int = field(default=0, compare=False)
    """Where it begins in its file."""
    written: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """Its keys as the file has them."""
    values: DrawnValues = field(default=(), compare=False, repr=False)
    """The numbers that its lesson was read with."""
    uses: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    """The names of those that it depends on."""
    variants: "Variants | None" = field(default=None, compare=False, repr=False)
    shown_names: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """What to show for its lesson's outcomes and other names that are ids as well: see `language.naming`."""

    block_name: ClassVar[str] = ""
    panel: ClassVar[str | Callable[..., Any]] = ""
    """Both are set by `register_kind`."""
    task: ClassVar[str] = ""
    """A message to end "This opens after ...", with any {number}. Empty if there is nothing to do."""
    is_tall: ClassVar[bool] = True
    """It takes most of a screen, as a board or a diagram does."""
    is_picture: ClassVar[bool] = False
    """A short question may stand beside it, and a worksheet holds it back if it needs a question."""

    def __post_init__(self) -> None:
        if self.prompt == getattr(type(self), "prompt", None):  # its kind's usual heading
            object.__setattr__(self, "prompt", tr(self.prompt))

    def named(self, name: str) -> str:
        """What to show for an outcome's label, or for another name that is an id as well."""
        return self.shown_names.get(name, name)

    def in_own_words(self) -> AbstractContextManager[None]:
        """What is drawn in here shows those words."""
        return naming({} if current_language() is _BY_IDS else self.shown_names)

    def by_ids(self) -> AbstractContextManager[None]:
        """What is drawn in here shows the ids, which answers are stored by, whoever reads it."""
        return speaking(_BY_IDS if self.shown_names else ENGLISH)

    def prepared(self, scope: LessonScope) -> Self:
        """Check its keys against each other, and fill in what follows from them. Raises KeyFault."""
        return self

    def with_values(self, values: DrawnValues) -> Self | None:
        """This step with other numbers. None if it can't be made with those."""
        if not (self.uses and self.variants):
            return self
        return cast("Self | None", self.variants.reading(values).steps.get(self.key))

    def for_work(self, work: Work) -> Self:
        """This step as the pupil with this work last met it, or else as she would see it."""
        latest = [entry.values for entry in work.at_step(self.key, StepEntry)[-1:]] if self.uses else []
        return next(filter(None, map(self.with_values, [*latest, *work.values])), self)

    def in_own_order(self, seed: object) -> Self:
        """With its options, if it has any, in an order that the seed fixes."""
        return self

    def holds_back(self, work: Work) -> bool:
        """Do the steps that need it still have to wait?"""
        return not self.is_done(work)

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

    def tells(self, plan: "LessonPlan", chance: Fraction | float) -> tuple[str, ...]:
        """If it shows pupils this exact chance: its key, and those of the questions that ask for it."""
        return ()

    def exact_for(self, prediction: str) -> Fraction | float | None:
        """The exact chance that it sets beside the prediction with this key."""
        return None

    def report(self, work: Work) -> str:
        """What the pupil has made here, in words, for the hand-in."""
        return ""

    @property
    def reminder(self) -> str:
        """What the hand-in says while this step, though no question, is still to do."""
        return ""

    def printed_question(self) -> Markup:
        """On paper, what stands under its heading for pupils and teachers alike."""
        return Markup()

    def room_to_answer(self, plan: "LessonPlan") -> Markup:
        """What follows that on a worksheet."""
        return blanks(tr("On the computer, we found"))

    def printed_solution(self, plan: "LessonPlan") -> Markup:
        """What follows it in the guide and in a worksheet's key."""
        return Markup()

    def printed_help(self) -> Markup:
        """For the guide: what a pupil who is wrong or stuck is told."""
        return Markup()

    def styles(self) -> Markup:
        """A <style> that its printed forms and drawn answers need."""
        return Markup()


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
