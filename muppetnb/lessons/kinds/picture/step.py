"""The `picture` step."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, Self

from muppetnb.chance.events import NO_EVENT
from muppetnb.charts import Chart
from muppetnb.lessons.file.keys import StepKeys
from muppetnb.lessons.step import LessonStep


@dataclass(frozen=True, kw_only=True)
class Exhibit(LessonStep):
    """A picture. With `settings`, a button for each draws it afresh."""

    draw: Callable[..., Chart]
    settings: Mapping[str, Any] = field(default_factory=dict)
    caption: str | Callable[[Any], str] = ""
    """What to see in it, for every setting or for each. In the notebook's own text, it would be a spoiler."""

    @classmethod
    def read(cls, keys: StepKeys) -> Self:
        varies = callable(keys.get("caption", Any, ""))
        return cls(
            keys.id,
            keys.text("title"),
            draw=keys.function("draw") if "draw" in keys else _read_drawing(keys),
            settings=keys.get("settings", dict[str, Any], {}) if "draw" in keys else {},
            caption=keys.function("caption") if varies else keys.text("caption", ""),
        )


def _read_drawing(keys: StepKeys) -> Callable[[], Chart]:
    experiment, show = keys.experiment(), keys.get("show", Literal["tree", "table", "plot", "venn"])
    options = {"out_of": keys.get("out_of", int)} if show != "plot" and "out_of" in keys else {}
    if show == "plot":
        options["normal"] = keys.get("normal", bool, False)
    if show == "venn":
        sets = keys.table("sets")
        events = [sets.event(experiment, name) for name in sets]
        options |= {"names": list(sets), "shade": keys.get("shade", str, None)}
    else:
        events = [keys.event(experiment, default=NO_EVENT)]
    draw: Callable[[], Chart] = partial(getattr(experiment, show), *events, **options)
    with keys.at("show"):
        draw()  # so that what can't be drawn is refused now
    return draw
