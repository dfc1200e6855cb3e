"""The package's answers, against the program's."""

import inspect
import json
import re
import subprocess
import sys
import typing
import warnings
from pathlib import Path

import tilesift
from support.harness import ROOT, lines, through
from support.samples import WORDS, PackageTest


def as_dicts(report):
    return (row._asdict() for row in report)


class Lists(PackageTest):
    def test_every_column(self):
        columns = self.every_column()
        self.assertGreater(len(columns), 15)
        for tiles in ("english", "catalan"):
            self.assertSameRows(as_dicts(tilesift.report("words.txt", columns=columns, tiles=tiles)),
                                self.program_rows("words.txt", "--columns", ",".join(columns), "--tiles", tiles))

    def test_every_column_through_a_sort(self):
        columns = self.every_column()
        self.assertSameRows(as_dicts(tilesift.report("words.txt", columns=columns, sort=["length:asc", "word"])),
                            self.program_rows("words.txt", "--columns", ",".join(columns), "--sort", "length:asc,word"))

    def test_each_kind_of_keyword(self):
        self.save("cats.zst", through("zstd", "cats\n"))
        report = tilesift.report([Path("words.txt"), b"cats.zst"], length=range(3, 5), has=["A", "T"], lacks="E", top=20,
                                 only=("ok", "no_tiles"), exclude=Path("cats.zst"), unique=True, no_fold=False, rack=None)
        self.assertSameRows(as_dicts(report), self.program_rows(
            *"words.txt cats.zst --length 3-4 --has A --has T --lacks E --top 20 --only ok,no_tiles".split(),
            *"--exclude cats.zst --unique".split()))

    def test_kept_text_stays_as_it_is(self):
        self.save("table.csv", 'word,class,n\ncat,"two\nlines",007\n-ing,,=1\n')
        rows = list(tilesift.report("table.csv", columns="word", keep=["class", "n"], quiet=True))
        self.assertEqual(rows, [("cat", "two\nlines", "007"), ("-ing", "", "=1")])
        self.assertEqual(rows[0]._fields, ("word", "_1", "n"))

    def test_huge_combinations_are_digits(self):
        self.save("long.txt", lines(["aaaaeeeeeeiiiioooonnnrrrtttllssuuddg", "it's"]))
        wanted = self.program_rows("long.txt", "--columns", "combinations", "--max-length", 64)[0]["combinations"]
        self.assertEqual(list(tilesift.report("long.txt", columns="combinations", max_length=64)), [(str(wanted),), (None,)])

    def test_each_use_runs_anew(self):
        report = tilesift.report(self.save("list", "ox\n"))
        self.assertEqual(list(report), [("ox", 9, 0, "ok")])
        self.save("list", "")
        self.assertEqual(list(report), [])

    def test_write(self):
        tilesift.report("words.txt", sort="word", excel=True, no_header=True).write(
            Path("out.csv.gz"), delimiter=";", no_header=False)
        self.assertSameBytes(through("gzip -d", Path("out.csv.gz").read_bytes()),
                             self.run_program("score", "words.txt", "--sort", "word", "--excel", "--delimiter", ";").stdout)
        with self.assertRaisesRegex(tilesift.Error, "words.txt"):
            tilesift.report("words.txt").write("words.txt")

    def test_stats(self):
        self.assertEqual(tilesift.stats("words.txt", tiles="french", length="2-4"),
                         json.loads(self.output("stats", "--json", "words.txt", "--tiles", "french", "--length", "2-4")))

    def test_kept_numbers_have_types(self):
        self.save("table.csv", "word,n,x\nox,3,1e-05\nat,,2\n")
        self.assertEqual(repr([tuple(row) for row in tilesift.report("table.csv", columns=["n", "x"], sort="x")]),
                         "[(None, 2.0), (3, 1e-05)]")
        self.assertEqual(list(tilesift.report("table.csv", columns="n", type="n=text")), [("3",), ("",)])

    def test_write_follows_the_name(self):
        for name in ("out.tsv", "out.jsonl.gz", "out.json", "out.txt"):
            self.run_program("score", "words.txt", "-o", "program-" + name)
            tilesift.report("words.txt").write(name)
            self.assertSameBytes(Path(name).read_bytes(), Path("program-" + name).read_bytes())
        tilesift.report("words.txt").write("out.xlsx")
        self.assertEqual([row.word for row in tilesift.report("out.xlsx", only="ok")],
                         [row.word for row in tilesift.report("words.txt", only="ok")])
        self.assertRaisesRegex(tilesift.Error, "out.ods", tilesift.report("words.txt").write, "out.ods")

    def test_checks_differences_and_groups_are_the_programs(self):
        self.save("other.txt", lines([*WORDS[::2], "zyzzyva"]))
        for report, words, status in (
                (tilesift.check("words.txt", sorted=True), "check words.txt --sorted", 1),
                (tilesift.diff("words.txt", Path("other.txt"), length="2-7"), "diff words.txt other.txt --length 2-7", 1),
                (tilesift.stats("words.txt", by=["length", "status"]), "stats words.txt --by length,status", 0),
                (tilesift.stats("words.txt", letters=True, tiles="french"), "stats words.txt --letters --tiles french", 0)):
            printed = self.run_program(*words.split(), "--to", "jsonl", status=status).stdout
            self.assertGreater(printed.count(b"\n"), 5)
            self.assertEqual(list(as_dicts(report)), [json.loads(line) for line in printed.splitlines()])
            report.write("out.jsonl")
            self.assertSameBytes(Path("out.jsonl").read_bytes(), printed)
        self.assertEqual([*tilesift.check(self.save("sound.txt", "ox\n")), *tilesift.diff("words.txt", "words.txt")], [])
        self.assertRaisesRegex(tilesift.Error, "one of them", tilesift.stats, "words.txt", by="length", letters=True)


