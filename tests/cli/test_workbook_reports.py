"""Reports as workbooks."""

import importlib.util
import json
import subprocess
import sys
from pathlib import Path

from support.cells import table_of
from support.harness import ROOT, ProgramTest

# The system's package installs openpyxl only for the system's Python.
PYTHON = sys.executable if importlib.util.find_spec("openpyxl") else "/usr/bin/python3"


class Workbooks(ProgramTest):
    def sheet(self, rows, *options):
        self.run_program("score", "--format", "csv", "-o", "r.xlsx", *options, stdin=table_of(rows))
        return json.loads(subprocess.check_output([PYTHON, "-I", ROOT / "tests" / "support" / "read_workbook.py", "r.xlsx"]))

    def test_the_header_is_frozen_and_has_filters(self):
        self.assertEqual(self.sheet([["jazz"], ["it's"]]), {
            "rows": [["word", "score", "blanks", "status"], ["jazz", 19, 1, "ok"], ["it's", None, None, "bad_char"]],
            "frozen": "A2", "filter": "A1:D3"})

    def test_with_no_header_or_no_rows(self):
        self.assertEqual(self.sheet([["ox"]], "--no-header"),
                         {"rows": [["ox", 9, 0, "ok"]], "frozen": None, "filter": None})
        self.assertEqual(self.sheet([], "--columns", "word")["rows"], [["word"]])

    def test_numbers_are_numbers_unless_a_spreadsheet_would_round_them(self):
        rows = [["word", "n", "x", "id"], ["ox", "-" + "9" * 15, "1e-05", "007"], ["za", 10**15, "-1.5", "12"], ["qi", "", 2, ""]]
        self.assertEqual(self.sheet(rows, "--columns", "n,x,id")["rows"][1:],
                         [[1 - 10**15, 1e-05, "007"], [str(10**15), -1.5, "12"], [None, 2, None]])

    def test_text_stays_that_text(self):
        texts = ["=1+1", "@x", "<r>x</r>", "_x0041_", "_x005F_x0041_", "a&b<c>", "two\nlines", "TRUE", "#N/A", "日本😀"]
        sheet = self.sheet([["word", "note"], *(["ox", text] for text in texts)], "--columns", "note")
        self.assertEqual(sheet["rows"][1:], [[text] for text in texts])

    def test_a_cell_or_a_report_that_is_too_large_leaves_the_older_file(self):
        self.save("r.xlsx", "older")
        self.refused("score", "--keep", "note", "-o", "r.xlsx", stdin="word,note\nox,a\nza," + "x" * 32768,
                     saying="row 3, column 5 has over 32,767 characters")
        self.refused("score", "--columns", "score", "-o", "r.xlsx", stdin="a\n" * 2**20, saying="1,048,576 rows")
        self.assertEqual(Path("r.xlsx").read_text(), "older")

    def test_the_bytes_do_not_depend_on_the_threads(self):
        command = ("score", self.save("list", "internationally\nox\n" * 10000), "--columns", "word", "--to", "xlsx")
        self.assertSameBytes(self.run_program(*command, "-T", 3).stdout, self.run_program(*command, "-T", 1).stdout)
