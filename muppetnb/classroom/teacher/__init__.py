"""What is made for the teacher and for paper: guides, worksheets, and the pack that holds them."""

from pathlib import Path

from muppetnb.classroom.teacher.folder import Pack


def write_pack(folder: Path) -> Pack:
    from muppetnb.classroom.teacher import pack

    return pack.write_pack(folder)
