"""The tally of one lesson: results go in, and the class's charts appear."""

from collections.abc import Sequence
from datetime import datetime

from markupsafe import Markup

from muppetnb.chance.formatting import decimal_text, percent
from muppetnb.classes.changes import Cause, GroupCount, HandIn, Received, TakenOut
from muppetnb.classes.results.counts import groups_text
from muppetnb.classes.results.incoming import Note, Report
from muppetnb.errors import Refusal
from muppetnb.language import N_, NC_, tr, trc, trn
from muppetnb.language.dates import date_text
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.progress import own_score
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.markup import html, html_table
from muppetnb.pages.markbook.answers import answer_cards
from muppetnb.pages.markbook.charts import class_charts, pooled_words
from muppetnb.pages.markbook.pupils import lines_with_buttons
from muppetnb.pages.markbook.tab import Chooser, Tab, sheet_button
from muppetnb.pages.markbook.tally_inbox import TallyInbox
from muppetnb.reports.tally import Group, Tally, TypedDoubt
from muppetnb.storage.spreadsheets import to_csv
from muppetnb.widgets.bare import BareCheckbox
from muppetnb.widgets.parts import Words, column, row, set_visible, styled
from muppetnb.widgets.transfer import DownloadButton
from muppetnb.work.lineage import by_pupil, unshared_goes

_TWICE = N_("Some groups were typed in, and some came as pupils' work. Are the same goes counted twice?")
_LOST_OUTCOMES = N_(
    "This lesson has changed, and some goes were stored under outcomes that it no longer has. Say which of "
    "today's outcomes each is."
)
_NONE = " "
_HOW_TAKEN_OUT = {
    "clear": NC_("a result, on a date", "cleared"),
    "replace": NC_("a result, on a date", "replaced"),
    "undo": NC_("a result, on a date", "undone"),
    "import": NC_("a result, on a date", "set aside"),
}
_GROUPS = '<details><summary>{{ tr("{groups} in a table", groups=groups) }}</summary>{{ table }}</details>'


