"""Each kind of step shows the page's language, and stores and marks the same in all of them."""

import re
import shutil
from collections import Counter
from fractions import Fraction

import pytest
from babel.messages import Catalog

import muppetnb as mnb
from muppetnb.errors import Refusal
from muppetnb.language import naming, speaking
from muppetnb.language.catalogues import catalogue_bytes
from muppetnb.lessons.file.reader import read_lesson, read_source, words_to_translate
from muppetnb.lessons.kinds.play.apparatus import Colours, apparatus
from muppetnb.lessons.kinds.play.stages import first_fork
from muppetnb.lessons.widgets.panels import panel_for
from muppetnb.lessons.workbook import Workbook
from tests.language.made_up import CODE, made_up, write_made_up_language
from tests.lessons.pupils import store_in
from tests.lessons.test_building import CASE, MISTAKES, RIGHT, typed
from tests.widgets.driving import press, words

LESSON = """+++
id = "socks"
title = "Socks"
+++

```experiment
id = "two"
bag = { red = 3, brown = 5 }
hand = 2
```

```experiment
id = "many"
die = 6
repeat = 3
```

```experiment
id = "cents"
die = [0.5, 5, 0]
```

```play
id = "draw"
experiment = "two"
event = ["brown", "red"]
noun = "draw"
by_hand = 0
```

```play
id = "cents-go"
experiment = "cents"
event = 0.5
```

```simulate
id = "thousands"
experiment = "many"
event = [6, 6, 6]
name = "three sixes"
```

```choice
id = "which"
ask = "Which?"
answer = "The first"
wrong = { "Half of 0.4" = "Too few.", "Neither" = "", "Both" = "Too many." }
```

```check
id = "hands"
ask = "How many?"
kind = "count"
answer = 45
unit = "hands"
```

```check
id = "bound"
ask = "Where?"
kind = "count"
answer = 9
unit = ">= x"
```

```poll
id = "like"
ask = "Well?"
options = ["Yes, I do", "Never"]
```
"""
SPANISH = {
    "red": "rojo",
    "brown": "marrón",
    "draw": "[f] extracción [fp] extracciones",
    "three sixes": "tres seises",
    "The first": "La primera",
    "Half of 0.4": "La mitad de 0.4",
    "Neither": "Ninguna",
    "Both": "Las dos",
    "Too many.": "Demasiadas.",
    "Yes, I do": "Sí",
    "Never": "Nunca",
    "hands": "manos",
}


def translated(file, code, translate):
    catalogue = Catalog(locale=code, fuzzy=False)
    for context, text in words_to_translate(read_source(file, False)):
        catalogue.add(text, translate(text), context=context)
    file.with_suffix(f".{code}.po").write_bytes(catalogue_bytes(catalogue))
    with speaking(code):
        return read_lesson(file, False)


@pytest.fixture
def socks(tmp_path):
    (file := tmp_path / "socks.md").write_text(LESSON, encoding="utf-8")
    return read_lesson(file, False), translated(file, "es", lambda text: SPANISH.get(text, text))


def test_a_choice_with_no_ids_is_stored_and_ordered_by_the_files_words(socks):
    english, spanish = (plan.step("which") for plan in socks)
    stored = [english.stored(letter) for letter in "ABCD"]
    marks = [(english.mark(each).right, english.mark(each).mistake) for each in stored]
    both, neither = english.stored("Both"), english.stored("Neither")
    with speaking("es"):
        assert [spanish.stored(letter) for letter in "ABCD"] == stored
        assert [(spanish.mark(each).right, spanish.mark(each).mistake) for each in stored] == marks
        assert spanish.stored("las dos") == both
        assert (spanish.in_words(both), spanish.mark(both).reply) == ("Las dos", "Demasiadas.")
        assert spanish.mark(neither).reply not in ("", "Have another go.")
        assert "La mitad de 0,4" in spanish.choices.values()


def test_a_unit_is_typed_in_the_pages_language_and_stays_right_in_any(socks):
    book = Workbook(socks[1], store_in(None))
    with speaking("es"):
        with pytest.raises(Refusal):
            book.answer(step := book.plan.step("hands"), "45 cartas")
        book.answer(step, "45 manos")
        assert panel_for(book, step).input.value == "45 manos"
        assert book.plan.step("bound").mark("x >= 9").right
    assert socks[0].step("hands").attempt(book.work).tries[-1].right
    assert socks[0].step("hands").mark("45 hands").right


