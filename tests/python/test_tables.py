"""Tables as lists: those of pyarrow, pandas, Polars and DuckDB, and Parquet files."""

import datetime
import decimal
import gc
import json
import os
import pickle
import random
import struct
import sys
import unittest
from pathlib import Path
from unittest import mock

import tilesift
from python.test_data_frames import LACKING
from support.harness import lines, random_words
from support.samples import WORDS, PackageTest

if not LACKING:
    import duckdb
    import pandas
    import polars
    import pyarrow
    import pyarrow.parquet

DAY = datetime.date(2024, 2, 29)
MOMENT = datetime.datetime(1969, 12, 31, 23, 59, 58, 250000)
LONG = "more than twelve bytes, so it lies apart"


def columns_of_each_type():
    """Each with its type, its values, and the text of those."""
    pa, number = pyarrow, decimal.Decimal
    return {
        "bool": (pa.bool_(), [True, False], ["true", "false"]),
        "int8": (pa.int8(), [-128, 127], ["-128", "127"]),
        "uint16": (pa.uint16(), [65535, 0], ["65535", "0"]),
        "int64": (pa.int64(), [-2**63, 7], [str(-2**63), "7"]),
        "uint64": (pa.uint64(), [2**64 - 1, 1], [str(2**64 - 1), "1"]),
        "half": (pa.float16(), [0.5, -3.0], ["0.5", "-3.0"]),
        "single": (pa.float32(), [0.1, 1e-20], ["0.1", "1e-20"]),
        "double": (pa.float64(), [0.1 + 0.2, -1.25], ["0.30000000000000004", "-1.25"]),
        "decimal": (pa.decimal128(30, 3), [number("-0.050"), number(10**25)], ["-0.050", f"{10**25}.000"]),
        "wide": (pa.decimal256(70, 0), [number(-10**69), number(0)], [str(-10**69), "0"]),
        "date": (pa.date32(), [DAY, MOMENT.date()], ["2024-02-29", "1969-12-31"]),
        "date64": (pa.date64(), [DAY, MOMENT.date()], ["2024-02-29", "1969-12-31"]),
        "time": (pa.time32("ms"), [MOMENT.time(), datetime.time()], ["23:59:58.250", "00:00:00"]),
        "moment": (pa.timestamp("us"), [MOMENT] * 2, ["1969-12-31T23:59:58.250000"] * 2),
        "zoned": (pa.timestamp("ms", "+02:00"), [MOMENT] * 2, ["1969-12-31T23:59:58.250+00:00"] * 2),
        "wait": (pa.duration("ms"), [datetime.timedelta(seconds=1.5), datetime.timedelta(0)], ["1.500", "0.000"]),
        "note": (pa.string(), [" two\nlines ", "007"], ["two\nlines", "007"]),
        "large": (pa.large_string(), ["", "é"], ["", "é"]),
        "view": (pa.string_view(), [LONG, "short"], [LONG, "short"]),
        "bytes": (pa.binary(), [b"\xff\x00", b"ox"], ["ff00", "ox"]),
        "id": (pa.binary(3), [b"abc", b"\0\1\2"], ["616263", "000102"]),
        "pos": (pa.dictionary(pa.int8(), pa.string()), ["noun", "verb"], ["noun", "verb"]),
        "list": (pa.list_(pa.int32()), [[1, None], []], ["[1,null]", "[]"]),
        "tags": (pa.large_list(pa.dictionary(pa.int32(), pa.string())), [["a"], ["b", "a"]], ['["a"]', '["b","a"]']),
        "views": (pa.list_view(pa.bool_()), [[True], [False, True]], ["[true]", "[false,true]"]),
        "pair": (pa.list_(pa.float64(), 2), [[1.0, 2.5], [0.0, None]], ["[1.0,2.5]", "[0.0,null]"]),
        "struct": (pa.struct({"on": pa.date32(), "n": pa.int8()}), [{"on": DAY, "n": 1}, {"on": None, "n": 2}],
                   ['{"on":"2024-02-29","n":1}', '{"on":null,"n":2}']),
        "nothing": (pa.null(), [None, None], ["", ""]),
    }


