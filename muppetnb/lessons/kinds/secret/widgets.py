"""A secret spinner, the questions about its spins, and the verdict that uncovers it."""

from fractions import Fraction

import ipywidgets
from markupsafe import Markup

from muppetnb.language import tr, trc, trn
from muppetnb.lessons.kinds.secret.spinner import OwnSpins, SecretSpinner
from muppetnb.lessons.kinds.secret.verdicts import VERDICTS, EvidenceCheck, Verdict
from muppetnb.lessons.prose import phrase
from muppetnb.lessons.widgets.asking import QuestionPanel, SelfCheckPanel
from muppetnb.lessons.widgets.looks import single_clicks
from muppetnb.lessons.widgets.step_panel import StepPanel
from muppetnb.markup import html
from muppetnb.widgets.bare import BareHTML
from muppetnb.widgets.parts import OptionList, Words, row, set_visible, styled

QUICK = 5

_DIAL = """<figure class="mnb-dial">
{% if chance %}<div aria-hidden="true" style="--share:{{ (100 * chance) | float | round(1) }}%"></div>
{% else %}<div aria-hidden="true" class="mnb-covered">?</div>{% endif %}
<figcaption><b>{{ name }}</b><br>{{ words }}</figcaption></figure>"""
_SPINS = """<div class="mnb-secret">{{ fair }}{{ own }}<div class="mnb-spins" aria-hidden="true">
{% for hit in spins.results %}
<span class="mnb-{{ 'hit' if hit else 'miss' }}">{{ "★" if hit else "–" }}</span>
{% endfor %}{% for _ in range(spins.left) %}<span></span>{% endfor %}</div></div>"""


def _picture(spinner: SecretSpinner, spins: OwnSpins, uncovered: bool = False) -> Markup:
    def dial(name: str, chance: Fraction | None) -> Markup:
        words = f"★ {spinner.event_words}: {chance or '?'}"
        return html(_DIAL, name=name, chance=chance, words=words)

    own = (spinner.rigged if spins.is_rigged else spinner.fair) if uncovered else None
    return html(
        _SPINS,
        fair=dial(trc("a spinner", "A fair one"), spinner.fair),
        own=dial(trc("a spinner", "Yours"), own),
        spins=spins,
    )


class SecretSpinnerPanel(StepPanel[SecretSpinner]):
    def build(self) -> list[ipywidgets.Widget]:
        self.picture, self._story = BareHTML(), Words("", "live")
        self._buttons = row(
            self.button(trc("a button", "Spin"), lambda: self._spin(1), "primary"),
            self.button(trn("{n} spin", "{n} spins", QUICK), lambda: self._spin(QUICK)),
        )
        return [self.picture, self._buttons, self._story]

    def refresh(self) -> None:
        spins = self.step.spins(self.book.work)
        self.picture.value = _picture(self.step, spins)
        set_visible(self._buttons, spins.left)
        so_far = trn(
            "You got {event} on {hits} of {n} spin.",
            "You got {event} on {hits} of {n} spins.",
            len(spins.results),
            event=self.step.event_words,
            hits=spins.hits,
        )
        to_come = (
            trn("{n} spin to go.", "{n} spins to go.", spins.left)
            if spins.left
            else tr("That is all your evidence.")
        )
        self._story.say(f"{so_far} {to_come}" if spins.results else to_come)

    def _spin(self, number: int) -> None:
        if (entry := self.step.next_spins(self.book.catch_up(), number)).results:
            self.book.add(entry)


class EvidencePanel(SelfCheckPanel):
    """Asks about the pupil's own spins. A teacher may open it before they are made."""

    def refresh(self) -> None:
        general, work = self.step, self.book.work
        assert isinstance(general, EvidenceCheck)
        self.step = general.check_for(work) if general.spinner.is_done(work) else general
        try:
            self._prompt.say(self.step.prompt)
            super().refresh()
        finally:
            self.step = general


class VerdictPanel(QuestionPanel[Verdict]):
    def form(self) -> list[ipywidgets.Widget]:
        self.input = OptionList(options=[(tr(words), id) for id, words in VERDICTS.items()], value=None)
        give = self.button(tr("Give my verdict"), lambda: self.submit(self.input.value or ""), "primary")
        self._give = styled(
            single_clicks(give, Words(tr("You get one verdict. Then you see the truth."), "quiet")), "form"
        )
        self.picture = BareHTML()
        return [self.picture, self.input, self._give]

    def fill_in(self, text: str) -> None:
        given = [*self.answer.tries, text][0]
        self.input.value = given if given in VERDICTS else None

    def refresh(self) -> None:
        super().refresh()
        self.input.disabled = self.book.is_done(self.step.key)
        set_visible(self._give, not self.input.disabled)
        spinner = self.step.spinner
        self.picture.value = _picture(spinner, spinner.spins(self.book.work), uncovered=self.input.disabled)

    def reply_to(self, right: bool, words: str) -> str:
        """With no tick, since the verdict may be an error."""
        return html('<div class="mnb-reply mnb-noted">{{ words }}</div>', words=phrase(words))
