"""Small files that stand for a great deal are cheap to read, or are refused."""

import itertools
import json
import os
import string
from pathlib import Path

from cli.test_workbooks import cell, relationships, zipped
from support.harness import ProgramTest, caps_memory, lines, through


def workbook(rows, strings=()):
    return zipped({
        "_rels/.rels": relationships(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": '<workbook xmlns:r="r"><sheets><sheet name="S" r:id="r1"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": relationships(("worksheet", "1.xml")),
        "xl/1.xml": f"<worksheet><sheetData><row>{cell('word')}</row>{rows}</sheetData></worksheet>",
        "xl/sharedStrings.xml": "<sst>" + "".join(f"<si><t>{text}</t></si>" for text in strings) + "</sst>",
    })


def shared(index):
    return f'<row><c t="s"><v>{index}</v></c></row>'


class SmallFiles(ProgramTest):
    def assertCheap(self, name, content, entries):
        done = self.shell(f"ulimit -v 1000000; env time -f %M -o peak tilesift stats --json -T 2 {self.save(name, content)}")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(json.loads(done.stdout)["entries"], entries)
        self.assertLess(int(Path("peak").read_text()) / 1024, 32)

    @caps_memory
    def test_rows_that_repeat_a_long_string_or_end_far_to_the_right(self):
        self.assertCheap("long.xlsx", workbook(shared(0) * 3000, ["a" * 60000]), 3000)
        self.assertCheap("wide.xlsx", workbook(f"<row>{cell('ox')}{cell('b', 'XFD')}</row>" * 1500), 1500)
        self.assertCheap("far.xlsx", workbook(f'<row r="1048576">{cell("ox")}</row>'), 1)

    @caps_memory
    def test_the_text_of_a_workbook_is_not_all_in_memory(self):
        self.assertCheap("text.xlsx", workbook(shared(999), ["a" * 60000] * 1000), 1)

    def test_shared_strings_are_found_wherever_they_are_kept(self):
        strings = [f"w{n}" * 1000 * (n % 7 > 0) for n in range(6000)]
        order = [n * 611 % 6000 for n in range(6000)][::9]
        self.save("text.xlsx", workbook("".join(map(shared, order)), strings))
        self.assertEqual(self.output("score", "text.xlsx", "--to", "words").split(), [strings[n] for n in order if strings[n]])
        self.refused("score", "text.xlsx", env={**os.environ, "TMPDIR": "absent"}, saying="absent")

    def test_a_sheet_of_many_element_names(self):
        self.refused("score", self.save("n.xlsx", workbook("".join(f"<n{n}/>" for n in range(500000)))),
                     saying="unlike any that a spreadsheet writes")

    def test_the_entries_of_one_json_record_share_its_fields(self):
        records = [{"word": ["ox", "za"] * 40000, "n": 'a"b'}, {"word": ["qi", "xu"], "n": "c"}]
        rows = self.output("score", self.save("r.json", json.dumps(records)), "--field", "word", "--columns", "word,n")
        self.assertEqual(rows, "word,n\n" + 'ox,"a""b"\nza,"a""b"\n' * 40000 + "qi,c\nxu,c\n")

    def test_json_that_is_held_as_a_tree(self):
        self.save("tree.zst", through("zstd", '{"format": 1, "top": [' + "{}," * 300000 + "{}]}"))
        for command in ("merge", "game show"):
            self.refused(*command.split(), "tree.zst", saying="over 500,000 keys and values")
        self.refused("merge", self.save("text.json", json.dumps({"a": '",' * 1200000})), saying='no "format" number')

    def test_a_record_of_endless_turns(self):
        turns = "#player1 a a\n#player2 b b\n" + ">a: AB - +0 0\n>b: AB - +0 0\n" * 50000
        self.run_program("game", "show", self.save("g.gcg", turns))
        self.refused("game", "show", self.save("g.gcg", turns + ">a: AB - +0 0\n"),
                     saying="g.gcg:100003: the record has over 100,000 turns")

    def test_an_affix_file_of_endless_rules(self):
        self.save("d.dic", "1\nox/A\n")
        for count, condition, saying in ((2000000, ".", "the rules need over 128 MiB"), (200, "a" * 60000, "over 128 MiB"),
                                         (1, "a" * 70000, "or its condition is")):
            self.save("d.aff", f"SFX A Y {count}\n" + f"SFX A 0 s {condition}\n" * count)
            self.refused("score", "d.dic", saying=saying)

    @caps_memory
    def test_a_stem_with_endless_forms(self):
        parts = [*map("".join, itertools.product(string.ascii_lowercase, repeat=2))]
        self.save("d.aff", lines(line for head, more in (("PFX P", ""), ("SFX A", "/B"), ("SFX B", ""))
                                 for line in (f"{head} Y {len(parts)}", *(f"{head} 0 {part}{more} ." for part in parts))))
        self.save("d.dic", "1\nox/PA\n")
        self.assertIn("need over 256 MiB", self.shell("ulimit -v 1000000; tilesift stats -T 1 d.dic").stderr)
