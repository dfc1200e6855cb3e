"""A random table, written in any dialect and format, reads back as its words or gets an offer that does."""

import csv
import io
import json
import random
import subprocess
from xml.sax.saxutils import escape, quoteattr

from support.harness import PROGRAM, ProgramTest, lines, offers_in


def random_table(pick, count):
    """Its headings, its rows, and the place of its words."""
    def word():
        return "".join(pick.choices("aeioubcdfgklmnprstéß", k=pick.randint(5, 11)))

    def gloss():
        return " ".join(word() + pick.choice(["", "", "", ",", ";", ' "so"']) for _ in range(pick.randint(4, 7))) + "."

    others = {"count": lambda: str(pick.randint(0, 9999)), "ref": lambda: f"#{pick.randint(1, 999)}",
              "seen": lambda: f"2024-0{pick.randint(1, 9)}-1{pick.randint(0, 9)}", "kind": lambda: "wild", "gloss": gloss,
              "note": lambda: gloss() + "\n" + gloss()}
    makers = pick.sample(list(others.items()), pick.randint(1, 4))
    place = pick.randint(0, len(makers))
    makers.insert(place, (pick.choice(["word", "Headword", "Beast"]), word))
    return [name for name, _ in makers], [[make() for _, make in makers] for _ in range(count)], place


def as_csv(pick, headings, rows):
    out = io.StringIO()
    writer = csv.writer(out, delimiter=pick.choice(",;\t|"), lineterminator=pick.choice(("\n", "\r\n")),
                        quoting=pick.choice((csv.QUOTE_MINIMAL, csv.QUOTE_ALL)))
    writer.writerows([headings] * pick.randint(0, 1) + rows)
    return out.getvalue()


def as_json(pick, headings, rows):
    records = [dict(zip(headings, row)) for row in rows]
    shapes = [records, {"title": "Some beasts.", "all": records}, dict(enumerate(records)),
              {name: dict(enumerate(column)) for name, column in zip(headings, zip(*rows))}]
    return json.dumps(pick.choice(shapes), indent=pick.choice((None, 1)), ensure_ascii=pick.random() < 0.5)


def as_json_lines(pick, headings, rows):
    return lines(json.dumps(dict(pick.sample(list(zip(headings, row)), len(row)))) for row in rows)


def as_xml(pick, headings, rows):
    if pick.random() < 0.5:
        items = ("<row " + " ".join(f"{name}={quoteattr(cell)}" for name, cell in zip(headings, row)) + "/>" for row in rows)
    else:
        items = ("<row>" + "".join(f"<{name}>{escape(cell)}</{name}>" for name, cell in zip(headings, row)) + "</row>"
                 for row in rows)
    return "<rows>\n" + lines(items) + "</rows>\n"


class RoundTrip(ProgramTest):
    def attempt(self, *options):
        done = subprocess.run([PROGRAM, "score", "--no-header", "--columns", "word", *options], capture_output=True, text=True)
        return done.returncode, done.stdout.splitlines(), done.stderr

    def test_random_tables(self):
        asked = 0
        for seed in range(160):
            pick = random.Random(seed)
            headings, rows, place = random_table(pick, pick.choice((6, 40, 40, 2000)))
            content = pick.choice((as_csv, as_csv, as_csv, as_json, as_json_lines, as_xml))(pick, headings, rows)
            name = self.save("list", content.encode(pick.choice(("utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"))))
            options = (name, "-T", str(seed % 3 + 1))
            words = [row[place] for row in rows]
            status, read, said = self.attempt(*options)
            if status == 0:
                self.assertTrue(read == words, (seed, content[:300], said))
            else:
                asked += "UTF-8" not in said
                self.assertTrue(any(self.attempt(*options, *offer)[:2] == (0, words) for offer in offers_in(said)), (seed, said))
        self.assertLess(asked, 16)

    def test_shards_join_up_in_every_format(self):
        for seed, write in enumerate((as_csv, as_json, as_json_lines, as_xml) * 3):
            pick = random.Random(seed)
            headings, rows, place = random_table(pick, 4000)
            headings[place] = "word"
            self.save("list", write(pick, headings, rows))
            for columns in ("word", "line,word"):
                command = ("score", "list", "--columns", columns)
                self.assertSameBytes("".join(self.output(*command, "--shard", f"{k}/3") for k in (1, 2, 3)),
                                     self.output(*command))