class TallyTab(Tab):
    """It is made for a projector, so answers stay hidden until they are asked for."""

    outlasts_leaving = True

    def lay_out(self) -> None:
        self._turned_to: tuple[object, ...] = ()
        self._charted: object = None
        self.inbox = TallyInbox(self.view.book, self.view.plan, self.view.lock)
        self._counting, self.headline = Words(), Words("", "heading", "live")
        self._exact, self._answers_too = (
            BareCheckbox(description=label, indent=False)
            for label in (tr("Show the exact answer"), tr("Show the pupils' answers"))
        )
        for tick in (self._exact, self._answers_too):
            self.watch(tick, "value", self.guard(lambda: None))
        self.charts, self.answers, self._groups = self.sheet(), self.sheet(), self.sheet()
        self._group, self._taken_out = Chooser(self, tr("Take out")), Chooser(self, tr("Taken out"))
        self._doubts = self.sheet(same=self._remove_typed, other=self._confirm)
        for_all = single_clicks(
            self.button(tr("Remove the typed groups"), self._remove_typed),
            self.button(tr("Count them all"), self._confirm),
        )
        self._mixed = column(Words(tr(_TWICE), "callout"), styled(self._doubts, "once"), for_all)
        self._tools = single_clicks(
            self._group,
            self.button(tr("Remove this group"), self._remove_chosen, "small"),
            self.button(
                tr("Clear this tally"), lambda: self._remove(self.view.tally.results, "clear"), "small"
            ),
            DownloadButton(self, tr("Download the table"), self._table_file, "small"),
            DownloadButton(self, tr("Download the marks"), self._marks_file, "small"),
        )
        bring_back = self.button(tr("Bring back"), self._bring_back, "small")
        self._recovery = single_clicks(styled(self._taken_out, "wide"), bring_back)
        self.desk = column(self._counting, self.inbox, self._mixed, classes=["card", "desk"])
        self.tools = column(self._groups, self.notice, self._tools, self._recovery, classes=["card"])
        ticks = self.own(row(self._exact, self._answers_too))
        self.show(self.desk, self.headline, ticks, self.charts, self.own(self.answers), self.tools)

    def draw(self) -> None:
        view, tally, plan = self.view, self.view.tally, self.view.plan
        if self._turned_to != (view.book, plan):
            self._turned_to = view.book, plan
            self.inbox.turn_to(view.book, plan)
            self._exact.value = self._answers_too.value = False
        self._counting.say(_what_counts(plan))
        self.headline.say(_headline(view.charted))
        if (charted := (view.charted, self.revealed())) != self._charted:
            self._charted, self.charts.drawing = charted, self.charts_of(*charted)
        self.answers.drawing = answer_cards(view) if self._answers_too.value else ""
        self._groups.drawing = _groups_table(tally) if tally.groups else ""
        self._group.offer([(group.name, group.id) for group in tally.groups], nothing=tr("Choose a group"))
        earlier = [(_taken_out(plan, each), each.change.id) for each in view.book.contents.taken_out(plan.id)]
        self._taken_out.offer(earlier, None if len(earlier) == len(self._taken_out.options) else "")
        set_visible(self.tools, tally.groups or earlier)
        set_visible(self._tools, tally.groups)
        set_visible(self._recovery, earlier)
        set_visible(self._mixed, tally.doubts)
        self._doubts.drawing = lines_with_buttons("", map(_doubt_line, tally.doubts))

    def revealed(self) -> set[str]:
        """The keys of the steps whose exact answers the charts may show."""
        return {step.key for step in self.view.plan.steps if self._exact.value}

    def charts_of(self, tally: Tally, revealed: set[str]) -> Markup:
        return class_charts(tally, revealed)

    def _remove_chosen(self) -> None:
        if not (
            group := next((each for each in self.view.tally.groups if each.id == self._group.value), None)
        ):
            raise Refusal(tr('Choose a group beside "Take out" first.'))
        self._remove(group.results)

    def _in_doubt(self, ids: Sequence[str]) -> list[Group]:
        """Those with these ids, or all. The second click of a double click finds none."""
        return [each.group for each in self.view.tally.doubts if not ids or each.group.id in ids]

    def _remove_typed(self, *ids: str) -> None:
        if groups := self._in_doubt(ids):
            self._remove([each for group in groups for each in group.results])

    def _confirm(self, *ids: str) -> None:
        if groups := self._in_doubt(ids):
            self.view.book.confirm_groups(self.view.lesson, *(each.id for each in groups))
            self.inbox.tell(Report())

    def _remove(self, results: Sequence[Received], cause: Cause = "remove") -> None:
        if not results:
            raise Refusal(tr("This work came live. To take it out, remove its pupil from the class."))
        self.view.book.remove([each.id for each in results], cause)
        what = _in_brief(self.view.plan, results)
        message = N_('Taken out: {results}. "Bring back", at the bottom, returns it at any time.')
        self.inbox.tell(Report([Note(tr(message, results=what))]))

    def _bring_back(self) -> None:
        earlier = {
            change.id: results for change, results in self.view.book.contents.taken_out(self.view.lesson)
        }
        if results := earlier.get(self._taken_out.value):
            self.view.book.restore(each.id for each in results)
            self.inbox.tell(
                Report([Note(tr("Brought back: {results}.", results=_in_brief(self.view.plan, results)))])
            )

    def _table_file(self) -> tuple[str, bytes]:
        book, lesson = self.view.book, self.view.lesson
        return tr(
            "{class_name} lesson {lesson} results.csv", class_name=book.name, lesson=lesson
        ), book.tally(lesson).csv

    def _marks_file(self) -> tuple[str, bytes]:
        if not (rows := self.view.book.rows()):
            raise Refusal(tr("Marks come with the pupils' codes."))
        return tr("{class_name} marks.csv", class_name=self.view.book.name), to_csv(rows)


