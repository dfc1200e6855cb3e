"""`darts check` finds every row of a chart, or says what it left."""

from support.harness import ProgramTest

MARKDOWN = "| Score | Route |\n|---|---|\n| 40 | D20 |\n"
WRONG = "T18 D14: the darts add up to 82"


class Rows(ProgramTest):
    def findings(self, content):
        return self.output("darts", "check", self.save("c", content), status=1).splitlines()

    def test_objects_in_source_code(self):
        for line, content in (
                (3, 'export const outs = {\n  100: "T20 D20",\n  76: "T18 D14",\n};\n'),
                (6, "import { x } from 'y';\n// 61: T15 D8, isn't it?\ninterface Out { score: number; route: string }\n"
                    "const a = Object.freeze({ /* 2: 'D2' */ 40: `D20`, 169: undefined, note: 'Sam\\'s \"best\"' });\n"
                    "function f(n) { return a[n]; }\nconst b = [{ score: 76, darts: ['T18', 'D14',], },];\n"),
                (4, "# chart\nOUTS = {\n    100: ('T20', 'D20'), 169: None,  # D20\n    76: ('T18', 'D14'),\n}\n"),
                (2, "OUTS = [(100, 'T20 D20'),\n        (76, 'T18 D14')]"),
                (3, "<?php\n$outs = [100 => ['T20', 'D20'],\n 76 => ['T18', 'D14']];"),
                (2, 'var outs = map[int]string{100: "T20 D20",\n76: "T18 D14"}'),
                (2, '{"score": 100, "d1": "T20", "d2": "D20"}\n{"score": 76, "d1": "T18", "d2": "D14"}\n'),
                (2, '[[100, "T20", "D20"], [50, "Bull", "S18 D16"],\n["76", ["T18", "D14"]]]'),
                (2, '{"rows": ["100 T20 D20",\n"76 T18 D14"]}')):
            self.assertEqual(self.findings(content), [f"c:{line}: 76 {WRONG}"], content)

    def test_code_that_is_not_understood_is_refused(self):
        for content, fault in (('const a = {40: "D20"};\na[76] = "T18 D14";', 'c:2: "T18 D14" is outside'),
                               ('const a = {40: "D20",\n76: "T18 " + "D14"};', "c:2: the JSON is not valid"),
                               ('const a = {40: "D20",\n40: "D10 D10"};', "c:2: the JSON is not valid (duplicate"),
                               ('const a = {40: "D20",\n76: "T18', "c:2: the JSON is cut short")):
            self.refused("darts", "check", self.save("c", content), saying=fault)

    def test_headings_are_not_darts(self):
        for header in ("score,d1,d2,d3", "Total,D1,D2,D3"):
            self.assertEqual(self.findings(f"{header}\n12,D1,D2,D3\n76,T18,D14,\n"), [f"c:3: 76 {WRONG}"])

    def test_a_row_that_fits_no_column_is_checked(self):
        for line, content in ((4, MARKDOWN + "76 T18 D14"), (5, MARKDOWN + "\n76,T18 D14\n"),
                              (2, "score,checkout,score,way\n40,D20,76,T18 D14\n32,D16,,\n")):
            self.assertEqual(self.findings(content), [f"c:{line}: 76 {WRONG}"], content)

    def test_a_row_that_is_not_understood_is_wrong(self):
        for line, fault, content in (
                (1, "'Tops' is not a dart", "40,Tops\nscore,checkout\n32,D16\n"),
                (1, "the darts add up to 40", "41: 20 20\n" + MARKDOWN),
                (4, "the darts add up to 50", MARKDOWN + "40 | Bull\n"),
                (2, "'Score' is not a score", "40: D20\nScore 99: T20 D20\n"),
                (2, "'D16' is not a score", "40 D20\nD16 32\n"),
                (3, "'#2' is not a score", "n,score,checkout\n1,40,D20\n#2,76,T18 D14\n"),
                (2, "'?' is not a score", '[{"score": 40, "route": "D20"},\n{"scor": 76, "route": "T18 D14"}]'),
                (2, "'?' is not a score", '{"40": "D20",\n"fifty": "Bull"}')):
            self.assertRegex("\n".join(self.findings(content)), rf"\Ac:{line}: [^\n]*{fault.replace('?', '[?]')}[^\n]*\Z")

    def test_darts_under_an_unknown_name_get_one_warning(self):
        for content in ("score,checkout,backup\n40,D20,S8 D16\n32,D16,D8 D8\n",
                        "score,checkout,from,way\n40,D20,76,T18 D14\n",
                        '[\n{"score": 40, "route": "D20", "backup": ["S8", "D16"]}]'):
            self.assertRegex(self.messages("darts", "check", self.save("c", content)),
                             r"\Atilesift: warning: c:2: darts under an unknown name are not checked;[^\n]*\n\Z")

    def test_prose_is_no_row(self):
        content = ("[Our club](https://example.org) {since 1990}\n2026 season\n301 Club\n# 76 T18 D14\n"
                   "| Score | Route | Note |\n|-|-|-|\n| 40 | D20 | leave D16 if you miss |\n\n"
                   "On 100, aim at T20.\nBull finishes 170 - 161\n2 dart finishes\n1. Keep calm\n")
        self.assertEqual(self.messages("darts", "check", self.save("c", content)), "")
