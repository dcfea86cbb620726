"""JSON as a short piece of text that survives being copied through chat and mail."""

import base64
import json
import re
import zlib
from typing import Any
from urllib.parse import unquote

from muppetnb.errors import Refusal, SaveError
from muppetnb.language import N_, tr
from muppetnb.text import quoted

MAX_UNPACKED_BYTES = 5_000_000
MAX_CODE_LENGTH = 2_000_000
KINDS = {"MNBGAME": N_("a game"), "MNBWORK": N_("a pupil's answers"), "MNBTASK": N_("an assignment")}


def pack(kind: str, data: object) -> str:
    """`kind` is one of KINDS, and stands at the front of the code."""
    packed = zlib.compress(json.dumps(data, separators=(",", ":")).encode(), level=9)
    return f"{kind}:{base64.b64encode(packed).decode().rstrip('=')}."


def find_codes(text: str) -> list[str]:
    """Every code in the text, without the line breaks, quoting and %-escapes that were added on its way."""
    joined = re.sub(r"[^A-Za-z0-9+/:.]", "", unquote(text))
    starts = "|".join(KINDS)
    return re.findall(rf"(?:{starts}):(?:(?!(?:{starts}):)[A-Za-z0-9+/])*\.?", joined)


def unpack(kind: str, text: str) -> Any:
    if not isinstance(text, str):
        raise SaveError(f"A code is text that starts with {kind}:, so put it in quotes.")
    if len(text) > MAX_CODE_LENGTH:
        raise SaveError(
            tr("This code is too long: the limit is {limit:,} characters.", limit=MAX_CODE_LENGTH)
        )
    codes = set(find_codes(text))
    if not codes:
        message = N_("This is not a code for {wanted}, or its beginning is lost. It starts with {start}:")
        raise SaveError(tr(message, wanted=tr(KINDS[kind]), start=kind))
    if len(codes) > 1:
        raise SaveError(tr("There are {count} different codes here. Paste one at a time.", count=len(codes)))
    found, body = codes.pop().rstrip(".").split(":")
    if found != kind:
        raise SaveError(
            tr("This code holds {found}, not {wanted}.", found=tr(KINDS[found]), wanted=tr(KINDS[kind]))
        )
    return parse_json(_inflate(body), tr("This code"))


def _inflate(body: str) -> bytes:
    stream = zlib.decompressobj()  # it finds its own end, so words after the code do no harm
    whole = body[:-1] if len(body) % 4 == 1 else body
    try:
        content = stream.decompress(base64.b64decode(whole + "=="), MAX_UNPACKED_BYTES + 1)
    except zlib.error:
        raise SaveError(
            tr("This code is damaged: some of its letters were changed or lost. Copy it again.")
        ) from None
    if len(content) > MAX_UNPACKED_BYTES:
        raise SaveError(
            tr("This code unpacks to more than the limit of {limit:,} bytes.", limit=MAX_UNPACKED_BYTES)
        )
    if not stream.eof:
        raise SaveError(
            tr("This code is cut off or damaged. Copy all of it, up to the full stop at its end.")
        )
    return content


def parse_json(text: str | bytes, source: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise SaveError(
            tr("{source} is cut off, damaged or not JSON: {error}.", source=source, error=error)
        ) from None


def check_format(version: object, newest: int, source: str, *, error: type[Refusal] = SaveError) -> None:
    """For anything that is stored with the number of its format."""
    if type(version) is int and version > newest:
        message = N_("{source} is in a newer format ({version}). Update muppetnb to open it.")
        raise error(tr(message, source=source, version=version))
    if type(version) is not int or version < 1:
        raise error(tr("{source} has an unknown format: {version}.", source=source, version=quoted(version)))
