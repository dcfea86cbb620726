"""Saving: as a file beside the notebook, as a download, or as a code."""

import os
import re
from functools import partial
from pathlib import Path

import ipywidgets

from muppetnb.engine.loading import game_saved_in
from muppetnb.errors import SaveError
from muppetnb.language import N_, tr
from muppetnb.widgets.parts import TextBox, Words, column, row
from muppetnb.widgets.play.pages.page import Page
from muppetnb.widgets.transfer import CopyButton, DownloadButton

NOT_PLAIN = re.compile(r'^\.|[\x00-\x1f/\\:*?"<>|]')
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *\.", re.IGNORECASE)


class SavePage(Page):
    """A code holds everybody's cards, so it is made only when somebody asks for it."""

    title = N_("Save")
    fills_side = True

    def build(self) -> ipywidgets.Widget:
        table, name = self.table, f"{self.game.board.game}.json"
        take_away = row(
            CopyButton(table, tr("Copy the code"), lambda: self.game.code),
            DownloadButton(table, tr("Download the game"), lambda: (name, self.game.to_json().encode())),
        )
        heading = Words(tr("Take it with you"), "heading")
        if not self.folder:
            advice = tr("To go on with this game on another device, copy its code or download it.")
            return column(heading, Words(advice, "quiet"), take_away)
        self._name = TextBox(tr("File"), name)
        table.watch(self._name, "value", table.question.withdraw)  # it was about the old name
        return column(
            Words(tr("Save beside this notebook"), "heading"),
            column(
                self._name, row(table.button(tr("Save the file"), self._save, "primary")), classes=["form"]
            ),
            heading,
            Words(tr("Binder keeps no files. Copy the code somewhere safe, or download the game."), "quiet"),
            take_away,
        )

    def _save(self, agreed: bool = False) -> None:
        self.table.question.withdraw()
        file = self._chosen_file()
        if os.path.lexists(file) and not (file.is_file() and game_saved_in(file)):
            raise SaveError(
                tr("{name} is there already, and is not a saved game. Choose another name.", name=file.name)
            )
        if os.path.lexists(file) and not agreed:
            question = tr("There is a saved game called {name} already. Replace it?", name=file.name)
            self.table.question.ask(question, tr("Yes, replace it"), partial(self._save, agreed=True))
        else:
            self.game.save(file)
            self.table.notice.say(tr("Saved as {name}.", name=file.name))

    def _chosen_file(self) -> Path:
        """Refuses a name that any system would, since the folder may be copied to one."""
        name = self._name.value.strip()
        if not name or NOT_PLAIN.search(name):
            raise SaveError(tr('Type a plain name, with no dot in front and none of / \\ : * ? " < > |'))
        name = name if name.lower().endswith(".json") else f"{name}.json"
        if WINDOWS_DEVICE.match(name):
            raise SaveError(tr("Windows allows no file called {name}. Choose another name.", name=name))
        assert self.folder
        return self.folder / name
