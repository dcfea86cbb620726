"""Opening an earlier game, a file beside the notebook, an upload or a code."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import ipywidgets

from muppetnb.engine.kept import KeptGame
from muppetnb.engine.loading import MAX_SAVE_BYTES, from_code, from_text, game_saved_in, load
from muppetnb.errors import SaveError
from muppetnb.language import N_, tr, trc
from muppetnb.storage.files import decode
from muppetnb.widgets.bare import BareDropdown
from muppetnb.widgets.parts import TextArea, Words, column, row, set_visible
from muppetnb.widgets.play.pages.page import Page
from muppetnb.widgets.transfer import UploadButton


class LoadPage(Page):
    """Each new choice or attempt withdraws "Leave it?", which was about the one before."""

    title = N_("Load")
    fills_side = True

    def build(self) -> ipywidgets.Widget:
        table = self.table
        self._kept: list[KeptGame] = []
        self._games, self._files = (
            BareDropdown(description=label) for label in (trc("a game played", "Game"), tr("File"))
        )
        self._about, self._remarks = Words("", "quiet", "live"), Words("", "quiet")
        self._code = TextArea(tr("Code"), placeholder=tr("Paste a game's code here"), rows=2)
        for choice in (self._games, self._files, self._code):
            table.watch(choice, "value", table.question.withdraw)
        table.watch(self._games, "value", self._describe)
        self._earlier = column(
            Words(tr("Your earlier games"), "heading"),
            row(self._games),
            self._about,
            row(table.button(tr("Open the game"), self._open_kept)),
        )
        self._beside = row(self._files, table.button(tr("Open the file"), self._open_file))
        upload = UploadButton(table, tr("Upload a game"), self._open_upload, accept=".json,.txt")
        upload.on_click(table.guard(lambda _: table.question.withdraw()))
        return column(
            self._earlier,
            self._remarks,
            Words(tr("Open a saved game"), "heading"),
            self._beside,
            self._code,
            row(table.button(tr("Open the code"), self._open_code), upload),
        )

    def opened(self) -> None:
        autosave = self.table.autosave
        self._kept = autosave.other_games() if autosave else []
        self._remarks.say(" ".join(autosave.games.remarks) if autosave else "")
        _offer(self._games, list(_labels(self._kept)), self._earlier)
        _offer(self._files, self._saves_in(self.folder) if self.folder else [], self._beside)
        self._describe()

    def _saves_in(self, folder: Path) -> list[str]:
        files = [file for file in folder.glob("*.[jJ][sS][oO][nN]") if os.path.isfile(file)]
        return sorted((f.name for f in files if game_saved_in(f) == self.game.board.game), key=str.lower)

    def _describe(self) -> None:
        self._about.say("")
        if self._games.index is None or not self.table.autosave:
            return
        kept = self._kept[self._games.index]
        try:
            self._about.say(f"{self.table.autosave.describe(kept)} {kept.open().last_step.sentence}")
        except SaveError as error:
            self._about.say(str(error))

    def _open_kept(self) -> None:
        self.table.question.withdraw()
        kept = self._kept[self._games.index]
        self.table.switch_to(kept.open(), kept)

    def _open_file(self) -> None:
        self.table.question.withdraw()
        if self.folder and self._files.value:
            self.table.switch_to(load(self.folder / self._files.value))

    def _open_code(self) -> None:
        self.table.question.withdraw()
        self.table.switch_to(from_code(self._code.value))

    def _open_upload(self, name: str, content: bytes) -> None:
        self.table.question.withdraw()
        self.table.switch_to(from_text(decode(content, name, MAX_SAVE_BYTES, SaveError), name))


def _offer(menu: ipywidgets.Dropdown, labels: Sequence[str], box: ipywidgets.Box) -> None:
    menu.index = None
    menu.options = labels
    menu.index = 0 if labels else None
    set_visible(box, labels)


def _labels(games: Sequence[KeptGame]) -> Iterator[str]:
    seen = Counter[str]()
    for game in games:
        label = f"{game.last_played}: {game.summary}"
        seen[label] += 1
        yield label if seen[label] == 1 else f"{label} ({seen[label]})"
