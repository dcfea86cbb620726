from fractions import Fraction

import ipywidgets
import pytest

import muppetnb as mnb
from muppetnb import explore, jump_station, workshop
from muppetnb.widgets.parts import is_visible

SIX = mnb.Die(range(1, 7))


@pytest.fixture
def opened():
    """Closes the widgets afterwards, and checks that their guards caught nothing."""
    panels = []
    yield lambda panel: panels.append(panel) or panel
    for panel in panels:
        assert panel.error.text == ""
        panel.close()


def on_show(widget):
    if is_visible(widget):
        yield widget
        for child in getattr(widget, "children", ()):
            yield from on_show(child)


def control(panel, label):
    (found,) = (widget for widget in on_show(panel) if getattr(widget, "description", None) == label)
    return found


def press(panel, *labels):
    for label in labels:
        control(panel, label).click()


def words(panel):
    """Everything that can be read, alt text included, without the pictures' bytes."""
    pages = (widget.value for widget in on_show(panel) if isinstance(widget, ipywidgets.HTML))
    return " ".join(page.partition('" alt="')[2] or page for page in pages)


@pytest.mark.slow
def test_the_buttons_add_trials_and_observers_follow(opened):
    lab, seen = opened(explore(mnb.well_jump(), "pool", seed=1)), []
    lab.observe(lambda change: seen.append(change.new.trials), "sample")
    press(lab, "Run 1", "Run 10", "Run 100", "Run 10,000")
    assert f"pool: {lab.sample.count('pool'):,} out of 10,111 trials" in words(lab)
    assert lab.sample.p("pool") == pytest.approx(0.4, abs=0.02)
    press(lab, "Start again")
    assert seen == [1, 11, 111, 10_111, 0]
    assert "No trials yet" in words(lab)


@pytest.mark.slow
@pytest.mark.parametrize("make", [lambda seed: explore(SIX, seed=seed), lambda seed: jump_station(seed=seed)])
def test_a_seed_fixes_the_trials_but_starting_again_gives_new_ones(opened, make):
    one, two = opened(make(5)), opened(make(5))
    one.run(500)
    two.run(500)
    assert one.sample.counts == two.sample.counts
    two.reset()
    two.run(500)
    assert one.sample.counts != two.sample.counts


@pytest.mark.slow
@pytest.mark.parametrize(
    "make", [lambda: explore(mnb.well_jump(), "pool", seed=1), lambda: jump_station(seed=1)]
)
def test_the_exact_answer_is_hidden_until_asked_for(opened, make):
    lab = opened(make())
    lab.run(7)
    hidden = words(lab) + repr(lab) + lab._repr_mimebundle_()[0]["text/plain"]
    assert not any(spoiler in hidden for spoiler in ("2/5", "1/5", "40%"))
    press(lab, "Show the exact answer")
    assert "Exact chance: 2/5 = 40%" in words(lab)
    assert "Exact chances laid over them" in words(lab)
    press(lab, "Hide the exact answer")
    assert "2/5" not in words(lab)


def test_a_lesson_can_keep_the_answer_to_itself(opened):
    lab = opened(explore(SIX, 6, offer_exact=False))
    assert not any("exact" in getattr(widget, "description", "") for widget in on_show(lab))
    lab.revealed = True
    assert "1/6" in words(lab)


@pytest.mark.slow
def test_without_an_event_the_pupil_picks_an_outcome(opened):
    lab = opened(explore(mnb.Die(["<b>", None, (1, 2), 3]), seed=1))
    press(lab, "Run 1", "Run 100")
    picker = control(lab, "Watch")
    for name, outcome in [("None", None), ("(1, 2)", (1, 2)), ("<b>", "<b>")]:
        picker.label = name
        press(lab, "Run 1")
        assert (lab.event, picker.label) == (outcome, name)
    assert f"&lt;b&gt;: {lab.sample.counts['<b>']} out of 104" in words(lab)


def test_a_yes_or_no_experiment_watches_yes(opened):
    lab = opened(explore(SIX.map(lambda face: face == 6), seed=1))
    lab.run(100)
    assert lab.event is True


@pytest.mark.slow
def test_experiments_with_no_exact_listing_can_be_explored(opened):
    lab = opened(explore(SIX.repeat(50).map(lambda rolls: sum(rolls)), lambda total: total > 175, seed=1))
    press(lab, "Run 100", "Show the exact answer")
    assert "too many outcomes" in words(lab)
    hopeless = opened(explore(mnb.Spinner({1: 1, 0: 10**9}).until(1)))
    press(hopeless, "Run 1")
    assert "too rare" in hopeless.notice.text


def test_mistakes_are_refused_in_the_cell():
    with pytest.raises(TypeError, match="inner brackets"):
        explore(mnb.well_jump)
    with pytest.raises(ValueError, match=r"write \{1, 2\}"):
        explore(SIX, (1, 2))


@pytest.mark.slow
def test_the_station_counts_what_happens_on_the_board(opened):
    station = opened(jump_station(seed=2))
    landings = {"a6": "pool", "r2": "back 4", "r1": "back 5", "q1": "back 6", "p4": None}
    seen = set()
    for _ in range(16):
        before = station.sample.counts
        press(station, "Roll the die")
        outcome = landings[station.game.positions["gobo"]]
        assert list((station.sample.counts - before).elements()) == ([outcome] if outcome else [])
        assert ("decides nothing" in words(station)) == (outcome is None)
        seen.add(outcome)
    assert {None, "pool"} < seen


