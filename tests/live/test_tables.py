"""The tables' model: several kernels, one journal."""

import random
from contextlib import contextmanager, suppress
from typing import get_args
from unittest import mock

import pytest

from muppetnb.charts.tournament import win_rates
from muppetnb.classes.tables import GameCopy, Tables, class_table, directory
from muppetnb.classes.tables.figures import class_figures
from muppetnb.classes.tables.state import TableEntry
from muppetnb.engine.definition import registered_games
from muppetnb.errors import Refusal, SaveError
from muppetnb.storage import Journal
from tests.live.tables import Kernel, act, begun, catch_up, on_turn, seated, steady
from tests.live.test_live_class import book_of

ROCK, SHOW = "fraggle-rock", "muppet-show"


@pytest.fixture(autouse=True)
def _steady(monkeypatch):
    steady(monkeypatch)


@pytest.fixture
def kernels(tmp_path):
    return [Kernel(tmp_path, name) for name in ("Ann", "Bo", "Cy")]


@contextmanager
def unheard():
    """What is written meanwhile crosses: nobody reads another's entries."""
    with mock.patch.object(Journal, "refresh", return_value=False):
        yield


def at_table(kernels, game=ROCK, seats=None):
    id = begun(kernels, game, seats)
    return [kernel.copy(id) for kernel in kernels]


def after_one_action(kernels):
    """(the copy of whoever took it, the other's)."""
    copies = at_table(kernels[:2], SHOW)
    first = on_turn(copies)
    act(first.game)
    catch_up(*copies)
    return first, next(copy for copy in copies if copy is not first)


def answer(copy, agrees):
    catch_up(copy)
    copy.table.answer(copy.device, copy.state.request.id, agrees)


def test_of_two_who_take_one_seat_one_gets_it_and_the_other_is_told(kernels):
    ann, bo, cy = kernels
    id = seated([ann], ROCK, 2)
    tables = bo.table(id), cy.table(id)
    with unheard():
        for kernel, table in zip((bo, cy), tables, strict=True):
            kernel.tables.sit(kernel.device, table, table.state.free[0])
    for kernel in kernels:
        kernel.table(id).refresh()
    assert len({kernel.table(id).who_plays() for kernel in kernels}) == 1
    lost = [kernel for kernel in (bo, cy) if not kernel.tables.table_of(kernel.device)]
    assert [kernel.table(id).lost_race_for_seat(kernel.device) for kernel in lost] == [True]


def test_a_pupil_sits_at_one_table_at_a_time(kernels):
    ann, bo, _ = kernels
    seated([ann], ROCK, 2)
    other = ann.table(seated([bo], SHOW, 2))
    with pytest.raises(Refusal, match="at a table already"):
        ann.tables.sit(ann.device, other, other.state.free[0])
    with pytest.raises(Refusal, match="not at this table"):
        other.begin(ann.device, "greedy")


def test_tables_that_were_opened_and_left_crowd_out_no_other(kernels, monkeypatch):
    monkeypatch.setattr(directory, "RECENT_TABLES", 2)
    ann, bo, cy = kernels
    id = seated([ann], ROCK, 2)
    for _ in range(3):
        bo.table(seated([bo], SHOW, 2)).leave(bo.device)
    cy.tables.refresh()
    assert [table.id for table in cy.tables.waiting()] == [id]


def test_a_deal_that_does_not_stand_tells_nothing_of_the_one_that_does(kernels):
    id = seated(kernels[:2], ROCK)
    tables = [kernel.table(id) for kernel in kernels[:2]]
    with unheard():
        for kernel, table in zip(kernels, tables, strict=False):
            table.begin(kernel.device, "greedy")
        copies = [GameCopy(table, None) for table in tables]
    assert tables[0].state.begun.save["setup"]["seed"] != tables[1].state.begun.save["setup"]["seed"]
    catch_up(*copies)
    assert sorted(copy.is_current for copy in copies) == [False, True]


def test_an_action_out_of_turn_is_refused_before_any_board_hears_of_it(kernels):
    copies = at_table(kernels[:2])
    waiting = next(copy for copy in copies if copy is not on_turn(copies))
    heard = []
    waiting.game.observe(lambda _: heard.append(waiting.game.actions_done), "state")
    for intruder in (waiting, kernels[2].copy(waiting.table.id), GameCopy(waiting.table, None)):
        with pytest.raises(Refusal, match=r"'s turn|not at this table"):
            intruder.game.roll()
        assert intruder.game.actions_done == 0
    catch_up(*copies)
    assert set(heard) == {0}
    assert waiting.state.actions == []


