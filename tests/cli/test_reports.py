"""Columns, filters, sorting, dialects and the summary page."""

import csv
import json
from collections import Counter
from itertools import permutations, product
from math import comb, prod
from pathlib import Path

from support.harness import ProgramTest, lines, random_words


def draws(word, bag, blanks):
    needed = Counter(word)
    return sum(comb(blanks, sum(short)) * prod(comb(bag[tile], needed[tile] - n) for tile, n in zip(needed, short))
               for short in product(*(range(count + 1) for count in needed.values())))


class Columns(ProgramTest):
    def test_every_column(self):
        names = "line,word,length,face_value,tiles,missing,alphagram,combinations,file"
        self.save("=a.txt", "pizza\n\nRETAINS\npizzazz\nit's\n")
        self.assertEqual(self.output("score", "--columns", names, "=a.txt").splitlines(), [
            names, "1,pizza,5,25,PIZzA,Z,AIPZZ,603,'=a.txt", "3,RETAINS,7,7,RETAINS,,AEINRST,3006072,'=a.txt",
            "4,pizzazz,7,45,,ZZZ,AIPZZZZ,,'=a.txt", "5,it's,,,,,,,'=a.txt"])
        self.assertEqual(self.rows("score", "--tiles", "spanish", "--columns", "tiles,alphagram,file", stdin="chicha"),
                         [["[CH]I[ch]A", "A[CH][CH]I", "stdin"]])
        self.assertEqual(self.rows("score", "--columns", "length", stdin="e" * 999 + "\n1"), [["999"], [""]])
        self.assertEqual(self.rows("score", "--columns", "line", stdin='[\n\n"ox", "za"]'), [["1"], ["2"]])

    def test_alphagrams_of_every_word_of_two_letters(self):
        """A network that sorts every series of two values sorts anything."""
        words = ["".join(letters) for letters in product("AB", repeat=15)]
        for kernel in self.kernels():
            self.assertTrue(self.first_column("score", "--columns", "alphagram", "--kernel", kernel, stdin=lines(words)) ==
                            ["".join(sorted(word)) for word in words], kernel)

    def test_entries_of_no_tiles_and_of_hundreds(self):
        words = ["ba" * 127, "ba" * 127 + "c", "ba" * 128, "\u00ad", "ox"]
        for kernel in self.kernels():
            self.assertEqual(self.rows("score", "--columns", "length,alphagram,face_value", "--sort", "length:asc",
                                       "--unique", "--kernel", kernel, stdin=lines(words * 2)),
                             [["0", "", "0"], ["2", "OX", "9"], ["254", "A" * 127 + "B" * 127, "508"],
                              ["255", "A" * 127 + "B" * 127 + "C", "511"], ["256", "A" * 128 + "B" * 128, "512"]])

    def test_a_tile_of_several_letters_does_not_reach_across_a_separator(self):
        self.save("t.csv", 'tile,count,points\nA,9,1\nL,9,1\nLL,9,1\n"L,L",9,1\n')
        for kernel in self.kernels():
            self.assertEqual(self.first_column("score", "--tiles", "t.csv", "--columns", "tiles", "--kernel", kernel,
                                               stdin='before,word,after\nl,lal,l\nl,lllll,l\na,"l,lll",a\n'),
                             ["LAL", "[LL][LL]L", "[L,L][LL]"])

    def test_combinations_are_exact_beyond_64_bits(self):
        bag = {"A": 1000, "B": 900, "C": 1}
        self.save("t.csv", "tile,count,points\nA,1000,1\nB,900,1\nC,1,1\n?,1000,0\n")
        words = ["AB", "ABCC", "A" * 7, "AB" * 6, "ABC" * 21 + "A"]
        rows = self.rows("score", "--tiles", "t.csv", "--max-length", 64, "--columns", "combinations", "--sort", "combinations",
                         stdin=lines(words))
        self.assertEqual([int(row[0]) for row in rows], sorted((draws(word, bag, 1000) for word in words), reverse=True))

    def test_combinations_of_random_words(self):
        bag = {row[0]: int(row[1]) for row in csv.reader(self.output("tiles", "english").splitlines()[1:])}
        for blanks in (0, 1, 2, 5, 20):
            rows = self.rows("score", "--blanks", blanks, "--only", "ok", "--length", "2-9", "--columns", "word,combinations",
                             stdin=lines(word for word in random_words(300) if word.isascii()))
            self.assertGreater(len(rows), 20)
            self.assertEqual([int(count) for _, count in rows], [draws(word.upper(), bag, blanks) for word, _ in rows])

    def test_any_choice_of_the_default_columns_agrees_with_the_whole(self):
        self.save("list", lines([*random_words(3000), "a", "x" * 70, " jazz", "a,b"]))
        self.save("rich.csv", "tile,count,points\n" + "".join(f"{chr(65 + n)},2,{1 + 2 * n}\n" for n in range(26)) + "?,3,0\n")
        whole = self.rows("score", "list", "--tiles", "rich.csv", "--columns", "line,word,score,blanks,status")
        self.assertEqual({len(row[2]) for row in whole}, {0, 1, 2, 3})
        places = {"word": 1, "score": 2, "blanks": 3, "status": 4}
        for others in (order for size in range(4) for order in permutations(list(places)[1:], size)):
            names = ["word", *others]
            rows = self.rows("score", "list", "--tiles", "rich.csv", "--columns", ",".join(names))
            self.assertTrue(rows == [[row[places[name]] for name in names] for row in whole], names)

    def test_dialects(self):
        self.assertEqual(self.output("score", "--excel", "--delimiter", ";", stdin="jazz\na"),
                         "\ufeffword;score;blanks;status\r\njazz;19;1;ok\r\na;;;too_short\r\n")
        for delimiter, row in (("tab", "a b\t\t\tbad_char\n"), (" ", '"a b"   bad_char\n'), ("§", "a b§§§bad_char\n")):
            self.assertEqual(self.output("score", "--no-header", "--delimiter", delimiter, stdin="a b"), row)
        self.assertEqual(self.output("score", "--delimiter", "§", stdin="jazz\nox\n"),
                         "word§score§blanks§status\njazz§19§1§ok\nox§9§0§ok\n")
        self.run_program("score", "--excel", "-o", "/dev/null", stdin="ox\n" * (2**20 - 1))
        self.refused("score", "--excel", "-o", "/dev/null", stdin="ox\n" * 2**20, saying="1,048,576 rows")

    def test_bad_options(self):
        for options, saying in (("--columns word,scor", "'score'"), ("--delimiter ab", "'ab'"), ("--score 9-1", "'9-1'"),
                                ("--only valid", "unknown status"), ("--sort size", "sort order"), ("--match a1", "'a1'"),
                                ("--summary x -o x", "same place"), ("--summary -", "same place")):
            self.refused("score", *options.split(), saying=saying)


