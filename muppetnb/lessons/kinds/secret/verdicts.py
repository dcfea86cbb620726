"""The questions that put a secret spinner on trial: its evidence, and the verdict."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Literal

from markupsafe import Markup

from muppetnb.chance import Experiment
from muppetnb.chance.formatting import decimal_text, percent
from muppetnb.lessons.file.fields import Key, earlier_step
from muppetnb.lessons.kinds.check import Check, Misconception
from muppetnb.lessons.kinds.secret.spinner import OwnSpins, SecretSpinner
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.printed import answer_box, blanks, lettered_list
from muppetnb.lessons.prose import prose
from muppetnb.lessons.questions import Mark, Question, SelfCheck
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.typed_numbers import PLACEHOLDERS, STORED, Unclear, read, written
from muppetnb.markup import html_table
from muppetnb.work.entries import Tried
from muppetnb.work.work import Work

VERDICTS = {"rigged": "Rigged", "unproven": "Not enough evidence"}
"""Each verdict's id, with its words."""
FINDINGS = {
    (False, "rigged"): "a false alarm: a Type I error",
    (False, "unproven"): "rightly cleared",
    (True, "rigged"): "rightly caught",
    (True, "unproven"): "a miss: a Type II error",
}
"""By whether the spinner is rigged, and the verdict on it."""

_TABLE_COLUMNS = 9
_PLACES = 4
_FROM_A_TABLE = 0.0006  # four places looked up, and then rounded to three
_Spinner = Annotated[SecretSpinner, earlier_step(SecretSpinner), Key("The secret spinner.", name="secret")]


def _all_spins(spinner: SecretSpinner, work: Work) -> OwnSpins:
    if (spins := spinner.spins(work)).left:
        raise Unclear("Finish the spins of your secret spinner first.")
    return spins


@register_kind("evidence", panel="muppetnb.lessons.kinds.secret.widgets:EvidencePanel")
@dataclass(frozen=True, kw_only=True)
class EvidenceCheck(SelfCheck):
    """A question about a pupil's own spins, so its answer is hers alone."""

    spinner: _Spinner
    find: Annotated[Literal["relative-frequency", "p-value"], Key("What the pupil works out.")]

    @property
    def solution(self) -> str:
        return "It depends on the pupil's own spins"

    @property
    def placeholder(self) -> str:
        return PLACEHOLDERS["chance"]

    def room_to_answer(self, plan: LessonPlan) -> Markup:
        """A p-value needs the whole table here, since her result isn't known."""
        fair, counts = self.spinner.hits_if_fair(self.spinner.goes), range(self.spinner.goes + 1)
        parts = (counts[first : first + _TABLE_COLUMNS] for first in counts[::_TABLE_COLUMNS])
        tables = "\n\n".join(_cumulative_table(fair, part) for part in parts if self.find == "p-value")
        return prose(tables) + super().room_to_answer(plan)

    def shown(self, typed: str) -> str:
        return written(read(typed, "chance", terms=STORED).value, "chance")

    def mark(self, typed: str) -> Mark:
        raise Unclear("This is marked from the pupil's own spins.")

    def mark_in(self, work: Work, typed: str) -> Mark:
        return self.check_for(work).mark(typed)

    def mark_stored(self, stored: str, work: Work | None = None) -> Mark:
        return self.mark(stored) if work is None else self.check_for(work).mark_stored(stored)

    def check_for(self, work: Work) -> Check:
        spins = _all_spins(self.spinner, work)
        check = (_p_value_check if self.find == "p-value" else _frequency_check)(self.spinner, spins)
        clear = {
            known.value: known
            for known in reversed(check.misconceptions)
            if abs(float(known.value) - float(check.answer)) > 2 * check.within and known.value <= 1
        }
        recap = f"You got {self.spinner.event_words} on **{spins.hits}** of your {spins.planned} spins."
        return replace(
            check,
            key=self.key,
            prompt=f"{recap} {self.prompt}\n\n{check.prompt}".strip(),
            needs=self.needs,
            hints=self.hints,
            worked=f"{check.worked} {self.worked}".strip(),
            misconceptions=list(clear.values()),
        )


def _frequency_check(spinner: SecretSpinner, spins: OwnSpins) -> Check:
    share, misses = Fraction(spins.hits, spins.planned), spins.planned - spins.hits
    mistakes = [
        Misconception(spinner.fair, "That is the chance on a fair spinner. Use your own spins.", "fair"),
        Misconception(1 - share, "That is the share of your other spins.", "misses"),
        Misconception(
            Fraction(spins.hits, misses or 1), "Divide by all your spins, not by the others.", "odds"
        ),
    ]
    worked = f"{spins.hits}/{spins.planned} = {percent(share)}, where {percent(spinner.fair)} is fair."
    return Check("", "", answer=share, misconceptions=mistakes, hints=(), worked=worked)


