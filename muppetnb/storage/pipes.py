"""Printing to a pipe or a file whose encoding lacks the signs of mathematics, as Windows's does."""

import codecs
import io
import sys
from contextlib import suppress

HANDLER = "muppetnb.plain"
PLAIN_SIGNS = str.maketrans(
    {"≈": "~", "−": "-", "≥": ">=", "≤": "<=", "≠": "!=", "∩": "and", "∪": "or", "′": "'", "→": "->"}
    | {"√": "sqrt", "↻": "turn", "♥": "H", "♦": "D", "♣": "C", "♠": "S"}
)


def print_any_sign() -> None:
    """Where `print` would stop with an error, make it write a stand-in. Nothing else changes."""
    codecs.register_error(HANDLER, _stand_in)
    stream = sys.stdout
    if isinstance(stream, io.TextIOWrapper) and stream.errors in ("strict", "surrogateescape"):
        with suppress(ValueError):  # it is closed
            if codecs.lookup(stream.encoding).name != "utf-8":
                stream.reconfigure(errors=HANDLER)


def _stand_in(error: UnicodeError) -> tuple[str | bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    with suppress(UnicodeError):
        return codecs.lookup_error("surrogateescape")(error)
    plain = error.object[error.start : error.end].translate(PLAIN_SIGNS)
    return plain.encode("ascii", "backslashreplace"), error.end
