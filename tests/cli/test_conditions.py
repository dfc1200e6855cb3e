"""--where on the fields of a table, against a naive filter."""

import operator
import random

from support.cells import TEXTS, number_in, random_cell, random_number, table_of
from support.harness import ProgramTest, random_words

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def in_range(cell, low, high, mark):
    number = number_in(cell, mark)
    return number is not None and number_in(low, mark) <= number and (not high or number <= number_in(high, mark))


def random_value(pick, mark):
    """What may follow an =, and its test of a cell."""
    low, high = sorted((random_number(pick, mark), random_number(pick, mark)), key=lambda bound: number_in(bound, mark))
    text = pick.choice(["", *(text for text in TEXTS if text != "5-9")])
    return pick.choice([(low, lambda cell: in_range(cell, low, low, mark)),
                        (f"{low}-", lambda cell: in_range(cell, low, None, mark)),
                        (f"{low}-{high}", lambda cell: in_range(cell, low, high, mark)),
                        ("5-9", lambda cell: cell == "5-9" or in_range(cell, "5", "9", mark)),
                        (text, lambda cell: cell.lower() == text.lower())])


def random_condition(pick, sign, mark):
    if sign in COMPARISONS:
        bound = random_number(pick, mark)
        return sign + bound, lambda cell: (number_in(cell, mark) is not None
                                           and COMPARISONS[sign](number_in(cell, mark), number_in(bound, mark)))
    if sign == "~":
        part = pick.choice(("OUN", "él", "本", "e-", "00", "1 0"))
        return sign + part, lambda cell: part.lower() in cell.lower()
    values, tests = zip(*(random_value(pick, mark) for _ in range(pick.randint(1, 3))))
    return sign + "|".join(values), lambda cell: any(test(cell) for test in tests) == (sign == "=")


class RandomConditions(ProgramTest):
    def test_every_operator_on_fields(self):
        for seed, mark in enumerate((None, ",", ".")):
            pick = random.Random(seed)
            rows = [[word, str(n), random_cell(pick, mark), random_cell(pick, mark)] for n, word in enumerate(random_words(1200))]
            self.save("t.csv", table_of([["word", "id", "a", "b"], *rows]))
            for sign in ["=", "=", "!=", "~", *COMPARISONS] * 4:
                typed, passes = random_condition(pick, sign, mark)
                other, passes_too = random_condition(pick, "!=", mark)
                got = self.first_column("score", "t.csv", "--columns", "id", "--where", f"a{typed}", "--where", f"b{other}",
                                        *(["--decimal-mark", mark] if mark else []))
                self.assertTrue(got == [n for _, n, a, b in rows if passes(a) and passes_too(b)], (mark, typed, other))

    def test_comparisons_on_a_column_of_whole_numbers(self):
        rows = self.rows("score", self.save("list", "\n".join(["at", *random_words(300)])), "--columns", "line,score")
        for sign, compare in COMPARISONS.items():
            for bound in ("-1", "0", "2", "9.5", "1e1", "1e30"):
                self.assertEqual(self.first_column("score", "list", "--columns", "line", "--where", f"score{sign}{bound}"),
                                 [line for line, score in rows if score and compare(int(score), float(bound))], (sign, bound))


class Forms(ProgramTest):
    def passing(self, condition, table):
        return self.first_column("score", "--where", condition, stdin=table)

    def test_a_column_of_text_is_compared_in_any_case(self):
        self.assertEqual(self.passing("word=OX|za", "ox\noxen\nZa\n"), ["ox", "Za"])
        self.assertEqual(self.passing("status!=ok", "ox\nit's\n"), ["it's"])

    def test_a_heading_may_have_a_sign_in_it(self):
        self.assertEqual(self.passing("p<5>1", "word,p<5\nox,1\nza,2\n"), ["za"])

    def test_a_reversed_range_is_refused_unless_it_is_a_month(self):
        table = "word,n\nox,2024-05\nza,7\n"
        self.refused("score", "--where", "n=9-5", stdin=table, saying="lower number first")
        self.assertEqual(self.passing("n=2024-05", table), ["ox"])

    def test_a_comparison_needs_a_number(self):
        for condition, saying in (("n>", "needs a number"), ("n<=many", "needs a number"), ("n>1,200", "--decimal-mark")):
            self.refused("score", "--where", condition, stdin="word,n\nox,1\n", saying=saying)


class Texts(ProgramTest):
    def test_a_status_is_named_as_for_only(self):
        for condition, words in (("status=rejected", ["a", "it's"]), ("status!=Rejected", ["ox"]),
                                 ("status=ok|bad_char", ["ox", "it's"])):
            self.assertEqual(self.first_column("score", "--where", condition, stdin="ox\na\nit's\n"), words)
        self.refused("score", "--where", "status=invalid", saying="unknown status 'invalid'; choose from ok, bad_char")

    def test_an_accent_may_be_a_character_of_its_own(self):
        forms = ["c\u00f4te", "co\u0302te"]
        for form in forms:
            self.assertEqual(len(self.rows("score", "--where", f"word={form}", stdin="\n".join([*forms, "cote"]))), 2)
