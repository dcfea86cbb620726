"""A teacher translates a lesson of her own."""

import re
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

import muppetnb as mnb
from muppetnb.classes.backups import make_backup, read_backup, restore
from muppetnb.classes.directory import ClassDirectory
from muppetnb.classes.homework import Homework
from muppetnb.classes.library import LessonLibrary, read_upload
from muppetnb.cli import main
from muppetnb.course import plan
from muppetnb.language import local_numbers, speaking
from muppetnb.language.catalogues import catalogue_bytes, read_catalogue
from muppetnb.language.languages import LOCALES
from muppetnb.lessons.file.reader import plan_from, read_lesson
from muppetnb.lessons.file.variables import values_in_words
from muppetnb.lessons.kinds.check import Check
from muppetnb.pages.editor.forms import KeysForm
from muppetnb.pages.editor.notation import typed_form, typed_variable, value_of, variable_of
from muppetnb.pages.tasks.at_home import HomeworkPanel
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.widgets.panel import family
from muppetnb.widgets.parts import TextBox
from tests.tasks.conftest import school  # noqa: F401
from tests.widgets.driving import downloaded, upload, words

LESSON = """+++
id = "buses"
title = "Buses"
[vary]
p = [0.1, 0.3]
+++

A bus is late with probability @p, or $0.5 - 1{,}000x$.

```check
id = "on-time"
ask = "What is the probability that it is on time?"
answer = "1 - @p"
hints = ["Take @p from 1."]
```
"""
MENUS = {"experiment": {}}
SPANISH = {
    "Buses": "Autobuses",
    "A bus is late with probability @p, or $0.5 - 1{,}000x$.": "Se retrasa con @p, o $0.5 - 1{,}000x$.",
    "What is the probability that it is on time?": "¿Cuál es la probabilidad de que sea puntual?",
    "Take @p from 1.": "Resta @p de 1.",
}


@pytest.fixture
def lesson(tmp_path, capsys):
    (file := tmp_path / "buses.md").write_text(LESSON, encoding="utf-8")
    assert main(["translate", "es", str(file)]) == 0
    assert "0 of 4 translated" in capsys.readouterr().out
    catalogue = read_catalogue(po := tmp_path / "buses.es.po", "es")
    for message in filter(lambda each: each.id, catalogue):
        message.string = SPANISH[message.id]
    po.write_bytes(catalogue_bytes(catalogue))
    return file


def test_only_the_words_and_the_numbers_marks_change(lesson):
    english = read_lesson(lesson).variants.reading((("p", 0.3),)).plan
    for tag, passage, hint in [
        ("es", "Se retrasa con 0,3, o $0{,}5 - 1.000x$.", "Resta 0,3 de 1."),
        ("es-MX", "Se retrasa con 0.3, o $0.5 - 1{,}000x$.", "Resta 0.3 de 1."),
    ]:
        with speaking(tag):
            plan = english.in_current_language()
        assert (plan.title, plan.pages[0].blocks[0].text) == ("Autobuses", passage)
        assert (plan.step("on-time").hints, plan.step("on-time").answer) == ((hint,), Fraction(7, 10))
    assert plan.in_current_language() is english


def test_reworded_english_is_shown_until_its_translation_is_mended(lesson, capsys):
    lesson.write_text(LESSON.replace("is on time?", "is not on time?"), encoding="utf-8")
    for _ in ("before the command", "after it"):
        with speaking("es"):
            step = read_lesson(lesson).step("on-time")
        assert (step.prompt[:4], step.hints[0][:5]) == ("What", "Resta")
        main(["translate", "es", str(lesson)])
        assert "out of date: 'What is the probability that it is not on time?'" in capsys.readouterr().out


def test_a_translation_that_drops_a_value_is_not_shown(lesson):
    po = lesson.with_suffix(".es.po")
    po.write_bytes(po.read_bytes().replace(b"Resta @p de", b"Resta 0.1 de"))
    mnb.set_language("es")
    assert read_lesson(lesson).step("on-time").hints[0].startswith("Take")


def test_it_travels_in_a_zip_file_to_her_library_and_through_a_backup(lesson, tmp_path):
    assert main(["lesson", "share", str(lesson)]) == 0
    uploaded, *files = read_upload("from a colleague.zip", lesson.with_suffix(".zip").read_bytes())
    (library := LessonLibrary(directory := ClassDirectory())).keep(uploaded.id, *files)
    backup = read_backup("backup", make_backup(directory))
    shutil.rmtree(Path(library.file_of("buses")).parent)
    restore(directory, backup)
    mnb.set_language("es")
    assert library.plans()["buses"].title == "Autobuses"


