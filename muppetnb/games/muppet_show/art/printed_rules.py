"""All that a table must know to play The Muppet Show, read off the board."""

from collections.abc import Iterator

from muppetnb.games.muppet_show.rules.board import ShowBoard
from muppetnb.games.muppet_show.rules.cast import TEAM_NAMES
from muppetnb.games.muppet_show.rules.state import seat_players
from muppetnb.text import listed


def rules(board: ShowBoard) -> Iterator[tuple[str, str]]:
    """Each with its topic."""
    yield (
        "Goal",
        "Be the first to have your team's two Muppets and its Set at home, each on its own HOME space.",
    )
    yield from _setting_up(board)
    yield (
        "Your turn",
        (
            "Spin for the Act and for the Scene, and look them up in the Script. Choose one piece that it "
            "allows, and move it exactly that many steps, even to get home. The steps can't be shared "
            "between pieces. If there is any move you must make one, even a bad one. If there is none, "
            "your turn ends."
        ),
    )
    yield from _moving({line.kind for line in board.script.values()})
    yield (
        "Winning",
        (
            "The game ends the moment a player's three pieces are all at home, even if somebody else's "
            "move did it."
        ),
    )


def _setting_up(board: ShowBoard) -> Iterator[tuple[str, str]]:
    def teams(count: int) -> str:
        return listed(TEAM_NAMES[colour] for colour in seat_players(count, board))

    most = len(board.colours)
    usual = "".join(f" Usually {count} players take {teams(count)}." for count in range(2, most))
    yield (
        "Set up",
        (
            f"Put all {len(board.pieces)} pieces on their START spaces, those of teams that nobody plays "
            f"too. Each player takes a team. Going to the left, sit in the order {teams(most)}.{usual}"
        ),
    )
    if most > 2:
        yield (
            "Spare teams",
            (
                "A team that nobody plays stays on the stage. Its Muppets never move, and block their "
                "spaces. Anybody may move its Set, as “any Set”. It never wins."
            ),
        )
    lots = "All spin for a Scene: the highest starts, and those tied for highest spin again."
    yield (
        "Who starts",
        f"{lots if len(board.scenes.faces) > 1 else 'Agree who starts.'} Play goes round to the left.",
    )


def _moving(kinds: set[str]) -> Iterator[tuple[str, str]]:
    yield (
        "Steps",
        (
            "A step goes to the next space up, down, left or right, and you may change direction at every "
            "step. Never enter or jump over a space with a piece on it. Never enter a space twice in one "
            "move, nor the one that you set off from. The spaces are the squares of the floor, with every "
            "START and HOME. While one of those is empty, any piece may cross it or stop there."
        ),
    )
    if "diagonal" in kinds:
        yield (
            "Diagonal",
            (
                "Only where the Script says so. Then every step goes corner to corner. You may change "
                "direction, and may slip between two pieces that touch at a corner. A Set never goes "
                "diagonally."
            ),
        )
    if kinds & {"set", "either"}:
        yield (
            "Any Set",
            (
                "Your own or any other team's, so you can put one in a rival's way. A Set is never safe: "
                "it can be moved away from its home."
            ),
        )
    if "other" in kinds:
        yield "A rival's", "A rival's Muppet is one of another player's that is not yet at home."
    yield (
        "Home",
        (
            "A Muppet is at home when a move ends with it on its own HOME space, whoever moved it. From "
            "then on nobody can move it. Passing over that space does nothing."
        ),
    )
    either = " Where it says “your own Muppet or any Set”, you may instead move any Set by the full count."
    yield (
        "Both home",
        (
            "Once both your Muppets are at home, “your own Muppet” means your own Set: move it just 1 "
            f"step, never diagonally, whatever the count.{either * ('either' in kinds)}"
        ),
    )
