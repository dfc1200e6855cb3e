"""What the tests of the game commands share."""

import json
from pathlib import Path

from support.harness import ProgramTest, lines, random_words

EMPTY = "/".join(["15"] * 15)
WORDS = " ".join(word[:4] for word in random_words(9000))


class GameTest(ProgramTest):
    def deal(self, tiles, words, *options, players="A,B", seed=1):
        Path("g.json").unlink(missing_ok=True)
        self.rules = ["--tiles", self.save("t.csv", "tile,count,points\n" + lines(tiles.split())) if "," in tiles else tiles,
                      "--lexicon", self.save("words", lines(words.split())), *options]
        self.run_program("game", "new", "g.json", "--players", players, "--seed", seed, *self.rules)

    def play(self, *moves):
        return [self.output("game", "play", "g.json", move) for move in moves]

    def state(self):
        return json.loads(self.output("game", "show", "g.json", "--json"))

    def scores(self):
        return [player["score"] for player in self.state()["players"]]

    def audited_record(self):
        record = self.output("game", "show", "g.json", "--gcg")
        self.run_program("game", "audit", *self.rules, self.save("g.gcg", record))
        return record

    def deal_until(self, racks, *arguments):
        for seed in range(500):
            self.deal(*arguments, seed=seed)
            if [player["rack"] for player in self.state()["players"]] == racks:
                return
        self.fail("no seed deals those racks")