def test_a_game_is_altered_only_by_turns(kernels):
    first, other = after_one_action(kernels)
    for alter in (first.game.undo, lambda: first.game.arrange(turn=first.game.turn)):
        with pytest.raises(Refusal, match="only by its players' turns"):
            alter()
        catch_up(first, other)
        assert first.game == other.game
        assert first.game.actions_done == 1


def test_two_kernels_that_play_one_bot_make_one_move(kernels):
    copies = at_table(kernels[:2], ROCK, 3)
    while on_turn(copies).game.turn not in copies[0].game.bots:
        act(on_turn(copies).game)
    done = copies[0].game.actions_done
    with unheard():
        for copy in copies:
            act(copy.game)
    shown = [copy.game.last_step for copy in copies]
    catch_up(*copies)
    assert shown[0] == shown[1]
    assert all(copy.game.last_step is step for copy, step in zip(copies, shown, strict=True))
    assert len(copies[0].state.actions) == done + 1


def test_undo_waits_for_consent_and_a_no_is_final(kernels):
    first, other = after_one_action(kernels)
    with pytest.raises(Refusal, match="nothing to take back"):
        other.ask_to_undo()
    first.ask_to_undo()
    answer(first, True)
    catch_up(first)
    assert first.game.actions_done == 1
    answer(other, False)
    with pytest.raises(Refusal, match="the answer was no"):
        first.ask_to_undo()
    assert first.game.actions_done == 1


def test_after_an_undo_the_throw_is_a_new_one(kernels):
    first, other = after_one_action(kernels)
    throws = set()
    for _ in range(8):
        throws.add(tuple(first.game.last_step.record))
        first.ask_to_undo()
        answer(other, True)
        catch_up(first, other)
        assert first.game.actions_done == other.game.actions_done == 0
        act(first.game)
    assert len(throws) > 3
    assert first.state.throws_undone == 8


def test_a_reload_does_not_change_the_coming_throw(kernels, tmp_path):
    first, _ = after_one_action(kernels)
    assert Kernel(tmp_path, "Ann").copy(first.table.id).game.seed == first.game.seed


@pytest.mark.parametrize("consent_comes_first", [True, False])
def test_an_undo_that_crosses_a_move(kernels, consent_comes_first):
    first, other = after_one_action(kernels)
    first.ask_to_undo()
    catch_up(other)
    deeds = [lambda: answer(other, True), lambda: act(first.game)]
    with unheard():
        for at, task in enumerate(deeds if consent_comes_first else deeds[::-1], 1):
            with mock.patch("muppetnb.storage.journal._now", return_value=10**13 + at):
                task()
    catch_up(first, other)
    assert first.game == other.game
    assert first.game.actions_done == (0 if consent_comes_first else 2)


def test_a_bot_takes_over_only_from_somebody_who_is_away(kernels, monkeypatch):
    ann, bo = at_table(kernels[:2])
    [seat] = bo.own_seats
    with pytest.raises(Refusal, match="Bo is at the table"):
        ann.table.stand_in(ann.device, seat)
    monkeypatch.setattr(class_table, "AWAY_AFTER_SECONDS", 0)
    ann.table.stand_in(ann.device, seat)
    catch_up(ann, bo)
    assert bo.game.bots == {seat: "greedy"}
    kernels[2].table(ann.table.id).come_back(kernels[2].device)
    catch_up(ann)
    assert ann.game.bots == {seat: "greedy"}
    bo.table.come_back(bo.device)
    catch_up(ann)
    assert ann.game.bots == {}


def test_a_pause_holds_the_tables(kernels):
    first, _ = after_one_action(kernels)
    kernels[2].live.set_paused()
    for task in (lambda: act(first.game), first.ask_to_undo):
        with pytest.raises(Refusal, match="paused"):
            task()
    assert first.game.actions_done == 1


def test_a_seat_follows_its_pupil_and_keeps_no_name(kernels, tmp_path):
    ann, bo, cy = kernels
    table = ann.table(begun([ann, bo], ROCK))
    seats = table.seats_of(bo.device)
    ann.live.sign_in(cy.device, bo.pupil)
    assert (table.seats_of(bo.device), table.seats_of(cy.device)) == ([], seats)
    book_of(ann.live).rename(bo.pupil, "Bodhisattva")
    ann.live.refresh()
    assert table.who_plays() == "Ann and Bodhisattva"
    book_of(ann.live).delete_pupil(bo.pupil, for_good=True)
    ann.live.refresh()
    assert table.who_plays() == "Ann and a former pupil"
    assert not any(b"Bodhisattva" in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())