def mixed_table(words, seed):
    """Its batches start inside their arrays, and have dictionaries of their own."""
    chance = random.Random(seed)
    parts = []
    for start in range(0, len(words), 700):
        part = ["ignored"] * 3 + words[start:start + 700]
        columns = {name: pyarrow.array(chance.choices([*values, None], k=len(part)), kind)
                   for name, (kind, values, _) in columns_of_each_type().items()}
        parts.append(pyarrow.table({**columns, "word": part}).slice(3))
    return pyarrow.concat_tables(parts)


def without_pyarrow():
    return mock.patch.dict(sys.modules, {"pyarrow": None, "pyarrow.parquet": None})


def words_of(source, **options):
    return [row.word for row in tilesift.report(source, **options)]


@unittest.skipIf(LACKING, f"{LACKING} is not installed")
class Types(PackageTest):
    def test_kept_columns_come_back_as_they_were(self):
        table = mixed_table(WORDS[:3000], 1)
        originals = table.drop_columns("word").to_pylist()
        for options in ({}, {"length": "4-"}, {"sort": ["int8", "word"]}, {"sort": "double", "unique": True},
                        {"where": "pos=verb", "top": 50}, {"unique_by": "alphagram", "threads": 1}):
            report = tilesift.report(table, columns="line", keep="all", **options)
            got = pyarrow.table(report)
            got.validate(full=True)
            wanted = [originals[line - 1] for line in got["line"].to_pylist()]
            self.assertGreater(len(wanted), 40)
            self.assertEqual(got.drop_columns("line").schema, table.drop_columns("word").schema)
            self.assertEqual(got.drop_columns("line").to_pylist(), wanted)
            self.assertEqual([row[1:] for row in report], [tuple(row.values()) for row in wanted])

    def test_rows_are_those_of_the_same_table_in_a_file(self):
        chance = random.Random(2)
        words = [word[:6] for word in random_words(60000)]
        table = pyarrow.table({"word": words, "n": [chance.randrange(-9, 999) for _ in words],
                               "share": [chance.random() * 10**chance.randrange(-9, 20) for _ in words]})
        self.save("table.csv", lines(["word,n,share", *(f"{word},{n},{share!r}" for word, n, share in zip(
            *table.to_pydict().values()))]))
        table = pyarrow.Table.from_batches(table.to_batches(7001))
        for options in ({"sort": "share"}, {"where": ["n>500", "share<0.01"]}, {"sort": "n", "unique": True},
                        {"columns": ["word", "anagrams", "n"], "length": 3}):
            self.assertTrue(pyarrow.table(tilesift.report(table, keep="all", **options)).equals(
                pyarrow.table(tilesift.report("table.csv", keep="all", **options))), options)
        self.assertEqual(list(tilesift.stats(table, by="n")), list(tilesift.stats("table.csv", by="n")))

    def test_floats_keep_their_bits(self):
        patterns = [1 << 63, 0x7FF8_0000_0000_0123, 0x7FF0 << 48, 1, 0xFFF0 << 48]
        floats = pyarrow.array(patterns, pyarrow.uint64()).view(pyarrow.float64())
        report = tilesift.report(pyarrow.table({"word": ["ox"] * 5, "x": floats}), columns="x", sort="x")
        self.assertEqual([struct.unpack("Q", struct.pack("d", row.x))[0] for row in report],
                         [patterns[place] for place in (2, 3, 0, 4, 1)])

    def test_the_text_of_each_type(self):
        columns = columns_of_each_type()
        table = pyarrow.table({"word": ["ox"] * 3, **{name: pyarrow.array([*values, None], kind)
                                                      for name, (kind, values, _) in columns.items()}})
        report = tilesift.report(table, columns=list(columns), type=[f"{name}=text" for name in columns])
        self.assertEqual(pyarrow.table(report).to_pydict(), {name: [*texts, ""] for name, (_, _, texts) in columns.items()})

    def test_infinity_is_a_number_but_null_inside_json(self):
        numbers = [float("inf"), 1.5, float("-inf")]
        table = pyarrow.table({"word": ["be", "ox", "at"], "x": numbers, "xs": [numbers] * 3})
        self.assertEqual([words_of(table, where="x>2"), words_of(table, where="x<0")], [["be"], ["at"]])
        self.assertEqual(list(tilesift.report(table, columns="xs", type="xs=text", top=1)), [("[null,1.5,null]",)])

    def test_a_whole_second_has_no_fraction(self):
        moments = [datetime.datetime(2024, 1, day, microsecond=part) for day, part in ((1, 5), (2, 0), (1, 0))]
        for zone, ending in ((None, ""), ("UTC", "+00:00")):
            table = pyarrow.table({"word": ["be", "ox", "at"], "d": pyarrow.array(moments, pyarrow.timestamp("us", zone))})
            self.assertEqual(words_of(table, where=f"d=2024-01-01T00:00:00{ending}"), ["at"])
            self.assertEqual(words_of(table, where="d~2024-01-01"), ["be", "at"])
            self.assertEqual(words_of(table, sort="d:asc"), ["at", "be", "ox"])

    def test_other_outputs_go_by_the_columns_types(self):
        table = pyarrow.table({"word": ["ox", "at"], "n": [2, 3], "x": [1.234, 1e20], "code": ["12", "13"]})
        tilesift.report(table, columns=["n", "x", "code"], where="x<2", decimal_mark=",").write("out.jsonl")
        self.assertEqual(json.loads(Path("out.jsonl").read_text()), {"n": 2, "x": 1.234, "code": "12"})
        self.assertEqual(tilesift.stats(table, weight="n")["entries"], 5)

    def test_an_empty_table_has_the_same_schema(self):
        table = mixed_table(WORDS[:20], 3)
        for make in (lambda rows: tilesift.report(rows, keep="all", sort="double", where="int8>0", unique=True),
                     lambda rows: tilesift.stats(rows, by=["int8", "double", "note"]), tilesift.check,
                     lambda rows: tilesift.report("words.txt", join=rows.select(["word", "int8", "double", "date"]))):
            for empty in (table.slice(0, 0), pyarrow.Table.from_batches([], table.schema)):
                self.assertEqual(pyarrow.table(make(empty)).schema, pyarrow.table(make(table)).schema)

    def test_an_empty_frame_needs_no_column_of_text(self):
        got = tilesift.report(pandas.DataFrame({"n": [], "word": []}), columns="score", keep="all").to_pandas()
        self.assertEqual((len(got), list(got.columns)), (0, ["score", "n"]))

    def test_metadata_and_extensions(self):
        ids = pyarrow.array([b"0123456789abcdef"], pyarrow.uuid())
        schema = pyarrow.schema([("word", pyarrow.string()), pyarrow.field("score", ids.type, metadata={"a": "b"})])
        got = pyarrow.table(tilesift.report(pyarrow.table([["ox"], ids], schema), keep="all"))
        self.assertEqual((got["input_score"].chunk(0), got.field("input_score").metadata), (ids, {b"a": b"b"}))

    def test_a_large_cell_can_be_kept_but_not_read(self):
        table = pyarrow.table({"word": ["ox", "at"], "blob": ["", "x" * 70000]})
        self.assertEqual([len(row.blob) for row in tilesift.report(table, keep="blob", sort="word")], [70000, 0])
        self.assertRaisesRegex(tilesift.Error, "<table>:2: .*'blob'.*64 KiB", list, tilesift.report(table, where="blob~x"))
        self.assertRaisesRegex(tilesift.Error, "<table>:2: .*64 KiB", list, tilesift.report(table, field="blob"))

    def test_types_that_cannot_be_kept(self):
        runs = pyarrow.RunEndEncodedArray.from_arrays([1], [7])
        self.assertEqual(words_of(pyarrow.table({"word": ["ox"], "runs": runs})), ["ox"])
        self.assertRaisesRegex(tilesift.Error, "'runs'.*cast it", words_of, pyarrow.table({"word": ["ox"], "runs": runs}),
                               keep="all")
        small = pyarrow.dictionary(pyarrow.int8(), pyarrow.string())
        codes = pyarrow.chunked_array([pyarrow.array([f"{part}{n}" for n in range(100)], small) for part in "ab"])
        self.assertRaisesRegex(tilesift.Error, "'code'.*200 categories", words_of,
                               pyarrow.table({"word": ["ox"] * 200, "code": codes}), keep="code")


