"""Pupils, kernels, copies, renames, codes and crashes in any order: every entry is there exactly once."""

import itertools
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, initialize, invariant, rule

from muppetnb.course import plan
from muppetnb.pages.notebooks import Lesson
from muppetnb.reports.classes import of_class
from muppetnb.storage import Store
from muppetnb.work.hand_in import from_code
from muppetnb.work.lineage import by_pupil
from muppetnb.work.work import Work
from tests.lessons.pupils import store_in

pytestmark = pytest.mark.slow


@dataclass(eq=False)
class Pupil:
    """What should be so. Each task is one go, and one explanation that nobody else has written."""

    name: str
    folder: Path
    notebook: str
    deeds: frozenset = frozenset()
    kernels: list = field(default_factory=list)
    codes: dict = field(default_factory=dict)

    @property
    def lesson(self):
        return self.kernels[-1]

    def start_kernel(self):
        self.kernels.append(Lesson(plan(2), store_in(self.folder, self.notebook)))

    def restart(self):
        self.kernels.clear()
        self.start_kernel()

    def hand_in(self):
        self.codes[self.lesson.code] = self.deeds


def deeds_in(work):
    tries = work.answer("explain").tries
    assert len(set(tries)) == len(tries) == work.counts("board").total()
    return frozenset(tries)


class AClass(RuleBasedStateMachine):
    pupils = Bundle("pupils")

    def __init__(self):
        super().__init__()
        self.root, self.numbers, self.everybody = Path(tempfile.mkdtemp()), itertools.count(), []

    def new_folder(self):
        return Path(tempfile.mkdtemp(dir=self.root))

    def join(self, pupil):
        pupil.name = f"Pupil {next(self.numbers)}"
        pupil.lesson.sign(pupil.name)
        self.everybody.append(pupil)
        self.work(pupil, 0)
        return pupil

    def newcomer(self, folder):
        pupil = Pupil("", folder, f"{next(self.numbers)}.ipynb")
        pupil.start_kernel()
        return pupil

    @initialize(target=pupils)
    def the_first_pupil(self):
        return self.join(self.newcomer(self.new_folder()))

    @rule(target=pupils, host=pupils)
    def another_starts_afresh_in_the_same_folder(self, host):
        pupil = self.newcomer(host.folder)
        pupil.lesson.start_afresh()
        return self.join(pupil)

    @rule(target=pupils, partner=pupils, same_folder=st.booleans())
    def a_partner_goes_on_from_the_code(self, partner, same_folder):
        pupil = self.newcomer(partner.folder if same_folder else self.new_folder())
        pupil.lesson.go_on_from(partner.lesson.code)
        pupil.deeds = partner.deeds
        return self.join(pupil)

    @rule(target=pupils, giver=pupils)
    def a_folder_is_copied_and_both_go_on(self, giver):
        copy = shutil.copytree(giver.folder, self.new_folder(), dirs_exist_ok=True)
        pupil = Pupil("", copy, giver.notebook, giver.deeds)
        pupil.start_kernel()
        self.work(giver, 0)
        giver.hand_in()
        return self.join(pupil)

    @rule(pupil=pupils, which=st.integers(0, 2))
    def work(self, pupil, which):
        lesson, task = pupil.kernels[which % len(pupil.kernels)], f"Explanation {next(self.numbers)}"
        lesson.book.draft(plan(2).step("explain"), task[:5])
        lesson.answer("explain", task)
        lesson.record("board", ["pool"])
        pupil.deeds |= {task}

    @rule(pupil=pupils)
    def open_another_kernel(self, pupil):
        pupil.start_kernel()

    @rule(pupil=pupils)
    def crash_in_the_middle_of_a_line(self, pupil):
        pupil.kernels, journal = [], pupil.lesson.book.journal.id
        for file in pupil.folder.glob(f".muppetnb/**/{journal}/*.jsonl"):
            with file.open("ab") as stream:
                stream.write(b'{"is":"goes","id":"0123')
        pupil.start_kernel()

    @rule(pupil=pupils)
    def rename_the_notebook(self, pupil):
        journal, pupil.notebook = pupil.lesson.book.journal.id, f"{next(self.numbers)}.ipynb"
        pupil.restart()
        if pupil.lesson.book.undecided:
            assert journal in pupil.lesson.book.kept.works()
            pupil.lesson.book.open(journal)

    @rule(pupil=pupils)
    def rename_the_folder(self, pupil):
        old, new = pupil.folder, pupil.folder.rename(self.root / str(next(self.numbers)))
        for each in self.everybody:
            if each.folder == old:
                each.folder = new
                each.restart()

    @rule(pupil=pupils)
    def correct_the_name(self, pupil):
        pupil.restart()
        pupil.lesson.sign(f"{pupil.name} Lee")

    @rule(pupil=pupils)
    def hand_in(self, pupil):
        pupil.hand_in()

    @rule(pupil=pupils, which=st.integers(0, 5), at_home=st.booleans())
    def go_on_from_an_earlier_code(self, pupil, which, at_home):
        pupil.hand_in()
        code = list(pupil.codes)[which % len(pupil.codes)]
        pupil.folder = self.new_folder() if at_home else pupil.folder
        pupil.restart()
        pupil.lesson.go_on_from(code)
        pupil.deeds = pupil.codes[code]
        self.work(pupil, 0)

    @invariant()
    def every_kernel_has_its_pupils_work_and_no_other(self):
        for pupil in self.everybody:
            for lesson in pupil.kernels:
                work = from_code(lesson.code)
                assert (work.name.removesuffix(" Lee"), deeds_in(work)) == (pupil.name, pupil.deeds)

    def teardown(self):
        try:
            self.check_the_markbook()
        finally:
            shutil.rmtree(self.root)

    def check_the_markbook(self):
        for pupil in self.everybody:
            pupil.hand_in()
        codes = [code for pupil in self.everybody for code in pupil.codes]
        expected = {pupil.name: frozenset().union(*pupil.codes.values()) for pupil in self.everybody}
        rows = [Work.merged(own) for own in by_pupil(map(from_code, codes))]
        assert len(rows) == len(expected)
        assert {row.name.removesuffix(" Lee"): deeds_in(row) for row in rows} == expected
        book = of_class(Store(None), "8B")
        for code in reversed(codes):
            book.add(code)
        for waiting in book.register.unplaced:  # who went on two ways, as partners under one name would
            assert waiting.is_branch
            book.place(waiting.id, waiting.sources[-1].signature.removesuffix(" Lee"))
        assert book.pooled(2).tries == len(frozenset().union(*expected.values()))
        goes = {group.name.removesuffix(" Lee"): group.score.tries for group in book.tally(2).groups}
        assert goes == {name: len(deeds) for name, deeds in expected.items()}


TestAClass = AClass.TestCase
TestAClass.settings = settings(max_examples=20, stateful_step_count=20)
