"""Lists in source code."""

import json

from support.harness import lines, random_words
from support.readings import OTHERS, WORDS, ReadingTest, each

DOUBLE = ", ".join(f'"{word}"' for word in WORDS)
SINGLE = DOUBLE.replace('"', "'")
SPACED = " ".join(WORDS)
MANY = [word for word in random_words(40000) if "'" not in word]


class OneList(ReadingTest):
    def assertEachIsRead(self, *sources, words=WORDS):
        for source in sources:
            with self.subTest(source[:200]):
                self.assertEqual(self.words(source), words)

    def test_literals_in_any_brackets(self):
        self.assertEachIsRead(
            f"// it's mine\nexport const POOL: string[] = [{DOUBLE}];\nuse(POOL['no'], 'nor');\n",
            f'import type {{ Pool }} from "./pool";\nexport default [{DOUBLE}] as const;\n',
            f"'use strict';\nconst quote = /['\"[]/;\nmodule.exports = Object.freeze(new Set([{SINGLE},]));\n",
            f'const pools = {{\n  "language": "en",\n  "words": [{DOUBLE}]\n}};\n',
            f"[{SINGLE}]\n",
            f"'''It's [\"no\"]'''\nA = [{SINGLE}]\n\"\"\"\n['nor']\n\"\"\"\n",
            f"[\n  // mine\n  {DOUBLE},\n]\n",
            f'"""It\'s ["no"].\n\nNor this\n"""\n__all__ = ["POOL"]\nPOOL = ({SINGLE})  # ["no"]\n',
            f"def pool():\n    '''Some\n    animals'''\n    return frozenset({{{DOUBLE}}})\n",
            '#include "a.h"\nstatic const char *pool[] = {\n' + each('  "{}", /* "not" */') + "  NULL\n};\n",
            f"const std::vector<std::string> pool{{{DOUBLE}}};\n",
            f"const std::array<const char *, 6> pool = {{{{{DOUBLE}}}}};\n",
            f'class A {{\n  @Note("x")\n  Set<String> pool = new HashSet<>(Arrays.asList({DOUBLE}));\n}}\n',
            f'[Obsolete("x")]\nclass A {{\n  List<string> pool = new List<string>\n  {{\n    {DOUBLE}\n  }};\n}}\n',
            f'package a\n\nimport (\n\t"fmt"\n\t"os"\n)\n\nvar pool = []string{{{DOUBLE}}}\n',
            f"#[allow(unused)]\npub static POOL: [&'static str; 6] = [{DOUBLE}];\n",
            "let pool = vec![\n" + each('  String::from("{}"),') + "];\n",
            f"<?php\n$pool = array({SINGLE});\n",
            "<?php\nreturn [\n" + each("  {n} => '{}',") + "];\n",
            f"let pool: [String] = [{DOUBLE}]\n",
            f"val pool: List<String> = listOf({DOUBLE})\n",
            f"--[[ it's\n{{'no'}} ]]\n-- nor's this\nreturn {{{DOUBLE}}}\n",
            f"pool <- c({DOUBLE})\n",
            "-- it's mine\nCREATE TABLE pool (word text DEFAULT 'x');\nINSERT INTO pool (word) VALUES\n"
            + ",\n".join(f"('{word}')" for word in WORDS) + ";\n",
            each("insert into `pool` (`word`) values ('{}');"))

    def test_one_literal_with_all_the_words(self):
        self.assertEachIsRead(
            "package a\n\nvar pool = `" + each("{}") + "`\n",
            f'var pool = strings.Fields("{SPACED}")\n',
            'POOL = set(\n    """\n' + lines([" ".join(WORDS[:3]), " ".join(WORDS[3:])]) + '""".split()\n)\n',
            f'POOL = "{SPACED}".split()\n',
            f'POOL = ("{" ".join(WORDS[:3])} "\n        "{" ".join(WORDS[3:])}").split()\n',
            f"const pool = '{'|'.join(WORDS)}'.split('|');\n",
            'const char *pool =\n' + each(r'  "{}\n"') + ";\n",
            f"module A\n  POOL = %w({SPACED}).freeze\nend\n",
            "POOL = <<~END.split\n" + each("  {}") + "END\n",
            "local pool = [[\n" + each("{}") + "]]\n",
            'const POOL: &str = r#"\n' + each("{}") + '"#;\n',
            'const POOL: &str = "\\\n' + each("{}") + '";\n')

    def test_phrases_stay_whole(self):
        phrases = ["sea otter", "newt", "vole"]
        self.assertEachIsRead("a = `\n" + lines(phrases) + "`", f'a = "{", ".join(phrases)}".split(", ")', words=phrases)
        self.assertEachIsRead('a = `sea otter\nwood bison`.split("\\n")', words=["sea otter", "wood bison"])

    def test_escapes(self):
        self.assertEachIsRead(r"""a = ['it\'s', "caf\u00e9", `caf\u{e9}`, u"caf\U000000e9", "caf\xc3\xa9", "caf\xe9"]""",
                              words=["it's", *["café"] * 5])
        self.assertEachIsRead("INSERT INTO a VALUES ('it''s'), ('''tis');", words=["it's", "'tis"])

    def test_more_than_is_held_at_once(self):
        comment = "/*" + ' ["no"]\n' * 30000 + "*/"
        self.assertEachIsRead(f"a = {json.dumps(MANY)}", f"a = ['{MANY[0]}', {comment} {str(MANY[1:])[1:]}",
                              f'a = "{" ".join(MANY)}".split()', "a = `" + lines(MANY, "\r\n") + "`", words=MANY)

    def test_the_line_column_counts_entries(self):
        self.assertEqual(self.first_column("score", "--columns", "line", stdin="\n\na = ['ox', 'za']"), ["1", "2"])

    def test_damage(self):
        self.refused("score", stdin="A = ['ox',\n'za',", saying="the array is not closed")
        self.refused("score", stdin="A = ['ox',\n'za]\n", saying="stdin:2: a string is not closed")
        self.refused("score", stdin="A = `ox\nza\n", saying="the string is not closed")
        self.refused("score", stdin=f"A = ['ox', '{'a' * 70000}']", saying="longer than 64 KiB")


