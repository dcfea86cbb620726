import pickle
from fractions import Fraction

import pytest

import muppetnb as mnb
from muppetnb.chance.formatting import chance_text, decimal_text, number_text
from muppetnb.language import (
    cached_by_language,
    current_language,
    in_current_language,
    local_numbers,
    speaking,
    tr,
    trc,
    trn,
)
from muppetnb.language.catalogues import faults_in, read_catalogue
from muppetnb.language.languages import TranslatedLanguage
from muppetnb.markup import tr_html
from muppetnb.scope import Scope
from muppetnb.text import listed

CATALOGUE = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\nPlural-Forms: nplurals=2; plural=(n != 1);\n"

msgid "marble"
msgstr "[f] canica [fp] canicas"

msgid "sock"
msgstr "[m] calcetín"

msgid "red"
msgstr "[m] rojo [f] roja [fp] rojas"

msgid "white"
msgstr "[m] blanco [f] blanca [fp] blancas"

msgid "{most} and {last}"
msgstr "{most} y {last}"

msgid "Take a {colour} {thing}."
msgstr "Saca {thing:m=un|f=una} {thing} {colour:thing}."

msgid "Any {thing} is {colour}."
msgstr "{thing:fp} {colour:fp}, todas."

msgid "Out of {place}."
msgstr "Fuera de {place}."

msgid "{red} red and {blue} blue"
msgstr "{red} {red:one=roja|other=rojas} y {blue} {blue:one=azul|other=azules}"

msgctxt "a turn"
msgid "Pass"
msgstr "Pasar"

msgid "Roll {n} time."
msgid_plural "Roll {n} times."
msgstr[0] "Tira una vez."
msgstr[1] "Tira {n:,} veces."

#, fuzzy
msgid "Stop."
msgstr "Sigue."

msgid "Hello, {name}."
msgstr "Hola, {nombre}."

msgid "Goodbye, {name}."
msgstr "Adiós, {name."
"""


@pytest.fixture
def sample(tmp_path):
    (folder := tmp_path / "es").mkdir()
    (folder / "messages.po").write_text(CATALOGUE, encoding="utf-8")
    with speaking("es"):
        (folder / "language.toml").write_bytes((current_language().folder / "language.toml").read_bytes())
    with speaking(TranslatedLanguage(folder, "es")):
        yield folder


def test_words_agree(sample):
    assert tr("Take a {colour} {thing}.", colour=tr("red"), thing=tr("marble")) == "Saca una canica roja."
    assert tr("Take a {colour} {thing}.", colour=tr("red"), thing=tr("sock")) == "Saca un calcetín rojo."
    both = listed([tr("red"), tr("white")])
    assert (
        tr("Any {thing} is {colour}.", thing=tr("marble"), colour=both) == "Canicas rojas y blancas, todas."
    )


def test_a_users_word_stays_as_it_is(sample):
    assert tr("Take a {colour} {thing}.", colour="{0.5}", thing="[f] x") == "Saca un [f] x {0.5}."
    assert tr_html("Out of {place}.", place="<b>") == "Fuera de &lt;b&gt;."


def test_words_join_by_the_languages_rules(sample):
    assert listed(["Ana", "Inés"]) == "Ana e Inés"
    assert tr("Out of {place}.", place="el pozo") == "Fuera del pozo."
    assert listed(["0,5", "0,25", "1"]) == "0,5; 0,25 y 1"


def test_plurals_and_contexts(sample):
    rolls = [trn("Roll {n} time.", "Roll {n} times.", n) for n in (1, 0, 20_000, 1.5)]
    assert rolls == ["Tira una vez.", "Tira 0 veces.", "Tira 20.000 veces.", "Tira 1,5 veces."]
    assert tr("{red} red and {blue} blue", red=1, blue=Fraction(3)) == "1 roja y 3 azules"
    assert (trc("a turn", "Pass"), trc("a test", "Pass"), tr("Pass")) == ("Pasar", "Pass", "Pass")


def test_what_is_faulty_is_listed_and_shown_in_english(sample):
    assert faults_in(read_catalogue(sample / "messages.po", "es")) == [
        "out of date: 'Stop.'",
        "other placeholders: 'Hello, {name}.'",
        "unpaired braces: 'Goodbye, {name}.'",
    ]
    assert (tr("Stop."), tr("Hello, {name}.", name="Ana")) == ("Stop.", "Hello, Ana.")


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ("es", ["0,4", "12.345", "1/6 ≈ 16,7%", "5/2 = 2,5"]),
        ("es_mx", ["0.4", "12,345", "1/6 ≈ 16.7%", "5/2 = 2.5"]),
        ("en-GB", ["0.4", "12,345", "1/6 ≈ 16.7%", "5/2 = 2.5"]),
    ],
)
def test_numbers_follow_the_country(tag, expected):
    mnb.set_language(tag)
    written = [
        decimal_text(0.4),
        decimal_text(12345),
        chance_text(Fraction(1, 6)),
        number_text(Fraction(5, 2)),
    ]
    assert written == expected


def test_only_numbers_get_other_marks():
    mnb.set_language("es")
    assert local_numbers("0.25, 1,000.5 or 3.") == "0,25, 1.000,5 or 3."
    for kept in ("AP.2.3", "127.0.0.1", "0.3.0", "(1,2)", "C(10, 2)"):
        assert local_numbers(kept) == kept


def test_each_page_has_its_own_language_and_so_has_its_work():
    half = cached_by_language()(lambda: decimal_text(0.5))
    with Scope().entered():
        mnb.set_language("es")
        assert half() == "0,5"
        work = in_current_language(current_language)
    assert half() == "0.5"
    assert pickle.loads(pickle.dumps(work))().tag == "es"
    assert current_language().tag == "en"


def test_an_unknown_language_is_refused():
    with pytest.raises(mnb.Refusal, match=r"no language 'fr'\. It has en, es"):
        mnb.set_language("fr")


POLISH = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\n"

msgid "ball"
msgstr "[one] kula [few] kule [many] kul [other] kuli"

msgid "{n} {thing}"
msgstr "{n} {thing:n}"

msgid "{n} left"
msgstr "{n:one=jest|few=są|other=zostało} {n}"

msgid "{n} year"
msgid_plural "{n} years"
msgstr[0] "{n} rok"
msgstr[1] "{n} lata"
msgstr[2] "{n} lat"
"""


def test_a_language_with_four_plurals_has_each_by_its_own_rule(tmp_path):
    (folder := tmp_path / "pl").mkdir()
    (folder / "language.toml").touch()
    (folder / "messages.po").write_text(POLISH, encoding="utf-8")
    with speaking(TranslatedLanguage(folder, "pl")):
        balls = [tr("{n} {thing}", n=n, thing=tr("ball")) for n in (1, 2, 5, 12, Fraction(22), 1.5)]
        assert balls == ["1 kula", "2 kule", "5 kul", "12 kul", "22 kule", "1,5 kuli"]
        assert [tr("{n} left", n=n) for n in (1, 23, 13, 0)] == ["jest 1", "są 23", "zostało 13", "zostało 0"]
        assert [trn("{n} year", "{n} years", n) for n in (1, 24, 112)] == ["1 rok", "24 lata", "112 lat"]


def test_a_spanish_million_is_plural(sample):
    assert tr("{red} red and {blue} blue", red=10**6, blue=1) == "1000000 rojas y 1 azul"
