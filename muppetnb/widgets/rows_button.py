"""The button that offers `rows()` as a CSV."""

from collections.abc import Callable

from muppetnb.chance.rows import Row
from muppetnb.errors import Refusal
from muppetnb.storage.spreadsheets import to_csv
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.transfer import DownloadButton


def rows_button(panel: Panel, things: str, rows: Callable[[], list[Row]], *classes: str) -> DownloadButton:
    """`things` is what the rows are, such as "trials". It names the button and the file."""

    def file() -> tuple[str, bytes]:
        if not (table := rows()):
            raise Refusal(f"There are no {things} to download yet.")
        return f"{things}.csv", to_csv(table)

    return DownloadButton(panel, f"Download the {things} (CSV)", file, *classes)
