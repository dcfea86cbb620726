"""What each place of a diagram is, whatever its position: for lesson files to name, and answers to follow."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import singledispatch
from hashlib import sha256
from itertools import compress, permutations
from typing import Literal, NamedTuple

from muppetnb.chance.diagrams.notation import Diagram
from muppetnb.chance.diagrams.table import TableDiagram
from muppetnb.chance.diagrams.tree import TreeDiagram, TreeNode
from muppetnb.chance.diagrams.venn import VennDiagram
from muppetnb.chance.outcomes import label
from muppetnb.errors import Refusal
from muppetnb.language import tr
from muppetnb.text import listed, quoted

Filling = Mapping[str, str]
"""What stands in a diagram's places, by their ids. An empty place is left out."""

_Labels = str | int | float | list[str | int | float]
PlaceName = _Labels | dict[Literal["path", "row", "column"], _Labels]
"""In a lesson file: ["red", "blue"], { path = ["red", "blue"] } or { row = "red" }. Or else a place's id."""


class Meaning(NamedTuple):
    words: str  # its outcomes or sets. Stored answers hold a digest of these, so their form is fixed.
    figures: object  # the right numbers in and around it, which tell it apart with no words
    names: Collection[tuple[str, ...]] = ()  # what a lesson file may call it: a PlaceName's key, and labels


@singledispatch
def meanings_of(diagram: Diagram) -> dict[str, Meaning]:
    raise NotImplementedError


@meanings_of.register
def _(tree: TreeDiagram) -> dict[str, Meaning]:
    meanings, trails = {}, dict[str | None, list[TreeNode]]()
    for node in tree.nodes:
        trail = trails[node.id] = [*trails.get(node.parent, []), node]
        labels, values = [each.label for each in trail[1:]], [each.slot and each.slot.value for each in trail]
        for form, slot in ("", node.slot), ("path", node.end and node.end.slot):
            if slot:
                meanings[slot.id] = Meaning(slot.about, (form, values), [(form, *labels)])
    return meanings


@meanings_of.register
def _(table: TableDiagram) -> dict[str, Meaning]:
    """Where rows and columns have different headings, it doesn't matter which go down the side."""
    rows, columns, alike = [*table.rows, ""], [*table.columns, ""], set(table.rows) & set(table.columns)
    meanings, at = {}, {(cell.row, cell.column): cell.slot.value for cell in table.cells}
    for row, column, slot, *_ in table.cells:
        pair = [rows[row], columns[column]]
        totals = [at[row, len(table.columns)], at[len(table.rows), column]]
        headings = [*filter(None, pair)]
        names = [("", *order) for order in permutations(headings) if not alike or [*order] == pair]
        names += [("row" if pair[0] else "column", *headings)] if len(headings) == 1 else []
        words, totals = (pair, totals) if alike else (sorted(pair), sorted(totals))
        meanings[slot.id] = Meaning("\n".join(words), (len(headings), slot.value, totals), names)
    return meanings


@meanings_of.register
def _(venn: VennDiagram) -> dict[str, Meaning]:
    sets = [ring.name for ring in venn.rings]
    totals = [sum(each.slot.value for each in venn.regions if each.inside[n]) for n in range(len(sets))]
    return {
        slot.id: Meaning(
            "\n".join(sorted(compress(sets, inside))),
            (slot.value, sorted(compress(totals, inside))),
            [("", *order) for order in permutations(compress(sets, inside))],
        )
        for inside, slot, *_ in venn.regions
    }


def places_named(names: Iterable[PlaceName], meanings: Mapping[str, Meaning]) -> set[str]:
    """The ids of the places that `blank` or `given` lists."""
    ids = set()
    for name in names:
        for form, labels in name.items() if isinstance(name, dict) else [("", name)]:
            wanted = (form, *map(label, labels if isinstance(labels, list) else [labels]))
            is_id = not isinstance(name, list | dict)
            found = {
                id for id, each in meanings.items() if (id == str(name) if is_id else wanted in each.names)
            }
            if not found:
                known = [
                    _as_written(*spelling) for each in meanings.values() for spelling in [*each.names][:1]
                ]
                raise Refusal(
                    tr(
                        "This diagram has no place called {name}. Name a place by its outcomes or sets, as "
                        "in {examples}.",
                        name=quoted(name) if is_id else _as_written(*wanted),
                        examples=listed(known[:4], "or"),
                    )
                )
            ids |= found
    return ids


def _as_written(form: str, *labels: str) -> str:
    text = json.dumps(labels[0] if form in ("row", "column") and labels else labels, ensure_ascii=False)
    return f"{{ {form} = {text} }}" if form else text


class _PlaceKey(NamedTuple):
    id: str
    words: str = ""
    figures: str = ""


class StoredPlaces:
    """Keys for a pupil's entries, by which each finds its place again after the lesson is edited.

    An entry follows its place's words. If any words are gone, and the diagram is otherwise the same, it
    follows the place's figures. Among places with the same figures, the choice can't change its mark.
    """

    def __init__(self, places: Collection[str], meanings: Mapping[str, Meaning]) -> None:
        whole = sorted(repr(each.figures) for each in meanings.values())
        self._places, self._keys = places, {id: _PlaceKey(id) for id in places}
        for id, (words, figures, _) in meanings.items():
            self._keys[id] = _PlaceKey(id, _digest(words), _digest(repr([whole, figures])))
        self._ids = {id: id for id in self._keys} | {self._written(id): id for id in self._keys}

    def keyed(self, filling: Filling) -> dict[str, str]:
        return {self._written(id): text for id, text in filling.items()}

    def followed(self, stored: Filling) -> dict[str, str]:
        """An entry whose place the lesson no longer has is passed over."""
        found = {self._ids[key]: text for key, text in stored.items() if key in self._ids}
        lost = {_PlaceKey(*key.rsplit("#", 2)): text for key, text in stored.items() if key not in self._ids}
        is_reworded = not {key.words for key in lost} <= {key.words for key in self._keys.values()}
        rules: list[Callable[[_PlaceKey, _PlaceKey], object]] = [
            lambda then, now: then.words and then[1:] == now[1:],
            lambda then, now: then.figures and is_reworded and then.figures == now.figures,
            lambda then, now: then.words and then.words == now.words,
            lambda then, now: not then.figures and then.id == now.id,  # as earlier releases stored it
        ]
        for fits in rules:
            for then in list(lost):
                if free := [id for id, now in self._keys.items() if id not in found and fits(then, now)]:
                    found[min(free, key=lambda id: (id not in self._places, id != then.id))] = lost.pop(then)
        return {id: found[id] for id in self._places if id in found}

    def _written(self, id: str) -> str:
        return "#".join(filter(None, self._keys[id]))


def _digest(text: str) -> str:
    """Short, since every try goes into the pupil's code."""
    return sha256(text.encode()).hexdigest()[:6]
