"""The kinds of argument that several tools take."""

from __future__ import annotations

import re
from argparse import ArgumentTypeError
from pathlib import Path

from .system import Failure


def regex(typed: str) -> str:
    try:
        re.compile(typed)
    except re.error as fault:
        raise ArgumentTypeError(str(fault)) from fault
    return typed


def percent(typed: str) -> float:
    """As a share."""
    if not float(typed) >= 0:
        raise ArgumentTypeError("it cannot be negative")
    return float(typed) / 100


def output_file(typed: str) -> Path:
    """Checked before the work, which takes minutes."""
    path = Path(typed)
    if path.is_dir() or not path.parent.is_dir():
        raise ArgumentTypeError(f"cannot write {path}")
    return path


def cases_matching(pattern: str, cases: list[str]) -> list[str]:
    if matching := [case for case in cases if re.search(pattern, case)]:
        return matching
    raise Failure(f"--filter matches none of {', '.join(cases)}")
