"""tilesift.game, against the program."""

import json
import pickle
from pathlib import Path

import tilesift
from support.harness import ProgramTest, lines

RULES = {"lexicon": "words.txt", "tiles": "tiles.csv", "board": "board.txt", "rack_size": 2}
OPTIONS = ["--lexicon", "words.txt", "--tiles", "tiles.csv", "--board", "board.txt", "--rack-size", 2]


class Game(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save("words.txt", lines(["at", "ta", "tat", "aa"]))
        self.save("tiles.csv", "tile,count,points\nA,3,1\nT,2,2\nQ,1,10\n")
        self.save("board.txt", ".....\n" * 5)

    def assertWritesAsProgram(self, report, *words):
        report.write("report.csv")
        self.assertEqual(Path("report.csv").read_text(), self.output("game", *words, *OPTIONS))

    def test_moves(self):
        position = "5/5/2AT1/5/5 AT/"
        report = tilesift.game.moves(position=position, **RULES)
        self.assertWritesAsProgram(report, "moves", "--position", position)
        self.assertEqual([type(cell) for cell in next(iter(report))], [str, str, int, str])

    def test_solve_has_negative_spreads(self):
        position = "5/5/2AT1/5/5 AQ/AT 0/0 0"
        report = tilesift.game.solve(position=position, threads=1, **RULES)
        self.assertWritesAsProgram(report, "solve", "--position", position, "-T", 1)
        self.assertLess(next(iter(report)).spread, 0)

    def test_selfplay_is_played_once_and_keeps_names_as_text(self):
        report = tilesift.game.selfplay(games=20, players=["=Ann", "Bo"], **RULES)
        rows = list(report)
        self.assertEqual((len(rows), rows[0].player), (40, "=Ann"))
        self.assertEqual(list(pickle.loads(pickle.dumps(report))), rows)
        report.write("games.jsonl")
        self.assertEqual(json.loads(Path("games.jsonl").read_text().splitlines()[0]), rows[0]._asdict())
        self.assertWritesAsProgram(tilesift.game.selfplay(games=3, seed=4, players=["=Ann", "Bo"], **RULES),
                                   "selfplay", "--games", 3, "--seed", 4, "--players", "=Ann,Bo")

    def test_analyse(self):
        self.save("g.gcg", "#player1 a a\n#player2 b b\n>a: AT 3C AT +53 53\n>b: AT - +0 0\n")
        report = tilesift.game.analyse("g.gcg", **RULES)
        self.assertWritesAsProgram(report, "analyse", "g.gcg")
        self.assertEqual([(row.basis, type(row.loss)) for row in report], [("equity", float), ("endgame", float)])

    def test_designing(self):
        report = tilesift.game.balance(games=5, **RULES)
        self.assertWritesAsProgram(report, "balance", "--games", 5)
        self.assertEqual([type(cell) for cell in next(iter(report))], [str, int, *[float] * 5])
        self.assertWritesAsProgram(tilesift.game.playability(games=5, **RULES), "playability", "--games", 5)
        for write, words in ((tilesift.game.tune, ["balance", "--tune"]), (tilesift.game.learn, ["learn"])):
            write("written.csv", quiet=True, **RULES)
            self.assertEqual(Path("written.csv").read_text(), self.output("game", *words, *OPTIONS))

    def test_errors(self):
        with self.assertRaisesRegex(tilesift.Error, "either"):
            tilesift.game.moves(**RULES)
        with self.assertRaisesRegex(TypeError, "did you mean 'games'"):
            tilesift.game.selfplay(game=3)
