"""Numbers typed in Spanish, and what they mean to each later reader."""

import re
from fractions import Fraction

import pytest

from muppetnb import course
from muppetnb.exercises.variants import exercise
from muppetnb.language import speaking
from muppetnb.lessons.maths import mathml, on_one_line
from muppetnb.lessons.prose import prose
from muppetnb.lessons.readings import with_reading
from muppetnb.lessons.templates import TEMPLATES
from muppetnb.lessons.typed_numbers import PLAIN, STORED, Terms, Unclear, check_working, read
from muppetnb.work.entries import without_readings

LANGUAGES = "en", "es-ES", "es-MX"

CHANCES = {
    "2/5": "2 de cada 5|2 de 5|dos de cada cinco|Dos quintos|dos quintas partes|cuarenta por ciento|0,4|0'4|"
    "0’4|0.4|,4|un 40 %|el 40%|un cuarenta por ciento|cero coma cuatro|cero punto cuatro|2 entre 5|"
    "2 sobre 5|2 en 5|2 partido por 5|La probabilidad es 2/5|creo que es 0,4|¡2/5!|2/5 o 40%|cuatro décimas|"
    "P(rojo) = 1/5 + 1/5 = 0,4|2 veces de cada 5|2 posibilidades entre 5|40% de probabilidad|2 in 5|"
    "1/5 más 1/5 = 2/5|4/5 por 1/2 = 2/5|la mitad de 4/5 = 2/5|un 0,4|aprox. 0,40 (2 decimales)|"
    "sigue siendo 2/5|La probabilidad sigue siendo 0,4|still 2/5|"
    "La probabilidad es del 40%|Sol: 2/5|0,4 o sea 40%|2:5 = 0,4|1/3 : 5/6 = 2/5",
    "1/2": "la mitad|un medio|mitad y mitad|cincuenta y cincuenta|50/50|una de cada dos",
    "1/3": "un tercio|la tercera parte|0,3 periódico|0,(3)|0,3̅|treinta y tres y un tercio por ciento",
    "5/36": "cinco treintaiseisavos|cinco treinta y seisavos|5 de cada treinta y seis",
    "1/20": "un veinteavo|cero coma cero cinco|cinco centésimas",
    "7/30": "siete treintavos",
    "1/8": "0.125|0,125|un octavo|12,5 %|doce coma cinco por ciento|cero coma ciento veinticinco",
    "216/625": "C(5,2) x 0,4^2 x 0,6^3 = 0,3456|C(5;2)·0,4²·0,6³ = 216/625",
    "1/1000": "una de cada mil|1 de cada 1000|una milésima",
    "0": "imposible|Es imposible.|cero",
    "1": "seguro|cien por cien|el cien por ciento",
}
OTHERS = [
    ("count", "45", "45 manos|cuarenta y cinco manos|Hay 45 manos.|C(10,2) = 45|10·9/2 = 45|45 maneras"),
    ("count", "1000", "1.000|1,000|1 000|mil"),
    ("count", "2598", "dos mil quinientos noventa y ocho|dos mil quinientas noventa y ocho"),
    ("count", "36", "£36|36 €|treinta y seis euros|$36"),
    ("count", "1", "una mano|uno"),
    ("number", "5/2", "2,5|2'5|dos y medio|dos coma cinco puntos|La media es 2,5|2,50 €|2,5 euros|5 medios"),
    ("number", "10/3", "3 enteros 1/3|tres enteros un tercio|10/3 ptos"),
    ("number", "-1/4", "-0,25|menos un cuarto|menos 0,25"),
]


@pytest.mark.parametrize("country", LANGUAGES[1:])
@pytest.mark.parametrize(
    ("kind", "value", "ways"), [*(("chance", *each) for each in CHANCES.items()), *OTHERS]
)
def test_a_spanish_answer_means_the_same_to_every_reader(country, kind, value, ways):
    for typed in ways.split("|"):
        if country == "es-MX" and "C(5" in typed:
            typed = typed.replace("0,", "0.")
        with speaking(country):
            stored = with_reading(typed)
            figure = read(stored, kind, [Fraction(value)], Terms("¿Cuántas manos hay?"))
            check_working(stored, kind, figure)
        assert (figure.value, without_readings(stored)) == (Fraction(value), typed), stored
        for reader in LANGUAGES:
            with speaking(reader):
                assert read(stored, kind, [Fraction(value)], STORED) == figure


def _read(country, typed, kind, terms=PLAIN):
    with speaking(country):
        try:
            return read(with_reading(typed), kind, (), terms).value
        except Unclear as doubt:
            return str(doubt)