class Doubt(ReadingTest):
    def test_several_lists(self):
        source = f"const answers: string[] = [{DOUBLE}];\nconst guesses = {OTHERS};\n"
        self.assertCountEqual(self.offered_words(source), [WORDS, OTHERS, WORDS + OTHERS])
        self.assertEqual(self.words(source, "--field", "guesses"), OTHERS)
        self.assertEqual(self.words(source, "--format", "strings"), WORDS + OTHERS)
        self.assertEqual(self.words(f"f([{SINGLE}])", "--format", "strings"), WORDS)
        self.refused("score", "--field", "none", stdin=source, saying="no list, key or column 'none'")

    def test_a_tuple_on_each_line(self):
        self.assertEqual(self.offered_words(each("('{}', {n})"))[-1], WORDS)

    def test_a_second_list_after_the_sample(self):
        source = f"answers = {MANY}\nguesses = {OTHERS}\n"
        self.refused("score", stdin=source, saying="stdin:2: the code has several lists")
        self.assertTrue(self.offered_words(source) == [MANY, OTHERS, MANY + OTHERS])

    def test_offers_for_long_lists_show_their_entries(self):
        self.refused("score", stdin=f"a = {WORDS}\nb = {MANY}\n", saying="--field a  # marten, plover, newt")

    def test_objects_and_rows(self):
        for source in ("export const pool = [\n" + each('  {{ hint: "{other}", word: "{}" }},') + "];\n",
                       "pool = [\n" + each("  ({n}, '{}', '{other}'),") + "]\n",
                       "val pool = listOf(\n" + each('  Card("{}", "{other}"),') + ")\n",
                       each("INSERT INTO pool (id, word, de) VALUES ({n}, '{}', '{other}');")):
            with self.subTest(source):
                self.assertIn("--extract", self.offers(source)[0])
                self.assertCountEqual(self.offered_words(source)[:2], [WORDS, OTHERS])
                self.assertCountEqual(self.offered_words(source.replace("\n", " "))[:2], [WORDS, OTHERS])

    def test_no_pattern_is_offered_that_would_lose_words(self):
        source = "pool = [\n" + each("  {{word: '{}'}},") + '  {word: "it\'s"},\n]\n'
        self.assertEqual(self.offered_words(source)[0], [*WORDS, "it's"])

    def test_keys_and_arguments_are_only_offered(self):
        for source in ("pool = {\n" + each('  "{}": {n},') + "}\n", "pool = {\n" + each('  {}: "a small animal",') + "}\n",
                       each('pool.add("{}");')):
            self.assertEqual(self.offered_words(source, "a.js")[0], WORDS)

    def test_code_with_no_list(self):
        self.assertEqual(self.offers('page = `<p>\n  {a.b}\n</p>`\n'), [["--format", "lines"]])
        self.refused("score", "--format", "strings", stdin='a = "b"', saying="the code has no list of strings")


class NotCode(ReadingTest):
    def test_a_table_with_code_in_its_cells(self):
        for form in ('{}\ttags=["pet","small"]', '{},pos={{"n"}}', "{}\t['pet', 'small']"):
            self.assertEqual(self.words(each(form)), WORDS)

    def test_definitions_with_quotations(self):
        words = ["return", "default", *WORDS]
        self.assertEqual(self.words(each('{}  as in the default ("go", "come")', words)), words)

    def test_words_that_look_like_code(self):
        for words in (["'tis", "it's", "return", "default", "'twas", *WORDS], [*WORDS, "a=['b']", "=", "`", "ox", "za"]):
            self.assertEqual(self.words(lines(words), name="words"), words)
        self.assertEqual(self.words(lines(WORDS), name="words.py"), WORDS)
