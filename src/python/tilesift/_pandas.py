"""pandas frames into tables, and reports into frames, with pyarrow or without."""

import contextlib
import importlib
import sys
from typing import Any

from . import _native, _streams

# By Arrow's format. These hold nulls, so a column's type does not depend on whether it has any.
_NULLABLE = {"b": "boolean", "c": "Int8", "C": "UInt8", "s": "Int16", "S": "UInt16", "i": "Int32", "I": "UInt32",
             "l": "Int64", "L": "UInt64"}
_FLOATS = {"e": "float16", "f": "float32", "g": "float64"}
_NUMBER_FORMATS = {dtype.lower(): form for form, dtype in {**_NULLABLE, **_FLOATS}.items()}


def as_frame(source: Any) -> Any:
    """None unless it is a frame or a column of pandas."""
    pandas = sys.modules.get("pandas")
    if pandas is None:
        return None
    if not isinstance(source, (pandas.Series, pandas.Index, pandas.api.extensions.ExtensionArray)):
        return source if isinstance(source, pandas.DataFrame) else None
    column = pandas.Series(source)
    # Counts have their words in the index. A column of text has its own, which the index must not displace.
    if column.dtype == object or _holds_text(column):
        return column.reset_index(drop=True).to_frame("word" if column.name is None else column.name)
    return column.to_frame("value" if column.name is None else column.name)


def to_stream(frame: Any) -> tuple[object, list[Any]]:
    """A frame's fields as an Arrow stream, and their dtypes."""
    columns = _fields_of(frame)
    pyarrow = _pyarrow_if_installed()
    if pyarrow is None:
        stream = _native.pack_table([(name, *_to_buffers(column)) for name, column in columns], len(frame))
    else:
        arrays = [_to_array(pyarrow, column) for _, column in columns]
        stream = pyarrow.Table.from_arrays(arrays, [name for name, _ in columns]).__arrow_c_stream__()
    return stream, [column.dtype for _, column in columns]


def from_stream(stream: object, dtypes: list[Any] | None) -> Any:
    """Read one of our own streams. `dtypes` are those of the frame that its kept columns come from."""
    pandas = importlib.import_module("pandas")
    pyarrow = _pyarrow_if_installed()
    fields = _native.fields(_native.schema(stream))
    if pyarrow is None:
        rows = list(_streams.rows(stream))
        frame = pandas.DataFrame({place: pandas.Series([row[place] for row in rows], dtype=_dtype_for(form))
                                  for place, (_, form, _) in enumerate(fields)})
        frame.columns = [name for name, _, _ in fields]
    else:
        table = pyarrow.Table.from_batches(_streams.pyarrow_batches(pyarrow, stream), _streams.pyarrow_schema(pyarrow, stream))
        nullable = {pyarrow.type_for_alias("bool" if name == "boolean" else name.lower()): pandas.api.types.pandas_dtype(name)
                    for name in _NULLABLE.values()}
        frame = table.to_pandas(types_mapper=nullable.get)
    for place, (_, _, origin) in enumerate(fields):
        if dtypes is None or origin is None:
            continue
        dtype = dtypes[origin]
        # A column that had to become text may have no way back.
        with contextlib.suppress(TypeError, ValueError):
            if dtype == object:
                values = [row[place] for row in rows] if pyarrow is None else table.column(place).to_pylist()
                frame.isetitem(place, pandas.Series(values, dtype=object))
            elif pyarrow is not None and hasattr(dtype, "__from_arrow__"):
                frame.isetitem(place, dtype.__from_arrow__(table.column(place)))
            else:
                frame.isetitem(place, frame.iloc[:, place].astype(dtype))
    return frame


def _fields_of(frame: Any) -> list[tuple[str, Any]]:
    """An index of text comes first, as it most often holds the words. Any other comes last, if it has a name."""
    columns = [(str(name), column) for name, column in frame.items()]
    taken = {name for name, _ in columns}
    first: list[tuple[str, Any]] = []
    for level, name in enumerate(frame.index.names):
        values = frame.index.get_level_values(level)
        is_text = _holds_text(values)
        if name is None and is_text:
            # These are the names that reset_index() gives.
            name = "index" if frame.index.nlevels == 1 and "index" not in taken else f"level_{level}"
        if name is not None and str(name) not in taken:
            taken.add(str(name))
            (first if is_text else columns).append((str(name), values.to_series()))
    return first + columns


def _holds_text(column: Any) -> bool:
    values = getattr(column.dtype, "categories", column)
    return importlib.import_module("pandas").api.types.infer_dtype(values) in ("string", "empty")


def _pyarrow_if_installed() -> Any:
    try:
        return importlib.import_module("pyarrow")
    except ImportError:
        return None


def _dtype_for(form: str) -> str | None:
    return "category" if form == "dictionary" else _NULLABLE.get(form) or _FLOATS.get(form)


def _as_texts(column: Any) -> list[bytes | None]:
    """Arrow's text is UTF-8, which has no lone surrogates. Each becomes U+FFFD."""
    return [None if is_missing else str(cell).encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()
            for cell, is_missing in zip(column, column.isna())]


def _to_array(pyarrow: Any, column: Any) -> Any:
    try:
        array = pyarrow.array(column, from_pandas=True)
    except (pyarrow.ArrowException, TypeError, ValueError, OverflowError):
        return pyarrow.array(_as_texts(column), pyarrow.string())
    # Objects are most often text, and with no value nothing says otherwise.
    return array.cast(pyarrow.string()) if column.dtype == object and array.type == pyarrow.null() else array


def _to_buffers(column: Any) -> tuple[str, int, list[bytes]]:
    """A column's Arrow format, its number of nulls and its buffers. What is no number, truth or time is text."""
    numpy, pandas = map(importlib.import_module, ("numpy", "pandas"))

    def bits(truths: Any) -> bytes:
        return bytes(numpy.packbits(truths, bitorder="little"))

    is_missing = column.isna().to_numpy(bool)
    if column.dtype == object or column.dtype.name == "category":
        column = column.astype(object)
        if pandas.api.types.infer_dtype(column) in ("integer", "floating", "boolean", "datetime", "timedelta"):
            column = column.infer_objects().convert_dtypes(convert_integer=pandas.api.types.infer_dtype(column) == "integer")
    form = "b" if column.dtype.name == "bool" else _NUMBER_FORMATS.get(column.dtype.name.lower())
    if form == "b":
        values = [bits(column.to_numpy(bool, na_value=False))]
    elif form is not None:
        values = [column.to_numpy(column.dtype.name.lower(), na_value=0).tobytes()]
    elif column.dtype.kind in "mM":
        zone = getattr(column.dtype, "tz", None)
        ticks = (column if zone is None else column.dt.tz_convert(None)).to_numpy()
        unit = numpy.datetime_data(ticks.dtype)[0][0]
        form, values = f"tD{unit}" if ticks.dtype.kind == "m" else f"ts{unit}:{'UTC' if zone else ''}", [ticks.tobytes()]
    elif not is_missing.all() and pandas.api.types.infer_dtype(column) == "date":
        form, values = "tdD", [numpy.array(column.where(~is_missing, None), "datetime64[D]").astype("int32").tobytes()]
    else:
        texts = [text or b"" for text in _as_texts(column)]
        form, values = "U", [numpy.cumsum([0, *map(len, texts)], dtype="int64").tobytes(), b"".join(texts)]
    return form, int(is_missing.sum()), [bits(~is_missing), *values]
