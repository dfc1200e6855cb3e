"""Leave values: their files, and the moves that follow from them."""

import struct

from support.games import EMPTY, WORDS, GameTest
from support.harness import through

ENDS, LAST = 1 << 23, 1 << 22
NODES = [LAST | 1, 0 << 24 | ENDS | 3, 17 << 24 | ENDS | 3, 19 << 24 | ENDS | LAST]  # ?, ?S, Q, QS and S share a node
VALUES = [20, 30.0625, -9, -1.1, 8.5]


def klv2(nodes=NODES, values=VALUES):
    return struct.pack(f"<I{len(nodes)}II{len(values)}f", len(nodes), *nodes, len(values), *values)


class Leaves(GameTest):
    def command(self, leaves, rack="AQST?", *options):
        return ["game", "moves", "--lexicon", self.save("w", "at\nats"), "--leaves", leaves, "--position", f"{EMPTY} {rack}/",
                *options]

    def test_each_form_of_file(self):
        wanted = self.rows(*self.command(self.save("l.klv2", klv2())))
        self.assertEqual(wanted[0], ["", "exchange AQT", "0", "?S", "30.063"])
        self.assertIn(["8H", "aT", "2", "AQS", "2.000"], wanted)
        self.assertIn(["", "exchange ?AT", "0", "QS", "-1.100"], wanted)
        self.assertEqual(sum(not row[0] for row in wanted), 31)
        for content in (through("zstd", klv2()), "?,20\nS?,30.0625\nq,-9\nQS,-11e-1\nS,+8.5\nS,8.50",
                        "Value;Leave;n\r\n20;?;1\r\n30,0625;?S;1\r\n\r\n-9;Q;1\r\n-1,1;QS;1\r\n8,5;S;1\r\n".encode("utf-16")):
            self.assertEqual(self.rows(*self.command(self.save("l", content))), wanted)

    def test_faults(self):
        for content, saying in (("S,1\nQ,x", "l:2: 'x' is not a value"), ("S,8,5", "l:1: the row has more"), ("S,nan", "l:1:"),
                                ("S,1e9", "l:1:"), ("AS,1\nSA,2", "l:2: these tiles are listed before"), ("S,", "l:1:"),
                                ("S1,1", "l:1: '1' is not a tile"), ("leave,value\n", "l: it has no leaves"),
                                (klv2(values=VALUES[1:]), "damaged"), (klv2(values=[*VALUES, 1]), "damaged"),
                                (klv2([LAST | 1, 1 << 24 | LAST | 1]), "damaged"), (klv2([LAST | 9]), "damaged"),
                                (klv2([LAST | 1, 27 << 24 | ENDS | LAST], [1]), "check --tiles")):
            self.refused(*self.command(self.save("l", content)), saying=saying)
        self.refused(*self.command(self.save("l.klv2", klv2()[:-1])), saying="l.klv2: this KLV2 file is damaged")
        self.refused(*self.command("l.klv2", "A", "-o", "l.klv2"), saying="l.klv2")

    def test_the_bag_decides_what_counts(self):
        for in_bag, equity, exchanges in ((0, "4.000", 0), (1, "12.500", 0), (2, "12.500", 0), (3, "12.500", 7)):
            tiles = self.save("t", f"tile,count,points\nA,{4 + in_bag},1\nS,1,1\nT,1,1\n")
            rows = self.rows(*self.command(self.save("l", "S,8.5"), "AST", "--tiles", tiles, "--rack-size", 3))
            self.assertIn(["8H", "AT", "4", "S", equity], rows)
            self.assertEqual(sum(not row[0] for row in rows), exchanges)

    def test_players_follow_equity(self):
        self.deal("english", WORDS)
        rack = self.state()["players"][0]["rack"]
        self.assertEqual(self.output("game", "play", "g.json", "best", "--leaves", self.save("l", f"{rack[1:]},999")).split()[1],
                         "exchanged")
        self.audited_record()
        # Keeping nothing is worth most, so each turn exchanges a whole rack, which is no bingo.
        rows = self.rows("game", "selfplay", "--lexicon", "words", "--leaves", self.save("l", ",999"), "--seed", 1)
        self.assertEqual([row[3:] for row in rows], [["3", "0"]] * 2)
