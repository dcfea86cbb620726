"""The course's pictures, names and units in Spanish."""

import pytest

from muppetnb.charts.classroom import grid
from muppetnb.cli import main
from muppetnb.course import plan
from muppetnb.language import speaking
from muppetnb.lessons.file.reader import read_source, words_to_translate
from muppetnb.lessons.file.translation import NAMES
from muppetnb.lessons.workbook import Workbook
from tests.lessons.pupils import right_answer, store_in

LONG = "words that are far longer than their English"


@pytest.mark.parametrize(("title", "cell", "note"), [(LONG, "a", ""), ("a", LONG, ""), ("a", "b", LONG)])
def test_a_table_widens_to_fit_its_words(title, cell, note):
    figure = grid(title, [["", cell]], (40, 30), note)._figure
    assert figure.axes[0].texts
    for text in figure.axes[0].texts:
        assert 0 <= (place := text.get_window_extent()).x0 <= place.x1 <= figure.bbox.width


def test_a_lesson_based_on_ours_lists_our_names_for_translators(tmp_path):
    assert main(["lesson", "copy", "5", str(file := tmp_path / "mine.md")]) == 0
    assert (NAMES, "three misses") in words_to_translate(read_source(file, False))


def test_a_picture_is_worded_for_the_page_that_draws_it():
    for tag, words in [("es", "de distancia 3, 4/15"), ("en", "from 3 away, 4/15")]:
        with speaking(tag):
            assert words in plan(7).step("chain").chart("As a table").description


@pytest.mark.parametrize(
    ("number", "key", "typed"),
    [
        (5, "exit-archer", "0,128"),
        (6, "count", "80 turnos"),
        (6, "exit-test", "18 de cada 116"),
        (7, "at-the-well", "2,98 turnos"),
        (7, "exit-route", "17 minutos"),
        (8, "enough", "2.500 partidas"),
        (8, "exit-poll", "400 personas"),
        (9, "limit", "35,3%"),
    ],
)
def test_an_answer_may_use_the_words_of_its_spanish_question(number, key, typed):
    with speaking("es-ES"):
        book = Workbook(plan(number), store_in(None))
        question = book.plan.step(key)
        for need in question.needs:
            book.answer(earlier := book.plan.step(need), right_answer(earlier))
        book.answer(question, typed)
    assert plan(number).step(key).attempt(book.work).right
