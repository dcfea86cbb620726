"""Clicking on a live board and reading it, as a player would."""

import hashlib

from playwright.sync_api import expect

from muppetnb.engine import art as boards
from tests.browser.jupyter import wait_until

PICTURE_WIDTH = 720


class BoardOnPage:
    """The `index`th board on a Playwright page. `board` is the rules' board that it shows."""

    def __init__(self, page, board, index=0):
        self.page, self.board = page, board
        self.panel = page.locator(".mnb-panel:has(.mnb-table)").nth(index)
        self.canvas = self.panel.locator("canvas")
        self.headline = self.panel.locator(".mnb-headline b")
        self.last = self.panel.locator(".mnb-last")
        self.notice = self.panel.locator(".mnb-notice")
        self.choices = self.panel.locator(".mnb-choices button:visible")
        expect(self.canvas).to_be_visible()
        wait_until(self.is_painted, "the board to be painted")

    def button(self, label):
        return self.panel.get_by_role("button", name=label, exact=True)

    def show_cards(self):
        self.panel.locator(".mnb-peek").click()
        expect(self.panel).to_contain_text("Left to find")

    def position_of(self, space):
        scale = self.canvas.bounding_box()["width"] / PICTURE_WIDTH
        x, y = boards.centre(self.board, space)
        return {"x": x * scale, "y": y * scale}

    def click(self, space):
        self.canvas.click(position=self.position_of(space))

    def tap(self, space):
        self.canvas.tap(position=self.position_of(space))

    def spots_to_play(self, twin, count):
        """Places to click that play a game on, each changing the picture. The twin follows."""
        scale = self.canvas.bounding_box()["width"] / PICTURE_WIDTH
        grid = [(x, y) for x in range(0, PICTURE_WIDTH, 20) for y in range(0, 480, 20)]
        dice = next(spot for spot in grid if boards.control_at(self.board, *spot) in ("spin", "green"))
        spots = []
        while len(spots) < count:
            if twin.moves:
                move = next(m for m in twin.moves if [other[:2] for other in twin.moves].count(m[:2]) == 1)
                must_pick = len({other.piece for other in twin.moves}) > 1
                spots += [
                    boards.centre(self.board, space) for space in [move.path[0]] * must_pick + [move.to]
                ]
                twin.move(move)
            else:
                spots.append(dice)
                twin.roll() if twin.phase == "roll" else twin.take_chance()
        return [[x * scale, y * scale] for x, y in spots]

    def is_painted(self):
        middle = "c => c.getContext('2d').getImageData(c.width / 2, c.height / 2, 1, 1).data[3]"
        return self.canvas.evaluate(middle) == 255

    def pixels(self):
        return hashlib.sha256(self.canvas.evaluate("canvas => canvas.toDataURL()").encode()).hexdigest()

    def steady_pixels(self):
        """The picture, once it has stopped changing."""
        seen = [None, self.pixels()]
        while seen[-1] != seen[-2]:
            self.page.wait_for_timeout(500)
            seen.append(self.pixels())
        return seen[-1]

    def expect_to_show(self, game):
        expect(self.last).to_contain_text(game.history[-1])
        expect(self.headline).to_have_text(game.words.headline(game.state))


def start_cell(kind, options=""):
    """Code that shows `table`, a board for `game`."""
    game = f"mnb.{kind.__name__}(seed=5)"
    return f"import muppetnb as mnb\ngame = {game}\ntable = mnb.play(game, {options})\ntable"
