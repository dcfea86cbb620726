"""A pupil with no browser, who tours lesson 2, practice and the games. For live_class.py."""

import json
import math
import random
import re
import threading
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from websocket import WebSocketException

from muppetnb import course
from muppetnb.classes import LiveClass
from muppetnb.lessons.kinds.board.step import BoardStep
from muppetnb.lessons.kinds.check import Check
from muppetnb.lessons.kinds.diagrams.fill_in import FillIn
from muppetnb.lessons.kinds.explain import Explanation
from muppetnb.lessons.kinds.predict import Prediction
from muppetnb.lessons.kinds.simulate.step import Simulation
from muppetnb.lessons.questions import Question
from muppetnb.lessons.screens import screens
from muppetnb.lessons.step import LessonStep
from muppetnb.work.entries import Simulated, Tried
from tests.live.wire import WiredDevice

PLAN = course.plan(2)
ARENA_PLAN = course.plan(8)
SCREENS = screens(PLAN)
GOES, MOVES, EXERCISES = 5, 5, 3
SECONDS_BETWEEN_PONGS = 10


class Bell(Exception):
    """Time to stop playing."""


class ScriptedPupil:
    def __init__(self, link: str, number: int) -> None:
        self.name, self.number, self.device = f"Pupil {number}", number, WiredDevice(link)
        self._random = random.Random(number)
        self.replies: list[float] = []
        """The seconds from each click until the server had sent the whole of its reply, by its clock."""
        self.turns: list[float] = []
        """Those among them that turned a lesson's page."""
        self.first_answered: dict[int, float] = {}
        """When she settled each question, by its number."""
        self.shown_as_saved: Counter[tuple[str, str]] = Counter()
        self.failures: list[str] = []
        self.reloads = 0
        threading.Thread(target=self._keep_in_touch, daemon=True).start()

    def join(self, files: Iterable[str] = ()) -> float:
        """With the files that a browser fetches. Returns the seconds until she is in."""
        began = time.monotonic()
        for file in files:
            self.device.request(file)
            self.device.traffic.clear()
        self.device.load().join(self.name).wait_for(PLAN.title)
        return time.monotonic() - began

    def leave(self) -> None:
        self.device.request(f"voila/api/shutdown/{self.device.kernel_id}", "POST")
        self.device.hang_up()

    def start_arena(self) -> None:
        """Go to the first arena of its lesson, and have it play 10,000 games."""
        device = self.device
        device.press("Lessons")
        device.press(ARENA_PLAN.full_title)
        while "Play 10,000" not in device.words():
            if "Lock it in" in device.words():
                device.type("Your guess", "1/2")
                device.press("Lock it in")
            device.press("Next")
        device.press("Play 10,000")

    def keep_arena_going(self, bell: threading.Event) -> None:
        while not bell.is_set():
            self.device.listen(0.5)
            self.device.traffic.clear()
            if "more..." not in self.device.words():
                self.device.press("Play 10,000")
        self.device.press("Stop")

    def play(
        self, bell: threading.Event, pause: float, tours: float = math.inf, reload_after: float = math.inf
    ) -> None:
        """Click once in `pause` seconds, on average, for so many tours or until the bell."""
        self._bell, self._pause = bell, pause
        self._reload_after = reload_after
        self._reload_at = time.monotonic() + reload_after * self._random.uniform(0.1, 1)
        parts, done = [self._lesson, self._practice, self._games], 0
        with suppress(Bell):
            while done < tours * len(parts):
                try:
                    parts[(self.number + done) % len(parts)]()
                except Bell:
                    raise
                except Exception as failure:
                    if bell.is_set():  # the server was killed
                        return
                    self.failures.append(f"{self.name}: {failure!r}")
                    bell.wait(3)
                    with suppress(Exception):  # if it fails, so does the next part
                        self.device.load()
                done += 1

    def lost(self, live: LiveClass) -> int:
        """How many of the things that she was shown as saved are not in the store."""
        [id] = [each.id for each in live.roster.pupils.values() if each.name == self.name]
        work, practice = live.work(id, PLAN.id), live.work(id, "practice")
        kept = Counter(("practice", each.text) for each in practice.entries if isinstance(each, Tried))
        for step in PLAN.steps:
            kept.update((step.key, typed) for typed in work.answer(step.key).tries)
            kept[step.key, "go"] = work.counts(step.key).total()
            kept[step.key, "run"] = len(work.at_step(step.key, Simulated))
        return (self.shown_as_saved - kept).total()

    def _keep_in_touch(self) -> None:
        """A browser answers the server's pings even while its pupil waits for the others."""
        while True:
            time.sleep(SECONDS_BETWEEN_PONGS)
            with suppress(OSError, WebSocketException):
                if self.device.socket:
                    self.device.socket.pong()

    def _lesson(self) -> None:
        self._click("Lessons")
        self._click(PLAN.full_title)
        self.device.set(self.device.find("Go to"), index=0)
        for number, screen in enumerate(SCREENS):
            if number:
                self._click("Next")
                self.turns.append(self.replies[-1])
            for step in screen.steps:
                self._do(step)

    def _do(self, step: LessonStep) -> None:
        match step:
            case Prediction() if PLAN.questions.index(step) + 1 not in self.first_answered:
                self._settle(step, "Your guess", f"{self._random.randint(10, 70)}%", "Lock it in")
            case BoardStep():
                for _ in range(GOES):
                    self._move()
                    self.shown_as_saved[step.key, "go"] += "Next jump" in self.device.words()
            case Simulation():
                for label in ("Run 10", "Run 100", "Run 10,000"):
                    self._click(label)
                    while " to go)" in self.device.words():  # a long run is shown, and saved, at its end
                        self.device.listen(0.05)
                    self.shown_as_saved[step.key, "run"] += 1
            case Check():
                if PLAN.questions.index(step) % 2:
                    self._answer(step.key, "Your answer", self._wrong_answer(), "Check")
                self._settle(step, "Your answer", str(step.answer), "Check")
            case FillIn():
                self._settle(step, "", json.dumps({id: step.slots[id].text for id in step.places}), "Check")
            case Explanation():
                self._settle(step, "Your answer", f"He can roll again, says {self.name}.", "Save my answer")

    def _practice(self) -> None:
        self._click("Practice")
        for _ in range(EXERCISES):
            if [state.get("description") for _, state in self.device.on_show()].count("Your answer") == 1:
                self._answer("practice", "Your answer", self._wrong_answer(), "Check")
            self._click_if_offered("Skip|Next question")

    def _games(self) -> None:
        for game in ("The Muppet Show", "Fraggle Rock"):
            self._click(game)
            for _ in range(MOVES):
                self._move()
        self._click("Play together")
        self._click_if_offered("Open a table")
        self._click_if_offered("Start( with .*)?")
        for _ in range(MOVES):
            self._move()
        self._click_if_offered("Leave the table")
        self._click_if_offered("Leave")

    def _move(self) -> None:
        """Any that is on offer. There is none while a bot plays."""
        self._wait()
        boxes = [id for id, state in self.device.on_show() if "mnb-choices" in state["_dom_classes"]]
        choices = [id for box in boxes for id, state in self.device.on_show(box) if state.get("description")]
        if choices:
            self._press(self._random.choice(choices))

    def _settle(self, question: Question, box: str, typed: str, button: str) -> None:
        clicked_at = self._answer(question.key, box, typed, button)
        self.first_answered.setdefault(PLAN.questions.index(question) + 1, clicked_at)

    def _answer(self, key: str, box: str, typed: str, button: str) -> float:
        """A `box` with no label is a diagram."""
        self._wait()
        forms = (id for id, state in self.device.on_show() if "mnb-diagram-form" in state["_dom_classes"])
        self.device.tell(self.device.find(box) if box else next(forms), typed=typed)
        clicked_at = time.time()
        self._press(self.device.find(button))
        if any(f"mnb-reply mnb-{look}" in self.device.words() for look in ("right", "wrong", "noted")):
            stored = typed if key == "practice" else PLAN.step(key).stored(typed)  # a tree is stored tidied
            self.shown_as_saved[key, stored] = 1
        return clicked_at

    def _wrong_answer(self) -> str:
        return f"{self._random.randint(1, 996)}/997"

    def _click_if_offered(self, pattern: str) -> None:
        self._wait()
        offered = [
            id for id, each in self.device.on_show() if re.fullmatch(pattern, each.get("description", ""))
        ]
        if offered:
            self._press(offered[0])

    def _click(self, label: str) -> None:
        self._wait()
        self._press(self.device.find(label))

    def _press(self, id: str) -> None:
        began = time.time()
        self.device.tell(id, event="click")
        self.replies.append(datetime.fromisoformat(self.device.last_header["date"]).timestamp() - began)
        assert "Something went wrong" not in self.device.words(), self.device.words()

    def _wait(self) -> None:
        self.device.listen(self._pause * self._random.uniform(2 / 3, 4 / 3))
        self.device.traffic.clear()
        if self._bell.is_set():
            raise Bell
        if time.monotonic() > self._reload_at:
            self._reload_at, self.reloads = time.monotonic() + self._reload_after, self.reloads + 1
            self.device.load()
