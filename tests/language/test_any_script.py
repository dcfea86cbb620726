"""Every lesson in a made-up language that is written right to left, and the maths inside its sentences."""

import pytest

from muppetnb import course
from muppetnb.charts.classroom import dot_plot
from muppetnb.language import speaking
from muppetnb.language.bidi import maths_isolated, maths_isolated_in
from muppetnb.lessons.typed_numbers import read
from muppetnb.pages.lesson.lesson_cells import Lesson
from tests.browser.fullest import PUPILS_WORDS, states
from tests.language.made_up import CODE, english_in, words_of, write_made_up_language
from tests.widgets.driving import on_show, words

MARKS = str.maketrans("«»'", "\u2066\u2069\u200e")
NO_MARKS = str.maketrans("", "", "«»'")


@pytest.fixture(scope="module")
def locales(tmp_path_factory):
    return write_made_up_language(tmp_path_factory.mktemp("locales"))


@pytest.fixture
def made_up_language(locales, monkeypatch):
    monkeypatch.setenv("MUPPETNB_LOCALES", str(locales))
    with speaking(CODE):
        yield


@pytest.mark.parametrize(
    "marked",
    [
        "אב «1/6 ≈ 16.7%». 3 אב",
        "אב «1 − (5/6)² = 11/36»!",
        "אב «−2», «+0,5» אב-5",
        "אב 1, 2, 3: «1/6» · 40%",
        "אב «(1, 2)» «{1, 2}» (אב 3)",
        "«P(אב '| גד) = 2/5» אב",
        "אב «5! ÷ 3!/2 < 20» «40%–50%»",
        "אב «http://10.0.0.1:81/ab-cd».",
    ],
)
def test_sums_are_marked_once_and_lists_are_left_to_the_sentence(marked):
    assert maths_isolated(marked.translate(NO_MARKS)) == marked.translate(MARKS)
    assert maths_isolated(marked.translate(MARKS)) == marked.translate(MARKS)


def test_only_a_pages_text_is_marked():
    page = '<style>a > b {}</style><p title="1 + 2">\x01«<b>1</b> &lt; 2» &amp;lt;<i>3</i> + 4</p>'
    assert maths_isolated_in(page.translate(NO_MARKS)) == page.replace("«<b>", "<b>«").translate(MARKS)


def test_a_number_can_be_pasted_with_its_marks():
    assert read("«−1/4»".translate(MARKS), "number") == read("-1/4", "number")


def test_a_charts_title_reads_from_the_right_and_its_sum_from_the_left(made_up_language):
    assert ">\u2067אב \u20663 − 1\u2069 גד\u2069<" in dot_plot("אב 3 − 1 גד", "אב", [0.5], None).svg


@pytest.mark.parametrize(
    "number", [pytest.param(n, marks=[pytest.mark.slow] * (n != 11)) for n in range(1, 14)]
)
def test_no_english_is_left_in_a_lesson(made_up_language, number):
    lesson, left = Lesson(course.plan(number)), {}
    for screen, _ in states(lesson):
        view = lesson.pages()
        labels = [
            label
            for widget in on_show(view)
            for name in ("description", "tooltip", "placeholder")
            for label in [getattr(widget, name, None) or "", *getattr(widget, "_options_labels", ())]
        ]
        left |= dict.fromkeys(english_in(words_of(words(view)), *labels) - english_in(*PUPILS_WORDS), screen)
    lesson.pages().close()
    assert not left, left
