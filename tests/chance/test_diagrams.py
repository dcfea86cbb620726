"""What trees, tables, Venn diagrams and chains' pictures hold, apart from how they are drawn."""

from fractions import Fraction as F

import pytest

from muppetnb.chance import Bag, Chain, Die, Spinner, together
from muppetnb.chance.diagrams.captions import given
from muppetnb.chance.diagrams.regions import read_regions
from muppetnb.chance.diagrams.states import state_diagram
from muppetnb.chance.diagrams.table import table_diagram
from muppetnb.chance.diagrams.tree import tree_diagram
from muppetnb.chance.diagrams.venn import venn_diagram

D6, COIN = Die(range(1, 7)), Die(["H", "T"])
SOCKS = Bag({"red": 3, "blue": 5}).take(2)
TESTS = {"ill": Spinner({"alarm": 0.95, "clear": 0.05}), "well": Spinner({"alarm": 0.05, "clear": 0.95})}
PATIENT = Spinner({"ill": 0.01, "well": 0.99}).then(lambda is_: TESTS[is_].map(lambda test: (is_, test)))


def match(pair):
    return pair[0] == pair[1]


def ill(patient):
    return patient[0] == "ill"


def alarm(patient):
    return patient[1] == "alarm"


def branches(tree):
    return [node.slot.text for node in tree.nodes if node.slot]


def test_branches_are_not_cancelled():
    tree = tree_diagram(SOCKS, match)
    assert branches(tree) == ["3/8", "2/7", "5/7", "5/8", "3/7", "4/7"]
    assert (tree.slots["1.1"].value, tree.slots["path 2.2"].value) == (F(2, 7), F(5, 14))
    assert tree.conclusion == "P(match) = 6/56 + 20/56 = 26/56 = 13/28 ≈ 46.4%"
    assert [(node.column, node.row) for node in tree.nodes[:3]] == [(0, 1.5), (1, 0.5), (2, 0)]
    die = Die(["a", "a", "b", "b", "b", "c"])
    assert branches(tree_diagram(die)) == ["2/6", "3/6", "1/6"]
    assert branches(tree_diagram(Chain("x", lambda at: die if at == "x" else None).after(1)))[0] == "2/6"
    assert branches(tree_diagram(D6.until({1, 2})))[:2] == ["2/6", "4/6"]


def test_decimals_are_exact_or_show_that_they_go_on():
    assert tree_diagram(PATIENT, alarm, show="decimals").conclusion == "P(alarm) = 0.0095 + 0.0495 = 0.059"
    assert "0.375 × 0.2857… = 0.1071…" in tree_diagram(SOCKS, show="decimals").description
    with pytest.raises(ValueError, match="Did you mean 'decimals'"):
        tree_diagram(SOCKS, show="decimal")


def test_the_frequency_tree_of_a_rare_illness():
    tree = tree_diagram(PATIENT.given(alarm), ill, out_of=10_000)
    assert branches(tree) == ["10,000", "100", "95", "5", "9,900", "495", "9,405"]
    assert tree.conclusion == "P(ill | alarm) = 95/590 = 19/118 ≈ 16.1%"
    assert not tree.notes
    assert tree_diagram(PATIENT, alarm, out_of=1000).conclusion.endswith("/1,000 = 59/1000 = 5.9%")
    assert "59/1,000" not in tree_diagram(PATIENT, alarm, out_of=1000).conclusion


def test_frequencies_that_are_not_whole_say_so():
    for diagram in (
        tree_diagram(PATIENT, out_of=1000),
        table_diagram(PATIENT, out_of=1000),
        venn_diagram(PATIENT, [ill, alarm], out_of=1000),
    ):
        assert "9.5" in [slot.text for slot in diagram.slots.values()]
        assert "not all whole numbers. Out of 2,000 they would be." in diagram.description


def test_frequencies_that_would_mislead_are_refused():
    with pytest.raises(ValueError, match="can't be compared"):
        tree_diagram(COIN.then(lambda side: D6.again_on(6) if side == "H" else D6), 1, out_of=120)
    with pytest.raises(ValueError, match="out_of"):
        tree_diagram(COIN, out_of=0)


def test_what_is_given():
    even = D6.given({2, 4, 6})
    assert tree_diagram(even, 2).conclusion == "P(2 | 2, 4 or 6) = 1/3 ≈ 33.3%"
    assert given(even.given(lambda face: face > 2).map(str)) == "2, 4 or 6; 4 or 6"
    assert given(D6.repeat(2).given(lambda pair: sum(pair) > 3)) == "the condition"
    assert given(together(COIN, even)) == "2, 4 or 6 in part 2"
    assert given(even.count(2, 3)) == given(even.repeat(2)) == given(even.total(2)) == "2, 4 or 6 each time"
    assert "2, 4 or 6" in given(even + D6)
    assert given(D6.again_on(6)) == ""


@pytest.mark.parametrize(
    ("experiment", "event"),
    [
        (D6.repeat(3).map(sum), 18),
        (D6.repeat(5), (3, 1, 4, 6, 5)),
        (D6.repeat(4), lambda rolls: min(rolls) == 6),
        (Die(range(100)).repeat(2), (77, 99)),
        (Die(range(5000)), 4321),
    ],
)
def test_a_folded_tree_draws_a_path_of_the_event_to_its_end(experiment, event):
    tree = tree_diagram(experiment, event)
    ends = [node for node in tree.nodes if node.end]
    assert any(node.in_event and node.end.is_outcome for node in ends)
    assert sum(node.end.slot.value for node in ends) == 1
    assert len(ends) <= 22


