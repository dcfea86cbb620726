"""A lesson's pages, cut into screens that a small laptop shows whole. Room is reckoned in lines of text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from muppetnb.lessons.pictures import LOADED
from muppetnb.lessons.plan import LessonPage, LessonPlan
from muppetnb.lessons.prose import MARKDOWN, plain
from muppetnb.lessons.questions import Question
from muppetnb.lessons.step import CodeCell, Learned, LessonStep, Passage

LINES = 19
LETTERS_IN_A_LINE = 105
BESIDE_A_TALL_STEP = 3
BESIDE_A_QUESTION = 7
_GAP = 0.4
_PICTURE = 5
_FOR_A_PICTURE = 3  # or a picture with one line of text would be parted from its question
_EXTRA = {"tr_open": 0.4, "heading_open": 0.6, "table_open": 0.6}


@dataclass(frozen=True)
class LessonScreen:
    id: str
    """It is made from the ids of steps, so that a bookmark outlasts a rewording."""
    page: int
    """Its place in the plan's pages."""
    title: str
    blocks: Sequence[Passage | LessonStep] = ()

    @property
    def steps(self) -> list[LessonStep]:
        return [block for block in self.blocks if isinstance(block, LessonStep)]

    @property
    def has_parts(self) -> bool:
        """It holds a question in parts, with all the text that leads up to them."""
        return any(isinstance(step, Question) and step.part for step in self.steps)

    @property
    def lines_of_text(self) -> int:
        return round(_lines(self.blocks))


def is_for_the_notebook(page: LessonPage) -> bool:
    """A page of code to try. One that has a step as well keeps its place, and only its code is left out."""
    return not page.steps and any(isinstance(block, CodeCell) for block in page.blocks)


def screens(plan: LessonPlan) -> list[LessonScreen]:
    found: list[LessonScreen] = []
    last_step, since = "", 0
    for number, page in enumerate(plan.pages):
        for blocks in () if is_for_the_notebook(page) else _cut(page, plan):
            keys = [block.key for block in blocks if isinstance(block, LessonStep)]
            last_step, since = (keys[-1], 0) if keys else (last_step, since + 1)
            found.append(LessonScreen(f"{last_step}/{since}", number, page.title or plan.full_title, blocks))
    return found


def _cut(page: LessonPage, plan: LessonPlan) -> list[list[Passage | LessonStep]]:
    """Each step takes as much of the text before it as there is room for. A question's parts take it all."""
    cut: list[list[Passage | LessonStep]] = []
    text: list[Passage] = []
    parts = {
        step.key: plan.numbers[step.key] for step in page.steps if isinstance(step, Question) and step.part
    }
    last_parts, is_within_parts = {number: key for key, number in parts.items()}.values(), False
    for block in page.blocks:
        if isinstance(block, Passage):
            text += [block] if isinstance(block, Learned) else map(Passage, _paragraphs(block.text))
        elif isinstance(block, LessonStep) and (is_within_parts or block.key in parts):
            if not (is_within_parts or (cut and not text and _has_room_for_a_question(cut[-1]))):
                boxes = max((at + 1 for at, each in enumerate(text) if isinstance(each, Learned)), default=0)
                cut, text = [*cut, *_text_alone(text[:boxes]), []], text[boxes:]
            cut[-1] += [*text, block]
            text, is_within_parts = [], block.key not in last_parts
        elif isinstance(block, LessonStep):
            if cut and not text and not block.is_tall and _has_room_for_a_question(cut[-1]):
                cut[-1].append(block)
                continue
            lead: list[Passage] = []
            while text and _fits([text[-1], *lead, block]):
                lead.insert(0, text.pop())
            cut += [*_text_alone(text), [*lead, block]]
            text = []
    if cut and _fits([*cut[-1], *text]):
        cut[-1] += text
        return cut
    return cut + _text_alone(text)


def _has_room_for_a_question(blocks: Sequence[Passage | LessonStep]) -> bool:
    """A question stands beside the picture that it follows."""
    return isinstance(blocks[-1], LessonStep) and blocks[-1].is_picture


def _fits(blocks: Sequence[Passage | LessonStep]) -> bool:
    tall = any(isinstance(block, LessonStep) and block.is_tall for block in blocks)
    has_picture = any(isinstance(block, Passage) and LOADED.search(block.text) for block in blocks)
    room = BESIDE_A_TALL_STEP if tall else BESIDE_A_QUESTION + _FOR_A_PICTURE * has_picture
    return _lines(blocks) <= room + _GAP and not any(isinstance(block, Learned) for block in blocks)


def _text_alone(text: Sequence[Passage]) -> list[list[Passage | LessonStep]]:
    cut: list[list[Passage | LessonStep]] = []
    for passage in text:
        if not cut or _lines([*cut[-1], passage]) > LINES:
            cut.append([])
        cut[-1].append(passage)
    return cut


def _paragraphs(text: str) -> Iterator[str]:
    """A list or a table is one. A heading, or a line that ends in a colon, stays with what follows."""
    lines, start = text.split("\n"), 0
    for token in MARKDOWN.parse(text):
        if token.level == 0 and token.map and token.type != "heading_open":
            paragraph = "\n".join(lines[start : token.map[1]])
            if not paragraph.rstrip().endswith(":"):
                start = token.map[1]
                yield paragraph
    if rest := "\n".join(lines[start:]).strip():
        yield rest


def _lines(blocks: Sequence[Passage | LessonStep]) -> float:
    passages = [block for block in blocks if isinstance(block, Passage)]
    return sum(_lines_in(passage.text) + 3 * isinstance(passage, Learned) for passage in passages)


def _lines_in(text: str) -> float:
    lines, row = _GAP, None
    for token in MARKDOWN.parse(text):
        lines += _EXTRA.get(token.type, 0)
        if token.type == "tr_open":
            row = ""
        elif token.type == "tr_close":
            lines, row = lines + _wrapped(row or ""), None
        elif token.type == "inline" and row is not None:
            row += f"{token.content} | "
        elif token.type == "inline":
            lines += _wrapped(token.content) + token.content.count("$$")
            lines += _PICTURE * sum(each.type == "picture" for each in token.children or ())
        elif token.type in ("fence", "code_block"):
            lines += token.content.count("\n")
    return lines


def _wrapped(text: str) -> int:
    return max(1, ceil(len(plain(text)) / LETTERS_IN_A_LINE))
