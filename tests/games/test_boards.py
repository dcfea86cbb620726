"""What the pictures of the stock boards show, and what they keep to themselves."""

import math
import random
import subprocess
import sys
from itertools import combinations

import pytest

import muppetnb as mnb
from muppetnb.engine.art import Marks, blank, centre, control_at, picture, space_at
from muppetnb.engine.art.palette import INK, WHITE
from muppetnb.engine.art.shapes import Circle, Line, Polygon, Rect, Text
from muppetnb.games.fraggle_rock.art import pieces as fraggles
from muppetnb.games.fraggle_rock.rules.state import FRAGGLES
from muppetnb.games.muppet_show.art import pieces as teams
from muppetnb.games.muppet_show.rules.cast import COLOURS

BACKDROP, FIXTURES, TRAY, PIECES = range(4)


@pytest.fixture
def show():
    return mnb.MuppetShow(players=2, first="red", seed=1)


@pytest.fixture
def rock():
    return mnb.FraggleRock(players=2, first="gobo", seed=1)


@pytest.fixture(params=["show", "rock"])
def game(request):
    return request.getfixturevalue(request.param)


def layer(game, index, **marks):
    return picture(game.state, game.recent_transitions, Marks(**marks)).layers[index]


def words(shapes):
    return [shape.text for shape in shapes if isinstance(shape, Text)]


def middle(shape):
    if isinstance(shape, Polygon | Line):
        return tuple(sum(axis) / len(axis) for axis in zip(*shape.points, strict=True))
    return (shape.x + shape.width / 2, shape.y + shape.height / 2) if isinstance(shape, Rect) else shape[:2]


def on(game, space, shapes):
    return [shape for shape in shapes if space_at(game.state.board, *middle(shape)) == space]


def kinds(shapes):
    return [type(shape) for shape in shapes]


def test_hit_testing_inverts_centre_right_up_to_the_edge_of_a_space(game):
    board = game.state.board
    reach = 0.49 * math.dist(centre(board, "a4"), centre(board, "a5"))
    for space in board.neighbours:
        x, y = centre(board, space)
        assert {space_at(board, x + dx, y + dy) for dx in (-reach, reach) for dy in (-reach, reach)} == {
            space
        }


def test_walls_margins_and_the_tray_are_no_space(game):
    board = game.state.board
    found = {space_at(board, x, y) for x in range(-40, 800, 9) for y in range(-40, 520, 9)}
    assert found == {None, *board.neighbours}
    assert {space_at(board, x, 430) for x in range(720)} == {None}


def test_an_unknown_space_is_named_in_the_error(show):
    with pytest.raises(ValueError, match="no space called 'a1'"):
        centre(show.state.board, "a1")


def test_controls_are_where_they_are_drawn(show, rock):
    def under(game, label):
        text = next(s for s in layer(game, TRAY) if isinstance(s, Text) and s.text == label)
        return control_at(game.state.board, text.x, text.y)

    assert [under(show, label) for label in ("Act", "Scene", "Red")] == ["spin", "spin", None]
    assert [under(rock, label) for label in ("green only", "both dice", "Gobo")] == ["green", "both", None]


@pytest.mark.parametrize(("players", "art"), [(COLOURS, teams), (FRAGGLES, fraggles)])
def test_players_differ_in_colour_and_in_outline(players, art):
    assert (
        len({art.PLAYER_COLOURS[p] for p in players})
        == len({art.OUTLINES[p] for p in players})
        == len(players)
    )


def test_the_edges_name_every_column_and_row(game):
    grid = game.state.board.grid
    labels = {*"abcdefghijklmnopqrstu"[: grid.width], *map(str, range(1, grid.height + 1))}
    assert labels <= set(words(layer(game, BACKDROP)))


def test_layers_that_have_not_changed_are_the_same_object(show):
    before = picture(show.state)
    show.spin(1, 1)
    after = picture(show.state, show.recent_transitions)
    assert [a is b for a, b in zip(before.layers, after.layers, strict=True)][:3] == [True, True, False]


def test_muppets_stand_on_their_spaces_and_show_when_they_are_locked(show):
    show.arrange({"red-1": "b2", "red-2": "c1"})
    pieces = layer(show, PIECES)
    assert (words(on(show, "b2", pieces)), words(on(show, "c1", pieces))) == (["MP"], ["Ro"])
    assert len(on(show, "c1", pieces)) > len(on(show, "b2", pieces))
    assert "1 of 3 home" in words(layer(show, TRAY))


def test_muppets_that_nobody_plays_sleep_but_their_set_does_not(show):
    everybody = mnb.MuppetShow(players=4, seed=1)
    muppet, stage_set = show.positions["blue-1"], show.positions["blue-set"]
    assert kinds(on(show, muppet, layer(show, PIECES))) != kinds(on(show, muppet, layer(everybody, PIECES)))
    assert on(show, stage_set, layer(show, PIECES)) == on(show, stage_set, layer(everybody, PIECES))


def test_only_the_selected_pieces_end_spaces_are_marked(show):
    show.spin(1, 1)
    marked = set(layer(show, PIECES, moves=show.moves, selected="red-1")) - set(layer(show, PIECES))
    ends = {move.to for move in show.moves if move.piece == "red-1"}
    assert {space_at(show.state.board, *middle(shape)) for shape in marked} == ends | {"h8", "i8"}