def _p_value_check(spinner: SecretSpinner, spins: OwnSpins) -> Check:
    fair, hits, answer = spinner.hits_if_fair(spins.planned), spins.hits, spinner.p_value(spins)
    # A mistake is made with the table's rounded figures.
    below, up_to = (round(Fraction(fair.at_most(x)), _PLACES) for x in (hits - 1, hits))
    exactly = up_to - below
    looked_up, way = (1 - below, "more") if spinner.expects_more else (up_to, "fewer")
    mistakes = [
        Misconception(
            looked_up - exactly, f"That leaves out {hits} itself. You want {hits} or {way}.", "strict"
        ),
        Misconception(
            exactly, f"That is exactly {hits}. Any result that is even more suspicious counts too.", "exactly"
        ),
        Misconception(
            1 - looked_up,
            f"That is the chance of not getting {hits} or {way}. One step is left.",
            "complement",
        ),
        Misconception(
            1 - looked_up + exactly, f"That is the other end. You want {hits} or {way}.", "other-tail"
        ),
        Misconception(
            Fraction(hits, spins.planned), "That is the share of your spins. Use the table.", "share"
        ),
    ]
    tail = rf"P(X \ge {hits})" if spinner.expects_more else rf"P(X \le {hits})"
    step = rf" = 1 - P(X \le {hits - 1})" * (spinner.expects_more and hits > 0)
    worked = f"${tail}{step}$, which is {decimal_text(answer, 3)}."
    first = max(0, min(hits - _TABLE_COLUMNS // 2, spins.planned + 1 - _TABLE_COLUMNS))
    table = _cumulative_table(fair, range(spins.planned + 1)[first : first + _TABLE_COLUMNS])
    return Check(
        "", table, answer=answer, misconceptions=mistakes, within=_FROM_A_TABLE, hints=(), worked=worked
    )


def _cumulative_table(fair: Experiment[int], counts: range) -> str:
    """Part of an exam's table, in Markdown."""
    rows = [
        ["$x$", *map(str, counts)],
        ["---"] * (len(counts) + 1),
        [r"$P(X \le x)$ if fair", *(f"{float(fair.at_most(x)):.{_PLACES}f}" for x in counts)],
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


@register_kind("verdict", panel="muppetnb.lessons.kinds.secret.widgets:VerdictPanel")
@dataclass(frozen=True, kw_only=True)
class Verdict(Question):
    """A verdict on a secret spinner. It is never marked wrong, since a sound one can still be an error."""

    spinner: _Spinner

    label = ": your verdict"
    task = "your verdict in question"
    locks = True

    def room_to_answer(self, plan: LessonPlan) -> Markup:
        return lettered_list(VERDICTS.values()) + blanks("The truth was")

    def printed_solution(self, plan: LessonPlan) -> Markup:
        rule = f"The test says rigged if the p-value is at most {percent(self.spinner.level)}."
        return answer_box("Not marked.", f"{rule} The tally sets the verdicts against the truth.")

    def stored(self, typed: str) -> str:
        for id, words in VERDICTS.items():
            if typed.strip().casefold() in (id, words.casefold()):
                return id
        raise Unclear("Pick one of the verdicts first.")

    def mark(self, typed: str) -> Mark:
        return Mark(True, f"Your verdict: {VERDICTS[self.stored(typed)].lower()}.")

    def mark_in(self, work: Work, typed: str) -> Mark:
        """Accept the verdict, with a reply that tells the truth about the spinner."""
        spins, verdict = _all_spins(self.spinner, work), self.stored(typed)
        p_value, level = self.spinner.p_value(spins), self.spinner.level
        side = "at most" if p_value <= level else "above"
        is_sound = (p_value <= level) == (verdict == "rigged")
        is_true = spins.is_rigged == (verdict == "rigged")
        reasoning = f"Your p-value, {percent(p_value)}, was {side} {percent(level)}, so "
        if is_sound:
            reasoning += "you judged well." if is_true else "you judged well: the spins were just unlucky."
        else:
            reasoning += "the test pointed the other way." + " You were lucky!" * is_true
        truth = "rigged" if spins.is_rigged else "fair"
        return Mark(True, f"Your spinner was **{truth}** ({FINDINGS[spins.is_rigged, verdict]}). {reasoning}")

    def in_words(self, typed: str) -> str:
        return VERDICTS[self.stored(typed)]

    def summary(self, plan: LessonPlan, works: Mapping[str, Work]) -> Markup:
        return self.class_chart(plan, list(works.values()), revealed=True)

    def class_chart(self, plan: LessonPlan, works: Sequence[Work], revealed: bool) -> Markup:
        return verdicts_table(findings) if any((findings := self.findings(works)).values()) else Markup()

    def findings(self, works: Iterable[Work]) -> dict[tuple[bool, str], int]:
        """How many spinners ended as each of FINDINGS. One that partners share is here once."""
        first: dict[str, tuple[bool, str]] = {}
        judged = [work for work in works if self.attempt(work).tries]
        for work in sorted(judged, key=lambda work: work.at_step(self.key, Tried)[0].at):
            spins = self.spinner.spins(work)
            first.setdefault(spins.seal, (spins.is_rigged, self.stored(self.attempt(work).tries[0].typed)))
        return {finding: list(first.values()).count(finding) for finding in FINDINGS}


def verdicts_table(findings: Mapping[tuple[bool, str], int]) -> Markup:
    """A class's verdicts against the truth."""
    rows: list[list[object]] = []
    for rigged in (False, True):
        cells = [f"{findings[rigged, id]} ({FINDINGS[rigged, id]})" for id in VERDICTS]
        total = sum(findings[rigged, id] for id in VERDICTS)
        rows.append(["Really rigged" if rigged else "Really fair", *cells, total])
    totals = [findings[False, id] + findings[True, id] for id in VERDICTS]
    headings = ["Secret spinners", *(f"Verdict: {words.lower()}" for words in VERDICTS.values()), "Total"]
    return html_table(headings, [*rows, ["Total", *totals, sum(totals)]])
