"""Filters on tiles, --where and the lexicon, as a user meets them. tests/unit/test_questions.c has the oracle."""

import json
import random
import zipfile
from decimal import Decimal

from support.harness import ProgramTest, lines, random_words, through

SMALL = "rain airn rani brain drain rains rainy ain rai outrain Iran it's x ax xi RAIN".split()


class Filters(ProgramTest):
    def kept(self, words, *options):
        return self.first_column("score", *options, stdin=lines(words.split()))

    def test_repeated_filters_all_apply(self):
        self.save("a.txt", "quiz\nqat\nzoo\n")
        self.save("b.txt", "quiz\nzoo\nox\n")
        words = "quiz qat zoo ox at"
        self.assertEqual(self.kept(words, "--match", "*Q*", "--match", "*Z*"), ["quiz"])
        self.assertEqual(self.kept(words, "--lexicon", "a.txt", "--lexicon", "b.txt"), ["quiz", "zoo"])
        self.assertEqual(self.kept(words, "--exclude", "a.txt", "--exclude", "b.txt"), ["at"])
        self.assertEqual(self.kept(words, "--stems", "a.txt", "--stems", "b.txt"), ["quiz", "zoo"])
        self.assertEqual(self.kept(words, "--has", "O", "--has", "O"), ["zoo", "ox"])
        self.assertEqual(self.kept(words, "--has", "O", "--lacks", "O"), [])

    def test_tiles_of_several_letters(self):
        spanish = ("--tiles", "spanish")
        words = "chico cochi calle cal hache"
        self.assertEqual(self.kept(words, *spanish, "--anagram", "OCI[CH]"), ["chico", "cochi"])
        self.assertEqual(self.kept(words, *spanish, "--lacks", "L"), ["chico", "cochi", "calle", "hache"])
        self.assertEqual(self.kept(words, *spanish, "--match", "{CH}*"), ["chico"])
        self.assertEqual(self.kept(words, *spanish, "--match", "{C H}*"), ["cochi", "calle", "cal", "hache"])

    def test_classes_that_cross_cannot_share_a_tile(self):
        self.assertEqual(self.kept("ez ea ae oa eo", "--anagram", "{AE}{EO}"), ["ea", "ae", "oa", "eo"])
        self.assertEqual(self.kept("aa ea oo oe e eee", "--subanagram", "{AE}{EO}"), ["ea", "oe", "e"])

    def test_braces_stay_tiles_in_a_set_that_has_them(self):
        self.save("set.csv", "tile,count,points\nA,9,1\n{,1,1\n},1,1\n")
        self.assertEqual(self.kept("aa {a} a", "--format", "lines", "--tiles", "set.csv", "--match", "{A}"), ["{a}"])

    def test_entries_of_hundreds_of_tiles(self):
        words = f"{'ab' * 200} {'a' * 400}"
        self.assertEqual(self.kept(words, "--count", "A=300-"), ["a" * 400])
        self.assertEqual(self.kept(words, "--stems", self.save("stems.txt", "b" * 64)), ["ab" * 200])
        self.assertEqual(self.rows("score", "--columns", "distinct,inner_hooks,anagram_count,rank", stdin="ab" * 200),
                         [["2", "", "0", ""]])

    def test_a_stem_that_cannot_be_spelled_is_not_passed_over_in_silence(self):
        self.refused("score", "--stems", self.save("stems.txt", "tisane\nsatire+\nretina\n"), status=0,
                     saying="stems.txt: --stems leaves out 1 entry")

    def test_a_wrong_value_gets_the_right_form(self):
        for option, value, saying in (
            ("--match", "{AE", "has a { with no }; write it as in --match '{AEIOU}D?*'"), ("--match", "A}", "has a } with no {"),
            ("--match", "{}", "no tile between"), ("--match", "{A?}", "more than tiles"), ("--match", "[AEIOU]D", "{AEIOU}"),
            ("--anagram", "A1B", "at the '1'"), ("--anagram", "", "1 to 1000 tiles"), ("--anagram", "[A", "[ with no ]"),
            ("--has", "Q?", "cannot have ?; write it as in --has 'QZZ'"), ("--lacks", "{U}", "--lacks 'UV'"),
            ("--takes-prefix", "*", "cannot have *"), ("--count", "AEIOU", "AEIOU=5-"), ("--count", "A=5-3", "N, A-B or A-"),
            ("--count", "=5", "AEIOU=5-"), ("--unique-by", "word", "alphagram"), ("--where", "rank", "'length=5-7'"),
            ("--where", "score=>5", "= != < <= > >= or ~"), ("--where", "score=-5", "0 or more"),
            ("--where", "score=9-5", "lower number first"),
            ("--where", "score=1.5", "whole numbers"), ("--where", "status<5", "status~TEXT"), ("--where", "word~", "no text"),
            ("--where", "rnak=1", "did you mean 'rank'"), ("--where", "frequency=1", "unknown column 'frequency'"),
        ):
            with self.subTest(option=option, value=value):
                self.refused("score", option, value, saying=saying)


