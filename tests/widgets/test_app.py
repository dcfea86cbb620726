import json
import shutil
from pathlib import Path
from unittest import mock

import pytest

import muppetnb as mnb
from muppetnb.engine.kept import KeptGames
from muppetnb.pages.app import App
from muppetnb.server import visitors
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from tests.widgets.driving import fill, on_show, press, words

RELEASED = Path(__file__).parent.parent / "fixtures/released-games/kept/app.ipynb"


@pytest.fixture
def visit(tmp_path, monkeypatch):
    """A new page for this visitor."""
    monkeypatch.chdir(tmp_path)
    return lambda name: App(Store(Folder(tmp_path), f"visitor-{name}"))


def test_a_visitor_comes_back_to_their_own_room_game_and_answers(visit):
    ann = visit("ann")
    press(ann, "Work it out")
    question = ann.rooms["questions"].children[1]
    fill(question, Your_answer="2/6")
    press(question, "Check")
    press(ann, "Fraggle Rock", "Roll both")

    bo = visit("bo")
    assert list(bo.rooms) == ["muppet-show"]
    press(bo, "Fraggle Rock", "Work it out")
    assert not bo.rooms["fraggle-rock"].game.can_undo
    assert "Right!" not in words(bo)

    back = visit("ann")
    assert list(back.rooms) == ["fraggle-rock"]
    assert back.rooms["fraggle-rock"].game == ann.rooms["fraggle-rock"].game
    press(back, "Work it out")
    assert "Right!" in words(back)


def test_the_folders_files_and_the_released_apps_games_are_only_the_owners(visit, tmp_path):
    shutil.copytree(RELEASED, tmp_path / ".muppetnb/app.ipynb")
    mnb.MuppetShow().save(tmp_path / "teachers.json")
    [file] = RELEASED.glob("muppet-show-*")
    [kept] = KeptGames(Store(Folder(tmp_path)), "muppet-show").all()
    assert [acted.action for acted in kept.line] == json.loads(file.read_text())["actions"]

    app = visit("ann")
    assert not app.rooms["muppet-show"].game.can_undo
    for page in ("Save", "Load"):
        press(app, page)
        labels = {getattr(widget, "description", "") for widget in on_show(app)}
        assert not labels & {"File", "Game", "Save the file", "Open the file", "Resume"}
    assert "Open the code" in labels


def test_a_cookie_names_one_person_and_never_the_owner_or_a_path():
    def recognised(cookie):
        handler = mock.Mock(get_cookie=lambda _: cookie)
        return visitors.recognise(handler), handler.set_cookie.call_args.args[1]

    person, secret = recognised(None)
    assert recognised(secret) == (person, secret)
    assert secret[:8] not in person
    others = {recognised(cookie)[0] for cookie in (None, "", "own", "own", "../own", person)}
    assert len(others - {person}) == 6
    assert all(other.removeprefix("visitor-").isalnum() for other in others)
