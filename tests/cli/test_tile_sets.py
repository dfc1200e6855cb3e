"""Engines' tile files, the two Turkish I's, and the order of combining marks."""

import json
import random
import shutil
import time
import unicodedata
from pathlib import Path

from support.harness import FIXTURES, ProgramTest, lines

OWN_FORM = "tile,count,points\nA,7,1\nC,3,4\nCH,1,5\nH,2,6\n?,2,0\n"
TWO_IS = "tile,count,points\nI,1,2\nİ,1,1\nK,7,1\n?,2,0\n"


class TileSetTest(ProgramTest):
    def spelled(self, tiles, words, *options):
        """Each word as TILES=SCORE, which all kernels must agree on."""
        name = self.save("t.csv", tiles) if "\n" in tiles else tiles
        command = ["score", "--tiles", name, "--min-length", 1, "--columns", "tiles,score", *options]
        reports = {" ".join(map("=".join, self.rows(*command, "--kernel", kernel, stdin=lines(words.split()))))
                   for kernel in self.kernels()}
        self.assertEqual(len(reports), 1, reports)
        return reports.pop()


class Engines(TileSetTest):
    def test_each_format_gives_the_same_set(self):
        files = {
            "macondo": "?,2,0,0\nA,7,1,1\nC,3,4,0\n[CH],1,5,0\nH,2,6,0",
            "magpie": "?,?,2,0,0,？,？\r\nA,a,7,1,1,Ａ,ａ\r\nC,c,3,4,0,Ｃ,ｃ\r\nCH,ch,1,5,0\r\nH,h,2,6,0,Ｈ,ｈ\r\n",
            "macondo from a spreadsheet": "A,7,1,1,\nC,3,4,0,\n[CH],1,5,0,\nH,2,6,0,\n?,2,0,0,\n",
            "short": "A,a,7,1\nC,c,3,4\nCH,ch,1,5\nH,h,2,6\n?,?,2,0\n",
            "wolges": "?\t?\t2\t0\t0\t0\t0\nA\ta\t7\t1\t1\t0\t0\nC\tc\t3\t4\t0\t0\t0\n[CH]\t[ch]\t1\t5\t0\t1 1\t0\n"
                      "H\th\t2\t6\t0\t0\t0\n",
            "quackle": "# Name\n#char blank score count vowel\nA\ta\t1\t7\t1\nC  c  4 3 0\n\n|CH|\t[CH]\t5\t1\t0\n"
                       "H\th\t6\t2\t0\nblank 0 2\n# Total count: 15\n",
        }
        for name, content in files.items():
            self.assertEqual(self.output("tiles", self.save(name, content)), OWN_FORM, name)
            self.assertEqual(self.spelled(content, "cha Cha cHA"), "[CH]A=6 [CH]A=6 [CH]A=6", name)

    def test_a_lower_column_is_a_spelling(self):
        for content in ("?,?,0,0,0\nİ,i,5,1,1\nX,×,2,8,0\n", "İ i 1 5 1\nX × 8 2 0\nblank 0 0\n",
                        "Tile,Lower,Count,Points\nİ,i,5,1\nX,×,2,8\n"):
            self.assertEqual(self.spelled(content, "i× İx I"), "İX=9 İX=9 =")
            self.assertEqual(self.output("tiles", "t.csv"), "tile,count,points,also\nİ,5,1,i\nX,2,8,×\n?,0,0,\n")

    def test_faults_name_their_line(self):
        for content, saying in (("?,2,0,0\n\nA,x,1,1\n", "t:3: 'x' is no good as a count"),
                                ("# Name\nA a 1 9 1\nB b 3\nblank 0 2\n", "t:3: '' is no good as a count"),
                                ("A,n/a,1,1\nB,2,3,0\n", "t:1: no row has all"),
                                ("A,a,9,1,1\nB,A,2,3,0\n", "t:2: 'A' already spells the tile A"),
                                ("blank 0 2\nA a 1 9 1\nblank 0 2\n", "t:3: the blank is listed twice")):
            self.refused("tiles", self.save("t", content), saying=saying)

    def test_other_files_still_need_a_header(self):
        for content in ("A,9,1\nB,2,3\n", "A,9,1,9\nB,2,3,6\n", "blank\t2\t0\nA\t9\t1\n", "jazz\nquiz\n"):
            self.refused("tiles", self.save("t", content), saying="t:1: no row has all the columns' names")


