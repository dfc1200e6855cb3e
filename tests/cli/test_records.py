"""Records: the rules that they state, their turns, and their analysis."""

import csv
import json
import re
from decimal import Decimal
from pathlib import Path

from support.games import EMPTY, WORDS, GameTest
from support.harness import lines

WOK = "#player1 a a\n#player2 b b\n{}\n>a: AEIKOWZ 8G WOK +{} {}\n"


def wok(pragmas, score):
    return WOK.format(pragmas, score, score)


class StatedRules(GameTest):
    def verdicts(self, *words, **options):
        return [row[6] for row in self.rows("game", "audit", *words, **options)]

    def test_each_record_has_its_own(self):
        files = [self.save("fr", wok("#tile-distribution French", 42)), self.save("en", wok("", 20)),
                 self.save("super", wok("#tile-distribution english_super\n#board-layout SuperCrosswordGame", 20)
                           .replace("8G", "11J")),
                 self.save("pl", "#character-encoding cp1250\n#tile-distribution polish\n>a: ŁĘK 8G ŁĘK +20 20\n"
                           .encode("cp1250"))]
        self.assertEqual(self.verdicts(*files * 3, "--lexicon", self.save("w", "wok\nłęk\n"), "-T", 3), ["ok"] * 12)
        self.assertEqual(self.verdicts("fr", "--tiles", "english", status=1), ["wrong_score"])
        self.refused("game", "audit", "fr", "en", "--lexicon", "-", stdin="wok", saying="only once")

    def test_a_name_is_never_a_path(self):
        self.save("mine", "tile,count,points\nW,1,0\nO,1,0\nK,1,0\n")
        for pragma, option in (("#tile-distribution mine", "--tiles"), ("#board-layout ./mine", "--board")):
            self.assertRegex(self.messages("game", "audit", self.save("r", wok(pragma, 20)), status=2), f"r:3: .*mine.*{option}")
        self.assertEqual(self.messages("game", "audit", "r", "--board", "standard"), "")

    def test_a_lexicon_implies_its_set(self):
        scores = {"FRA24": 42, "ods8": 42, "RD28": 18, "OSPS49": 8, "NSF23": 24, "DSW25": 18, "CSW21": 20, "FRANK": 20}
        for name, score in scores.items():
            self.assertEqual(self.rows("game", "audit", self.save("r", wok(f"#lexicon {name}", score)))[0][5], str(score))
        for name in ("FISE2", "FILE2017"):
            self.assertEqual(self.verdicts(self.save("r", f"#lexicon {name}\n>a: AÑO 8G AÑO +20 20\n")), ["ok"])
        self.assertEqual(self.verdicts(self.save("r", wok("#tile-distribution english\n#lexicon FRA24", 20))), ["ok"])
        self.assertEqual(self.verdicts(self.save("r", wok("#lexicon FRA24", 20)), "--tiles", "english"), ["ok"])

    def test_only_classic_games_are_read(self):
        self.refused("game", "show", self.save("r", wok("#game-type wordsmog", 20)), saying="r:3: the variant 'wordsmog'")
        self.assertEqual(self.verdicts(self.save("r", wok("#game-type classic", 20))), ["ok"])
        self.assertEqual(self.verdicts(self.save("r", wok("#game-type classic_super", 20).replace("8G", "11J"))), ["ok"])

    def test_each_player_has_a_nickname_of_their_own(self):
        for command in ("audit", "show"):
            self.refused("game", command, self.save("r", wok("#player3 a Al", 20)), saying="r:3: two players have the nickname")
        self.assertEqual(self.verdicts(self.save("r", wok("#player1 a Ann", 20))), ["ok"])

    def test_a_challenge_may_cost_points(self):
        self.assertEqual(self.verdicts(self.save("r", wok("", 20) + ">b: ABC (challenge) -10 -10\n")), ["ok"] * 2)

    def test_long_tiles_as_engines_write_them(self):
        game = "#lexicon DISC2\n>a: AL[L·L][NY][QU]S? 8G A[NY] +22 22\n>b: AE[QU]? G6 [QU][l·l]. +9 9\n>b: ([NY]) +20 29\n"
        rules = ["--lexicon", self.save("w", "any\nanys\n")]

        def read(written):
            position = written("/".join(["15"] * 7 + ["6A[ny]7"] + ["15"] * 7) + " A[NY]S/[QU] 0/0 0 lex DISC2;")
            return (self.output("game", "show", self.save("r", written(game)), "--json", "--turn", 1),
                    self.output("game", "show", "r", "--json"), self.verdicts("r"),
                    self.rows("game", "moves", "--position", position, *rules))

        for bracket in ("", "|"):
            self.assertEqual(read(lambda text: re.sub(r"[][]", bracket, text)), read(str))

    def test_letters_that_are_tiles_stay_apart(self):
        record = self.save("r", "#tile-distribution spanish\n>a: CH|CH|O 8G |CH|O +12 12\n")
        self.assertEqual(json.loads(self.output("game", "show", record, "--json", "--turn", 1))["players"][0]["rack"], "C[CH]HO")

    def test_what_a_position_or_an_option_must_not_have(self):
        moves = ["game", "moves", "--lexicon", self.save("w", "wok"), "--position"]
        for rest, fault in (("KOW/ 0/0 0 var wordsmog;", "wordsmog"), ("KOW/ 0/0 0 ld mine;", "--tiles"),
                            ("KOW/ 0/0 0 bdn mine;", "--board"), ("KOW/ 0/0 0 bb x;", "--bonus")):
            self.refused(*moves, f"{EMPTY} {rest}", saying=fault)
        self.refused(*moves, f"{EMPTY} KOW/", "--leaves", self.save("old.klv", "S,1"), saying="old.klv: the older .klv")
        self.refused("score", self.save("big.kbwg", "wok"), saying="big.kbwg: a .kbwg")

    def test_positions(self):
        def best(position, *options):
            return self.rows("game", "moves", "--lexicon", self.save("w", "wok\nretains"), "--position", position, *options)[0][2]
        self.assertEqual(best(f"{EMPTY} KOW/ 0/0 0 lex FRA; ld french;"), "42")
        self.assertEqual(best(f"{EMPTY} KOW/ ld french", "--tiles", "english"), "20")
        self.assertEqual([best(f"{EMPTY} AEINRST/ 0/-5 0 bb 35;", *bonus) for bonus in ([], ["--bonus", 50])], ["51", "66"])
        self.assertEqual(best("/".join(["21"] * 21) + " KOW/ 0/0 0 bdn SuperCrosswordGame;"), "20")

    def test_an_exported_game_states_them_or_warns(self):
        self.deal("french", WORDS, "--board", "super")
        self.play("best", "best")
        done = self.run_program("game", "show", "g.json", "--gcg")
        self.assertIn(b"#tile-distribution french\n#board-layout SuperCrosswordGame\n", done.stdout)
        self.assertEqual((done.stderr, self.verdicts("-", stdin=done.stdout)), (b"", ["ok"] * 2))
        self.deal("A,5,1", "aa aaa aaaa", "--rack-size", 2)
        self.play("8H AA", "H8 .AA")
        said = self.messages("game", "show", "g.json", "--gcg")
        self.assertEqual(re.findall("warning: .*(--[a-z-]+)", said), ["--tiles", "--rack-size"])
        self.assertRegex(said, "note: .*transfer")