class Words(PackageTest):
    def test_one_word(self):
        self.assertEqual([tilesift.score(word) for word in ("JAZZ", " jazz\r\n", "PIZZAZZ", "", "a\0b", "a\udc80")],
                         [19, 19, None, None, None, None])
        self.assertEqual(tilesift.score("año", tiles="spanish"), 10)
        self.assertEqual([tilesift.score(word) for word in WORDS], [row["score"] for row in self.program_rows("words.txt")])

    def test_every_column(self):
        columns = [name for name in self.every_column() if name != "file"]
        for rules in ({}, {"tiles": "catalan"}):
            for options in ({}, {"against": self.save("other.txt", lines(WORDS[::2]))}):
                typed = [f"--{name}={value}" for name, value in {**rules, **options}.items()]
                self.assertSameRows(as_dicts(tilesift.Scorer(**rules).score_many(WORDS, columns=columns, **options)),
                                    self.program_rows("words.txt", "--columns", ",".join(columns), *typed))

    def test_nothing_is_skipped_or_changed(self):
        report = tilesift.Scorer().score_many(iter(["", None, "#ox", " ox\n", "o\0x", "o\nx", "o\udc80", None]))
        wanted = [("", None, None, "too_short"), (None,) * 4, ("#ox", None, None, "bad_char"), (" ox\n", 9, 0, "ok"),
                  *((word, None, None, "bad_char") for word in ("o\0x", "o\nx", "o\ufffd")), (None,) * 4]
        self.assertEqual([list(report), list(report)], [wanted, wanted])
        self.assertEqual(list(tilesift.Scorer().score_many([])), [])

    def test_order_holds_across_threads(self):
        words = [None if place % 1001 == 0 else word for place, word in enumerate(WORDS * 12)]
        self.assertEqual(list(tilesift.Scorer().score_many(words, columns=["word", "line"], threads=3)),
                         [(word, word and line) for line, word in enumerate(words, 1)])

    def test_write(self):
        tilesift.Scorer().score_many(WORDS).write("out.csv")
        self.assertSameBytes(Path("out.csv").read_bytes(), self.run_program("score", "words.txt").stdout)
        report = tilesift.Scorer().score_many([None, "a,b", ""], columns=["word", "score"])
        report.write("out.csv", no_header=True)
        self.assertEqual(Path("out.csv").read_text(), ',\n"a,b",\n,\n')
        tilesift.Scorer().score_many([None, "", "ox"], columns="word").write("out.csv")
        self.assertEqual(Path("out.csv").read_text(), 'word\n""\n""\nox\n')
        report.write("out.jsonl", to="jsonl")
        self.assertEqual([json.loads(line) for line in Path("out.jsonl").read_text().splitlines()], list(as_dicts(report)))


