"""Builds a class's pages, each in its own kernel."""

import os

from muppetnb.classes import LiveClass
from muppetnb.pages.pupil.page import PupilPage
from muppetnb.pages.teacher.invitation import Invitation
from muppetnb.pages.teacher.page import TeacherPage
from muppetnb.pages.teacher.projector import ProjectorPage
from muppetnb.reports.classes import of_class
from muppetnb.server.visitors import PERSON_VARIABLE, enter_folder
from muppetnb.storage import Store
from muppetnb.widgets.panel import Panel


def teacher_page(class_name: str, role: str, invitation: Invitation) -> Panel:
    """In a page's kernel, which has the folder's own store. `role` is "teacher" or "projector"."""
    folder = enter_folder()
    Store.use(Store(folder))
    return (TeacherPage if role == "teacher" else ProjectorPage)(
        of_class(Store(folder), class_name), invitation
    )


def pupil_page(class_name: str) -> "PupilPage":
    """In a page's kernel."""
    return PupilPage(LiveClass(enter_folder(), class_name), os.environ[PERSON_VARIABLE])
