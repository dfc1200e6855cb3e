"""Parquet files, through pyarrow."""

import importlib
import os
from collections.abc import Iterable
from typing import Any

from . import _native
from ._messages import Error

_ROW_GROUP_BYTES = 32 << 20


def is_named(path: bytes) -> bool:
    return path.lower().endswith(b".parquet")


def import_pyarrow(path: bytes) -> Any:
    try:
        importlib.import_module("pyarrow.parquet")
        return importlib.import_module("pyarrow")
    except ImportError:
        raise Error(f"{os.fsdecode(path)}: Parquet needs pyarrow; run `pip install pyarrow`") from None


def read(path: bytes) -> Any:
    """The whole of a file, or of a folder of them, as a pyarrow.Table."""
    pyarrow = import_pyarrow(path)
    try:
        # pyarrow would take a relative name with a colon for a URL.
        if os.path.isdir(path):
            return pyarrow.parquet.read_table(os.fsdecode(os.path.abspath(path)))
        with open(path, "rb") as file:
            return pyarrow.parquet.ParquetFile(file).read()
    except (OSError, pyarrow.ArrowException) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise Error(f"{os.fsdecode(path)}: cannot read: {cause}") from None


def write(path: bytes, schema: Any, batches: Iterable[Any]) -> None:
    """Whole or not at all."""
    pyarrow = import_pyarrow(path)

    def fill(descriptor: int) -> None:
        with open(descriptor, "wb", closefd=False) as file, pyarrow.parquet.ParquetWriter(file, schema) as writer:
            # A row group for each batch would be too small to compress well or read quickly.
            group, size = [], 0
            for batch in batches:
                group.append(batch)
                size += batch.get_total_buffer_size()
                if size >= _ROW_GROUP_BYTES:
                    writer.write_table(pyarrow.Table.from_batches(group))
                    group, size = [], 0
            if group:
                writer.write_table(pyarrow.Table.from_batches(group))

    try:
        _native.write_whole(path, fill)
    except (OSError, pyarrow.ArrowException) as error:
        raise Error(f"{os.fsdecode(path)}: cannot write: {getattr(error, 'strerror', None) or error}") from None
