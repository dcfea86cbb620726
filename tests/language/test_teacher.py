"""One class in two languages, read by an English page and a Spanish one at once."""

import io
import re
from datetime import datetime
from html import unescape

import openpyxl
import pytest

import muppetnb as mnb
from muppetnb.classes import LiveClass
from muppetnb.classes.results.results_table import ResultsTable
from muppetnb.classes.task_titles import title_of
from muppetnb.course import find_plan, plan
from muppetnb.language import speaking
from muppetnb.language.catalogues import Original, catalogue_bytes, read_catalogue, updated
from muppetnb.lessons.file.reader import words_to_translate
from muppetnb.lessons.workbook import Workbook
from muppetnb.pages.teacher.invitation import Invitation
from muppetnb.pages.teacher.page import TeacherPage
from muppetnb.reports.classes import of_class
from muppetnb.reports.pack.authoring import pupils_files
from muppetnb.reports.pack.guides import guide_html
from muppetnb.reports.pack.pack import pack_file
from muppetnb.reports.set_work import WorkSetter
from muppetnb.reports.task_results import day, shared_mistakes
from muppetnb.scope import Scope
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.pages.teaching import act, seen, states
from tests.widgets.driving import press

LESSON = """+++
id = "buses"
title = "Buses"
+++

```notes
Wait for them to object.
```

```check
id = "late"
ask = "How likely is a late bus?"
answer = "0.4"
[wrong]
"0.6" = "That is on time."
```

```choice
id = "likelier"
ask = "Which is likelier?"
answer = "Punctual"
[wrong]
Delayed = "Compare them."
```

```explain
id = "why"
ask = "Why?"
model = "Count."
marks = 2
```
"""
SPANISH = {
    "Buses": "Autobuses",
    "Wait for them to object.": "Espera sus objeciones.",
    "How likely is a late bus?": "¿Qué probabilidad hay de retraso?",
    "That is on time.": "Eso es a tiempo.",
    "Which is likelier?": "¿Qué es más probable?",
    "Punctual": "Puntual",
    "Delayed": "Con retraso",
    "Compare them.": "Compáralas.",
    "Why?": "¿Por qué?",
    "Count.": "Cuenta.",
}


@pytest.fixture
def lesson(tmp_path):
    (file := tmp_path / "buses.md").write_text(LESSON, encoding="utf-8")
    wanted = [Original(text, context, "") for context, text in words_to_translate(find_plan(file).source)]
    catalogue = updated(read_catalogue(po := tmp_path / "buses.es.po", "es"), wanted)
    for message in filter(lambda each: each.id, catalogue):
        message.string = SPANISH[message.id]
    po.write_bytes(catalogue_bytes(catalogue))
    return file


@pytest.fixture
def book(lesson):
    """Ana works in Spanish and Bob in English, and they make the same mistakes."""
    LiveClass(Folder(lesson.parent), "8B").found()
    book = of_class(Store(Folder(lesson.parent)), "8B")
    book.learn(find_plan(lesson))
    (live := book.school_class).offer("buses", lesson)
    live.set_open("buses")
    for name, language, tries in (("Ana", "es", ["0,6", "dos quintos"]), ("Bob", "en", ["0.6"])):
        with speaking(language):
            [pupil] = live.join(name, name)
            work = Workbook(hers := find_plan(lesson), live.store_of(pupil.id))
            for typed in tries:
                work.answer(hers.step("late"), typed)
            [delayed] = [
                id
                for id, words in hers.step("likelier").choices.items()
                if words in ("Delayed", "Con retraso")
            ]
            work.answer(hers.step("likelier"), delayed)
            work.answer(hers.step("why"), "More buses are on time.")
    book.mark("Ana", "buses", "why", 1.5)
    return book


def test_two_pages_show_the_same_figures_each_in_its_own_words(book):
    scopes, pages = {"en": Scope(), "es": Scope()}, {}
    for language, scope in scopes.items():
        with scope.entered():
            mnb.set_language(language)
            pages[language] = TeacherPage(book, Invitation("http://x/abc", False, 60))

    def card(language, question):
        with scopes[language].entered():
            act(pages[language], "choose", "", question)
            return " ".join(unescape(re.sub("<[^>]*>", " ", seen(pages[language]))).split())

    for _ in range(2):  # the second time round, each finds what the other has left in the caches
        english, spanish = card("en", "late"), card("es", "late")
        assert re.search(r"How likely is a late bus\?.*2× 3/5 = 60% That is on time", english)
        assert re.search(r"¿Qué probabilidad hay de retraso\?.*2× 3/5 = 60% Eso es a tiempo", spanish)
        assert "2× Delayed Compare them." in card("en", "likelier")
        assert "2× Con retraso Compáralas." in card("es", "likelier")
        assert not any(words in english for words in SPANISH.values())
        assert not any(words in spanish for words in SPANISH)
    with scopes["en"].entered():
        assert states(pages["en"], 3)["Ana"] == "Marked 1.5"
    with scopes["es"].entered():
        assert "Ana, pregunta 3: Puntos: 1,5" in seen(pages["es"])
        press(pages["es"], "Notas", "Exportar notas")
        assert "Autobuses (sobre 4)" in seen(pages["es"])


