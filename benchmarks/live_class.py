"""A whole class on one server, on loopback: python -m benchmarks.live_class [--devices N] [--minutes M]

It needs Linux and Chromium, and takes about half an hour. docs/live-class.md has the method.
"""

import argparse
import itertools
import math
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser, Page

from benchmarks.scripted_pupil import PLAN, SCREENS, ScriptedPupil
from muppetnb.classes import LiveClass
from muppetnb.lessons.kinds.check import Check
from muppetnb.storage.place import Folder
from tests.browser.jupyter import LAPTOP, PATIENCE, launch_chromium
from tests.live.serving import RunningClass, join

MOST_SLOWING, SECONDS_TO_THE_TEACHER, SECONDS_TO_PROGRESS, MEGABYTES, MEGABYTES_OF_GROWTH = 3, 2, 1, 90, 1
PAUSE, PAUSE_ALONE, PAUSE_BEFORE_THE_KILL = 3, 0.3, 1
"""The mean seconds between one device's clicks."""
SLOWER_IN_THE_LONG_RUN = 5 / 3
SECONDS_TO_THE_KILL, RELOADS, SAMPLES = 20, 7, 60
BROWSERS_NAME = "Zoe"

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
        visit(page, link)
        join(page, BROWSERS_NAME)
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


def processes(run: RunningClass) -> list[psutil.Process]:
    server = psutil.Process(run.process.pid)
    return [server, *server.children(recursive=True)]


def replies_alone(link: str, numbers: range) -> list[float]:
    """One pupil after another, each on her first tour."""
    replies = []
    for number in numbers:
        pupil = ScriptedPupil(link, number)
        pupil.join([])
        pupil.play(threading.Event(), PAUSE_ALONE, tours=1)
        assert not pupil.failures, pupil.failures
        pupil.device.request(f"voila/api/shutdown/{pupil.device.kernel_id}", "POST")
        pupil.device.hang_up()
        replies += pupil.replies
    return replies


def joining(pupils: Sequence[ScriptedPupil], files: Sequence[str]) -> None:
    progress, inside = zip(*at_once(lambda pupil: pupil.join(files), pupils), strict=True)
    target, slowest = SECONDS_TO_PROGRESS, max(progress)
    report("Joining at once: the last to see progress", f"{slowest:.2f} s", f"{target} s", slowest <= target)
    report("Joining at once: the last is in", f"{max(inside):.1f} s (the first, {min(inside):.1f} s)")


def killing(run: RunningClass, pupils: Sequence[ScriptedPupil], pages: Sequence[Page]) -> None:
    with playing(pupils, PAUSE_BEFORE_THE_KILL) as (bell, _):
        time.sleep(SECONDS_TO_THE_KILL)
        doomed = processes(run)
        bell.set()
        for process in doomed:
            with suppress(psutil.NoSuchProcess):
                process.kill()
    run.kill()
    for page in pages:
        page.goto("about:blank")
    run.start()
    back = sum(at_once(lambda pupil: pupil.name in pupil.device.load().words(), pupils))
    live = LiveClass(Folder(run.folder), run.name)
    lost, saved = sum(each.lost(live) for each in pupils), sum(each.shown_as_saved.total() for each in pupils)
    figure = f"{lost} of {saved} lost; {back} of {len(pupils)} pupils came back"
    report("`kill -9`: answers, goes and runs", figure, "none lost", not lost and back == len(pupils))


def compare(what: str, alone: Sequence[float], in_class: Sequence[float]) -> None:
    slowing = p95(in_class) / p95(alone)
    report(f"{what}, 95th percentile, alone", in_brief(alone))
    figure = f"{in_brief(in_class)}: {slowing:.1f} times"
    report(f"{what}, 95th percentile, in class", figure, f"{MOST_SLOWING} times", slowing <= MOST_SLOWING)


def one_tour(
    pupils: Sequence[ScriptedPupil], zoe: BrowserPupil, teacher: Page, pause: float
) -> tuple[list[float], list[float], list[float]]:
    """The seconds of each click, of each of the browser's turns, and of each answer's way to the teacher."""
    teacher.evaluate(NOTE_ANSWERS)
    for pupil in pupils:
        pupil.replies.clear()
    began, turns, known = time.time(), [], teacher.evaluate("firstSeen")
    with playing(pupils, pause, tours=1) as (_, tours):
        while not all(tour.done() for tour in tours):
            turns.append(zoe.turn(pause, answers=True))
    teacher.wait_for_timeout(2 * SECONDS_TO_THE_TEACHER * 1000)
    seen = teacher.evaluate("firstSeen")
    answered = {each.name: each.first_answered for each in pupils} | {BROWSERS_NAME: zoe.first_answered}
    delays = [
        seen.get(place, math.inf) - at
        for name, answers in answered.items()
        for number, at in answers.items()
        if at > began and (place := f"{name}, question {number}") not in known
    ]
    return [reply for pupil in pupils for reply in pupil.replies], turns, delays