def test_the_clapboard_keeps_the_last_spin_and_the_move_leaves_a_trail(show):
    show.spin(3, 9)
    move = show.moves[0]
    show.move(move)
    tray = words(layer(show, TRAY))
    assert (tray[tray.index("Act") + 1], tray[tray.index("Scene") + 1]) == ("3", "9")
    assert layer(show, PIECES)[0].points == tuple(centre(show.state.board, space) for space in move.path)


@pytest.mark.parametrize("face", [2, 3, 4, 5, 6])
def test_a_die_has_as_many_pips_as_was_rolled(rock, face):
    rock.roll(green=face)
    pips = [s for s in layer(rock, TRAY) if isinstance(s, Circle) and control_at(rock.board, s.x, s.y)]
    assert len(pips) == face


def test_hidden_cards_do_not_change_the_picture(rock):
    pictures = []
    for cards in ([1, 2, "radish"], [11, 7, "radish"]):
        rock.arrange(todo={"gobo": [3, 4, "radish"], "mokey": cards})
        pictures.append(picture(rock.state, (), Marks(hands=frozenset({"gobo"}))))
    assert (
        pictures[0]
        == pictures[1]
        == picture(rock.state.seen_by("gobo"), (), Marks(hands=frozenset({"gobo"})))
    )


def test_an_open_hand_is_face_up_and_flagged(rock):
    rock.arrange(todo={"gobo": [11, 7, "radish"]})
    assert not {"7", "11"} & set(words(layer(rock, TRAY)))
    assert {"7", "11"} <= set(words(layer(rock, TRAY, hands={"gobo"})))
    assert words(layer(rock, PIECES, hands={"gobo"})).count("G") == 3


def test_closed_holes_and_traps_differ_in_shape(rock):
    rock.arrange(cave=0, garden=0)
    closed, spaces = layer(rock, FIXTURES), rock.state.closed
    rock.arrange(cave=2, garden=4)
    assert len(spaces - rock.state.closed) == 3
    for space in spaces:
        assert Line in kinds(on(rock, space, closed))
        assert Line not in kinds(on(rock, space, layer(rock, FIXTURES)))


@pytest.mark.parametrize("position", [0, 1, 2, 3, 4, 6, 7])
def test_the_turntable_has_what_is_closed_at_its_top(rock, position):
    rock.arrange(cave=position)
    texts = [shape for shape in layer(rock, FIXTURES) if isinstance(shape, Text)]
    sign = next(text for text in texts if text.text == "closed")
    nearest = min(
        (text for text in texts if text is not sign), key=lambda text: math.dist(text[:2], sign[:2])
    )
    assert tuple(nearest.text.lower().split()) == rock.board.cave[position].letters


@pytest.mark.parametrize("space", ["a6", "a11", "u10", "k4"])
def test_five_fraggles_on_one_space_all_show(space):
    rock = mnb.FraggleRock(players=5, seed=1)
    rock.arrange(dict.fromkeys(FRAGGLES, space))
    initials = [shape for shape in layer(rock, PIECES) if isinstance(shape, Text)]
    assert sorted(words(initials)) == sorted("GMWBR")
    assert all(math.dist(one[:2], other[:2]) > 17 for one, other in combinations(initials, 2))
    assert all(math.dist(text[:2], centre(rock.board, space)) < 26 for text in initials)


def test_a_winner_gets_a_banner(rock):
    rock.arrange({"gobo": rock.board.well}, todo={"gobo": []})
    assert "Gobo wins!" not in words(layer(rock, PIECES))
    rock.jump(green=2)
    assert "Gobo wins!" in words(layer(rock, PIECES))


def test_tint_labels_stand_out_and_the_caption_shows(game):
    marks = {"tints": (("c4", "#102040", "9%"), ("d4", "#10204010", "1%")), "caption": "Chances"}
    inks = {s.text: s.fill for s in layer(game, FIXTURES, **marks) if isinstance(s, Text)}
    assert (inks["9%"], inks["1%"]) == (WHITE, INK)
    assert "Chances" in words(layer(game, TRAY, **marks))


def test_a_blank_board_has_no_pieces_and_every_letter(rock):
    _, fixtures, tray, pieces = blank(rock.board).layers
    assert (tray, pieces) == ((), ())
    for space, letter in (rock.board.holes | rock.board.traps).items():
        assert words(on(rock, space, fixtures)) == [letter.upper()]


def test_decoration_neither_uses_nor_depends_on_global_chance(game):
    board = game.state.board
    random.seed(1)
    untouched = random.getstate()
    twins = [blank(board.with_rules(name=name)).layers[BACKDROP] for name in ("One", "Two")]
    assert random.getstate() == untouched
    assert set(twins[0]) ^ set(twins[1]) <= {
        shape for twin in twins for shape in twin if isinstance(shape, Text)
    }


def test_drawing_loads_neither_matplotlib_nor_widgets():
    code = (
        "import sys, muppetnb, muppetnb.engine.art as boards; boards.picture(muppetnb.FraggleRock().state);"
        "sys.exit(bool({'matplotlib', 'ipywidgets'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
