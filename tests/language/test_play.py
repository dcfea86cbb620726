"""Boards, diagrams, charts and files' faults in another language."""

import errno
import os
import re
from fractions import Fraction

import pytest

import muppetnb as mnb
from muppetnb.chance.diagrams.table import table_diagram
from muppetnb.chance.diagrams.tree import tree_diagram
from muppetnb.chance.diagrams.venn import venn_diagram
from muppetnb.chance.one_stage import in_one_stage
from muppetnb.chance.outcomes import label, shown
from muppetnb.charts.classroom import amounts
from muppetnb.language import naming, speaking
from muppetnb.lessons.kinds.play.apparatus import Colours, apparatus
from muppetnb.scope import Scope
from muppetnb.storage import Entry, Journal
from tests.live.tables import Kernel, act, begun, steady
from tests.widgets.driving import press, words

DIE = mnb.Die(range(1, 7))
SIXES = DIE.count(6, 2)
WEATHER = mnb.Spinner({"rain": 0.4, "sun": 0.6}, name="day").repeat(2)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: tree_diagram(SIXES, 1, show="decimals"),
        lambda: tree_diagram(WEATHER, blank=True, out_of=10_000),
        lambda: table_diagram(SIXES, 1),
        lambda: venn_diagram(DIE, [{2, 4, 6}, {4, 5, 6}], shade="A and not B"),
    ],
)
def test_a_diagrams_ids_and_values_are_the_same_in_every_language(draw):
    english = draw()
    with speaking("es"), naming({"rain": "lluvia", "sun": "calor"}):
        spanish = draw()
    assert [(id, slot.value) for id, slot in spanish.slots.items()] == [
        (id, slot.value) for id, slot in english.slots.items()
    ]
    assert spanish.blanks == english.blanks
    assert spanish.description != english.description == draw().description


@pytest.mark.parametrize(("tag", "sum"), [("es", "0,4 × 0,4 = 0,16"), ("es-MX", "0.4 × 0.4 = 0.16")])
def test_a_tree_has_the_lessons_names_and_the_countrys_numbers(tag, sum):
    with speaking(tag), naming({"rain": "lluvia", "day": "día"}):
        told = tree_diagram(WEATHER, ("rain", "rain"), show="decimals").description
    assert f"→ (lluvia, lluvia); {sum}; resaltado" in told
    assert "luego día" in told
    assert told.endswith(f"P((lluvia, lluvia)) = {sum[-4:]}")


def test_an_outcome_is_shown_locally_and_stored_plainly():
    with speaking("es"):
        assert (shown((0.5, 2)), label((0.5, 2))) == ("(0,5; 2)", "(0.5, 2)")


def test_a_charts_marks_keep_the_language_that_it_was_made_in():
    with speaking("es"):
        chart = amounts("Media", "Puntos", {"a": Fraction(1, 2)})
    assert ">0,4<" in chart.svg
    assert ">0,50<" in chart.svg


def test_an_explorer_keeps_the_names_that_it_was_made_with():
    with speaking("es"):
        with naming({"rain": "lluvia"}):
            lab = mnb.explore(mnb.Die(["rain"]), "rain")
        press(lab, "Simular 10")
        assert "lluvia: 10 de 10 ensayos, es decir, 100%." in words(lab)


def test_a_tournament_has_the_same_keys_and_rows_in_every_language():
    def played():
        result = mnb.tournament(mnb.MuppetShow, ["greedy", "random"], games=2, seed=1)
        return repr(result), [result.by_bot, result.by_seat, result.by_colour, result.rows()]

    with speaking("es"):
        told, figures = played()
    assert figures == played()[1]
    assert "voraz: 2 de 2" in told
    assert "primero: 1 de 2" in told


def test_a_shared_journal_tells_each_page_of_its_trouble(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    journal = Journal("a", Entry, lambda: tmp_path / "a")
    with monkeypatch.context() as patch, speaking("es"):
        patch.setattr(os, "fsync", full)
        journal.add(Entry())
        assert journal.trouble == "Esto no se puede guardar aquí: no queda espacio en el disco."
        with speaking("en"):
            assert journal.trouble == "This can't be saved here: No space left on device."
    assert not journal.save()


def test_each_player_at_a_table_reads_the_game_in_her_own_language(tmp_path, monkeypatch):
    steady(monkeypatch)
    kernels = [Kernel(tmp_path, name) for name in ("Ann", "Inés")]
    begun(kernels, "muppet-show")
    kernels[0].live.refresh()
    kernels[1].live = kernels[0].live  # as on a server, where pages share the class
    scopes, rooms = (Scope(), Scope()), []
    for scope, kernel, tag in zip(scopes, kernels, ("en", "es"), strict=True):
        with scope.entered():
            mnb.set_language(tag)
            rooms.append(kernel.room())
    mover = next(n for n, room in enumerate(rooms) if room.inside.screen.may_act)
    with scopes[mover].entered():
        act(rooms[mover].inside.game)
        press(rooms[mover], ("Undo", "Deshacer")[mover])
    lines = []
    for scope, room, history in zip(scopes, rooms, ("History", "Historial"), strict=True):
        with scope.entered():
            room.catch_up()
            press(room, history)
            lines.append(room.inside.game.last_step.sentence)
    english, spanish = map(words, rooms)
    assert rooms[0].inside.game.to_data()["actions"] == rooms[1].inside.game.to_data()["actions"]
    assert "(you)" in english
    assert "(tú)" in spanish
    assert "undo" in english.lower()
    assert "undo" not in spanish.lower()
    assert lines[0] != lines[1]
    assert lines[0] not in spanish
    assert lines[1] not in english


PAIRS = {("rain", 0.5): 1, ("sun", 2): 3}


@pytest.mark.parametrize(
    "experiment",
    [
        mnb.Spinner(PAIRS).repeat(2),
        mnb.Bag(PAIRS).take(2),
        in_one_stage(mnb.Spinner(PAIRS), "day").repeat(2),
    ],
)
def test_a_branch_that_is_a_tuple_is_worded_part_by_part(experiment):
    assert tree_diagram(experiment).nodes[1].label == "(rain, 0.5)"
    with speaking("es"), naming({"rain": "lluvia", "sun": "sol"}):
        assert tree_diagram(experiment).nodes[1].label == "(lluvia; 0,5)"
        assert table_diagram(experiment).rows[0] == "(lluvia; 0,5)"
        assert "(lluvia; 0,5)" in apparatus(experiment.stages(), "bag", Colours())
        for drawn in experiment.tree().html(), str(tree_diagram(experiment)):
            assert "lluvia" in drawn
            assert not re.search(r"\b(rain|sun)\b", drawn)
        assert experiment.stages().branches[0].label == "(rain, 0.5)"