def test_it_goes_home_in_the_file_without_her_notes(lesson, school, tmp_path_factory):  # noqa: F811
    lesson.write_text(LESSON + "\n```notes\nSecret\n```\n", encoding="utf-8")
    with lesson.with_suffix(".es.po").open("a", encoding="utf-8") as po:
        po.write('\nmsgctxt "(text)"\nmsgid "Secret"\nmsgstr "Secreto"\n')
    school.setter.assign_lesson(read_lesson(lesson))
    name, content = downloaded(school.teacher(), "Download it as a file")
    sent, folder = Homework.from_file(name, content), Folder(tmp_path_factory.mktemp("home"))
    assert b"Secret" not in sent.translations["es"]
    assert "in a file" not in words(HomeworkPanel(Store(folder), sent.code))
    mnb.set_language("es")
    home = HomeworkPanel(Store(folder), sent.code)
    assert "una traducción" in words(home)
    upload(home, "Abrir el archivo", {name: content.replace(b'"es"', b'"/../es"')})
    assert home.book.plan.title == "Buses"
    upload(home, "Abrir el archivo", {name: content})
    for each in (home, HomeworkPanel(Store(folder), sent.code)):
        assert ("Se retrasa" in words(each), "una traducción" in words(each)) == (True, False)


def test_one_that_cannot_be_read_stays_behind(lesson, school):  # noqa: F811
    lesson.with_suffix(".es.po").write_text("msgid oops", encoding="utf-8")
    task = school.setter.assign_lesson(own := read_lesson(lesson))
    assert Homework.of(task, own).translations == {}


def test_one_that_cannot_be_read_keeps_no_other_from_going_home(lesson, school):  # noqa: F811
    lesson.with_suffix(".en.po").write_text("msgid oops", encoding="utf-8")
    task = school.setter.assign_skills(["complement"])
    with speaking("es"):
        assert list(Homework.of(task, read_lesson(lesson)).translations) == ["es"]


