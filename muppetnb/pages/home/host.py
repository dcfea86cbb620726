"""What the page of all her classes needs from the server that shows it."""

from typing import Protocol

from muppetnb.classes.directory import KnownClass
from muppetnb.pages.teacher.invitation import Invitation
from muppetnb.reports.markbook import Markbook


class Host(Protocol):
    @property
    def port(self) -> int: ...

    @property
    def network_address(self) -> str:
        """Such as 192.168.1.20. Empty if this computer is on no network."""

    @property
    def is_private(self) -> bool:
        """Can only this computer reach it?"""

    @property
    def can_switch_network(self) -> bool:
        """False if the command said where to listen."""

    @property
    def reached_from_network(self) -> bool:
        """Has another computer asked for anything since the start?"""

    def set_network(self, is_let_in: bool, /) -> None: ...

    def book(self, known: KnownClass, /) -> Markbook:
        """The one that all of the class's pages share."""

    def invitation(self, known: KnownClass, /) -> Invitation: ...

    def stop(self) -> None: ...