class Spelling(TileSetTest):
    def test_built_in_sets(self):
        self.assertEqual(self.spelled("greek", "λόγος ΛΟΓΟΣ ταΐζω"), "ΛΟΓΟΣ=10 ΛΟΓΟΣ=10 ΤΑΙΖΩ=16")
        self.assertEqual(self.spelled("russian", "ёжик ежик чай"), "ЁЖИК=11 ЕЖИК=9 ЧАЙ=10")
        self.assertEqual(self.spelled("turkish", "ışık IŞIK iki İKİ kâğıt"), "IŞIK=9 IŞIK=9 İKİ=3 İKİ=3 KAĞIT=13")

    def test_i_is_dotted_in_a_set_with_both(self):
        for options in ((), ("--no-fold",)):
            self.assertEqual(self.spelled(TWO_IS, "iki ıkı Ki KI", *options), "İKi=2 IKı=3 Kİ=2 KI=3")
        self.assertEqual(self.spelled("english", "kit kıt KİT"), "KIT=7 KIT=7 KIT=7")

    def test_also_overrides_the_case_of_i(self):
        self.assertEqual(self.spelled("tile,count,points,also\nI,1,2,i\nİ,1,1,\n?,2,0,\n", "ii İİ"), "Ii=2 İ[?İ]=1")
        self.assertEqual(self.spelled("tile,count,points,also\nI,1,2,\nİ,1,1,ı\n?,2,0,\n", "II ıi"), "I[?I]=2 İi=1")

    def test_another_spelling_of_a_letter_does_not_make_a_longer_tile(self):
        tiles = "tile,count,points,also\nC,2,1,k\nH,2,2,\nCH,1,9,x\nA,2,4,4\n"
        self.assertEqual(self.spelled(tiles, "ch kh xh 4h"), "[CH]=9 CH=3 [CH]H=11 AH=6")


class Marks(TileSetTest):
    def test_marks_are_ordered_as_nfc_orders_them(self):
        pick = random.Random(1)
        marks = "\u0300\u0301\u0302\u0308\u0316\u031b\u0323\u0327\u0334\u0344\u0345\u034f\u05b0\u0f73"
        typed = ["".join([pick.choice("AOƠỆ"), *pick.choices(marks, k=pick.randint(1, 7))]) for _ in range(600)]
        # Unlike a name, a spelling keeps its case.
        normal = {unicodedata.normalize("NFC", word): word for word in typed}
        wanted = list(normal)[:200]
        rows = [f"T{number},1,1,{normal[word]}" for number, word in enumerate(wanted)]
        read = self.rows("tiles", self.save("t", lines(["tile,count,points,also", *rows])))
        self.assertEqual([row[3] for row in read[:-1]], wanted)

    def test_a_long_run_of_marks_costs_what_its_size_does(self):
        self.save("marks", lines(["at" + "\u0301\u0316" * 15000] * 40))
        start = time.monotonic()
        self.assertEqual(self.first_column("score", "-T", 1, "--columns", "score", "marks"), ["2"] * 40)
        self.assertLess(time.monotonic() - start, 20)  # quadratic ordering takes minutes


class DottedGames(ProgramTest):
    """Release 1.0.0 saved these, each with a blank I at I8 and a blank İ at H9."""

    NAMES = ("dotless-first.json", "dotted-first.json", "with-also.json")
    ROWS = "15/15/15/15/15/15/15/7KıT5/7i7/7T7/15/15/15/15/15"

    def setUp(self):
        super().setUp()
        shutil.copytree(FIXTURES / "dotted-i", ".", dirs_exist_ok=True)

    def rows_of(self, name):
        return json.loads(self.output("game", "show", name, "--json"))["position"].split()[0]

    def test_a_released_game_keeps_its_blanks(self):
        for name in self.NAMES:
            before = json.loads(Path(name).read_text())
            self.assertEqual(self.rows_of(name), self.ROWS, name)
            self.run_program("game", "play", name, "pass")
            self.assertEqual(self.rows_of(name), self.ROWS, name)
            self.assertEqual(json.loads(Path(name).read_text())["moves"], [*before["moves"], "pass"])

    def test_a_blank_reads_back_as_itself(self):
        rules = ["--tiles", self.save("t", "tile,count,points\nI,0,2\nİ,0,1\nK,2,1\nT,2,1\n?,3,0\n"),
                 "--lexicon", self.save("w", "kıt\nkit\ntik\n")]
        self.run_program("game", "new", "g.json", "--players", "A", *rules)
        self.refused("game", "play", "g.json", "8H TıK", saying="TIK is not in", status=1)
        for move in ("8H KıT", "H8 kit"):
            self.run_program("game", "play", "g.json", move)
        self.assertEqual(self.rows_of("g.json"), self.ROWS)
        record = self.output("game", "show", "g.json", "--gcg")
        self.assertEqual([line.split()[3] for line in record.splitlines()[-2:]], ["KıT", ".iT"])
        self.run_program("game", "audit", *rules, self.save("g.gcg", record))
        from_position = self.rows("game", "moves", "--position", f"{self.ROWS} ?K/", *rules)
        self.assertIn("KıT", [row[1].replace(".", "T") for row in from_position])
        self.assertEqual(self.rows("game", "moves", "g.json"), from_position)
