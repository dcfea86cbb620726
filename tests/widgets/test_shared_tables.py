"""Play across screens, as each device's widgets have it."""

import asyncio
import random

import pytest

import muppetnb as mnb
from examples.pig import Pig
from muppetnb.classes.tables import class_table
from muppetnb.engine import seeding
from muppetnb.engine.definition import registered_games
from muppetnb.games.fraggle_rock import game as rock
from muppetnb.pages.tables import FiguresPanel, WatchedTable, room
from muppetnb.widgets.play import table as game_table
from tests.live.tables import Kernel, act, begun, catch_up, on_turn, steady
from tests.widgets.driving import choices, click, downloaded, fill, find, on_show, open_widgets, press, words
from tests.widgets.test_hidden_cards import all_of, sent

ROCK = "fraggle-rock"


@pytest.fixture(autouse=True)
def _steady(monkeypatch):
    steady(monkeypatch)


@pytest.fixture
def kernels(tmp_path):
    return [Kernel(tmp_path, name) for name in ("Ann", "<b>Bo</b>")]


def poll(*rooms):
    for each in rooms:
        each.live.refresh()
        each.catch_up()


def labels(panel):
    return {label for widget in on_show(panel) if (label := getattr(widget, "description", ""))}


def by_turn(rooms):
    poll(*rooms)
    return sorted(rooms, key=lambda each: not each.inside.screen.may_act)


@pytest.mark.parametrize("kind", [mnb.MuppetShow, mnb.FraggleRock, Pig])
def test_any_game_goes_from_the_lobby_to_a_turn_and_its_undo(kernels, kind):
    ann, bo = rooms = [kernel.room() for kernel in kernels]
    fill(ann, Game=kind.board_kind.title)
    press(ann, "Open a table")
    poll(ann, bo)
    press(bo, f"Play {kind().words.player(kind().players[1])}")
    poll(ann, bo)
    assert "&lt;b&gt;Bo" in words(ann)
    press(bo, "Start")
    mover, other = by_turn(rooms)
    [waiting] = choices(other)
    press(other, waiting)
    assert other.inside.notice.text.endswith("'s turn.")
    press(mover, choices(mover)[0])
    poll(other)
    assert other.inside.game.history == mover.inside.game.history
    assert other.inside.game.actions_done > 0
    press(mover, "Undo")
    poll(other)
    assert "asks to undo" in words(other)
    press(other, "Allow it")
    poll(mover)
    assert mover.inside.game.actions_done == other.inside.game.actions_done == 0
    assert labels(mover) - {*choices(mover)} == {
        *("Undo", "History", "In words", "Odds", "Who is ahead?", "Animate", "Call it", "Leave the table")
    }


def test_she_can_leave_and_take_her_seat_back_and_nothing_is_left_open(kernels):
    begun(kernels, ROCK)
    ann, bo = [kernel.room() for kernel in kernels]
    press(bo, "Leave the table", "Leave")
    poll(ann, bo)
    assert "the greedy bot, for &lt;b&gt;Bo" in words(ann)
    counts = []
    for _ in range(2):
        press(bo, "Take my seat back")
        poll(ann, bo)
        assert ann.inside.game.bots == bo.inside.game.bots == {}
        press(bo, "History", "Odds", "Leave the table", "Leave")
        poll(bo)
        counts.append(open_widgets())
    assert counts[0] == counts[1]


def test_bots_play_by_themselves_but_not_in_a_pause_and_moves_are_animated(kernels, monkeypatch):
    monkeypatch.setattr(game_table, "BOT_SECONDS", 0)
    monkeypatch.setattr(room, "POLL_SECONDS", 0.01)
    id = begun(kernels[:1], ROCK, 2)
    copy = kernels[0].copy(id)
    while not (copy.game.turn in copy.game.bots and copy.game.phase == "roll"):
        act(copy.game)
    done, teacher = copy.game.actions_done, kernels[1].live

    async def lesson():
        teacher.set_paused()
        ann, projector = kernels[0].room(), WatchedTable(teacher, id)
        await asyncio.sleep(0.1)
        assert ann.inside.game.actions_done == done
        teacher.set_paused(False)
        ann.live.refresh()
        async with asyncio.timeout(60):
            while projector.inside.game.actions_done == done:
                await asyncio.sleep(0)
        assert projector.inside.view.moving
        ann.close()
        projector.close()

    asyncio.run(lesson())


