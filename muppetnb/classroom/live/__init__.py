"""A live class: who is on which device, what the teacher allows, and where each pupil's work is."""

from muppetnb.classroom.live.live_class import LiveClass
from muppetnb.classroom.live.pacing import Hold, OwnLesson, Pacing, Projection
from muppetnb.classroom.live.roster import Member, Roster

__all__ = ["Hold", "LiveClass", "Member", "OwnLesson", "Pacing", "Projection", "Roster"]
