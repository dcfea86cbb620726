"""What holds for every game. To hold another to it, add its class here."""

import pytest

import muppetnb as mnb
from examples.pig import Pig


@pytest.fixture(params=[mnb.MuppetShow, mnb.FraggleRock, Pig], ids=lambda kind: kind.board_kind.game)
def kind(request):
    return request.param
