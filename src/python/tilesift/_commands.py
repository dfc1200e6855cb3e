"""Running a command whose result is small, for what it prints."""

import os
import tempfile
from collections.abc import Sequence

from . import _native
from ._keywords import Options


def output_of(command: str, operands: list[bytes], options: Options, tables: Sequence[object] = ()) -> str | None:
    """What the command prints; None where the program would exit 1."""
    with tempfile.TemporaryDirectory(prefix="tilesift-") as folder:
        path = os.path.join(folder, "output")
        if not _native.run(command, operands, [*options, ("output", os.fsencode(path))], tables):
            return None
        with open(path, encoding="utf-8", newline="") as output:
            return output.read()