def test_a_poll_counts_each_languages_votes_together(socks):
    english, spanish = (Workbook(plan, store_in(None)) for plan in socks)
    english.answer(english.plan.step("like"), "Never")
    with speaking("es"):
        spanish.answer(poll := spanish.plan.step("like"), "Nunca")
        assert poll.votes([english.work, spanish.work]) == {"Sí": 0, "Nunca": 2}
        assert panel_for(spanish, poll).input.label == "Nunca"
    assert spanish.work.answer("like").tries == english.work.answer("like").tries


def test_real_results_are_typed_in_either_language_and_stored_by_id(socks):
    book = Workbook(socks[1], store_in(None))
    with speaking("es"):
        step = book.plan.step("draw")
        panel = panel_for(book, step)
        panel.real.value = "ROJO marron, marrón rojo x 2, red red"
        press(panel, "Añadirlos")
        assert "Has añadido 4 extracciones." in words(panel)
        assert "(marrón, rojo) ✓" in words(panel)
        press(panel, "10 extracciones rápidas")
        with pytest.raises(Refusal, match="Una extracción no puede acabar en 'verde'"):
            step.typed_results("verde")
        cents = book.plan.step("cents-go")
        assert Counter(map(cents.id_of, cents.typed_results("0,5, 5, 0,5").elements())) == {"0.5": 2, "5": 1}
    [goes, _] = book.work.goes("draw")
    assert goes.counts == {"(brown, red)": 3, "(red, red)": 1}
    assert goes.stamp == socks[0].step("draw").names.stamp


def test_a_big_simulation_is_stored_by_the_files_name_for_its_event(socks):
    english, spanish = (plan.step("thousands") for plan in socks)
    assert (spanish.outcomes, spanish.names.stamp) == (english.outcomes, english.names.stamp)
    assert (spanish.named("three sixes"), spanish.prompt) == ("tres seises", "Que lo pruebe la máquina")


@pytest.fixture
def diagrams(tmp_path, monkeypatch):
    """In a language that renames every outcome and set."""
    monkeypatch.setenv("MUPPETNB_LOCALES", str(write_made_up_language(tmp_path / "locales")))
    return translated(shutil.copy(CASE, tmp_path / CASE.name), CODE, made_up)


def test_diagrams_are_stored_and_marked_alike(diagrams):
    english = read_lesson(CASE, False)
    for key, changes in [*((key, ()) for key in RIGHT), *(each[:2] for each in MISTAKES)]:
        stored = english.step(key).stored(answer := typed(key, changes))
        mark = english.step(key).mark(stored)
        with speaking(CODE):
            step = diagrams.step(key)
            assert step.stored(step.with_reading(answer)) == stored
            assert (step.mark(stored).right, step.mark(stored).mistake) == (mark.right, mark.mistake)


def test_no_english_is_left_on_a_diagram(diagrams):
    with speaking(CODE):
        for step in diagrams.questions:
            page = step.drawn(live=True) + step.printed_solution(diagrams) + step.printed_help()
            shown = [page.striptags(), *re.findall(r'aria-label="([^"]*)"', page)]
            assert not re.findall("[A-Za-z][a-z]+", " ".join(shown)), step.key


def test_a_box_takes_the_languages_numbers_and_shows_them_as_typed():
    with speaking("es"):
        book = Workbook(read_lesson(CASE, False), store_in(None))
        step = book.plan.step("tree")
        book.answer(step, typed("tree", {"1": "0,375", "2": "cinco octavos"}))
        [stored] = book.work.answer("tree").tries
        assert 'value="cinco octavos"' in step.drawn(stored, live=True)
        assert "⟦" not in step.drawn(stored) + step.entered(stored)
        slid = book.plan.step("scale").stored(typed("scale", {"low": Fraction(4, 5)}))
    assert read_lesson(CASE, False).step("tree").attempt(book.work).tries[-1].right
    assert '"0.8"' in slid
    assert "Tree diagram" in step.drawn(stored)


def test_a_token_has_its_colour_in_any_language_and_letters_of_its_own():
    def tokens(*names):
        drawn = apparatus(first_fork(mnb.Bag(dict.fromkeys(names, 1))), "bag", Colours())
        return sorted(re.findall(r"--fill:(.+?);.*?>(.+?)<", drawn))

    english = tokens("red", "blue", "yellow")
    assert english == [("#0072b2", "B"), ("#c8401e", "R"), ("#f0e442", "Y")]
    spanish = [("#0072b2", "Az"), ("#c8401e", "R"), ("#f0e442", "Am")]
    assert tokens("Roja", "azul", "amarillo") == spanish
    with naming({"red": "roja", "blue": "azul", "yellow": "amarilla"}):
        assert tokens("red", "blue", "yellow") == spanish
