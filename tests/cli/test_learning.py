"""Strategies, learned leave values, their files and their cache."""

import csv
import itertools
import os
import pty
import struct
import subprocess
from pathlib import Path

from support.games import EMPTY, GameTest
from support.harness import PROGRAM, lines, random_words

TILES = {"?": 2, "A": 9, "[CH]": 2, "O": 9, "Q": 1, "S": 4, "T": 9}
WORDS = "at ta to so as os oat oats chat chats taco toot toots stat stats oast achoo tacho tot tots sot sat"
ENDS, LAST = 1 << 23, 1 << 22


def read_klv(content):
    """Returns each leave's kinds of tile with its value, and the graph's lists of siblings."""
    node_count, = struct.unpack_from("<I", content)
    *nodes, leave_count = struct.unpack_from(f"<{node_count + 1}I", content, 4)

    def walk(index, leave):
        while index:
            node = nodes[index]
            yield from [(*leave, node >> 24)] if node & ENDS else []
            yield from walk(node % LAST, (*leave, node >> 24))
            index = 0 if node & LAST else index + 1

    ends = [index + 1 for index, node in enumerate(nodes) if node & LAST]
    values = struct.unpack(f"<{leave_count}f", content[4 * node_count + 8:])
    return list(walk(nodes[0] % LAST, ())), values, [tuple(nodes[start:end]) for start, end in zip(ends, ends[1:])]


