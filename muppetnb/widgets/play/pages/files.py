"""Saving and loading: as a file beside the notebook, as a download, or as a code."""

import os
import time
from functools import partial
from pathlib import Path

import ipywidgets

from muppetnb.game import SaveError, from_code, load
from muppetnb.game.keeping import Shelf
from muppetnb.game.loading import MAX_SAVE_BYTES, from_text
from muppetnb.storage.files import decode
from muppetnb.widgets.parts import Words, column, html_code, html_download, row, uploaded
from muppetnb.widgets.play.pages.page import Page


class SavePage(Page):
    fills_side = True

    def build(self) -> ipywidgets.Widget:
        self._name = ipywidgets.Text(f"{self.game.board.game}.json", description="File")
        self._take_away = ipywidgets.HTML()
        save = self.table.button("Save the file", self._save, "primary")
        return column(
            Words("Save beside this notebook", "heading"),
            column(self._name, row(save), classes=["form"]),
            Words("Take it with you", "heading"),
            Words("Binder keeps no files. Copy the code somewhere safe, or download the game.", "quiet"),
            self._take_away,
        )

    def refresh(self) -> None:
        download = html_download(self.game.to_json(), f"{self.game.board.game}.json", "Download the game")
        self._take_away.value = f"{html_code(self.game.code, 'The code of this game')}<p>{download}</p>"

    def _save(self) -> None:
        name = self._name.value.strip()
        if not name or set(name) & set("/\\:"):  # in the app, a visitor must stay inside its folder
            raise SaveError("Type a plain name for the file, with no / \\ or : in it.")
        file = Path(name if name.lower().endswith(".json") else f"{name}.json")
        if os.path.exists(file):
            self.table.question.ask(
                f"There is a {file} already. Replace it?", "Yes, replace it", partial(self._write, file)
            )
        else:
            self._write(file)

    def _write(self, file: Path) -> None:
        self.game.save(file)
        self.table.notice.say(f"Saved as {file}.")


class LoadPage(Page):
    fills_side = True

    def build(self) -> ipywidgets.Widget:
        self._files = ipywidgets.Dropdown(description="File")
        self._code = ipywidgets.Textarea(description="Code", placeholder="Paste a game's code here", rows=3)
        self._upload = ipywidgets.FileUpload(description="Upload a game", icon="", accept=".json,.txt")
        self.table.watch(self._upload, "value", self._open_upload)
        return column(
            Words("Open a saved game", "heading"),
            self._files,
            row(self.table.button("Open the file", self._open_file), self._upload),
            self._code,
            row(self.table.button("Open the code", self._open_code)),
        )

    def opened(self) -> None:
        shelf = self.table.keeper.shelf if self.table.keeper else None
        self._kept = shelf.files() if shelf else []
        saved = [(file.name, file) for file in sorted(Path().glob("*.json"))]
        self._files.options = saved + [(_label(file), file) for file in self._kept]
        self._files.index = 0 if self._files.options else None

    def _open_file(self) -> None:
        file = self._files.value
        if file is None:
            raise SaveError("There is no saved game beside this notebook. Upload one, or paste a code.")
        if file in self._kept:
            self.table.resume(Shelf.take(file))
        else:
            self.table.switch_to(load(file), {})

    def _open_code(self) -> None:
        self.table.switch_to(from_code(self._code.value), {})

    def _open_upload(self) -> None:
        for name, content in uploaded(self._upload):
            self.table.switch_to(from_text(decode(content, name, MAX_SAVE_BYTES, SaveError), name), {})


def _label(kept: Path) -> str:
    try:
        summary = Shelf.take(kept).summary
    except SaveError:
        return f"{kept.name} (damaged)"
    return f"{summary} ({time.strftime('%d %b %H:%M', time.localtime(kept.stat().st_mtime))})"
