"""Reports in pyarrow, Polars, DuckDB and pandas, which Debian lacks. tools/check-data-frames provides them."""

import gc
import sys
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import tilesift
from support.harness import lines, through
from support.samples import WORDS, InterruptTest

try:
    import duckdb
    import pandas
    import polars
    import pyarrow
    import pyarrow.parquet
except ImportError as error:
    LACKING = error.name
else:
    LACKING = None


@unittest.skipIf(LACKING, f"{LACKING} is not installed")
class DataFrames(InterruptTest):
    def test_each_library_gets_every_column(self):
        columns = self.every_column()
        for sort in (None, ["word"]):
            report = tilesift.report("words.txt", columns=columns, sort=sort)
            wanted = self.program_rows("words.txt", "--columns", ",".join(columns), *(f"--sort={key}" for key in sort or []))
            table = pyarrow.table(report)
            table.validate(full=True)
            self.assertEqual(set(table.schema.types), {pyarrow.string(), pyarrow.int64()})
            self.assertSameRows(table.to_pylist(), wanted)
            self.assertSameRows(polars.DataFrame(report).to_dicts(), wanted)
            self.assertSameRows((dict(zip(columns, row)) for row in duckdb.sql("FROM report").fetchall()), wanted)
            self.assertSameRows(report.to_pandas().to_dict("records"), wanted)

    def test_pandas_without_pyarrow(self):
        for options in ({}, {"length": 60}, {"columns": ["word", "word", "length"]}):
            report = tilesift.report("words.txt", **options)
            with mock.patch.dict(sys.modules, pyarrow=None), pandas.option_context("mode.string_storage", "python"):
                frame = report.to_pandas()
            self.assertEqual(frame.to_csv(), report.to_pandas().to_csv())
            self.assertEqual(frame.dtypes.iloc[2], "Int64")

    def test_parquet(self):
        report = tilesift.report("words.txt")
        duckdb.sql("COPY report TO 'report.parquet'")
        self.assertSameRows(pyarrow.parquet.read_table("report.parquet").to_pylist(), self.program_rows("words.txt"))
        self.assertEqual(len(polars.read_parquet("report.parquet")), len(list(report)))

    def test_each_kind_of_array(self):
        words = [*WORDS, None, "", " ox "] * 5
        scorer = tilesift.Scorer()
        columns = ["word", "score", "alphagram", "rank", "line"]
        wanted = pyarrow.table(scorer.score_many(words[3:], columns=columns))
        plain = pyarrow.array(words)
        for array in (plain, plain.cast(pyarrow.large_string()), plain.cast(pyarrow.string_view()), plain.dictionary_encode(),
                      pyarrow.chunked_array([plain[:9], plain[9:9], plain[9:]]), polars.Series(words), pandas.Series(words),
                      pandas.Series(words, dtype=object), pandas.Series(words, dtype="string"),
                      pandas.Series(words, dtype="category"), polars.Series(words, dtype=polars.Categorical)):
            table = pyarrow.table(scorer.score_many(array[3:], columns=columns))
            table.validate(full=True)
            self.assertTrue(table.equals(wanted), repr(array)[-200:])
        self.assertEqual(list(scorer.score_many(pyarrow.nulls(2))), [(None,) * 4] * 2)

    def test_what_is_not_a_column_of_strings(self):
        many = tilesift.Scorer().score_many
        for words in (pyarrow.array([1]), pyarrow.array([b"ox"]), polars.Series([1.5]), pandas.Series([1]),
                      pandas.DataFrame({"ox": ["at"]}), polars.DataFrame({"ox": ["at"]}), pyarrow.table({"ox": ["at"]})):
            self.assertRaises(TypeError, many, words)

    def test_words_are_shared_and_then_released(self):
        gc.collect()
        before = pyarrow.total_allocated_bytes()
        words = pyarrow.array(WORDS)
        address = words.buffers()[2].address
        column = pyarrow.table(tilesift.Scorer().score_many(words))["word"]
        del words
        self.assertEqual((column.chunks[0].buffers()[2].address, column.to_pylist()), (address, WORDS))
        del column
        self.assertEqual(pyarrow.total_allocated_bytes(), before)

    def test_faults_and_warnings_reach_the_user(self):
        self.save("cut.zst", through("zstd", lines(WORDS))[:-9])
        self.save("russian.txt", "мир\n")
        for read in (pyarrow.table, polars.DataFrame, lambda report: duckdb.sql("FROM report").fetchall()):
            self.assertRaisesRegex(Exception, "nowhere.txt", read, tilesift.report("nowhere.txt"))
            self.assertRaisesRegex(Exception, "cut.zst", read, tilesift.report("cut.zst"))
            self.assertWarnsRegex(UserWarning, "russian.txt.*bad_char", read, tilesift.report("russian.txt"))
        self.assertRaisesRegex(tilesift.Error, "cut.zst", tilesift.report("cut.zst").to_pandas)

    def test_a_warning_stays_on_the_thread_that_reads(self):
        report = tilesift.report(self.save("russian.txt", "мир\n"))
        with warnings.catch_warnings(), ThreadPoolExecutor(1) as pool:
            warnings.simplefilter("error")
            self.assertIn("1 of 1 entries are bad_char", str(pool.submit(pyarrow.table, report).exception()))

    def test_pipes(self):
        self.assertEqual(self.run_python("""
            import duckdb, os, polars, threading
            os.mkfifo("pipe")
            def feed():
                with open("pipe", "w") as pipe:
                    pipe.write("jazz,1\\n" * 10)
            threading.Thread(target=feed).start()
            print(len(polars.DataFrame(tilesift.report("pipe", format="csv"))))
            threading.Thread(target=feed).start()
            report = tilesift.report("pipe", format="csv", keep="all")
            try:
                print(duckdb.sql("FROM report").fetchall())
            except Exception as error:
                print("only once" in str(error))
        """), "10\nTrue\n")

    def test_odd_series(self):
        words = pandas.Series(["ox", "a\ud800"], ["columns", "to_pylist"], dtype=object)
        self.assertEqual([row.word for row in tilesift.Scorer().score_many(words)], ["ox", "a\ufffd"])
        self.assertRaisesRegex(TypeError, "index 1", tilesift.Scorer().score_many, pandas.Series(["ox", 1]))

    def test_a_query_may_stop_early(self):
        report = tilesift.report(self.save("long.txt", lines(WORDS) * 100))
        self.assertEqual(duckdb.sql("SELECT word FROM report LIMIT 1").fetchall(), [(next(iter(report)).word,)])

    def test_ctrl_c(self):
        self.assertInterrupted("pyarrow.table(tilesift.report('pipe'))", "pyarrow")
        self.assertInterrupted("polars.DataFrame(tilesift.report('pipe'))", "polars")
        self.assertInterrupted("tilesift.report('pipe').to_pandas()", "pandas")
