"""The darts commands."""

import os
import pty
import re
import subprocess
from collections import Counter
from functools import cache
from itertools import product
from math import comb
from pathlib import Path

from support.harness import PROGRAM, ProgramTest, lines


def value(dart):
    return " SDTQ".index(dart[0]) * int(dart[1:])


class Counts(ProgramTest):
    def test_known_counts(self):
        for options, wanted in {
            "--score 6": 11,
            "--score 1-99": 38182,
            "": 42336,
            "--score 171-": 0,
            "--score 501 --darts 9 --order ordered": 3944,
            "--score 501 --darts 9 --order ordered --in double": 574,
            "--score 1301 --darts 22 --exact --order ordered": 1771,
            "--darts 100 --order ordered": sum(21 * 62**n for n in range(100)),
            "--darts 100": 21 * comb(62 + 99, 99),
            "--darts 100 --board quadro --out straight --in double": 82 * (comb(82 + 99, 99) - comb(61 + 99, 99)) + 21,
            "--darts 1 --board yorkshire --out straight": 41,
            "--darts 1 --board fat-bull --out straight": 61,
        }.items():
            self.assertEqual(self.output("darts", "count", *options.split()), f"{wanted}\n", options)

    def test_listings_agree_with_the_counts_at_any_thread_count(self):
        large = self.save("large.txt", lines(f"{ring}{n}" for ring in "SDTQ" for n in range(1, 101)))
        for options in ("--darts 4 --score 90-120", "--darts 11 --score 610-", "--darts 100 --score 5975-",
                        "--darts 7 --order ordered --in master --score 380-", f"--board {large} --darts 4 --score 1330-"):
            rows = self.rows("darts", "list", "-T", 1, *options.split())
            self.assertTrue(rows == self.rows("darts", "list", "-T", 6, *options.split()))
            self.assertEqual(len({route for _, _, route in rows}), len(rows))
            self.assertTrue(all(sum(map(value, route.split())) == int(score) for score, _, route in rows))
            counts = {score: int(count) for score, count in self.rows("darts", "count", "--by-score", *options.split())}
            self.assertEqual(Counter(score for score, _, _ in rows), counts)
            self.assertTrue(counts)

    def test_a_huge_listing_needs_force(self):
        self.refused("darts", "list", "--darts", 9, saying=f"{21 * comb(70, 8)} rows")
        self.assertEqual(self.shell("tilesift darts list --darts 40 --force | head -n 2").stdout,
                         "score,darts,checkout\n2,1,D1\n")


