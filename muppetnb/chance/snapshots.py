"""A copy of a user's function, and of all that it reads, which nothing that happens later can change."""

import builtins
import contextlib
import copy
import dis
import enum
import functools
import os
import random
import site
import sys
import sysconfig
import uuid
from collections.abc import Callable, Iterator
from fractions import Fraction
from types import BuiltinMethodType, CellType, CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple, NoReturn

import numpy.random

from muppetnb.chance.comparisons import Watched
from muppetnb.chance.decimals import PLAIN, TypedDecimal, settled
from muppetnb.chance.endless.formulas import Formula
from muppetnb.errors import Refusal

OWN_DICE = (
    "This function rolls dice of its own, or gives different answers for the same outcome, so the lab can't "
    "know its chances. Let the lab roll: write .then(lambda x: Die(range(1, 7)).map(lambda roll: x + roll)), "
    "and in a Chain let step() give a Die or a Spinner of the next states."
)

_COPY = "__snapshot__"  # marks the functions and the globals that are copies already
_GENERATORS = ("random", "_random", "secrets", "numpy.random")
_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
_STANDARD = ("<frozen ", sysconfig.get_path("stdlib") + os.sep)
_INSTALLED = tuple(
    folder + os.sep
    for folder in (*map(sysconfig.get_path, ("purelib", "platlib")), *site.getsitepackages(), site.USER_SITE)
    if folder
)
_VIEWS: dict[type, Any] = {type(view({})): view for view in (dict.keys, dict.values, dict.items)}
_CACHED = type(functools.cache(len))
_FEW = 200  # members of a set that can be gone through one by one
_SEARCHED = (int, float, Fraction, str, tuple)
_UNCHANGING = frozenset({int, bool, type(None), range, TypedDecimal})

Pins = dict[int, tuple[Any, dict[str, Any]]]


class _ByValue:
    """A set that is searched with == where a hash won't do: for 3/10 as 0.3, a formula or a look-alike."""

    def __contains__(self, value: Any) -> bool:
        if type(value) not in PLAIN and isinstance(value, Watched | Fraction | TypedDecimal | Formula):
            return value in list(self)  # type: ignore[call-overload]
        return bool(super().__contains__(value))  # type: ignore[misc]

    def __repr__(self) -> str:
        return repr({*self})  # type: ignore[misc]


class _SearchedSet(_ByValue, set[Any]):
    pass


class _SearchedFrozenSet(_ByValue, frozenset[Any]):
    pass


def _searchable(value: Any) -> Any:
    kind = _SearchedSet if type(value) is set else _SearchedFrozenSet if type(value) is frozenset else None
    if kind and 0 < len(value) <= _FEW and all(isinstance(each, _SEARCHED) for each in value):
        return kind(settled(tuple(value)))
    return value


class _Mentions(NamedTuple):
    """What some code mentions, the functions inside it included."""

    code: CodeType  # with its decimals meaning what was typed
    variables: frozenset[str]
    names: frozenset[str]
    words: frozenset[str]


@functools.lru_cache(maxsize=1024)
def _read(code: CodeType, file: str) -> _Mentions:
    """Equal code can come from two files, and a traceback must name the right one."""
    variables, imports, names = set(), set(), set(code.co_names)
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            variables.add(instruction.argval)
        elif instruction.opname == "IMPORT_NAME":
            imports.add(instruction.argval)
        elif instruction.opname == "MATCH_CLASS":
            names.add("isinstance")
    if imports.intersection(_GENERATORS) or ("numpy" in imports and "random" in code.co_names):
        raise Refusal(OWN_DICE)
    words: set[str] = set()
    constants = []
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            inner = _read(constant, file)
            variables, names, words = variables | inner.variables, names | inner.names, words | inner.words
            constants.append(inner.code)
        else:
            parts = constant if isinstance(constant, tuple | frozenset) else [constant]
            words.update(part for part in parts if isinstance(part, str))
            constants.append(_searchable(settled(constant)))
    typed = code.replace(co_consts=tuple(constants))
    return _Mentions(typed, frozenset(variables), frozenset(names), frozenset(words))


class _Tripwire:
    """Stands where a generator of random numbers stood."""

    def __call__(self, *arguments: Any, **options: Any) -> NoReturn:
        raise Refusal(OWN_DICE)

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("__") else Refusal(OWN_DICE)


