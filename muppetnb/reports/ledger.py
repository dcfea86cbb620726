"""A class's results, lesson by lesson: every way of adding to them, and of taking something back."""

import os
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from muppetnb.chance.proportion import Proportion
from muppetnb.classes import released
from muppetnb.classes.changes import Cause, Change, GroupCount, HandIn, OtherGoes
from muppetnb.classes.record import ClassRecord
from muppetnb.classes.results import incoming
from muppetnb.classes.results.counts import groups_text, read_name, read_score
from muppetnb.classes.results.incoming import Note, Report
from muppetnb.classes.results.overlap import Again, ComesAgain, find_overlap
from muppetnb.classes.results.results_table import ResultsTable
from muppetnb.classes.results.table import Columns
from muppetnb.course import plans
from muppetnb.errors import Refusal
from muppetnb.exercises.record import PRACTICE, without_false_claims
from muppetnb.language import N_, property_by_language, tr
from muppetnb.lessons.plan import LessonPlan
from muppetnb.reports.tally import Tally
from muppetnb.storage import Store, new_id
from muppetnb.text import listed, quoted

MAX_GROUPS = 500

LessonId = int | str
"""A lesson's id. One of the course may go by its number."""


class Ledger(ClassRecord):
    has_trust_button = False
    """It is served under All classes, to a teacher who has no notebook to type in."""

    def __init__(self, store: Store, id: str, name: str) -> None:
        super().__init__(store, id, name)
        self._trusted: set[Path] = set()  # never stored, since a markbook may come from anybody
        self._unread: list[str] = []

    @property_by_language
    def _course(self) -> dict[str, LessonPlan]:
        return {plan.id: plan for plan in plans()}

    @property_by_language
    def _tallies(self) -> dict[str, Tally]:
        """Each holds replies and titles, so pages in one language share it, and no others."""
        return {}

    @property
    def remark(self) -> str:
        """What is on disk and can't be read."""
        known, faults = self.plans, self.school_class.own_lessons.faults
        lessons = {*(each.lesson for each in self.contents.standing), *self._own_files()} - {PRACTICE.id}
        unknown = dict.fromkeys(self._why_unknown(id) for id in sorted(lessons) if id not in known)
        faulty = [
            tr("The last good text of the lesson {lesson!r} is in use. {fault}", lesson=id, fault=faults[id])
            for id in known
            if faults.get(id)
        ]
        return " ".join(filter(None, [self.journal.remark, *self._unread, *unknown, *faulty]))

    @property
    def plans(self) -> dict[str, LessonPlan]:
        """The course's lessons, and then the teacher's own."""
        found = dict(self._course)
        for id, file in self._own_files().items():
            with suppress(Refusal):  # `remark` tells why
                found[id] = self._own_plan(id, file)
        return found

    @property
    def awaiting_trust(self) -> dict[str, Path]:
        """The lessons that can't be read until the teacher trusts their Python."""
        own, offered = self.school_class.own_lessons, self.school_class.pacing.own_lessons
        known = {*self.plans, *(id for id, each in offered.items() if each.trust)}
        files = {id: own.path_of(file) for id, file in self._own_files().items() if id not in known}
        return {id: file for id, file in files.items() if file.with_suffix(".py").is_file()}

    @property
    def latest_lesson(self) -> str:
        """The one that is open live, or else the one whose results came last."""
        known = self.plans
        came = [*self._own_files(), *(each.lesson for each in self.contents.known.values())]
        came += self.school_class.pacing.open_lessons
        return next((lesson for lesson in reversed(came) if lesson in known), next(iter(known)))

    def learn(self, plan: LessonPlan) -> None:
        """Remember a lesson of the teacher's own. Its codes that came earlier count from now on."""
        if plan.source and plan.id not in self._course:
            with self.lock:
                self.keep_name()
                self.school_class.own_lessons.learn(plan)
                self._trusted |= {plan.source.path} if plan.source.trusted else set()
                self.changes += 1

    def plan(self, lesson: LessonId) -> LessonPlan:
        if plan := (self._course | {PRACTICE.id: PRACTICE}).get(id := str(lesson)) or self.plans.get(id):
            return plan
        if id in self._own_files() or self.contents.results(id):
            raise Refusal(self._why_unknown(id))
        known, asked = listed(self.plans), quoted(lesson)
        raise Refusal(
            tr("This markbook knows the lessons {known}, but not {asked}.", known=known, asked=asked)
        )

    def _own_files(self) -> dict[str, str]:
        self.refresh()
        offered = self.school_class.pacing.own_lessons
        taught = {id: each.file for id, each in self.school_class.own_lessons.taught.items()}
        return taught | {id: each.file for id, each in offered.items()}

    def _own_plan(self, lesson: str, file: str) -> LessonPlan:
        own = self.school_class.own_lessons
        return own.plan(lesson, file, own.path_of(file) in self._trusted)

    def _why_unknown(self, lesson: str) -> str:
        if self.has_trust_button and lesson in self.awaiting_trust:
            return tr("A lesson is waiting for you to press Trust it, under All classes.")
        file = self._own_files().get(lesson, "FILE.md")
        call = f"mnb.markbook({self.name!r}, lessons=[{file!r}])"
        kept = tr(
            "Work on the lesson {id!r} is kept. To mark it, give its file: {call}.", id=lesson, call=call
        )
        return f"{kept} {self.school_class.own_lessons.faults.get(lesson, '')}".strip()

    def tally(self, lesson: LessonId) -> Tally:
        """The class's results in one lesson. It is the same object until something in it changes."""
        with self.lock:
            plan, register = self.plan(lesson), self.register
            works = {pupil: parts for pupil in register.rows if (parts := self.checked_works(pupil, plan))}
            known, facts = self._tallies.get(plan.id), (plan, register, self.contents, works)
            if not known or (known.plan, known.register, known.contents, known.parts) != facts:
                self._tallies[plan.id] = Tally(plan, self, works, known)
            return self._tallies[plan.id]

    def pooled(self, lesson: LessonId) -> Proportion:
        """(successes, tries) for the whole class. Goes that pupils share count once."""
        return self.tally(lesson).pooled

    def add(
        self,
        source: str | os.PathLike[str],
        lesson: LessonId | None = None,
        *,
        columns: Columns | None = None,
        skip: Iterable[int] = (),
        keep: Iterable[int] = (),
        again: Again | None = None,
        sheet: str | None = None,
    ) -> Report:
        """Add pupils' codes of any lessons, or a table of one lesson's results: as text, or from a file.

        A table is read rightly or refused, with nothing added. The refusal says which argument settles it:
        what `columns` hold, which rows to `skip` or `keep`, what to do if it comes `again`, or which `sheet`.
        A bad code among good ones gives a warning.
        """
        text = incoming.text_of(source, sheet)
        if incoming.has_codes(text):
            report = self.add_codes(text)
            if len(report.refusals) == len(report):
                raise Refusal(" ".join(report.refusals))
            if report.refusals:
                warnings.warn(" ".join(report.refusals), stacklevel=2)
            return report
        if lesson is None:
            raise Refusal(
                tr("There are no codes here. For a table, say whose results it holds, as in lesson=2.")
            )
        table = ResultsTable(text, self.plan(lesson))
        table.settle(columns, skip, keep)
        try:
            return self.add_table(table, again)
        except ComesAgain as question:
            if not question.overlap.is_certain:
                raise
            return self.add_table(table, "correct")

    def add_codes(self, text: str) -> Report:
        """The good ones are added, and each bad one is named."""
        works, report = incoming.works_in(text)
        hand_ins = [HandIn.of(without_false_claims(work)) for work in works]
        with self.lock:
            lessons, known = dict.fromkeys(work.lesson for work in works), [*self.plans, PRACTICE.id]
            before = {lesson: self.tally(lesson) for lesson in lessons if lesson in known}
            report += [Note(self._why_unknown(lesson)) for lesson in lessons if lesson not in known]
            contents = self.contents
            new = {each.id: each for each in hand_ins if each.id not in contents}
            twins = [row for tally in before.values() for row in tally.rows_repeated_by(new.values())]
            self._record(Change("add", tuple(new.values()), tuple(row.id for row in twins)))
            self.deliver(new.values())
            for lesson, earlier in before.items():
                arrived = [each for each in hand_ins if each.lesson == lesson]
                lines = self.tally(lesson).arrivals(arrived, earlier)
                where = tr(PRACTICE.title) if lesson == PRACTICE.id else tr("Lesson {lesson}", lesson=lesson)
                report += [Note(f"{where}. {line}") for line in (*lines, *self._new_doubts(earlier))]
        report += [Note(tr("The code takes the place of the row {name}.", name=row.name)) for row in twins]
        return report

    def add_table(self, table: ResultsTable, again: Again | None = None) -> Report:
        """Add the ticked rows. Raises ComesAgain if they may be here already, unless `again` says."""
        batch = new_id()
        rows = [
            GroupCount(
                lesson=table.plan.id,
                name=line.name,
                **line.score._asdict(),
                table=batch,
                known_as=line.known_as,
            )
            for line in table.rows
            if line.ticked and line.score
        ]
        if not rows:
            raise Refusal(tr("Nothing was added. There are no results here."))
        report = self._add_rows(rows, again)
        report += [
            Note(tr("{row} was left out. {reason}", row=line, reason=line.remark).strip())
            for line in table.rows
            if not line.ticked
        ]
        return report

    def add_group(
        self, lesson: LessonId, name: str, successes: str, tries: str, again: Again | None = None
    ) -> Report:
        """One group, as typed. With no name, it is always another group."""
        self.plan(lesson).insist_on_goes()
        name, score = read_name(name), read_score([successes], [], [tries])
        table = new_id() if name else "typed"  # with no names, they can be known again only together
        row = GroupCount(
            lesson=self.plan(lesson).id, name=name, hits=score.hits, tries=score.tries, table=table
        )
        return self._add_rows([row], again if name else "add")

    def remove(self, result_ids: Iterable[str], cause: Cause = "remove") -> None:
        contents = self.contents
        self._record(Change(cause, removes=tuple(id for id in result_ids if id in contents)))

    def confirm_groups(self, lesson: LessonId, *groups: str) -> None:
        """Say that these typed groups, or with none all of them, are in no pupil's own work."""
        with self.lock:
            typed = [each for each in self.tally(lesson).groups if not each.work]
            ids = {key: each.id for each in typed for key in (each.name, each.id)}
            if unknown := [each for each in groups if each not in ids]:
                raise Refusal(tr("This tally has no typed group called {name}.", name=quoted(unknown[0])))
            self.note(OtherGoes(tuple(dict.fromkeys(ids[each] for each in groups or ids))))

    def clear(self, lesson: LessonId) -> None:
        self.remove([result.id for result in self.tally(lesson).results], "clear")

    def restore(self, result_ids: Iterable[str]) -> None:
        contents = self.contents
        self._record(Change("restore", restores=tuple(id for id in result_ids if id not in contents)))

    def undo(self, lesson: LessonId) -> None:
        with self.lock:
            if not (reversal := self.contents.reversal(self.plan(lesson).id)):
                raise Refusal(tr("There is nothing to undo."))
            self._record(reversal)

    def take_in_released(self, files: Iterable[Path]) -> None:
        with self.lock:
            self._unread = []
            for file in files:
                try:
                    change = released.as_change(file, self.contents.known)
                except Refusal as fault:
                    self._unread.append(str(fault))
                else:
                    self._record(change)

    def _add_rows(self, rows: Sequence[GroupCount], again: Again | None) -> Report:
        if again not in (None, "replace", "correct", "add"):
            raise Refusal(f'again can be "replace", "correct" or "add", not {quoted(again)}.')
        with self.lock:
            tally = self.tally(rows[0].lesson)
            twins = {row.id for row in rows if again != "add" and tally.has_hand_in_for(row)}
            rows = [row for row in rows if row.id not in twins]
            overlap = find_overlap(rows, [each for each in tally.results if isinstance(each, GroupCount)])
            if overlap and not again:
                raise ComesAgain(overlap)
            gone = overlap.replaced(again) if overlap and again else []
            unchanged = overlap.unchanged if overlap and again == "correct" else set()
            if gone and again == "correct":  # they join that table, which may well come once more
                rows = [replace(row, table=gone[0].table) for row in rows if row.id not in unchanged]
                gone = [row for row in gone if row.id not in unchanged]
            if len(tally.groups) + len(rows) - len(gone) > MAX_GROUPS:
                raise Refusal(tr("Nothing was added. A tally holds {most} groups at most.", most=MAX_GROUPS))
            self._record(Change("replace" if gone else "add", tuple(rows), tuple(row.id for row in gone)))
            if again == "add":
                self.note(OtherGoes(tuple(row.id for row in rows)))
            doubts = self._new_doubts(tally)
        groups = groups_text(len(rows))
        said = [tr("Added {groups}.", groups=groups)]
        if gone:
            said = [tr("Added {groups}, in place of {count} from before.", groups=groups, count=len(gone))]
        if twice := len(unchanged) // 2 + len(twins):
            said.append(tr("Already here, and counted once: {groups}.", groups=groups_text(twice)))
        return Report(map(Note, said + doubts))

    def _new_doubts(self, earlier: Tally) -> list[str]:
        """What the teacher has to settle now, and had not before."""
        now = self.tally(earlier.plan.id)
        doubts = [str(each) for each in now.doubts if each.is_held and each.group.id not in earlier.held]
        waiting = [each for each in now.register.unplaced if each.id in now.rows.keys() - earlier.rows.keys()]
        doubts += dict.fromkeys(each.why_waiting for each in waiting if each.is_branch)
        if (
            names := [each.name for each in waiting if not each.is_branch]
        ) and now.register.roster.class_list:
            message = N_("This is in no pupil's marks until you say whose it is, under Class list: {names}.")
            doubts.append(tr(message, names=listed(names)))
        return doubts

    def _record(self, change: Change) -> None:
        if change.adds or change.removes or change.restores:
            self.note(change)
