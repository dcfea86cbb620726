"""The kinds of step, by the names of their blocks in a lesson file."""

import pkgutil
import re
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, TypeVar, cast

from muppetnb.errors import Refusal
from muppetnb.lessons.file.fields import declared_keys
from muppetnb.lessons.step import LessonStep

KindT = TypeVar("KindT", bound=type[LessonStep])

OTHER_BLOCKS = ("experiment", "python", "learned", "notes")

_OURS = "muppetnb.lessons.kinds"
_kinds: dict[str, type[LessonStep]] = {}


def register_kind(name: str, panel: str | Callable[..., Any] | None = None) -> Callable[[KindT], KindT]:
    """Decorate a dataclass of step, so that a lesson can have blocks called `name`.

    `panel` is its StepPanel, or "module:Class" to import that only when it is shown. With none, it inherits
    one. A kind that is defined in a lesson's Python file belongs to that lesson alone.
    """

    def register(kind: KindT) -> KindT:
        if not re.fullmatch(r"[a-z][a-z0-9-]*", name):
            raise Refusal(f"A kind of step can't be called {name!r}. Use small letters, digits and hyphens.")
        taken = (_kinds if kind.__module__.startswith(_OURS) else registered_kinds()).get(name, kind)
        if name in (*OTHER_BLOCKS, "toml") or taken.__module__ != kind.__module__:
            raise Refusal(f"There is already a kind of block called {name!r}. Choose another name.")
        if not (panel or kind.panel):
            raise Refusal(f"The kind {name!r} needs a panel, to show it on the page.")
        declared_keys(cast(type, kind))  # while the names in its annotations can still be looked up
        kind.block_name, kind.panel = name, panel or kind.panel
        if not kind.__module__.startswith("<"):
            _kinds[name] = kind
        return kind

    return register


def registered_kinds() -> dict[str, type[LessonStep]]:
    _import_our_kinds()
    return dict(sorted(_kinds.items()))


@cache
def _import_our_kinds() -> None:
    for module in pkgutil.walk_packages(import_module(_OURS).__path__, f"{_OURS}."):
        if not module.name.endswith(".widgets"):
            import_module(module.name)
