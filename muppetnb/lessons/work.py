"""Everything that one pupil has done in one lesson, as a file and as a code."""

import json
import secrets
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from muppetnb.errors import Refusal, SaveError
from muppetnb.lessons.questions import MAX_WRITING
from muppetnb.lessons.stations import Score
from muppetnb.storage import codes
from muppetnb.text import quoted

FORMAT = 1
LESSONS = range(1, 10)
MAX_FILE_BYTES = 500_000
MAX_NAME = 60
MAX_TRIES = 30  # kept for each question
MAX_ENTRIES = 100
MAX_COUNT = 1_000_000_000


@dataclass
class Answer:
    tries: list[str] = field(default_factory=list)
    hints: int = 0
    shown: bool = False
    """The pupil asked to see the answer."""


@dataclass
class Work:
    lesson: int
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    """Random, so that a tally knows the same work again without knowing whose it is."""
    revision: int = 0
    name: str = ""
    answers: dict[str, Answer] = field(default_factory=dict)
    counts: dict[str, dict[str, int]] = field(default_factory=dict)
    """For each board, how many goes ended each way."""
    runs: dict[str, Score] = field(default_factory=dict)
    """For each simulation, the biggest run."""
    design: dict[str, str] = field(default_factory=dict)
    """The settings of a pupil's own game, and how its last test went."""

    @property
    def code(self) -> str:
        return codes.pack("MNBWORK", self._data())

    def to_json(self) -> str:
        return json.dumps(self._data(), indent=1) + "\n"

    @classmethod
    def from_code(cls, text: str) -> Self:
        return cls._from_data(codes.unpack("MNBWORK", text), "This code")

    @classmethod
    def from_json(cls, text: str, source: str) -> Self:
        return cls._from_data(codes.parse_json(text, source), source)

    def _data(self) -> dict[str, Any]:
        return {"muppetnb": "work", "format": FORMAT} | asdict(self)

    @classmethod
    def _from_data(cls, data: Any, source: str) -> Self:
        _check_kind(data, source)
        try:
            return cls(
                lesson=_whole(data["lesson"], "lesson", LESSONS),
                id=_text(data["id"], "id"),
                revision=_whole(data["revision"], "revision"),
                name=_text(data["name"], "name"),
                answers={key: _answer(value) for key, value in _entries(data["answers"], "answers")},
                counts={
                    key: {outcome: _whole(n, "count") for outcome, n in _entries(counts, "counts")}
                    for key, counts in _entries(data["counts"], "counts")
                },
                runs={key: _score(value) for key, value in _entries(data["runs"], "runs")},
                design={
                    key: _text(v, "design", MAX_WRITING) for key, v in _entries(data["design"], "design")
                },
            )
        except KeyError as missing:
            raise SaveError(f"{source} has been changed: {missing} is missing.") from None
        except ValueError as fault:
            raise SaveError(f"{source} has been changed: {fault}.") from None


def _check_kind(data: Any, source: str) -> None:
    kind = data.get("muppetnb") if isinstance(data, dict) else None
    if kind != "work":
        raise SaveError(f"{source} is {'a saved game, ' if kind == 'game' else ''}not a lesson's hand-in.")
    codes.check_format(data.get("format"), FORMAT, source)


def _whole(value: Any, what: str, allowed: range = range(MAX_COUNT + 1)) -> int:
    if type(value) is not int or value not in allowed:
        raise Refusal(f"its {what} can't be {quoted(value)}")
    return value


def _text(value: Any, what: str, longest: int = MAX_NAME) -> str:
    if not isinstance(value, str) or len(value) > longest:
        raise Refusal(f"its {what} must be text of at most {longest:,} characters")
    value.encode()  # JSON can hold half a character, which no page can show
    return value


def _entries(value: Any, what: str) -> list[tuple[str, Any]]:
    if not isinstance(value, dict) or len(value) > MAX_ENTRIES:
        raise Refusal(f"its {what} must be a table of at most {MAX_ENTRIES} entries")
    return [(_text(key, what), entry) for key, entry in value.items()]


def _answer(value: Any) -> Answer:
    match value:
        case {"tries": list(tries), "hints": hints, "shown": bool(shown)} if len(tries) <= MAX_TRIES:
            return Answer([_text(t, "answer", MAX_WRITING) for t in tries], _whole(hints, "hints"), shown)
    raise Refusal(f"{quoted(value)} is not an answer")


def _score(value: Any) -> Score:
    match value:
        case [hits, tries] if _whole(hits, "run") <= _whole(tries, "run"):
            return Score(hits, tries)
    raise Refusal(f"{quoted(value)} is not the result of a simulation")
