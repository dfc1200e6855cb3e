"""What it means to give an option again."""

import json
from pathlib import Path

from cli.test_containers import zipped
from support.harness import ProgramTest, offers_in


class Lists(ProgramTest):
    def assertAddsUp(self, command, option, first, second, **options):
        both = self.output(*command, option, first, option, second, **options)
        self.assertEqual(both, self.output(*command, option, f"{first},{second}", **options))
        self.assertNotEqual(both, self.output(*command, option, second, **options))

    def test_two_are_as_one_with_a_comma(self):
        self.save("list", "quiz\nox\na\nit's\nat\nox\n")
        self.assertAddsUp(("score", "list"), "--columns", "score", "word")
        self.assertAddsUp(("score", "list"), "--sort", "length:desc", "word")
        self.assertAddsUp(("score", "list"), "--only", "too_short", "ok")
        self.assertAddsUp(("check", "list"), "--ignore", "duplicate", "too_short", status=1)
        self.assertAddsUp(("darts", "route", 52), "--prefer", "D18", "D20")

    def test_a_column_that_is_named_again_is_shown_once(self):
        for options, wanted in (("--columns word --columns Word,score", "word,score\nox,9\n"),
                                ("--columns word,word", "word,word\nox,ox\n"),
                                ("--columns word,word --to jsonl", '{"word":"ox"}\n')):
            self.assertEqual(self.output("score", *options.split(), stdin="ox\n"), wanted)

    def test_players(self):
        self.save("list", "ox\n")
        self.run_program("game", "new", "game.json", "--players", "Ann,Bo", "--players", "Cy", "--lexicon", "list")
        self.assertEqual(len(json.loads(self.output("game", "show", "game.json", "--json"))["players"]), 3)


class Members(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save("a.zip", zipped({"a,b.txt": "jazz\n", "a": "no\n", "b.txt": "za\n", "c.txt": "ox\n"}))

    def test_each_is_read_once_in_the_order_of_the_archive(self):
        self.assertEqual(self.first_column("score", "a.zip", "--member", "c*", "--member", "a,b.txt", "--member", "c.txt"),
                         ["jazz", "ox"])
        self.refused("score", "a.zip", "--member", "x", "--member", "y", saying="no member matches 'x' or 'y';")

    def test_of_a_lexicon(self):
        lexicon = ("--lexicon", "a.zip", "--list-member", "b.txt", "--list-member", "c.txt")
        self.assertEqual(self.first_column("score", *lexicon, stdin="jazz\nox\nza\n"), ["ox", "za"])
        self.run_program("game", "new", "game.json", "--players", "Ann,Bo", *lexicon)
        self.run_program("game", "play", "game.json", "pass")


class PicksAndSettings(ProgramTest):
    def test_two_values_for_a_pick_are_refused(self):
        for command, names in (
            ("score", "score length field sheet extract list-field list-sheet list-extract against"),
            ("stats", "weight"), ("check", "field"), ("darts count", "score"), ("darts sigma -", "field"),
            ("game selfplay", "lexicon list-field"), ("game play game.json", "lexicon"),
        ):
            for name in names.split():
                self.refused(*command.split(), f"--{name}", 7, f"--{name}=8", saying=f"--{name} is given twice, as '7' and '8'")

    def test_the_same_value_is_taken(self):
        done = self.run_program("score", "--length", 2, "--length", 2, "--to", "words", stdin="ox\njazz\n")
        self.assertEqual((done.stdout, done.stderr), (b"ox\n", b""))

    def test_a_setting_keeps_the_last(self):
        self.run_program("word", "-T", 1, "-T", 2, "--tiles", "french", "--tiles", "english", "-o", "a", "-o", "b", "ox")
        self.assertEqual({path.name: path.read_text() for path in Path().iterdir()}, {"b": "9\n"})

    def test_an_offer_may_follow_the_option_that_it_overrules(self):
        command = ("score", self.save("a.dic", "2\nox/S\nza\n"), "--format", "hunspell")
        offer, = offers_in(self.messages(*command, status=2))
        self.assertEqual(self.first_column(*command, *offer), ["ox", "za"])
