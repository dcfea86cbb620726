"""Makes fixtures/stored-by-bc47f7f.zip. Run it with a checkout of that commit on PYTHONPATH.

`pupils/` has three notebooks' work in every lesson and in practice, and `hand-ins/` the same as codes and
files. `teacher/` has the markbook 8B, the live class 9C, and 7A, whose results that release got wrong.
"""

import json
import os
import shutil
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from muppetnb.classroom.activities import Arena, Collecting
from muppetnb.classroom.building.fill_in import FillIn
from muppetnb.classroom.building.shading import Shading
from muppetnb.classroom.draws import Simulation
from muppetnb.classroom.entries import Designed, Forgot, Played
from muppetnb.classroom.hand_in import to_code, to_json
from muppetnb.classroom.live import LiveClass
from muppetnb.classroom.live.tables import GameCopy, Tables
from muppetnb.classroom.markbook.classes import of_class
from muppetnb.classroom.practice.drill import Drill
from muppetnb.classroom.practice.record import PRACTICE, skill_records
from muppetnb.classroom.questions import Check, Explanation, MultipleChoice, Question, SelfCheck
from muppetnb.classroom.screens import screens
from muppetnb.classroom.secret_spinner import SecretSpinner
from muppetnb.classroom.typed_numbers import Unclear
from muppetnb.classroom.verdicts import EvidenceCheck
from muppetnb.classroom.workbook import Workbook
from reporting import markbook_report, pack
from tests.classroom.pupils import right_answer, store_in, typed

import muppetnb as mnb
from muppetnb.course import find_plan, plan, plans
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.live.tables import act, on_turn

CASES = Path(mnb.__file__).parents[1] / "tests/cases"
OWN = ["socks.md", "building.md"]


def wrong_answers(question):
    if isinstance(question, MultipleChoice):
        yield from (option.id for option in question.options if option.reply)
    elif isinstance(question, Check):
        yield from (typed(known.value, question.kind) for known in question.misconceptions)
        yield "0"
    elif isinstance(question, Shading):
        yield question.as_typed([id for id in question.places if id not in question.answer])
    elif isinstance(question, FillIn):
        right = {id: question.slots[id].value for id in question.places}
        for trace in question.traces:
            yield question.as_typed(right | {id: each for id, each in trace.values.items() if id in right})
        yield question.as_typed(dict.fromkeys(question.places, 1))


def wrong_answer(question):
    for each in wrong_answers(question):
        try:
            if not question.mark(each).right:
                return each
        except Unclear:
            pass
    raise AssertionError(question.key)


def work_through(book, style):
    """Style 0 is right first time, 1 is right after a slip and a hint, and 2 gives up or asks to see."""
    for place, step in enumerate(book.plan.steps):
        if isinstance(step, SelfCheck):
            own = step.check_for(book.work) if isinstance(step, EvidenceCheck) else step
            if style:
                book.answer(step, wrong_answer(own))
                book.help_with(step)
            while style == 2 and place % 2 and not book.is_done(step.key):
                book.help_with(step)
            if style < 2 and not book.is_done(step.key):
                book.answer(step, right_answer(own))
        elif isinstance(step, SecretSpinner):
            book.add(step.next_spins(book.work, step.goes))
        elif isinstance(step, Question):
            book.answer(step, right_answer(step))
            if style and isinstance(step, Explanation):
                book.draft(step, "=On second thoughts, <b>each go</b> starts afresh.")
        elif isinstance(step, Collecting):
            book.count(step, {label: n + style for n, label in enumerate(step.outcomes, 1)})
        elif isinstance(step, Simulation):
            run = step.entry_for(Counter(step.experiment.simulate(100, seed=style).counts))
            for entry in (run, Forgot(step.key), run) if style else (run,):
                book.add(entry)
        elif isinstance(step, Arena):
            book.add(Designed(step.key, step.opening.key))
            book.add(Played(step.key, step.opening.key, 20, {step.starter: 12 + style}, 600))
    return book


def practise(book, skills, slips):
    drill = Drill(book, skills)
    for turn in range(7):
        if turn in slips:
            drill.help() if turn % 2 else drill.answer(wrong_answer(drill.question.check))
        drill.answer(right_answer(drill.question.check))
        drill.next()
    return book


def signed(name, lesson, store=None):
    book = Workbook(lesson, store or Store(None))
    book.sign(name)
    return book


def code(book):
    return to_code(book.hand_in())


