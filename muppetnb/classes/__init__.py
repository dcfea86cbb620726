"""A live class: who is on which device, what the teacher allows, and where each pupil's work is."""

from muppetnb.classes.live_class import LiveClass
from muppetnb.classes.pacing import Hold, OwnLesson, Pacing, Projection
from muppetnb.classes.roster import Member, Roster

__all__ = ["Hold", "LiveClass", "Member", "OwnLesson", "Pacing", "Projection", "Roster"]
