"""Each served page's language, and class lists in another."""

import json
import re

import pytest

from muppetnb.classes import LiveClass
from muppetnb.classes.class_list import read_table
from muppetnb.classes.entrance import Entrance
from muppetnb.exercises.variants import exercise
from muppetnb.language import speaking
from muppetnb.lessons.kinds.diagrams.widgets import DiagramForm
from muppetnb.lessons.skills import SKILLS
from muppetnb.pages.lesson.practice_panel import PracticePanel
from muppetnb.pages.markbook.codes import sign_in_cards
from muppetnb.pages.whereabouts import bring_back, whereabouts_in
from muppetnb.server.languages import language_for
from muppetnb.storage import Store
from muppetnb.widgets.browser import _PageScript, send_page_script
from muppetnb.widgets.parts import TextBox
from tests.live.serving import RunningClass
from tests.live.wire import WiredDevice
from tests.widgets.driving import on_show


@pytest.mark.parametrize(
    ("chosen", "accepted", "tag"),
    [
        ("", "", "en"),
        ("", "fr-FR,fr;q=0.9", "en"),
        ("", "es-419,es;q=0.9,en;q=0.8", "es-419"),
        ("", "ca-ES,ca;q=0.9,es;q=0.8", "es"),
        ("", "es,en-US;q=0.9", "es"),
        ("", "en-US,es-MX;q=0.9", "en"),
        ("", "es;q=0,;;q=,*,../x", "en"),
        ("en", "es-MX", "en"),
        ("es", "en-US,es-AR;q=0.5", "es-AR"),
        ("es", "en-US", "es-US"),
        ("es-ES", "es-MX", "es-ES"),
        ("gone", "es-MX", "es-MX"),
    ],
)
def test_the_language_and_its_country(chosen, accepted, tag):
    assert language_for(chosen, accepted).tag == tag


def shown_in(device):
    return re.search('<html lang="(.+?)"', device.request().text)[1]


def choose(device, tag, role="pupil"):
    return device.request(f"api/language?role={role}&tag={tag}", "POST").status


def test_a_choice_follows_the_pupil_and_does_not_stay_on_the_device(tmp_path):
    with RunningClass(tmp_path) as run:
        shared, phone, teacher = map(WiredDevice, [run.pupils_link, run.pupils_link, run.teachers_link])
        shared.load().type("Your name or code", "Ana")
        assert (choose(shared, "xx"), shared.standing()) == (400, "well")
        assert (choose(shared, "es-MX"), shared.standing()) == (204, "reworded")
        shared.load().press("Entrar")
        assert shared.standing() == "well"
        assert "El código de <bdi>Ana</bdi>" in shared.words()
        assert [shown_in(phone), shown_in(teacher)] == ["en", "en"]

        for label in ("Ana", "Salir", "Sí"):
            shared.press(label)
        assert (shared.standing(), shown_in(shared)) == ("reworded", "en")
        run.live.refresh()
        [ana] = run.live.roster.pupils.values()
        phone.load().join(run.live.code_of(ana.ids))
        assert (phone.standing(), shown_in(phone)) == ("reworded", "es-MX")

        run.live.set_language("es")
        shared.headers["Accept-Language"] = "es-AR"
        assert [shown_in(each) for each in (shared, phone, teacher)] == ["es-AR", "es-MX", "es"]
        choose(teacher, "en", "teacher")
        assert shown_in(teacher) == "en"
        assert '<html lang="es"' in teacher.request("projector").text
        assert "Ese no es el código" in shared.request("wrong").text
        assert "Traceback" not in run.log.read_text()


def test_a_refused_card_is_explained_in_the_language_of_whoever_reads_it():
    entrance = Entrance.of(LiveClass(None, "8B"))
    with speaking("es"):
        entrance.scan("tablet", "nonsense")
    assert entrance.scan_refusal("tablet").startswith("That is nobody's code")
    entrance.scan("tablet", "nonsense")
    with speaking("es"):
        assert entrance.scan_refusal("tablet").startswith("Ese código no es de nadie")
        assert entrance.scan_refusal("tablet") == ""