class Conditions(ProgramTest):
    def test_every_column_against_the_report_that_shows_it(self):
        pick = random.Random(1)
        values = ["", "x"] * 40 + [quarters / 4 for quarters in range(-99, 99)]
        rows = (f"{word[:pick.randint(2, 9)]},{pick.choice(values)}" for word in random_words(3000))
        self.save("t.csv", "word,n\n" + lines(rows))
        shown = " ".join(self.output("score", "--help").split())
        names = shown.partition("NAMES from ")[2].partition(", and any")[0].split(", ")
        self.assertGreater(len(names), 20)
        base = ("score", "t.csv", "--keep", "n", "--no-guard", "--columns")
        for name in [*names, "n"]:
            whole = [row[:2] for row in self.rows(*base, f"line,{name}")]
            sample = pick.choice([cell for _, cell in whole if cell not in ("", "x")])
            wanted = {f"{name}~{sample[-2:].swapcase()}": [row for row in whole if sample[-2:].lower() in row[1].lower()]}
            if sample[-1].isdigit():
                low, numbers = Decimal(sample), [row for row in whole if row[1] not in ("", "x")]
                wanted[f"{name}={low}"] = [row for row in numbers if Decimal(row[1]) == low]
                wanted[f"{name}={low}-"] = [row for row in numbers if Decimal(row[1]) >= low]
                wanted[f"{name}={low}-{low + 5}"] = [row for row in numbers if low <= Decimal(row[1]) <= low + 5]
            for condition, rows in wanted.items():
                self.assertEqual(self.first_column(*base, "line", "--where", condition), [row[0] for row in rows], condition)

    def test_numbers_of_over_64_bits(self):
        self.save("set.csv", "tile,count,points\nA,1000,1\nB,1000,1\n")
        options = ("score", "--tiles", "set.csv", "--columns", "combinations")
        words = lines(["ab", "ab" * 6, "ab" * 7])
        small, huge, larger = self.first_column(*options, stdin=words)
        for condition, wanted in ((f"{huge}", [huge]), (f"{int(huge) + 1}-", [larger]), (f"1-{huge}", [small, huge])):
            self.assertEqual(self.first_column(*options, "--where", f"combinations={condition}", stdin=words), wanted)

    def test_text_in_any_case_and_either_normal_form(self):
        self.save("t.csv", "word,a=b~c\nox,Cafe\u0301\nat,ΟΔΟΣ\nza,cafe\n")
        for sought, wanted in (("CAFÉ", ["ox"]), ("οδος", ["at"]), ("caf", ["ox", "za"])):
            self.assertEqual(self.first_column("score", "t.csv", "--keep", "all", "--where", f"a=b~c~{sought}"), wanted)

    def test_turkish_tiles_keep_their_dots(self):
        for condition, wanted in (("alphagram~I", ["ılık"]), ("word~İ", ["ilik"]), ("tiles~i", ["ilik"])):
            self.assertEqual(self.first_column("score", "--tiles", "turkish", "--where", condition, stdin="ılık\nilik\n"), wanted)

    def test_the_first_of_each_spelling_is_among_those_that_pass(self):
        table = "word,n,pos\n" + "ox,1,a\nOX,2,b\nxo,3,c\n" * 2000
        options = ("score", "--keep", "all", "--columns", "word", "--where", "n=2-")
        self.assertEqual(self.rows(*options, "--unique", stdin=table), [["OX", "2", "b"], ["xo", "3", "c"]])
        self.assertEqual(self.rows(*options, "--unique-by", "alphagram", stdin=table), [["OX", "2", "b"]])


