"""Letting the school's network in, and what to ask for when no pupil gets through."""

import sys

from muppetnb.language import N_, tr
from muppetnb.markup import html
from muppetnb.pages.home.section import Section
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.parts import row, set_class, set_visible
from muppetnb.widgets.transfer import CopyButton

_STATE = """<h2>{{ tr("The school's network") }}</h2>
{% if host.is_private %}
<p class="mnb-lamp">{{ tr("Only this computer can join, so you can try a lesson by yourself.") }}</p>
{% elif not host.network_address %}
<p class="mnb-lamp mnb-waiting-lamp">
{{ tr("This computer is on no network. Connect it to the pupils'.") }}</p>
{% elif host.reached_from_network %}
<p class="mnb-lamp mnb-lit">{{ tr("Pupils can join. Another device has got through.") }}</p>
{% else %}
<p class="mnb-lamp mnb-waiting-lamp">
{{ tr("The network is let in, and no other device has got through yet.") }}</p>
{% endif %}"""
_HELP = """<details><summary>{{ tr("If no pupil gets through") }}</summary>
<p>{{ tr("Check that the pupils are on the same network as this computer, and not the guests' one.") }}
{{ tr("If your computer asks whether Python may accept connections, allow it.") }}
{{ tr("Otherwise send this to the school's IT staff:") }}</p>
<blockquote>{{ request }}</blockquote></details>"""
_REQUEST = N_(
    "I run a maths lesson from my computer, and pupils open it in their browsers. Please let this computer "
    "accept connections on TCP port {port}, at {address}, from the pupils' network. Its firewall must allow "
    "{program}, and the Wi-Fi must not keep devices apart (client isolation). Nothing goes to the internet. "
    "If that can't be done, could you run muppetnb on a school server? Its guide to installing says how."
)


class NetworkSection(Section):
    def lay_out(self) -> None:
        host, self._state, self._help = self.view.host, BareHTML(), BareHTML()
        self._switch = self.button("", lambda: host.set_network(host.is_private))
        self._copy = row(CopyButton(self, tr("Copy the message"), self._request, "small"), classes=["for-it"])
        self.show(self._state, row(self._switch, classes=["once"]), self.notice, self._help, self._copy)

    def draw(self) -> None:
        host = self.view.host
        self._state.value = html(_STATE, host=host)
        self._help.value = html(_HELP, request=self._request())
        self._switch.description = (
            tr("Let the school's network in") if host.is_private else tr("Shut the network out")
        )
        set_class(self._switch, "mnb-primary", host.is_private)
        set_visible(self._switch, host.can_switch_network)

    def _request(self) -> str:
        host = self.view.host
        program = getattr(sys, "_base_executable", sys.executable)  # a virtual environment's only starts it
        return tr(
            _REQUEST, port=host.port, address=host.network_address or tr("its address"), program=program
        )
