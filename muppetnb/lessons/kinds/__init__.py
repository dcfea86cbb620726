"""The kinds of step, one module or folder each, and the names that a new kind is made with."""

from muppetnb.lessons.file.fields import EventOf, ExperimentId, Key, KeyFault, Markdown, Number, Texts
from muppetnb.lessons.questions import Mark, Question, SelfCheck
from muppetnb.lessons.registry import register_kind
from muppetnb.lessons.typed_numbers import Unclear

__all__ = [
    "EventOf",
    "ExperimentId",
    "Key",
    "KeyFault",
    "Mark",
    "Markdown",
    "Number",
    "Question",
    "SelfCheck",
    "Texts",
    "Unclear",
    "register_kind",
]
