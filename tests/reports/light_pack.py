"""For the tests that need some of the teacher's pack, most of which takes long to draw."""

from muppetnb.course import plan
from muppetnb.reports.pack import pack


def lighten_pack(monkeypatch, lessons=(), boards=False):
    monkeypatch.setattr(pack, "plans", lambda: list(map(plan, lessons)))
    monkeypatch.setattr(pack, "for_the_pack", dict)
    if not boards:
        monkeypatch.setattr(pack, "printed_games", dict)
