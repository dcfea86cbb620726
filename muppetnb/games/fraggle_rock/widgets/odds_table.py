"""What a house rule does to the odds, beside the rules that the workshop began with."""

from muppetnb.chance.formatting import chance_text, number_text
from muppetnb.games.fraggle_rock.experiments import rolls_per_jump, well_jump
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.fraggle_rock.rules.dice import worth
from muppetnb.games.fraggle_rock.words import WORDS
from muppetnb.markup import html, html_table


def odds_html(board: RockBoard, before: RockBoard) -> str:
    """A table, with the figures that have changed in bold."""
    rows = [
        (question, now if now == old else html("<b>{{ now }}</b>", now=now), old)
        for (question, now), (_, old) in zip(_odds(board), _odds(before), strict=True)
    ]
    note = " ".join(WORDS.caveats(board) or WORDS.caveats(before))
    return html_table(("", "Your rules", "Before"), rows, look="", caption=note)


def _odds(board: RockBoard) -> list[tuple[str, str]]:
    jump = well_jump(board)
    works = jump.p("pool")
    return [
        ("A jump works", chance_text(works)),
        ("Mean jumps until one works", number_text(jump.until("pool").mean()) if works else "never"),
        ("Mean rolls in a jump", number_text(rolls_per_jump(board).mean())),
        ("Mean points, green die", number_text(board.green.map(lambda face: worth(face).points).mean())),
        ("Mean points, both dice", number_text(board.both.map(lambda roll: worth(roll).points).mean())),
        ("A turn symbol, both dice", chance_text(board.both.p(lambda roll: worth(roll).symbols > 0))),
    ]
