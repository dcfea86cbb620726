"""What the teacher's link shows, and what the projector's does."""

import ipywidgets

from muppetnb.classroom.live import LiveClass
from muppetnb.launch.links import Invitation
from muppetnb.launch.visitors import enter_folder
from muppetnb.launch.widgets.invitation import invitation_card
from muppetnb.markup import html
from muppetnb.storage import Store
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import column, row, styled


def teacher_page(class_name: str, role: str, invitation: Invitation) -> Panel:
    """In a page's kernel, which has the folder's own store. `role` is "teacher" or "projector"."""
    folder = enter_folder()
    Store.use(Store(folder))
    return TeacherPage(LiveClass(folder, class_name), invitation)


class TeacherPage(Panel):
    def __init__(self, live: LiveClass, invitation: Invitation) -> None:
        super().__init__(live.lock)
        title = ipywidgets.HTML(html("<h1>{{ name }}</h1>", name=live.name))
        self.show(row(title, classes=["marquee"]), column(invitation_card(invitation), classes=["floor"]))
        styled(self, "app")
