"""Turning keywords into the program's options, by the program's own tables."""

import difflib
import functools
import inspect
import keyword
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, SupportsIndex, TypeVar, cast

from . import _native
from ._tables import Tables

Options = list[tuple[str, bytes]]

_Function = TypeVar("_Function", bound=Callable[..., object])


class Option(NamedTuple):
    """A row of the program's tables."""

    name: str
    kind: str  # flag, number, text, commas or repeated
    value: str  # as help shows it, such as FILE
    help: str
    group: str


class Keywords:
    """The keywords of a function: those options of a command that `takes` accepts.

    tools/python-keywords writes them into the function's signature, and the function hands over its locals().
    """

    def __init__(self, command: str, takes: Callable[[Option], bool] = lambda option: True) -> None:
        self.command = command
        self.options = {_spell(option.name): option for option in map(Option._make, _native.options(command))
                        if option.name not in ("help", "help-all", "output") and takes(option)}

    def __contains__(self, name: str) -> bool:
        return name in self.options

    def override(self, options: Options, given: Mapping[str, object]) -> Options:
        """Put keywords in the place of earlier options."""
        replaced = {option.name for name, option in self.options.items() if given[name] is not None}
        return [option for option in options if option[0] not in replaced] + self.to_options(given)

    def document(self, function: _Function) -> _Function:
        """Add the keywords to a docstring."""
        listed = "".join(f"\n    {name}: {option.help}" for name, option in self.options.items())
        own = inspect.cleandoc(function.__doc__ or "")
        function.__doc__ = f"{own}\n\nKeywords, as the program's --help-all has them:{listed}\n"
        return function

    def to_options(self, given: Mapping[str, object], tables: Tables | None = None) -> Options:
        """Check the types, and add to `tables` those that are given as lists. The library checks the values."""
        options: Options = []
        for name, option in self.options.items():
            value = given.get(name)
            if value is not None and tables is not None and option.value == "LIST":
                value = tables.name_all(value)
            if value is not None:
                options += ((option.name, text) for text in _encode(name, option.kind, value))
        return options

    def paths_among(self, options: Options) -> list[bytes]:
        """The values that may name a file."""
        names = {option.name for option in self.options.values() if option.value.endswith(("FILE", "LIST"))}
        return [value for name, value in options if name in names]


def suggest_keywords(function: _Function) -> _Function:
    """Answer a mistyped keyword with the nearest one, as Python itself does from 3.13 on."""
    known = function.__code__.co_varnames[:function.__code__.co_argcount + function.__code__.co_kwonlyargcount]

    @functools.wraps(function)
    def checked(*arguments: Any, **keywords: Any) -> object:
        for name in keywords:
            if name not in known:
                hint = "".join(f"; did you mean {near!r}?" for near in difflib.get_close_matches(name, known, 1))
                raise TypeError(f"{function.__name__}() got an unexpected keyword argument {name!r}{hint}")
        return function(*arguments, **keywords)

    return cast(_Function, checked)


def describe(options: Options) -> str:
    """Show options as a command line has them, with a space before each."""
    return "".join(f" --{name} {os.fsdecode(value)!r}" if value else f" --{name}" for name, value in options)


def _spell(name: str) -> str:
    return name.replace("-", "_") + "_" * keyword.iskeyword(name)


def _is_whole(value: object) -> bool:
    return isinstance(value, SupportsIndex) and not isinstance(value, (bool, Iterable))


def _encode(name: str, kind: str, value: object) -> list[bytes]:
    """The value of each time that the option would be given."""
    if kind == "flag":
        if value not in (True, False):
            raise TypeError(f"{name} must be True or False, not {value!r}")
        return [b""] if value else []
    if kind == "number" and not _is_whole(value):
        raise TypeError(f"{name} must be an int, not {type(value).__name__}")
    if isinstance(value, range) and kind == "text":
        if value.step != 1 or not value:
            raise ValueError(f"{name} must be a range that has a step of 1 and is not empty, unlike {value!r}")
        return [b"%d-%d" % (value[0], value[-1])]
    if isinstance(value, (str, bytes)) or not isinstance(value, Iterable):
        return [_encode_one(name, value)]
    texts = [_encode_one(name, item) for item in value]
    if kind == "text" and len(texts) != 1:
        raise TypeError(f"{name} takes one value, not a list of {len(texts)}")
    if kind == "commas" and not texts:
        raise ValueError(f"{name} is an empty list; give None to leave it out")
    return [b",".join(texts)] if kind == "commas" else texts


def _encode_one(name: str, value: object) -> bytes:
    if isinstance(value, (str, bytes, os.PathLike)):
        return os.fsencode(value)
    if isinstance(value, SupportsIndex) and _is_whole(value):
        return b"%d" % operator.index(value)
    if isinstance(value, float):
        return repr(float(value)).encode()
    raise TypeError(f"{name} takes a str, a path or a number, not {type(value).__name__}")
