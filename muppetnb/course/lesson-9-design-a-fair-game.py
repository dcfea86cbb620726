"""Lesson 9's figures: the fair zone."""

from fractions import Fraction

import muppetnb as mnb
from muppetnb.chance import wilson
from muppetnb.chance.formatting import interval_text, percent

GAME = mnb.FraggleRock()
CAVEAT = " ".join(GAME.words.caveats(GAME.board))

EQUAL, SLACK = Fraction(1, 3), Fraction(2, 100)
HIGHEST = EQUAL + SLACK
EQUAL_TEXT, FAIR_ZONE = percent(EQUAL), interval_text(EQUAL - SLACK, HIGHEST)
INTERVAL = interval_text(*wilson(50, 100))
