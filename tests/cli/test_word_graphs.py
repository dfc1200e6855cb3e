"""Reading and writing .kwg files, against a naive reader and writer."""

import gzip
import itertools
import os
import random
import signal
import struct
import subprocess
import zipfile
from pathlib import Path

from support.harness import FIXTURES, PROGRAM, ProgramTest, caps_memory, lines, random_words, through

ENDS_WORD, LAST = 1 << 23, 1 << 22
STORED = FIXTURES / "word-graphs"


def node(tile, children=0, flags=0):
    return tile << 24 | flags | children


def packed(*nodes):
    return struct.pack(f"<{len(nodes)}I", *nodes)


def root(children):
    return node(0, children, LAST)


def siblings(nodes, index):
    while index:
        yield nodes[index]
        index = 0 if nodes[index] & LAST else index + 1


def paths(nodes, parent, before=()):
    for each in siblings(nodes, parent % LAST):
        path = (*before, each >> 24)
        if each & ENDS_WORD:
            yield path
        yield from paths(nodes, each, path)


def gaddag_of(words):
    return sorted(word[:cut][::-1] + ((0, *word[cut:]) if word[cut:] else ())
                  for word in words for cut in range(1, len(word) + 1))


def branches(words):
    """Each first tile, whether it is a word, and what follows it."""
    for tile, group in itertools.groupby(sorted(words), key=lambda word: word[0]):
        rests = [word[1:] for word in group]
        yield tile, () in rests, tuple(filter(None, rests))


def trie_of(words):
    """A file with only a DAWG, in which nothing is shared."""
    nodes = [0]

    def add(words):
        found, first = list(branches(words)), len(nodes)
        nodes.extend([0] * len(found))
        for place, (tile, ends, rests) in enumerate(found):
            nodes[first + place] = node(tile, add(rests), ends * ENDS_WORD | (place == len(found) - 1) * LAST)
        return first if found else 0

    nodes[0] = root(add(words))
    return packed(*nodes)


def min_nodes(*roots):
    lists, waiting = set(), list(roots)
    while waiting:
        found = tuple(branches(waiting.pop()))
        if found not in lists:
            lists.add(found)
            waiting += [rests for _, _, rests in found]
    return 2 + sum(map(len, lists - {each[cut:] for each in lists for cut in range(1, len(each))}))


def english(*words):
    return trie_of([tuple(ord(letter) - 64 for letter in word) for word in words])


def vast(length, stem=0):
    """Every string of A and B of this length, after `stem` times A."""
    return packed(root(1), *(node(1, place + 2, LAST) for place in range(stem)),
                  *(node(tile, stem + 2 * place + 3 if place + 1 < length else ENDS_WORD, (tile == 2) * LAST)
                    for place in range(length) for tile in (1, 2)))


def of_digits(places, more):
    """Every string of this many of the first ten tiles, and the word K if there is one `more`."""
    def level(place):
        return [node(tile, 10 * place + 11 + more if place + 1 < places else ENDS_WORD) for tile in range(1, 11)]
    levels = [level(0) + [node(11, ENDS_WORD)] * more, *map(level, range(1, places))]
    return packed(root(1), *(each | LAST * (each == row[-1]) for row in levels for each in row))


