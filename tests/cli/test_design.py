"""game balance and game playability, against games that are replayed a move at a time."""

import html
import itertools
import json
import math
import random
import re
from collections import Counter
from fractions import Fraction
from pathlib import Path

from support.harness import ProgramTest, lines

COUNTS = {"A": 6, "E": 6, "S": 3, "T": 4, "Q": 1, "?": 1}
RULES = ["--lexicon", "words.txt", "--board", "board.txt", "--rack-size", 3, "--bonus", 10]


def set_file(**points):
    return lines(["tile,count,points", *(f"{tile},{count},{points.get(tile, int(tile != '?'))}" for tile,
                                         count in COUNTS.items())])


def seed_of_game(seed, number):
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        seed = (seed ^ seed >> shift) * factor % 2**64
    return ((seed ^ seed >> 31) + number) % 2**64


def main_word(position, square, typed):
    grid = [re.sub(r"\d+", lambda run: "." * int(run[0]), row) for row in position.split()[0].split("/")]
    row, column = int(re.search(r"\d+", square)[0]) - 1, ord(re.search("[A-Z]", square)[0]) - ord("A")
    down, across = square[0].isalpha(), square[0].isdigit()
    return "".join(grid[row + i * down][column + i * across] if tile == "." else tile for i, tile in enumerate(typed)).upper()


class DesignTest(ProgramTest):
    def setUp(self):
        super().setUp()
        pick = random.Random(1)
        words = ["".join(tiles) for size in (2, 3, 4) for tiles in itertools.product("aest", repeat=size) if pick.random() < 0.4]
        self.save("words.txt", lines([*words, "qat"]))
        self.save("board.txt", "T..d..T\n.D...D.\n.......\nd..D..d\n.......\n.D...D.\nT..d..T\n")
        self.save("set.csv", set_file(Q=3, S=9))

    def replay(self, seed, number, strategy):
        """Gives each turn's state and best moves, and then the last state with none."""
        Path("game.json").unlink(missing_ok=True)
        self.output("game", "new", "game.json", "--players", "A,B", "--seed", seed_of_game(seed, number), "--tiles", "set.csv",
                    *RULES)
        while not (state := json.loads(self.output("game", "show", "game.json", "--json")))["over"]:
            moves = self.rows("game", "moves", "game.json", "--strategy", strategy)
            ranked_by = 2 if strategy == "score" else 4
            yield state, [move for move in moves if move[ranked_by] == moves[0][ranked_by]]
            self.output("game", "play", "game.json", " ".join(moves[0][:2]) if moves else "pass")
        yield state, []