class Darts(PackageTest):
    def test_counts(self):
        self.assertEqual(tilesift.darts.count(score="2-99"), 38182)
        self.assertEqual(tilesift.darts.count(darts=40, in_="double"),
                         int(self.output("darts", "count", "--darts", 40, "--in", "double")))
        self.assertEqual(tilesift.darts.count(by_score=True, out="master"),
                         {int(score): int(ways) for score, ways in self.rows("darts", "count", "--by-score", "--out", "master")})

    def test_routes(self):
        chart = tilesift.darts.chart(prefer=["D16", "D8"])
        self.assertEqual([[str(score), route or ""] for score, route in chart.items()],
                         self.rows("darts", "chart", "--prefer", "D16,D8"))
        self.assertEqual({score: tilesift.darts.route(score, prefer="D16,D8") for score in chart}, chart)
        self.assertIsNone(chart[169])

    def test_a_players_accuracy(self):
        self.assertEqual("%d,%d,%s,%.2f" % tilesift.darts.aim(22.5, svg="aim.svg"),
                         self.output("darts", "aim", "--sigma", 22.5).split()[1])
        self.assertIn("<svg", Path("aim.svg").read_text())
        self.assertEqual(tilesift.darts.chart(sigma=9, darts=1), {
            int(score): (route or None, float(chance))
            for score, route, chance in self.rows(*"darts chart --sigma 9 --darts 1".split())})
        self.assertEqual(tilesift.darts.sigma(self.save("thrown", "a,b\n1,25\n1,7\n"), field="b"),
                         float(self.output("darts", "sigma", "-", stdin="25\n7")))


