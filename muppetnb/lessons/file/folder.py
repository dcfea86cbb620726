"""A lesson's text and pictures on disk: in its folder, or together in one zip file."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from muppetnb.errors import Refusal, SaveError
from muppetnb.language import ENGLISH, N_, tr
from muppetnb.language.languages import language_folders
from muppetnb.lessons.file.translation import Catalogues, catalogue_file
from muppetnb.lessons.pictures import MAX_PICTURE_BYTES, picture_files_in, picture_from, picture_name
from muppetnb.storage.files import decode, read_bytes, read_text, write_atomically

MAX_FILE_BYTES = 200_000
MAX_CATALOGUE_BYTES = 4 * MAX_FILE_BYTES
MAX_PHOTO_BYTES = 20_000_000
LONGEST_SIDE = 1_400
ZIP = ".zip"


def is_zipped(lesson: Path) -> bool:
    return lesson.suffix.lower() == ZIP


def lesson_text(lesson: str | os.PathLike[str]) -> str:
    if not is_zipped(path := Path(lesson).expanduser()):
        return read_text(lesson, MAX_FILE_BYTES, Refusal)
    return decode(_unzipped(path, "", MAX_FILE_BYTES), path.name, MAX_FILE_BYTES, Refusal)


def picture_bytes(lesson: Path, name: str) -> bytes:
    """At most a byte more than a picture may have."""
    if is_zipped(lesson):
        return _unzipped(lesson, name, MAX_PICTURE_BYTES)
    if not os.path.isfile(file := lesson.parent / name):
        raise Refusal(tr("There is no picture {name} in the lesson's folder.", name=name))
    if not file.resolve().is_relative_to(lesson.parent.resolve()):
        message = N_("The picture {name} is a link that leads out of the lesson's folder. Copy it there.")
        raise Refusal(tr(message, name=name))
    return read_bytes(file, MAX_PICTURE_BYTES, Refusal)


def translations_of(lesson: Path) -> Catalogues:
    """Those that stand beside the lesson, or are in its zip file."""
    found = {}
    for code in (ENGLISH.code, *language_folders()):
        if is_zipped(lesson):
            with suppress(Refusal):
                found[code] = _unzipped(lesson, f".{code}.po", MAX_CATALOGUE_BYTES)
        elif (file := catalogue_file(lesson, code)).is_file():
            found[code] = read_bytes(file, MAX_CATALOGUE_BYTES, Refusal)
    return tuple(found.items())


def picture_folder(lesson: str) -> str:
    return f"{lesson}-pictures"


def add_picture(lesson: Path, name: str, content: bytes) -> str:
    """Keep a picture beside a lesson, and return how its text names that. A big photo is made smaller."""
    file = PurePosixPath(picture_name(re.sub(r"[^\w.-]+", "-", name)))
    if len(content) > MAX_PICTURE_BYTES and file.suffix.lower() != ".svg":
        file, content = file.with_suffix(".jpg"), _smaller(name, content)
    digest = picture_from(file.name, content).digest  # in its name, so that none replaces another
    folder = picture_folder(re.sub(r"[^\w-]+", "-", lesson.stem))
    written = f"{folder}/{file.stem[:30]}-{digest[:6]}{file.suffix.lower()}"
    try:
        (lesson.parent / folder).mkdir(exist_ok=True)
    except OSError as error:
        raise SaveError(tr("{name} can't be saved: {cause}.", name=name, cause=error.strerror)) from None
    write_atomically(lesson.parent / written, content)
    return written


def _smaller(name: str, content: bytes) -> bytes:
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(content), formats=["PNG", "JPEG"]) as photo:
            photo.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = (ImageOps.exif_transpose(photo) or photo).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        raise Refusal(
            tr("{name} can't be read as a PNG or a JPEG. Open it, and save it again as one.", name=name)
        ) from None
    on_white = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")
    on_white.save(smaller := io.BytesIO(), "JPEG", quality=75)
    return smaller.getvalue()


def picture_stamps(lesson: Path, text: str) -> tuple[object, ...]:
    """Something that changes whenever one of the text's pictures does."""
    stamps: list[object] = []
    for written in picture_files_in(text):
        with suppress(Refusal, OSError):
            facts = (lesson if is_zipped(lesson) else lesson.parent / picture_name(written)).stat()
            stamps.append((written, facts.st_size, facts.st_mtime_ns))
    return tuple(stamps)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, each in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, each, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _unzipped(path: Path, picture: str, max_bytes: int) -> bytes:
    """The archive's one lesson file, or what is beside that: a picture, or an ending such as .es.po.

    Nothing is written to disk.
    """
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
            if len(lessons := [name for name in names if name.lower().endswith(".md")]) != 1:
                message = N_("{name} has to hold one lesson's .md file, and it holds {count}.")
                raise Refusal(tr(message, name=path.name, count=len(lessons)))
            start = lessons[0][:-3] if picture.endswith(".po") else "".join(lessons[0].rpartition("/")[:2])
            if (name := start + picture if picture else lessons[0]) not in names:
                raise Refusal(tr("There is no picture {picture} in {name}.", picture=picture, name=path.name))
            with archive.open(name) as stream:
                return stream.read(max_bytes + 1)
    except Refusal:
        raise
    except OSError as error:
        raise Refusal(
            tr("{path} can't be opened: {cause}.", path=path, cause=error.strerror or error)
        ) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Refusal(
            tr("{name} is damaged, has a password, or is not a zip file.", name=path.name)
        ) from None
