"""What the package's functions take."""

import os
from collections.abc import Iterable
from typing import Protocol


class ArrowArray(Protocol):
    """Such as a pyarrow.Array."""

    def __arrow_c_array__(self) -> tuple[object, object]: ...


class ArrowStream(Protocol):
    """Such as a pyarrow.Table or ChunkedArray, a frame or Series of Polars, or a relation of DuckDB."""

    def __arrow_c_stream__(self) -> object: ...


class PandasFrame(Protocol):
    """A pandas.DataFrame, of any version."""

    @property
    def columns(self) -> object: ...

    @property
    def iloc(self) -> object: ...


Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]
WordList = Path | ArrowArray | ArrowStream | PandasFrame
WordLists = WordList | Iterable[WordList]
Range = int | str | range
Texts = str | Iterable[str]
Fields = int | str | Iterable[int | str]
