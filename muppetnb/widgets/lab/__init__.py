"""Running an experiment by clicking, and watching its frequencies settle."""

from functools import partial
from typing import Any, Self

import traitlets

from muppetnb.chance import Experiment, Sample, TooBig
from muppetnb.chance.display import likeliest
from muppetnb.chance.events import NO_EVENT, Event, event_name
from muppetnb.chance.formatting import chance_text, decimal_text, interval_ends, percent
from muppetnb.chance.outcomes import shown
from muppetnb.chance.simulation import generator
from muppetnb.charts import convergence, sample_bars
from muppetnb.charts.deferred import chart_html
from muppetnb.language import N_, NC_, naming, tr, trc, trn
from muppetnb.language.names import current_names
from muppetnb.markup import html
from muppetnb.widgets.bare import BareDropdown, BareHTML
from muppetnb.widgets.lab.long_run import LongRun
from muppetnb.widgets.panel import Panel
from muppetnb.widgets.parts import column, row, set_visible, styled
from muppetnb.widgets.transfer import rows_button

RUNS = (1, 10, 100, 10_000)
MOST_CHOICES = 40
_NOUNS = {"trial": NC_("one throw", "trial"), "jump": NC_("one throw", "jump")}

_WAITING = """<div class="mnb-waiting" style="aspect-ratio:{{ width }}/{{ height }}">{{ words }}</div>"""


