"""Both games and a hand-in where else a school may be: in Firefox, on a JupyterHub, with old libraries."""

import shutil
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

import muppetnb as mnb
from muppetnb.engine.kept import KeptGames
from muppetnb.storage import Store
from muppetnb.storage.place import Folder
from muppetnb.work.hand_in import from_json
from tests.browser.jupyter import Notebook, serve, wait_until
from tests.browser.table import BoardOnPage, start_cell
from tests.live.serving import RunningClass, device
from tests.ways_in.environments import lowest_python
from tests.ways_in.hub import PUPIL, running_hub
from tests.ways_in.pupil import do_a_self_check, download_by, play_a_turn

COINS = Path(__file__).parents[1] / "cases/coins.md"
GAMES = (mnb.MuppetShow, mnb.FraggleRock)
TALL = {"width": 1366, "height": 2400}  # JupyterLab draws only the cells in view


def opened(browser, server, folder, **options):
    file = Notebook.write(folder / "all.ipynb", [*map(start_cell, GAMES), "mnb.lesson(2)"])
    return closing(Notebook(browser, server, file, viewport=TALL, **options))


def play_both_games_and_hand_in(book, download_by=download_by):
    book.run_all()
    boards = [BoardOnPage(book.page, kind().board, index) for index, kind in enumerate(GAMES)]
    twins = [play_a_turn(board, download_by=download_by) for board in boards]

    def is_kept(twin):
        kept = KeptGames(Store(Folder(book.file.parent)), twin.board.game)
        return twin in [game.open() for game in kept.all()]

    wait_until(lambda: all(map(is_kept, twins)), "both games to be kept")

    do_a_self_check(book.page)
    lesson = book.page.locator(".mnb-pages")
    menu = lesson.get_by_label("Go to")
    menu.select_option(index=menu.get_by_role("option").count() - 1)
    lesson.get_by_label("Name or group").fill("Zoë")
    work = from_json(download_by(book.button("Download the file")).read_text("utf-8"), "the hand-in")
    assert work.name == "Zoë"
    assert work.answer("first-roll").tries == ["1/6", "2/6"]
    assert book.errors() == []


def test_in_firefox(firefox, firefox_downloads, tmp_path):
    def download_by(button):
        """Playwright misses Firefox's news of a download, so look in the folder."""
        earlier = set(firefox_downloads.iterdir())

        def whole_file():
            new = set(firefox_downloads.glob("*.json")) - earlier
            return next((file for file in new if file.stat().st_size), None)

        button.click()
        return wait_until(whole_file, "the download")

    with serve(tmp_path) as server, opened(firefox, server, server.root) as book:
        play_both_games_and_hand_in(book, download_by)


def test_firefox_joins_a_live_class(firefox, tmp_path):
    join_answer_and_be_paused(firefox, tmp_path)


def join_answer_and_be_paused(browser, folder, **options):
    shutil.copy(COINS, folder)
    with (
        RunningClass(folder, "--lesson=coins.md", **options) as server,
        device(browser, server.pupils_link, "Ann") as page,
    ):
        page.get_by_role("button", name="Next", exact=True).click()
        page.get_by_label("Your answer").fill("1/8")
        page.get_by_label("Your answer").press("Enter")
        expect(page.locator(".mnb-feedback")).to_contain_text("Right!")
        server.live.set_paused()
        expect(page.locator(".mnb-sign")).to_contain_text("Paused")


def test_on_a_jupyterhub(browser, tmp_path):
    with (
        running_hub(tmp_path) as hub,
        opened(browser, hub, hub.home, storage_state=hub.log_in(browser)) as book,
    ):
        assert book.page.url.startswith(f"{hub.address}/user/{PUPIL}/")
        play_both_games_and_hand_in(book)


def test_with_the_lowest_versions(browser, tmp_path):
    with serve(tmp_path, python=lowest_python()) as server, opened(browser, server, server.root) as book:
        play_both_games_and_hand_in(book)


def test_a_live_class_with_the_lowest_versions(browser, tmp_path):
    join_answer_and_be_paused(browser, tmp_path, command=(lowest_python(), "-m", "muppetnb"))
