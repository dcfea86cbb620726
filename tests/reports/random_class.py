"""A class in which things happen at random, both for real and in a plain model of it."""

import os
import time
from dataclasses import dataclass
from random import Random

import pytest

from muppetnb.classes import LiveClass
from muppetnb.classes.entrance import Entrance, NameTaken
from muppetnb.classes.lessons import plan_of
from muppetnb.lessons.workbook import Workbook
from muppetnb.reports.classes import of_class
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.work.hand_in import to_code
from tests.classes.stored import text_in
from tests.reports.plain_class import FIRST, LATER, SHOWN, Event, Mark, Person, PlainClass, result, values

LESSON = """+++
id = "socks"
title = "Socks"
+++
## Socks
```predict
id = "guess"
ask = "Will two socks match?"
```
```experiment
id = "two"
bag = {{ {bag} }}
take = 2
```
```play
id = "drawer"
experiment = "two"
event = [["{red}", "{red}"], ["blue", "blue"]]
```
```check
id = "match"
ask = "What is the chance of two {red} socks, or two blue?"
answer = "{answer}"
hints = ["Draw a tree."]
skill = "trees"
```
```choice
id = "sure"
ask = "Can you be sure of a pair from three?"
hints = ["Count the colours."]
skill = "venn"
option = [{options}]
```
```explain
id = "why"
ask = "Why?"
model = "The first sock has gone."
```
"""
KEYS = ["guess", "match", "sure", "why"]
TRIES = {"guess": ["1/4", "1/2"], "match": ["13/28", "17/32", "1/8"], "sure": ["yes", "no"]}
NAMES = "Ada Ben Cleo Dev Elif Finn Gus Hana Ivo Jude Kofi Lena Mo Nils Omar Pia Quin Rosa Sven Tara".split()  # noqa: SIM905


class NotNow(Exception):
    """An action that the class gives no room for."""


@dataclass(eq=False)
class Notebook:
    owners: list
    book: Workbook
    events: set


