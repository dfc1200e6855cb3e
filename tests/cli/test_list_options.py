"""--separator and --skip-last, and the --list- twin of every input option."""

import json
import re
import shlex
from pathlib import Path

from cli.test_containers import zipped
from cli.test_workbooks import cell, column, sheet, workbook
from support.harness import ProgramTest, lines

WORDS = ["otter", "heron"]
INPUT = lines(["badger", *WORDS, "vole"])
DOUBTFUL = "Animal;Tier\notter;Otter\nbadger;Dachs\nheron;Reiher\n"
AFFIXES = ("list.rules", "NEEDAFFIX R\nSFX R Y 1\nSFX R 0 er .\n")
# Each list gives WORDS with its options.
CASES = (
    ("otter heron\n", {"format": "words"}),
    ("word,other\nvole,otter\nbadger,heron\n", {"field": "other"}),
    ("1:otter\n2:heron\n", {"separator": ":", "field": 2}),
    ("otter\ta,b\nheron\tc,d\n", {"separator": "tab", "skip": 0}),
    (lines(WORDS).encode("utf-16-be"), {"encoding": "UTF-16BE"}),
    ("<otter> vole\n<heron> vole\n", {"extract": "<(.*)>"}),
    (zipped({"a": "vole\n", "b": lines(WORDS)}), {"member": "b"}),
    (workbook(sheet(column(cell("vole"))), sheet(column(*map(cell, WORDS)))), {"sheet": 2}),
    (lines(["vole", *WORDS]), {"skip": 1}),
    (lines([*WORDS, "vole", "badger", ""]), {"skip-last": 2}),
    ("# otter\n# heron\n", {"extract": "\\w+", "keep-comments": None}),
    ("2\nott/R\nheron\n", {"affixes": AFFIXES[0]}),
)
NAMES = {name: value for _, options in CASES for name, value in options.items()}


def typed(options, prefix="--"):
    return [word for name, value in options.items() for word in (prefix + name, value) if word is not None]


class Twins(ProgramTest):
    def test_each_input_option_has_one(self):
        def names(group, *command):
            shown = self.output(*command, "--help-all").split(f"\n{group}:")[1].split("\n\n")[0]
            return set(re.findall(r"^ +--([\w-]+)", shown, re.M))

        self.assertEqual(names("Input", "score") - {"shard"}, set(NAMES))
        for twins in (names("Other lists", "score"), names("Answers", "word"), names("Rules", "game", "new")):
            self.assertLessEqual({f"list-{name}" for name in NAMES}, twins)

    def test_a_twin_reads_as_its_option_does(self):
        self.save(*AFFIXES)
        self.run_program("game", "new", "plain.json", "--players", "A,B", "--lexicon", self.save("plain", lines(WORDS)))
        wanted = json.loads(Path("plain.json").read_text())["lexicon_checksum"]
        for number, (content, options) in enumerate(CASES):
            with self.subTest(options):
                twins = ("--lexicon", self.save("list", content), *typed(options, "--list-"))
                self.assertEqual(self.first_column("score", "list", *typed(options)), WORDS)
                self.assertEqual(self.first_column("score", *twins, stdin=INPUT), WORDS)
                self.run_program("game", "new", f"{number}.json", "--players", "A,B", *twins)
                self.assertEqual(json.loads(Path(f"{number}.json").read_text())["lexicon_checksum"], wanted)
                self.run_program("game", "moves", f"{number}.json")
                self.refused("game", "moves", f"{number}.json", *twins, saying="a saved game has its own")

    def test_a_twin_needs_a_list(self):
        self.save("game.gcg", "#player1 a A\n#player2 b B\n")
        for name, value in NAMES.items():
            for command in (("score",), ("game", "audit", "game.gcg")):
                self.refused(*command, *typed({name: value}, "--list-"), stdin=INPUT, saying=f"--list-{name} has no LIST")

    def test_one_container_among_the_lists_is_enough(self):
        plain = ("--exclude", self.save("plain", "otter\n"))
        for content, options in CASES[6:8]:
            twin = typed(options, "--list-")
            self.save("list", content)
            self.assertEqual(self.first_column("score", *plain, "--lexicon", "list", *twin, stdin=INPUT), ["heron"])
            self.run_program("score", *plain, "--against", "list", "--columns", "anagrams", *twin, stdin=INPUT)
            self.refused("score", *plain, *twin, "list", saying=twin[0])
            self.refused("game", "new", "game.json", "--players", "A,B", "--lexicon", "plain", *twin, saying=twin[0])

    def test_an_offer_for_a_list_can_be_pasted(self):
        self.save("cards.csv", DOUBTFUL)
        for command in ("score", "game selfplay"):
            words = (*command.split(), "--lexicon", "cards.csv")
            offers = re.findall(r"^  (--.*)", self.messages(*words, stdin=INPUT, status=2), re.M)
            self.assertGreater(len(offers), 1)
            for offer in offers:
                self.run_program(*words, *shlex.split(offer, comments=True), stdin=INPUT)


class Others(ProgramTest):
    def test_help_names_every_format(self):
        names = self.messages("score", "--format", "0" * 20, status=2).split("choose from ")[1].strip().split(", ")
        self.assertIn(f"{', '.join(names[:-1])} or {names[-1]}", " ".join(self.output("score", "--help-all").split()))

    def test_keep_adds_up_and_all_may_stand_beside_names(self):
        table = "word,count,pos\notter,3,noun\n"
        for fields in (("count", "pos"), ("all", 3), ("pos", "all")):
            shown = self.output("score", "--columns", "word", *(f"--keep={field}" for field in fields), stdin=table)
            self.assertEqual(sorted(shown.splitlines()[0].split(",")), ["count", "pos", "word"], fields)

    def test_shards_that_were_read_otherwise_do_not_merge(self):
        self.save("list", "word,n\notter,1\nheron,2\nvole,3\n")
        self.save("list.zip", zipped({"a": Path("list").read_text()}))
        self.save("list.xlsx", CASES[7][0])
        common = ("stats", "--json", "list", "--lexicon", "list.zip", "--exclude", "list.xlsx")
        self.run_program(*common, "--shard", "1/2", "-o", "1.json")
        for option in ("separator ,", "skip-last 0", "list-separator ,", "list-extract \\w+", "list-member a", "list-sheet 1",
                       "list-skip 1", "list-skip-last 0", "list-keep-comments"):
            with self.subTest(option):
                self.run_program(*common, "--shard", "2/2", "-o", "2.json", *f"--{option}".split())
                self.refused("merge", "1.json", "2.json", saying="reading")
