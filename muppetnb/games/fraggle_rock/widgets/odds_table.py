"""What a house rule does to the odds, beside the rules that the workshop began with."""

from muppetnb.chance.formatting import chance_text, number_text
from muppetnb.engine.board_file import board_or_stock
from muppetnb.games.fraggle_rock.experiments import rolls_per_jump, well_jump
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.fraggle_rock.rules.dice import worth


def odds_html(board: RockBoard, before: RockBoard) -> str:
    """A table, with the figures that have changed in bold."""
    old = _odds(before)
    rows = "".join(
        f'<tr><th scope="row">{question}</th>'
        f"<td>{now if now == old[question] else f'<b>{now}</b>'}</td><td>{old[question]}</td></tr>"
        for question, now in _odds(board).items()
    )
    assumed = board_or_stock(None, RockBoard).red.faces in (board.red.faces, before.red.faces)
    note = "<caption>The usual red die is our guess: the rulebook doesn't show its faces.</caption>" * assumed
    head = '<td></td><th scope="col">Your rules</th><th scope="col">Before</th>'
    return f"<table>{note}<thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"


def _odds(board: RockBoard) -> dict[str, str]:
    jump = well_jump(board)
    works = jump.p("pool")
    return {
        "A jump works": chance_text(works),
        "Mean jumps until one works": number_text(jump.until("pool").mean()) if works else "never",
        "Mean rolls in a jump": number_text(rolls_per_jump(board).mean()),
        "Mean points, green die": number_text(board.green.map(lambda face: worth(face).points).mean()),
        "Mean points, both dice": number_text(board.both.map(lambda roll: worth(roll).points).mean()),
        "A turn symbol, both dice": chance_text(board.both.p(lambda roll: worth(roll).symbols > 0)),
    }
