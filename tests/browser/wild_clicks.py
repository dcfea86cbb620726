"""Clicking like an impatient child, and checking afterwards that the picture is still true."""

import random

from tests.browser.jupyter import wait_until

CLICK_ANYWHERE = """async (panel, clicks) => {
    const canvas = panel.querySelector("canvas"), box = canvas.getBoundingClientRect();
    for (const [kind, x, y] of clicks) {
        const buttons = [...panel.querySelectorAll(".mnb-choices button")].filter((b) => b.offsetParent);
        const where = { clientX: box.left + x * box.width, clientY: box.top + y * box.height };
        if (kind < 0.4) canvas.dispatchEvent(new MouseEvent("mousedown", where));
        else if (kind < 0.9) buttons[Math.floor(x * buttons.length)].click();
        else panel.querySelectorAll(".mnb-tools button")[Math.round(x)].click();  // Undo or Redo
        await new Promise((resolve) => setTimeout(resolve, 40 * y));
    }
}"""


def click_wildly(board, count):
    rng = random.Random(1)
    board.panel.evaluate(CLICK_ANYWHERE, [[rng.random() for _ in range(3)] for _ in range(count)])


def picture_matches_the_model(page, board):
    """Are the pixels those of the game's position painted from scratch? Needs `table` in the notebook."""
    seen = None
    while seen != (seen := board.steady_pixels()) or page.value("table.view.moving"):
        page.wait_for_kernel()
    page.run("table.view.canvas.clear()")
    wait_until(lambda: not board.is_painted(), "the canvas to clear")
    page.run("table.view.canvas.picture = table.view.picture(); table.view.canvas.repaint()")
    wait_until(board.is_painted, "the canvas to be painted afresh")
    return board.steady_pixels() == seen
