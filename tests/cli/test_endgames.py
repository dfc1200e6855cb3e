"""`game solve`, and the solver's part in `analyse` and `play`."""

import itertools
import re
import signal
import subprocess
import time
from pathlib import Path

from support.games import WORDS, GameTest
from support.harness import PROGRAM

BOARD = "start A1\n...\n...\n...\n"
ROWS = "AT1/3/3"


class Positions(GameTest):
    def solve(self, rest, rows=ROWS):
        tiles = self.save("t.csv", "tile,count,points\nA,1,1\nS,1,1\nT,1,1\nV,1,4\nX,1,8\n")
        return ["game", "solve", "--tiles", tiles, "--board", self.save("b", BOARD), "--rack-size", 2,
                "--lexicon", self.save("w", "at\nats\nax\n"), "--position", f"{rows} {rest}"]

    def test_the_best_line(self):
        line = [["A", "1A ..S", "3", "27"]]
        for racks in ("S/VX 0/0 0", "S/", "S"):
            self.assertEqual(self.rows(*self.solve(racks)), line)
        self.assertEqual(self.output(*self.solve("V/SX")).splitlines()[0], "player,move,score,spread")

    def test_a_second_pass_ends_it(self):
        self.assertEqual(self.rows(*self.solve("V/SX 0/0 1")), [["A", "pass", "0", "5"]])
        line = self.rows(*self.solve("V/SX 0/0 0"))
        self.assertEqual([(row[0], row[3]) for row in line[:2]], [("A", "-20"), ("B", "20")])

    def test_what_is_no_endgame(self):
        for rest, fault in (("S/V", "lack X"), ("SS/V", "too many of S"), ("S/V/X", "two players"), ("/VX", "no rack"),
                            ("S/VX 0/0 6", "game is over")):
            self.refused(*self.solve(rest), saying=fault)
        self.refused(*self.solve("S/", "3/3/3"), saying="the bag still has 2 tiles")
        self.refused(*self.solve("V/", "ATS/X2/3"), saying="game is over")
        self.refused(*self.solve("S/"), "--turn", 1, saying="no turns")


