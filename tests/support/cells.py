"""Random cells of tables, and a naive account of which are numbers and how they sort."""

import csv
import io
import re
from decimal import Decimal

# Neighbours that a double cannot tell apart, and the edges of the program's quick ways.
EDGES = [0, 99999999, 100000000, 2**53, 2**63 - 1, 2**64, 10**30]
TEXTS = ["noun", "NOUN", "Noun", "verb", "pronoun", "élan", "ÉLAN", "日本", "5-9", "1e", "5.", "-", "0x10", "1 000",
         "inf", "2024-05"]


def random_number(pick, mark=None):
    sign = pick.choice(("", "", "", "-", "+"))
    written = sign + pick.choice([
        str(pick.randint(0, 12)), str(pick.randint(0, 12)), f"00{pick.randint(0, 12)}", f"{pick.randint(0, 12)}.0",
        f"{pick.uniform(0, 12):.{pick.randint(1, 3)}f}", f".{pick.randint(0, 99)}", str(pick.choice(EDGES) + pick.randint(0, 2)),
        f"{pick.randint(0, 120)}{pick.choice(('e', 'E+', 'e-', '.5e-0'))}{pick.choice((0, 1, 2, 19, 99, 100, 101, 400))}",
        f"{pick.randint(1000, 2000000):{',' if mark else ''}}{pick.choice(('', '.5'))}"])
    return written.translate(str.maketrans(",.", ".,")) if mark == "," else written


def random_cell(pick, mark=None):
    return pick.choice(("", pick.choice(TEXTS), *[random_number(pick, mark)] * 4))


def number_in(cell, mark=None):
    """None if it is no number. `mark` is what --decimal-mark says."""
    if mark == ",":
        cell = cell.translate(str.maketrans(",.", ".,"))
    if mark and re.fullmatch(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?", cell):
        cell = cell.replace(",", "")
    return Decimal(cell) if re.fullmatch(r"[-+]?([0-9]+|[0-9]*\.[0-9]+)([eE][-+]?[0-9]+)?", cell) else None


def sort_key(cell, direction="", mark=None):
    """Numbers come first, highest first unless told otherwise, then text, and then empty cells."""
    number = number_in(cell, mark)
    if number is not None:
        return (0, number if direction == ":asc" else number.copy_negate())
    if not cell:
        return (2,)
    return (1, [-ord(letter) for letter in cell] + [0] if direction == ":desc" else cell)


def table_of(rows):
    content = io.StringIO()
    csv.writer(content, lineterminator="\n").writerows(rows)
    return content.getvalue()