def steps_in(book):
    """What the pupil's own page tells of each step."""
    found, work = {}, book.work
    for step in book.plan.steps:
        found[step.key] = facts = {"done": step.is_done(work)}
        if isinstance(step, SelfCheck):
            facts["rights"] = [mark.right for _, mark in step.marks(work)]
        elif isinstance(step, Collecting):
            facts["goes"] = step.goes_by_label(work)
    return found


def make_pupils(folder):
    books, works = [], {}
    (folder / "hand-ins").mkdir()
    for style, name in enumerate(["Zoë", "Sam", "Uma"]):
        store = store_in(folder / "pupils", f"{name}.ipynb")
        for lesson in [*plans(), *(find_plan(folder / "pupils" / file) for file in OWN), PRACTICE]:
            book = Workbook(lesson, store)
            book.open(None)
            book.sign(name)
            if lesson is PRACTICE:
                practise(book, ["venn", "trees"][: 1 + style], [(), (0, 3), (1, 2, 4)][style])
            else:
                work_through(book, style)
                book.bookmarks.put(book.journal.id, screens(lesson)[1].id)
            books.append(book)
            works.setdefault(name, {})[lesson.id] = {
                "entries": len(book.work.entries),
                "steps": steps_in(book),
            }
        records = skill_records(book.work).items()
        works[name]["practice"]["records"] = {
            skill: [*each.first_time, each.passed, each.level] for skill, each in records if each.questions
        }
    (folder / "hand-ins/codes.txt").write_text("\n".join(map(code, books)))
    for book in books:
        if book.plan.id in ("2", "socks"):
            file = folder / f"hand-ins/{book.work.name[0]}-{book.plan.id}.json"
            file.write_text(to_json(book.hand_in()), "utf-8")
    markbook = of_class(Store(None), "Hand-ins")
    for file in OWN:
        markbook.learn(find_plan(folder / "pupils" / file))
    markbook.add(folder / "hand-ins/codes.txt")
    lessons = [id for id, each in markbook.plans.items() if each.pools]
    return {"works": works, "hand-ins": markbook_report(markbook, lessons)}


def make_markbook(store):
    book, socks = of_class(store, "8B"), find_plan("socks.md")
    book.learn(socks)
    book.set_class_list(["Ann Lee", "Bo Chen", "Cy Díaz", "Di Evans", "Sam Fox", "Sam Gray", "Ed Hill"])
    pair = work_through(signed("Ann and Bo", plan(2)), 0)
    cy, dot, sam, gone = (
        work_through(signed(name, plan(2)), style)
        for name, style in (("cy", 1), ("Dot", 2), ("Sam", 1), ("Ed Hill", 0))
    )
    book.add("\n".join(map(code, [pair, cy, dot, sam, gone])))
    book.remove(
        each.id for group in book.tally(2).groups if group.name == "Ed Hill" for each in group.results
    )
    book.place("Dot", "Di Evans")
    book.add(code(work_through(signed("Dot", socks), 1)) + code(work_through(signed("Ann L.", socks), 0)))
    book.add(code(work_through(signed("Window", plan(1)), 0)))
    book.place("Window", "Sam Fox", "Sam Gray", lesson=1)
    book.add(code(practise(signed("Bo Chen", PRACTICE), ["trees"], [1])))
    book.mark("Ann Lee", 2, "explain", 2, "Clear.")
    book.mark("Cy Díaz", 2, "explain", 1, "First thoughts.")
    book.mark("Cy Díaz", 2, "explain", 1.5, "Say why.")
    book.mark("Di Evans", "socks", "why", None, "See me.")
    book.mark("Sam", 2, "explain", 3)  # work that waits to be placed
    cy.draft(plan(2).step("explain"), "Because the arrow only means another roll.")
    cy.count(plan(2).board, ["pool"] * 3)
    book.add(code(cy))
    book.add("Group,Successes,Tries\nWindow table,8,20\nDoor table,11,25", lesson=2)
    book.add("Group,Successes,Tries\nWindow table,9,20", lesson=2, again="correct")
    book.add_group(2, "", "3", "10")
    book.add('Group,"(red, red)","(blue, blue)",Tries\nBack table,1,2,7', lesson="socks")
    book.add("A,1,20\nB,2,20", lesson=3)
    book.clear(3)
    book.add("A,5,20\nB,6,20", lesson=4)
    book.clear(4)
    book.undo(4)
    return markbook_report(book, ["1", "2", "3", "4", "socks"])


