"""--keep: fields of the input as columns of the report."""

import csv
import io
import json
import random

from support.cells import sort_key
from support.harness import ProgramTest, lines, random_words

TABLE = "word,count,pos\njazz,12,noun\nox,3,verb\n"
WORDS = ["jazz", "ox", "quiz", "tea", "cat", "dog"]


class KeepTest(ProgramTest):
    def kept(self, content, fields="all", *options, name="list"):
        """The report's lines, with the word as its only column of its own."""
        return self.output("score", self.save(name, content), "--columns", "word", "--keep", fields, *options).splitlines()


class Naming(KeepTest):
    def test_fields_follow_the_columns_in_the_order_named(self):
        self.assertEqual(self.output("score", "--keep", "all", stdin=TABLE),
                         "word,score,blanks,status,count,pos\njazz,19,1,ok,12,noun\nox,9,0,ok,3,verb\n")
        for fields in ("pos,count", "3,2", "POS, 2", "input_pos,field_2"):
            self.assertEqual(self.kept(TABLE, fields), ["word,pos,count", "jazz,noun,12", "ox,verb,3"], fields)

    def test_columns_may_place_a_field(self):
        self.assertEqual(self.output("score", "--keep", "all", "--columns", "Pos,word", stdin=TABLE).splitlines()[:2],
                         ["pos,word,count", "noun,jazz,12"])

    def test_a_heading_that_the_report_has_gets_a_prefix(self):
        table = "word,Score,length,n,n\njazz,a,b,c,d\nox,e,f,g,h\n"
        self.assertEqual(self.output("score", "--keep", "all", stdin=table).splitlines()[0],
                         "word,score,blanks,status,input_Score,length,n,input_n")
        self.assertEqual(self.output("score", "--keep", "score", "--columns", "input_score,score", stdin=table),
                         "input_Score,score\na,19\ne,9\n")
        self.assertEqual(self.kept(TABLE, "word"), ["word,input_word", "jazz,jazz", "ox,ox"])

    def test_every_printed_heading_names_its_own_column(self):
        self.assertEqual(self.kept("word,n,n\nox,2,1\nqi,1,2\n", "all", "--sort", "input_n"),
                         ["word,n,input_n", "qi,1,2", "ox,2,1"])
        self.assertEqual(self.kept("word,score,input_score\njazz,19,1\n", "input_score"), ["word,input_score", "jazz,1"])

    def test_a_sort_by_a_column_that_a_field_hides_gets_a_warning(self):
        table = "word,length\nox,9\njazz,1\n"
        self.assertIn("write input_length", self.messages("score", "--keep", "all", "--sort", "length", stdin=table))
        self.assertNotIn("warning", self.messages("score", "--keep", "all", "--sort", "input_length", stdin=table))

    def test_so_does_a_field_that_is_not_kept_or_is_joined(self):
        self.save("t.csv", "word,rank\nox,9\njazz,1\n")
        for command in ("score --where rank<8", "score --sort rank", "stats --by rank"):
            self.assertEqual(self.messages(*command.split(), "t.csv").count("write input_rank for the field of t.csv"), 1)
            self.assertIn("write joined_rank for the field of t.csv",
                          self.messages(*command.split(), "--join", "t.csv", stdin="ox\n"))
        self.assertNotIn("warning", self.messages("score", "--sort", "word,score", "t.csv"))

    def test_a_later_file_with_other_fields_asks(self):
        first = self.save("first.csv", TABLE)
        for content, field, row in (("word,pos,year\nox,noun,1999\n", "year", "ox,,noun,1999"),
                                    ("word,tag\nza,verb\n", "tag", "za,,,verb")):
            options = ("score", "--columns", "word", "--keep", "all", first, self.save("b.csv", content))
            self.refused(*options, saying=f"\n  --keep {field}")
            self.assertEqual(self.output(*options, "--keep", field).splitlines()[-1], row)
        self.assertNotIn("warning",
                         self.messages("score", "--keep", "all", first, self.save("b.csv", "pos,word,count\nnoun,ox,1\n")))

    def test_keep_is_given_once(self):
        self.assertEqual(self.output("score", "--keep", "count", "--keep", "pos", stdin=TABLE),
                         self.output("score", "--keep", "count,pos", stdin=TABLE))

    def test_a_heading_that_is_a_number(self):
        table = "word,1999,2\njazz,a,b\nox,c,d\n"
        self.assertEqual(self.kept(table, "1999,2", "--field", "word")[:2], ["word,1999,input_1999", "jazz,a,a"])

    def test_what_cannot_be_kept(self):
        self.save("t.csv", TABLE)
        self.refused("score", "t.csv", "--keep", "cuont", saying="t.csv: no field is headed 'cuont'")
        self.refused("score", "--keep", "count", stdin="jazz\nox\n", saying="no header")
        self.refused("score", "t.csv", "--sort", "cuont", saying="did you mean 'count'")
        for fields in ("", "0", "2,,3"):
            self.refused("score", "t.csv", "--keep", fields, saying="is no good")
        self.assertIn("no field 9", self.messages("score", "t.csv", "--keep", 9))
        self.refused("score", "--format", "csv", "--keep", "all", stdin="ox" + ",1" * 1001, saying="1000 fields")


