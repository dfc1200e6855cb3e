"""The game commands."""

import itertools
import json
import os
import pty
import re
import select
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from support.games import EMPTY, WORDS, GameTest
from support.harness import PROGRAM, caps_memory, lines


class Moves(GameTest):
    def moves(self, rack, words, *options):
        return self.rows("game", "moves", "--position", f"{EMPTY} {rack}/ 0/0 0", "--lexicon", self.save("w", words), *options)

    def test_either_copy_may_be_the_blank(self):
        found = self.moves("?FITY", "fifty")
        self.assertIn(["8D", "FIfTY", "28", ""], found)
        self.assertIn(["8D", "fIFTY", "20", ""], found)
        self.assertEqual((len(found), self.moves("?FITY", "fifty", "--top", 3)), (20, found[:3]))

    @caps_memory
    def test_a_list_that_is_too_long_suggests_top(self):
        self.save("w", lines(map("".join, itertools.product("AE", repeat=10))))
        command = ("ulimit -v 40000; tilesift game moves --lexicon w --tiles super-english --rack-size 12 "
                   f"--position '{EMPTY} AAAAEEEE????/'")
        self.assertIn("with --top", self.shell(command).stderr)
        self.assertEqual(self.shell(command + " --top 9").stdout.count("\n"), 10)

    def test_c_and_h_are_not_ch(self):
        self.assertEqual({row[1] for row in self.moves("CHE", "che\neh", "--tiles", "spanish")}, {"EH"})
        self.assertEqual({row[1] for row in self.moves("[CH]E", "che\neh", "--tiles", "spanish")}, {"[CH]E"})

    def test_an_illegal_move_names_its_rule_and_changes_nothing(self):
        self.deal("A,16,1 B,0,3", "aa aaa ab")
        for moves, cases in (((), {"1A AA": "start square", "8H A": "two tiles", "8H AB": "no spare B", "8H Aa": "no spare blank",
                                   "8O AA": "runs off", "8H A.A": "I8 is empty", "exchange A": "7 tiles in the bag"}),
                             (("8H AAA",), {"1A AA": "joins no tile", "8G A": "AAAA is not in", "H8 BA": "holds another",
                                            "8H AAA": "lays no tile", "9H AAAA": "AAAA is not in"})):
            self.play(*moves)
            before = Path("g.json").read_bytes()
            for move, saying in cases.items():
                self.refused("game", "play", "g.json", move, saying=saying, status=1)
            self.assertEqual(Path("g.json").read_bytes(), before)

    def test_a_lower_case_word_puts_its_blank_where_it_costs_least(self):
        self.deal("F,1,4 I,1,1 T,1,1 Y,1,4 ?,1,0", "fifty", "--board", self.save("b", "start A1\n..t..\n"), "--rack-size", 5,
                  "--bonus", 0, players="A")
        self.assertIn("fIFTY for 18", self.play("1a fifty")[0])


class Endings(GameTest):
    def test_going_out_at_300_all_against_a_q(self):
        for ending, wanted in (("transfer", [310, 290]), ("double", [320, 300])):
            # A lays AB for 300, B lays C for 300, and A goes out with a D that is worth nothing.
            self.deal_until(["AB", "CQ"], "A,1,0 B,1,300 C,1,0 D,1,0 Q,1,10", "ab abc ad", "--rack-size", 2, "--bonus", 0,
                            "--board", self.save("b", "start A1\n...\n...\n"), "--ending", ending)
            self.play("1A AB", "1A ..C", "A1 .D")
            self.assertEqual((self.scores(), self.state()["turn"]), (wanted, None))
            self.audited_record()

    def test_six_passes(self):
        self.deal_until(["AAAAAAA", "AAAAAAQ"], "A,13,1 Q,1,10", "aa")
        self.play(*["pass"] * 6)
        self.assertEqual(self.scores(), [-7, -16])
        self.assertTrue(self.audited_record().endswith(">A: AAAAAAA (AAAAAAA) -7 -7\n>B: AAAAAAQ (AAAAAAQ) -16 -16\n"))
        self.refused("game", "play", "g.json", "pass", saying="over", status=1)

    def test_polish_and_odd_names_survive_saving_export_and_audit(self):
        self.deal("Ż,1,5 Ó,1,5 Ł,1,3 Ć,1,6", "żółć", "--rack-size", 4, players="<Zoë & co>")
        self.assertIn("ŻÓŁĆ for 88", self.play("8H żółć")[0])
        self.assertIn("8H ŻÓŁĆ +88 88", self.audited_record())
        self.assertIn("<Zoë & co>", "".join(ElementTree.fromstring(self.output("game", "show", "g.json", "--svg")).itertext()))
        self.deal("A,9,1 ),9,2", "aa", players="a b,a_b")
        self.play(*["pass"] * 6)
        self.audited_record()


