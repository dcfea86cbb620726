"""What the teacher's link shows, and what the projector's does."""

from muppetnb.classroom.live import LiveClass
from muppetnb.launch.links import Invitation
from muppetnb.launch.visitors import enter_folder
from muppetnb.launch.widgets.teacher.page import TeacherPage
from muppetnb.launch.widgets.teacher.projector import ProjectorPage
from muppetnb.storage import Store
from muppetnb.widgets.panel import Panel

__all__ = ["ProjectorPage", "TeacherPage", "teacher_page"]


def teacher_page(class_name: str, role: str, invitation: Invitation) -> Panel:
    """In a page's kernel, which has the folder's own store. `role` is "teacher" or "projector"."""
    folder = enter_folder()
    Store.use(Store(folder))
    return (TeacherPage if role == "teacher" else ProjectorPage)(LiveClass(folder, class_name), invitation)