def test_each_language_in_a_notebook_has_its_own_words_for_the_script():
    english = send_page_script()
    with speaking("es"):
        assert send_page_script() != english
        assert _PageScript().language["words"]["Copied."] == "Copiado."
    assert send_page_script() == english
    assert _PageScript().language["words"] == {}


@pytest.mark.parametrize(
    "text",
    [
        "Nombre,Apellido(s),Número de ID,Dirección de correo,Grupos\n"
        "Ana,Gil Ruiz,7,a@b.c,A\nLuis,Díaz,8,l@b.c,A",
        "3º ESO B\nApellidos;Nombre;Correo electrónico;NIA\nGil Ruiz;Ana;a@b.c;7\nDíaz;Luis;l@b.c;8",
        "Apellidos,Nombre,Dirección de correo electrónico,ID,Tarea 1\nFecha,,,,\nPuntos,,,,100\n"
        "Gil Ruiz,Ana,a@b.c,7,90\nDíaz,Luis,l@b.c,8,80\nPromedio de la clase,,,,85",
        *(
            f"Nombre;{second};{first};Correo;ID\nAna;Ruiz;Gil;a@b.c;7\nLuis;{none};Díaz;l@b.c;8"
            for first, second, none in [
                ("Primer apellido", "Segundo apellido", ""),
                ("Apellido paterno", "Apellido materno", "-"),
                ("Paterno", "Materno", ""),
                ("Apellido 1", "Apellido 2", ""),
                ("1er apellido", "2º apellido", ""),
            ]
        ),
        "Alumno/a\tID\tCorreo\tRoles\nAna Gil Ruiz\t7\ta@b.c\tEstudiante\nLuis Díaz\t8\tl@b.c\tEstudiante\n"
        "Eva Paz\t1\te@b.c\tProfesor",
    ],
)
def test_a_class_list_with_spanish_headings(text):
    read = [each[:3] for each in read_table(text, "3B").pupils]
    assert read == [("Ana Gil Ruiz", "7", "a@b.c"), ("Luis Díaz", "8", "l@b.c")]


def test_a_page_that_is_told_to_reload_hands_on_its_tab(tmp_path):
    with RunningClass(tmp_path) as run:
        teacher = WiredDevice(run.teachers_link).load()
        teacher.press("Games")
        choose(teacher, "es", "teacher")
        assert teacher.standing() == "reworded"
        tab = teacher.load().widgets[teacher.find("Partidas")]
        assert "mod-active" in tab["_dom_classes"]


def test_each_card_is_in_its_pupils_language():
    pupils = [{"name": name, "code": "BCDF-2345"} for name in ("Ana", "Bo", "Cy")]
    with speaking("es"):
        page = sign_in_cards("8B", pupils, "http://127.0.0.1/x", ["es-MX", "en", ""]).decode()
    assert re.findall('<section lang="(.+?)"', page) == ["es-MX", "en", "es"]
    assert page.count("Keep this card to yourself.") == 1


@pytest.mark.parametrize("kind", [TextBox, DiagramForm])
def test_a_practice_question_comes_back_with_what_was_not_yet_checked(kind):
    questions = (exercise(skill, level, seed) for seed in range(9) for skill in SKILLS for level in (1, 2))
    old = PracticePanel(store := Store(None), desk=False)
    for question in questions:
        old.return_to(question.skill, question.level, question)
        if boxes := [each for each in on_show(old) if isinstance(each, kind)]:
            break
    slot = kind is DiagramForm and re.search('<input[^>]* name="(.+?)"', boxes[0].drawing)[1]
    boxes[0].value = json.dumps({slot: "2/7"}, separators=(",", ":")) if slot else "2/7"
    with speaking("es"):
        bring_back(new := PracticePanel(store, desk=False), whereabouts_in(old))
    assert new.drill.question.key == question.key
    assert [each.value for each in on_show(new) if isinstance(each, kind)] == [each.value for each in boxes]