class Files(GameTest):
    def test_refusals(self):
        self.deal("english", "at")
        new = ["game", "new", "h.json", "--lexicon", "words", "--players"]
        self.refused(*new, "Ann,Bo,Ann", saying="named Ann")
        self.refused(*new, ",".join("ABCDEFGHIJKLMNO"), saying="full rack")
        self.refused("game", "new", "g.json", "--lexicon", "words", "--players", "A", saying="exists")
        for board, fault in (("..\n.x\n", "b:2: 'x'"), (".. ..\n", "b:1: ' '"), (".-.\n", "centre"), ("start C9\n.\n", "b:1:"),
                             ("." * 65, "at most 64")):
            self.refused(*new, "A", "--board", self.save("b", board), saying=fault)
        for position, fault in (("15 A/", "too few rows"), (EMPTY + "A A/", "row 15 is too long"), (EMPTY + " A1/", "'1'")):
            self.refused("game", "moves", "--lexicon", "words", "--position", position, saying=fault)
        saved = Path("g.json").read_text()
        self.refused("game", "show", self.save("x", saved.replace('"seed": "1"', '"seed": "2"')), saying="x: this is not a whole")
        self.save("words", "at\nta\n")
        self.refused("game", "play", "g.json", "pass", saying="has changed")
        Path("words").unlink()
        self.refused("game", "moves", "g.json", saying="is missing")
        self.run_program("game", "play", "g.json", "pass", "--lexicon", self.save("moved", "at\r\n"))

    def verdicts(self, events, *options, status=1):
        self.save("r.gcg", f"#player1 José J\r\n>José: DINNVWY 8d WINDY +32 32 nice\r\n{events}")
        return " ".join(row[6] for row in self.rows("game", "audit", "r.gcg", *options, status=status)[1:])

    def test_records_with_their_quirks(self):
        events = (">b: AEINRST -3 +0 0\n#note two\nlines\n>b: 8D WINDYS +13 13\n>b: S -- +0 0\n>b: 8I S +13 13\n>b: -- -13 0\n"
                  ">b:  (challenge) +5 5\n>b: (time) +-10 -5\n>José: (Q?) +20 52\n>b: Q? (Q?) -10 -15")
        self.assertEqual(self.verdicts(events, status=0), " ".join(["ok"] * 9))

    def test_one_slip_is_one_row(self):
        self.assertEqual(self.verdicts(">b: 7C GALE +61 61\n>b: -- -61 0"), "wrong_score ok")
        self.assertEqual(self.verdicts(">b: 7C GALE +16 61\n>b: - +0 61"), "wrong_total ok")
        self.assertEqual(self.verdicts(">b: 1N GALE +5 5\n>b: O1 .T +2 7"), "illegal ok")
        self.assertEqual(self.verdicts(">b: 8I S +13 13", "--lexicon", self.save("w", "windy")), "phony")
        for event, fault in (("#note\n>b 8I S +13 13", "r.gcg:4:"), (">b: 8I Ñ +13 13", "r.gcg:3: 'Ñ' is not a tile")):
            self.refused("game", "audit", self.save("r.gcg", f"#player1 a a\n\n{event}"), saying=fault)


