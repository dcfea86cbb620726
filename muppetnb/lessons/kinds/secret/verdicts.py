"""The questions that put a secret spinner on trial: its evidence, and the verdict."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Literal

from markupsafe import Markup

from muppetnb.chance import Experiment
from muppetnb.chance.formatting import decimal_text, percent
from muppetnb.language import N_, NC_, local_numbers, tr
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

VERDICTS = {"rigged": NC_("a spinner", "Rigged"), "unproven": N_("Not enough evidence")}
"""Each verdict's id, with its words."""
FINDINGS = {
    (False, "rigged"): N_("a false alarm: a Type I error"),
    (False, "unproven"): N_("rightly cleared"),
    (True, "rigged"): N_("rightly caught"),
    (True, "unproven"): N_("a miss: a Type II error"),
}
"""By whether the spinner is rigged, and the verdict on it."""

_WAS_RIGGED = N_("Your spinner was **rigged** ({finding}).")
_WAS_FAIR = N_("Your spinner was **fair** ({finding}).")
_AT_MOST = N_("Your p-value, {p_value}, was at most {level}, so {conclusion}")
_ABOVE = N_("Your p-value, {p_value}, was above {level}, so {conclusion}")
_TABLE_COLUMNS = 9
_PLACES = 4
_FROM_A_TABLE = 0.0006  # four places looked up, and then rounded to three
_Spinner = Annotated[SecretSpinner, earlier_step(SecretSpinner), Key("The secret spinner.", name="secret")]


def _all_spins(spinner: SecretSpinner, work: Work) -> OwnSpins:
    if (spins := spinner.spins(work)).left:
        raise Unclear(tr("Finish the spins of your secret spinner first."))
    return spins


@register_kind("evidence", panel="muppetnb.lessons.kinds.secret.widgets:EvidencePanel")
@dataclass(frozen=True, kw_only=True)
class EvidenceCheck(SelfCheck):
    """A question about a pupil's own spins, so its answer is hers alone."""

    spinner: _Spinner
    find: Annotated[Literal["relative-frequency", "p-value"], Key("What the pupil works out.")]

    takes_number = True

    @property
    def solution(self) -> str:
        return tr("It depends on the pupil's own spins")

    @property
    def placeholder(self) -> str:
        return tr(PLACEHOLDERS["chance"])

    def room_to_answer(self, plan: LessonPlan) -> Markup:
        """A p-value needs the whole table here, since her result isn't known."""
        fair, counts = self.spinner.hits_if_fair(self.spinner.goes), range(self.spinner.goes + 1)
        parts = (counts[first : first + _TABLE_COLUMNS] for first in counts[::_TABLE_COLUMNS])
        tables = "\n\n".join(_cumulative_table(fair, part) for part in parts if self.find == "p-value")
        return prose(tables) + super().room_to_answer(plan)

    def shown(self, typed: str) -> str:
        return written(read(typed, "chance", terms=STORED).value, "chance")

    def mark(self, typed: str) -> Mark:
        raise Unclear(tr("This is marked from the pupil's own spins."))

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
        message = N_("You got {event} on **{hits}** of your {spins} spins.")
        recap = tr(message, event=self.spinner.event_words, hits=spins.hits, spins=spins.planned)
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
        Misconception(spinner.fair, tr("That is the chance on a fair spinner. Use your own spins."), "fair"),
        Misconception(1 - share, tr("That is the share of your other spins."), "misses"),
        Misconception(
            Fraction(spins.hits, misses or 1), tr("Divide by all your spins, not by the others."), "odds"
        ),
    ]
    worked = tr(
        "{working}, where {fair} is fair.",
        working=f"{spins.hits}/{spins.planned} = {percent(share)}",
        fair=percent(spinner.fair),
    )
    return Check("", "", answer=share, misconceptions=mistakes, hints=(), worked=worked)


