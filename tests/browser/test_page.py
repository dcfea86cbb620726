"""The page script in JupyterLab: typing, copying, files, and a connection that comes and goes."""

import pytest
from playwright.sync_api import expect

import muppetnb as mnb
from tests.browser.axe import serious_findings
from tests.browser.cable import Cable
from tests.browser.jupyter import wait_until
from tests.browser.table import BoardOnPage, start_cell

DESK = """\
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import TextArea
from muppetnb.widgets.transfer import CopyButton, DownloadButton, UploadButton
desk, area, taken = Panel(), TextArea("Why"), []
desk.show(
    area,
    CopyButton(desk, "Copy", lambda: area.value),
    DownloadButton(desk, "Download", lambda: ("why.txt", area.value.encode())),
    UploadButton(desk, "Upload", lambda name, content: taken.append(len(content)), multiple=True),
)
desk"""
CLIPBOARD = ["clipboard-read", "clipboard-write"]


@pytest.fixture
def cable(lab):
    with Cable(lab.address) as cable:
        yield cable


@pytest.fixture
def far_notebook(lab, cable, notebook):
    return lambda *cells, **options: notebook(*cells, server=lab._replace(address=cable.link), **options)


def test_one_click_hands_over_what_was_just_typed_on_a_slow_connection(cable, far_notebook):
    book = far_notebook(DESK, permissions=CLIPBOARD)
    page, area = book.page, book.page.get_by_label("Why")
    page.evaluate("() => { window.pasted = navigator.clipboard.readText.bind(navigator.clipboard) }")
    area.press_sequentially("No blur")
    wait_until(lambda: book.value("area.value") == "No blur", "the text to arrive by itself")

    cable.delay = 0.3
    area.press_sequentially(", slowly", delay=150)
    book.run("area.add_class('changed')")  # which redraws the box
    area.press_sequentially(", é")
    with page.expect_download() as download:
        book.button("Download").click()
    assert download.value.path().read_text(encoding="utf-8") == "No blur, slowly, é"
    assert download.value.suggested_filename == "why.txt"

    with cable.stalled():
        for text in ("before", "after"):
            area.fill(text)
            book.button("Copy").press("Enter")
    wait_until(lambda: page.evaluate("pasted()") == "after", "the later click's text")

    plain_http = "Object.defineProperty(navigator, 'clipboard', {value: undefined})"
    for text, browser_change in (("https", "0"), ("http", plain_http)):
        page.evaluate(f"() => {{ {browser_change} }}")
        area.fill(text)
        book.button("Copy").press("Enter")
        wait_until(lambda text=text: page.evaluate("pasted()") == text, "the clipboard")
        expect(page.locator(".mnb-toast")).to_have_text("Copied.")
        expect(book.button("Copy")).to_be_focused()

    page.evaluate("() => { document.execCommand = () => false }")
    area.fill("refused")
    book.button("Copy").click()
    expect(page.get_by_label("copy it by hand")).to_have_value("refused")
    assert serious_findings(page.locator(".mnb-by-hand")) == []
    page.keyboard.press("Escape")
    expect(page.locator(".mnb-by-hand")).to_have_count(0)


def test_upload_goes_on_working_after_a_big_file_and_a_reload_with_the_first_output_cleared(notebook):
    book = notebook("import muppetnb.widgets.panel as first\nfirst.Panel()", DESK, own_page=True)

    def upload(*sizes):
        files = [{"name": f"{size}.csv", "mimeType": "text/csv", "buffer": bytes(size)} for size in sizes]
        with book.page.expect_file_chooser() as chooser:
            book.button("Upload").click()
        chooser.value.set_files(files)

    upload(11_000_000, 0, 10_000_000)
    expect(book.page.locator(".mnb-notice").last).to_have_text("11000000.csv is too big: the limit is 10 MB.")
    book.page.evaluate("jupyterapp.shell.currentWidget.content.widgets[0].model.outputs.clear()")
    book.reload()
    expect(book.button("Upload")).to_have_css("border-radius", "8px")
    upload(*range(1, 41))
    wait_until(lambda: book.value("taken") == [0, 10_000_000, *range(1, 41)], "every file")


def test_taps_never_pile_up_and_the_page_says_what_is_lost(cable, far_notebook):
    book = far_notebook(start_cell(mnb.FraggleRock))
    twin, trouble = mnb.FraggleRock(seed=5), book.page.locator(".mnb-trouble")
    board = BoardOnPage(book.page, twin.board)

    with cable.cut():
        expect(trouble).to_contain_text("The connection is lost")
        board.choices.first.click()
    expect(trouble).to_have_count(0, timeout=90_000)
    assert book.value("game.code") == twin.code

    with cable.stalled():
        board.choices.first.click()
        board.choices.first.click()
        expect(trouble).to_contain_text("The connection is lost")
    expect(board.notice).to_contain_text("A tap was held up")
    assert book.value("game.code") == twin.code

    book.restart()
    expect(trouble).to_contain_text("Run the cells again")
    book.run_all()
    expect(trouble).to_have_count(0)
    BoardOnPage(book.page, twin.board).choices.first.click()
    wait_until(lambda: book.value("len(game.steps)") == len(twin.steps) + 1, "the new board to work")