class Turns(GameTest):
    def setUp(self):
        super().setUp()
        self.deal("english", WORDS, players="A,B b,C")
        self.leaves = ["--leaves", self.save("l.csv", "S,8.5\n?,25\nE,1.25\nQ,-9\nAE,3\nEST,11.125\n")]

    def test_a_record_gives_what_its_game_gave_at_each_turn(self):
        wanted = []
        while not (state := self.state())["over"]:
            listed = self.rows("game", "moves", "g.json", "--top", 9, *self.leaves)
            wanted.append((state, listed))
            square, word, *_ = listed[len(wanted) % len(listed)] if listed else ("", "pass")
            self.play(f"{square} {word}".strip() if word.isupper() or not square or "." in word else "best")
        self.audited_record()
        analysed = self.rows("game", "analyse", "g.gcg", *self.rules, *self.leaves)
        self.assertEqual(len(analysed), len(wanted))
        for turn, ((state, listed), row) in enumerate(zip(wanted, analysed), 1):
            for source in (["g.gcg", *self.rules], ["g.json"]):
                self.assertEqual(self.rows("game", "moves", *source, "--turn", turn, "--top", 9, *self.leaves), listed)
                shown = json.loads(self.output("game", "show", *source, "--turn", turn, "--json"))
                self.assertEqual((shown["turn"], shown["bag"], shown["position"].split()[::2]),
                                 (state["turn"], state["bag"], state["position"].split()[::2]))
            equities = {f"{square} {word}".strip(): Decimal(equity) for square, word, _, _, equity in listed} or {"pass": 0}
            self.assertEqual(row[6], next(iter(equities)))
            self.assertEqual(Decimal(row[8]), equities[row[6]] - equities[row[4]])
        self.assertTrue(json.loads(self.output("game", "show", "g.gcg", "--json"))["over"])

    def test_the_rack_at_the_end(self):
        moves = ["game", "moves", "--lexicon", self.save("w", "wok\nwoks\nwoke"), "r"]
        for ending, word in (("#rack1 E\n#rack2 S", "...S"), ("#rack1 E", "...E"), (">b: - +0 0\n#rack2 S\n#rack1 E", "...E")):
            self.save("r", wok("", 20) + ending)
            self.assertEqual(self.rows(*moves)[0][1], word)
        self.save("r", wok("#rack1 E", 20) + ">b: - +0 0\n")
        self.refused(*moves, saying="r: the record gives no rack at its end")
        self.refused(*moves, "--turn", 2, saying="r:5: the record gives no rack")
        for turn in (0, 4):
            self.refused(*moves, "--turn", turn, saying="give 1 to 3")
        self.refused("game", "show", "g.json", "--tiles", "french", saying="its own board")