def _is_generator(value: Any) -> bool:
    if isinstance(value, MethodType | BuiltinMethodType) and value is not os.urandom:
        value = value.__self__
    if isinstance(value, random.Random | numpy.random.Generator | numpy.random.RandomState):
        return True
    home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    from_there = isinstance(home, str) and (home in _GENERATORS or home.startswith("numpy.random."))
    return from_there or value is os.urandom or value is uuid.uuid4


def _in_a_library(file: str) -> bool:
    return file.startswith((_PACKAGE, *_STANDARD, *_INSTALLED))


def home_of(function: Any) -> str:
    """The file that a user's function was written in, even if it is installed. "" for Python's, and ours."""
    while isinstance(function, functools.partial | MethodType):
        function = function.func if isinstance(function, functools.partial) else function.__func__
    file: str = function.__code__.co_filename if type(function) is FunctionType else ""
    is_standard = file.startswith(_STANDARD) and not file.startswith(_INSTALLED)
    return "" if is_standard or file.startswith(_PACKAGE) else file


@contextlib.contextmanager
def standing_in(function: Any, stand_ins: dict[str, Any]) -> Iterator[None]:
    """Meanwhile a copied function, and the helpers beside it, find these in place of Python's built-ins."""
    space = getattr(function, "__globals__", {})
    added = {name: each for name, each in stand_ins.items() if _COPY in space and name not in space}
    space.update(added)
    try:
        yield
    finally:
        for name in added:
            space.pop(name, None)


def _is_the_users(module: str) -> bool:
    if module == "__main__" or module not in sys.modules:
        return True
    file = getattr(sys.modules[module], "__file__", None)
    return module not in sys.builtin_module_names and not (file and _in_a_library(file))