class Games(GameTest):
    def reach_endgame(self, seed=1):
        """Plays until the bag is empty, and gives the number of the next turn."""
        words = " ".join(f"{a}{vowel} {vowel}{a} {a}{vowel}{b}" for a in "aestrx" for vowel in "ae" for b in "st")
        self.deal("A,6,1 E,6,1 S,3,1 T,4,2 R,3,3 X,1,8 ?,1,0", words, "--rack-size", 4, "--ending", "double", seed=seed)
        turn = 1
        while self.state()["bag"] > 0:
            self.output("game", "play", "g.json", "best", "--strategy", "score")
            turn += 1
        return turn

    def spreads(self, *words):
        return self.rows("game", "solve", *words)[0][3]

    def test_a_line_can_be_played_and_gains_its_spread(self):
        for seed in (1, 2, 3):
            turn = self.reach_endgame(seed)
            line, before, position = self.rows("game", "solve", "g.json"), self.scores(), self.state()["position"]
            self.assertEqual(self.spreads("--position", position, *self.rules), line[0][3])
            self.play(*(row[1] for row in line))
            self.play(*["pass"] * 4 * (not self.state()["over"]))
            gains = dict(zip("AB", (after - score for after, score in zip(self.scores(), before))))
            self.assertEqual(2 * gains[line[0][0]] - sum(gains.values()), int(line[0][3]))
            self.audited_record()
            for file in (["g.json"], ["g.gcg", *self.rules]):
                self.assertEqual(self.rows("game", "solve", *file, "--turn", turn)[0][::3], line[0][::3])
                self.refused("game", "solve", *file, saying="game is over")
                self.refused("game", "solve", *file, "--turn", 1, saying="the bag still has 16 tiles")

    def test_only_two_players(self):
        self.deal("english", WORDS, players="A,B,C")
        self.refused("game", "solve", "g.json", saying="two players")

    def test_the_computer_gains_the_spread(self):
        for seed in (1, 2, 3):
            self.reach_endgame(seed)
            (player, _, _, spread), before = self.rows("game", "solve", "g.json")[0], self.scores()
            hints = re.findall(r"spread ([-+]\d+)", self.output("game", "play", "g.json", stdin="hint 3\n"))
            self.assertEqual(int(hints[0]), int(spread))
            self.assertEqual(hints, sorted(hints, key=int, reverse=True))
            self.output("game", "play", "g.json", "--computer", "A,B")
            self.assertTrue(self.state()["over"])
            gains = dict(zip("AB", (after - score for after, score in zip(self.scores(), before))))
            self.assertEqual(2 * gains[player] - sum(gains.values()), int(spread))

    def test_a_loss_is_the_spread_given_up(self):
        turn = self.reach_endgame()
        best = int(self.spreads("g.json"))
        self.play("pass")
        loss = best + int(self.spreads("g.json"))
        self.audited_record()
        rows = self.rows("game", "analyse", "g.gcg", *self.rules)
        self.assertEqual([row[-1] for row in rows], ["equity"] * (turn - 1) + ["endgame"])
        self.assertEqual((rows[-1][-2], loss > 0), (f"{loss}.000", True))
        self.assertEqual(self.rows("game", "analyse", "g.gcg", *self.rules, "--html", "g.html", "-T", 3), rows)
        self.assertRegex(Path("g.html").read_text(), f"(?s)missed {loss}<.*solved endgame.*Best line.*>{re.escape(f'{best:+}')}<")
        self.assertNotIn("basis", self.output("game", "analyse", "g.gcg", *self.rules, "--strategy", "score"))

    def test_a_withdrawn_word_is_a_pass_and_a_short_rack_is_not_solved(self):
        self.reach_endgame()
        record = self.audited_record()
        mover, other = sorted(self.state()["players"], key=lambda player: player["name"] != self.state()["turn"])
        square, word, score, _ = self.rows("game", "moves", "g.json")[0]
        event = f">{mover['name']}: {mover['rack']}"
        self.save("r", f"{record}{event} {square} {word} +{score} 0\n{event} -- -{score} 0\n"
                  f"#rack{'AB'.index(other['name']) + 1} {other['rack']}\n")
        self.play("pass")
        self.assertEqual(self.spreads("r", *self.rules), self.spreads("g.json"))
        self.save("r", f"{record}{event[:-1]} - +0 0\n")
        self.refused("game", "solve", "r", *self.rules, "--turn", record.count(">") + 1, saying="tiles on the rack")
        self.assertEqual(self.rows("game", "analyse", "r", *self.rules)[-1][-1], "equity")

    def deal_a_vast_endgame(self):
        letters = "ABCDEFGHIJKLMNOPQRSTUVWX"
        self.deal(" ".join(f"{letter},1,{n % 7 + 1}" for n, letter in enumerate(letters)),
                  " ".join(a + b + c for a in letters for b in letters for c in ("", "A", "B", "C")), "--rack-size", 12)

    def test_a_vast_endgame_is_estimated(self):
        self.deal_a_vast_endgame()
        self.output("game", "play", "g.json", "best", "--strategy", "score")
        self.audited_record()
        self.assertEqual(self.rows("game", "analyse", "g.gcg", *self.rules, "--leaves", self.save("l", "A,1"))[0][-1], "estimate")

    def test_millions_of_moves_are_left_to_equity(self):
        words = " ".join("".join(letters) for letters in itertools.product("abc", repeat=7))
        self.deal("A,5,1 B,5,2 C,4,3 ?,10,0", words, "--rack-size", 12)
        self.assertIn("played", self.output("game", "play", "g.json", "best", "--leaves", self.save("l", "A,1")))
        self.audited_record()
        self.assertEqual(self.rows("game", "analyse", "g.gcg", *self.rules, "--leaves", "l")[0][-2:], ["0.000", "equity"])

    def test_a_search_can_be_stopped(self):
        self.deal_a_vast_endgame()
        with subprocess.Popen([PROGRAM, "game", "solve", "g.json", "-o", "line.csv"], stderr=subprocess.DEVNULL) as process:
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            try:
                self.assertEqual(process.wait(60), -signal.SIGINT)
            finally:
                process.kill()
        self.assertFalse(Path("line.csv").exists())
