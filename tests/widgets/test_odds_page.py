import re

import pytest

import muppetnb as mnb
from tests.strategy.test_odds import gobo
from tests.widgets.driving import fill, on_show, press, words


def labels(table):
    return [box.children[0].description for box in on_show(table) if "mnb-odds-line" in box._dom_classes]


def tried(table):
    return [
        int(hits.replace(",", "")) for hits in re.findall(r"Tried 1,000 times: <b>([\d,]+)", words(table))
    ]


@pytest.mark.slow
def test_a_line_shows_why_and_is_tried_from_this_position():
    rock = gobo("r2", [])
    table = mnb.play(rock, page="Odds")
    assert (len(labels(table)), tried(table)) == (7, [])
    press(table, "Goes for it and wins")
    assert "3/6 × 2/5 = 1/5" in words(table)
    assert tried(table) == pytest.approx([200, 256], abs=80)
    first, seen = tried(table), set()
    table.refresh()
    assert tried(table) == first
    for _ in range(3):
        press(table, "Try it 1,000 times again")
        seen.add(tuple(tried(table)))
    assert len(seen) > 1
    rock.roll(green=5)
    assert tried(table) == pytest.approx([400], abs=90)
    press(table, "History")
    assert tried(table) == []
    press(table, "Odds", "Close")
    assert (len(labels(table)), tried(table)) == (4, [])


def test_a_line_that_the_next_phase_lacks_closes():
    show = mnb.MuppetShow()
    table = mnb.play(show, page="Odds")
    press(table, "Any Set")
    assert "7 of 40 equally likely spins" in words(table)
    assert tried(table) == pytest.approx([175], abs=70)
    show.spin(2, 2)
    assert (labels(table), tried(table)) == (["Can bring a piece home", "Can win"], [])


@pytest.mark.slow
def test_turning_the_cards_down_takes_a_private_line_and_its_reasons_away():
    pages = set()
    for card in (4, 9):
        table = mnb.play(gobo("b8", [card]), page="Odds", open_hands=True)
        press(table, "Can collect something")
        fill(table, Open_hands=False)
        assert "Can collect something" not in labels(table)
        assert tried(table) == []
        pages.add(words(table))
    assert len(pages) == 1