class Balance(DesignTest):
    def test_a_sets_row_sums_up_selfplay(self):
        games = ["--games", 60, "--seed", 3, *RULES]
        played = self.rows("game", "selfplay", "--strategy", "learned", "--tiles", "set.csv", *games)
        scores = [int(row[2]) for row in played]
        wins = sum((a > b) + (a == b) / 2 for a, b in zip(scores[::2], scores[1::2]))
        (name, count, score, bingos, _, first_wins, imbalance), = self.rows("game", "balance", "set.csv", *games)
        tiles = self.rows("game", "balance", "set.csv", "--by", "tile", *games)
        squares = sum(int(row[2]) * float(row[4]) ** 2 for row in tiles if row[1] != "?")
        self.assertEqual((name, count), ("set.csv", "60"))
        for got, wanted in ((score, sum(scores) / 120), (bingos, sum(int(row[4]) for row in played) / 120),
                            (first_wins, wins / 60),
                            (imbalance, math.sqrt(squares / 20))):
            self.assertAlmostEqual(float(got), wanted, delta=0.00051)

    def test_tiles_match_replayed_games_and_learned_values(self):
        held, drawn, left, exchanges = Counter(), Counter(), Counter(), 0
        for number in (1, 2, 3):
            for state, best in self.replay(5, number, "learned"):
                if state["over"]:
                    left.update("".join(player["rack"] for player in state["players"]))
                    continue
                rack = state["position"].split()[1].split("/")[0]
                held.update(rack)
                drawn.update(Counter(rack) - Counter(best[0][3] if best else rack))
                exchanges += bool(best) and best[0][0] == ""
        values = dict(self.rows("game", "learn", "--tiles", "set.csv", *RULES))
        balance = ["game", "balance", "--tiles", "set.csv", "--games", 3, "--seed", 5, *RULES]
        rows = self.rows(*balance, "--by", "tile")
        self.assertEqual({row[1]: int(row[2]) for row in rows}, COUNTS)
        self.assertAlmostEqual(float(self.rows(*balance)[0][4]), exchanges / 6, delta=0.00051)
        for _, tile, count, _, value, turns_held, left_over in rows:
            self.assertEqual(float(value), float(values[tile]))
            self.assertAlmostEqual(float(turns_held), held[tile] / max(drawn[tile] + left[tile], 1), delta=0.00051)
            self.assertAlmostEqual(float(left_over), left[tile] / int(count) / 3, delta=0.00051)

    def test_the_same_bytes_on_any_threads(self):
        for command in (["balance", "set.csv"], ["balance", "set.csv", "--tune"], ["playability", "--tiles", "set.csv"]):
            outputs = {self.output("game", *command, *RULES, "--games", 200, "-T", threads, env={"XDG_CACHE_HOME": "/dev/null"})
                       for threads in (1, 3)}
            self.assertEqual(len(outputs), 1)

    def test_tuning_lowers_the_imbalance_within_its_limits(self):
        note = self.messages("game", "balance", "set.csv", "--tune", *RULES, "-o", "tuned.csv")
        before, after = (float(row[6]) for row in self.rows("game", "balance", "set.csv", "tuned.csv", "--games", 1, *RULES))
        self.assertIn(f"imbalance goes from {before:.3f} to {after:.3f}, with a sampling error", note)
        self.assertLess(after, 0.7 * before)
        tiles = [row for row in self.rows("tiles", "tuned.csv") if row[0] != "?"]
        self.assertEqual({row[0]: int(row[1]) for row in tiles}, {tile: COUNTS[tile] for tile in "AESTQ"})
        self.assertTrue(all(1 <= int(row[2]) <= 20 for row in tiles))
        self.assertAlmostEqual(sum(int(row[1]) * int(row[2]) for row in tiles), 46, delta=4.6)

    def test_names_stay_text_and_the_error_is_told(self):
        self.save("=<b>.csv", set_file() + "<i>&,1,2\n")
        done = self.run_program("game", "balance", "=<b>.csv", "set.csv", "--games", 20, *RULES, "--html", "page.html")
        self.assertIn("\n'=<b>.csv,20,", done.stdout.decode())
        self.assertRegex(done.stderr.decode(), r"sampling error \(95%\) is \d+\.\d in mean_score")
        page = Path("page.html").read_text()
        self.assertIn("<kbd><I>&</kbd>", html.unescape(page))
        self.assertNotRegex(page, "=<b>|<I>|src=|href=")

    def test_each_sets_error_counts_and_the_order_does_not(self):
        self.save("dear.csv", set_file(A=100, E=100, S=900, T=100, Q=300))
        for by in ([], ["--by", "tile"]):
            notes = (self.messages("game", "balance", *sets, *by, "--games", 20, *RULES)
                     for sets in (["set.csv"], ["dear.csv"], ["set.csv", "dear.csv"], ["dear.csv", "set.csv"]))
            cheap, *others = (float(re.search(r"about ([\d.]+)", note)[1]) for note in notes)
            self.assertEqual(len(set(others)), 1)
            self.assertGreater(others[0], 10 * cheap)

    def test_the_errors_come_from_a_second_learning(self):
        first, second = (dict(self.rows("game", "learn", "--tiles", "set.csv", "--seed", seed, *RULES)) for seed in (0, 1))
        variances = {tile: (float(first[tile]) - float(second[tile])) ** 2 / 2 for tile in COUNTS}
        noise = sum(COUNTS[tile] * variances[tile] for tile in "AESTQ") / 20
        square = sum(COUNTS[tile] * float(first[tile]) ** 2 for tile in "AESTQ") / 20
        for by, column, wanted in (([], "imbalance", 1.96 * math.sqrt(noise / 5) + math.sqrt(square) - math.sqrt(square - noise)),
                                   (["--by", "tile"], "value", 1.96 * math.sqrt(sum(variances.values()) / 6))):
            note = self.messages("game", "balance", "set.csv", *by, "--games", 19, *RULES)
            self.assertIn(f"unknown in the means of fewer than 20 games, and about {wanted:.2f} in {column};", note)

    def test_learning_nothing_is_not_perfect_balance(self):
        rules = ["set.csv", "--lexicon", "words.txt", "--rack-size", 1, "--games", 2]
        self.assertIn("set.csv: no values could be learned", self.messages("game", "balance", *rules, "--html", "page.html"))
        self.assertIn("Imbalance</th><td>unknown", Path("page.html").read_text())
        self.refused("game", "balance", *rules, "--tune", saying="no values to go by")

    def test_refusals(self):
        self.save("free.csv", set_file(**dict.fromkeys("AESTQ", 0)))
        for options, saying in (("set.csv --by word", "give tile"), ("set.csv --games 0", "1 or more"), ("set.csv mine", "mine"),
                                ("set.csv english --tune", "one set"), ("set.csv --tune --by tile", "second run"),
                                ("set.csv --tiles english", "not both"), ("english set.csv --html set.csv", "also an input"),
                                ("set.csv --tune -o set.csv", "also an input"), ("free.csv --tune", "change its points first")):
            self.refused("game", "balance", *options.split(), *RULES, saying=saying)
        self.assertEqual(Path("set.csv").read_text(), set_file(Q=3, S=9))


class Playability(DesignTest):
    def test_tied_words_share_a_turn(self):
        for strategy in ("score", "learned"):
            plays = Counter()
            for number in (1, 2, 3):
                for state, best in self.replay(8, number, strategy):
                    words = {main_word(state["position"], *move[:2]) for move in best if move[0]}
                    plays.update({word: Fraction(1, len(words)) for word in words})
            self.assertTrue(any(share.denominator > 1 for share in plays.values()))
            rows = self.rows("game", "playability", "--tiles", "set.csv", "--games", 3, "--seed", 8, "--strategy", strategy,
                             *RULES)
            self.assertEqual(dict(rows), {word: f"{math.floor(share * 1000 + Fraction(1, 2)) / 1000:.3f}" for word,
                                          share in plays.items()})
            self.assertEqual(rows, sorted(rows, key=lambda row: -float(row[1])))

    def test_join_takes_it(self):
        self.output("game", "playability", "--tiles", "set.csv", "--games", 50, *RULES, "-o", "plays.csv")
        word, plays = Path("plays.csv").read_text().split()[1].split(",")
        self.assertIn([word.lower(), plays],
                      self.rows("score", "words.txt", "--join", "plays.csv", "--sort", "plays", "--top", 5, "--columns",
                                "word,plays"))
