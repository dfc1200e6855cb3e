"""The order of a field's cells in --sort, --unique and --by, against a naive one."""

import json
import random

from support.cells import random_cell, sort_key, table_of
from support.harness import ProgramTest, lines


def random_rows(seed, count, mark=None):
    """A word, an id and two cells. Spellings, anagrams and cells all repeat."""
    pick = random.Random(seed)
    cells = [random_cell(pick, mark) for _ in range(400)]
    return [["".join(pick.choices("aetsAEr'", k=pick.randint(2, 5))), str(n), pick.choice(cells), pick.choice(cells[:12])]
            for n in range(count)]


def firsts(rows, identity):
    first = {}
    for row in rows:
        first.setdefault(identity(row[0].lower()), row)
    return [row for key, row in first.items() if key is not None]


def tiles_of(word):
    """An entry that cannot be spelled has none, and is dropped."""
    return None if "'" in word else "".join(sorted(word))


class OrderTest(ProgramTest):
    def save_table(self, rows):
        self.save("t.csv", table_of([["word", "id", "a", "b"], *rows]))

    def assertOrder(self, rows, *options):
        self.assertTrue(self.first_column("score", "t.csv", "--columns", "id", *options) == [row[1] for row in rows], options)


class Sorting(OrderTest):
    def test_numbers_by_value_then_text_then_empty_cells(self):
        for seed, mark in enumerate((None, ",", ".")):
            rows = random_rows(seed, 1500, mark)
            self.save_table(rows)
            for first, second in (("", ":asc"), (":asc", ":desc"), (":desc", "")):
                wanted = sorted(rows, key=lambda row: (sort_key(row[3], first, mark), sort_key(row[2], second, mark)))
                options = ["--sort", f"b{first},a{second}", *(["--decimal-mark", mark] if mark else [])]
                self.assertOrder(wanted, *options)
                self.assertOrder(wanted[:40], *options, "--top", 40)


class Repeats(OrderTest):
    def test_the_first_in_the_order_of_the_report_is_kept(self):
        rows = random_rows(4, 3000)
        self.save_table(rows)
        for direction in ("", ":asc"):
            ordered = sorted(rows, key=lambda row: sort_key(row[2], direction))
            for option, identity in ((["--unique"], str), (["--unique-by", "alphagram"], tiles_of)):
                options = ["--sort", f"a{direction}", *option]
                self.assertOrder(firsts(ordered, identity), *options)
                self.assertOrder(firsts(ordered, identity)[:200], *options, "--top", 200)
                self.assertOrder(firsts([row for row in ordered if row[3]], identity), *options, "--where", "b!=")

    def test_a_pipe_that_is_larger_than_the_memory(self):
        rows, copies = random_rows(5, 4000), 100
        # Each copy has higher counts than the one before, and so the winners come last.
        table = "word,id,n\n" + "".join(lines(f"{word},{n},{copy}.{n[-1]}" for word, n, _, _ in rows) for copy in range(copies))
        winners = firsts(sorted(rows, key=lambda row: -int(row[1][-1])), str)
        command = ("score", "--sort", "n", "--unique", "--columns", "id,n", "--memory", "16M")
        self.refused(*command, self.save("t.csv", table), env={"TMPDIR": "missing"}, saying="cannot make a temporary file")
        for threads in (1, 2, 5):
            self.assertTrue(self.rows(*command, "-T", threads, stdin=table) ==
                            [[n, f"{copies - 1}.{n[-1]}"] for _, n, _, _ in winners], threads)


class Pairs(OrderTest):
    def test_a_row_for_each_pair_ordered_by_both(self):
        rows = random_rows(6, 12000)
        self.save_table(rows)
        groups = {}
        for (_, _, a, b), score in zip(rows, self.first_column("score", "t.csv", "--columns", "score")):
            groups.setdefault((b, a), []).append(score)
        wanted = []
        for pair in sorted(groups, key=lambda pair: [sort_key(cell, ":asc") for cell in pair]):
            scores = [int(score) for score in groups[pair] if score]
            wanted.append([*pair, str(len(groups[pair])), str(len(scores)), str(max(scores, default=""))])
        for threads in (1, 3):
            got = self.rows("stats", "t.csv", "--by", "b,a", "-T", threads)
            self.assertTrue([[row[0].lstrip("'"), row[1].lstrip("'"), *row[2:4], row[5]] for row in got] == wanted, threads)

    def test_a_column_with_a_field_and_weights(self):
        table = "word,pos,n\nquiz,verb,1\nox,noun,2\njazz,noun,3\nza,noun,6\nit's,noun,1\n"
        self.assertEqual(self.output("stats", "--by", "length,pos", "--weight", "n", stdin=table).splitlines(),
                         ["length,pos,entries,ok,mean_score,best_score", "2,noun,8,8,10.50,11", "4,noun,3,3,19.00,19",
                          "4,verb,1,1,22.00,22", ",noun,1,0,,"])


