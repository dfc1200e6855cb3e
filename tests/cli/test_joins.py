"""--join: the fields of other lists."""

import json
import random

from support.cells import table_of
from support.harness import ProgramTest, lines

COUNTS = "word,count,pos\nPolish,1,adj\npolish,20,verb\npolish,300,noun\ncafé,4000,noun\n"


def random_entry(pick):
    """From so few that each spelling comes in several forms. Some are too long for a short key, or cannot be laid."""
    return pick.choice(("", "", "", "international" * 2, "o'")) + "".join(pick.choices("abeABEést", k=pick.randint(2, 4)))


def spelling(entry):
    return entry.lower() if "'" in entry else entry.lower().replace("é", "e")


def naive_join(entries, rows):
    exact, alike = {}, {}
    for word, *fields in rows:
        exact.setdefault(word, fields)
        alike.setdefault(spelling(word), fields)
    return [exact.get(entry) or alike.get(spelling(entry)) or ["", ""] for entry in entries]


class RandomJoins(ProgramTest):
    def test_the_same_text_wins_and_then_the_same_spelling(self):
        for seed, sizes in enumerate(((30, 300), (2000, 100), (30000, 1000))):
            pick = random.Random(seed)
            entries = [random_entry(pick) for _ in range(3000)]
            lists = [[[random_entry(pick), str(n), pick.choice(("", "x", 'a,\n"b"'))] for n in range(size)] for size in sizes]
            for name, rows in zip("ab", lists):
                self.save(f"{name}.csv", table_of([["word", f"{name}_id", f"{name}_note"], *rows]))
            wanted = [[entry, *a, *b] for entry, a, b in zip(entries, *(naive_join(entries, rows) for rows in lists))]
            for threads in (1, 3):
                got = self.rows("score", "--join", "a.csv", "--join", "b.csv", "-T", threads, stdin=lines(entries))
                self.assertTrue([row[:1] + row[4:] for row in got] == wanted, (seed, threads))


class JoinedFields(ProgramTest):
    def joined(self, *options, stdin="polish\nPOLISH\ncafe\nox\n", command="score"):
        return self.output(command, "--join", self.save("counts.csv", COUNTS), *options, stdin=stdin).splitlines()

    def test_they_are_shown_unless_columns_are_chosen(self):
        for options, header in (([], "word,score,blanks,status,count,pos"), (["--keep", "pos"], "word,score,blanks,status,pos"),
                                (["--columns", "count,word"], "count,word"), (["--columns", "word"], "word")):
            self.assertEqual(self.joined(*options)[0], header)

    def test_they_filter_sort_group_and_have_types(self):
        self.assertEqual(self.joined("--where", "count>1", "--sort", "count", "--to", "words"), ["cafe", "polish"])
        self.assertEqual(self.joined("--where", "pos=", "--to", "words"), ["ox"])
        self.assertEqual([row.split(",")[0] for row in self.joined("--by", "pos", command="stats")],
                         ["pos", "adj", "noun", "verb", ""])
        self.assertEqual([json.loads(row)["count"] for row in self.joined("--to", "jsonl")], [20, 1, 4000, None])

    def test_a_heading_that_is_taken_gets_a_prefix(self):
        self.save("more.csv", "word,Length,pos\ncafe,long,place\n")
        self.assertEqual(self.joined("--join", "more.csv", stdin="word,count\ncafe,5\n"),
                         ["word,score,blanks,status,joined_count,pos,joined_Length,joined_pos",
                          "cafe,9,0,ok,4000,noun,long,place"])
        self.assertEqual(self.joined("--columns", "count,joined_count", stdin="word,count\ncafe,5\n")[1], "5,4000")

    def test_a_number_that_the_input_lacks_is_a_joined_field(self):
        join = ("--join", self.save("f.tsv", "ox\t5\nza\t200\n"))
        for name in ("2", "field_2"):
            self.assertEqual(self.rows("score", *join, "--keep", 2, "--where", f"{name}>100", stdin="ox\nza\n"),
                             [["za", "11", "0", "ok", "200"]])
        self.assertEqual(json.loads(self.output("stats", "--json", *join, "--weight", 2, stdin="ox\nza\n"))["entries"], 205)
        self.assertEqual(self.first_column("score", *join, "--columns", 2, stdin="word,n\nox,7\n"), ["7"])

    def test_an_empty_weight_gets_offers(self):
        command = ("stats", "--json", "--join", self.save("counts.csv", COUNTS), "--weight", "count")
        self.assertRegex(self.messages(*command, stdin="cafe\nox\n", status=2),
                         r"stdin:2: the weight is empty, in field 'count'.*\n  --lexicon counts.csv .*\n  --where 'count!=' ")
        for offer in (("--lexicon", "counts.csv"), ("--where", "count!=")):
            self.assertEqual(json.loads(self.output(*command, *offer, stdin="cafe\nox\n"))["entries"], 4000)

    def test_a_list_with_no_fields_is_refused(self):
        self.refused("score", "--join", self.save("plain.txt", "ox\nza\n"), stdin="ox\n",
                     saying="plain.txt: the list has no fields")

    def test_a_fault_names_the_joined_list(self):
        self.save("bad.csv", "word,n\nox,1\nza,many\n")
        self.refused("score", "--join", "bad.csv", "--type", "n=integer", "--to", "json", stdin="za\n",
                     saying="bad.csv:3: 'many' does not fit field 'n'")