def _p_value_check(spinner: SecretSpinner, spins: OwnSpins) -> Check:
    fair, hits, answer = spinner.hits_if_fair(spins.planned), spins.hits, spinner.p_value(spins)
    # A mistake is made with the table's rounded figures.
    below, up_to = (round(Fraction(fair.at_most(x)), _PLACES) for x in (hits - 1, hits))
    exactly = up_to - below
    looked_up, wanted = (
        (1 - below, tr("{number} or more", number=hits))
        if spinner.expects_more
        else (up_to, tr("{number} or fewer", number=hits))
    )
    mistakes = [
        Misconception(
            looked_up - exactly,
            tr("That leaves out {hits} itself. You want {wanted}.", hits=hits, wanted=wanted),
            "strict",
        ),
        Misconception(
            exactly,
            tr("That is exactly {hits}. Any result that is even more suspicious counts too.", hits=hits),
            "exactly",
        ),
        Misconception(
            1 - looked_up,
            tr("That is the chance of not getting {wanted}. One step is left.", wanted=wanted),
            "complement",
        ),
        Misconception(
            1 - looked_up + exactly,
            tr("That is the other end. You want {wanted}.", wanted=wanted),
            "other-tail",
        ),
        Misconception(
            Fraction(hits, spins.planned), tr("That is the share of your spins. Use the table."), "share"
        ),
    ]
    tail = rf"P(X \ge {hits})" if spinner.expects_more else rf"P(X \le {hits})"
    step = rf" = 1 - P(X \le {hits - 1})" * (spinner.expects_more and hits > 0)
    worked = tr("{working}, which is {answer}.", working=f"${tail}{step}$", answer=decimal_text(answer, 3))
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
        [
            tr("{chance} if fair", chance=r"$P(X \le x)$"),
            *(local_numbers(f"{float(fair.at_most(x)):.{_PLACES}f}") for x in counts),
        ],
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


@register_kind("verdict", panel="muppetnb.lessons.kinds.secret.widgets:VerdictPanel")
@dataclass(frozen=True, kw_only=True)
class Verdict(Question):
    """A verdict on a secret spinner. It is never marked wrong, since a sound one can still be an error."""

    spinner: _Spinner

    heading = N_("Question {number}: your verdict")
    task = N_("your verdict in question {number}")
    locks = True

    def room_to_answer(self, plan: LessonPlan) -> Markup:
        return lettered_list(map(tr, VERDICTS.values())) + blanks(tr("The truth was"))

    def printed_solution(self, plan: LessonPlan) -> Markup:
        rule = tr(
            "The test says rigged if the p-value is at most {level}.", level=percent(self.spinner.level)
        )
        return answer_box(
            tr("Not marked."), rule + " " + tr("The tally sets the verdicts against the truth.")
        )

    def stored(self, typed: str) -> str:
        for id, words in VERDICTS.items():
            if typed.strip().casefold() in (id, tr(words).casefold()):
                return id
        raise Unclear(tr("Pick one of the verdicts first."))

    def mark(self, typed: str) -> Mark:
        return Mark(True, tr("Your verdict: {verdict}.", verdict=self.in_words(typed).lower()))

    def mark_in(self, work: Work, typed: str) -> Mark:
        """Accept the verdict, with a reply that tells the truth about the spinner."""
        spins, verdict = _all_spins(self.spinner, work), self.stored(typed)
        p_value, level = self.spinner.p_value(spins), self.spinner.level
        is_true, finding = spins.is_rigged == (verdict == "rigged"), tr(FINDINGS[spins.is_rigged, verdict])
        if (p_value <= level) != (verdict == "rigged"):
            judged = tr("the test pointed the other way.") + f" {tr('You were lucky!')}" * is_true
        else:
            judged = (
                tr("you judged well.") if is_true else tr("you judged well: the spins were just unlucky.")
            )
        reasoning = _AT_MOST if p_value <= level else _ABOVE
        words = [
            tr(_WAS_RIGGED if spins.is_rigged else _WAS_FAIR, finding=finding),
            tr(reasoning, p_value=percent(p_value), level=percent(level), conclusion=judged),
        ]
        return Mark(True, " ".join(words))

    def in_words(self, typed: str) -> str:
        return tr(VERDICTS[self.stored(typed)])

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
        cells = [f"{findings[rigged, id]} ({tr(FINDINGS[rigged, id])})" for id in VERDICTS]
        total = sum(findings[rigged, id] for id in VERDICTS)
        rows.append([tr("Really rigged") if rigged else tr("Really fair"), *cells, total])
    totals = [findings[False, id] + findings[True, id] for id in VERDICTS]
    headings = [
        tr("Secret spinners"),
        *(tr("Verdict: {verdict}", verdict=tr(words).lower()) for words in VERDICTS.values()),
        tr("Total"),
    ]
    return html_table(headings, [*rows, [tr("Total"), *totals, sum(totals)]])
