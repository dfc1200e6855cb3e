"""stats --weight, --by and --letters, and the characters behind bad_char."""

import json
import random
import re
import unicodedata
from collections import Counter
from pathlib import Path

from support.harness import FIXTURES, ProgramTest, lines, random_words

TABLE = "word,count,pos\njazz,3,noun\nox,10,noun\nit's,2,other\nquiz,0,other\n"
HIGHEST = 2 ** 63 - 1


class StatsTest(ProgramTest):
    def summary(self, *words, **options):
        return json.loads(self.output("stats", "--json", *words, **options))

    def long_table(self, count=60000):
        pick = random.Random(5)
        return ["word,count", *(f"{word},{pick.choice((0, 1, 7, 10 ** 11))}" for word in random_words(count))]


class Weights(StatsTest):
    def test_every_figure_but_the_best_words_and_skipped_lines(self):
        repeated = self.summary(stdin=lines(["jazz"] * 3 + ["ox"] * 10 + ["it's"] * 2))
        plain = self.summary(stdin=TABLE)
        wanted = {**repeated, "weight": "count", "top": plain["top"], "skipped_lines": 1}
        for options in (["--weight", "COUNT"], ["--weight", 2], ["--weight", 2, "--keep", "all"], ["--weight", 2, "--keep", 3]):
            self.assertEqual(self.summary(*options, stdin=TABLE), wanted)
        self.assertNotIn("weight", plain)
        self.assertIn("Weighted by count", self.output("stats", "--weight", 2, stdin=TABLE))

    def test_layouts_and_several_files(self):
        for name, content, field in (("a.txt", "jazz 3\nox 10\n" + "at 0\n" * 3, 2), ("a.json", '{"jazz": 3, "ox": 10}', "value"),
                                     ("a.jsonl", '{"word":"jazz","n":3}\n{"n":10,"word":"ox"}\n', "n")):
            self.assertEqual(self.summary(self.save(name, content), "--weight", field)["score_sum"], 147)
        files = self.save("a.csv", TABLE), self.save("b.csv", "count,word\n100,at\n")
        self.assertEqual(self.summary(*files, "--weight", "count")["entries"], 115)
        self.assertEqual(self.summary("--weight", "count")["entries"], 0)

    def test_the_field_is_a_column_too(self):
        self.assertEqual(self.first_column("stats", "--weight", "count", "--by", "count", stdin=TABLE), ["2", "3", "10"])
        self.assertEqual(self.first_column("stats", "--weight", 2, "--keep", "all", "--by", 2, stdin=TABLE), ["2", "3", "10"])

    def test_any_whole_number_is_a_weight(self):
        self.assertEqual(self.summary(self.save("a.csv", "word,n\nox,12.0\nat,1e3\nza,+2\nqi,007\n"), "--weight", "n")["entries"],
                         1021)

    def test_a_wrong_field(self):
        self.refused("stats", "--weight", "cuont", stdin=TABLE, saying="--weight a field's number, or one of: word, count, pos")
        self.refused("stats", "--weight", 0, stdin=TABLE, saying="--weight '0' is no good")

    def test_a_wrong_weight_names_its_line(self):
        for weight in ("", "many", "-1", "1.5", "1e-3", "1e19", "1/2", "1:", "12345678x", "٣", HIGHEST + 1):
            self.save("a.csv", f'word,count\n"two\nlines",3\n\nox,{weight}\nat,no\n')
            self.assertRegex(self.messages("stats", "a.csv", "--weight", 2, status=2), r"a\.csv:5: the weight .*; .*--weight")
        self.save("a.jsonl", '{"word":"ox","n":1}\n\n{"word":"at","n":null}\n{"word":\n')
        self.refused("stats", "a.jsonl", "--weight", "n", saying="a.jsonl:3: the weight is empty")
        self.save("a.json", '{\n"ox": 1,\n"at": 2.5\n}')
        self.assertRegex(self.messages("stats", "a.json", "--weight", "value", status=2),
                         "a.json:2: the weight '2.5'.*item's number")

    def test_the_earliest_fault_wins(self):
        table = self.long_table()
        table[40000], table[40003], table[55000] = "zzxq,first", "x" * 70000, "ox,second"
        self.save("a.csv", lines(table))
        self.run_program("pack", "a.csv", "-o", "a.zst")
        for options in (["-T", 1], ["-T", 4], ["--unique"], ["--shard", "2/2"]):
            for name in ("a.csv", "a.zst"):
                self.refused("stats", name, "--weight", "count", *options, saying=f"{name}:40001: the weight 'first'")

    def test_totals_are_exact_or_refused(self):
        self.save("a.csv", f"word,count\nat,{HIGHEST // 2}\nit's,{HIGHEST // 2 + 1}\n")
        self.run_program("stats", "a.csv", "--weight", 2, "--json", "-o", "a.json")
        merged = json.loads(self.output("merge", "--json", "a.json"))
        self.assertEqual((merged["entries"], merged["score_sum"]), (HIGHEST, HIGHEST - 1))
        for rows in ([f"x,{HIGHEST}", "x,1"], [f"ox,{HIGHEST // 8}"], [f"x,{HIGHEST}"] * 3):
            self.refused("stats", "--weight", 2, stdin=lines(["word,count", *rows]), saying="a total over 2^63 - 1")