def test_a_question_with_a_picture_stays_translated_when_the_library_moves_the_picture(lesson):
    lesson.with_name("bus.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>', encoding="utf-8")
    for file in (lesson, lesson.with_suffix(".es.po")):
        file.write_bytes(re.sub(rb"(on time|puntual)\?", rb"\1? ![Bus](bus.svg)", file.read_bytes()))
    assert main(["lesson", "share", str(lesson)]) == 0
    uploaded, *files = read_upload("buses.zip", lesson.with_suffix(".zip").read_bytes())
    (library := LessonLibrary(ClassDirectory())).keep(uploaded.id, *files)
    mnb.set_language("es")
    kept = library.plans()["buses"]
    assert "puntual? ![Bus](picture:" in kept.step("on-time").prompt
    assert list(kept.pictures) == ["buses-pictures/bus.svg"]
    library.keep_pictures("buses", {"bus.svg": b'<svg xmlns="http://www.w3.org/2000/svg"><g/></svg>'})
    assert library.plans()["buses"].step("on-time").prompt != kept.step("on-time").prompt


@pytest.mark.parametrize("head", ["", "based_on = 2"])
@pytest.mark.parametrize(
    ("tag", "shown"), [("es-ES", "1,125 y $1{,}125 + 12.000$"), ("es-MX", "1.125 y $1.125 + 12{,}000$")]
)
def test_in_her_own_spanish_her_numbers_stay_and_drawn_ones_follow_the_reader(tmp_path, head, tag, shown):
    text = f'+++\nid = "mia"\ntitle = "Mía"\n{head}\n[vary]\np = [1.125]\nn = [12000]\n+++\n'
    (file := tmp_path / "mia.md").write_text(text + "En 1.000 días, @p y $@p + @n$ `@p`", encoding="utf-8")
    mnb.set_language(tag)
    assert read_lesson(file).pages[0].blocks[0].text == f"En 1.000 días, {shown} `1.125`"
    assert values_in_words((("p", 1.125),)) == f"p = {shown[:5]}"


def test_a_lesson_based_on_ours_has_our_translation(tmp_path):
    file = tmp_path / "mine.md"
    assert main(["lesson", "copy", "2", str(file)]) == 0
    file.write_text(file.read_text(encoding="utf-8").replace("Now the whole", "Next, the whole"), "utf-8")
    mnb.set_language("es")
    mine, ours = read_lesson(file), plan(2)
    assert mine.step("first-roll").prompt == ours.step("first-roll").prompt
    assert "probabilidad" in mine.step("first-roll").prompt
    assert mine.step("exact").prompt.startswith("Next, the whole")


def test_the_editor_reads_numbers_as_she_writes_them():
    assert value_of("2,4") == [2, 4]
    mnb.set_language("es")
    assert [value_of(each) for each in ("0,5", "0,1; 0,25", "0,1, 0,2", "2,4,6", "C(4,2)")] == [
        *(0.5, [0.1, 0.25], [0.1, 0.2], [2, 4, 6], "C(4,2)")
    ]
    assert typed_variable(halves := {"from": 1, "to": 3, "step": 0.5}) == "1 a 3 en pasos de 0,5"
    assert variable_of("1 a 3 en pasos de 0,5") == variable_of("1 to 3 by 0,5") == halves
    assert variable_of("8 a 12") == {"from": 8, "to": 12}
    assert [value_of("1.000"), typed_form([1.125, 0.5]), typed_variable({"from": 0.1, "to": 1})] == [
        *(1000, "1,125, 0,5", "0,1 a 1")
    ]


@pytest.mark.parametrize(
    ("tag", "typed", "written"),
    [
        ("es", "0,25", "0.25"),
        ("es", "1.250", "1250"),
        ("es", "1,250", "1.250"),
        ("es", "(1 - 0,3) * C(10,2)", "(1 - 0.3) * C(10,2)"),
        ("es-MX", "1.250", "1.250"),
    ],
)
def test_an_answer_and_a_mistake_are_written_as_she_means_them(tag, typed, written):
    mnb.set_language(tag)
    tables = []
    form = KeysForm(
        lambda table, _: tables.append(table), Check, {"answer": "1.5", "wrong": {"2.5": "No."}}, MENUS
    )
    boxes = {each.value: each for each in family(form) if isinstance(each, TextBox)}
    for shown in ("1.5", "2.5"):
        boxes[local_numbers(shown)].value = typed
    assert tables[-1] == {"answer": written, "wrong": {written: "No."}}


CARAMELOS = """+++
id = "caramelos"
title = "Caramelos"
+++

```experiment
id = "dos"
bag = { rojo = 3, verde = 5 }
hand = 2
```

```choice
id = "cual"
ask = "¿Cuál?"
answer = "La mitad"
wrong = { "0,4" = "Es poco." }
```

```play
id = "sacar"
experiment = "dos"
event = ["rojo", "rojo"]
```
"""
ENGLISH = {
    "Caramelos": "Sweets",
    "¿Cuál?": "Which?",
    "La mitad": "Half",
    "0,4": "0.4",
    "Es poco.": "Too small.",
}
ENGLISH |= {"rojo": "red", "verde": "green"}


def into_english(file):
    assert main(["translate", "en", str(file)]) == 0
    catalogue = read_catalogue(po := file.with_suffix(".en.po"), "en")
    for message in filter(lambda each: each.id, catalogue):
        message.string = ENGLISH.get(message.id, "")
    po.write_bytes(catalogue_bytes(catalogue))


def test_a_lesson_in_spanish_is_translated_into_english(tmp_path):
    (file := tmp_path / "caramelos.md").write_text(CARAMELOS, encoding="utf-8")
    before = read_lesson(file)
    into_english(file)
    assert main(["lesson", "share", str(file)]) == 0
    english = read_lesson(file.with_suffix(".zip"))
    assert (english.title, sorted(english.step("cual").choices.values())) == ("Sweets", ["0.4", "Half"])
    assert english.step("cual").stored("0.4") == before.step("cual").stored("0,4")
    [drawn] = english.step("sacar").typed_results("red green")
    assert english.step("sacar").id_of(drawn) == before.step("sacar").id_of("rojo verde")
    mnb.set_language("es")
    assert read_lesson(file).step("cual").prompt == "¿Cuál?"


def test_an_english_translation_that_comes_during_a_test_changes_no_mark(school):  # noqa: F811
    plan = school.quiz(CARAMELOS.replace('"caramelos"', '"quiz"'))
    task, book = school.setter.test_on_lesson(plan), school.setter.tasks
    book.set_open(task, True)
    ann, bo = (school.setter.settled(school.row(task, name)) for name in ("Ann Lee", "Bo Diaz"))
    book.start(task, ann)
    into_english(plan.source.path)
    book.start(task, bo)
    for ids in ann, bo:
        [part] = book.take_up(task, ids)
        assert (book.paper(task, ids).parts[0].prompt, part.asked.prompt) == ("¿Cuál?", "Which?")
        book.answer(task, ids, part, "La mitad")
        sitting = book.worded(task, book.sitting(task, ids))
        assert (sitting.paper.parts[0].prompt, sitting.answers["1"].right) == ("Which?", True)
    assert school.setter.test_on_lesson(read_lesson(plan.source.path)).title == "Test: Caramelos (2)"


@pytest.mark.parametrize(
    "number", [pytest.param(n, marks=[pytest.mark.slow] * (n != 4)) for n in range(1, 14)]
)
def test_nothing_that_is_stored_depends_on_an_english_translation(number):
    """The course's Spanish stands in for one."""
    written = plan(number)
    catalogue = (LOCALES / "es" / written.source.path.with_suffix(".po").name).read_bytes()
    translated = plan_from(written.source._replace(translations=(("en", catalogue),)))
    assert translated.title != written.title
    for ours, theirs in zip(written.steps, translated.steps, strict=True):
        for name in ("meanings", "originals", "outcomes"):
            assert getattr(ours, name, None) == getattr(theirs, name, None)
        if choices := getattr(ours, "choices", None):
            assert list(map(ours.stored, choices)) == list(map(theirs.stored, theirs.choices))
