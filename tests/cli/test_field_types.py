"""The types of fields in JSON, as they are inferred or as --type gives them."""

import json
from pathlib import Path

from support.cells import table_of
from support.harness import ProgramTest, offers_in

# Enough that the next row is past the first MiB.
LONG_TABLE = "word,n\n" + "internationally,1234567\n" * 44000


class TypeTest(ProgramTest):
    def values(self, cells, *options):
        table = table_of([["word", "n"], *(["ox", cell] for cell in cells)])
        return [row["n"] for row in json.loads(self.output("score", "--columns", "n", "--to", "json", *options, stdin=table))]


class Inferred(TypeTest):
    def test_numbers(self):
        self.assertEqual(repr(self.values(["12", "", "+3", "-0", str(2**63 - 1)])), repr([12, None, 3, 0, 2**63 - 1]))
        self.assertEqual(self.values(["12", "", "-1.5", ".5", "1e-05", "+2E3"]), [12, None, -1.5, 0.5, 1e-05, 2000])
        self.assertEqual(self.values(["1.200,5", "0,5"], "--decimal-mark", ","), [1200.5, 0.5])
        self.assertEqual(self.values(["1,200.5", "1,200"], "--decimal-mark", "."), [1200.5, 1200])

    def test_one_cell_makes_the_whole_field_text(self):
        for cell in ("many", "007", "5.", "1,200", "1e999", "nan", str(2**63)):
            self.assertEqual(self.values(["1", "", cell]), ["1", "", cell])
        self.assertEqual(self.values(["", ""]), ["", ""])

    def test_a_json_string_stays_text(self):
        self.assertEqual(self.output("score", "--columns", "id,n", "--to", "jsonl", stdin='{"word":"ox","id":"12","n":12}\n'),
                         '{"id":"12","n":12}\n')

    def test_filters_do_not_change_a_type(self):
        self.assertEqual(self.values(["1", "many"], "--where", "n=1"), ["1"])

    def test_the_whole_first_mib_counts(self):
        table = LONG_TABLE[:LONG_TABLE.rindex("\n", 0, 2**20 - 20)] + "\nox,many\n"
        self.assertEqual(self.output("score", "--columns", "n", "--to", "jsonl", stdin=table).splitlines()[-2:],
                         ['{"n":"1234567"}', '{"n":"many"}'])

    def test_a_later_misfit_offers_types_that_work_and_the_older_report_survives(self):
        command = ("score", "t.csv", "--columns", "n", "-o", "r.jsonl")
        for cell, offers in (("1.5", {"n=real": 1.5, "n=text": "1.5"}), ("many", {"n=text": "many"}),
                             ("007", {"n=text": "007", "n=integer": 7})):
            self.save("t.csv", f"{LONG_TABLE}ox,{cell}\n")
            self.save("r.jsonl", "older")
            message = self.messages(*command, status=2)
            self.assertIn(f"t.csv:44002: '{cell}' does not fit field 'n', which is integer", message)
            self.assertEqual(offers_in(message), [["--type", offer] for offer in offers])
            self.assertEqual(Path("r.jsonl").read_text(), "older")
            for offer, value in offers.items():
                self.run_program(*command, "--type", offer)
                self.assertEqual(json.loads(Path("r.jsonl").read_text().splitlines()[-1]), {"n": value})


class Given(TypeTest):
    def test_each_type(self):
        cells = ["007", "12.0", "1e3", ""]
        self.assertEqual(repr(self.values(cells, "--type", "n=integer")), "[7, 12, 1000, None]")
        self.assertEqual(self.values([*cells, ".5"], "--type", "n=real"), [7, 12, 1000, None, 0.5])
        self.assertEqual(self.values(["1", ""], "--type", "n=text"), ["1", ""])

    def test_a_field_that_is_declared_text_sorts_and_compares_as_text(self):
        self.assertEqual(self.values(["9", "10", "1,200"], "--type", "n=text", "--sort", "n"), ["1,200", "10", "9"])
        self.assertEqual(self.values(["007", "7"], "--type", "n=text", "--where", "n=7"), ["7"])

    def test_the_last_wins(self):
        self.assertEqual(self.values(["1"], "--type", "n=integer,n=text"), ["1"])
        self.assertEqual(self.values(["1"], "--type", "n=text", "--type", "n=integer"), [1])

    def test_the_earliest_misfit_is_named(self):
        self.save("t.csv", "word,a,b\nox,1,2\nza,3,4.5\nqi,x,6\n")
        self.refused("score", "t.csv", "--keep", "all", "--type", "a=real,b=integer", "--to", "json",
                     saying="t.csv:3: '4.5' does not fit field 'b', which is integer")

    def test_csv_keeps_cells_as_typed(self):
        self.assertEqual(self.first_column("score", "--columns", "n", "--type", "n=integer", stdin="word,n\nox,007\nza,+1e3\n"),
                         ["007", "+1e3"])

    def test_a_wrong_value(self):
        for value, saying in (("count", "FIELD=integer"), ("count=float", "'float'"), ("cuont=text", "'cuont'")):
            self.refused("score", "--type", value, "--to", "json", stdin="word,count\nox,1\n", saying=saying)


class Offers(ProgramTest):
    def test_that_of_text_tells_what_else_changes(self):
        self.refused("score", "--keep", "n", "--type", "n=integer", "--to", "json", stdin="word,n\nox,many\n",
                     saying="--type 'n=text'  # each cell as typed; it then sorts and compares as text too")
