"""The darts commands that take or find a player's sigma."""

import json
from xml.etree import ElementTree

from support.harness import ProgramTest, lines, through

SCORES = [25, 1, 18, 50, 3, 0, 57, 20, 25, 16, 5, 9]


class Charts(ProgramTest):
    def test_a_chart_is_right_and_the_same_on_any_threads(self):
        for sigma, rules in ((40, []), (4, ["--out", "master", "--darts", 2])):
            chart = self.output("darts", "chart", "--sigma", sigma, *rules, "-T", 3)
            self.assertEqual(self.output("darts", "check", "-", *rules, stdin=chart), "")
            rows = [line.split(",") for line in chart.splitlines()[1:]]
            self.assertEqual([(score, bool(route)) for score, route, _ in rows],
                             [(score, bool(route)) for score, route in self.rows("darts", "chart", *rules)])
        self.assertEqual(chart, self.output("darts", "chart", "--sigma", sigma, *rules, "-T", 1))

    def test_the_other_forms(self):
        words = ["darts", "chart", "--sigma", 15, "--darts", 1, "--score", "49-50"]
        self.assertEqual(self.output(*words, "--markdown").splitlines()[2:], ["| 49 |  | 0.0000 |", "| 50 | D25 | 0.0857 |"])
        self.assertIn(">8.6%<", self.output(*words, "--html", "-"))

    def test_the_heat_map(self):
        (x, y, segment, _), = self.rows("darts", "aim", "--sigma", 30, "--svg", "aim.svg")
        picture = ElementTree.parse("aim.svg").getroot()
        self.assertIn(f"Aim at {segment}", "".join(picture.itertext()))
        self.assertIsNotNone(picture.find(f"*[@cx='{x}'][@cy='{-int(y)}']"))
        self.assertEqual(self.output("darts", "aim", "--sigma", 30, "--svg", "-")[-7:], "</svg>\n")

    def test_refusals(self):
        for options in ("--in double", "--exact", "--prefer D16", "--board quadro", "--darts 4"):
            self.refused("darts", "chart", "--sigma", 15, *options.split(), saying=options.split()[0])
        for sigma in ("0.9", "200.1", "-5", "nan", "1e2", "+3", "5.", ""):
            self.refused("darts", "aim", "--sigma", sigma, saying="--sigma")
        self.refused("darts", "aim", saying="--sigma")


class Fitting(ProgramTest):
    def test_scores_are_read_however_they_were_saved(self):
        wanted = self.output("darts", "sigma", self.save("s", lines(SCORES)))
        for content in ("Tuesday's practice\nscore\n" + lines(SCORES, ".0\r\n"), through("gzip", lines(SCORES)),
                        ", ".join(map(str, SCORES)), "25 1 18\nBull S3 miss\n# tea\n\nT19 20 25\n16;5;9", json.dumps(SCORES),
                        lines(["Log", "", "dart;who;Score", *(f"{n};Ann;{score}" for n, score in enumerate(SCORES))]),
                        json.dumps([{"dart": n, "score": score} for n, score in enumerate(SCORES)]),
                        "visit,a,b,c\n1,25,1,18\n2,50,3,0\n3,57,20,25\n4,16,5,9", "1. 25 1 18 50\n2. 3 0 57 20\n3) 25 16 5 9",
                        lines(SCORES, ",0\n"), "score\n25,1,18\n50,3,0\n57,20,25\n16,5,9", "1 25 18 50 3 0\n57 20 25 16 5 9",
                        "12 darts at the bull\n2026-01-03\nMonday: 25 1\n" + lines(f"- {score}" for score in SCORES[2:]),
                        json.dumps({"scores": SCORES}), json.dumps({"who": "Ann", "scores": SCORES}, indent=1),
                        json.dumps([SCORES[:6], SCORES[6:]]),
                        "d1,d2,d3\n25,1,18\n50,3,0\n57,20,25\n16,5,9", "T1\tT2\tT3\n25\t1\t18\nD25\t3\t0\nT19\tD10\t25\n16\t5\t9",
                        lines(SCORES).encode("utf-16"), f"```\n{lines(SCORES)}```\n"):
            self.assertEqual(self.output("darts", "sigma", "-", stdin=content), wanted, content)
        table = self.save("t", lines(f"Ann,{score}" for score in SCORES))
        self.assertEqual(self.output("darts", "sigma", table, "--field", 2), wanted)
        self.refused("darts", "sigma", table, saying="--field")

    def test_no_option_is_offered_that_sigma_lacks(self):
        for content, name in ((b"25\n5\xa0\n", "Windows-1252"), ("25\n5\n".encode("utf-16-be"), "UTF-16BE")):
            self.assertRegex(self.messages("darts", "sigma", "-", stdin=content, status=2),
                             rf"\Atilesift: stdin:\d: [^\n]* Convert it, as with `iconv -f {name} -t UTF-8 FILE`\n\Z")
        for header in ("", "who,hit\n"):
            self.assertEqual(self.output("darts", "sigma", "-", "--field", 2, stdin=header + "Ann,T20\nBo,Bull\nCy,S5\n"),
                             self.output("darts", "sigma", "-", stdin="60 50 5"))

    def test_a_score_that_no_dart_makes(self):
        for score in ("23", "61", "-1", "2.5", "T25", "S21", "lost"):
            self.refused("darts", "sigma", self.save("s", f"20\n\n{score}\n5\n"), saying=f"s:3: no dart scores '{score}'")
        self.refused("darts", "sigma", self.save("s", "20\n" * 100000 + "59"), saying="s:100001:")
        self.refused("darts", "sigma", self.save("s", "1 7\n2 7\n3 7\n5 7"), saying="s:4: the rows above are numbered")
        for content, line in (([20, 5, 59], 4), ({"scores": [20, 5, 59]}, 5), ([{"score": 20}, {"score": 59}], 6)):
            self.refused("darts", "sigma", self.save("s", json.dumps(content, indent=1)), saying=f"s:{line}: no dart scores '59'")
        self.refused("darts", "sigma", self.save("s", ""), saying="no scores")

    def test_darts_that_fit_no_sigma(self):
        for score in (50, 0):
            self.assertIn("warning", self.messages("darts", "sigma", "-", stdin=lines([score] * 9)))
