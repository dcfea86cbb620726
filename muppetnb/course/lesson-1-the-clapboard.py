"""Lesson 1's figures, read off the Script."""

from fractions import Fraction

import muppetnb as mnb
from muppetnb.charts import Chart
from muppetnb.charts.classroom import grid
from muppetnb.language import shown_name, tr

STAGE = mnb.MuppetShow().board
KINDS = {
    "own": "own Muppet",
    "diagonal": "own Muppet, diagonally",
    "set": "any Set",
    "either": "Set or own Muppet",
    "other": "rival's Muppet",
}
IN_A_BOX = KINDS | {"diagonal": "own, diagonally", "either": "Set or own"}
NAMES = list(IN_A_BOX.values())
KIND = STAGE.clapboard.map(lambda spin: KINDS[STAGE.script[spin].kind])
SPINS_OF = {kind: [spin for spin, line in STAGE.script.items() if line.kind == kind] for kind in KINDS}
RIVAL_SPINS = "; ".join(f"Act {act} with Scene {scene}" for act, scene in SPINS_OF["other"])

ACT_1, ACT_5, UNDER_ACT_5 = STAGE.acts.p(1), STAGE.acts.p(5), STAGE.acts.at_most(4)
EVEN_SCENE, NOT_SCENE_1 = STAGE.scenes.p(lambda scene: scene % 2 == 0), 1 - STAGE.scenes.p(1)

ACTS, SCENES, SPINS = len(STAGE.acts.faces), len(STAGE.scenes.faces), len(STAGE.script)
ADDED, ONE_BOX = ACTS + SCENES, Fraction(1, SPINS)
RIVAL, ONLY_SET, EITHER = (KIND.p(KINDS[kind]) for kind in ("other", "set", "either"))
RIVAL_BOXES, RIVAL_ODDS, NOT_RIVAL = RIVAL * SPINS, RIVAL / (1 - RIVAL), 1 - RIVAL
SET = ONLY_SET + EITHER


def script_table() -> Chart:
    rows = [["", *(tr("Act {act}", act=act) for act in STAGE.acts.faces)]]
    for scene in STAGE.scenes.faces:
        lines = [STAGE.script[act, scene] for act in STAGE.acts.faces]
        boxes = (f"{shown_name(IN_A_BOX[line.kind])} {line.steps}" for line in lines)
        rows.append([tr("Scene {scene}", scene=scene), *boxes])
    return grid(tr("The Script"), rows, (122, 28), tr("Each box says what to move, and how many steps."))