class Routes(ProgramTest):
    def test_routes_that_a_player_expects(self):
        for options, wanted in {
            "170": "T20 T20 D25", "40": "D20", "41": "S9 D16", "61": "T15 D8", "100": "T20 D20", "3": "S1 D1",
            "101 --darts 2": "T17 D25", "52 --prefer D20": "S12 D20", "52 --prefer D5,D16": "T14 D5",
            "20 --out straight": "S20", "180 --out master": "T20 T20 T20", "160 --in double": "D25 T20 D25",
            "119": "T19 T12 D13", "126": "T19 T19 D6", "70 --darts 2": "T20 D5", "70": "T18 D8", "33": "S1 D16", "60": "S20 D20",
        }.items():
            self.assertEqual(self.output("darts", "route", *options.split()), f"{wanted}\n", options)

    def test_no_route_leaves_a_finish(self):
        for score in (169, 501):
            done = self.run_program("darts", "route", score, status=1)
            setup, _, left = done.stderr.decode().split("; ")[1].partition(" leaves ")
            self.assertEqual((done.stdout, sum(map(value, setup.split())) + int(left.split()[0])), (b"", score))
        self.refused("darts", "route", 182, "--darts", 1, saying="; T20 leaves 122 (", status=1)
        self.refused("darts", "route", 501, "--in", "double", saying="; D25 T20 T20 leaves 331", status=1)
        self.assertEqual(self.messages("darts", "route", "-q", 1, status=1), "")

    def test_no_dart_is_risky_where_another_is_safe(self):
        numbers = [*range(1, 21), 25]
        boards = {"standard": [f"{ring}{n}" for ring in "SDT" for n in numbers if ring + str(n) != "T25"],
                  self.save("small", "S1\nS2\nS5\nS7\nD1\nD4\nT1\nT2\nT5\nT7\nS25\nD25"): Path("small").read_text().split()}
        closers = {"double": "D", "master": "DT", "straight": "SDT"}
        risks = 0
        for (board, darts), out, opening, most, exact in product(boards.items(), closers, closers, (2, 3), (False, True)):
            @cache
            def finishes(score, count, openers, all_thrown=True):
                if not all_thrown:
                    return any(finishes(score, fewer, openers) for fewer in range(1, count + 1))
                return any(dart[0] in openers and (finishes(score - value(dart), count - 1, "SDT") if count > 1 else
                                                   value(dart) == score and dart[0] in closers[out]) for dart in darts)

            def is_safe(score, dart, in_hand, openers):
                return finishes(score - int(dart[1:]) * ("S" in openers), in_hand - 1, openers, exact)

            rules = ["--board", board, "--out", out, "--in", opening, "--darts", most, *["--exact"] * exact]
            for score, route in ((int(score), route.split()) for score, route in self.rows("darts", "chart", *rules)):
                for thrown, dart in enumerate(route[:-1]):
                    openers = "SDT" if thrown else closers[opening]
                    aimed = [other for other in darts if (other[0] == "T" or other == "D25") and other[0] in openers and
                             finishes(score - value(other), len(route) - thrown - 1, "SDT")]
                    safe = [other for other in aimed if is_safe(score, other, most - thrown, openers)]
                    self.assertTrue(dart not in aimed or dart in safe or not safe, (rules, score, route))
                    risks += 0 < len(safe) < len(aimed)
                    score -= value(dart)
        self.assertGreater(risks, 1000)

    def test_the_page_writes_darts_as_players_do(self):
        page = self.output("darts", "chart", "--html", "-")
        rows = [" ".join(re.sub("<[^>]+>", " ", row).split()) for row in page.split("<li>")]
        for row in ("170 T20 T20 Bull", "169 T20 T19 20 → 32", "70 T18 D8 · T20 D5", "41 9 D16"):
            self.assertIn(row, rows)

    def test_long_work_shows_progress(self):
        board = self.save("large.txt", lines(f"{ring}{n}" for ring in "SDTQ" for n in range(1, 101)))
        for command in ("count", "chart"):
            screen, terminal = pty.openpty()
            with subprocess.Popen([PROGRAM, "darts", command, "--darts", "100", "--board", board], stdout=subprocess.DEVNULL,
                                  stderr=terminal, env={**os.environ, "TERM": "xterm"}) as process:
                os.close(terminal)
                shown = os.read(screen, 200)
                process.kill()
            os.close(screen)
            self.assertIn(b"%", shown)

    def test_the_chart(self):
        chart = {int(score): route.split() for score, route in self.rows("darts", "chart")}
        self.assertEqual(list(chart), list(range(2, 171)))
        self.assertEqual([score for score in chart if not chart[score]], [159, 162, 163, 165, 166, 168, 169])
        self.assertEqual([d for route in chart.values() for d in route[:-1] if d[0] != "S" and value(d) <= 20], [])
        for form in ((), ("--markdown",)):
            self.assertEqual(self.output("darts", "check", "-", stdin=self.output("darts", "chart", *form)), "")
        self.assertEqual(self.output("darts", "chart", "--html", "chart.html"), "")
        self.assertEqual(Path("chart.html").read_text().count("<li>"), 169)
        self.assertEqual(self.output("darts", "chart", "--html", "-", "--markdown"),
                         Path("chart.html").read_text() + self.output("darts", "chart", "--markdown"))


