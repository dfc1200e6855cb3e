"""Turning keywords and paths into the program's options and operands, by the program's own tables."""

import difflib
import keyword
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, SupportsIndex, TypeVar

from . import _native
from ._messages import Error

Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]
Paths = Path | Iterable[Path]
Value = Path | float | range | Iterable[Path | int] | None
Options = list[tuple[str, bytes]]

_Documented = TypeVar("_Documented", bound=Callable[..., object])


class Option(NamedTuple):
    """A row of the program's tables."""

    name: str
    kind: str  # flag, number, text, commas or repeated
    help: str
    group: str


class Keywords:
    """The keywords of a function: those options of a command that `takes` accepts."""

    def __init__(self, function: str, command: str, takes: Callable[[Option], bool] = lambda option: True) -> None:
        self._function = function
        self._options = {_spell(option.name): option for option in map(Option._make, _native.options(command))
                         if option.name not in ("help", "help-all", "output") and takes(option)}

    def __contains__(self, name: str) -> bool:
        return name in self._options

    def override(self, options: Options, given: Mapping[str, Value]) -> Options:
        """Put keywords in the place of earlier options."""
        added = self.to_options(given)
        replaced = {self._options[name].name for name in given}
        return [option for option in options if option[0] not in replaced] + added

    def document(self, function: _Documented) -> _Documented:
        """Add the keywords to a docstring."""
        listed = "".join(f"\n        {name}: {option.help}" for name, option in self._options.items())
        function.__doc__ = f"{(function.__doc__ or '').rstrip()}\n\n    Keywords, as the program's --help-all has them:{listed}\n"
        return function

    def to_options(self, given: Mapping[str, Value]) -> Options:
        """Check the names and types. The library checks the values."""
        options: Options = []
        for name, value in given.items():
            if name not in self._options:
                hint = "".join(f"; did you mean {near!r}?" for near in difflib.get_close_matches(name, self._options, 1))
                raise TypeError(f"{self._function}() got an unexpected keyword argument {name!r}{hint}")
            if value is not None:
                options += ((self._options[name].name, text) for text in _encode(name, self._options[name].kind, value))
        return options


def to_operands(paths: Paths) -> list[bytes]:
    """Encode one path, or several."""
    operands = [os.fsencode(path) for path in ([paths] if isinstance(paths, (str, bytes, os.PathLike)) else _listed(paths))]
    if not operands:
        raise Error("no list was given")
    return operands


def describe(options: Options) -> str:
    """Show options as a command line has them, with a space before each."""
    return "".join(f" --{name} {os.fsdecode(value)!r}" if value else f" --{name}" for name, value in options)


def _listed(paths: Iterable[Path]) -> Iterable[Path]:
    # The lines of an open file would be taken for names.
    if hasattr(paths, "read") or not isinstance(paths, Iterable):
        raise TypeError(f"give a path or a list of paths, not {type(paths).__name__}; Scorer.score_many takes words")
    return paths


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
