"""The board in JupyterLab and Chromium: latency, a long session, and wild clicking.

python -m benchmarks.live_board

Latency is the median time from a click until the canvas can be read back changed, with animation on. The
clicks alternate with those on a bare ipycanvas in the same notebook, which redraws one square.
"""

import random
import statistics
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import muppetnb as mnb
from tests.browser.jupyter import NO_CHROMIUM, Notebook, launch_chromium, serve
from tests.browser.table import BoardOnPage, start_cell
from tests.browser.wild_clicks import click_wildly, picture_matches_the_model

KINDS = (mnb.MuppetShow, mnb.FraggleRock)
CLICKS = 40
ACTIONS = 2000
BARE_CANVAS = """
from ipycanvas import Canvas, hold_canvas
bare, colours = Canvas(), __import__("itertools").cycle(["red", "blue"])
def redraw(*_):
    with hold_canvas():
        bare.fill_style = next(colours)
        bare.fill_rect(0, 0, 100)
bare.on_mouse_down(redraw)
bare.add_class("bare")
"""
# The clock stops when the canvas on the page has been drawn on and its pixels can be read back changed.
TIME_A_CLICK = """async (canvas, [x, y]) => {
    const context = canvas.getContext("2d"), box = canvas.getBoundingClientRect();
    const pixels = () => new Uint32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    const before = pixels();
    return new Promise((resolve) => {
        context.drawImage = function (...what) {
            CanvasRenderingContext2D.prototype.drawImage.apply(this, what);
            context.getImageData(0, 0, 1, 1);
            const took = performance.now() - start;
            if (pixels().some((pixel, index) => pixel !== before[index])) {
                delete context.drawImage;
                resolve(took);
            }
        };
        const start = performance.now();
        canvas.dispatchEvent(new MouseEvent("mousedown", { clientX: box.left + x, clientY: box.top + y }));
    });
}"""
# The clock stops when the kernel has dealt with the click.
PRESS_BUTTONS = """async (panel, picks) => {
    const times = [];
    for (const pick of picks) {
        const buttons = [...panel.querySelectorAll(".mnb-choices button")].filter(
            (button) => button.offsetParent && !button.textContent.startsWith("Another"));
        const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
        const start = performance.now();
        await new Promise((resolve) => {
            const idle = (_, message) => {
                if (message.content.execution_state !== "idle") return;
                kernel.iopubMessage.disconnect(idle);
                setTimeout(resolve);
            };
            kernel.iopubMessage.connect(idle);
            buttons[Math.floor(pick * buttons.length)].click();
        });
        times.push(performance.now() - start);
    }
    return times;
}"""
# A win puts the pieces back, so that one game's history grows to the whole length.
PLAY_ON = """
start = game.state
game.observe(lambda _: game.winner and game.arrange(start.positions, **cards), "state")
cards = {"todo": start.todo} if hasattr(start, "todo") else {}
"""
COUNTS = (
    "[len(game.steps) - 1, len(__import__('ipywidgets').widget._instances), "
    "len(game._trait_notifiers['state']['change'])]"
)
Opener = Callable[..., Any]


def latency(open_notebook: Opener) -> None:
    print("| Click to first changed pixel, median | Board | Bare ipycanvas | Ratio |\n|---|---:|---:|---:|")
    for kind in KINDS:
        with open_notebook(
            start_cell(kind, "open_hands=True"), BARE_CANVAS, viewport={"width": 1366, "height": 1400}
        ) as page:
            twin, ours, bare = kind(seed=5), [], []
            board = BoardOnPage(page.page, twin.board)
            for spot in board.spots_to_play(twin, CLICKS):
                ours.append(board.canvas.evaluate(TIME_A_CLICK, spot))
                board.steady_pixels()
                bare.append(page.page.locator("canvas.bare").evaluate(TIME_A_CLICK, [50, 50]))
                page.page.wait_for_timeout(200)
            mine, theirs = statistics.median(ours), statistics.median(bare)
            print(f"| {twin.board.title} | {mine:.0f} ms | {theirs:.0f} ms | {mine / theirs:.2f} |")


def long_session(open_notebook: Opener) -> None:
    print(
        "\n| One live board | Actions | Widgets | Observers | ms a click, median |\n|---|---:|---:|---:|---:|"
    )
    for kind in KINDS:
        with open_notebook(start_cell(kind, "animate=False"), PLAY_ON) as page:
            board, rng, marks = BoardOnPage(page.page, kind().board), random.Random(1), [200, 1000, ACTIONS]
            times: list[float] = []
            while marks:
                times += board.panel.evaluate(PRESS_BUTTONS, [rng.random() for _ in range(20)])
                actions, widgets, observers = page.value(COUNTS)
                if actions >= marks[0]:
                    marks.pop(0)
                    lately = statistics.median(times[-200:])
                    print(f"| {board.board.title} | {actions:,} | {widgets} | {observers} | {lately:.0f} |")


def wild_clicking(open_notebook: Opener) -> None:
    print("\n| 200 rapid random clicks, animation on | Actions made | Picture is true |\n|---|---:|---|")
    for kind in KINDS:
        with open_notebook(start_cell(kind)) as page:
            board = BoardOnPage(page.page, kind().board)
            click_wildly(board, 200)
            matches = picture_matches_the_model(page, board)
            print(f"| {board.board.title} | {page.value(COUNTS)[0]} | {'yes' if matches else 'NO'} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, launch_chromium() as browser, serve(Path(folder)) as server:
        if browser is None:
            raise SystemExit(NO_CHROMIUM)

        @contextmanager
        def open_notebook(*cells: str, **options: Any) -> Iterator[Notebook]:
            file = Notebook.write(Path(tempfile.mkdtemp(dir=server.root)) / "benchmark.ipynb", cells)
            page = Notebook(browser, server, file, **options)
            page.run_all()
            yield page
            assert page.errors() == []
            page.close()

        for measure in (latency, long_session, wild_clicking):
            measure(open_notebook)


if __name__ == "__main__":
    main()
