import re

from muppetnb.storage import codes


def text_in(folder):
    """Of every file, with its name. Codes are unpacked, since their letters hide names and spell others."""
    text = " ".join(f"{file} {file.read_text()}" for file in folder.rglob("*") if file.is_file())
    return re.sub(r'MNBWORK[^"]+', lambda code: str(codes.unpack("MNBWORK", code[0])), text)
