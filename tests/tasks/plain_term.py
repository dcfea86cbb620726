"""A plain model of a class's assignments and tests. It uses none of the package."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

QUIZ_WORTH = {"red": 2, "likelier": 1}
TARGET = 2


class Job(NamedTuple):
    title: str
    kind: str  # "test", "lesson" or "skills"
    set_at: int
    only: tuple = ()
    seconds: int = 0


class Try(NamedTuple):
    time: int
    key: str
    right: bool | None
    """None for being shown the solution."""


@dataclass(eq=False)
class Script:
    """One person's part in one job."""

    has_begun: bool = False
    is_handed_in: bool = False
    used: int = 0
    extra: int = 0
    answers: dict = field(default_factory=dict)
    """Each label's text, and what that earns by itself."""
    marks: dict = field(default_factory=dict)
    """Each label's text when the teacher marked it, and her mark."""
    back_at: int = 0
    tried: set = field(default_factory=set)

    @property
    def fullness(self):
        return len(self.tried | set(self.marks)), self.has_begun, self.back_at

    def typed(self, label):
        return self.answers.get(label, ("",))[0]

    def earned(self, label):
        text, mark = self.marks.get(label, (None, None))
        return mark if text == self.typed(label) else self.answers.get(label, ("", 0))[1]

    def left(self, job):
        return job.seconds + self.extra - self.used

    def state(self, job):
        if not self.has_begun:
            return "ON_PAPER" if self.marks else "NOT_BEGUN"
        return "HANDED_IN" if self.is_handed_in else "SITTING" if self.left(job) > 0 else "TIME_UP"


@dataclass(eq=False)
class Person:
    id: str
    name: str
    merged_into: "Person | None" = None
    tries: list = field(default_factory=list)
    scripts: dict = field(default_factory=lambda: defaultdict(Script))

    @property
    def pupil(self):
        return self.merged_into.pupil if self.merged_into else self


class PlainTerm:
    def __init__(self, people):
        self.people, self.jobs, self.open, self.is_paused = people, [], set(), False

    @property
    def pupils(self):
        return [each for each in self.people if not each.merged_into]

    def parts(self, pupil):
        return [each for each in self.people if each.pupil is pupil.pupil]

    def jobs_of(self, pupil, *kinds):
        def is_hers(job):
            is_set = not job.only or {*job.only} & {*self.parts(pupil)}
            return is_set or self.script(pupil, job).state(job) != "NOT_BEGUN"

        return [each for each in self.jobs if is_hers(each) and (each.kind in kinds or not kinds)]

    def script(self, pupil, job):
        """Of two who are merged, the fuller counts. If they are level, that of the name that is kept does."""
        scripts = [
            each.scripts[job]
            for each in sorted(self.parts(pupil), key=lambda each: (each is not pupil.pupil, each.id))
        ]
        return max(scripts, key=lambda each: each.fullness)

    def running(self, pupil):
        return [job for job in self.jobs_of(pupil, "test") if self.script(pupil, job).state(job) == "SITTING"]

    def under_way(self):
        scripts = (each for person in self.people for each in person.scripts.items())
        return [(job, script) for job, script in scripts if script.state(job) == "SITTING"]

    def wait(self, seconds):
        for job, script in () if self.is_paused else self.under_way():
            script.used += min(seconds, script.left(job))

    def verdicts(self, pupil, since=0, until=0):
        """For each question first tried in that time, whether she got it right before seeing it solved."""
        found, seen, earlier = {}, set(), set()
        for time, key, right in sorted(
            {each for part in self.parts(pupil) for each in part.tries}, key=lambda each: each[:2]
        ):
            if right is None:
                seen.add(key)
            elif time < since:
                earlier.add(key)
            elif key not in earlier and time <= (until or time):
                found[key] = found.get(key) or (right and key not in seen)
        return found

    def lesson_mark(self, pupil, until=0):
        found = self.verdicts(pupil, 0, until)
        marks = [worth * found[key] for key, worth in QUIZ_WORTH.items() if key in found]
        return sum(marks) if marks else None

    def mark(self, pupil, job):
        script = self.script(pupil, job)
        if job.kind == "lesson":
            return self.lesson_mark(pupil, script.back_at)
        if job.kind == "skills":
            found = self.verdicts(pupil, job.set_at, script.back_at)
            rights = [right for key, right in found.items() if key not in QUIZ_WORTH]
            return min(sum(rights), TARGET) if rights else None
        if script.state(job) in ("NOT_BEGUN", "SITTING"):
            return None
        return sum(map(script.earned, script.answers | script.marks))