class Mistakes(PackageTest):
    def test_wrong_types(self):
        many = tilesift.Scorer().score_many
        with open("words.txt") as opened:
            for call, saying in (
                    (lambda: tilesift.score(b"ox"), "not bytes"), (lambda: tilesift.score(None), "not NoneType"),
                    (lambda: many("ox"), "not one str"), (lambda: many(["ox", 1.5]), "index 1 .*float"),
                    (lambda: many(7), "not iterable"), (lambda: many([], top=1), "'top'"),
                    (lambda: tilesift.report(7), "not int"), (lambda: tilesift.report(opened), "score_many"),
                    (lambda: tilesift.report("a", lenght=7), "did you mean 'length'"),
                    (lambda: tilesift.report("a", output="b"), "'output'"), (lambda: tilesift.report("a", top="7"), "top"),
                    (lambda: tilesift.report("a", top=True), "top"), (lambda: tilesift.report("a", unique="no"), "unique"),
                    (lambda: tilesift.report("a", length=[7, 8]), "one value"), (lambda: tilesift.report("a", has=[None]), "has"),
                    (lambda: tilesift.Scorer(length=7), "'length'"), (tilesift.Report, "comes from")):
                self.assertRaisesRegex(TypeError, saying, call)
        self.assertRaisesRegex(ValueError, "null byte", list, tilesift.report("words.txt\0"))
        self.assertRaisesRegex(ValueError, "empty list", tilesift.report, "words.txt", only=[])
        self.assertRaisesRegex(ValueError, "step", tilesift.report, "words.txt", length=range(2, 9, 2))

    def test_an_iterable_that_fails(self):
        self.assertRaises(ZeroDivisionError, tilesift.Scorer().score_many, (str(1 / n) for n in (1, 0)))

    def test_errors_are_the_programs(self):
        self.save("cut.zst", through("zstd", lines(WORDS))[:-9])
        for path, options in (("nowhere.txt", {}), ("cut.zst", {}), ("words.txt", {"length": "x"}),
                              ("words.txt", {"tiles": "elvish"}), ("words.txt", {"threads": -1})):
            said = self.messages("score", path, *(f"--{name}={value}" for name, value in options.items()), status=2)
            for use in (lambda: list(tilesift.report(path, **options)), lambda: tilesift.stats(path, **options),
                        lambda: tilesift.report(path, **options).write("out.csv")):
                with self.assertRaises(tilesift.Error) as raised:
                    use()
                self.assertEqual(f"tilesift: {raised.exception}\n", said)
        self.assertFalse(Path("out.csv").exists())
        self.assertRaisesRegex(tilesift.Error, "no list", tilesift.stats, [])

    def test_strict_fails_after_the_last_row(self):
        rows = []
        self.assertRaises(tilesift.Error, lambda: rows.extend(tilesift.report("words.txt", strict=True)))
        self.assertEqual(len(rows), len(WORDS))

    def test_notes_are_logged_and_warnings_warned(self):
        self.save("old.csv", "word,n\nмир,1\n")
        said = re.findall(r"tilesift: (\w+): (.*)", self.messages("score", "old.csv"))
        self.assertEqual({kind for kind, _ in said}, {"note", "warning"})
        for use in (lambda: list(tilesift.report("old.csv")), lambda: tilesift.stats("old.csv")):
            with self.assertLogs("tilesift") as logged, self.assertWarns(UserWarning) as warned:
                use()
            self.assertEqual([record.message for record in logged.records], [text for kind, text in said if kind == "note"])
            self.assertIn(("warning", str(warned.warning)), said)
            self.assertEqual(warned.filename, __file__)
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            self.assertRaises(UserWarning, list, tilesift.report("old.csv"))
            self.assertEqual(list(tilesift.report("old.csv", quiet=True)), [("мир", None, None, "bad_char")])


class Surface(PackageTest):
    def test_every_option_is_a_keyword(self):
        for function, command, lacking in ((tilesift.report, ["score"], set()), (tilesift.darts.count, ["darts", "count"], set()),
                                           (tilesift.stats, ["stats"], {"json", "to"}), (tilesift.check, ["check"], {"to"}),
                                           (tilesift.diff, ["diff"], set())):
            options = set(re.findall(r"^ .{5}--([a-z-]+)", self.output(*command, "--help-all"), re.MULTILINE))
            documented = set(re.findall(r"^ +(\w+): ", function.__doc__, re.MULTILINE))
            self.assertEqual(documented, typing.get_type_hints(function).keys() - {"paths", "old", "new", "return"})
            keywords = {name.rstrip("_").replace("_", "-") for name in documented}
            self.assertEqual(options - keywords, {"help", "help-all", "output", *lacking})

    def test_the_signatures_are_current(self):
        checked = subprocess.run([sys.executable, ROOT / "tools/python-keywords", "--check"], capture_output=True, text=True)
        self.assertEqual((checked.returncode, checked.stderr), (0, ""))

    def test_every_name_has_a_docstring(self):
        named = [getattr(module, name) for module in (tilesift, tilesift.darts) for name in module.__all__]
        methods = [member for owner in (tilesift.Scorer, tilesift.Report) for name, member in vars(owner).items()
                   if inspect.isfunction(member) and not re.match("_[a-z]", name)]
        self.assertGreater(len(methods), 6)
        for thing in (tilesift, *named, *methods):
            self.assertTrue(thing.__doc__, thing)

    def test_the_version_and_what_is_shown(self):
        self.assertEqual(self.output("--version").split()[1], tilesift.__version__)
        self.assertEqual(repr(tilesift.report("a\x1b", tiles="french", unique=True)),
                         "<tilesift.Report on ['a\\x1b'] --tiles 'french' --unique>")
