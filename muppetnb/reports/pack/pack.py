"""The teacher's pack. It holds the answers, so it never goes into the pupils' folder."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from muppetnb.classes.directory import ClassDirectory
from muppetnb.classes.library import LessonLibrary
from muppetnb.course import plans
from muppetnb.engine.art.printables import PAPERS, TallySheet, printed_games, printed_name, tally_sheets_pdf
from muppetnb.engine.definition import registered_games
from muppetnb.errors import Refusal
from muppetnb.exercises.sheets import for_the_pack
from muppetnb.language import N_, tr
from muppetnb.language.cells import with_language
from muppetnb.lessons.file.reader import own_lesson
from muppetnb.lessons.notebook import FOLDED, as_notebook, code_cell, text_cell
from muppetnb.lessons.plan import LessonPlan
from muppetnb.lessons.printed import printed_page
from muppetnb.lessons.prose import plain
from muppetnb.markup import html
from muppetnb.reports.pack.curriculum import UNTRIED, curriculum
from muppetnb.reports.pack.documents import FRONT_PAGE, GUIDES, document_page, guide_page
from muppetnb.reports.pack.folder import Refreshed, refresh
from muppetnb.reports.pack.guides import guide_html
from muppetnb.reports.pack.own_lessons import OWN, add_to_list, lesson_files
from muppetnb.reports.pack.worksheets import worksheet_html

RESULTS = "class-results.ipynb"

_Maker = Callable[[], str | bytes]

_INSTRUCTIONS = N_(
    """# The markbook

Choose **Run ▸ Run All Cells**, and pick the class. Under **Tally and codes**, type each group's result, paste
or upload a spreadsheet, or paste the pupils' codes, as many at once as you like.

That tab can go on the projector: the exact answer and the pupils' answers stay hidden until you ask for them.
"""
)
_RESULTS_CODE = """import muppetnb as mnb
from muppetnb.reports.pack.own_lessons import pack_markbook

# With trust=True, the Python files beside your own lessons are run.
pack_markbook(trust={trust})"""


def write_pack(
    folder: str | os.PathLike[str], lessons: Iterable[str | os.PathLike[str]] = (), trust: bool = False
) -> Refreshed:
    """Write or refresh the pack. It remembers where the files of own `lessons` are, and reads them again."""
    home = Path(folder).expanduser().resolve()
    added = [Path(file).expanduser().resolve() for file in lessons]
    own = _own_plans(home, added, trust)
    games = printed_games()
    files: dict[str, str | bytes | None] = {name: make() for name, make in _pages(own, home, games).items()}
    files |= {**games, **for_the_pack(), RESULTS: _results_notebook(trust)}
    for file in (each for each in added if each.parent != home / OWN):  # earlier packs held copies
        files |= {f"{OWN}/{file.stem}{ending}": None for ending in (".md", ".py")}
    home.mkdir(parents=True, exist_ok=True)
    done = refresh(home, files)
    if added:
        add_to_list(home, added)
    return done


def pack_file(home: Path, name: str) -> bytes | None:
    """One file of the pack, made when a server is asked for it. `home` is the teacher's own folder."""
    pages = _pages(list(LessonLibrary(ClassDirectory(home)).plans().values()), None, _game_titles())
    content: str | bytes | None
    if name in pages:
        content = pages[name]()
    elif name.startswith("practice/"):
        content = for_the_pack().get(name)
    else:
        content = printed_games().get(name) if name in _game_titles() else None
    return content.encode() if isinstance(content, str) else content


def _pages(own: Sequence[LessonPlan], folder: Path | None, games: Iterable[str]) -> dict[str, _Maker]:
    """What makes each file that has to do with lessons. A pack that is served has no `folder`."""
    shelves = {
        tr("The course"): [(plan, f"lessons/{plan.stem}") for plan in plans()],
        tr("Your own lessons"): [(plan, f"{OWN}/{plan.stem}") for plan in own],
    }
    pages: dict[str, _Maker] = {
        FRONT_PAGE: partial(_front_page, folder, shelves, games),
        **{f"{name}.html": partial(guide_page, name) for name in GUIDES},
        "curriculum.html": lambda: document_page(curriculum(lambda plan: f"lessons/{plan.stem}-guide.html")),
        "tally-sheets.pdf": lambda: tally_sheets_pdf(_tally_sheets([*plans(), *own])),
    }
    for plan, stem in (each for shelf in shelves.values() for each in shelf):
        pages[f"{stem}-guide.html"] = partial(guide_html, plan, f"../{FRONT_PAGE}")
        pages[f"{stem}-worksheet.html"] = partial(worksheet_html, plan)
        pages[f"{stem}-key.html"] = partial(worksheet_html, plan, key=True)
    return pages


def write_results(pack: Path, trust: bool = False) -> Refreshed:
    """Refresh only the notebook that shows the markbook."""
    return refresh(pack, {RESULTS: _results_notebook(trust)})


def _results_notebook(trust: bool) -> str:
    code = with_language(_RESULTS_CODE.format(trust=trust))
    return as_notebook([text_cell(tr(_INSTRUCTIONS)), code_cell(code, FOLDED)])


def _own_plans(home: Path, added: Sequence[Path], trust: bool) -> list[LessonPlan]:
    if len({file.stem.casefold() for file in added}) < len(set(added)):
        raise Refusal(tr("Two of those lessons' files have the same name. Rename one."))
    own: dict[str, tuple[Path, LessonPlan]] = {}
    for file in lesson_files(home, added):
        plan = own_lesson(file, trust)
        if (first := own.setdefault(plan.id, (file, plan))[0]) != file:
            raise Refusal(
                tr(
                    "{file} has the id {id!r}, and so has {other}. Change one, or move it away.",
                    file=file,
                    id=plan.id,
                    other=first,
                )
            )
    return [plan for _, plan in own.values()]


def _game_titles() -> dict[str, str]:
    """By the names of their printed files."""
    return {
        printed_name(id, paper): tr(
            "{game}, to play on paper ({paper})", game=game.game.board_kind.title, paper=paper
        )
        for id, game in registered_games().items()
        for paper in PAPERS
    }


def _front_page(folder: Path | None, shelves: Mapping[str, object], printed: Iterable[str]) -> str:
    template = Path(__file__).with_name("front_page.html").read_text(encoding="utf-8")
    games = {name: _game_titles()[name] for name in printed}
    body = html(template, shelves=shelves, games=games, untried=tr(UNTRIED), folder=folder and f'"{folder}"')
    return printed_page(tr("The teacher's pack"), body)


def _tally_sheets(lessons: Iterable[LessonPlan]) -> list[TallySheet]:
    return [
        TallySheet(
            plan.full_title,
            next((plain(q.prompt) for q in plan.questions if q.is_guess), tr("What do you expect?")),
            plain(plan.notes.real_dice)
            or tr("Count the {measure} as successes.", measure=plan.measure.in_a_sentence),
        )
        for plan in lessons
        if plan.pools
    ]