class Properties(ProgramTest):
    def test_random_lexicons(self):
        letters = [*"ABCDEFGHIJKLMNOPQRSTUVWXYZÑÄŻЖΩ#\"", *map(chr, range(0x4E00, 0x4F00))]
        for seed in range(30):
            with self.subTest(seed=seed):
                pick = random.Random(seed)
                size = (1, 2, 5, 26, 33, 250)[seed % 6]
                names = pick.sample(letters[:max(size, 33)], size)
                for place in pick.sample(range(size), size // 3):
                    names[place] = pick.choice(names)[0] + pick.choice(names) + "·" * pick.randint(0, 1)
                self.check_lexicon(pick, list(dict.fromkeys(names)))

    def check_lexicon(self, pick, names):
        def quoted(text):
            return '"' + text.replace('"', '""') + '"'

        def spelled(text):
            if not text:
                return ()
            name = max(filter(text.startswith, names), key=len)
            return (names.index(name) + 1, *spelled(text[len(name):]))

        def spells(text):
            try:
                return bool(spelled(text))
            except ValueError:
                return False

        rules = ("--tiles", self.save("set.csv", lines(["tile,count,points", *(f"{quoted(name)},3,1" for name in names)])))
        parts = ["".join(pick.choices(names, k=pick.choice((1, 1, 2, 3, 9, 20)))) for _ in range(12)]
        entries = [names[-1], *filter(spells, ("".join(pick.choices(parts, k=pick.randint(1, 3))) for _ in range(40)))]
        longest = pick.choice((15, 16, 40, 64))
        words = sorted({word for word in map(spelled, entries) if len(word) <= longest})
        self.run_program("pack", self.save("list", lines(entries)), "--format", "lines", "--keep-comments", *rules,
                         "--min-length", 1, "--max-length", longest, "-T", pick.randint(1, 4), "--to", "kwg", "-o", "w.kwg")
        nodes = [each for each, in struct.iter_unpack("<I", Path("w.kwg").read_bytes())]
        self.assertEqual([each >> 22 for each in nodes[:2]], [1, 1])
        self.assertEqual(list(paths(nodes, nodes[0])), words)
        self.assertEqual(list(paths(nodes, nodes[1])), gaddag_of(words))
        self.assertEqual(len(nodes), min_nodes(words, gaddag_of(words)))
        wanted = [["".join(names[tile - 1] for tile in word), str(len(word))] for word in words]
        for name in ("w.kwg", self.save("trie.kwg", trie_of(words))):
            self.assertEqual(self.rows("score", name, *rules, "--columns", "word,length"), wanted)


class Reading(ProgramTest):
    WORDS = ["AT", "JAZZ", "QUIZ", "TEA"]

    def setUp(self):
        super().setUp()
        self.graph = english(*self.WORDS)
        self.save("w.kwg", self.graph)

    def test_the_stored_graph(self):
        self.assertEqual(self.first_column("score", STORED / "catalan.kwg", "--tiles", "catalan"),
                         (STORED / "catalan.txt").read_text().split())
        self.assertIn("tiles 1 to 26 as A to Z", self.messages("score", STORED / "catalan.kwg", "--tiles", "catalan"))

    def test_names_compression_and_archives(self):
        with zipfile.ZipFile("all.zip", "w") as archive:
            for name, content in {"a.kwg": self.graph, "b.txt": "ox\n", "c.kwg.gz": gzip.compress(self.graph)}.items():
                archive.writestr(name, content)
        names = [self.save("W.KWG.zst", through("zstd", self.graph)), "all.zip", self.save("none.kwg", packed(root(0))), "w.kwg"]
        self.assertEqual(self.first_column("score", *names), self.WORDS * 2 + ["ox"] + self.WORDS * 2)

    def test_a_root_that_looks_like_gzip(self):
        graph = packed(root(0x8B1F), *[0] * 0x8B1E, node(1, 0, ENDS_WORD | LAST))
        for content in (graph, gzip.compress(graph)):
            self.assertEqual(self.first_column("score", self.save("g.kwg", content)), ["A"])

    def test_wherever_a_list_is_taken(self):
        self.assertEqual(self.first_column("score", "--lexicon", "w.kwg", "--list-format", "csv", stdin="ox\ntea\n"), ["tea"])
        self.assertEqual(self.first_column("score", "--exclude", "w.kwg", stdin="ox\ntea\n"), ["ox"])
        self.save("w.txt", lines(self.WORDS))
        for command in ("stats --json", "score --keep 1 --columns line,word", "score --keep all", "score --skip 1",
                        "score --extract ^(.A)", "game selfplay --seed 1 --games 3 --lexicon"):
            self.assertEqual(self.output(*command.split(), "w.kwg"), self.output(*command.split(), "w.txt"), command)

    def test_shards_join_up(self):
        names = [self.save("v.kwg", vast(15)), "w.kwg"]
        whole = self.output("score", *names)
        self.assertEqual(whole.count("\n"), 1 + 2**15 + len(self.WORDS))
        self.assertSameBytes("".join(self.output("score", *names, "--shard", f"{k}/5") for k in range(1, 6)), whole)

    def test_damage_is_found_before_any_word(self):
        word = node(1, 0, ENDS_WORD)
        for content, saying in [
            (b"", "an empty file"),
            (self.graph[:-1], "cut short within a node"),
            (self.graph[:-4], "points past the end"),
            (b"jazz\nquiz\n", "not a word graph"),
            (packed(root(1)) + bytes(17 << 20), "larger than a word graph"),
            (packed(root(1), word), "siblings past the end"),
            (packed(root(1), word, node(2, 1, LAST)), "node 2 closes a cycle"),
            (packed(root(1), word, word | LAST), "node 2 is out of order"),
            (packed(root(1), word, node(2, 0, LAST)), "node 2 leads to no word"),
            (packed(root(2), root(0), node(0, 0, ENDS_WORD | LAST)), "node 2 has no tile"),
            (packed(root(1), word, node(27, 0, ENDS_WORD | LAST)), "tile 27, but the set has only 26; give the set"),
            (packed(root(2), root(3), word | LAST, node(1, 3, LAST)), "node 3 closes a cycle"),
            (packed(root(2), root(9), word | LAST), "node 1 points past the end"),
            (packed(root(0), root(2), word | LAST), "no DAWG"),
            (vast(1001), "over 1000 tiles"),
            (through("zstd", self.graph)[:-5], "zstd"),
        ]:
            done = self.run_program("score", "--no-header", self.save("bad.kwg", content), status=2)
            self.assertRegex(done.stderr.decode(), f"bad.kwg: .*{saying}")
            self.assertEqual(done.stdout, b"")

    def test_tiles_that_text_would_join(self):
        self.save("ch.kwg", trie_of([(1, 4), (1, 9, 3, 9)]))
        self.refused("score", "ch.kwg", "--tiles", "spanish", saying="ch.kwg:2: as text, the word AHCH would not")
        self.save("marks.csv", "tile,count,points\nE,1,1\nÉ,1,1\n\u0301,1,1\n")
        self.refused("score", self.save("e.kwg", trie_of([(1, 3)])), "--tiles", "marks.csv", saying="from E on")

    def test_a_graph_without_its_name(self):
        self.run_program("pack", self.save("list", lines(random_words(200))), "--to", "kwg", "-o", "big.kwg")
        self.refused("score", stdin=Path("big.kwg").read_bytes(), saying="only from a file named .kwg")

    @caps_memory
    def test_a_vast_graph_streams(self):
        self.save("v.kwg", vast(29, stem=971))
        done = self.shell("ulimit -v 300000; tilesift score -q -T 2 v.kwg | head -c 350M | tail -c 3000")
        self.assertRegex(done.stdout, "\n[AB]{1000},,,too_long\n")

    def test_over_a_billion_words_are_refused_before_the_first(self):
        self.save("v.kwg", of_digits(9, more=0))
        self.assertEqual(self.shell("tilesift score -q v.kwg --to words | head -1").stdout, "AAAAAAAAA\n")
        for graph in (of_digits(9, more=1), vast(32), vast(64), vast(1000)):
            self.save("v.kwg", graph)
            for command in ("score", "score w.kwg --lexicon", "game selfplay --lexicon"):
                self.refused(*command.split(), "v.kwg", saying="v.kwg: the word graph holds over a billion words")

    def test_a_vast_graph_can_be_interrupted(self):
        self.save("v.kwg", vast(29, stem=31))
        for command in ("stats -o out", "pack --to kwg -o out.kwg"):
            with subprocess.Popen([PROGRAM, *command.split(), "v.kwg"], stderr=subprocess.PIPE) as child:
                child.stderr.readline()
                child.send_signal(signal.SIGTERM)
                self.assertEqual(child.wait(60), -signal.SIGTERM)
            self.assertEqual(sorted(os.listdir()), ["v.kwg", "w.kwg"])


class Writing(ProgramTest):
    def graph(self, *words, **options):
        return self.run_program("pack", *words, "--to", "kwg", "-o", "-", **options).stdout

    def test_the_bytes_depend_on_neither_order_nor_threads(self):
        words = random_words(20000)
        wanted = self.graph("-", "-T", 1, stdin=lines(words))
        self.assertSameBytes(self.graph("-", "-T", 5, stdin=lines(sorted(words * 2))), wanted)
        self.assertSameBytes(self.graph(self.save("w.kwg", wanted)), wanted)

    def test_options_and_the_note(self):
        self.save("t.csv", "n,name\n1,zzzz\n2,a\n3,Tea\n4,tea\n5,it's\n6,quizzes\n")
        said = self.messages("pack", "t.csv", "--field", "name", "--max-length", 4, "--to", "kwg", "-o", "w.kwg.zst")
        self.assertIn("left out 3 entries that cannot be spelled in 2 to 4 tiles", said)
        self.assertEqual(self.first_column("score", "w.kwg.zst"), ["TEA", "ZZZZ"])

    def test_a_failure_spares_the_files(self):
        self.save("w.kwg", english("OX"))
        tiles = self.save("set.csv", "tile,count,points\nO,1,1\nX,1,1\n")
        pick = random.Random(1)
        unlike = lines("".join(pick.choices("abcdefghijklmnopqrstuvwxyz", k=64)) for _ in range(2500))
        self.refused("pack", "-", "--to", "kwg", "-o", "w.kwg", "--max-length", 64, stdin=unlike, saying="can hold 4194304")
        self.refused("pack", "-", "--to", "kwg", "-o", "w.kwg", stdin="a\n", saying="no word for a graph")
        self.refused("pack", "w.kwg", "--to", "kwg", "-o", "w.kwg", saying="input")
        self.refused("pack", "-", "--to", "kwg", "--tiles", tiles, "-o", tiles, stdin="ox\n", saying="input")
        self.refused("pack", "w.kwg", "--to", "kwg", saying="-o FILE.kwg")
        self.refused("pack", "w.kwg", "--to", "kwf", "-o", "x", saying="kwg")
        self.assertEqual((sorted(os.listdir()), Path("w.kwg").read_bytes()), (["set.csv", "w.kwg"], english("OX")))

    def test_nothing_misleads_in_silence(self):
        self.save("list", "ox\n")
        self.save("w.kwg", english("OX"))
        for option in ("--tiles=french", "--max-length=7", "--keep-comments", "--skip=0"):
            self.refused("pack", "list", option, "-o", "p.zst", saying="needs --to kwg")
        for command, saying in {"list -o p.kwg": "add --to kwg", "w.kwg -o p.kwg": "no engine can load it",
                                "w.kwg -o p.zst": "FILE.kwg.zst", "list --to kwg -o p.bin": "FILE.kwg"}.items():
            self.assertRegex(self.messages("pack", *command.split()), f"warning: .*{saying}")
        self.assertEqual(self.messages("pack", "w.kwg", "-o", "p.kwg.zst"), "")
        self.assertEqual(self.first_column("score", "p.kwg.zst"), ["OX"])