class OutcomeCheck(Tab):
    """Asks what stored goes are called now, where an edit of the lesson has left that in doubt."""

    def lay_out(self) -> None:
        self._words = Words("", "callout", "live")
        self._stored, self._today = Chooser(self, tr("Stored as")), Chooser(self, tr("Is now"))
        match = self.button(tr("Match them"), self._match, "primary")
        self.show(self._words, single_clicks(self._stored, self._today, match))

    def draw(self) -> None:
        """Those that she has matched come last, so that she can change her mind."""
        view, lost = self.view, self.view.tally.lost_outcomes
        step = view.plan.counted
        today = {step.named(label): id for label, id in step.outcomes.items()} if step else {}
        labels = {id: label for label, id in today.items()}
        matched = view.book.contents.matched_outcomes.get(view.lesson, {})
        stored = {
            id: tr("{outcome}, now {today}", outcome=id, today=labels.get(now) or tr("left out"))
            for id, now in matched.items()
        }
        stored = {
            id: tr("{outcome} (goes: {goes:,})", outcome=id, goes=goes) for id, goes in lost.items()
        } | stored
        self._words.say(tr(_LOST_OUTCOMES) if lost else "")
        self._stored.offer([(words, id) for id, words in stored.items()])
        self._today.offer(
            [*today.items(), (tr("None: leave them out"), _NONE)], nothing=tr("Choose an outcome")
        )
        self.has_matches = bool(matched)

    def _match(self) -> None:
        if not (today := self._today.value):
            raise Refusal(tr('Choose an outcome beside "Is now" first.'))
        stored, self._today.value = self._stored.value, ""
        self.view.book.match_outcomes(self.view.lesson, {stored: "" if today == _NONE else today})
        self._stored.index = 0


def _what_counts(plan: LessonPlan) -> str:
    if not plan.pools:
        return tr("This lesson has no goes to pool. Add the pupils' codes to see their answers.")
    return tr("Successes: {measure}. Pupils' codes bring their own.", measure=plan.measure.in_a_sentence)


def _doubt_line(doubt: TypedDoubt) -> tuple[str, Markup]:
    same = sheet_button(tr("The same goes: take it out"), "same", doubt.group.id)
    return str(doubt), same + sheet_button(tr("Other goes: count it"), "other", doubt.group.id)


def _headline(tally: Tally) -> str:
    groups = groups_text(len(tally.groups))
    if not tally.groups:
        return tr("No results yet.")
    if not tally.pooled.tries:
        return tr("{groups}, with no tries yet.", groups=groups) if tally.plan.pools else f"{groups}."
    return f"{groups}: {pooled_words(tally)}"


def _in_brief(plan: LessonPlan, results: Sequence[Received]) -> str:
    """Who and how many, of results that may be out of the tally."""
    typed = [each for each in results if isinstance(each, GroupCount)]
    pupils = by_pupil(each.work for each in results if isinstance(each, HandIn))
    works = unshared_goes(pupils, plan.counted.key if plan.counted else "")
    names = [
        name or tr("Unnamed") for name in (*(row.name for row in typed), *(own[-1].name for own in pupils))
    ]
    hits, tries = map(
        sum, zip(*(row.score for row in typed), *(own_score(plan, w) for w in works), strict=True)
    )
    who = (
        names[0]
        if len(names) == 1
        else trn(
            "{n} group from {first} to {last}",
            "{n} groups from {first} to {last}",
            len(names),
            first=names[0],
            last=names[-1],
        )
    )
    return tr("{who}, {hits:,} in {tries:,}", who=who, hits=hits, tries=tries)


def _taken_out(plan: LessonPlan, what: TakenOut) -> str:
    when = datetime.fromtimestamp(what.change.at / 1000)
    how = _HOW_TAKEN_OUT.get(what.change.cause, NC_("a result, on a date", "removed"))
    day = date_text(when, f"{when:%d %b}", "MMMd")
    return f"{_in_brief(plan, what.results)} ({tr(how)} {day}, {when:%H:%M})"


def _groups_table(tally: Tally) -> Markup:
    rows = []
    for group in tally.groups:
        (hits, tries), shared = group.score, group.score.tries - group.counted.tries
        remark = (
            trn(
                "{n:,} shared with a group above, and counted once",
                "{n:,} shared with a group above, and counted once",
                shared,
            )
            if shared
            else ""
        )
        if group.id in tally.held:
            remark = tr("Not counted yet")
        rows.append(
            (group.name, *map(decimal_text, group.score), percent(hits / tries) if tries else "", remark)
        )
    table = html_table(
        [tr("Group"), tr("Successes"), trc("goes", "Tries"), trc("a proportion", "Share"), ""], rows
    )
    return html(_GROUPS, groups=groups_text(len(rows)), table=table)
