"""word, score and stats on plain lists, and the command line itself."""

import json
import os
import pty
import re
import subprocess
import time

from support.harness import HEADER, PROGRAM, ProgramTest, lines, offers_in, random_words


class Word(ProgramTest):
    def test_known_scores(self):
        words = "CODEGOLF SCRABBLE JAZZ STACKEXCHANGE XYWFHQYVZVJKHFW PIZZAZZ KIXOKEJAJAX MISUNDERSTANDING A".split()
        wanted = lines("15 14 19 32 81 Invalid Invalid Invalid Invalid".split())
        self.assertEqual(self.output("word", *words), wanted)
        self.assertEqual(self.output("word", stdin=lines(words, "\r\n")), wanted)

    def test_every_line_gets_an_answer(self):
        self.assertEqual(self.output("word", stdin="ox\n\n# note\r jazz"), "9\nInvalid\nInvalid\n19\n")

    def test_answers_come_as_lines_arrive(self):
        with subprocess.Popen([PROGRAM, "word"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as child:
            for typed, answer in ((b"a\n", b"Invalid\n"), (b"ox\r", b"9\n"), (b"\njazz\n", b"19\n")):
                child.stdin.write(typed)
                self.assertEqual(child.stdout.readline(), answer)

    def test_explanations(self):
        self.assertEqual(self.output("word", "--explain", "jazz", "pizzazz", "a", "e" * 16, "it's").splitlines(), [
            "19  jazz = J 8 + A 1 + Z 10 + z 0 (blank)",
            "Invalid  pizzazz is no_tiles: the bag lacks ZZZ, which takes 3 blanks, and it has 2",
            "Invalid  a is too_short: 1 tile, and the fewest is 2",
            f"Invalid  {'e' * 16} is too_long: 16 tiles, and the most is 15",
            "Invalid  it's is bad_char: no tile spells \"'\"",
        ])


class WordInLexicon(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save("a.txt", "JAZZ\ncafé\nox\npizzazz\nmisunderstanding\n")

    def test_a_word_must_be_listed_and_laid(self):
        self.assertEqual(self.output("word", "--lexicon", "a.txt", "jazz", "jzaz", "CAFE", "pizzazz").split(),
                         ["19", "Invalid", "9", "Invalid"])
        self.assertEqual(self.output("word", "--lexicon", "a.txt", "--max-length", 20, "misunderstanding", "misunderstandign"),
                         self.output("word", "--max-length", 20, "misunderstanding") + "Invalid\n")
        self.assertEqual(self.output("word", "--lexicon", self.save("empty", ""), "ox"), "Invalid\n")

    def test_agrees_with_score(self):
        words = random_words(6000)
        self.save("list", lines(words))
        lexicons = ("--lexicon", self.save("b", lines(words[::2])), "--lexicon", self.save("c", lines(words[::3])))
        answers = self.output("word", "-T", 3, *lexicons, stdin=lines(words)).split()
        self.assertEqual([[word, answer] for word, answer in zip(words, answers) if answer != "Invalid"],
                         self.rows("score", "list", *lexicons, "--only", "ok", "--columns", "word,score"))

    def test_the_explanation_names_the_list(self):
        explained = self.output("word", "--explain", "--lexicon", "a.txt", "--lexicon", "-", "za", "ox", "a", stdin="za\n")
        self.assertEqual(explained.splitlines(), ["Invalid  za is not listed in a.txt", "Invalid  ox is not listed in stdin",
                                                  "Invalid  a is too_short: 1 tile, and the fewest is 2"])

    def test_answers_come_as_lines_arrive(self):
        with subprocess.Popen([PROGRAM, "word", "--lexicon", "a.txt"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              bufsize=0) as child:
            for typed, answer in ((b"xo\n", b"Invalid\n"), (b"ox\n", b"9\n")):
                child.stdin.write(typed)
                self.assertEqual(child.stdout.readline(), answer)

    def test_the_list_options(self):
        self.save("t.csv", "word,other\nox,za\n")
        self.assertEqual(self.output("word", "--lexicon", "t.csv", "--list-field", "other", "ox", "za"), "Invalid\n11\n")
        self.refused("word", "--list-field", 2, "ox", saying="name one with --lexicon, or")
        self.refused("word", "--lexicon", "a.txt", "--list-sheet", 2, "ox", saying="--list-sheet has no effect")

    def test_paths_that_clash(self):
        self.refused("word", "--lexicon", "a.txt", "-o", "a.txt", "ox", saying="the output is also an input")
        self.refused("word", "--lexicon", "-", saying="can be read only once")
        self.refused("word", "--lexicon", "-", "--lexicon", "-", "ox", saying="can be read only once")


class Score(ProgramTest):
    def test_rows(self):
        wanted = HEADER + "jazz,19,1,ok\nPIZZAZZ,,,no_tiles\ncafé,9,0,ok\n"
        self.assertEqual(self.output("score", stdin="jazz\nPIZZAZZ\ncafé"), wanted)
        self.assertEqual(self.output("score", "--strict", stdin="jazz\nPIZZAZZ\ncafé", status=1), wanted)
        self.assertEqual(self.output("score", "--strict"), HEADER)

    def test_blank_lines_comments_and_padding(self):
        content = "\ufeff# note\r\n\r\n \u00a0ox\t\r  \rza\n\x1a"
        self.assertEqual(self.first_column("score", stdin=content), ["ox", "za"])
        self.assertEqual(self.first_column("score", "--keep-comments", stdin=content), ["# note", "ox", "za"])
        self.assertEqual(json.loads(self.output("stats", "--json", stdin=content))["skipped_lines"], 3)

    def test_text_stays_text(self):
        content = lines(["ox", "=1+1", "-ing", "＋x", "za", "a,b", 'say "hi"', "nul\0l", "\x1b[31m"])
        self.assertEqual(self.first_column("score", stdin=content),
                         ["ox", "'=1+1", "'-ing", "'＋x", "za", "a,b", 'say "hi"', "nul\ufffdl", "\ufffd[31m"])
        self.assertEqual(self.first_column("score", "--no-guard", stdin=content)[1], "=1+1")

    def test_same_bytes_for_any_kernel_and_thread_count(self):
        self.save("list", lines(random_words(120000)))
        wanted = self.output("score", "-T", 1, "--kernel", "portable", "list")
        self.assertEqual(wanted.count("\n"), 120001)
        for kernel in self.kernels():
            for threads in (2, 7):
                self.assertSameBytes(self.output("score", "-T", threads, "--kernel", kernel, "list"), wanted)
        self.assertSameBytes(self.output("score", "-T", 4, "list", env={"OMP_THREAD_LIMIT": "1"}), wanted)

    def test_progress_only_on_a_terminal(self):
        def slow_run(stderr, *options):
            with subprocess.Popen([PROGRAM, "score", *options], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                                  stderr=stderr, env={**os.environ, "TERM": "xterm"}) as child:
                for _ in range(3):
                    child.stdin.write(b"jazz\n" * 400000)
                    time.sleep(0.2)

        for options, shown in (((), True), (("-q",), False)):
            screen, terminal = pty.openpty()
            slow_run(terminal, *options)
            os.write(terminal, b"end")
            self.assertEqual(b"B/s" in os.read(screen, 65536), shown)
            os.close(screen)
            os.close(terminal)
        with open("messages", "wb") as file:
            slow_run(file)
        self.assertEqual(os.path.getsize("messages"), 0)


class Stats(ProgramTest):
    def test_json(self):
        got = json.loads(self.output("stats", "--json", stdin="jazz\nPIZZAZZ\n"))
        self.assertEqual(sum(got.pop("bag").values()), 98)
        self.assertEqual(got, {
            "format": 1, "entries": 2, "skipped_lines": 0, "score_sum": 19,
            "status": {"ok": 1, "bad_char": 0, "too_short": 0, "too_long": 0, "no_tiles": 1},
            "by_score": {"19": 1}, "by_length": {"4": 1}, "by_blanks": {"1": 1}, "top": [{"word": "jazz", "score": 19}],
            "by_tile": {"A": 1, "J": 1, "Z": 2}, "bad_chars": {},
        })

    def test_agrees_with_the_report(self):
        self.save("list", lines(random_words(90000)))
        valid = [(word, int(score)) for word, score, _, status in self.rows("score", "list") if status == "ok"]
        got = json.loads(self.output("stats", "--json", "-T", 5, "list"))
        self.assertEqual((got["status"]["ok"], got["score_sum"]), (len(valid), sum(score for _, score in valid)))
        self.assertEqual([(row["word"], row["score"]) for row in got["top"]], sorted(valid, key=lambda p: -p[1])[:10])

    def test_large_scores_lengths_and_blanks(self):
        self.save("t.csv", "tile,count,points\nA,50,1000\n?,9,0\n")
        got = json.loads(self.output("stats", "--json", "--tiles", "t.csv", "--max-length", 64, stdin="aa\n" + "a" * 56))
        self.assertEqual([got[key] for key in ("by_score", "by_length", "by_blanks")],
                         [{"2000": 1, "50000": 1}, {"2": 1, "56": 1}, {"0": 1, "6": 1}])
        self.assertEqual(got["top"][0]["score"], 50000)

    def test_for_a_person(self):
        shown = self.output("stats", stdin="jazz\nox\nit's\n")
        for part in ("Entries", "66.7%", "mean 14.00", "█", "19  jazz"):
            self.assertIn(part, shown)
        self.assertNotIn("\x1b", shown)


class CommandLine(ProgramTest):
    def test_slips_get_a_suggestion(self):
        self.refused("scroe", saying="did you mean 'score'")
        self.refused("score", "--thread", 2, saying="did you mean '--threads'")
        self.refused("score", "--no", saying="unknown option '--no'")
        self.refused("word", "--kernel", "avx3", "at", saying="avx2")

    def test_a_word_in_place_of_a_list_gets_a_suggestion(self):
        self.refused("score", "JAZZ", saying="check the path, or score the word itself with `tilesift word JAZZ`\n")
        self.refused("score", "año", "ox", saying="`tilesift word año`")
        self.save("list", "ox\n")
        os.symlink("nowhere", "link")
        for words in (["jazz.txt"], ["lists/jazz"], ["csw21"], ["link"], [""], ["list", "jazz"], ["list", "--lexicon", "jazz"]):
            self.assertRegex(self.messages("score", *words, status=2), r"cannot open: .*; check the path\n$")

    def test_bad_values(self):
        self.refused("score", "-T", "two", saying="'two'")
        self.refused("score", "-o", saying="--output needs a value")
        self.refused("score", "--strict=yes", saying="takes no value")
        self.refused("score", "-x", saying="'-x'")
        self.refused("word", "--max-length", 65, "at", saying="1 to 64")
        missing = next(name for name in ("neon", "avx2") if name not in self.kernels())
        self.refused("word", "--kernel", missing, "at", saying="this CPU")

    def test_help_and_version(self):
        self.assertEqual(self.output("score", "--help").splitlines()[2], "Examples:")
        self.assertEqual(self.output("help", "score"), self.output("score", "-h"))
        self.assertRegex(self.output("--version"), r"tilesift \d+\.\d+\.\d+\nkernel: \w+\nlibraries: libzstd")
        self.assertRegex(self.output("--version"), r", zlib \d.*, Jansson \d.*, xxHash \d+\.\d+\.\d+\n")

    def test_help_is_short_and_help_all_has_the_rest(self):
        games = (f"game {name}" for name in ("new", "show", "moves", "audit", "analyse", "selfplay"))
        for command in ("word", "score", "stats", "check", "diff", "pack", *games):
            short, whole = (self.output(*command.split(), option) for option in ("--help", "--help-all"))
            common, every = (set(re.findall(r"(?m)^ .{5}--([a-z-]+)", shown)) for shown in (short, whole))
            self.assertLessEqual(short.count("\n"), 45, command)
            self.assertTrue(len(common) >= 5 and common < every, command)
            self.assertIn(f"`tilesift {command} --help-all` lists all {len(every)} options.", short)
        for command in ([], ["darts"], ["darts", "route"]):
            self.assertEqual(self.output(*command, "--help-all"), self.output(*command, "--help"))

    def test_help_sets_each_command_apart_from_its_summary(self):
        self.assertRegex(self.output("game", "--help"), r"\n  balance      see .*\n  playability  count ")

    def test_options_of_fields_belong_to_commands_that_have_fields(self):
        for option, wanted in (("--decimal-mark ", ["score", "stats", "diff"]), ("--type ", ["score", "diff"])):
            commands = ("word", "score", "stats", "check", "diff", "pack")
            self.assertEqual([name for name in commands if option in self.output(name, "--help-all")], wanted)
        self.refused("stats", "--to", "json", saying="--to is the form of --by and --letters")

    def test_a_name_cannot_act_on_the_terminal(self):
        self.refused("score", "\x1b[2J", saying="tilesift: \ufffd[2J: cannot open")

    def test_bidirectional_controls_are_shown_as_code_points(self):
        self.refused("score", "a\u202etxt", saying="tilesift: a<U+202E>txt: cannot open")
        self.assertIn("note: a<U+2067>.csv", self.messages("score", self.save("a\u2067.csv", "n,word\n1,ox\n2,za\n")))

    def test_an_offer_with_a_code_point_can_be_pasted(self):
        self.save("a.json", json.dumps({"\u200fbirds": ["heron", "plover"], "beasts": ["otter", "stoat"]}))
        offer, = (offer for offer in offers_in(self.messages("score", "a.json", status=2)) if "<U+200F>birds" in offer[-1])
        self.assertEqual(self.first_column("score", "a.json", *offer), ["heron", "plover"])