def test_the_station_follows_house_rules(opened):
    board = mnb.FraggleRock().board.with_rules(green=["turn"] * 5 + [6], succeeds=[6])
    station = opened(jump_station(board, seed=1))
    press(station, "Jump 1", "Jump 100")
    assert station.sample.counts == {"pool": 101}
    assert "Roll 6 to slide" in words(station)
    press(station, "Start again")
    assert (station.game.phase, station.sample.trials) == ("jump", 0)


def test_editing_the_dice_changes_the_board_the_tree_and_the_odds(opened):
    shop, boards = opened(workshop()), []
    shop.observe(lambda change: boards.append(change.new), "board")
    control(shop, "Green face 1").value = 1
    control(shop, "4").value = True
    assert mnb.well_jump(shop.board).p("pool") == Fraction(1, 2)
    assert "P(pool) = 1/6 + 1/6 + 1/6 = 3/6 = 1/2" in words(shop)
    assert "<b>1/2 = 50%</b></td><td>2/5 = 40%" in words(shop)
    press(shop, "Add a green face", "Remove a red face")
    assert (shop.board.green.faces, len(shop.board.red.faces)) == ((1, 2, 3, 4, 5, 6, 1), 5)
    press(shop, "Undo all changes")
    assert shop.board == mnb.FraggleRock().board
    assert (control(shop, "Green face 1").value, control(shop, "4").value) == ("turn", False)
    assert len(boards) == 5


def test_a_face_with_no_space_on_the_arrow_is_explained_and_can_be_mended(opened):
    shop = opened(workshop())
    control(shop, "Green face 6").value = 8
    assert "has only 6. Tick 8" in words(shop)
    assert "2/5" not in words(shop)
    press(shop, "Play by these rules")
    assert (shop.game, shop.board) == (None, mnb.FraggleRock().board)
    control(shop, "8").value = True
    assert mnb.well_jump(shop.board).p("pool") == Fraction(3, 5)
    assert "Tick 8" not in words(shop)


def test_a_refused_edit_can_be_taken_back(opened):
    shop = opened(workshop())
    face = control(shop, "Green face 6")
    for take_back in (lambda: press(shop, "Undo all changes"), lambda: setattr(face, "value", 6)):
        face.value = 9
        take_back()
        assert (face.value, "2/5" in words(shop)) == (6, True)


def test_the_smallest_dice(opened):
    shop = opened(workshop())
    press(shop, *["Remove a green face"] * 6)
    assert "would never end" in words(shop)
    assert shop.notice.text == "A die needs at least one face."
    control(shop, "Green face 1").value = 5
    assert "never</b>" in words(shop)


def test_setting_the_board_in_code_updates_the_lists(opened):
    shop = opened(workshop(revealed=False))
    shop.board = shop.board.with_rules(green=[20] * 14 + [1], succeeds=[20])
    assert (control(shop, "Green face 14").value, control(shop, "20").value) == (20, True)
    assert "14/15" not in words(shop) + repr(shop)
    press(shop, "Show the odds")
    assert "14/15" in words(shop)


def test_playing_uses_the_house_rules_and_keeps_a_game_until_they_change(opened):
    shop = opened(workshop(seed=1))
    press(shop, "Play by these rules")
    shop.game.roll()
    press(shop, "Change the rules", "Play by these rules")
    assert len(shop.game.history) == 2
    press(shop, "Change the rules")
    control(shop, "6").value = True
    press(shop, "Play by these rules")
    assert "Leave it?" in words(shop)
    press(shop, "No", "Change the rules")
    assert (shop.game.board.succeeds, len(shop.game.history)) == ({2, 3}, 2)
    press(shop, "Play by these rules", "Yes, leave it")
    assert (shop.game.board.succeeds, len(shop.game.history)) == ({2, 3, 6}, 1)


def test_undoing_all_changes_leaves_no_hidden_tick(opened):
    shop = opened(workshop())
    control(shop, "Green face 1").value = 1
    control(shop, "1").value = True
    press(shop, "Undo all changes")
    control(shop, "Green face 1").value = 1
    assert (control(shop, "1").value, shop.board.succeeds) == (False, {2, 3})


def test_a_tick_comes_back_with_its_face(opened):
    shop = opened(workshop())
    for face in (5, 2):
        control(shop, "Green face 2").value = face
    assert shop.board == mnb.FraggleRock().board


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "labels"),
    [
        (lambda: explore(SIX), ["Run 10", "Start again", "Run 1"]),
        (jump_station, ["Roll the die", "Jump 10", "Start again"]),
        (workshop, ["Add a green face", "Play by these rules", "Change the rules", "Add a red face"]),
    ],
)
def test_clicks_make_no_widgets_and_closing_leaves_none(make, labels):
    def alive():
        return {
            key
            for key, widget in ipywidgets.widgets.widget._instances.items()
            if "Manager" not in type(widget).__name__
        }

    before = alive()
    panel = make()
    press(panel, *labels)
    after_one_round = alive()
    press(panel, *labels * 2)
    assert alive() == after_one_round
    assert panel.error.text == ""
    panel.close()
    assert alive() == before
