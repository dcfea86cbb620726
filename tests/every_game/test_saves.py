"""Files, codes and kept games."""

import json
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import muppetnb as mnb
from muppetnb.engine import seeding
from muppetnb.engine.kept import KeptGames, Recorder
from muppetnb.engine.loading import from_text
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.every_game.playing import after_actions, finished
from tests.fuzzing import edited_data


def test_a_save_opens_with_its_bots_whatever_the_generator_does_later(tmp_path, monkeypatch, kind):
    game = finished(kind(3, seed=1))
    game.seat({game.players[1]: "random"})
    game.save(tmp_path / "game.json")
    monkeypatch.setattr(seeding, "stream", None)
    for opened in (mnb.load(tmp_path / "game.json"), mnb.from_code(game.code)):
        assert (type(opened), opened, opened.history, opened.bots) == (kind, game, game.history, game.bots)


def test_an_opened_game_goes_on_as_the_original_would(kind):
    game = after_actions(kind(seed=1), 7)
    assert finished(mnb.from_code(game.code)) == finished(game)


def test_a_game_of_another_kind_cannot_take_its_place(kind):
    other = mnb.FraggleRock() if kind is mnb.MuppetShow else mnb.MuppetShow()
    with pytest.raises(mnb.SaveError, match=f"game of {kind.board_kind.title}"):
        other.replace_with(kind())


def test_a_save_of_an_unknown_game_is_refused_and_imports_nothing(kind):
    save = json.loads(kind().to_json())
    save["board"]["game"] = "colorsys"
    sys.modules.pop("colorsys", None)
    with pytest.raises(mnb.SaveError, match="colorsys"):
        from_text(json.dumps(save), "game.json")
    assert "colorsys" not in sys.modules


@pytest.mark.slow
@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_a_damaged_save_opens_whole_or_gets_a_save_error(kind, data):
    save = json.loads(after_actions(kind(seed=1), 6).to_json())
    try:
        game = from_text(json.dumps(data.draw(edited_data(save))), "game.json")
    except mnb.SaveError:
        return
    assert mnb.from_code(game.code) == game


def test_a_kept_game_opens_with_what_was_undone(tmp_path, kind):
    game = after_actions(kind(seed=1), 9)
    recorder = Recorder(game, Store(Folder(tmp_path)))
    recorder.record()
    game.undo()
    recorder.record()
    [kept] = KeptGames(Store(Folder(tmp_path)), game.board.game).all()
    opened = kept.open()
    assert opened == game
    opened.redo()
    assert opened == after_actions(kind(seed=1), 9)
