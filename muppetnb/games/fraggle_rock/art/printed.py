"""The dice and the turntables on paper, for playing with ordinary dice."""

from muppetnb.engine.art.printables import PrintedPage
from muppetnb.engine.art.shapes import Picture
from muppetnb.games.fraggle_rock.rules.board import RockBoard
from muppetnb.games.fraggle_rock.words import RED_DIE
from muppetnb.text import listed


def dice_page(board: RockBoard) -> Picture:
    page = PrintedPage(f"{board.name}: dice and turntables")
    for colour, die in (("green", board.green), ("red", board.red)):
        faces = list(die.faces)
        spare = [face for face in faces if not (isinstance(face, int) and face <= len(faces))]
        spare += [face for place, face in enumerate(faces) if face in faces[:place] and face not in spare]
        meanings = [number if number in faces else spare.pop(0) for number in range(1, len(faces) + 1)]
        page.heading(f"An ordinary die as the {colour} die")
        page.table([["You roll", *map(str, range(1, len(faces) + 1))], ["It means", *map(str, meanings)]], 28)
    page.paragraph(RED_DIE)
    page.heading("Turntables")
    page.paragraph(
        "Put a counter on one slice of each turntable, but not on the Trash Heap. The holes or traps with "
        "those letters are closed. For each turn symbol, move the counter in your half of the board one "
        "slice on, clockwise. If your roll stops it on the Trash Heap, go there and end your turn."
    )
    page.heading("The well")
    page.paragraph(
        f"Roll the green die. {listed(sorted(board.succeeds), 'or')} takes you to the pool. "
        "On the turn symbol, "
        "roll again. Any other number sends you that many spaces back."
    )
    return page.picture()