class Layouts(KeepTest):
    def test_each_layout(self):
        for content, wanted in {
            lines(WORDS): ["word", "jazz"],
            lines(f"{word}\t{n}\tx" for n, word in enumerate(WORDS)): ["word,field_2,field_3", "jazz,0,x"],
            lines(f"{n} {word} -{n}.5" for n, word in enumerate(WORDS, 7)): ["word,field_1,field_3", "jazz,7,-7.5"],
            lines(f"{word.upper()} a kind of thing, or so" for word in WORDS):
                ["word,definition", 'JAZZ,"a kind of thing, or so"'],
            "| word | n |\n|---|---|\n| jazz | 12 |\n| ox | 3 |\n": ["word,n", "jazz,12"],
        }.items():
            self.assertEqual(self.kept(content)[:2], wanted, content)
        self.assertEqual(self.kept("1\njazz/SM\n", "all", "--format", "hunspell-stems"), ["word,flags", "jazz,SM"])

    def test_json_values(self):
        content = '{"jazz": 1.50, "ox": "a\\n\\"b\\"", "tea": null, "cat": [1, {"a": 2}], "dog": true}'
        self.assertEqual(self.rows("score", "--columns", "word", "--keep", "value", stdin=content),
                         [["jazz", "1.50"], ["ox", 'a\n"b"'], ["tea", ""], ["cat", '[1, {"a": 2}]'], ["dog", "true"]])

    def test_cells_are_trimmed_quoted_and_guarded_but_keep_their_line_ends(self):
        cells = [" a ", "=1+1", "-1.5", "-1e5", "+1", '"x\r\ny"', '"a ""b"""', "\x1b[0m"]
        report = self.output("score", "--columns", "word", "--keep", "note", "--no-header",
                             stdin="word,note\n" + lines(f"ox,{cell}" for cell in cells) + "za\n")
        self.assertEqual(report, 'ox,a\nox,\'=1+1\nox,-1.5\nox,-1e5\nox,+1\nox,"x\r\ny"\nox,"a ""b"""\nox,\ufffd[0m\nza,\n')

    def test_any_encoding_and_line_end(self):
        table = "word;déf\ncafé;à boire\nthé;aussi\n"
        for encoding, end in (("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")):
            self.assertEqual(self.kept(table.replace("\n", end).encode(encoding), "DÉF"),
                             ["word,déf", "café,à boire", "thé,aussi"], encoding)
        self.refused("score", "--keep", "déf", stdin=table.encode("cp1252"), saying="--encoding Windows-1252  # déf")

    def test_a_row_wider_than_the_first_ones_is_not_cut_in_silence(self):
        self.save("t.csv", "word,n\n" + "jazz,1\n" * 20000 + "ox,2,more\n")
        self.refused("score", "t.csv", "--keep", "all", saying="t.csv:20002")
        self.assertEqual(self.rows("score", "t.csv", "--keep", "all", "--keep", 3)[-1][4:], ["2", "more"])
        self.assertNotIn("warning", self.messages("score", "t.csv", "--keep", "n"))


