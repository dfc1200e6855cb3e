"""--partial, and `merge` of partial reports."""

import io
import json
import os
import pty
import random
import subprocess
import zipfile
from pathlib import Path

from support.harness import FIXTURES, PROGRAM, ProgramTest, lines, random_words, through


def table_with_repeats(count, seed):
    pick = random.Random(seed)
    words = random_words(count // 3, seed) + ["café", "CAFE", "a b", "=sum", "né?", "e" * 40, "E" * 40, "x,y"]
    rows = (f'"{pick.choice((str.lower, str.upper))(pick.choice(words))}",{pick.randint(0, 9)},'
            f'{pick.choice(("noun", "Noun", "verb", "", "1.5", "1.50", "-2"))}' for _ in range(count))
    return "word,n,pos\n" + lines(rows)


def sheets_of(workbook):
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        return b"".join(archive.read(name) for name in archive.namelist() if name.startswith("xl/"))


def random_command(pick):
    """Also gives its form."""
    unique = pick.choice(("", "--unique", "--unique", "--unique-by alphagram"))
    where = pick.choice(("", "", "--only ok", "--where n>3", "--length 60"))
    if pick.random() < 0.35:
        form = pick.choice(("csv", "tsv", "jsonl", "json", "xlsx"))
        by = pick.choice(("length", "word", "pos", "score,pos", "alphagram", "combinations", "status,n"))
        return f"stats --by {by} {unique} {where} {pick.choice(('', '--weight n'))} --to {form}", form
    form = pick.choice(("csv", "csv", "tsv", "jsonl", "json", "xlsx", "words"))
    sort = pick.choice(("", "score", "word", "n:asc", "pos,length", "alphagram:desc", "line:desc", "combinations"))
    top = pick.choice(("", "", "", "--top 0", "--top 1", "--top 70", "--top 4000"))
    columns = "" if form == "words" else pick.choice(("", "--keep all", "--columns line,word,combinations,n", "--columns pos"))
    look = pick.choice(("", "--excel", "--delimiter ;", "--no-guard", "--no-header")) if form == "csv" else ""
    return f"score {sort and '--sort ' + sort} {top} {unique} {where} {columns} {look} --to {form}", form


class PartialTest(ProgramTest):
    def make_parts(self, command, count=2, name="p{}"):
        names = [name.format(k) for k in range(1, count + 1)]
        for k, part in enumerate(names, 1):
            self.run_program(*command.split(), "--partial", "--shard", f"{k}/{count}", "-o", part)
        return names


class Merging(PartialTest):
    def test_merged_shards_are_one_run(self):
        pick = random.Random(1)
        self.save("small.csv", table_with_repeats(9, 1))
        self.save("large.csv", table_with_repeats(20000, 2))
        for _ in range(60):
            command, form = random_command(pick)
            command += pick.choice((" small.csv", " large.csv", " large.csv small.csv"))
            count, name = pick.randint(1, 5), pick.choice(("p{}", "p{}.zst", "p{}.gz"))
            with self.subTest(command=command, count=count):
                parts = pick.sample(self.make_parts(command, count, name), count)
                merged = self.run_program("merge", *parts, "-T", pick.randint(1, 3), "--memory", "16M").stdout
                content = sheets_of if form == "xlsx" else bytes
                self.assertSameBytes(content(merged), content(self.run_program(*command.split()).stdout))

    def test_a_merge_that_spills_has_the_frames_of_one_run(self):
        for command in ("score --sort n,word --unique --keep all", "stats --by n,word"):
            self.save("list.csv", "word,n\n" + "".join(f"{word}{tail},{len(tail)}{'x' * 90}\n" for word in random_words(40000)
                                                       for tail in ("", "s", "ed", "ing", "s")))
            parts = self.make_parts(f"{command} list.csv", 3)
            self.run_program(*command.split(), "list.csv", "-o", "whole.csv.zst")
            self.run_program("merge", *parts, "--memory", "16M", "-o", "merged.csv.zst")
            self.assertSameBytes(Path("merged.csv.zst").read_bytes(), Path("whole.csv.zst").read_bytes())
            self.refused("merge", *parts, "--memory", "16M", env={"TMPDIR": "missing"}, saying="missing")

    def test_parts_come_through_pipes(self):
        self.save("list", lines(random_words(30000)))
        self.make_parts("score list --sort score", 3, "p{}.zst")
        done = self.shell("zstd -dc p2.zst | tilesift merge <(cat p3.zst) - <(tilesift score list --sort score --partial "
                          "--shard 1/3)")
        self.assertSameBytes(done.stdout, self.output("score", "list", "--sort", "score"))

    def test_more_parts_than_descriptors(self):
        self.save("list", lines(random_words(100)))
        self.make_parts("score list --unique", 24)
        self.assertEqual(self.shell("ulimit -n 12; tilesift merge p*").stdout, self.output("score", "list", "--unique"))

    def test_without_a_shard_it_is_the_only_one(self):
        self.run_program("score", self.save("list", "ox\nza\n"), "--top", 1, "--partial", "-o", "p{shard}.jsonl")
        self.assertEqual(json.loads(self.output("merge", "p1.jsonl"))["word"], "za")

    def test_a_summary_may_go_with_a_top(self):
        self.save("list", lines(random_words(9000)))
        self.make_parts("score list --top 3 --summary s{shard}.json")
        self.assertEqual(self.output("merge", "--json", "s1.json", "s2.json"), self.output("stats", "--json", "list"))

    def test_format_1_still_merges(self):
        for kind in ("sorted", "unique", "grouped"):
            stored = FIXTURES / "format-1" / "partial"
            self.assertEqual(self.output("merge", stored / f"{kind}-2.bin", stored / f"{kind}-1.bin"),
                             (stored / f"{kind}.txt").read_text())


class Refusals(PartialTest):
    def setUp(self):
        super().setUp()
        self.save("list", "ox\nza\nqi\nOX\n")

    def test_options_that_cannot_be_right(self):
        for command, saying in (("score --shard 1/2 --sort word", "--partial"), ("score --shard 1/2 --top 1", "--partial"),
                                ("stats --shard 1/2 --by length --unique", "--partial"),
                                ("score --shard 1/2 --unique-by alphagram", "--partial"),
                                ("score --partial --unique --summary s.json", "leave out --summary"),
                                ("stats --partial --unique --by length --html s.html", "--html"),
                                ("stats --partial --unique", "give --by"), ("stats --partial", "give --json"),
                                ("check --partial", "--partial"), ("diff --partial list", "--partial")):
            self.refused(*command.split(), "list", saying=saying)

    def test_a_terminal_gets_none(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        done = subprocess.run([PROGRAM, "score", "list", "--partial"], stdout=theirs, stderr=subprocess.PIPE, timeout=60)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"name a file with -o", done.stderr)

    def test_parts_of_other_runs(self):
        self.make_parts("score list --sort word")
        for options, saying in (("--sort score", "another --sort"), ("--sort word --top 9", "another --top"),
                                ("--sort word --unique", "another --unique"), ("--sort word --to json", "another --to"),
                                ("--sort word --columns word", "other --columns"), ("--sort word --blanks 0", "other rules"),
                                ("--sort word --excel", "another --delimiter, --excel"), ("--sort word list", "other inputs")):
            self.make_parts(f"score list {options}", name="q{}")
            self.refused("merge", "p1", "q2", saying=f"q2: this was made with {saying}")
        self.refused("merge", "p1", saying="missing shard 2 of 2")
        self.refused("merge", "p1", "p2", "p1", saying="shard 1 is given twice")
        self.run_program("stats", "list", "--json", "--shard", "2/2", "-o", "s2")
        self.refused("merge", "p1", "s2", saying="s2: this is a summary, but p1 is a partial report")
        self.refused("merge", "p1", "p2", "--json", saying="leave out --json")
        self.refused("merge", "p1", "p2", "-o", "p2", saying="p2")
        self.refused("merge", "p1", "p2", "-o", "out.jsonl.gz", saying="run them with --to jsonl")
        self.assertFalse(Path("out.jsonl.gz").exists())

    def test_every_cut_and_every_changed_byte(self):
        self.make_parts("score list --unique --sort word")
        whole = Path("p2").read_bytes()
        body = whole.index(b"\n")
        for place in [*range(0, body, 37), *range(body, len(whole))]:
            for content in (whole[:place], whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1:]):
                self.refused("merge", "p1", self.save("bad", content), "-o", "out", saying="bad:")
        self.assertFalse(Path("out").exists())
        self.refused("merge", "p1", self.save("bad", whole + whole), saying="bad: there is more after the end")
        self.refused("merge", "p1", self.save("bad", through("zstd", whole)[:-2]), saying="bad:")
        self.refused("merge", "p1", self.save("bad", whole.replace(b'"format":1', b'"format":2')), saying="upgrade tilesift")

    def test_excel_holds_no_more_rows_after_a_merge(self):
        self.save("list", "ox\n" * 2**20)
        for options in ("", "--sort score"):
            self.refused("merge", *self.make_parts(f"score list --excel --columns score {options}"), "-o", "out.csv",
                         saying="1,048,576 rows")

    def test_weights_that_are_too_high_together(self):
        self.save("list.csv", "word,n\n" + f"a,{2**62}\n" + "a,0\n" * 20 + f"b,{2**62}\n")
        for options in ("", "--unique"):
            self.refused("merge", *self.make_parts(f"stats list.csv --by length --weight n {options}"), saying="over 2^63")

    def test_piped_lists_are_told_apart(self):
        common = lines(random_words(20000))
        self.save("a", common + "ox\n")
        self.save("b", common + "za\n")
        for command in ("stats --json --lexicon", "score --partial --exclude", "score --partial --keep all --join",
                        "score --partial --columns word,anagrams --against", "stats --json --stems"):
            for name, shard, source in (("p1", 1, "a"), ("p2", 2, "a"), ("other", 2, "b")):
                done = self.shell(f"tilesift {command} <(cat {source}) list --shard {shard}/2 -o {name}")
                self.assertEqual(done.returncode, 0, done.stderr)
            self.run_program("merge", "p1", "p2")
            self.refused("merge", "p1", "other", saying="other: this was made with other filters")