class Files(ProgramTest):
    def test_a_chart_is_read_however_it_was_saved(self):
        for content in ("score,checkout\n170,t20 T20 Bull\n76,T18 D14\n41,9 D16\n",
                        "\ufeffClub chart;;\r\n;;\r\nCheckout;Note;SCORE\r\nT20, T20, DB;;170\r\nT18 D14;2;76,0\r\n",
                        "170\tT20\tT20\t50\r76\tT18\tD14\t\r", "My chart\n170: T20-T20-D25\n76: T18 D14\n169: no finish",
                        "score,checkout,score,checkout\n170,T20 – T20\u00a0Bull,76,T18 D14\n",
                        "Score,Dart 1,Dart 2,Dart 3\n170,T20,T20,Bull\n76,T18,D14,\n".encode("utf-16")):
            self.assertRegex(self.output("darts", "check", self.save("c.csv", content), status=1),
                             r"\Ac\.csv:\d: 76\S* T18 D14: the darts add up to 82\n\Z")

    def test_rules_that_a_chart_breaks(self):
        chart = self.save("c.csv", "score,checkout\n60,T20\n8,D1 D1 D1 D1\n77,T25 D1\n40,\n")
        self.assertEqual([line.split(": ")[2] for line in self.output("darts", "check", chart, status=1).splitlines()], [
            "the last dart is not a double", "it takes 4 darts, not at most 3", "T25 is not on the board",
            "no route is given, but there is D20"])

    def test_only_the_scores_asked_for_are_checked(self):
        chart = self.save("c.csv", "score,checkout\n41,D20\n190,D20\n300,D20\n")
        self.assertRegex(self.output("darts", "check", "--score", "300-400", chart, status=1), r"\Ac\.csv:4: [^\n]*\n\Z")

    def test_a_cell_that_cannot_be_read_is_one_wrong_row(self):
        chart = self.save("c.csv", "score,checkout\n40,D2O\nforty,D20\n,D20\n76,ask Sam\n32,D16\n")
        self.assertEqual([line.split(": ")[::2] for line in self.output("darts", "check", chart, status=1).splitlines()], [
            ["c.csv:2", "'D2O' is not a dart, such as T20, D16, S5, 25 or BULL"], ["c.csv:3", "'forty' is not a score"],
            ["c.csv:4", "'?' is not a score"], ["c.csv:5", "'ask' is not a dart, such as T20, D16, S5, 25 or BULL"]])
        for row in ("Score 99,T20 D20", "??,Tops", "99.,20 20", "100,none D20"):
            self.assertRegex(self.output("darts", "check", "-", stdin=f"score,route\n40,D20\n{row}", status=1), "^stdin:3: ")
        for content in ('{"40": "D20", "l01": "T20 D20"}', '[{"score": 40, "route": "D20"}, {"score": 99, "chekout": "D20"}]'):
            self.assertEqual(self.output("darts", "check", "-", stdin=content, status=1).count("\n"), 1)
        self.refused("darts", "check", self.save("c.csv", "hello\n"), saying="no chart")
        self.refused("darts", "check", self.save("c.csv", '{"40": "D20",\n'), saying="c.csv:2:")

    def test_charts_as_they_are_published(self):
        table = "| **Score** | **Route** |\n|:--|--|\n"
        for line, content in (
                (12, f"Our chart\n{table}| 170 | T20 T20 **Bull** (50) |\n\nAlways aim at T20 first.\n2-dart finishes\n\n"
                     f"Route;Score\nD20;40\n1. Low ones\nT18 D14;76\n"),
                (1, f"| 76 | T18 D14 |\n{table}| 40 | 0 D20 |"),
                (4, f"{table}| 50 | Bull *(or S18, D16)* |\n| 76 | T20 D8 _or_ T18 D14 |\n| 40 | D20 / 8, D16 |"),
                (3, '{"title": "76", "chart": {\n"100": ["T20", "D20"], "169": null, "41": [9, "D16"],\n'
                    '"76": [["T20", "D8"], "T18, D14"], "50": ["Bull", "S18 D16"]}}'),
                (2, '```json\n{"3": ["0", "S1", "D1"], "76": {"checkout": "T18 D14", "darts": 2}}\n```'),
                (1, '[{"score": 76, "dart1": "T18", "dart2": "D14"}, {"score": 169}]'),
                (6, "501 checkout chart\n- 100: T20 D20\n130 - 101\n169 = (none)\n2 Dart Finishes\n- 76: T18 D14"),
                (3, "Score,Checkout,Alternative\n169,x x x,-\n76,T20 D8,T18 D14"),
                (2, '[{"score": 40, "route": "D20"},\n {"Score": "76", "checkout": ["T18", "D14"]}]')):
            self.assertRegex(self.output("darts", "check", self.save("c", content), status=1),
                             rf"\Ac:{line}: (- )?76:? [^\n]*T18,? D14: the darts add up to 82\n\Z")

    def test_a_right_route_that_a_miss_would_spoil_gets_a_warning(self):
        chart = self.save("c", "126,T20 T14 D12\n170,T20 T20 Bull\n70,T18 D8\n130,T20 T18 D8\n")
        self.assertEqual(self.messages("darts", "check", chart).splitlines(), [
            "tilesift: warning: c:1: on 126, T20 leaves no finish if it misses, unlike T19 T19 D6",
            "tilesift: warning: c:4: on 70, T18 leaves no finish if it misses, unlike T20 D5"])
        self.assertEqual(self.messages("darts", "check", "-", stdin=self.output("darts", "chart")), "")

    def test_board_files(self):
        for content in ("S1\nD1\nD25", '\ufeffOur pub board;\r\nSegment;Value\r\n"s1";1\r\n;\r\nd1;2\r\nBull;50 # red\r\n'):
            self.assertEqual(self.output("darts", "count", "--darts", 2, "--board", self.save("b.csv", content)), "8\n")
        for content, fault in (("S1\nX2\n", ":2: 'X2'"), ("SX\nD1", ":1: 'SX'"), ("D1\nd1\n", ":2: d1 is listed twice"),
                               ("Double 20\nD1", ":1: 'Double 20'"), ("D20,D1G", ":1: the line has several"),
                               ("", ": the board has no segments")):
            self.refused("darts", "count", "--board", self.save("b.txt", content), saying="b.txt" + fault)
        self.refused("darts", "count", "--board", "quadra", saying="quadro")


class Legs(ProgramTest):
    def leg(self, words):
        return self.output("darts", "leg", *words.split()).splitlines()[1:]

    def test_busts_restore_the_score(self):
        self.assertEqual(self.leg("--start 61 T20 20 0 1 S20 S20 D20"),
                         ["1,T20,0,61,bust", "2,S20 0 S1,21,40,ok", "3,S20 S20,0,40,bust", "4,D20,40,0,checkout"])
        self.assertEqual(self.leg("--start 61 --out straight T20 1"), ["1,T20 S1,61,0,checkout"])

    def test_nothing_counts_before_the_in_rule_is_met(self):
        self.assertEqual(self.leg("--in double T20 D10 T20 5"), ["1,T20 D10 T20,80,421,ok", "2,S5,5,416,ok"])

    def test_bad_darts(self):
        self.refused("darts", "leg", "T25", saying="T25 is not on this board")
        self.refused("darts", "leg", "--start", 2, "D1", "S5", saying="S5 comes after the checkout")
        self.refused("darts", "route", 50, "--prefer", "16", saying="cannot finish")