class Learning(GameTest):
    def setUp(self):
        super().setUp()
        self.deal("A,9,1 CH,2,5 O,9,1 Q,1,10 S,4,1 T,9,1 ?,2,0", WORDS, "--rack-size", 4)

    def learn(self, *options):
        return self.output("game", "learn", *self.rules, *options)

    def moves(self, *options, **keywords):
        return self.output("game", "moves", *self.rules, "--position", f"{EMPTY} AQS?/", *options, **keywords)

    def selfplay(self, *options):
        return self.rows("game", "selfplay", *self.rules, "--games", 40, "--seed", 1, *options)

    def test_both_files_have_every_leave_that_the_bag_allows(self):
        bag = [kind for kind, copies in enumerate(TILES.values()) for _ in range(copies)]
        wanted = sorted({leave for size in (1, 2, 3) for leave in itertools.combinations(bag, size)})
        header, *rows = csv.reader(self.learn("--games", 80).splitlines())
        self.assertEqual(header, ["leave", "value"])
        self.assertEqual([row[0] for row in rows], ["".join(list(TILES)[kind] for kind in leave) for leave in wanted])
        self.learn("--games", 80, "-o", "l.klv2")
        leaves, values, lists = read_klv(Path("l.klv2").read_bytes())
        self.assertEqual(leaves, wanted)
        self.assertEqual([f"{value:.3f}" for value in values], [row[1] for row in rows])
        self.assertEqual(len(set(lists)), len(lists))

    def test_values_follow_the_seed_and_not_the_threads(self):
        self.assertEqual(self.learn("-T", 1), self.learn("-T", 3))
        self.assertNotEqual(self.learn("--games", 80, "--seed", 1), self.learn("--games", 80, "--seed", 2))

    def test_values_are_alike_on_every_machine(self):
        values = dict(csv.reader(self.learn("--games", 80).splitlines()))
        self.assertEqual([values[leave] for leave in ("?", "Q", "AST")], ["19.727", "-17.975", "10.420"])

    def test_learned_is_what_learn_writes_by_default(self):
        for name in ("l.csv", "l.klv2", "l.klv2.zst"):
            self.learn("-o", name)
            self.assertEqual(self.moves("--leaves", name), self.moves("--strategy", "learned"))
        self.assertEqual(self.selfplay("--strategy", "learned,leaves", "--leaves", "l.csv"),
                         self.selfplay("--strategy", "learned"))

    def test_each_player_has_a_strategy(self):
        self.assertEqual(self.selfplay("--strategy", "score"), self.selfplay())
        mixed = self.selfplay("--strategy", "learned,score")
        self.assertEqual(self.selfplay("--strategy", "learned", "--strategy", "score"), mixed)
        swapped = self.selfplay("--strategy", "score,learned")
        points = [sum(int(row[2]) for row in rows) for rows in (mixed[::2] + swapped[1::2], mixed[1::2] + swapped[::2])]
        self.assertGreater(*points)

    def test_the_default_depends_on_the_command(self):
        self.assertEqual(self.output("game", "moves", "g.json"), self.output("game", "moves", "g.json", "--strategy", "score"))
        self.assertIn("equity", self.output("game", "moves", "g.json", "--strategy", "learned"))
        self.assertIn("equity", self.output("game", "play", "g.json", stdin="hint"))
        self.assertNotIn("equity", self.output("game", "play", "g.json", "--strategy", "score", stdin="hint"))
        self.play("pass")
        self.audited_record()
        analyse = ["game", "analyse", "g.gcg", *self.rules]
        self.assertEqual(self.output(*analyse), self.output(*analyse, "--strategy", "learned"))
        self.assertNotEqual(self.output(*analyse), self.output(*analyse, "--strategy", "score"))

    def test_contradictions(self):
        self.save("l", "S,1")
        for command in (["selfplay", *self.rules], ["moves", "g.json"], ["play", "g.json", "pass"]):
            for options, saying in ((["leaves"], "name a file with --leaves"),
                                    (["learned", "--leaves", "l"], "no use for --leaves"),
                                    (["score,score,score"], "has 3 names"), (["learnt"], "learned"), (["score,"], "strategy")):
                self.refused("game", *command, "--strategy", *options, saying=saying)

    def test_rules_that_no_file_can_hold(self):
        for options, saying in ((["--rack-size", 1], "no leaves"), (["--tiles", "english", "--rack-size", 10], "50 million"),
                                (["--games", 0], "--games"), (["-o", "words"], "words"), (["-o", "l.klv"], ".klv2"),
                                (["-o", "l.kbwg"], ".klv2")):
            self.refused("game", "learn", *self.rules, *options, saying=saying)

    def test_odd_rules(self):
        many = [chr(0x4E00 + index) for index in range(250)]
        for tiles, words, rack_size, players in (
                ([f"{tile},1,1" for tile in many], [a + b for a, b in zip(many, many[1:])], 3, "A,B,C"),
                (["A,2,1"], ["aa"], 2, "A"), (["A,3,1"], ["aa"], 2, "A"), (["A,2,1", "T,1,1"], ["at"], 1, "A,B"),
                (["=,5,1", "+,5,1", "A,5,1"], ["a+a", "a=a"], 3, "A,B")):
            self.rules = ["--tiles", self.save("t.csv", lines(["tile,count,points", *tiles])), "--rack-size", rack_size,
                          "--board", self.save("b", "....\n" * 4), "--lexicon", self.save("words", lines(words))]
            played = self.selfplay("--players", players, "--strategy", "learned")
            self.assertEqual(len(played), 40 * len(players.split(",")))
            for name in ("l.csv", "l.klv2") if rack_size > 1 else ():
                self.learn("-o", name)
                self.assertEqual(self.selfplay("--players", players, "--leaves", name), played)

    def test_analyse_shows_its_learning_though_its_rows_go_to_the_terminal(self):
        words = self.save("many", lines(random_words(60000)))
        record = self.save("r.gcg", ">A: AEINRST - +0 0\n")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen([PROGRAM, "game", "analyse", record, "--lexicon", words, "--threads", "1"], stdout=terminal,
                              stderr=terminal, env={**os.environ, "TERM": "xterm", "XDG_CACHE_HOME": os.getcwd()}) as process:
            os.close(terminal)
            shown = b""
            while b" games/s" not in shown and b"basis" not in shown:
                shown += os.read(screen, 200)
            process.kill()
        self.assertRegex(shown, rb"%.* games/s")

    def test_nothing_is_learned_from_a_handful_of_turns(self):
        self.deal("english", " ".join([WORDS, *random_words(30000)]), "--rack-size", 20)
        best, = self.rows("game", "moves", *self.rules, "--position", f"{EMPTY} AOSTQ/", "--strategy", "learned", "--top", 1)
        self.assertNotEqual(best[3], "")
        self.assertEqual(best[4], best[2] + ".000")

    def test_the_cache_changes_nothing(self):
        def advice(cache, *options):
            return self.moves("--strategy", "learned", *options, env={"XDG_CACHE_HOME": str(Path(cache).absolute())})

        wanted = advice("cache")
        stored, = Path("cache/tilesift").iterdir()
        content, inode = stored.read_bytes(), stored.stat().st_ino
        self.assertEqual((advice("cache"), stored.stat().st_ino), (wanted, inode))
        for damaged in (b"", content[:-1], bytes([content[0] ^ 1]) + content[1:]):
            stored.write_bytes(damaged)
            self.assertEqual((advice("cache"), stored.read_bytes()), (wanted, content))
        self.assertEqual(advice("words/cache"), wanted)
        for options in (["--bonus", 9], ["--rack-size", 5], ["--board", self.save("b", lines(["." * 15] * 15))]):
            self.assertEqual(advice("cache", *options), advice("words/cache", *options))
        for name, old, new in (("words", "toots\n", ""), ("t.csv", "Q,1,10", "Q,1,9")):
            self.save(name, Path(name).read_text().replace(old, new))
            self.assertEqual(advice("cache"), advice("words/cache"))
        self.assertEqual(len(list(stored.parent.iterdir())), 6)