@unittest.skipIf(LACKING, f"{LACKING} is not installed")
class Sources(PackageTest):
    def test_the_column_of_words(self):
        some = ["otter", "zebra", "heron", "bison", "tapir", "gecko"]
        sentences = [f"The {word} is an animal that lives far away." for word in some]
        for columns, options in (({"gloss": some[::-1], "Word": some}, {}), ({"word": range(6), "beast": some}, {}),
                                 ({"ok": [True, False] * 3, "pos": ["noun"] * 6, "about": sentences, "beast": some}, {}),
                                 ({"word": sentences, "b": some}, {"field": "b"}), ({"word": sentences, "b": some}, {"field": 2}),
                                 ({**{f"c{n}": some[::-1] for n in range(70)}, "word": some}, {}),
                                 ({"": pyarrow.array(some).dictionary_encode()}, {})):
            self.assertEqual(words_of(pyarrow.table(columns), **options), some, columns)
        for columns, options, saying in (({"n": range(6), "word": sentences, "beast": some}, {},
                                          "which.*\n  --field beast  # otter"),
                                         ({"n": [1]}, {}, "no column of text"), ({"a": some}, {"field": "b"}, "headed 'b'"),
                                         ({"a": some}, {"skip": 1}, "--skip is for"), ({"a": some}, {"shard": "1/2"}, "--shard")):
            self.assertRaisesRegex(tilesift.Error, saying, words_of, pyarrow.table(columns), **options)

    def test_no_row_vanishes(self):
        table = pyarrow.table({"word": [None, "", "#ox", " ox ", "o\nx", "total"]})
        self.assertEqual([row.status for row in tilesift.report(table)], ["too_short"] * 2 + ["bad_char", "ok", "bad_char", "ok"])

    def test_polars_and_duckdb_need_no_pyarrow(self):
        self.assertEqual(self.run_python("""
            import sys
            sys.modules["pyarrow"] = None
            import duckdb, polars
            rows = duckdb.sql("SELECT * FROM (VALUES ('ox', DATE '2024-05-01', [1]), ('jazz', NULL, [])) AS t(word, seen, ns)")
            frame = polars.DataFrame(rows).with_columns(pos=polars.Series(["noun", "verb"], dtype=polars.Categorical),
                                                        size=polars.Series(["s", "l"], dtype=polars.Enum(["s", "m", "l"])))
            print(list(tilesift.report(rows, columns="word", keep="all", sort="score")))
            print(polars.DataFrame(tilesift.report(frame, columns="word", keep="all", sort="score")).equals(frame.reverse()),
                  polars.DataFrame(tilesift.report(frame.clear(), columns="word", keep="all")).schema == frame.schema)
        """), "[Row(word='jazz', seen=None, ns=[]), Row(word='ox', seen=datetime.date(2024, 5, 1), ns=[1])]\nTrue True\n")

    def test_a_stream_is_read_once_and_serves_many_times(self):
        table = pyarrow.table({"word": ["ox", "jazz"], "n": [1, 2]})
        report = tilesift.report(table.to_reader(), columns=["word", "n"])
        self.assertEqual([duckdb.sql("FROM report").fetchall(), list(report)], [[("ox", 1), ("jazz", 2)]] * 2)

        def fail():
            yield from table.to_batches()
            raise ValueError("the source broke")
        self.assertRaisesRegex(tilesift.Error, "<table>: .*the source broke", tilesift.report,
                               pyarrow.RecordBatchReader.from_batches(table.schema, fail()))

    def test_pandas_keeps_its_dtypes(self):
        frame = pandas.DataFrame({
            "word": ["ox", "jazz", "quiz"], "n": [1, 2, 3], "some": pandas.array([1, None, 3], "Int8"), "x": [0.1, None, 2.0],
            "ok": [True, False, True], "seen": [DAY, None, DAY], "counts": pandas.array([1, None, 3], object),
            "size": pandas.Categorical(["s", None, "l"], ["s", "m", "l"], ordered=True),
            "at": pandas.to_datetime([1, None, 3]).tz_localize("Europe/Paris"), "wait": pandas.to_timedelta([1, 2, None], "s")})
        frame.index = pandas.Index([7, 8, 9], name="id")
        wanted = frame.reset_index()[[*frame.columns[1:], "id"]].iloc[[2, 1, 0]].reset_index(drop=True)

        def check():
            for rows, expected in ((frame, wanted), (frame.iloc[:0], wanted.iloc[:0])):
                got = tilesift.report(rows, columns="score", keep="all", sort="n").to_pandas()
                pandas.testing.assert_frame_equal(got.drop(columns="score"), expected, check_index_type=False,
                                                  check_column_type=False)
            self.assertEqual(words_of(frame, where=["seen=2024-02-29", "x>1", "ok=true", "size=l", "counts=3"]), ["quiz"])
            self.assertEqual(words_of(pandas.DataFrame({0: ["ox", 7, None, "a\ud800"]}, dtype=object)),
                             ["ox", "7", "", "a\ufffd"])
        check()
        with without_pyarrow(), pandas.option_context("mode.string_storage", "python"):
            check()

    def test_an_index_of_text_is_the_first_field(self):
        def check():
            words = ["cat", "dog"]
            for index in (words, pandas.Index(words, object), pandas.Index(words, name="beast"), pandas.CategoricalIndex(words),
                          pandas.MultiIndex.from_arrays([[1, 2], words])):
                self.assertEqual(words_of(pandas.DataFrame({"pos": ["noun", "verb"]}, index)), words)
                self.assertEqual(words_of(pandas.DataFrame({"about": ["furry", "loyal"], "index": [1, 2]}, index)), words)
            counts = pandas.Series(["cat", "dog", "cat"]).value_counts().to_frame()
            self.assertEqual(list(tilesift.report(counts, columns="word", keep="all")), [("cat", 2), ("dog", 1)])
            headed = tilesift.report(pandas.DataFrame({"word": ["ox", "at"]}, words), columns="word", keep="all")
            self.assertEqual(headed.to_pandas().to_dict("list"), {"word": ["ox", "at"], "index": words})
            self.assertEqual(list(tilesift.report(pandas.DataFrame({"a": ["ox"]}, [7]), columns="word", keep="all")), [("ox",)])
        check()
        with without_pyarrow(), pandas.option_context("mode.string_storage", "python"):
            check()

    def test_several_tables_and_files(self):
        first = pyarrow.table({"word": ["ox"], "seen": [DAY]})
        second = polars.DataFrame({"word": ["jazz"], "seen": [MOMENT.date()]})
        self.assertEqual(list(tilesift.report([first, second], columns=["file", "seen"], sort="score")),
                         [("<table 2>", MOMENT.date()), ("<table>", DAY)])
        self.save("more.csv", "word,seen\nquiz,never\n")
        self.assertEqual(list(tilesift.report([first, "more.csv", second, "more.csv"], columns=["anagrams", "seen"])),
                         [("OX", "2024-02-29"), ("QUIZ", "never"), ("JAZZ", "1969-12-31"), ("QUIZ", "never")])

    def test_a_column_is_a_table(self):
        def check(*columns):
            for column in columns:
                report = tilesift.report(column, columns="word", keep="all")
                self.assertEqual([list(report), list(pickle.loads(pickle.dumps(report)))], [[("cat",), ("",), ("act",)]] * 2)
                self.assertEqual(tilesift.stats([column, column])["entries"], 6)
                self.assertEqual(words_of("words.txt", lexicon=column, unique=True), ["cat", "act"])
        words = ["cat", None, "act"]
        array = pyarrow.array(["ox", *words])[1:]
        check(array, array.dictionary_encode(), pyarrow.chunked_array([array[:1], array[1:]]), pandas.Series(words, name="guess"),
              pandas.Series(words, ["one", "two", "six"]), pandas.Series(words, dtype="category"), pandas.Index(words),
              pandas.array(words, "string"))
        with without_pyarrow(), pandas.option_context("mode.string_storage", "python"):
            check(pandas.Series(words), polars.Series(words), polars.Series("guess", words, polars.Categorical))
        counts = pandas.Series(["cat", "cat"]).value_counts()
        self.assertEqual(list(tilesift.report(counts, columns=["word", "count"])), [("cat", 2)])
        for numbers in (pandas.Series([1]), polars.Series([1]), pyarrow.array([1])):
            self.assertRaisesRegex(tilesift.Error, "no column of text", words_of, numbers)

    def test_any_list_may_be_a_table(self):
        counts = pyarrow.table({"word": ["cat", "act", "cat"], "n": [5, 6, 7]})
        self.assertEqual(list(tilesift.report("words.txt", lexicon=counts, join=counts, unique=True, columns=["word", "n"])),
                         [("cat", 5), ("act", 6)])
        self.assertEqual(list(tilesift.Scorer().score_many(["cat"], against=counts, columns="anagrams")), [("ACT CAT",)])
        self.assertEqual([(row.line, row.problem) for row in tilesift.check(counts)], [(3, "duplicate")])
        new = pyarrow.table({"word": ["ox", "cat"], "n": [8, 9]})
        self.assertEqual(list(tilesift.diff(counts, new, columns=["word", "n"])), [("removed", "act", 6), ("added", "ox", 8)])

    def test_a_table_is_pickled_and_released(self):
        gc.collect()
        before = pyarrow.total_allocated_bytes()
        report = tilesift.report(pyarrow.table({"word": WORDS, "n": range(len(WORDS))}), keep="n")
        self.assertEqual(list(pickle.loads(pickle.dumps(report))), list(report))
        rows = iter(report)
        del report
        self.assertEqual(next(rows).n, 0)
        self.assertGreater(pyarrow.total_allocated_bytes(), before)
        del rows
        self.assertEqual(pyarrow.total_allocated_bytes(), before)

    def test_dictionaries_of_words_through_the_bare_interfaces(self):
        encoded = pyarrow.DictionaryArray.from_arrays(pyarrow.array([0, 2, None, 1, 0], pyarrow.uint8()), ["ox", None, "jazz"])
        chunks = pyarrow.chunked_array([encoded[1:3], encoded[3:]])
        for method, words in (("__arrow_c_array__", encoded[1:]), ("__arrow_c_stream__", chunks)):
            bare = type("Bare", (), {method: getattr(words, method)})()
            self.assertEqual([row.score for row in tilesift.Scorer().score_many(bare)], [19, None, None, 9])


