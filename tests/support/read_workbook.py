"""Prints as JSON what openpyxl makes of the workbook at a path."""

import json
import sys

import openpyxl
from openpyxl.utils.escape import unescape


def value_of(cell):
    # openpyxl leaves the escapes of inline strings to its caller.
    if cell.data_type == "s":
        return unescape(cell.value)
    return cell.value if cell.data_type == "n" else {cell.data_type: cell.value}


sheet = openpyxl.load_workbook(sys.argv[1]).active
json.dump({"rows": [list(map(value_of, row)) for row in sheet.rows], "frozen": sheet.freeze_panes,
           "filter": sheet.auto_filter.ref}, sys.stdout)
