"""Small lesson files for tests."""

from pathlib import Path

SOCKS = (Path(__file__).parents[1] / "cases/socks.md").read_text(encoding="utf-8")
HEAD = '+++\nid = "mine"\ntitle = "Mine"\n+++\n'


def block(kind, *lines):
    return "\n".join([f"```{kind}", *lines, "```", ""])


def saved(folder, text, name="socks.md"):
    (folder / name).write_bytes(text.encode())
    return folder / name


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1
