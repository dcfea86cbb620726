"""Lesson 2's figures, from the green die and the rule of the well."""

from dataclasses import replace

import muppetnb as mnb
from muppetnb.chance.diagrams.tree import tree_diagram
from muppetnb.charts import Chart, draw_tree

ROCK = mnb.FraggleRock().board
JUMP = mnb.well_jump()
RESULTS = [
    "↻" if face == "turn" else "pool" if face in ROCK.succeeds else "miss" for face in ROCK.green.faces
]
FIRST, SECOND = mnb.Die(RESULTS, name="first roll"), mnb.Die(RESULTS, name="second roll")
TWO_ROLLS = FIRST.then(lambda first: SECOND.map(lambda second: f"↻, {second}") if first == "↻" else first)

AGAIN, FIRST_ROLL = FIRST.p("↻"), FIRST.p("pool")
SECOND_ROLL, THIRD_ROLL = AGAIN * FIRST_ROLL, AGAIN**2 * FIRST_ROLL
ADDED, WITHIN_TWO = AGAIN + FIRST_ROLL, FIRST_ROLL + SECOND_ROLL
WORKS = JUMP.p("pool")
FAILS, AGAIN_THEN_WORKS = 1 - WORKS, AGAIN * WORKS
SIX, SIX_IF_FAILED = JUMP.p("back 6"), JUMP.p("back 6", given=lambda ending: ending != "pool")


def branches_only() -> Chart:
    """The chances of whole paths are left off, since the next question asks for one."""
    tree = tree_diagram(TWO_ROLLS)
    nodes = (node._replace(end=node.end and node.end._replace(slot=None, working="")) for node in tree.nodes)
    return draw_tree(replace(tree, nodes=tuple(nodes), conclusion="", notes=()))


def whole_tree() -> Chart:
    return JUMP.tree("pool")
