"""How to join: the pupils' link, large enough to read from the back, and its QR code."""

from collections.abc import Callable
from typing import NamedTuple

import segno
from markupsafe import Markup

from muppetnb.language import cached_by_language, tr, trn
from muppetnb.markup import html


class Invitation(NamedTuple):
    """What the teacher's page says about letting the class in. It holds none of the teacher's secrets."""

    link: str
    is_private: bool
    most_devices: int
    key: str = ""
    """The class's key in the directory, where one server has all her classes."""

    def link_to(self, page: str) -> str:
        """`page` is "teacher" or "projector"."""
        return f"{page}?class={self.key}" if self.key else page


Inviting = Invitation | Callable[[], Invitation]
"""A function, where the invitation can change while a page is open."""


def current(inviting: Inviting) -> Invitation:
    return inviting() if callable(inviting) else inviting


_CARD = """\
<div class="mnb-invitation">
  <img src="{{ qr_code }}" alt="{{ tr_html("A QR code of the pupils' link") }}">
  <div>
    <p>{{ tr("Scan the code, or go to") }}</p>
    <a href="{{ link }}" target="_blank">{{ link }}</a>
    <p>{{ letting_in }}</p>
  </div>
</div>"""
_LINE = """<p class="mnb-join-link">{{ tr_html("Pupils join at <b>{link}</b>", link=link) }}
{%- if remark %}<small>{{ remark }}</small>{% endif %}</p>"""


def letting_in(invitation: Invitation) -> str:
    if invitation.is_private and invitation.key:
        return tr("Only this computer can join, until you let the school's network in under All classes.")
    if invitation.is_private:
        return tr("Only this computer can join. To let the class in, run the command again with --ip 0.0.0.0")
    return trn(
        "Up to {n} device can join, if it can reach this address.",
        "Up to {n} devices can join, if they can reach this address.",
        invitation.most_devices,
    )


@cached_by_language()
def invitation_card(invitation: Invitation) -> Markup:
    qr_code = segno.make_qr(invitation.link).svg_data_uri(scale=8, light="#fff")
    return html(_CARD, link=invitation.link, qr_code=qr_code, letting_in=letting_in(invitation))


def invitation_line(invitation: Invitation, door_is_open: bool) -> Markup:
    remark = (
        letting_in(invitation) * invitation.is_private
        if door_is_open
        else tr("The door is closed to newcomers.")
    )
    return html(_LINE, link=invitation.link, remark=remark)
