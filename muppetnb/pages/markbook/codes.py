"""The teacher's panels for signing in: those who ask to be let in, and the pupils' codes and cards."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from muppetnb.classes.entrance import Entrance, SignInRequest
from muppetnb.classes.languages import language_menu, language_of
from muppetnb.errors import Refusal
from muppetnb.language import N_, current_language, speaking, tr
from muppetnb.markup import html
from muppetnb.pages.markbook.pupils import CHOOSE, lines_with_buttons
from muppetnb.pages.markbook.tab import Chooser, ClassView, Tab, sheet_button
from muppetnb.widgets.confirmation import Confirmation
from muppetnb.widgets.parts import Words, row, set_visible, styled
from muppetnb.widgets.transfer import DownloadButton

ONLY_HERE = N_(
    "Only this computer can open the link on these cards. Let the network in before you print them."
)

_CARDS = """<!doctype html><html lang="{{ language().tag }}" dir="{{ language().direction }}">
<meta charset="utf-8"><title>{{ tr("{class_name}: sign-in cards", class_name=title) }}</title>
<style>
@page { margin: 10mm; }
body { margin: 0; font: 10pt/1.3 sans-serif; }
section { display: inline-flex; gap: 3mm; align-items: center; box-sizing: border-box;
  width: 94mm; min-height: 48mm; padding: 3mm; border: 1px dashed #666;
  vertical-align: top; break-inside: avoid; overflow-wrap: anywhere; }
img { flex: none; width: 34mm; }
h2, p { margin: 0 0 1.5mm; }
h2 { font-size: 13pt; }
b { font: bold 18pt monospace; }
</style>
{{ cards | join }}</html>"""
_CARD = """<section lang="{{ language().tag }}" dir="{{ language().direction }}">
<img src="{{ picture }}" alt="{{ tr("A QR code that signs this pupil in") }}">
<div><h2><bdi>{{ name }}</bdi></h2><p>{{ title }}</p><p><b>{{ code }}</b></p>
<p>{{ tr_html("Scan this, or type the code at<br>{link}", link=link) }}</p>
<p>{{ tr("Keep this card to yourself.") }}</p></div></section>"""


def sign_in_cards(title: str, pupils: list[dict[str, str | None]], link: str, tags: list[str]) -> bytes:
    """A page to print and cut up, with a card for each pupil in her language. `link` is the pupils' link."""
    cards, menu = [], language_menu()
    for pupil, tag in zip(pupils, tags, strict=True):
        picture = segno.make_qr(f"{link}?pupil={pupil['code']}").svg_data_uri(light="#fff", omitsize=True)
        with speaking(tag if tag in menu else current_language()):
            cards.append(html(_CARD, title=title, link=link, picture=picture, **pupil))
    return html(_CARDS, title=title, cards=cards).encode()


class AskingPanel(Tab):
    """The pupils who ask to be let in. It is hidden while there are none."""

    def lay_out(self) -> None:
        self._live = self.view.book.school_class
        self._list = self.sheet(admit=self._admit, refuse=lambda device: self._entrance.withdraw(device))
        self.show(self._list)
        styled(self, "asking")

    @property
    def _entrance(self) -> Entrance:
        return Entrance.of(self._live)

    def draw(self) -> None:
        requests = self._entrance.requests() if self._live.roster.asking else []
        set_visible(self, requests)
        drawing = lines_with_buttons(tr("Asking to be let in"), map(self._line, requests))
        if requests[1:] and (clear := self._entrance.clear_requests()):
            label = tr("Let them all in") if clear == requests else tr("Let in all who are not in doubt")
            drawing += sheet_button(label, "admit", *(f"{each.id}:{each.choices[0]}" for each in clear))
        self._list.drawing = drawing

    def _line(self, request: SignInRequest) -> tuple[str, Markup]:
        pupils, number = request.pupils, request.number
        if request.new_name:
            words = tr(
                "Number {number} is new, and says: I am {pupil}.", number=number, pupil=request.new_name
            )
        elif pupils[1:]:
            words = tr("Number {number} has a name that fits more than one pupil.", number=number)
        else:
            words = tr("Number {number} says: I am {pupil}.", number=number, pupil=pupils[0].name)
            if self._live.online().intersection(self._live.roster.devices_of(pupils[0].id)):
                words += " " + tr("That pupil is connected on another device now.")
        labels = {each.id: tr("Let in as {pupil}", pupil=each.name) for each in pupils}
        labels[""] = tr("Let in as somebody new")
        buttons = [
            sheet_button(labels[id] if request.choices[1:] else tr("Let in"), "admit", f"{request.id}:{id}")
            for id in request.choices
        ]
        return words, Markup().join([*buttons, sheet_button(tr("No"), "refuse", request.device)])

    def _admit(self, *choices: str) -> None:
        for choice in choices:
            self._entrance.let_in(*choice.split(":"))


class CodesPanel(Tab):
    """Prints the cards, and shows or replaces one pupil's code. Her screen may be seen, so none is listed."""

    def __init__(self, view: ClassView, link: Callable[[], str]) -> None:
        self._link = link
        super().__init__(view)

    def lay_out(self) -> None:
        self._question, self._code = Confirmation(self), Words("", "pupil-code", "live")
        self._pupil = Chooser(self, tr("Code of"), lambda _: self._question.withdraw())
        self._renew = self.button(tr("New code"), self._ask, "small")
        cards = DownloadButton(self, tr("Sign-in cards to print"), self._cards, "small")
        self.show(row(cards), row(self._pupil, self._code, self._renew), styled(self._question.box, "once"))

    def draw(self) -> None:
        id = self._pupil.offer(
            [(each.name, each.id) for each in self.view.register.signing_in], nothing=tr(CHOOSE)
        )
        self._code.say(id and self.view.book.code_of(id))
        set_visible(self._renew, id)

    def _cards(self) -> tuple[str, Callable[[], bytes]]:
        if not self.view.register.signing_in:
            raise Refusal(tr("There are no pupils yet. Give the class a list, or let them join first."))
        if urlsplit(self._link()).hostname in ("127.0.0.1", "::1", "localhost"):
            self.notice.say(tr(ONLY_HERE))
        book = self.view.book
        tags = [language_of(book.school_class, each.ids) for each in book.register.signing_in]
        return "sign-in-cards.html", partial(sign_in_cards, book.name, book.pupils(), self._link(), tags)

    def _ask(self) -> None:
        pupil = self.view.register.find(self._pupil.value)
        question = tr(
            "Give {pupil} a new code? That ends the old code, the card, and every sign-in.", pupil=pupil.name
        )
        self._question.ask(question, tr("Give a new code"), partial(self.view.book.new_code, pupil.id))