class Commas(ProgramTest):
    TABLE = 'word,n\nox,5\nza,"1,200"\n'

    def test_a_field_that_is_sorted_compared_or_weighted_asks(self):
        for command in ("score --sort n", "score --where n>2", "stats --weight n"):
            self.assertRegex(self.messages(*command.split(), self.save("t.csv", self.TABLE), status=2),
                             r"t\.csv:3: .*'1,200', in field 'n'.*\n  --decimal-mark \. .* 1200\n  --decimal-mark ',' .* 1\.2\n")

    def test_a_full_stop_beside_a_decimal_comma_asks(self):
        self.refused("score", "--sort", "n", stdin="word;n\nox;0,5\nza;1.200\n", saying="stdin:3: what does the full stop mean")
        self.assertEqual(self.first_column("score", "--sort", "n", stdin="word;n\nox;0,5\nza;1.25\n"), ["za", "ox"])

    def test_so_it_does_in_a_form_with_types(self):
        table = "word;n\nox;0,5\nza;1.200\n"
        self.refused("score", "--keep", "n", "--to", "jsonl", stdin=table, saying="stdin:3: what does the full stop mean")
        self.run_program("score", "--keep", "n", stdin=table)

    def numbers(self, *words, **options):
        return [row["n"] for row in json.loads(self.output(*words, "--decimal-mark", ",", "--to", "json", **options))]

    def test_the_numbers_of_json_and_workbooks_keep_their_value(self):
        self.save("n.jsonl", '{"word":"ox","n":1.125}\n')
        self.run_program("score", "n.jsonl", "--columns", "word,n", "-o", "n.xlsx")
        for name in ("n.jsonl", "n.xlsx"):
            self.assertEqual(self.numbers("score", name, "--keep", "n"), [1.125])
            self.assertEqual(self.numbers("stats", name, "--by", "n"), [1.125])
            self.assertEqual(self.numbers("score", "--join", name, stdin="ox\n"), [1.125])
        self.assertEqual(self.numbers("score", "n.jsonl", self.save("n.csv", "word;n\nza;1.125\n"), "--keep", "n"), [1.125, 1125])

    def test_their_text_follows_the_mark(self):
        self.save("t.jsonl", '{"word":"ox","n":"1.200"}\n{"word":"za","n":"0,5"}\n')
        self.run_program("score", "t.jsonl", "--columns", "word,n", "-o", "t.xlsx")
        for name in ("t.jsonl", "t.xlsx"):
            self.assertEqual(self.numbers("score", name, "--keep", "n", "--type", "n=real"), [1200, 0.5])

    def test_a_joined_list_has_a_mark_of_its_own(self):
        join = ("--join", self.save("j.csv", "word,n\nox,5.125\n"))
        for command in (("score",), ("stats", "--by", "n")):
            self.assertRegex(self.messages(*command, *join, "--decimal-mark", ",", "--to", "json", stdin="ox\n", status=2),
                             r"j\.csv:2: .*\n  --list-decimal-mark \. .* 5\.125\n  --list-decimal-mark ',' .* 5125\n")
            for mark, number in ((".", 5.125), (",", 5125)):
                self.assertEqual(self.numbers(*command, *join, "--list-decimal-mark", mark, stdin="ox\n"), [number])
        self.assertEqual(self.numbers("score", "--join", self.save("s.csv", "word;n\nox;5.125\n"), stdin="ox\n"), [5125])
        self.refused("score", "--join", self.save("t.csv", self.TABLE), "--sort", "n", saying="--list-decimal-mark .")
        self.refused("score", "--list-decimal-mark", ";", saying="--list-decimal-mark: ';' is no good")

    def test_a_weight_with_a_full_stop_gets_an_offer(self):
        self.refused("stats", "--weight", "n", stdin="word;n\nox;1.200\n", saying="--decimal-mark ','  # 1.200 is 1200")

    def test_the_answer_decides(self):
        for mark, order in ((".", ["za", "ox"]), (",", ["ox", "za"])):
            self.assertEqual(self.first_column("score", "--sort", "n", "--decimal-mark", mark, stdin=self.TABLE), order)
        self.assertEqual(json.loads(self.output("stats", "--json", "--weight", "n", "--decimal-mark", ".",
                                                stdin=self.TABLE))["entries"], 1205)
        self.refused("score", "--decimal-mark", ";", saying="--decimal-mark: ';' is no good")

    def test_other_uses_do_not_ask(self):
        for command in ("score --columns n", "score --columns n --where n!=many", "stats --by n"):
            self.assertEqual(self.first_column(*command.split(), stdin=self.TABLE), ["5", "1,200"], command)

    def test_a_table_with_semicolons_has_decimal_commas(self):
        self.assertEqual(self.first_column("score", "--sort", "n", "--where", "n<2,5", stdin="word;n\nox;0,5\nza;2\nqi;2,75\n"),
                         ["za", "ox"])
