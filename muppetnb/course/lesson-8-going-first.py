"""Lesson 8's figures: a race to the green die's turn symbol."""

import muppetnb as mnb
from muppetnb.chance import wilson
from muppetnb.chance.formatting import interval_text

INTERVAL = interval_text(*wilson(13, 20))

FACES = ["↻" if face == "turn" else "number" for face in mnb.FraggleRock().board.green.faces]
REPLY = mnb.Die(FACES, name="second player").map(lambda face: "second wins" if face == "↻" else "nobody yet")
ROUND = mnb.Die(FACES, name="starter").then(lambda face: "starter wins" if face == "↻" else REPLY)
RACE = ROUND.again_on("nobody yet").p("starter wins")
AT_ONCE, SOMEBODY = ROUND.p("starter wins"), 1 - ROUND.p("nobody yet")
STARTERS_ROUNDS, OTHERS_ROUNDS = 36 * AT_ONCE, 36 * ROUND.p("second wins")