class Memory(NamedTuple):
    """In megabytes, by process id."""

    pss: dict[int, float]
    rss: dict[int, float]

    @classmethod
    def of(cls, run: RunningClass) -> "Memory":
        memory = cls({}, {})
        for process in processes(run):
            with suppress(psutil.Error):  # a kernel whose page was reloaded
                info = process.memory_full_info()
                memory.pss[process.pid], memory.rss[process.pid] = info.pss / 2**20, info.rss / 2**20
        return memory


def report_size(when: str, samples: Sequence[Memory], devices: int) -> None:
    pss = max(sum(each.pss.values()) for each in samples) / devices
    rss = max(sum(each.rss.values()) for each in samples) / devices
    figure = f"{pss:.0f} MB by PSS ({rss:.0f} by RSS, which counts shared pages again for each kernel)"
    report(f"Memory for each device, {when}", figure, f"{MEGABYTES} MB by PSS", pss <= MEGABYTES)


def long_run(
    run: RunningClass, pupils: Sequence[ScriptedPupil], teacher: Page, minutes: float, pause: float
) -> None:
    samples, began = [], time.monotonic()
    with playing(pupils, pause * SLOWER_IN_THE_LONG_RUN, reload_after=minutes * 60 / RELOADS):
        for number in range(1, SAMPLES + 1):
            teacher.wait_for_timeout(
                max(0, began + minutes * 60 * number / SAMPLES - time.monotonic()) * 1000
            )
            samples.append(Memory.of(run))
            if number % (SAMPLES // 4) == 0:
                pss = fmean(sum(each.pss.values()) for each in samples[-SAMPLES // 4 :]) / len(pupils)
                figure = f"{pss:.1f} MB, in {len(samples[-1].pss)} processes"
                report(f"Mean PSS for each device, up to minute {minutes * number / SAMPLES:g}", figure)
    report_size("at its peak", samples, len(pupils))
    early, late = samples[SAMPLES // 4 : SAMPLES // 2], samples[-SAMPLES // 4 :]

    def growth(size: Callable[[Memory], float]) -> float:
        return fmean(map(size, late)) - fmean(map(size, early))

    each = growth(lambda memory: sum(memory.pss.values())) / len(pupils)
    figure = f"{each:+.1f} MB for each device, with {sum(pupil.reloads for pupil in pupils)} reloads"
    target = MEGABYTES_OF_GROWTH
    report("Growth, from the second quarter to the last", figure, f"under {target} MB", each < target)
    lasting = set(early[0].pss).intersection(*(memory.pss for memory in samples)) - {run.process.pid}
    kernels = [growth(lambda memory, id=id: memory.pss[id]) for id in lasting]
    report("The same, for the server alone", f"{growth(lambda memory: memory.pss[run.process.pid]):+.1f} MB")
    figure = f"median {median(kernels):+.1f} MB, most {max(kernels):+.1f}, of {len(kernels)}"
    report("The same, for each other process that lasted throughout", figure)


def measure(run: RunningClass, browser: Browser, devices: int, minutes: float, pause: float) -> None:
    link = run.pupils_link
    alone = replies_alone(link, range(devices, devices + math.ceil(min(devices, 30) / 10)))
    zoe = BrowserPupil(new_page(browser), link)
    turns_alone = [zoe.turn(PAUSE_ALONE) for _ in range(4 * (len(SCREENS) - 1))]
    visit(teacher := new_page(browser), run.teachers_link)

    pupils = [ScriptedPupil(link, number) for number in range(devices)]
    joining(pupils, zoe.files)
    killing(run, pupils, [zoe.page, teacher])
    visit(zoe.page, link)
    visit(teacher, run.teachers_link)

    clicks, turns, delays = one_tour(pupils, zoe, teacher, pause)
    compare("A click's reply", alone, clicks)
    compare("A page turn in the browser", turns_alone, turns)
    figure = f"{max(delays):.2f} s at worst (median {median(delays):.2f}, of {len(delays)})"
    target = SECONDS_TO_THE_TEACHER
    report("An answer reaches the teacher's page", figure, f"{target} s", max(delays) <= target)
    report_size("after one tour", [Memory.of(run)], devices)

    long_run(run, pupils, teacher, minutes, pause)
    failures = [failure for pupil in pupils for failure in pupil.failures]
    report("Actions that failed", str(len(failures)), "none", not failures)
    print(*failures[:10], run.log.read_text()[-3000:], sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--devices", type=int, default=30, help="how many, besides the two browsers")
    parser.add_argument("--minutes", type=float, default=20, help="how long memory is watched")
    parser.add_argument("--pause", type=float, default=PAUSE, help="mean seconds between a device's clicks")
    options = parser.parse_args()
    print(f"| {options.devices} devices | Figure | Target | |\n|---|---|---|---|", flush=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        RunningClass(Path(folder), f"--lesson={PLAN.id}") as run,
        launch_chromium() as browser,
    ):
        assert browser, "This needs Chromium."
        measure(run, browser, options.devices, options.minutes, options.pause)


if __name__ == "__main__":
    main()
