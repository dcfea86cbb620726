import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import muppetnb as mnb
from muppetnb.engine.board_file import board_from_data, board_from_text
from muppetnb.engine.grid import column_name
from tests.boards import ROCK_TEXT, SHOW_TEXT, rock_board
from tests.fuzzing import edited_data, edited_text

AS_PEOPLE_SAVE = {
    "windows line ends": lambda text: text.replace("\n", "\r\n"),
    "old mac line ends": lambda text: text.replace("\n", "\r"),
    "byte order mark": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace("  ", "\t"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "indented": lambda text: text.replace("\n", "\n    "),
}


@pytest.mark.parametrize("text", [SHOW_TEXT, ROCK_TEXT], ids=["show", "rock"])
@pytest.mark.parametrize("way", AS_PEOPLE_SAVE)
def test_a_board_as_people_save_it_loads_the_same(tmp_path, text, way):
    (tmp_path / "mine.toml").write_bytes(AS_PEOPLE_SAVE[way](text).encode())
    assert mnb.load_board(tmp_path / "mine.toml") == board_from_text(text)


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (SHOW_TEXT, "format = 1", "format = 2", "format: .*newer format"),
        (SHOW_TEXT, "format = 1", "", "'format' is missing"),
        (SHOW_TEXT, '"muppet-show"', '"chess"', "game: .*found 'chess'"),
        (SHOW_TEXT, "script = [", "scrip = [", "Did you mean 'script'"),
        (SHOW_TEXT, "rs .  .", "rs .", "map: row 7 .* 12 cells"),
        (SHOW_TEXT, "rs .  .", "rs ?  .", r"map, b7: '\?' means nothing"),
        (SHOW_TEXT, "rs .  .", "rs r1 .", "start of red-1 .* is at h8 and b7"),
        (SHOW_TEXT, "#  R1 R2", "#  .  R2", "final position of red-1 is missing"),
        (
            SHOW_TEXT,
            ".  .  ys\n.  .  .  .  .  .  .  .  .  .  .  .  .",
            ".  #  ys\n" + ". " * 12 + "#",
            "yellow-set can't",
        ),
        (SHOW_TEXT, '"other 1", "own 2"', '"other 1", "hop 2"', "Act 4, Scene 2: 'hop 2'"),
        (SHOW_TEXT, '"other 1", "own 2"', '"other 1", "own 0"', "Act 4, Scene 2: .*1 to 10"),
        (SHOW_TEXT, '"other 1", "own 2"', '"other 1"', "Act 4: it has 9 Scenes"),
        (SHOW_TEXT, 'Show"', "Show", "TOML: .*line 4"),
        (ROCK_TEXT, 'Rock"', 'Rock\\u0000"', "name: .*can't be shown"),
        (ROCK_TEXT, "P  .  .  .", ".  .  .  .", "swimming pool is missing"),
        (ROCK_TEXT, "1  .  .  #", "2  .  .  #", "target 2 .* a11 and f11"),
        (ROCK_TEXT, "1  .  .  #", "1  #  .  #", "map, a11: no path .* target 1"),
        (ROCK_TEXT, "#  H  #", "#  .  #", "Trash Heap is missing"),
        (ROCK_TEXT, 'garden_from = "m"', 'garden_from = "zz"', "garden_from: 'zz' is not a column"),
        (ROCK_TEXT, '"r4", "r3"', '"r4", "s9"', "arrow: 's9' is not a space"),
        (ROCK_TEXT, '"r4", "r3"', '"r4", "a6"', "arrow: a6 is not next to r4"),
        (ROCK_TEXT, ', "q1"]', "]", "with a 6 .* only 5"),
        (ROCK_TEXT, '"turn", 2, 3, 4', '"turn", 2.5, 3, 4', "dice.green: 2.5 is not a face"),
        (ROCK_TEXT, '"turn", 1, 2, 3]', '"turn", true]', "dice.red: True is not a face"),
        (ROCK_TEXT, "succeeds = [2, 3]", 'succeeds = ["turn"]', "well.succeeds: .*rolled again"),
        (ROCK_TEXT, '[["a", "e"]', '[["a", "x"]', "turntables.cave, position 0: 'x'"),
        (ROCK_TEXT, '[["x"]', '[["heap"]', "turntables.garden, position 0: 'heap'"),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_a_fault_is_named_with_its_place(tmp_path, text, old, new, message):
    assert old in text
    (tmp_path / "mine.toml").write_text(text.replace(old, new))
    with pytest.raises(mnb.BoardError, match=f"mine.toml: .*{message}"):
        mnb.load_board(tmp_path / "mine.toml")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "can't be opened: No such file"),
        (b"", "game: .*missing"),
        (ROCK_TEXT.encode("utf-16"), "not UTF-8"),
        (ROCK_TEXT[:900].encode(), "not complete"),
        (mnb.MuppetShow().to_json().encode(), "saved game, not a board"),
    ],
    ids=["absent", "empty", "utf-16", "cut off", "a save"],
)
def test_a_file_that_is_no_board_says_so(tmp_path, content, message):
    if content is not None:
        (tmp_path / "mine.toml").write_bytes(content)
    with pytest.raises(mnb.BoardError, match=message):
        mnb.load_board(tmp_path / "mine.toml")


def test_a_board_for_the_other_game_is_refused():
    with pytest.raises(mnb.BoardError, match="for Fraggle Rock, not for The Muppet Show"):
        mnb.MuppetShow(board=mnb.FraggleRock().board)
    with pytest.raises(mnb.BoardError, match="load_board"):
        mnb.FraggleRock(board="mine.toml")


def test_columns_go_on_past_z():
    board = rock_board("P 1 R " + ". " * 30 + "W")
    assert board.well == f"{column_name(33)}1" == "ah1"


@pytest.mark.parametrize("text", [SHOW_TEXT, ROCK_TEXT], ids=["show", "rock"])
def test_a_board_is_a_frozen_value(text):
    board = board_from_text(text)
    assert {board, pickle.loads(pickle.dumps(board)), board_from_data(board.data)} == {board}
    with pytest.raises(AttributeError, match="can't be changed"):
        board.name = "Other"


def loads_or_is_refused(read, source):
    try:
        board = read(source)
    except mnb.BoardError:
        return
    assert board_from_data(board.data) == board


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from([SHOW_TEXT, ROCK_TEXT]).flatmap(edited_text))
def test_fuzzed_text_loads_or_gets_a_board_error(text):
    loads_or_is_refused(board_from_text, text)


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from([board_from_text(text).data for text in (SHOW_TEXT, ROCK_TEXT)]).flatmap(edited_data))
def test_fuzzed_values_load_or_get_a_board_error(data):
    loads_or_is_refused(board_from_data, data)