def twin(folder, monkeypatch, seed, rivals_cards):
    """(Ann's board, Bo's game, the projector's board), with the same start whatever the seed."""
    folder.mkdir()
    kernels = [Kernel(folder, name) for name in ("Ann", "Bo")]
    with monkeypatch.context() as patch:
        patch.setattr(class_table.secrets, "randbits", lambda _: seed)
        patch.setattr(seeding, "stream", lambda _, *purpose: random.Random(str(purpose)))
        patch.setattr(seeding, "who_starts", lambda players, *_: (players[0], []))
        patch.setattr(
            rock, "_deal", lambda _, players, *__: dict(zip(players, ([5, 9], rivals_cards), strict=True))
        )
        id = begun(kernels, ROCK)
    return kernels[0].room(), kernels[1].copy(id), WatchedTable(kernels[1].live, id)


@pytest.mark.slow
def test_nothing_on_a_screen_depends_on_a_rivals_hand_or_the_seed(tmp_path, monkeypatch):
    twins = [twin(tmp_path / "a", monkeypatch, 11, [1, 2]), twin(tmp_path / "b", monkeypatch, 22, [11, 12])]
    monkeypatch.setattr(seeding, "choose_seed", lambda seed: 1 if seed is None else seed)
    rng, moves_differed = random.Random(3), False

    def expect_alike():
        for ann, bo, projector in twins:
            poll(ann, projector)
            catch_up(bo)
        first, second = (
            (sent(ann), all_of(ann.inside), sent(projector), all_of(projector.inside))
            for ann, _, projector in twins
        )
        assert first == second

    for ann, _, _ in twins:
        press(ann, "History", "In words")
        fill(ann, Call_it=True)
        press(ann, "Roll both")
        assert "Skip" in choices(ann)
    expect_alike()
    for ann, _, _ in twins:
        fill(ann, Call_it=False)
        press(ann, "Odds")
    for number in range(24):
        is_hers = twins[0][0].inside.screen.may_act
        games = [ann.inside.game if is_hers else bo.game for ann, bo, _ in twins]
        if games[0].moves:
            moves_differed |= games[0].moves != games[1].moves
            for space in () if is_hers else sorted({move.to for game in games for move in game.moves})[:3]:
                for ann, _, _ in twins:
                    click(ann.inside, space)
                expect_alike()
            alike = [move for move in games[0].moves if move in games[1].moves]
            move = max(alike, key=lambda each: (len(each.path), each.to))
            for game in games:
                game.move(move)
        else:
            green, red = rng.choice(games[0].board.green.faces), rng.choice(games[0].board.red.faces)
            for game in games:
                game.roll(green=green, red=red)
        expect_alike()
        if number < 4:
            for ann, _, _ in twins:
                press(ann, "Who is ahead?")
            expect_alike()
    assert moves_differed
    for _, bo, _ in twins:
        bo.ask_to_undo()
    expect_alike()
    assert twins[0][0].inside.still() == twins[1][0].inside.still()
    assert twins[0][0].inside.marks().hands == {"gobo"}


@pytest.mark.slow
def test_the_end_shows_no_rivals_hand_and_feeds_the_figures(kernels):
    id, teacher = begun(kernels, ROCK), kernels[0].live
    figures, projector = FiguresPanel(teacher), WatchedTable(teacher, id)
    assert "No game" in words(figures)
    copies = [kernel.copy(id) for kernel in kernels]
    while not (copy := on_turn(copies)).game.winner:
        act(copy.game)
    bo = kernels[1].room()
    poll(projector)
    figures.catch_up()
    assert (bo.inside.marks().hands, projector.inside.marks().hands) == ({*copies[1].own_seats}, set())
    assert "Ann" not in str(sent(projector))
    assert f"{registered_games()[ROCK].game.board_kind.title}, 2 players" in words(figures)
    assert downloaded(figures, "Download the games (CSV)")[1].count(b"\n") == 2
    press(bo, "Where was it won?", "Earlier")
    assert "The board shows line" in words(bo)
    assert bo.inside.marks().hands == {*copies[1].own_seats}
    [rival] = copies[0].own_seats
    assert max(bo.inside._page._figures.points[0].chances.endings.seen.todo[rival] - {"radish"}) < 0
    press(bo, "Back to the tables")
    poll(bo)
    assert find(bo, "Open a table")