class Explorer(Panel):
    """What `mnb.explore` returns. Observe `sample` to follow the trials; `revealed` shows the answer."""

    sample: Sample[Any] = traitlets.Any(read_only=True)  # type: ignore[assignment]
    revealed = traitlets.Bool(False)

    verb, noun = NC_("trials", "Run"), "trial"
    chart_size = (470, 300)

    def __init__(
        self, experiment: Experiment[Any], event: Event, seed: int | None, offer_exact: bool
    ) -> None:
        nothing_yet: Sample[Any] = Sample((), experiment)
        if event is not NO_EVENT:
            nothing_yet.exact_p(event)  # a mistaken event is refused in the cell, not at the first click
        self._rng = generator(seed)
        super().__init__()
        self._names, self._noun = current_names(), tr(_NOUNS.get(self.noun, self.noun))
        self.experiment, self._given_event, self._latest = experiment, event, ""
        self.set_trait("sample", nothing_yet)

        self._runs = [
            self.button(f"{tr(self.verb)} {decimal_text(n)}", partial(self.run, n), "primary") for n in RUNS
        ]
        self._long_run = LongRun(self, self._simulate, self._add)
        self._reveal = self.button("", self._toggle)
        self._tools = [self.button(tr("Start again"), self.reset), *([self._reveal] if offer_exact else [])]
        self._tools.append(rows_button(self, f"{self.noun}s", lambda: self.sample.rows()))
        self._picker = styled(self.own(BareDropdown(description=trc("an outcome", "Watch"))), "watch")
        self._choices: list[Any] = []
        self._picked: Event = NO_EVENT
        self._score = styled(BareHTML(), "score", "live")
        self._bars, self._line = (styled(BareHTML(), "chart") for _ in range(2))
        self._charts = row(self._bars, self._line, classes=["pair"])
        self._charted: object = None

        self.watch(self._picker, "index", self._pick)
        self.follow(self, "sample", self._redraw)
        self.watch(self, "revealed", self._redraw)
        self._redraw()

    def on_its_own(self) -> Self:
        """Lay it out with nothing but its buttons and charts."""
        controls = row(*self._runs, *self._tools, self._picker, self._long_run.stop_button, classes=["runs"])
        self.show(column(controls, self._score, self._charts, classes=["lab"]))
        return self

    @property
    def event(self) -> Event:
        """What is being watched."""
        return self._picked if self._given_event is NO_EVENT else self._given_event

    def run(self, trials: int) -> None:
        """Add so many trials, as the buttons do."""
        with self._lock:
            if self._scope.is_served:
                self._long_run.add(trials)
            else:
                self._add(self._simulate(trials))

    def reset(self) -> None:
        """Forget the trials. The next ones will be different."""
        self._long_run.stop()
        self.take_up(Sample((), self.experiment))

    def take_up(self, sample: Sample[Any]) -> None:
        """Go on from trials that were run earlier, in place of those here."""
        with self._lock:
            self._latest = ""
            self.set_trait("sample", sample)

    def _add(self, more: Sample[Any]) -> None:
        with naming(self._names):
            self._latest = (
                tr("This time: {outcome}.", outcome=shown(*more.counts)) if more.trials == 1 else ""
            )
        self.set_trait("sample", self.sample + more)

    def _simulate(self, trials: int) -> Sample[Any]:
        return self.experiment.simulate(trials, seed=int(self._rng.integers(2**63)))

    def _toggle(self) -> None:
        self.revealed = not self.revealed

    def _pick(self) -> None:
        index = self._picker.index
        if self._choices and index is not None:
            self._picked = self._choices[index]
            self._redraw()

    def _offer_outcomes(self) -> None:
        """Only outcomes that have come up are listed, so the list gives nothing away."""
        counts = self.sample.counts
        wanted = self._given_event is NO_EVENT and bool(counts)
        set_visible(self._picker, wanted)
        if not wanted:
            return
        if self._picked is NO_EVENT:
            yes_or_no = all(isinstance(outcome, bool) for outcome in counts)
            self._picked = True if yes_or_no else counts.most_common(1)[0][0]
        choices = likeliest({**counts, self._picked: self.sample.trials + 1}, MOST_CHOICES)
        if choices != self._choices:
            self._choices = []  # so that refilling the list is not taken for a pick
            self._picker.options = [(shown(outcome, 30), index) for index, outcome in enumerate(choices)]
            self._picker.index = choices.index(self._picked)
            self._choices = choices

    def _redraw(self) -> None:
        self._reveal.description = (
            tr("Hide the exact answer") if self.revealed else tr("Show the exact answer")
        )
        with naming(self._names):
            self._offer_outcomes()
            self._tell()
            if self._charted != (wanted := (self.sample, self.event, self.revealed)):
                self._draw_charts()
                self._charted = wanted

    def _draw_charts(self) -> None:
        self._bars.value = self._framed(self._bar_chart(), tr("The counts will appear here."))
        self._line.value = self._framed(
            self._line_chart(), tr("The share after each {noun} will appear here.", noun=self._noun)
        )

    def _tell(self) -> None:
        sample, event = self.sample, self.event
        headline, details = tr("No {noun}s yet.", noun=self._noun), [self._latest]
        if sample.trials:
            headline = trn(
                "{event}: {hits:,} out of {n:,} {noun}, or {share}.",
                "{event}: {hits:,} out of {n:,} {noun}s, or {share}.",
                sample.trials,
                event=event_name(event),
                hits=sample.count(event),
                noun=self._noun,
                share=percent(sample.p(event)),
            )
            low, high = interval_ends(*sample.interval(event))
            message = N_("The true chance is probably between {low} and {high} (a 95% interval).")
            details.append(tr(message, low=low, high=high))
        if self.revealed and event is not NO_EVENT:
            headline += f" {self._exact_words()}"
        small_print = " ".join(filter(None, details))
        self._score.value = html("<b>{{ headline }}</b><br>{{ rest }}", headline=headline, rest=small_print)

    def _exact_words(self) -> str:
        try:
            return tr("Exact chance: {chance}.", chance=chance_text(self.experiment.p(self.event)))
        except TooBig:
            return tr("There are too many outcomes to work out the exact chance.")

    def _bar_chart(self) -> str | None:
        if not (self.sample.trials or (self.revealed and self.sample.exact_listing())):
            return None
        return chart_html(sample_bars, self.sample, self.event, exact=self.revealed, size=self.chart_size)

    def _line_chart(self) -> str | None:
        if not self.sample.trials:
            return None
        exact = self.sample.exact_p(self.event) if self.revealed else None
        return chart_html(convergence, self.sample, self.event, exact, self.chart_size)

    def _framed(self, chart: str | None, meanwhile: str) -> str:
        """The chart, or a gap of the same size, so that nothing moves under the pointer."""
        width, height = self.chart_size
        return chart or html(_WAITING, width=width, height=height, words=meanwhile)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.sample!r}>"


def explore(
    experiment: Experiment[Any], event: Event = NO_EVENT, *, seed: int | None = None, offer_exact: bool = True
) -> Explorer:
    """Buttons that run an experiment, with its counts and its running frequency.

    event: what to keep an eye on. Without it, the pupil picks an outcome from a list.
    offer_exact: False leaves out the button that shows the exact answer.
    """
    if not isinstance(experiment, Experiment):
        raise TypeError(
            "explore needs an experiment, as in mnb.explore(mnb.well_jump()). Mind the inner brackets."
        )
    return Explorer(experiment, event, seed, offer_exact).on_its_own()
