"""Whole classes on one server, on loopback: python -m benchmarks.live_class [--classes 4] [--minutes M]

It needs Chromium, and takes about half an hour. Only "memory" can be trusted on a busy machine.

- Each device speaks the page's own protocol, and clicks every 2 to 4 seconds through lesson 2, practice,
  both games, and a table with a bot. One more pupil and the teacher are in Chromium.
- Joining counts from the request to the lesson on show, with a name typed and every file that Chromium
  fetched. Thirty browsers would crowd the cores, so one browser's own time is measured alone, and added.
- The kill takes the server and its workers while everybody clicks once a second. Every answer, go and run
  whose reply had reached a device is then looked for in the store.
- A click counts only the server's part: until it has sent its reply, an animation's first frame, or a long
  simulation's Stop button. A chart follows later. "Alone" is the same tour by three pupils in turn, at ten
  times the pace, with no teacher's page open. A page turn is also timed in the browser.
- Growth is the mean of the last quarter less that of the second. Half the devices reload 7 times. The
  others never do, since a new page would hide a leak.
"""

import argparse
import itertools
import math
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import fmean, median

import psutil
from playwright.sync_api import Browser, Page

from benchmarks.scripted_pupil import ARENA_PLAN, PLAN, SCREENS, ScriptedPupil
from muppetnb.classes.directory import ClassDirectory
from muppetnb.lessons.kinds.check import Check
from tests.browser.jupyter import LAPTOP, PATIENCE, launch_chromium
from tests.live.serving import RunningClasses, join

CLICK, PAGE_TURN, BESIDE_ARENAS, JOINING = 1.5, 2, 3, 3
"""The targets, as times what one pupil has alone."""
MEGABYTES_FOR_A_CLASS, MEGABYTES_FOR_SEVERAL, MEGABYTES_OF_GROWTH = 500, 1000, 10
SECONDS_TO_THE_TEACHER = 2
PAUSE, PAUSE_ALONE, PAUSE_BEFORE_THE_KILL = 3, 0.3, 1
"""The mean seconds between one device's clicks."""
SLOWER_IN_THE_LONG_RUN = 5 / 3
SECONDS_TO_THE_KILL, RELOADS, SAMPLES, ARENAS = 20, 7, 60, 5
BROWSERS_NAME = "Zoe"
PARTS = ("joining", "kill", "tour", "arenas", "memory")

FILES_FETCHED = """() => performance.getEntriesByType("resource").map(each => each.name)
  .filter(url => url.startsWith(location.origin) && !url.includes("/api/kernels"))"""
NOTE_ANSWERS = """() => {
  window.firstSeen = {};
  const look = () => document.querySelectorAll(".mnb-class-grid td button").forEach(cell => {
    const [place, state] = cell.getAttribute("aria-label").split(": ");
    if (/^(Right|Answered)/.test(state)) firstSeen[place] ??= Date.now() / 1000;
  });
  new MutationObserver(look).observe(document.body, {subtree: true, childList: true, attributes: true});
  look();
}"""
TURN_THE_PAGE = """([label, patience]) => new Promise((resolve, reject) => {
  const title = () => document.querySelector(".mnb-screen-title").textContent, before = title();
  const buttons = [...document.querySelectorAll(".mnb-pages button")], began = performance.now();
  const watcher = new MutationObserver(() => {
    if (title() !== before) { watcher.disconnect(); resolve((performance.now() - began) / 1000); }
  });
  watcher.observe(document.body, {subtree: true, childList: true});
  setTimeout(() => reject(new Error("The page did not turn.")), patience * 1000);
  buttons.find(each => each.textContent.trim() === label).click();
})"""


def report(what: str, figure: str, target: str = "", is_met: bool | None = None) -> None:
    verdict = {None: "", True: "pass", False: "FAIL"}[is_met]
    print(f"| {what} | {figure} | {target} | {verdict} |", flush=True)


def p95(values: Sequence[float]) -> float:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def in_brief(seconds: Sequence[float]) -> str:
    return f"{p95(seconds) * 1000:.0f} ms (median {median(seconds) * 1000:.0f}, of {len(seconds):,})"


