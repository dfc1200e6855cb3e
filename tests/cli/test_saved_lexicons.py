"""A saved game keeps its words: by the readings that it stores, or by its checksum if it is from before those."""

import json
import shutil
from pathlib import Path

from cli.test_containers import zipped
from support.harness import FIXTURES, ProgramTest, lines, random_words

GUESSED = FIXTURES / "guessed-lexicons"
CHANGED = "the lexicon has changed"


def stored(name="game.json"):
    return json.loads(Path(name).read_text())


def checksum(entries):
    state = 0xCBF29CE484222325
    for byte in lines(entries).encode():
        state = (state ^ byte) * 0x100000001B3 % 2**64
    return str(state)


class OlderGames(ProgramTest):
    """Release 1.1.0 made these games, and their lists of moves."""

    def setUp(self):
        super().setUp()
        shutil.copytree(GUESSED, ".", dirs_exist_ok=True)

    def adopt(self, lexicon, entries):
        """Makes a game of format 2 that read these entries."""
        changes = {"lexicon": lexicon, "lexicon_checksum": checksum(entries)}
        self.save("game.json", json.dumps({**stored("game-titled.json"), **changes}))

    def test_each_keeps_its_words_also_when_it_is_saved_again(self):
        games = sorted(Path().glob("game-*.json"))
        self.assertEqual(len(games), 14)
        for game in games:
            with self.subTest(game.name):
                wanted = Path("polish-moves.csv" if "polish" in game.name else "moves.csv").read_text()
                before = stored(game)["lexicon_checksum"]
                self.assertEqual(self.output("game", "moves", game, "--top", 5), wanted)
                for _ in range(2):
                    self.run_program("game", "play", game, "pass")
                self.assertEqual(self.output("game", "moves", game, "--top", 5), wanted)
                self.assertEqual(stored(game)["lexicon_checksum"], before)

    def test_only_a_game_whose_words_the_reader_gives_takes_the_new_format(self):
        self.adopt(self.save("plain.txt", "at\nox\n"), ["at", "ox"])
        for game, wanted in (("game.json", 3), ("game-code-pages.json", 2)):
            self.run_program("game", "play", game, "pass")
            self.assertEqual(stored(game)["format"], wanted)

    def test_a_changed_lexicon_is_refused(self):
        content = Path("code-pages.txt").read_bytes()
        for changed in (b"zoo\n" + content, content + b"zoo\n", content.replace(b"tea", b"tee"), b"", b"\x1f\x8b cut"):
            self.save("code-pages.txt", changed)
            self.refused("game", "moves", "game-code-pages.json", saying=CHANGED)

    def test_an_archive_of_many_tables_beside_prose(self):
        words = random_words(3000)
        tables = {f"{n}.csv": "id,word\n#0,zoo\n" + lines(f"1,{word}" for word in words[n::30]) for n in range(30)}
        self.adopt(self.save("all.zip", zipped({"about": "the words are here\n" * 6, **tables})),
                   ["the"] * 6 + [word for n in range(30) for word in words[n::30]])
        self.run_program("game", "moves", "game.json")
        self.save("all.zip", zipped(tables))
        self.refused("game", "moves", "game.json", saying=CHANGED)

    def test_an_archive_whose_members_all_differ(self):
        words = [word for word in random_words(400) if "'" not in word][:200]
        forms = ("1,{},x", "{} is a word, and more", "2;3;{}", "4 {}", "| 5 | {} |")
        members = {f"{n}": "Some words of ours\n" + lines(map(form.format, words[n::5])) for n, form in enumerate(forms)}
        self.adopt(self.save("all.zip", zipped(members)), [word for n in range(5) for word in words[n::5]])
        self.run_program("game", "play", "game.json", "pass")
        self.assertEqual(stored()["format"], 2)


class FormatThree(ProgramTest):
    def begin(self, lexicon, *options):
        Path("game.json").unlink(missing_ok=True)
        self.run_program("game", "new", "game.json", "--players", "A,B", "--seed", 2, "--lexicon", lexicon, *options)

    def test_the_stored_file(self):
        shutil.copytree(FIXTURES / "format-3", ".", dirs_exist_ok=True)
        before = stored()
        self.assertEqual(self.output("game", "moves", "game.json", "--top", 5), (GUESSED / "moves.csv").read_text())
        self.run_program("game", "play", "game.json", "pass")
        for member in ("format", "readings", "list_member", "list_skip_last", "lexicon_checksum"):
            self.assertEqual(stored()[member], before[member])

    def test_every_option_is_remembered(self):
        for content, options in (
            ("x\n#a\tcafé\n#b\tox\nend\tend\n".encode("cp1252"),
             ("--list-format", "csv", "--list-separator", "\t", "--list-field", 2, "--list-skip", 1, "--list-skip-last", 1,
              "--list-encoding", "cp1252", "--list-keep-comments")),
            (zipped({"a": "<café>\t<no>\n<ox>\t<no>\n", "b": "<zoo>\t\n"}),
             ("--list-member", "a", "--list-extract", "<(\\w+)>\t")),
        ):
            self.begin(self.save("list", content), *options)
            self.assertEqual((stored()["format"], stored()["lexicon_checksum"]), (3, checksum(["café", "ox"])))
            self.run_program("game", "play", "game.json", "pass")
            self.run_program("game", "moves", "game.json")

    def test_the_reading_is_not_chosen_again(self):
        self.begin(self.save("list.csv", "word,n\nat,1\nox,2\n"))
        self.save("list.csv", "n,word\nat,no\nox,on\n")
        self.run_program("game", "moves", "game.json")

    def test_a_copy_may_have_another_layout(self):
        self.begin(self.save("list.csv", "word,n\nat,1\nox,2\n"))
        self.refused("game", "play", "game.json", "pass", "--lexicon", self.save("other.txt", "at\n"), saying=CHANGED)
        self.run_program("game", "play", "game.json", "pass", "--lexicon", self.save("copy.json", '["at", "ox"]'))
        self.assertEqual(stored()["readings"][0]["format"], "json")
        self.run_program("game", "moves", "game.json")

    def test_a_word_graph(self):
        self.run_program("pack", self.save("list", "at\nox\n"), "--to", "kwg", "-o", "list.kwg")
        self.begin("list.kwg")
        self.assertEqual(stored()["readings"][0]["format"], "graph")
        self.run_program("game", "moves", "game.json")
        self.run_program("game", "moves", "game.json", "--lexicon", self.save("capitals", "AT\nOX\n"))

    def test_damaged_members_are_refused(self):
        self.begin(self.save("list", "at\nox\n"))
        whole = stored()
        for readings in (None, [], [{}], [{"format": "auto"}], [{"format": "csv", "separator": "ab"}],
                         [{"format": "lines", "skip": -2}], [{"format": "csv", "field": "x" * 600}],
                         [{"format": "lines", "skip_last": 10**6}]):
            self.refused("game", "show", self.save("bad.json", json.dumps({**whole, "readings": readings})), saying='"readings"')
        self.refused("game", "show", self.save("bad.json", json.dumps({**whole, "list_skip": "1"})), saying='"list_"')

    def test_an_option_that_cannot_be_stored(self):
        self.save("list.csv", b"n,f\xf6rm\n1,at\n2,ox\n")
        self.refused("game", "new", "game.json", "--players", "A,B", "--lexicon", "list.csv", "--list-field", "f\udcf6rm",
                     saying="is not UTF-8")