class Selection(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save("list", lines(random_words(50000)))
        self.all = self.rows("score", "list", "--columns", "word,status,score,length,combinations,alphagram")

    def chosen(self, *options):
        return self.first_column("score", "list", "-T", 4, *options)

    def test_filters(self):
        for options, keep in {
            "--only no_tiles,too_short": lambda row: row[1] in ("no_tiles", "too_short"),
            "--only rejected --length 0-": lambda row: row[1] not in ("ok", "bad_char"),
            "--score 0-9 --length 7-8": lambda row: row[2] and int(row[2]) < 10 and row[3] in ("7", "8"),
            "--match Q?I*": lambda row: row[3] and row[0].upper()[:3:2] == "QI",
            "--lowercase-only": lambda row: row[0] == row[0].lower(),
        }.items():
            wanted = [row[0] for row in self.all if keep(row)]
            self.assertTrue(wanted and self.chosen(*options.split()) == wanted, options)
            self.assertEqual(json.loads(self.output("stats", "--json", "list", *options.split()))["entries"], len(wanted))

    def test_unique_lexicon_and_exclude(self):
        firsts = {}
        for row in self.all:
            firsts.setdefault(row[0].upper(), row[0])
        self.assertTrue(self.chosen("--unique") == list(firsts.values()))
        self.save("other.csv", "word,n\nCAFE,1\nDon't,2\n")
        for option, wanted in (("--lexicon", ["café", "don't"]), ("--exclude", ["ox", "it's"])):
            self.assertEqual(self.first_column("score", option, "other.csv", stdin="ox\ncafé\ndon't\nit's"), wanted)

    def test_sorting_and_top(self):
        for name, key in {
            "score": lambda row: -int(row[2] or -1), "length": lambda row: -int(row[3] or -1),
            "combinations": lambda row: -int(row[4] or -1), "alphagram": lambda row: row[5] or "~",
            "word": lambda row: row[0].upper() if row[3] else "~",
        }.items():
            wanted = [row[0] for row in sorted(self.all, key=key)]
            self.assertTrue(self.chosen("--sort", name) == wanted, name)
            for top in (0, 1, 300):
                self.assertTrue(self.chosen("--sort", name, "--top", top) == wanted[:top], (name, top))
        self.assertEqual(self.first_column("score", "--tiles", "spanish", "--sort", "word", stdin="chico\nñu\ncuna\noso\nnube"),
                         ["cuna", "chico", "nube", "ñu", "oso"])

    def test_the_summary_comes_before_top_and_strict_before_the_filters(self):
        self.run_program("score", "list", "--only", "ok", "--top", 3, "--strict", "--summary", "s.json", status=1)
        self.assertEqual(Path("s.json").read_text(), self.output("stats", "--json", "--only", "ok", "list"))


class Summaries(ProgramTest):
    def test_counts_on_either_side_of_each_power_of_two(self):
        """Small values are counted packed into bits. One word to a run keeps a large value from hiding another."""
        edges = [2 ** power - short for power in range(1, 10) for short in (1, 0)]
        cases = [(2, 0, score) for score in edges] + [(length, 0, 1) for length in edges if 2 <= length <= 64]
        cases += [(20, blanks, 1) for blanks in edges if blanks <= 16]
        for kernel, (length, blanks, score) in product(self.kernels(), cases):
            with self.subTest(kernel=kernel, length=length, blanks=blanks, score=score):
                self.save("t.csv", f"tile,count,points\nA,1,{score}\nB,{length - 1 - blanks},0\n?,16,0\n")
                counts = json.loads(self.output("stats", "--json", "--tiles", "t.csv", "--max-length", 64,
                                                "--kernel", kernel, stdin="a" + "b" * (length - 1)))
                self.assertEqual([counts["by_length"], counts["by_blanks"], counts["by_score"]],
                                 [{str(value): 1} for value in (length, blanks, score)])

    def test_random_lists_agree_with_their_rows(self):
        self.save("list", lines(random_words(9000) + ["pneumonoultramicroscopicsilicovolcanoconiosis"]))
        for kernel, rules in product(self.kernels(), ([], ["--max-length", 64, "--blanks", 20])):
            rows = self.rows("score", "list", "--columns", "word,score,blanks,length,status", *rules)
            good = [row for row in rows if row[4] == "ok"]
            counts = json.loads(self.output("stats", "--json", "list", "--kernel", kernel, *rules))
            self.assertEqual(+Counter(counts["status"]), Counter(row[4] for row in rows))
            for column, name in enumerate(("by_score", "by_blanks", "by_length"), 1):
                self.assertEqual(counts[name], Counter(row[column] for row in good), name)
            best = sorted(good, key=lambda row: -int(row[1]))[:10]
            self.assertEqual(counts["top"], [{"word": row[0], "score": int(row[1])} for row in best])


class Page(ProgramTest):
    def test_names_and_words_stay_text(self):
        self.save("t.csv", "tile,count,points\n<,1,1\nB,1,1\n")
        self.run_program("stats", self.save("<img src=x>", "<b\n1\n"), "--tiles", "t.csv", "--html", "page.html")
        page = Path("page.html").read_text()
        self.assertEqual((page.count("<svg"), "<img" in page, "&#60;b<" in page, "http" in page), (7, False, True, False))