class SeveralFiles(KeepTest):
    def test_fields_are_found_by_heading_and_else_by_number(self):
        self.save("turned.csv", "POS,word,count\nadj,red,5\n")
        self.save("bare.tsv", "tea\t7\tnoun\ncat\t8\tnoun\n")
        self.save("plain", "dog\n")
        self.assertEqual(self.kept(TABLE, "all", "turned.csv", "bare.tsv", "plain")[3:],
                         ["red,5,adj", "tea,7,noun", "cat,8,noun", "dog,,"])
        self.refused("score", "list", "bare.tsv", "--keep", "pos", saying="bare.tsv: no field is headed 'pos'")

    def test_shards_take_the_fields_of_the_first_file(self):
        words = random_words(30000)
        self.save("a.csv", "word,n,m\n" + lines(f"{word},{n},x" for n, word in enumerate(words)))
        self.save("b.csv", "m,word,n\n" + lines(f"y,{word},{n}" for n, word in enumerate(words)))
        command = ("score", "a.csv", "b.csv", "--keep", "all")
        self.assertSameBytes("".join(self.output(*command, "--shard", f"{k}/5") for k in range(1, 6)), self.output(*command))


class RandomTables(ProgramTest):
    def random_cell(self, pick, quoted):
        return pick.choice([
            "", str(pick.randint(-30, 30)), f"{pick.uniform(-9, 9):.{pick.randint(1, 3)}f}", f"00{pick.randint(0, 20)}",
            str(pick.getrandbits(45)), "1e3", "-0", "".join(pick.choices("abAé日-=", k=pick.randint(1, 40))),
            "".join(pick.choices('a,"\n ', k=4)) + "z" if quoted else " padded "])

    def test_reports_match_what_python_makes_of_the_table(self):
        for seed in range(12):
            pick = random.Random(seed)
            width, quoted = pick.randint(2, 6), seed % 2
            place = pick.randrange(width)
            table = [["word" if n == place else f"f{n}" for n in range(width)]]
            for word in random_words(pick.choice((40, 6000)), seed):
                row = [word if n == place else self.random_cell(pick, quoted) for n in range(width)]
                table.append(row[:max(place + 1, pick.choice((0, width, width, width)))])
            content = io.StringIO()
            csv.writer(content, lineterminator=pick.choice(("\n", "\r\n"))).writerows(table)
            self.save("t.csv", content.getvalue())
            fields = pick.sample([n for n in range(width) if n != place], pick.randint(1, width - 1))
            wanted = [[(row + [""] * width)[n].strip(" ") for n in (place, *fields)] for row in table[1:]]
            options = ["score", "t.csv", "--format", "csv", "--columns", "word", "-T", seed % 3 + 1,
                       "--keep", ",".join(f"f{n}" for n in fields)]
            for kernel in self.kernels():
                self.assertTrue(self.rows(*options, "--no-guard", "--kernel", kernel) == wanted, (seed, kernel))
            objects = map(json.loads, self.output(*options, "--to", "jsonl").splitlines())
            self.assertTrue([list(row.values()) for row in objects] == wanted, seed)
            for direction in ("", ":asc", ":desc"):
                self.assertTrue(self.rows(*options, "--no-guard", "--sort", f"f{fields[0]}{direction}") ==
                                sorted(wanted, key=lambda row: sort_key(row[1], direction)), (seed, direction))