class Analysis(GameTest):
    RECORD = lines(["#player1 a <b>Ann</b>", ">a: ATS 8h ATS +6 6", ">a: ATS -- -6 0", ">=b: QAT -Q +0 0", ">a: QS -1 +0 0",
                    ">=b: -2 +0 0", ">a: QS - +0 0", ">=b: AQT 8H TA +4 4", ">a: E 8H TAS +3 3"])

    def analyse(self, *words, **options):
        return self.run_program("game", "analyse", "--lexicon", self.save("w", "at\nta\ntas\nqat"), *words, **options)

    def table(self, *words, **options):
        return [",".join(row[1:]) for row in csv.reader(self.analyse(*words, **options).stdout.decode().splitlines()[1:])]

    def test_every_kind_of_turn(self):
        self.save("r", self.RECORD)
        self.assertEqual(self.table("r", "--strategy", "score"), [
            "2,a,ATS,8h ATS,6,8F TAS,6,0", "4,'=b,QAT,exchange Q,0,8F QAT,24,24", "5,a,QS,exchange 1,0,pass,0,0",
            "7,a,QS,pass,0,pass,0,0", "8,'=b,AQT,8H TA,4,8F QAT,24,20", "9,a,E,8H TAS,3,pass,0,0"])
        self.assertEqual([row.split(",", 5)[5] for row in self.table("r", "--leaves", self.save("l", "S,8.5\nQ,-9\nQS,-1\n"))], [
            "8G AT,4,6.500,equity", "8F QAT,24,24.000,equity", "exchange Q,0,,equity", "exchange Q,0,9.500,equity",
            "8F QAT,24,29.000,equity", "exchange E,0,,equity"])

    def test_a_slip_may_mean_other_rules(self):
        self.assertIn(b"warning: r:4: the move scores 20, not 42; check --tiles",
                      self.analyse(self.save("r", wok("", 42))).stderr)

    def test_an_illegal_move_is_shown_as_recorded(self):
        done = self.analyse(self.save("r", ">a: AT 8P AT +4 4\n>b: AT 8O TA +4 4\n"), "--html", "-")
        self.assertEqual(re.findall(rb"<b>([^<]+)</b> for 4, which is illegal", done.stdout), [b"8P AT", b"8O TA"])
        self.assertIn(b"warning: r:1: illegal move", done.stderr)

    def test_what_would_change_the_figures_gets_a_warning(self):
        self.assertIn(b"warning: r:6: no #player line has 'B'",
                      self.analyse(self.save("r", wok("", 20) + ">b: - +0 0\n>B: - +0 0\n")).stderr)
        self.assertIn(b"suit one tile set", self.analyse("r", self.save("fr", wok("#tile-distribution french", 42)),
                                                         "--leaves", self.save("l", "S,1")).stderr)
        self.assertEqual(json.loads(self.output("game", "show", self.save("r", ">a: 8H AT +4 4"), "--json"))["bag"], 84)

    def test_a_fault_in_the_options_is_named_once(self):
        self.save("r", wok("#tile-distribution english", 20))
        self.assertRegex(self.analyse("r", "r", "--leaves", self.save("l", "S,x"), status=2).stderr, rb"\Atilesift: l:1: .*\n\Z")
        self.assertIn(b"game show --gcg", self.analyse(self.save("g", "\n{}"), status=2).stderr)

    def test_unreadable_records_do_not_stop_the_others(self):
        files = [self.save("good", self.RECORD), "missing", self.save("bad", self.RECORD + ">a: A 8H Ñ +1 4\n"), "good",
                 self.save("empty", "")]
        for command in ("analyse", "audit"):
            words = ["game", command, "--lexicon", self.save("w", "at\nats\nta\ntas"), "-q"]
            said = self.messages(*words, *files, "-o", "out.csv", "-T", 3, status=2)
            self.assertEqual([line.split()[1] for line in said.splitlines()], ["missing:", "bad:10:", "empty:"])
            self.assertEqual(Path("out.csv").read_text(), self.output(*words, "good", "good"))
            self.run_program(*words, "bad", "-o", self.save("older", "older"), status=2)
            self.assertEqual(Path("older").read_text(), "older")
            done = self.run_program(*words, "good", "good", "--tiles", "elvish", status=2)
            self.assertEqual((done.stdout, done.stderr.count(b"\n")), (b"", 1))
            self.refused(*words, "good", "-o", "good", saying="good")

    def test_the_page(self):
        self.save("r", self.RECORD)
        self.analyse("r", "r", "--html", "page.html", "--strategy", "score")
        page = Path("page.html").read_text()
        self.assertEqual(self.analyse("r", "r", "--html", "-", "-T", 1, "--strategy", "score").stdout.decode(), page)
        self.assertEqual((page.count("<section"), page.count("<b>Ann"), page.count("&#60;b&#62;Ann") > 2), (14, 0, True))
        self.assertIn("<th>=b</th><td>4</td><td>0 of 2</td><td>44</td>", page)
        self.assertEqual(re.findall('class="loss[a-z ]*">([^<]+)', page)[:3], ["withdrawn", "missed 24", "nothing missed"])
        self.assertEqual(page.count("had <b>8F QAT</b>"), 2)
        names = re.findall(' id="([^"]+)"', page)
        self.assertEqual(len(names), len(set(names)))
        self.assertLessEqual(set(re.findall('(?:href|src)="#?([^"]+)"', page)), set(names))
        self.assertIn(b"w:", self.analyse("r", "--html", "w", status=2).stderr)