@unittest.skipIf(LACKING, f"{LACKING} is not installed")
class Parquet(PackageTest):
    def test_in_and_out(self):
        table = mixed_table(WORDS[:2000], 4).select(["word", "pos", "date", "list", "decimal"])
        pyarrow.parquet.write_table(table, "in.parquet", row_group_size=300)
        report = tilesift.report(Path("in.parquet"), keep="all", sort="score")
        report.write("out.PARQUET")
        self.assertEqual(pyarrow.parquet.read_table("out.PARQUET").to_pylist(),
                         pyarrow.table(tilesift.report(table, keep="all", sort="score")).to_pylist())
        self.assertEqual(tilesift.stats("in.parquet")["entries"], 2000)
        tilesift.check(self.save("sound.txt", "ox\n")).write("none.parquet")
        self.assertIn("problem", pyarrow.parquet.read_table("none.parquet").column_names)
        report.write("text.parquet", to="csv")
        self.assertTrue(Path("text.parquet").read_text().startswith("word,score"))

    def test_an_older_file_survives(self):
        tilesift.report("words.txt").write("old.parquet")
        os.symlink("old.parquet", "link.parquet")
        before, names = Path("old.parquet").read_bytes(), sorted(os.listdir())
        for report, saying in ((tilesift.report("link.parquet"), "input"), (tilesift.report("words.txt", excel=True), "excel"),
                               (tilesift.report("words.txt", exclude="old.parquet"), "input"),
                               (tilesift.report("words.txt", strict=True), "rejected")):
            self.assertRaisesRegex(tilesift.Error, saying, report.write, "old.parquet")
        self.assertEqual((Path("old.parquet").read_bytes(), sorted(os.listdir())), (before, names))

    def test_faults(self):
        self.assertRaisesRegex(tilesift.Error, "no.parquet: .*No such file", words_of, "no.parquet")
        self.assertRaisesRegex(tilesift.Error, "bad.parquet: cannot read", words_of, self.save("bad.parquet", "ox\n"))
        self.assertRaisesRegex(tilesift.Error, "no/out.parquet", tilesift.report("words.txt").write, "no/out.parquet")
        for name in ("out.parquet.gz", "out.PARQUET.zst"):
            self.assertRaisesRegex(tilesift.Error, "end the name with .parquet$", tilesift.report("words.txt").write, name)
        with without_pyarrow():
            self.assertRaisesRegex(tilesift.Error, "pip install pyarrow", words_of, "bad.parquet")
            self.assertRaisesRegex(tilesift.Error, "pip install pyarrow", tilesift.report("words.txt").write, "out.parquet")