class BrowserPupil:
    """She turns the lesson's pages to and fro. Each turn is timed in the page, until the title changes."""

    def __init__(self, page: Page, link: str) -> None:
        self.page, self.first_answered, self._at = page, {}, 0
        self.seconds_to_join = timed_join(page, link, BROWSERS_NAME)
        self.files: list[str] = page.evaluate(FILES_FETCHED)
        self._route = itertools.cycle([*range(1, len(SCREENS)), *reversed(range(len(SCREENS) - 1))])
        self.turn(PAUSE_ALONE)
        self._type("Your guess", "1/3")  # which opens the board and the simulation

    def turn(self, pause: float, answers: bool = False) -> float:
        to = next(self._route)
        seconds = self.page.evaluate(TURN_THE_PAGE, ["Next" if to > self._at else "Back", PATIENCE])
        self._at = to
        self.page.wait_for_timeout(pause * 1000)
        for step in SCREENS[to].steps if answers else ():
            if isinstance(step, Check) and not step.needs:
                pressed_at = self._type("Your answer", str(step.answer))
                self.first_answered.setdefault(PLAN.questions.index(step) + 1, pressed_at)
        return seconds

    def _type(self, label: str, text: str) -> float:
        self.page.get_by_label(label).fill(text)
        pressed_at = time.time()
        self.page.get_by_label(label).press("Enter")
        self.page.locator(".mnb-reply").first.wait_for()
        return pressed_at


def new_page(browser: Browser) -> Page:
    page = browser.new_context(viewport=LAPTOP).new_page()
    page.set_default_timeout(PATIENCE * 1000)
    return page


def visit(page: Page, link: str) -> None:
    page.goto(link)
    page.locator(".mnb-app").wait_for()


def timed_join(page: Page, link: str, name: str) -> float:
    began = time.monotonic()
    visit(page, link)
    join(page, name)
    return time.monotonic() - began


def at_once(action: Callable[[ScriptedPupil], object], pupils: Sequence[ScriptedPupil]) -> list:
    with ThreadPoolExecutor(len(pupils)) as pool:
        return list(pool.map(action, pupils))


@contextmanager
def playing(
    pupils: Sequence[ScriptedPupil], pause: float, tours: float = math.inf, reload_after: float = math.inf
) -> Iterator[tuple[threading.Event, list[Future[None]]]]:
    """Every second pupil reloads. The rest don't, or a leak would never show."""
    bell = threading.Event()
    waits = itertools.cycle([math.inf, reload_after])
    with ThreadPoolExecutor(len(pupils)) as pool:
        try:
            yield bell, [pool.submit(pupil.play, bell, pause, tours, next(waits)) for pupil in pupils]
        finally:
            bell.set()


def processes(run: RunningClasses) -> list[psutil.Process]:
    server = psutil.Process(run.process.pid)
    return [server, *server.children(recursive=True)]


def megabytes(run: RunningClasses) -> float:
    return sum(process.memory_info().rss for process in processes(run)) / 2**20


def server_seconds(run: RunningClasses) -> float:
    return sum(psutil.Process(run.process.pid).cpu_times()[:2])


def tours_alone(link: str, numbers: range, pause: float) -> tuple[list[float], list[float]]:
    """The clicks and page turns of one pupil after another, each on her first tour."""
    clicks, turns = [], []
    for number in numbers:
        pupil = ScriptedPupil(link, number)
        pupil.join()
        pupil.play(threading.Event(), pause, tours=1)
        assert not pupil.failures, pupil.failures
        pupil.leave()
        clicks, turns = clicks + pupil.replies, turns + pupil.turns
    return clicks, turns


def compare(what: str, alone: Sequence[float], in_class: Sequence[float], target: float) -> None:
    slowing = p95(in_class) / p95(alone)
    figure = f"{in_brief(in_class)}, against {in_brief(alone)} alone: {slowing:.1f} times"
    report(f"{what}, 95th percentile", figure, f"{target} times", slowing <= target)