class Play(GameTest):
    def test_at_the_table(self):
        self.deal("english", WORDS)
        shown = self.output("game", "play", "g.json", "--computer", "B", stdin="hint\nhnit\n1A zzz\nbest\nbest\nundo\nquit\nbest")
        for part in ("did you mean 'hint'", "illegal move", "B played"):
            self.assertIn(part, shown)
        self.assertEqual(len(json.loads(Path("g.json").read_text())["moves"]), 2)
        self.assertIn("The game is over", self.output("game", "play", "g.json", "--computer", "A,B"))
        self.audited_record()

    def answer(self, typed, *options):
        return self.output("game", "play", "g.json", *options, stdin=typed).split("A> ")[1]

    def test_questions_at_the_table(self):
        self.deal("A,9,1 CH,4,5 T,9,1 ?,1,0", "at chat ta", "--rack-size", 4)
        self.assertEqual(self.answer("check chat [CH]AT tat ?"), "chat is in the lexicon.\n[CH]AT is in the lexicon.\n"
                                                                 "tat is not in the lexicon.\n? is not in the lexicon.\n")
        total, counts = self.answer("unseen").split("\n", 1)
        held = self.state()["players"][0]["rack"]
        self.assertEqual(total, "19 unseen, of which 15 in the bag:")
        self.assertEqual(counts.split(), [part for tile, count in (("A", 9), ("[CH]", 4), ("T", 9), ("?", 1))
                                          if (left := count - held.count(tile)) for part in (tile, str(left))])
        self.assertLessEqual(max(map(len, self.answer("help").splitlines())), 79)
        self.assertIn("hint N", self.answer("hint 0"))

    def test_hints_leave_out_mirror_images(self):
        for board, is_symmetric in (("standard", True), (self.save("b", "start B2\n....\n...D\n....\n....\n"), False)):
            self.deal("english", WORDS, "--board", board)
            listed = [[score, square, word] for square, word, score, _ in self.rows("game", "moves", "g.json")
                      if square[0].isdigit() or not is_symmetric]
            hints = self.answer("hint 20", "--strategy", "score").splitlines()
            self.assertEqual([hint.split() for hint in hints], listed[:20])

    def test_best_shows_its_move_also_when_the_computer_replies(self):
        self.deal("english", WORDS)
        square, word, score, _ = self.rows("game", "moves", "g.json")[0]
        self.assertIn(f"A played {square} {word} for {score}", self.answer("best", "--computer", "B", "--strategy", "score"))

    def test_lines_can_be_edited_and_recalled(self):
        self.deal("polish", "żal")
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        shown = b""
        with subprocess.Popen([PROGRAM, "game", "play", "g.json"], stdin=terminal, stdout=terminal,
                              env={**os.environ, "TERM": "vt100", "LC_ALL": "C"}) as table:
            self.addCleanup(table.kill)
            os.close(terminal)
            # Ctrl-A goes to the start of the line, and Ctrl-P to the line before.
            for answers, keys in enumerate(("żal\x01check \n", "\x10\n", "quit\n")):
                while not re.search(rb"(al is in the lexicon.*){%d}A> " % answers, shown, re.DOTALL):
                    if not select.select([keyboard], [], [], 60)[0]:
                        table.kill()
                        self.fail(shown[-300:])
                    shown += os.read(keyboard, 65536)
                os.write(keyboard, keys.encode())
        self.assertEqual(table.returncode, 0)

    def test_the_picture_can_hide_the_other_racks(self):
        self.deal("english", WORDS, players="A,B,C")
        tiles = [self.output("game", "show", "g.json", "--svg", *hide).count('class="face') for hide in ([], ["--hide-racks"])]
        self.assertEqual(tiles, [21, 7])
        self.refused("game", "show", "g.json", "--json", "--hide-racks", saying="is for --svg")

    def test_a_move_that_cannot_be_shown_is_not_saved(self):
        self.deal("english", WORDS)
        before = Path("g.json").read_bytes()
        for move in ("best", "pass", "--computer A", "--computer A,B"):
            done = self.shell(f"tilesift game play g.json {move} > /dev/full")
            self.assertEqual((done.returncode, Path("g.json").read_bytes()), (2, before), move)
            self.assertIn("stdout: cannot write", done.stderr)

    def test_a_game_that_cannot_be_shown_is_not_dealt(self):
        self.deal("english", WORDS)
        terminal, screen = pty.openpty()
        read_only = os.open(os.ttyname(screen), os.O_RDONLY | os.O_NOCTTY)
        for descriptor in (terminal, screen, read_only):
            self.addCleanup(os.close, descriptor)
        done = subprocess.run([PROGRAM, "game", "new", "h.json", "--players", "A", *self.rules], stdout=read_only,
                              stderr=subprocess.PIPE, env={**os.environ, "TERM": "xterm", "NO_COLOR": ""})
        self.assertEqual((done.returncode, Path("h.json").exists()), (2, False), done.stderr)

    def test_a_move_saved_elsewhere_is_not_overwritten(self):
        self.deal("english", WORDS)
        with subprocess.Popen([PROGRAM, "game", "play", "g.json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as table:
            table.stdout.readline()
            self.play("best")
            self.assertIn(b"tilesift: g.json: the game was changed elsewhere", table.communicate(b"pass\n")[1])
        self.assertGreater(self.scores()[0], 0)

    def test_of_moves_made_at_once_each_is_saved_or_refused(self):
        self.deal("english", WORDS)
        done = self.shell("for n in 1 2 3 4 5; do tilesift game play g.json pass & done; wait")
        saved = len(json.loads(Path("g.json").read_text())["moves"])
        self.assertEqual((done.stdout.count("passed"), done.stderr.count("changed elsewhere")), (saved, 5 - saved))

    def test_nicknames_in_a_record_stay_apart(self):
        self.deal("english", WORDS, players="A B,A_B~1,A_B")
        self.play("best", "best", "best")
        self.assertEqual(len({line.split()[1] for line in self.audited_record().splitlines() if line.startswith("#player")}), 3)

    def test_selfplay_depends_on_its_seed_alone(self):
        command = ["game", "selfplay", "--games", 6, "--players", "A,B,C", "--lexicon", self.save("w", lines(WORDS.split()))]
        rows = self.rows(*command, "--seed", 1, "-T", 1)
        self.assertEqual((len(rows), rows), (18, self.rows(*command, "--seed", 1, "-T", 4)))
        self.assertNotEqual(rows, self.rows(*command, "--seed", 2))