@pytest.mark.slow
@pytest.mark.parametrize(
    ("experiment", "event", "path"),
    [
        (D6.count(6, 10), 4, "6 (4 times), not 6 (6 times) → 4; (1/6)⁴ × (5/6)⁶"),
        (D6.until(6), 30, "not 6 (29 times), 6 → 30; (5/6)²⁹ × 1/6"),
        (COIN.count("H", 1000), 400, "not H (600 times), H (400 times) → 400"),
    ],
)
def test_a_path_too_long_to_draw_is_written_out(experiment, event, path):
    assert f"One path in full: {path}" in tree_diagram(experiment, event).conclusion


@pytest.mark.slow
def test_a_path_that_cannot_be_found_is_owned_up_to():
    needle = tuple(1 + n * n % 7 % 6 for n in range(30))
    assert "too big to find a path" in tree_diagram(D6.repeat(30), lambda rolls: rolls == needle).description


def test_some_places_can_be_left_blank():
    tree = tree_diagram(SOCKS, match, blank=["1.1", "path 1.1"])
    assert "2/7" not in tree.description
    assert "6/56" not in tree.description
    assert "blue (5/7)" in tree.description
    assert tree.slots["1.1"].about == "red, then red"
    with pytest.raises(ValueError, match=r"no place called '9'.*'1\.1'"):
        tree_diagram(SOCKS, blank=["9"])


def test_a_table_has_its_cells_and_totals():
    slots = table_diagram(PATIENT, out_of=10_000).slots
    assert {id: slot.value for id, slot in slots.items()} == {
        **{"1,1": 95, "1,2": 5, "1,total": 100, "2,1": 495, "2,2": 9405, "2,total": 9900},
        **{"total,1": 590, "total,2": 9410, "total,total": 10_000},
    }
    letters = table_diagram(Bag(["a", "b", "c"]).take(2))
    assert letters.rows == letters.columns
    assert "1,1" not in letters.slots


def test_venn_diagrams_of_two_and_three_events():
    two = venn_diagram(D6, [{2, 4, 6}, {4, 5, 6}], shade="A or B")
    texts = {id: slot.text for id, slot in two.slots.items()}
    assert texts == {"A": "1/6", "B": "1/6", "AB": "2/6", "outside": "2/6"}
    assert two.conclusion == "Shaded: P(A ∪ B) = 1/6 + 1/6 + 2/6 = 4/6 = 2/3 ≈ 66.7%"
    three = venn_diagram(D6, [{1, 2, 3}, {2, 3, 4}, {3, 4, 5}], show="outcomes")
    texts = {id: slot.text for id, slot in three.slots.items()}
    assert texts == {"A": "1", "B": "", "C": "5", "AB": "2", "AC": "", "BC": "4", "ABC": "3", "outside": "6"}
    with pytest.raises(ValueError, match="two or three events"):
        venn_diagram(D6, [1])
    with pytest.raises(ValueError, match="one name for each"):
        venn_diagram(D6, [1, 2], names="AB")


@pytest.mark.parametrize("text", ["A ∩ B′", "AnB'", "a and not b", "A & ~B", "A - B", "(A’ u B)’"])
def test_a_region_can_be_written_in_many_ways(text):
    assert read_regions(text, "AB")[0] == {(True, False)}


@pytest.mark.parametrize("text", ["", "D", "A B", "(A", "A and", "A or B and C", "(" * 5000])
def test_a_region_that_is_unclear_is_refused(text):
    with pytest.raises(ValueError, match=r"names no region|two ways"):
        read_regions(text, "ABC")


def test_a_chain_shows_its_endings_and_keeps_its_states_in_order():
    def boxes(start, step):
        return [(box.name, box.chance) for box in state_diagram(Chain(start, step)).boxes]

    ruin = boxes(30, lambda coins: None if coins in (0, 100) else Die([coins + 1, coins - 1]))
    assert [name for name, _ in ruin] == ["0", "1 … 27", "28", "29", "30", "31", "32", "33 … 99", "100"]
    assert (ruin[0][1], ruin[-1][1]) == (F(7, 10), F(3, 10))
    assert [name for name, _ in boxes(2, lambda n: Die([n - 1, n]) if n else None)] == ["0", "1", "2"]
    trip = {"2 away": Die(["1 away"]), "1 away": Die(["home", "2 away"])}
    assert [name for name, _ in boxes("2 away", trip.get)] == ["home", "1 away", "2 away"]
    weather = {"sun": Die(["storm", "rain"]), "rain": Die(["sun", "rain"])}
    assert [name for name, _ in boxes("sun", weather.get)] == ["sun", "rain", "storm"]
    grid = boxes((0, 0), lambda at: None if 9 in at else Die([(at[0] + 1, at[1]), (at[0], at[1] + 1)]))
    assert len(grid) <= 12
    assert sum(chance is not None for _, chance in grid) == 4