def test_marks_in_numbers_are_read_by_the_country_or_asked_about():
    assert _read("es-ES", "1,250", "number") == _read("es-MX", "1.250", "number") == Fraction(5, 4)
    assert "1,250 o 1250" in _read("es-ES", "1.250", "number")
    assert "1.250 o 1250" in _read("es-MX", "1,250", "number")
    assert _read("es-ES", "1.250,5", "number") == _read("es-MX", "1,250.5", "number") == Fraction(2501, 2)
    assert _read("es-ES", "2.598.960", "number") == _read("es-MX", "2,598,960", "count") == 2598960
    assert _read("es-ES", "5/1.296", "chance") == _read("es-MX", "5/1,296", "chance") == Fraction(5, 1296)
    assert _read("es-ES", "1 de cada 1.000", "chance") == Fraction(1, 1000)
    assert "100%" in _read("es-ES", "1.000", "chance")
    assert _read("es-ES", "C(10,2)", "count", Terms(allows_working=True)) == 45


@pytest.mark.parametrize(
    "typed",
    ["3 docenas", "2 millones", "5 al cuadrado", "45 patos", "más de 8", "2 de 5", "2 kilos", "4 o 5"],
)
def test_words_that_change_a_number_are_never_dropped(typed):
    asked = Terms("Con 3 docenas, 2 millones o 5 al cuadrado, y 2 kilos: ¿cuántos gramos pesa?")
    assert isinstance(_read("es", typed, "count", asked), str)


def test_units_and_bounds_go_by_the_spanish_question():
    assert _read("es", "24 gramos", "count", Terms("¿Cuánto pesa, en g?")) == 24
    assert _read("es", "3 balones", "count", Terms("¿Cuántas veces sale un balón?")) == 3
    smallest = Terms("¿Cuál es el menor número que rechaza la hipótesis?")
    assert {_read("es", each, "count", smallest) for each in ("9 o más", "más de 8", "al menos nueve")} == {9}
    assert isinstance(_read("es", "9 o menos", "count", smallest), str)


@pytest.mark.parametrize(
    ("tag", "asked", "ways"),
    [
        ("es", "De 80 llamadas, ¿en cuántas supera ese número al esperado?", "9 llamadas más|9 más|9 de más"),
        ("es", "¿Cuántos turnos más necesita?", "nueve turnos más|9 más de lo esperado|cuatro más cinco = 9"),
        ("es", "¿Cuántos boletos sin premio hay que añadir?", "9 boletos más"),
        ("en", "Of 80 calls, how many more is that?", "9 more calls|9 more|9 calls more than I expected"),
    ],
)
def test_more_may_stand_beside_the_answer_to_how_many_more(tag, asked, ways):
    assert {_read(tag, each, "count", Terms(asked)) for each in ways.split("|")} == {9}
    for wrong in ("9 fewer", "9 menos", "9 or more", "9 o más", "9 more than half"):
        assert isinstance(_read(tag, wrong, "count", Terms(asked)), str)
    other = Terms("How many calls last more than an hour? ¿Cuántas llamadas duran más de una hora?")
    assert isinstance(_read(tag, ways.partition("|")[0], "count", other), str)


@pytest.mark.parametrize(
    ("tag", "price", "money"),
    [
        ("es-ES", "2 € y paga 10 €", "euros"),
        *((tag, "$2 y paga $10", "pesos") for tag in ("es-MX", "es-419")),
        ("es-US", "$2 y paga $10", "dólares"),
    ],
)
def test_money_is_the_countrys_own(tag, price, money):
    questions = [exercise("fairness", 1, 0, kind, True) for kind in range(len(TEMPLATES["fairness", 1]))]
    with speaking(tag):
        game = next(each for each in questions if "ganancia" in each.story)
        assert re.sub(r"\d+", "", price) in re.sub(r"\d+", "", str(prose(game.story)))
        assert money in game.story
    assert {_read(tag, each, "number") for each in ("-$3", "-3 €", f"menos tres {money}")} == {-3}


def test_a_pupil_cannot_type_a_reading_of_her_own():
    assert {_read(each, "1/3⟦=1/2⟧", "chance") for each in LANGUAGES} == {Fraction(1, 3)}
    assert all(isinstance(_read(each, "1/3⟦=1/2", "chance"), str) for each in LANGUAGES)


def test_a_decimal_comma_in_maths_is_no_operator():
    assert "<mo" not in mathml("0{,}4")
    assert on_one_line(r"\frac{0{,}4}{2}") == "0,4/2"


@pytest.mark.parametrize(
    ("tag", "steps", "threes"), [("en", "steps", "threes"), ("es-ES", "pasos", "treses")]
)
def test_a_standard_deviation_may_have_its_unit(tag, steps, threes):
    answers = {"sd": f"1.10 {steps}", "multiple": f"11 {steps}", "sum": f"3.46 {steps}"}
    with speaking(tag):
        for key, answer in {**answers, "binomial-sd": f"1.37 {threes}"}.items():
            question = course.plan(12).step(key)
            assert question.mark(question.with_reading(answer)).right