class RandomClass:
    """Each of ACTIONS is a method. It draws from `rng`, and returns what it did, in words."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.now, self.rng = Folder(folder), 1_800_000_000, Random()
        monkeypatch.setattr(time, "time", lambda: self.now)
        monkeypatch.setattr(time, "time_ns", lambda: self.now * 10**9)
        monkeypatch.setattr(os, "fsync", lambda _: None)
        self.model = PlainClass({"match": "13/28", "sure": "yes"})
        self.unused, self.school_ids, self.emails, self.has_list = list(NAMES), {}, {}, False
        self.seats, self.notebooks, self.revealed, self.merges = {}, [], set(), []
        self.red, self.options = "red", {"yes": "Yes", "no": "No"}
        self.file = folder / "socks.md"
        self._write_lesson()
        self.restart()
        self.live.found()
        self.live.offer("socks", self.file)
        self.live.set_open("socks")

    def do(self, action, seed):
        self.rng, self.now = Random(seed), self.now + 2
        try:
            told = getattr(self, action)()
        except NotNow:
            return None
        self.now += 2
        self._check_who_is_where()
        self._show_what_is_revealed()
        return f"{action}: {told}"

    @property
    def plan(self):
        return self.book.plan("socks")

    def restart(self):
        self.book, self.live = of_class(Store(self.folder), "8B"), LiveClass(self.folder, "8B")
        self._pages = {}

    # What pupils do in the live class

    def join(self):
        people = self._newcomers(self.rng.choice([1, 1, 2]))
        self.seats[device := f"device-{self.now}"] = people
        for each in people:
            Entrance.of(self.live).enter(device, each.name)
        return [each.name for each in people]

    def split(self):
        pupil = self._pupil_on_a_device()
        self._sign_in(pupil, f"device-{self.now}")
        return pupil.name

    def come_back(self):
        """On a new device, perhaps for the first time, with only her hand-ins to show for herself."""
        pupil = self._one_of(self.model.pupils)
        self._sign_in(pupil, f"device-{self.now}")
        return pupil.name

    def try_anothers_name(self):
        pupil = self._one_of(self.model.pupils)
        with pytest.raises(NameTaken):
            Entrance.of(self.live).enter("stranger", pupil.name.upper())
        return pupil.name

    def end_lesson(self):
        self.live.end_sign_ins()
        self.seats = {}

    def new_code(self):
        pupil = self._one_of(self.model.pupils)
        self.book.new_code(pupil.name)
        self._unseat(pupil)
        return pupil.name

    def pair_up(self):
        pupil = self._pupil_on_a_device()
        device = self._one_of(d for d, on in self.seats.items() if len(on) == 1 and on[0].pupil is not pupil)
        self._sign_in(pupil, device)
        return [each.name for each in self.seats[device]]

    def work_live(self):
        device = self._one_of(each for each, people in self.seats.items() if people)
        host, *partners = self._seated(device)
        screen = self.model.live_events(host.pupil)
        event = self._work(self._page(device), screen)
        for partner in partners:
            if event.kind == "try" and not values(partner.live, "try", event.key):
                help_on_screen = {e for e in screen if e.key == event.key and e.kind != "try"}
                partner.live |= help_on_screen
        for person in (host, *partners):
            person.live.add(event)
        return [each.name for each in (host, *partners)], event[1:]

    # What pupils do in notebooks

    def begin_notebook(self):
        people = self._newcomers(self.rng.choice([1, 2]))
        notebook = self._notebook(people)
        event = self._work(notebook.book, notebook.events)
        notebook.events.add(event)
        self._hand_in(notebook)
        if people[1:] and not self.has_list:  # or nothing tells that the signature is two pupils'
            self._go_on_alone(notebook)
        return [each.name for each in people], event[1:]

    def work_in_notebook(self):
        notebook = self._one_of(self._open_notebooks())
        event = self._work(notebook.book, notebook.events)
        notebook.events.add(event)
        self._hand_in(notebook)
        return [each.name for each in notebook.owners], event[1:]

    def split_by_code(self):
        self._go_on_alone(pair := self._pair_in_a_notebook())
        return [each.name for each in pair.owners]

    def split_under_one_name(self):
        """Neither signs anew, so the teacher has to say whose each hand-in is."""
        self.notebooks.remove(pair := self._pair_in_a_notebook())
        parted = [self._notebook([owner], pair, signs=False) for owner in pair.owners]
        for notebook in parted:
            self.now += 2
            notebook.events.add(self._work(notebook.book, notebook.events))
            self._hand_in(notebook)
        for notebook in parted:
            rows = self.book.tally("socks").rows.values()
            [row] = [
                each for each in rows if each.pupil.is_branch and each.work.ids == notebook.book.work.ids
            ]
            self.book.place(row.pupil.id, notebook.owners[0].name)
        return [each.name for each in pair.owners]

    # What the teacher does

    def reveal_or_hide(self):
        self.revealed ^= {key := self.rng.choice(["match", "sure"])}
        self.live.set_revealed("socks", key, key in self.revealed)
        return sorted(self.revealed)

    def mark(self):
        pupil = self._one_of(each for each in self.model.pupils if self.model.written(each))
        text, comment = self.model.written(pupil), f"Comment {self.now}."
        self.book.mark(pupil.name, "socks", "why", mark := self.rng.randrange(4), comment)
        parts = [pupil, *self.model.parts(pupil)]
        writer = next(each for each in parts if text in values(each.live | each.handed_in, "try", "why"))
        writer.marks.append(Mark(self.now, text, mark, comment))
        return pupil.name, mark

    def rename(self):
        pupil, name = self._one_of(self.model.pupils), f"Pupil{self.now % 1000}x"
        self.book.rename(old := pupil.name, name)
        self._note_name(pupil, name)
        return old, name

    def set_class_list(self, corrects=True):
        """Of all who have come or may come. A pupil who was on the last list may have her name corrected."""
        listed = [each for each in self.model.pupils if each.name in self.school_ids]
        if corrects and listed and self.rng.random() < 0.5:
            self._note_name(self.rng.choice(listed), f"Listed{self.now % 1000}x")
        names = [*(each.name for each in self.model.people if not each.merged_into), *self.unused]
        lines = [
            f"{name},{self.school_ids.setdefault(name, f'S{self.now}-{n}')}" for n, name in enumerate(names)
        ]
        if corrects:  # an id alone doesn't carry her work to quite another name
            emails = [
                self.emails.setdefault(name, f"{self.now}-{n}@school.example") for n, name in enumerate(names)
            ]
            lines = list(map(",".join, zip(lines, emails, strict=True)))
        self.book.set_class_list("\n".join(["Name,Student ID,Email", *self.rng.sample(lines, len(lines))]))
        self.has_list = True
        return [each.name for each in self.model.pupils]

    def renumber(self):
        """The ids were only places in the register, and each has gone to the next pupil."""
        if not self.has_list:
            raise NotNow
        first, *others = self.school_ids.values()
        self.school_ids = dict(zip(self.school_ids, [*others, first], strict=True))
        return self.set_class_list(corrects=False)

    def merge(self):
        pupil = self._one_of(self.model.pupils)
        into = self._one_of(each for each in self.model.pupils if each is not pupil)
        self.book.merge(pupil.name, into.name)
        pupil.merged_into = into
        self.merges.append((pupil, self.book.undoable()[0][0]))
        return pupil.name, into.name

    def undo_merge(self):
        if not self.merges or self.merges[-1][0].pupil.is_removed:
            raise NotNow
        pupil, change = self.merges.pop()
        self.book.undo_change(change)
        pupil.merged_into = None
        return pupil.name

    def remove(self):
        pupil = self._one_of(self.model.pupils)
        self.book.remove_pupil(pupil.name)
        self._unseat(pupil)
        pupil.is_removed = True
        return pupil.name

    def restore(self):
        pupil = self._one_of(each for each in self.model.people if each.is_removed)
        self.book.restore_pupil(pupil.name)
        pupil.is_removed = False
        return pupil.name

    def delete(self):
        pupil = self._one_of(self.model.pupils)
        gone = self.model.parts(pupil)
        self.book.delete_pupil(pupil.name, for_good=True)
        self._unseat(pupil)
        self.merges = [each for each in self.merges if each[0] not in gone]
        self.model.people = [each for each in self.model.people if each not in gone]
        kept = text_in(self.folder.path)
        secrets = [*(each.name for each in gone), *(mark.comment for each in gone for mark in each.marks)]
        assert [each for each in secrets if each in kept] == []
        return pupil.name

    def type_a_group(self):
        name, hits = f"Table {self.now}", self.rng.randrange(21)
        self.book.add_group("socks", name, str(hits), "20")
        self.model.typed[name] = hits, 20
        return hits

    def edit_lesson(self):
        """Correct an answer, or translate and reorder. She may delete the file afterwards."""
        if self.rng.random() < 0.5:
            self.model.answers["match"] = self.rng.choice(TRIES["match"])
        else:
            self.red = self.rng.choice(["red", "rouge", "rot"])
            self.options = {id: f"{id} ({self.red})" for id in reversed(self.options)}
        self._write_lesson()
        if is_deleted := self.rng.random() < 0.3:
            self.book.plan("socks")  # her page polls
            self.file.unlink()
        return self.model.answers["match"], self.red, "deleted" * is_deleted

    def _one_of(self, things):
        if not (things := list(things)):
            raise NotNow
        return self.rng.choice(things)

    def _newcomers(self, number):
        if len(self.unused) < number or len(self.model.pupils) > 4:
            raise NotNow
        people = [Person(self.unused.pop(0)) for _ in range(number)]
        self.model.people += people
        return people

    def _note_name(self, pupil, name):
        for known in self.school_ids, self.emails:
            if pupil.name in known:
                known[name] = known.pop(pupil.name)
        pupil.name = name

    def _write_lesson(self):
        bag = [f"{self.red} = 3", "blue = 5"][:: self.rng.choice([1, -1]) if self.model.people else 1]
        options = [
            f'{{ id = "{id}", text = "{text}", reply = "{"Think again." * (id == "no")}" }}'.replace(
                ', reply = ""', ""
            )
            for id, text in self.options.items()
        ]
        answer = self.model.answers["match"]
        text = LESSON.format(bag=", ".join(bag), red=self.red, answer=answer, options=", ".join(options))
        self.file.write_text(text)
        os.utime(self.file, (self.now, self.now))

    def _work(self, book, events):
        """One thing that the page allows, given the events that it shows."""
        book.plan, key = self.plan, self.rng.choice([*KEYS, "match", "why", "drawer", "drawer"])
        tries, answers = values(events, "try", key), self.model.answers
        if (key == "guess" and tries) or (key in answers and self._is_finished(events, key)):
            key = "drawer"
        step = book.plan.step(key)
        if key == "drawer":
            hits, misses = self.rng.randrange(4), self.rng.randrange(1, 4)
            book.count(step, {(self.red, self.red): hits, (self.red, "blue"): misses})
            return Event(self.now, "goes", key, (hits, hits + misses))
        if key in answers and self.rng.random() < 0.3 and (tries or not values(events, "hint", key)):
            book.help_with(step)
            return Event(self.now, "ask" if values(events, "hint", key) else "hint", key)
        typed = self.rng.choice(
            [each for each in TRIES.get(key, [f"Reason {self.now}"]) if [each] != tries[-1:]]
        )
        book.answer(step, typed)
        return Event(self.now, "try", key, typed)

    def _is_finished(self, events, key):
        return result(events, key, self.model.answers[key]) in (FIRST, LATER, SHOWN)

    def _seated(self, device):
        """Two who have been merged are one."""
        return list({each.pupil: each for each in self.seats[device]}.values())

    def _page(self, device):
        self.live.refresh()
        store = self.live.store_on(device)
        if store not in self._pages:
            self._pages[store] = Workbook(plan_of(self.live, "socks"), store)
        self._pages[store].plan = plan_of(self.live, "socks")
        self._pages[store].catch_up()
        return self._pages[store]

    def _check_who_is_where(self):
        self.live.refresh()
        found = {
            device: [each.name for each in self.live.roster.on(device)] for device in self.live.roster.seats
        }
        assert found == {
            d: [each.pupil.name for each in self._seated(d)] for d, on in self.seats.items() if on
        }

    def _show_what_is_revealed(self):
        for device in (each for each, people in self.seats.items() if people):
            seated, page = self._seated(device), self._page(device)
            page.reveal(
                self.revealed, [self.live.work(each.id, "socks") for each in self.live.roster.on(device)[1:]]
            )
            for key in self.revealed:
                known = [self.model.live_events(each.pupil) for each in seated]
                if not all(self._is_finished(each, key) or values(each, "reveal", key) for each in known):
                    for person in seated:
                        person.live.add(Event(self.now, "reveal", key))

    def _pupil_on_a_device(self):
        return self._one_of(each.pupil for people in self.seats.values() for each in people)

    def _sign_in(self, pupil, device):
        """By her code, or by asking the teacher."""
        entrance = Entrance.of(self.live)
        if self.rng.random() < 0.5:
            entrance.enter(
                device, next(e["code"] for e in self.book.pupils() if e["name"] == pupil.name).lower()
            )
        else:
            entrance.ask(device, pupil.name)
            [request] = entrance.clear_requests()
            entrance.let_in(request.id, request.pupils[0].id)
        self._unseat(pupil)
        used = self.live.roster.name_of(self.live.roster.seats[device][-1].pupil)
        self.seats.setdefault(device, []).append(
            next(e for e in [*self.model.parts(pupil), pupil] if e.name == used)
        )

    def _unseat(self, pupil):
        for device, people in self.seats.items():
            self.seats[device] = [each for each in people if each.pupil is not pupil]

    def _notebook(self, owners, earlier=None, signs=True):
        book = Workbook(self.plan, Store(None))
        if earlier:
            book.go_on_from(earlier.book.hand_in())
        if signs:
            book.sign(" and ".join(each.name for each in owners))
        self.notebooks.append(Notebook(owners, book, set(earlier.events if earlier else ())))
        return self.notebooks[-1]

    def _open_notebooks(self):
        present = [each for each in self.model.people if not each.pupil.is_removed]
        return [each for each in self.notebooks if all(owner in present for owner in each.owners)]

    def _pair_in_a_notebook(self):
        pairs = [each for each in self._open_notebooks() if each.owners[1:]]
        return self._one_of(each for each in pairs if not any(one.merged_into for one in each.owners))

    def _go_on_alone(self, pair):
        self.notebooks.remove(pair)
        for owner in pair.owners:
            self._hand_in(self._notebook([owner], pair))

    def _hand_in(self, notebook):
        self.book.add(to_code(notebook.book.hand_in()))
        for owner in notebook.owners:
            owner.handed_in |= notebook.events


ACTIONS = {
    **{"join": 3, "split": 1, "pair_up": 1, "work_live": 12},
    **{"come_back": 3, "try_anothers_name": 1, "end_lesson": 0.5, "new_code": 0.5},
    **{"begin_notebook": 2, "work_in_notebook": 6, "split_by_code": 1, "split_under_one_name": 2},
    **{"reveal_or_hide": 2, "mark": 4, "rename": 1, "set_class_list": 1, "merge": 2, "undo_merge": 2},
    **{"remove": 1, "restore": 2, "delete": 0.5, "type_a_group": 0.5, "edit_lesson": 2, "restart": 1},
    "renumber": 0.5,
}
"""With how often each is tried."""


def random_history(seed, length):
    rng = Random(seed)
    return [
        (action, rng.randrange(1000)) for action in rng.choices([*ACTIONS], [*ACTIONS.values()], k=length)
    ]
