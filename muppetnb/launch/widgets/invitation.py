"""How to join: the pupils' link, large enough to read from the back, and its QR code."""

import ipywidgets
import segno

from muppetnb.launch.links import Invitation
from muppetnb.markup import html

_INVITATION = """\
<div class="mnb-invitation">
  <img src="{{ qr_code }}" alt="A QR code of the pupils' link">
  <div>
    <p>Scan the code, or go to</p>
    <a href="{{ link }}" target="_blank">{{ link }}</a>
    <p>{{ letting_in }}</p>
  </div>
</div>"""


def letting_in(invitation: Invitation) -> str:
    if invitation.is_private:
        return "Only this computer can join. To let the class in, run the command again with --ip 0.0.0.0"
    return f"Up to {invitation.most_devices} devices can join, if they can reach this address."


def invitation_card(invitation: Invitation) -> ipywidgets.HTML:
    qr_code = segno.make_qr(invitation.link).svg_data_uri(scale=8, light="#fff")
    return ipywidgets.HTML(
        html(_INVITATION, link=invitation.link, qr_code=qr_code, letting_in=letting_in(invitation))
    )
