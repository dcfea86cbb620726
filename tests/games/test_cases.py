"""Positions whose legal moves were worked out apart from the product."""

import tomllib
from pathlib import Path

import pytest

import muppetnb as mnb


def cases(name):
    found = tomllib.loads((Path(__file__).parents[1] / "cases" / f"{name}.toml").read_text())["case"]
    return pytest.mark.parametrize("case", found, ids=[case["name"] for case in found])


@cases("muppet-show")
def test_muppet_show(case):
    show = mnb.MuppetShow(case["players"])
    show.arrange(case["at"], turn="red")
    show.spin(*case["spin"])
    expected = [(piece, end) for piece, ends in case["moves"].items() for end in ends]
    assert sorted((move.piece, move.to) for move in show.moves) == sorted(expected)
    assert show.turn == ("red" if expected else "blue")


@cases("fraggle-rock")
def test_fraggle_rock(case):
    rock = mnb.FraggleRock(2)
    rock.arrange(
        {"gobo": case["at"]},
        turn="gobo",
        todo={"gobo": case["todo"]},
        cave=case["cave"],
        garden=case["garden"],
    )
    rock.roll(**dict(zip(["green", "red"], case["roll"], strict=False)))
    expected = {(end, frozenset(collects)) for end, *collects in case["moves"]}
    assert {(move.to, move.collects) for move in rock.moves} == expected
    assert len(rock.moves) == len(expected)
    assert [rock.cave, rock.garden] == case["after"]
    assert rock.positions["gobo"] == case.get("sent_to", case["at"])
    assert rock.turn == ("gobo" if expected else "mokey")