def test_a_throw_that_could_not_be_saved_stands_and_is_saved_later(kernels):
    copies = at_table(kernels[:2])
    first = on_turn(copies)
    with mock.patch("pathlib.Path.mkdir", side_effect=OSError(28, "No space left")):
        with pytest.raises(SaveError, match="No space left"):
            act(first.game)
        assert first.game.actions_done == 1
    catch_up(first, *copies)
    assert copies[0].game == copies[1].game


def test_the_others_hear_of_a_throw_that_the_journal_saved_by_itself(kernels):
    first = on_turn(at_table(kernels[:2]))
    onlooker = Tables.of(kernels[2].live)
    with mock.patch("pathlib.Path.mkdir", side_effect=OSError(28, "No space left")), pytest.raises(SaveError):
        act(first.game)
    onlooker.refresh()
    watched = onlooker.table(first.table.id)
    assert watched.state.actions == []
    assert first.table._journal.save() == ""  # as its timer does
    first.table.refresh()
    onlooker.refresh()
    assert len(watched.state.actions) == 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", [ROCK, SHOW])
def test_every_screen_folds_to_one_game_however_entries_cross(kernels, tmp_path, monkeypatch, game, seed):
    """Kernels act on old news, with clocks that disagree. The rules check each action as it is replayed."""
    monkeypatch.setattr(class_table, "AWAY_AFTER_SECONDS", 0)
    rng, copies = random.Random(seed), at_table(kernels, game, 4)
    deeds = {
        lambda copy: act(copy.game): 12,
        GameCopy.ask_to_undo: 2,
        lambda c: c.state.request and c.table.answer(c.device, c.state.request.id, rng.random() < 0.9): 8,
        lambda copy: copy.table.stand_in(copy.device, rng.choice(copy.game.players)): 1,
        lambda copy: copy.table.leave(copy.device): 0.3,
        lambda copy: copy.table.come_back(copy.device): 3,
    }
    for moment in range(250):
        copy = rng.choice(copies)
        if rng.random() < 0.6:
            catch_up(copy)
        clock = mock.patch("muppetnb.storage.journal._now", return_value=10**13 + moment + rng.randrange(9))
        with unheard(), clock, suppress(Refusal):
            rng.choices(list(deeds), list(deeds.values()))[0](copy)
    catch_up(*copies)
    restarted = Kernel(tmp_path, "Ann").copy(copies[0].table.id)
    assert restarted.game.actions_done > 5
    for copy in copies:
        assert (copy.game, copy.game.bots, copy.state) == (
            restarted.game,
            restarted.game.bots,
            restarted.state,
        )


def test_finished_games_make_the_figures(kernels):
    ann, bo, cy = kernels
    games = []
    for company in ([ann, bo], [cy]):
        copies = at_table(company, ROCK, 2)
        assert len(class_figures(ann.live)) == len(games)
        while not (copy := on_turn(copies)).game.winner:
            act(copy.game)
        games.append(copy.game)
    with pytest.raises(Refusal, match="result stands"):
        copy.ask_to_undo()
    [figures] = class_figures(ann.live)
    first_seat = games[0].players[0]
    assert figures.title == f"{registered_games()[ROCK].game.board_kind.title}, 2 players"
    assert figures.by_seat["Gobo"] == (sum(game.winner == first_seat for game in games), 2)
    assert [*figures.by_start.values()] == [(sum(g.winner == g.step(0).state.turn for g in games), 2)]
    person_won = int(games[1].winner == first_seat)
    assert figures.by_kind == {"A person": (person_won, 1), "A bot": (1 - person_won, 1)}
    assert figures.turns == [game.rows()[-1]["turn"] for game in games]
    assert "Who won? 2 games" in win_rates(figures.groups).description


def test_entries_keep_the_tags_that_are_stored():
    tags = {kind.__struct_config__.tag for kind in get_args(TableEntry)}
    seating = {"laid", "sat", "begun", "gotup", "stoodin", "cameback"}
    assert tags == seating | {"partnersparted", "tableaction", "undoasked", "undoanswered"}
