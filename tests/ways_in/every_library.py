"""A script that puts each library to work, for an environment that has no pytest. It writes in its folder."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl

import muppetnb as mnb
from muppetnb.chance import progress
from muppetnb.lessons.file.reader import read_lesson
from muppetnb.pages.app import App
from muppetnb.pages.teacher.invitation import Invitation, invitation_card
from muppetnb.reports.pack.guides import guide_html

SOCKS = Path(__file__).parents[1] / "cases/socks.md"


def stills():
    for game in (mnb.MuppetShow(seed=1), mnb.FraggleRock(seed=1)):
        data, _ = game._repr_mimebundle_()
        assert len(data["image/png"]) > 10_000


def charts():
    jump = mnb.well_jump()
    for chart in (
        jump.plot("pool"),
        jump.simulate(1000, seed=1).plot(),
        mnb.Die(range(1, 7)).total(9).plot(),
    ):
        assert chart.png.startswith(b"\x89PNG")
        assert chart.pdf.startswith(b"%PDF")
        assert "<text" in chart.svg


def a_lesson_from_its_file_to_the_markbook():
    lesson = mnb.lesson(SOCKS)
    assert "<mtext>match</mtext>" in guide_html(read_lesson(SOCKS))
    lesson.answer("guess", "1/2")
    lesson.record("drawer", [("red", "red"), ("red", "blue")])
    book = mnb.markbook("8B", lessons=[SOCKS])
    book.add(lesson.code)

    spreadsheet = openpyxl.Workbook()
    spreadsheet.active.append(["Group", "Successes", "Tries"])
    spreadsheet.active.append(["Zoë", 8, 20])
    spreadsheet.save("8B.xlsx")
    book.add("8B.xlsx", lesson="socks")
    assert book.pooled("socks") == (9, 22)


def a_tournament_with_a_progress_bar():
    progress.QUIET_SECONDS = 0
    with ThreadPoolExecutor(1) as executor:
        played = mnb.tournament(
            mnb.MuppetShow, ["greedy", lambda view: view.options[0]], 4, executor=executor
        )
    assert len(played.results) == 4


def pages():
    App().enter("fraggle-rock")
    assert "data:image/svg+xml" in invitation_card(Invitation("http://127.0.0.1/", False, 30))


if __name__ == "__main__":
    stills()
    charts()
    a_lesson_from_its_file_to_the_markbook()
    a_tournament_with_a_progress_bar()
    pages()