class Groups(StatsTest):
    def test_numbers_then_the_empty_value(self):
        self.assertEqual(self.output("stats", "--by", "length", stdin=TABLE),
                         "length,entries,ok,mean_score,best_score\n2,1,1,9.00,9\n4,2,2,20.50,22\n,1,0,,\n")

    def test_weight_0_is_left_out_and_halves_round_up(self):
        self.assertEqual(self.rows("stats", "--keep", "pos", "--by", "pos", "--weight", 2, stdin=TABLE),
                         [["noun", "13", "13", "11.31", "19"], ["other", "2", "0", "", ""]])
        self.assertEqual(self.rows("stats", "--by", "blanks", "--weight", 2, stdin="word,n\nat,199\nad,1\n")[0][3], "2.01")

    def test_a_field_keeps_its_values_as_typed(self):
        values = ["b", "1.0", "", "=1", "10", "-2", "1", '"a,\nb"', "9", "1.0"]
        got = self.output("stats", "--keep", "ok", "--by", "ok", stdin=lines(["word,ok", *(f"at,{value}" for value in values)]))
        rows = ["-2,1,1", "1.0,2,2", "1,1,1", "9,1,1", "10,1,1", "'=1,1,1", '"a,\nb",1,1', "b,1,1", ",1,1"]
        self.assertEqual(got, "input_ok,entries,ok,mean_score,best_score\n" + lines(rows, ",2.00,2\n"))

    def test_every_column_agrees_with_the_sorted_report(self):
        self.save("a.txt", lines(random_words(30000) + ["chorrillo", "aeioustnrlaeioustnrlaeioudcpmbg"]))
        rules = ["a.txt", "--tiles", "spanish", "--max-length", 40]
        for column in "word score blanks status length face_value tiles missing alphagram combinations file line".split():
            report = self.first_column("score", *rules, "--columns", column, "--sort", column + ":asc")
            groups = self.rows("stats", *rules, "--by", column, "-T", 3)
            self.assertTrue([(row[0], int(row[1])) for row in groups] == list(Counter(report).items()), column)

    def test_what_makes_no_sense(self):
        self.refused("stats", "--by", "lenght", saying="'length'")
        self.refused("stats", "--by", "length,poss", stdin=TABLE, saying="did you mean 'pos'")
        for other in ("--json", "--letters"):
            self.refused("stats", "--by", "length", other, saying=f"--by and {other}")

    def test_the_page_goes_with_any_output(self):
        pages = set()
        for options in ([], ["--json"], ["--letters"], ["--by", "word"]):
            self.assertEqual(self.output("stats", *options, "--html", "a.html", stdin=TABLE),
                             self.output("stats", *options, stdin=TABLE))
            pages.add(Path("a.html").read_text())
        self.assertEqual(len(pages), 1)
        self.assertIn("16.67% of the bag", self.output("stats", "--rack", "JAZZOX?", "--html", "-", stdin=TABLE))


class Letters(StatsTest):
    def test_long_tiles_long_words_and_blanks(self):
        rules = ["--tiles", "spanish", "--max-length", 30]
        rows = self.rows("stats", "--letters", *rules, stdin="chicha\nelectroencefalografista\nkilo\n")
        self.assertEqual(len(rows), 28)
        self.assertEqual(rows[3], ["CH", "2", "7.41", "1", "1.02"])
        self.assertEqual(self.summary("--letters", *rules, stdin="chicha\n")["by_tile"], {"A": 1, "CH": 2, "I": 1})

    def test_one_tile_throughout_a_batch(self):
        for kernel in self.kernels():
            got = self.summary("--rack", "E" * 15, "--kernel", kernel, stdin=lines(["e" * 15] * 5000))
            self.assertEqual(got["by_tile"], {"E": 75000})


