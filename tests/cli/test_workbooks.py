"""Which sheet of a workbook is read, and what its cells hold."""

import io
import zipfile

from support.harness import ProgramTest

TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(members):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, content in members.items():
            writer.writestr(name, content)
    return archive.getvalue()


def relationships(*targets):
    return "<Relationships>" + "".join(f'<Relationship Id="r{n}" Type="{TYPES}/{kind}" Target="{target}"/>'
                                       for n, (kind, target) in enumerate(targets, 1)) + "</Relationships>"


def sheet(rows, state="visible", kind="worksheet"):
    return rows, state, kind


def workbook(*sheets, folder="xl/", main="workbook.xml", to_sheets=""):
    """The sheets are named S1, S2 and so on. `to_sheets` leads from `folder` to xl."""
    numbered = list(enumerate(sheets, 1))
    return zipped({
        "_rels/.rels": relationships(("metadata/thumbnail", "picture.png"), ("officeDocument", folder + main)),
        folder + main: '<workbook xmlns:r="r"><sheets>'
        + "".join(f'<sheet name="S{n}" state="{state}" r:id="r{n}"/>' for n, (_, state, _) in numbered) + "</sheets></workbook>",
        f"{folder}_rels/{main}.rels": relationships(*((kind, f"{to_sheets}{n}.xml") for n, (_, _, kind) in numbered)),
        **{f"xl/{n}.xml": f"<{kind}><sheetData>{rows}</sheetData></{kind}>" for n, (rows, _, kind) in numbered},
    })


def cell(text, place=""):
    return f'<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>'


def column(*cells):
    return "".join(f"<row>{content}</row>" for content in (cell("word"), *cells))


class WorkbookTest(ProgramTest):
    def assertReads(self, content, wanted, *options):
        self.assertEqual(self.first_column("score", "--no-guard", *options, self.save("input", content)), wanted)
        self.assertEqual(self.first_column("score", "--no-guard", *options, stdin=content), wanted)

    def assertRefuses(self, content, saying, *options):
        self.refused("score", *options, self.save("input", content), saying=saying)


class Sheets(WorkbookTest):
    HIDDEN = [sheet(column(cell("ox")), "hidden"), sheet(column(cell("za")), "veryHidden"), sheet("", kind="chartsheet")]

    def test_the_default_is_the_first_visible_worksheet(self):
        self.assertReads(workbook(*self.HIDDEN, sheet(column(cell("qi"))), sheet(column(cell("xu")))), ["qi"])
        self.assertIn("sheet 4 of 5 ('S4')", self.messages("score", "input"))

    def test_a_hidden_sheet_is_read_only_when_named(self):
        book = workbook(*self.HIDDEN)
        self.assertRefuses(book, "no visible worksheet; give --sheet one of: S1, S2")
        self.assertReads(book, ["ox"], "--sheet", "1")
        self.assertReads(book, ["za"], "--sheet", "s2")

    def test_a_chart_sheet_is_no_list(self):
        self.assertRefuses(workbook(*self.HIDDEN), "sheet 3 of 3 ('S3') is not a worksheet", "--sheet", "3")

    def test_relationships_lead_to_the_sheet(self):
        for folder, to_sheets in (("", "xl/"), ("a/b/", "../.././xl/"), ("a/", "/xl/")):
            self.assertReads(workbook(sheet(column(cell("ox"))), folder=folder, main="main.xml", to_sheets=to_sheets), ["ox"])

    def test_a_zip_with_a_folder_xl_is_a_zip(self):
        content = zipped({"xl/sizes.txt": "jazz\n", "xs/sizes.txt": "ox\n"})
        self.assertReads(content, ["jazz", "ox"])
        self.assertReads(content, ["ox"], "--member", "xs/*")

    def test_other_office_files_are_named(self):
        for main, content in (("word/document.xml", "<document/>"), ("xl/workbook.bin", b"\x83\1\0")):
            self.assertRefuses(zipped({"_rels/.rels": relationships(("officeDocument", main)), main: content}), "docx or xlsb")

    def test_files_after_a_workbook(self):
        self.save("a.xlsx", workbook(sheet(column(cell("ox")))))
        self.assertEqual(self.first_column("score", "a.xlsx", self.save("b", "za\n"), "a.xlsx"), ["ox", "za", "ox"])


class Cells(WorkbookTest):
    def test_an_error_is_its_text(self):
        rows = column(cell("ox"), '<c t="e"><f>NA()</f><v>#N/A</v></c>').replace("</row>", cell("note") + "</row>")
        self.assertReads(workbook(sheet(rows)), ["ox", "#N/A"])

    def test_a_formula_is_its_stored_value(self):
        self.assertReads(workbook(sheet(column('<c t="str"><f>A9</f><v>ox</v></c>', '<c t="str"><f>""</f><v/></c>'))), ["ox"])

    def test_a_formula_with_no_stored_value_is_named(self):
        for place, content in (("A7", "<f>B1</f>"), ("Z7", "<f>B1</f><v/>"), ("AA7", '<f t="shared"/>'), ("XFD7", "<f>B1</f>")):
            self.assertRefuses(workbook(sheet(column(cell("ox")) + f'<row r="7"><c r="{place}">{content}</c></row>')),
                               f"cell {place} has a formula with no stored value")

    def test_an_inline_string_beats_a_value(self):
        self.assertReads(workbook(sheet(column('<c t="inlineStr"><v>no</v><is><t>ox</t></is></c>',
                                               '<c t="s"><is><t>za</t></is><v>0</v></c>'))), ["ox", "za"])

    def test_escapes(self):
        meanings = {"a_xD835__xDC00_b": "a\U0001D400b", "a_xD835__x0062_": "a\ufffdb", "a_xDC00__xDC00_": "a\ufffd\ufffd",
                    "a_xD835_": "a\ufffd", "a_x005F_x0041_": "a_x0041_", "a__x00e9__x12_": "a_é_x12_"}
        self.assertReads(workbook(sheet(column(*map(cell, meanings)))), list(meanings.values()))

    def test_gaps_count_toward_the_longest_row(self):
        self.assertReads(workbook(sheet(column(cell("ox") + cell("a" * 60000, "B2")))), ["ox"], "--field", "1")
        self.assertRefuses(workbook(sheet(column(cell("ox") + cell("a" * 60000, "XFD2")))), "more than 64 KiB")

    def test_a_long_cell_of_escapes_is_not_cut_short(self):
        self.assertRefuses(workbook(sheet(column(cell("_x0061_" * 70000)))), "more than 64 KiB")

    def test_rows_and_cells_out_of_place(self):
        for rows in (cell("ox"), f"<row><row>{cell('ox')}</row></row>"):
            self.assertRefuses(workbook(sheet(rows)), "the workbook is damaged")

    def test_the_parser_has_a_cap_on_its_memory(self):
        """expat keeps every name of an attribute that it has met."""
        rows = "".join(f'<row a{n:0200}=""/>' for n in range(100_000))
        self.assertRefuses(workbook(sheet(rows)), "unlike any that a spreadsheet writes")