def test_pages_in_two_languages_do_not_undo_each_others_sums(book):
    def both():
        with speaking("es"):
            spanish = book.results()
        return book.results(), spanish

    first = both()
    assert both() == first
    assert first[0].columns[0].marks == first[1].columns[0].marks


def test_mistakes_in_a_test_are_counted_together_and_told_in_the_readers_words(book, lesson):
    setter = WorkSetter(book)
    setter.tasks.set_open(task := setter.test_on_lesson(find_plan(lesson)), True)
    for row, language, typed in zip(
        book.tasks.rows(task), ("es", "en"), ("tres quintos", "0.6"), strict=True
    ):
        with speaking(language):
            setter.tasks.start(task, row.ids)
            setter.tasks.answer(task, row.ids, setter.posed(row)[0], typed)
            setter.tasks.hand_in(task, row.ids)
    assert shared_mistakes(book.tasks.rows(task)) == [(2, "Question 1", "That is on time.")]
    with speaking("es"):
        assert shared_mistakes(book.tasks.rows(task)) == [(2, "Pregunta 1", "Eso es a tiempo.")]


def test_what_programs_read_is_the_same_in_every_language(book):
    book.set_class_list(["Ana", "Bob"])
    WorkSetter(book).assign_skills(["trees"])

    def files():
        layouts = [book.gradebook(layout).as_file(".csv") for layout in ("canvas", "moodle")]
        return book.rows(), book.skill_rows(), book.as_file(".csv"), layouts

    with speaking("es"):
        spanish = files()
        assert "ID escolar" in book.gradebook("canvas").remarks[0]
    assert spanish == files()


def test_a_sheet_for_people_has_their_words_and_real_numbers(book):
    with speaking("es"):
        sheets = openpyxl.load_workbook(io.BytesIO(book.as_file(".xlsx")))
    headings, ana, _ = sheets["Respuestas escritas"].values
    assert dict(zip(headings, ana, strict=True))["Puntos"] == 1.5
    assert "¿Por qué?" in ana


def test_a_usual_title_is_stored_in_english_and_her_own_is_left_alone(book):
    with speaking("es"):
        setter = WorkSetter(book)
        tasks = [setter.assign_skills(["trees"]) for _ in range(2)]
        tasks += [setter.assign_skills(["trees"], title="Practice: Friday"), setter.test_on_lesson(plan(2))]
        shown = list(map(title_of, tasks))
        assert shown[3] == f"Examen: {plan(2).title}"
    assert shown[:3] == [
        "Práctica: Diagramas de árbol",
        "Práctica: Diagramas de árbol (2)",
        "Practice: Friday",
    ]
    assert [tasks[0].title, tasks[3].title] == ["Practice: Tree diagrams", f"Test: {plan(2).title}"]


@pytest.mark.parametrize(
    "text",
    [
        "Grupo;Nº de éxitos;Pruebas\nAna;8;20\nMáximo;11;25\nLuis;ausente;\nToda la clase;19;45",
        "Equipo\tResultado\nAna\t8 de 20\nMáximo\t11 de cada 25\nSuma\t19 de 45",
        "Pareja,Piscina,Saltos\nAna,8,20\nBo,11,25",
        "Group,pool,Tries\nAna,8,20\nMáximo,11,25\nTotal,19,45",
    ],
)
def test_a_table_is_read_in_her_language_or_in_english(text):
    with speaking("es"):
        table = ResultsTable(text, plan(2))
        table.insist_on_certainty()
        assert table.summary == "Selección: 2 grupos, con 19 de 45."


def test_a_row_with_no_commas_is_asked_about():
    with speaking("es"), pytest.raises(mnb.Refusal, match="Hacen falta comas"):
        ResultsTable("Ana,8,20\nSam 4 de 20", plan(2)).insist_on_certainty()


def test_dates_follow_the_language():
    moment = datetime(2026, 1, 5, 12).timestamp() * 1000
    assert day(moment) == "Mon 5 Jan"
    with speaking("es"):
        assert day(moment) == "lun, 5 ene"


def test_the_pack_is_in_her_language(lesson):
    with speaking("es"):
        guide = guide_html(find_plan(lesson))
        assert all(words in guide for words in ("De un vistazo", "Espera sus objeciones."))
        for name in ("index.html", "curriculum.html", "getting-started.html", "assignments.html"):
            page = pack_file(lesson.parent, name).decode()
            assert '<html lang="es" dir="ltr">' in page
            assert "El material docente" in page


def test_the_pupils_folder_has_the_translation_without_the_notes(lesson):
    translation = pupils_files(find_plan(lesson))["buses.es.po"].decode()
    assert "Compáralas." in translation
    assert "object" not in translation
    assert "objeciones" not in translation