def seat(live, device, *names, lesson=None):
    ids = [each.id for each in live.join(device, *names)]
    return ids[0], Workbook(lesson or plan(2), live.store_of(*ids))


def make_live_class(store):
    live, socks = LiveClass(store.folder, "9C"), find_plan("socks.md")
    live.found()
    live.offer("socks", Path("socks.md"))
    for lesson in ("socks", "2"):
        live.set_open(lesson)
    ann, pair = seat(live, "device-1", "Ann", "Bo")
    work_through(pair, 1)
    bo = live.roster.on("device-1")[1].id
    live.move(bo, live.arrive("device-2") or "device-2")
    Workbook(plan(2), live.store_of(bo)).count(plan(2).board, ["pool"] * 5)
    work_through(Workbook(socks, live.store_of(ann)), 2)
    cy, book = seat(live, "device-3", "Cyy")
    work_through(book, 0)
    live.rename(cy, "Cy")
    practise(Workbook(PRACTICE, live.store_of(cy)), ["venn"], [0])
    twice, book = seat(live, "device-4", "Cy", lesson=socks)
    work_through(book, 1)
    live.merge(twice, cy)
    for name, end in (("Removed", live.remove), ("Deleted", live.delete_pupil)):
        id, book = seat(live, f"device-{name.lower()}", name)
        work_through(book, 0)
        end(id)
    di, book = seat(live, "device-5", "Di")
    live.set_revealed("2", "exact")
    book.reveal(["exact"])
    book.answer(plan(2).step("exact"), "2/5")
    live.remove(di)
    live.restore(di)

    tables, devices = Tables.of(live), ["device-1", "device-2"]
    for device in devices:
        live.set_online(device, True)
    table = tables.open(devices[0], "fraggle-rock", 2)
    tables.sit(devices[1], table, table.state.free[0])
    table.begin(devices[0], "greedy")
    copies = [GameCopy(table, device) for device in devices]
    for _ in range(12):
        act(on_turn(copies).game)
    live.hold("2", 1, 3)
    live.set_paused()
    live.set_door(False)

    book = of_class(store, "9C")
    book.add(code(work_through(signed("Flo", plan(2)), 2)))
    book.mark("Ann", 2, "explain", 1, "Together.")
    book.mark("Bo", 2, "explain", 2)
    book.mark("Cy", "socks", "why", 3, "After the merge.")
    return markbook_report(book, ["2", "socks"]) | {
        "devices": {device: [each.name for each in live.roster.on(device)] for device in live.roster.devices},
        "removed": list(live.roster.removed),
        "game": on_turn(copies).game.history,
    }


def make_misreported(store):
    book, live = of_class(store, "7A"), LiveClass(store.folder, "7A")
    explain, exact = plan(2).step("explain"), plan(2).step("exact")
    live.found()
    book.set_class_list(["Ann", "Bo", "Cy", "Di", "Ed", "Flo"])

    pair, alone = signed("Cy and Di", plan(2)), Workbook(plan(2), Store(None))
    pair.answer(explain, "We think that it is rolled again.")
    book.add(code(pair))
    book.mark("Cy", 2, "explain", 2, "Both of you.")
    for name in ("Cy", "Di"):
        alone.go_on_from(pair.hand_in())
        alone.sign(name)
        alone.count(plan(2).board, ["pool"])
        book.add(code(alone))

    hinted = signed("Ed", plan(2))
    hinted.help_with(exact)
    hinted.answer(exact, "2/5")
    book.add(code(hinted))

    first, work = seat(live, "device-1", "Flo")
    work.answer(exact, "2/5")
    work.answer(explain, "Only five faces can end the jump.")
    book.mark("Flo", 2, "explain", 3, "Good.")
    time.sleep(1)  # that release timed entries by whole seconds
    second, work = seat(live, "device-2", "Flo")
    work.reveal(["exact"])
    work.answer(exact, "0.4")
    live.merge(first, second)
    return markbook_report(book, ["2"])


def make(folder):
    for place in ("pupils", "teacher"):
        (folder / place).mkdir()
        for file in OWN:
            shutil.copy(CASES / file, folder / place)
    os.chdir(folder / "teacher")
    store = Store(Folder(folder / "teacher"))
    reported = make_pupils(folder) | {
        "8B": make_markbook(store),
        "9C": make_live_class(store),
        "7A": make_misreported(store),
    }
    (folder / "reported.json").write_text(json.dumps(reported), "utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        make(Path(scratch))
        pack(Path(scratch), "bc47f7f")