class Lexicon(ProgramTest):
    COLUMNS = "word,front_hooks,back_hooks,inner_hooks,anagram_count,anagrams,rank"

    def test_only_lowercase_only_narrows_it(self):
        self.save("small.txt", lines(SMALL))
        options = ("score", "small.txt", "--columns", self.COLUMNS, "--match", "RAIN", "--unique")
        self.assertEqual(self.rows(*options), [["rain", "BD", "SY", "both", "4", "AIRN IRAN RAIN RANI", "3"]])
        for against in ((), ("--against", "small.txt")):
            self.assertEqual(self.rows(*options, "--lowercase-only", *against),
                             [["rain", "BD", "SY", "both", "3", "AIRN RAIN RANI", "2"]])

    def test_an_entry_that_is_too_short_has_hooks_but_no_rank(self):
        self.assertEqual(self.rows("score", "--columns", self.COLUMNS, "--only", "too_short,bad_char", stdin=lines(SMALL)),
                         [["it's", "", "", "", "", "", ""], ["x", "A", "I", "", "0", "", ""]])

    def test_a_pipe_gives_what_a_file_does_and_says_each_note_once(self):
        words = random_words(40000)
        with zipfile.ZipFile("lists.zip", "w") as archive:
            archive.writestr("a.csv", "word,n\n" + lines(words[:20000], ",1\n"))
            archive.writestr("b.csv", "n,word\n" + lines(f"2,{word}" for word in words[20000:]))
        options = ("score", "--keep", "n", "--columns", f"file,line,{self.COLUMNS}")
        from_file = self.run_program(*options, "lists.zip")
        with open("lists.zip", "rb") as archive:
            from_pipe = self.run_program(*options, stdin=archive.read())
        self.assertSameBytes(from_pipe.stdout.replace(b"stdin:", b"lists.zip:"), from_file.stdout)
        self.assertEqual([done.stderr.count(b"note: ") for done in (from_file, from_pipe)], [2, 2])

    def test_a_long_pipe_waits_in_tmpdir(self):
        table = through("zstd -c", "word,note\n" + lines(SMALL, "," + "7" * 5000 + "\n") * 300)
        options = ("score", "--columns", "line,anagram_count", "--match", "RAIN")
        self.assertEqual(self.rows(*options, stdin=table)[-1], [str(1 + 300 * len(SMALL)), "4"])
        self.refused(*options, stdin=table, env={"TMPDIR": "absent"}, saying="set TMPDIR")

    def test_a_fault_is_found_before_any_row(self):
        done = self.run_program("score", "--columns", "rank", stdin="ox\n" + "a" * 70000 + "\n", status=2)
        self.assertEqual(done.stdout, b"")
        self.assertIn(b"stdin:2: ", done.stderr)

    def test_ranks_sort_lowest_first_and_anagrams_in_the_sets_order(self):
        self.assertEqual(self.first_column("score", "--sort", "rank", stdin="zo\nit's\nea\nat\n"), ["ea", "at", "zo", "it's"])
        self.assertEqual(self.first_column("score", "--tiles", "spanish", "--sort", "anagrams", stdin="os\nña\ndo\ncha\ncu\n"),
                         ["cu", "cha", "do", "ña", "os"])

    def test_shards_need_against_and_then_join_and_merge(self):
        self.save("words.txt", lines(word[:4] for word in random_words(30000)))
        options = ("score", "words.txt", "--columns", self.COLUMNS, "--where", "anagram_count=2-", "--has", "E")
        self.refused(*options, "--shard", "1/2", saying="--against")
        self.refused("score", "words.txt", "--unique-by", "alphagram", "--shard", "1/2",
                     saying="--unique-by needs the whole input")
        parts = [self.output(*options, "--against", "words.txt", "--shard", f"{k}/2", "--summary", f"{k}.json")
                 for k in (1, 2)]
        self.assertSameBytes("".join(parts), self.output(*options))
        self.assertEqual(json.loads(self.output("merge", "--json", "1.json", "2.json"))["entries"],
                         "".join(parts).count("\n") - 1)
        self.run_program(*options, "--has", "A", "--against", "words.txt", "--shard", "2/2", "--summary", "2.json")
        self.refused("merge", "1.json", "2.json", saying="other filters")

    def test_against_that_cannot_be_meant_gets_a_message(self):
        self.save("capitals.txt", "OX\nAT\n")
        self.refused("score", "--against", "capitals.txt", status=0, saying="use --lexicon")
        self.refused("score", "--against", "capitals.txt", "--columns", "rank", "--lowercase-only", status=0,
                     saying="has no words")
        self.refused("score", "--against", "-", "--columns", "rank", saying="cannot also serve for --against")
        self.refused("score", "--against", "capitals.txt", "--columns", "rank", "-o", "capitals.txt", saying="capitals.txt")