class Trial:
    """Scripted pupils in every class, a teacher's page for each, and in the first, two real browsers."""

    def __init__(self, run: RunningClasses, browser: Browser, devices: int, pause: float) -> None:
        self.run, self.browser, self.pause = run, browser, pause
        self.names = [each.name for each in run.directory.classes()]
        links = list(map(run.pupils_link, self.names))
        self.link, self._spare = links[0], itertools.count(devices * len(links))
        self.pupils = [ScriptedPupil(links[n // devices], n) for n in range(devices * len(links))]
        self.first_class = self.pupils[:devices]
        tours_alone(self.link, range(1000, 1001), 0.02)  # which warms the server up
        alone = range(1001, 1001 + math.ceil(devices / 10))
        self.clicks_alone, self.turns_alone = tours_alone(self.link, alone, min(pause, PAUSE_ALONE))
        self.zoe = BrowserPupil(new_page(browser), self.link)
        self.browser_turns_alone = [self.zoe.turn(PAUSE_ALONE) for _ in range(4 * (len(SCREENS) - 1))]
        self.teacher = new_page(browser)
        self._open_teachers_pages()

    def joining(self) -> None:
        """Thirty browsers would crowd the cores. So a browser's own part is measured alone, and added."""
        files, one = self.zoe.files, ScriptedPupil(self.link, next(self._spare))
        served_alone = one.join(files)
        one.leave()
        page = new_page(self.browser)
        alone = timed_join(page, self.link, "Yan")
        page.context.close()
        last = max(at_once(lambda pupil: pupil.join(files), self.first_class))
        figure = f"{last:.2f} s, against {served_alone:.2f} s for one: {last / served_alone:.0f} times"
        report(f"All {len(self.first_class)} join at once, the server's part", figure)
        last += alone - served_alone
        figure = f"{last:.1f} s, against {alone:.1f} s for one: {last / alone:.1f} times"
        report(
            "The same, with a browser's own part added", figure, f"{JOINING} times", last <= JOINING * alone
        )

    def kill(self) -> None:
        run, pupils = self.run, self.pupils
        with playing(pupils, min(self.pause, PAUSE_BEFORE_THE_KILL)) as (bell, _):
            time.sleep(SECONDS_TO_THE_KILL)
            doomed = processes(run)
            bell.set()
            for process in doomed:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        run.kill()
        for page in (self.zoe.page, self.teacher):
            page.goto("about:blank")
        lives = [run.directory.named(name)[0].live() for name in self.names]
        lost = sum(each.lost(lives[each.number // len(self.first_class)]) for each in pupils)
        run.start()
        back = sum(at_once(lambda pupil: pupil.name in pupil.device.load().words(), pupils))
        saved = Counter(
            "practice" if step == "practice" else {"go": "goes", "run": "runs"}.get(what, "answers")
            for each in pupils
            for step, what in each.shown_as_saved.elements()
        )
        kinds = ", ".join(f"{count} {kind}" for kind, count in saved.items())
        figure = f"{lost} of {saved.total()} lost ({kinds}); {back} of {len(pupils)} pupils came back"
        report("`kill -9`", figure, "none lost", bool(saved) and not lost and back == len(pupils))
        tours_alone(self.link, range(2000, 2001), 0.02)
        visit(self.zoe.page, self.link)
        self._open_teachers_pages()

    def tour(self) -> None:
        teacher, zoe = self.teacher, self.zoe
        teacher.evaluate(NOTE_ANSWERS)
        began, turns, known = time.time(), [], teacher.evaluate("firstSeen")
        spent = server_seconds(self.run)
        with self._timed(self.pupils) as is_over:
            while not is_over():
                turns.append(zoe.turn(self.pause, answers=True))
        spent, clicks = server_seconds(self.run) - spent, len(self._all(self.pupils, "replies"))
        figure = f"{spent / clicks * 1000:.0f} ms a click, or {spent / (time.time() - began):.0%} of a core"
        report("The server's CPU time, without its workers", figure)
        compare("A click, the server's part", self.clicks_alone, self._all(self.pupils, "replies"), CLICK)
        compare(
            "A page turn, the server's part", self.turns_alone, self._all(self.pupils, "turns"), PAGE_TURN
        )
        compare("A page turn in the browser", self.browser_turns_alone, turns, PAGE_TURN)
        teacher.wait_for_timeout(2 * SECONDS_TO_THE_TEACHER * 1000)
        seen = teacher.evaluate("firstSeen")
        answered = {each.name: each.first_answered for each in self.first_class}
        delays = [
            seen.get(place, math.inf) - at
            for name, answers in (answered | {BROWSERS_NAME: zoe.first_answered}).items()
            for number, at in answers.items()
            if at > began and (place := f"{name}, question {number}") not in known
        ]
        figure = f"{max(delays):.2f} s at worst (median {median(delays):.2f}, of {len(delays)})"
        target = SECONDS_TO_THE_TEACHER
        report("An answer reaches the teacher's page", figure, f"{target} s", max(delays) <= target)

    def arenas(self) -> None:
        players = [ScriptedPupil(self.link, next(self._spare)) for _ in range(ARENAS)]
        for player in players:
            player.join()
            player.start_arena()
        bell = threading.Event()
        with ThreadPoolExecutor(ARENAS) as pool:
            arenas = [pool.submit(player.keep_arena_going, bell) for player in players]
            with self._timed(self.pupils) as is_over:
                while not is_over():
                    self.teacher.wait_for_timeout(500)
            bell.set()
        for player, arena in zip(players, arenas, strict=True):
            arena.result()
            player.leave()
        what = f"A click while {ARENAS} pupils each run 10,000 games"
        compare(what, self.clicks_alone, self._all(self.pupils, "replies"), BESIDE_ARENAS)

    def memory(self, minutes: float) -> None:
        samples, began, pupils = [], time.monotonic(), self.pupils
        with playing(pupils, self.pause * SLOWER_IN_THE_LONG_RUN, reload_after=minutes * 60 / RELOADS):
            for number in range(1, SAMPLES + 1):
                wait = began + minutes * 60 * number / SAMPLES - time.monotonic()
                self.teacher.wait_for_timeout(max(0, wait) * 1000)
                samples.append(megabytes(self.run))
        self.report_size("at its peak", max(samples))
        quarters = [fmean(samples[SAMPLES * n // 4 : SAMPLES * (n + 1) // 4]) for n in range(4)]
        growth, reloads = quarters[3] - quarters[1], sum(pupil.reloads for pupil in pupils)
        figure = f"{growth:+.0f} MB ({', '.join(f'{each:.0f}' for each in quarters)}), with {reloads} reloads"
        what = f"Growth in {minutes:g} minutes, from the second quarter to the last"
        report(what, figure, f"under {MEGABYTES_OF_GROWTH} MB", growth < MEGABYTES_OF_GROWTH)

    def report_size(self, when: str, size: float) -> None:
        target = MEGABYTES_FOR_SEVERAL if self.names[1:] else MEGABYTES_FOR_A_CLASS
        each = " + ".join(f"{process.memory_info().rss / 2**20:.0f}" for process in processes(self.run))
        figure = f"{size:.0f} MB (at the end, {each})"
        report(f"Resident size of all processes, {when}", figure, f"{target} MB", size <= target)

    @contextmanager
    def _timed(self, pupils: Sequence[ScriptedPupil]) -> Iterator[Callable[[], bool]]:
        """Each goes on one tour, with her times noted afresh. Yields whether all are done."""
        for pupil in pupils:
            pupil.replies, pupil.turns = [], []
        with playing(pupils, self.pause, tours=1) as (_, tours):
            yield lambda: all(tour.done() for tour in tours)

    def _all(self, pupils: Sequence[ScriptedPupil], times: str) -> list[float]:
        return [seconds for pupil in pupils for seconds in getattr(pupil, times)]

    def _open_teachers_pages(self) -> None:
        def watch(name: str) -> None:
            with suppress(Exception):  # until the server stops
                teacher = self.run.teacher_of(name)
                while True:
                    teacher.listen(1)
                    teacher.traffic.clear()

        visit(self.teacher, self.run.link_to(self.names[0]))
        for name in self.names[1:]:
            threading.Thread(target=watch, args=[name], daemon=True).start()


def measure(trial: Trial, parts: Sequence[str], minutes: float) -> None:
    if "joining" in parts:
        trial.joining()
    for pupil in trial.pupils:
        if not pupil.device.socket:
            pupil.join()
    for name, part in (("kill", trial.kill), ("tour", trial.tour), ("arenas", trial.arenas)):
        if name in parts:
            part()
    if "memory" in parts:
        trial.memory(minutes)
    else:
        trial.report_size("after these parts", megabytes(trial.run))
    failures = [failure for pupil in trial.pupils for failure in pupil.failures]
    report("Actions that failed", str(len(failures)), "none", not failures)
    print(*failures[:10], trial.run.log.read_text()[-3000:], sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=1)
    parser.add_argument("--devices", type=int, default=30, help="in each class, besides the two browsers")
    parser.add_argument("--minutes", type=float, default=20, help="how long memory is watched")
    parser.add_argument("--pause", type=float, default=PAUSE, help="mean seconds between a device's clicks")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="run only these")
    options = parser.parse_args()
    print(
        f"| {options.classes} × {options.devices} devices | Figure | Target | |\n|---|---|---|---|",
        flush=True,
    )
    with tempfile.TemporaryDirectory() as folder:
        directory = ClassDirectory(Path(folder, "data"))
        for number in range(options.classes):
            live = directory.make(f"Class {number + 1}").live()
            for plan in (ARENA_PLAN, PLAN):
                live.set_open(plan.id)
        with RunningClasses(Path(folder)) as run, launch_chromium() as browser:
            assert browser, "This needs Chromium."
            measure(Trial(run, browser, options.devices, options.pause), options.parts, options.minutes)


if __name__ == "__main__":
    main()