class BadCharacters(StatsTest):
    def test_each_entry_counts_for_its_first(self):
        words = ["it's", "o'c-lock", "a-b'c", "café's", "c\u0430t's",
                 "a" * 20 + "'s", "a" * 20 + "7's", "a'" + "b" * 20 + "7", "x=\u0338"]
        for kernel in self.kernels():
            self.assertEqual(self.summary("--kernel", kernel, stdin=lines(["ox"] * 300 + words))["bad_chars"],
                             {"U+0027": 5, "U+002D": 1, "U+0037": 1, "U+0430": 1, "U+2260": 1})
        self.assertEqual(self.summary("--tiles", "catalan", stdin="qatar's\nquin's\n")["bad_chars"], {"U+0027": 1, "U+0071": 1})

    def test_the_commonest_are_shown(self):
        shown = self.output("stats", stdin=lines(["it's"] * 12 + [f"a{digit}a" for digit in range(8)]))
        self.assertRegex(shown, r"U\+0027 +12 +60\.0%  ' apostrophe\n  U\+0030 +1 +5\.0%  0\n(.*\n){4}  others +3 +15\.0%\n")
        self.assertNotIn("cannot be spelled", self.output("stats", stdin="ox\n"))

    def test_no_character_acts(self):
        for character in "\x1b\x85\u0301\u0903\u20dd\u0600\u061c\u200d\u200f\u2028\u202e\u2067\U000e0001<":
            shown = self.output("stats", "--no-fold", "--format", "lines", "--html", "a.html", stdin=f"ox\nx{character}x\n")
            page = Path("a.html").read_text()
            for output in (shown, page):
                self.assertIn(f"U+{ord(character):04X}", output)
                acting = {c for c in output if re.match("[CM]|Z[lp]", unicodedata.category(c))}
                self.assertEqual(acting, {"\n"})
        self.assertIn("&#60;", page)


class Merging(StatsTest):
    def shards(self, count, *options):
        names = [f"{index}.json" for index in range(1, count + 1)]
        for index, name in enumerate(names, 1):
            self.run_program("stats", "--json", "--shard", f"{index}/{count}", *options, "-o", name)
        return names

    def test_shards_come_to_the_whole(self):
        self.save("a.csv", lines(self.long_table()))
        for options in (["a.csv"], ["a.csv", "--weight", "count", "--tiles", "catalan"]):
            parts = self.shards(3, *options)
            for form in ([], ["--json"], ["--letters"]):
                self.assertEqual(self.output("merge", *reversed(parts), *form), self.output("stats", *options, *form))

    def test_other_weights_are_refused(self):
        parts = self.shards(2, self.save("a.csv", TABLE), "--weight", "count")
        self.run_program("stats", "a.csv", "--json", "--shard", "2/2", "-o", "2.json")
        self.refused("merge", *parts, saying="the same --weight")

    def test_a_sum_of_shards_can_be_too_high(self):
        parts = self.shards(2, self.save("a.txt", f"x {HIGHEST}\n" * 2), "--format", "spaces", "--weight", 2)
        self.refused("merge", *parts, saying="a total over 2^63 - 1")

    def test_a_part_without_letters(self):
        parts = self.shards(2, self.save("a.csv", TABLE))
        added = ("by_tile", "bag", "bad_chars")
        for name in parts:
            stored = json.loads(Path(name).read_text())
            self.save("old.json", json.dumps({key: stored[key] for key in stored if key not in added}))
            mixed = ["old.json" if part == name else part for part in parts]
            self.assertEqual(json.loads(self.output("merge", "--json", *mixed, "--html", "a.html")),
                             {key: value for key, value in self.summary("a.csv").items() if key not in added})
            self.assertNotIn("U+", self.output("merge", *mixed) + Path("a.html").read_text())
            self.refused("merge", "--letters", *mixed, saying='old.json: this summary has no "by_tile"')

    def test_damage_is_refused(self):
        good = json.loads((FIXTURES / "format-1" / "summary-weighted.json").read_text())
        bad_count = good["status"]["bad_char"]
        for member, value in (("weight", 3), ("by_tile", None), ("by_tile", {"A": 1}), ("by_tile", {**good["by_tile"], "?": 0}),
                              ("bag", None), ("bag", {}), ("bag", {**good["bag"], "A": -1}), ("bag", {"A" * 48: 1}),
                              ("bad_chars", None), ("bad_chars", {}), ("bad_chars", {"'": bad_count}),
                              ("bad_chars", {"U+110000": bad_count}), ("bad_chars", {"U+D800": bad_count})):
            damaged = {key: kept for key, kept in {**good, member: value}.items() if kept is not None}
            self.refused("merge", self.save("a.json", json.dumps(damaged)), saying=f'damaged: "{member}"')
