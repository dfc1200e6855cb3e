"""Files that each format stored. They must open in every release, so they are never changed or made again."""

import json
import shutil
from pathlib import Path

from support.harness import FIXTURES, ProgramTest

STORED = FIXTURES / "format-1"


class FormatOne(ProgramTest):
    def test_summaries(self):
        wanted = json.loads((STORED / "summary.json").read_text())
        for parts in (["summary.json"], ["shard-1.json", "shard-2.json"]):
            merged = json.loads(self.output("merge", "--json", *(STORED / part for part in parts)))
            self.assertEqual({key: merged[key] for key in wanted}, wanted)

    def test_summary_with_weights_and_letters(self):
        wanted = json.loads((STORED / "summary-weighted.json").read_text())
        merged = json.loads(self.output("merge", "--json", STORED / "summary-weighted.json"))
        self.assertEqual({key: merged[key] for key in wanted}, wanted)
        self.assertIn("\nCH,40000000000,", self.output("merge", "--letters", STORED / "summary-weighted.json"))

    def test_packed_list(self):
        self.assertEqual(self.first_column("score", STORED / "packed.zst"), (STORED / "words.txt").read_text().split())

    def test_tile_set_and_boards(self):
        self.assertEqual(self.output("word", "--tiles", STORED / "tiles.csv", "chaña", "ĉe", "qat"), "15\n6\n3\n")
        self.assertEqual(self.output("darts", "count", "--board", STORED / "dartboard.txt"), "30\n")
        self.run_program("game", "audit", "--board", STORED / "board.txt", "--tiles", STORED / "tiles.csv", STORED / "game.gcg")

    def test_saved_game_finds_its_lexicon_beside_it(self):
        for name in ("game.json", "words.txt"):
            shutil.copy(STORED / name, name)
        shown = json.loads(self.output("game", "show", "game.json", "--json"))
        self.assertEqual(shown["position"], "7/7/2[CH]E3/AÑA4/2S4/2E4/7 AAEHT/?EEST 0/40 0")
        self.assertIn("José M played", self.output("game", "play", "game.json", "best"))

    def test_saved_game_keeps_a_lexicon_that_is_now_read_otherwise(self):
        for name in ("game-joined.json", "joined.csv"):
            shutil.copy(STORED / name, name)
        self.assertNotIn("word", self.first_column("score", "joined.csv"))
        self.assertIn("Ann played", self.output("game", "play", "game-joined.json", "best"))

    def test_later_formats_are_refused_rather_than_misread(self):
        self.save("later.json", '{"format": 99}')
        self.save("later.txt", "# tilesift format 99\n")
        for command in ("merge later.json", "game show later.json", "tiles later.txt", "darts count --board later.txt",
                        "game audit later.txt --board later.txt"):
            self.refused(*command.split(), saying="format 99, from a later release")


class FormatTwo(ProgramTest):
    def test_packed_list(self):
        self.assertEqual(self.first_column("score", FIXTURES / "format-2" / "packed.zst"),
                         (STORED / "words.txt").read_text().split())

    def test_saved_game_remembers_how_to_read_its_lexicon(self):
        for name in ("game.json", "words.csv"):
            shutil.copy(FIXTURES / "format-2" / name, name)
        self.assertIn("Ann played", self.output("game", "play", "game.json", "best"))
        saved = json.loads(Path("game.json").read_text())
        self.assertEqual((saved["format"], saved["list_field"]), (3, "form"))