class Snapshot:
    """Copies values. An object of the user's own may be an outcome, which a copy would not be equal to, so
    it stays itself, and its attributes are *pinned*: noted, to be put back while the function runs.
    """

    def __init__(self, pins: Pins, home: str) -> None:
        self.pins, self._home = dict(pins), home
        self.words: set[str] = set()
        self.names: set[str] = set()
        self.late: list[Callable[[], bool]] = []  # each fills in a variable that had no value yet, if it can
        self._copies: dict[int, tuple[Any, Any]] = {}

    def of(self, value: Any) -> Any:
        kind = type(value)
        if kind in _UNCHANGING:
            return value
        if kind is str:
            self.words.add(value)
            return value
        if id(value) in self._copies:
            return self._copies[id(value)][1]
        if issubclass(kind, float):
            return settled(value)
        if issubclass(kind, list | dict | set | tuple):
            return self._collection(value)
        if kind is frozenset:
            return self._keep(value, _searchable(value))
        if _is_generator(value):
            return _Tripwire()
        if kind is FunctionType:
            return self.function(value) if self._is_own(value) else value
        return self._keep(value, self._other(value))

    def function(self, original: FunctionType) -> FunctionType:
        mentions = _read(original.__code__, original.__code__.co_filename)
        self.words |= mentions.words
        self.names |= mentions.names
        if _COPY in vars(original):
            return original
        live = original.__globals__
        own = _COPY not in live and self._is_own(original)
        space = self._globals(live) if own else live
        old_cells = original.__closure__ or ()
        fresh = [cell for cell in old_cells if id(cell) not in self._copies]
        for cell in fresh:
            self._keep(cell, CellType())
        cells = tuple(self._copies[id(cell)][1] for cell in old_cells)
        made = FunctionType(
            mentions.code if own else original.__code__, space, original.__name__, None, cells
        )
        self._keep(original, made)
        made.__qualname__, made.__defaults__ = original.__qualname__, self.of(original.__defaults__)
        made.__kwdefaults__ = self.of(original.__kwdefaults__)
        vars(made).update(self.of(vars(original)), **{_COPY: True})
        fills = [functools.partial(self._fill_cell, cell, mentions) for cell in fresh]
        for name in mentions.variables if own else ():
            if name in live or not hasattr(builtins, name):
                fills.append(functools.partial(self._fill_global, space, live, name, mentions))
        self.late.extend([fill for fill in fills if not fill()])
        return made

    def _is_own(self, function: FunctionType) -> bool:
        file = function.__code__.co_filename
        return file == self._home or not _in_a_library(file)

    def _keep(self, original: Any, made: Any) -> Any:
        self._copies[id(original)] = original, made  # holding the original keeps its id from being reused
        return made

    def _globals(self, live: dict[str, Any]) -> dict[str, Any]:
        if id(live) not in self._copies:
            basics = {
                name: live[name] for name in ("__name__", "__package__", "__builtins__") if name in live
            }
            self._keep(live, {**basics, _COPY: True})
        space: dict[str, Any] = self._copies[id(live)][1]
        return space

    def _fill_cell(self, cell: CellType, mentions: _Mentions) -> bool:
        if cell == CellType():
            return False
        self._copies[id(cell)][1].cell_contents = self._variable(cell.cell_contents, mentions)
        return True

    def _fill_global(
        self, space: dict[str, Any], live: dict[str, Any], name: str, mentions: _Mentions
    ) -> bool:
        if name in live:
            space[name] = self._variable(live[name], mentions)
        return name in live

    def _variable(self, value: Any, mentions: _Mentions) -> Any:
        if type(value) is ModuleType and not _is_generator(value) and not _is_the_users(value.__name__):
            if any(_is_generator(vars(value).get(name)) for name in mentions.names):  # as in np.random
                raise Refusal(OWN_DICE)
            return value
        return self.of(value)

    def _collection(self, value: Any) -> Any:
        if isinstance(value, tuple):
            parts = [self.of(part) for part in value]
            unchanged = all(new is old for new, old in zip(parts, value, strict=True))
            return value if unchanged else getattr(type(value), "_make", type(value))(parts)
        made = self._keep(value, _searchable(copy.copy(value)))
        if isinstance(value, list):
            made[:] = map(self.of, value)
        elif isinstance(value, dict):
            for key, item in value.items():
                made[key] = self.of(item)
        return made

    def _other(self, value: Any) -> Any:
        kind = type(value)
        if kind is MethodType:
            return MethodType(self.of(value.__func__), self.of(value.__self__))
        if kind is BuiltinMethodType and type(value.__self__).__hash__ is None:  # as in prizes.get
            return getattr(self.of(value.__self__), value.__name__)
        if kind in _VIEWS:
            return _VIEWS[kind](self.of(dict(value.mapping)))
        if kind is functools.partial:
            return functools.partial(self.of(value.func), *self.of(value.args), **self.of(value.keywords))
        if kind in (staticmethod, classmethod):
            return kind(self.of(value.__func__))
        if kind is property:
            return property(self.of(value.fget), value.fset, value.fdel)
        if kind is _CACHED and _is_the_users(value.__module__) and _COPY not in vars(value):
            inner: list[Any] = []  # it may call itself, so the new cache must exist first
            made = self._keep(value, functools.cache(lambda *given, **named: inner[0](*given, **named)))
            vars(made)[_COPY] = True
            inner.append(self.of(value.__wrapped__))
            return made
        if id(value) in self.pins or self._pin(value) or kind.__hash__ is not None:
            return value
        with contextlib.suppress(TypeError):  # an array or a table is copied; a view of one can't be
            return copy.deepcopy(value)
        return value

    def _pin(self, owner: Any) -> bool:
        kind, attributes = type(owner), getattr(owner, "__dict__", None)
        if attributes is None or _COPY in attributes or isinstance(owner, enum.Enum | enum.EnumType):
            return False
        if not isinstance(owner, type) and "_trait_values" in attributes:  # a slider, or another widget
            self.pins[id(owner)] = owner, {"_trait_values": dict(attributes["_trait_values"])}
            return True
        home = (
            owner.__name__ if kind is ModuleType else (owner if isinstance(owner, type) else kind).__module__
        )
        if kind is not SimpleNamespace and not _is_the_users(home):
            return False
        noted: dict[str, Any] = {}
        self.pins[id(owner)] = owner, noted
        for name, value in list(attributes.items()):
            if name == "__call__" or not name.startswith(("__", "_abc_")):
                noted[name] = self.of(value)
        for parent in owner.__bases__ if isinstance(owner, type) else [kind]:
            self.of(parent)
        return True


def put_back(pins: Pins) -> Pins:
    """Give the objects these attributes. Returns those that they had, to be put back in their turn."""
    replaced: Pins = {}
    for key, (owner, noted) in pins.items():
        now = vars(owner)
        changed = [name for name, value in noted.items() if now.get(name, value) is not value]
        replaced[key] = owner, {name: now[name] for name in changed}
        for name in changed:
            if isinstance(owner, type):
                setattr(owner, name, noted[name])
            else:
                owner.__dict__[name] = noted[name]
    return replaced
