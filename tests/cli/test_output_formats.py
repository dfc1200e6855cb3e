"""The format that --to or an output's name chooses, and the guard against formulas."""

import csv
import io
import json
import os
from pathlib import Path

from support.cells import table_of
from support.harness import ProgramTest, lines, random_words, through

WORDS = ["jazz", "café", *random_words(3000)]
READERS = {
    "csv": lambda content: [row["word"] for row in csv.DictReader(io.StringIO(content))],
    "tsv": lambda content: [row["word"] for row in csv.DictReader(io.StringIO(content), delimiter="\t")],
    "jsonl": lambda content: [json.loads(line)["word"] for line in content.splitlines()],
    "json": lambda content: [row["word"] for row in json.loads(content)],
    "words": str.splitlines,
}


class Names(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save("list", lines(WORDS))

    def written(self, name, *options):
        self.assertEqual(self.messages("score", "list", "-o", name, *options), "")
        return Path(name).read_bytes()

    def test_the_name_decides_before_any_compression(self):
        for name, form in (("r.csv", "csv"), ("r.txt", "csv"), ("r.json.bak", "csv"), ("r.tsv", "tsv"), ("r.jsonl", "jsonl"),
                           ("r.ndjson", "jsonl"), ("r.json", "json"), ("R.JSON", "json")):
            for ending, unpack in (("", "cat"), (".gz", "gzip -d"), (".zst", "zstd -d")):
                self.assertTrue(READERS[form](through(unpack, self.written(name + ending)).decode()) == WORDS, name + ending)

    def test_the_program_reads_back_what_it_wrote(self):
        for name in ("r.csv", "r.tsv", "r.jsonl", "r.json", "r.xlsx"):
            for ending in ("", ".gz", ".zst"):
                self.written(name + ending)
                self.assertTrue(self.first_column("score", name + ending) == WORDS, name + ending)

    def test_options_overrule_the_name(self):
        for form, read in READERS.items():
            for name in ("r.xlsx", "r.parquet"):
                self.assertTrue(read(self.written(name, "--to", form).decode()) == WORDS, (form, name))
        self.assertEqual(self.written("r.json", "--delimiter", ";").splitlines()[1], b"jazz;19;1;ok")

    def test_a_format_that_is_not_written_says_how_to_get_it(self):
        for name, advice in (("r.parquet", "Report.write"), ("r.xls", ".xlsx"), ("r.ODS", ".xlsx"), ("r.csv.xz", "to xz"),
                             ("r.bz2", "to bzip2"), ("r.lz4", "to lz4"), ("r.zip", "to zip"), ("r.parquet.gz", "Report.write")):
            self.refused("score", "list", "-o", name, saying=advice)
        self.assertEqual(os.listdir(), ["list"])

    def test_text_is_not_written_under_the_name_of_a_workbook_or_archive(self):
        for command in ("stats list", "stats --json list", "word jazz", "tiles english", "darts list",
                        "game playability --lexicon list"):
            for name, ending in (("r.xlsx", ".xlsx"), ("r.csv.xz", ".xz"), ("r.Parquet.gz", ".parquet")):
                self.refused(*command.split(), "-o", name, saying=f"{name}: this output is text, not {ending};")
        self.assertEqual(os.listdir(), ["list"])

    def test_the_options_of_csv_are_refused_elsewhere(self):
        self.refused("score", "list", "-o", "r.xlsx", "--excel", saying="--excel is for CSV")
        self.refused("score", "list", "--to", "tsv", "--delimiter", ";", saying="--delimiter is for CSV")


class Forms(ProgramTest):
    def test_an_array_is_whole_when_it_is_empty_sorted_or_a_shard(self):
        self.assertEqual(json.loads(self.output("score", "--to", "json")), [])
        # The first blocks have no row that passes.
        command = ("score", self.save("list", "at\n" * 200000 + "ox\njazz\n"), "--to", "json", "--score", "9-")
        self.assertEqual(READERS["json"](self.output(*command, "-T", 3)), ["ox", "jazz"])
        self.assertEqual(READERS["json"](self.output(*command, "--sort", "score")), ["jazz", "ox"])
        self.assertEqual([READERS["json"](self.output(*command, "--shard", f"{k}/2")) for k in (1, 2)], [[], ["ox", "jazz"]])

    def test_words_have_no_header_quoting_or_guard(self):
        entries = lines(["ox", "=1+1", 'a,"b"'])
        self.assertEqual(self.output("score", "--format", "lines", "--to", "words", stdin=entries), entries)

    def test_the_guard_looks_past_white_space_and_spares_numbers(self):
        formulas = [f"{space}{sign}A1" for space in ("\n", "\u2003", "\u200b", "\u3000 ") for sign in "=+-@"]
        harmless = ["-1e5", "+1", "-.5", "-1,200.5", "a =1"]
        table = table_of([["word", "note"], *(["ox", cell] for cell in formulas + harmless)])
        command = ("score", "--format", "csv", "--columns", "note")
        plain = self.first_column(*command, "--no-guard", stdin=table)
        self.assertEqual(self.first_column(*command, stdin=table), [f"'{cell}" for cell in plain[:len(formulas)]] + harmless)
