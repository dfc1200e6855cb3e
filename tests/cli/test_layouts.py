"""Lists as people publish them: JSON records, source code, odd tables, --extract, and the warnings about guesses."""

import json
import random
import zipfile
from pathlib import Path

from support.harness import ProgramTest, caps_memory, lines, random_words, through

WORDS = ["marten", "plover", "newt", "stoat", "gannet", "vole"]


def each(form, words=WORDS):
    return lines(form.format(word, n=n) for n, word in enumerate(words, 1))


class LayoutTest(ProgramTest):
    def words(self, content, *options, name="list"):
        return self.first_column("score", "--no-guard", self.save(name, content), *options)

    def warnings(self, content, *options, name="list"):
        return "".join(line
                       for line in self.messages("score", self.save(name, content), *options).splitlines() if "warning" in line)


class Json(LayoutTest):
    def test_random_records_against_python(self):
        pick = random.Random(5)

        def value(depth=0):
            kinds = [None, True, -1.5e-9, 12, "".join(pick.choices('aé😀"\\/,]}', k=pick.randint(1, 9)))]
            return pick.choice(kinds if depth > 2 else [*kinds, [value(depth + 1)] * pick.randint(0, 2),
                                                        {"word": value(depth + 1)}])

        records = [dict(pick.sample([("word", word), ("x", value()), ("note", f'é"{word}\n\\')], 3))
                   for word in random_words(6000)]
        wanted = [[record["word"], record["note"]] for record in records]
        for content in (json.dumps(records, indent=1), json.dumps({"title": "t", "all": records}, ensure_ascii=False),
                        lines(map(json.dumps, records), "\r\n")):
            self.assertEqual(self.rows("score", "--no-guard", "--columns", "word", "--keep", "note", stdin=content), wanted)

    def test_one_record_needs_the_name_or_the_format(self):
        record = '{"word": "ox", "pos": "noun"}\n'
        self.assertEqual(self.words(record), ["word", "pos"])
        self.assertEqual(self.words(record, name="a.jsonl"), ["ox"])
        self.assertEqual(self.words("", "--format", "jsonl"), [])
        self.assertEqual(self.words(record, "--format", "jsonl", "--field", "POS"), ["noun"])

    def test_records_keep_their_lines(self):
        content = '\n{"id": 1, "w": "ox"}\n\n{"id": 2}\n{"id": 3, "w": "za"}\n'
        self.assertEqual(self.rows("score", "--columns", "line,word", stdin=content), [["2", "ox"], ["5", "za"]])
        self.assertIn("list:4: rows with nothing in field 2", self.warnings(content))

    def test_values_stay_as_they_are_written(self):
        content = '{"aa": 1, "bb": 1.50, "cc": [1.0, "]"], "dd": null, "ee": [], "\\u0061a": "\\ud83d\\ude00"}'
        self.assertEqual(self.rows("score", "--columns", "word", "--keep", "all", stdin=content),
                         [["aa", "😀"], ["bb", "1.50"], ["cc", '[1.0, "]"]'], ["dd", ""], ["ee", "[]"]])

    def test_faults_name_their_line(self):
        records = '{"word": "ox"}\n' * 20000
        for fault, cause in (('{"word": ox}\n', "not valid"), ('{"word": "o', "cut short"), ("[]\n", "not an object"),
                             ('{"x": "%s"}' % ("a" * (17 << 20)), "longer than 16 MiB")):
            self.assertRegex(self.messages("score", stdin=records + fault, status=2), f"stdin:20001: .*{cause}")

    def test_a_long_record(self):
        self.assertEqual(self.words(lines([json.dumps({"senses": ["a" * 1000] * 15000, "word": "ox"})] * 2)), ["ox", "ox"])

    @caps_memory
    def test_memory_does_not_follow_the_values(self):
        self.save("a.json", '{"words": ["jazz"], "more": {"x": [' + "{}," * 2_000_000 + "{}]}}")
        self.save("b.json.zst", through("zstd", "[" + '{"word": "jazz"},' * 5_000_000 + '{"word": "ox"}]'))
        for name in ("a.json", "b.json.zst"):
            self.assertEqual(self.shell(f"env time -f %M -o peak tilesift stats -T 2 {name}").returncode, 0)
            self.assertLess(int(Path("peak").read_text()), 40 * 1024, name)


class Unlined(LayoutTest):
    def test_source_code(self):
        for content in (f"// it's mine\nexport const POOL: string[] = {json.dumps(WORDS)};\nuse(POOL['no'], 'nor');\n",
                        f"{WORDS}\n",
                        "#include <a.h>\nchar *pool[] = {\n" + each('  "{}", /* "not" */') + "};\n",
                        f"A = {WORDS[:2]}\nB = {WORDS[2:]}  # 'no'\n"):
            self.assertEqual(self.words(content), WORDS, content)
        self.assertEqual(self.words("f(['it\\'s', \"caf\\u00e9\"])", "--format", "strings"), ["it's", "café"])
        self.refused("score", stdin="A = ['ox',\n'za',", saying="the array is not closed")
        self.refused("score", stdin="A = ['ox',\n'za]\n", saying="stdin:2: a string is not closed")

    def test_docstrings_and_backticks(self):
        self.assertEqual(self.words("'''It's [\"no\"]'''\nA = ['ox', `za`]\n\"\"\"\n['nor']\n\"\"\"\n"), ["ox", "za"])

    def test_a_table_with_code_in_its_cells(self):
        for form in ('{}\ttags=["pet","small"]', '{},pos={{"n"}}'):
            self.assertEqual(self.words(each(form)), WORDS)

    def test_one_line_with_commas(self):
        many = [word for word in random_words(30000) if "'" not in word]
        self.assertEqual(self.words(",".join(many)), many)
        self.assertEqual(self.words('"word", "newt", "vole"\n\n# a, remark\n'), ["word", "newt", "vole"])
        self.assertEqual(self.words("newt,noun,small\n", name="a.csv"), ["newt"])
        self.assertEqual(self.words("newt,noun,small\n", "--field", "2"), ["noun"])
        self.assertEqual(self.words("word,score,blanks,status\n"), [])


class Lines(LayoutTest):
    def test_marks_and_pronunciations(self):
        for form in ("{} M AA1 R", " {n}:  {n}  -#  -&   {}", "{} [n -S] <x>"):
            self.assertEqual(self.words(each(form)), WORDS, form)
        self.assertEqual(self.words(each("{} M AA1 R"), "--format", "lines")[0], "marten M AA1 R")
        self.assertEqual(self.words("St. John's wort\nwill-o'-the wisp light\n"), ["St. John's wort", "will-o'-the wisp light"])

    def test_a_definition_does_not_stand_in_for_its_marked_word(self):
        self.assertEqual(self.words(each("{0}: {0}s and more")), [f"{word}:" for word in WORDS])
        self.assertIn("--extract", self.warnings("1. ice cream\n2. hot dog\n3. apple pie\n"))

    def test_comments_at_the_top(self):
        for content in (";;; sounds\n;;;\n" + each("{}  M AA1 R"), "//\tfrom a pond\n\n" + each("{n}\t{}\t7"), "6\n/ about\n"
                        + each("{}/S")):
            self.assertEqual(self.words(content), WORDS, content)
        self.assertEqual(self.words(each(";;;{}")), WORDS)
        self.assertEqual(self.words("//a\nox\n", "--skip", "0"), ["//a", "ox"])

    def test_phrases_beside_numbers_get_a_warning(self):
        for form, pattern in (("{} pie 9", "^(.*) [0-9]+$"), ("9 {} pie", "^ *[0-9]+ (.*)$")):
            self.assertEqual(self.words(each(form)), WORDS)
            self.assertIn(f"--extract '{pattern}'", self.warnings(each(form)))
            self.assertEqual(self.words(each(form), "--extract", pattern), [f"{word} pie" for word in WORDS])
        self.assertEqual(self.warnings(each("{} 9")) + self.warnings(each("{} noun 9"), "--field", "1"), "")

    def test_many_empty_lines_keep_the_numbers_right(self):
        pick = random.Random(2)
        entries = [pick.choice(("", "", "ox")) for _ in range(30000)]
        wanted = [str(n) for n, entry in enumerate(entries, 1) if entry]
        for content in (lines(entries), lines(entry and "ox\t1" for entry in entries)):
            self.assertEqual(self.first_column("score", "--columns", "line", stdin=content), wanted)
            self.assertEqual(json.loads(self.output("stats", "--json", stdin=content))["skipped_lines"], entries.count(""))


class Tables(LayoutTest):
    def test_bare_quotes_between_tabs(self):
        filler = ["ox"] * 20000
        for odd in (['"', "za", '"'], ['"never', "za"], ['"one', "za", '"two'], ['"', '"Der', "za", 'Haus"'],
                    ['"never', *filler, 'closed"']):
            for entries in ([*odd, *filler], *([[*filler, *odd]] * ('"Der' not in odd))):
                self.assertSameBytes(self.words(each("{n}\t{}\t7", entries), "--field", "2"), entries)

    def test_quoted_fields_between_tabs_still_hold_lines(self):
        self.assertEqual(self.rows("score", "--columns", "word", "--keep", "2", stdin='word\tnote\nox\t"\na\nb"\nza\t"c\td"\n'),
                         [["ox", "\na\nb"], ["za", "c\td"]])

    def test_a_quoted_field_may_start_and_end_with_white_space(self):
        self.assertEqual(self.words('word\tnote\nox\t"\npet\n"\nza\tfood\n'), ["ox", "za"])
        self.assertEqual(self.words('note\tword\n"\tpet"\tox\nfood\tza\n'), ["ox", "za"])
        self.assertEqual(self.words('word\n"\nox\n"\n', name="a.tsv"), ['"', "ox", '"'])

    def test_a_stray_quote_gets_a_warning(self):
        self.assertIn("list:2: a quoted field", self.warnings('word,note\naa,"rough\n' + each("{},a note") + '\nnail,6"\n'))
        self.assertIn("a quoted field", self.warnings('word\naa\n"ab\nad\nae"\n', name="a.csv"))
        self.assertEqual(self.warnings('word,note\naa,"rough\nlava, cooled\nand hard\nby now"\nox,beast\n'), "")

    def test_the_header_again(self):
        rows = "ox,noun\n" * 9000
        for kernel in self.kernels():
            for again in ("word,pos\n", '\ufeff"word", "pos"\r\n'):
                content = f"word,pos\n{rows}{again}word,noun\n{again}"
                self.assertEqual(self.words(content, "--kernel", kernel), ["ox"] * 9000 + ["word"])
                self.assertEqual(self.warnings(content), "")
        self.assertEqual(self.words("word\nox\nword\n", name="a.csv"), ["ox", "word"])
        self.assertIn("list:3: this row has the headings in another order",
                      self.warnings("word,pos\nox,noun\npos,word\nnoun,elk\n"))


class Encodings(LayoutTest):
    POLISH = ["źrebak", "wąsy", "świt"]
    DICTIONARY = ("3\n" + each("{}/M", POLISH)).encode("iso8859-2")

    def test_the_affix_file_declares_the_encoding(self):
        self.save("pl.aff", "# SET KOI8-R\r\nSET ISO8859-2\r\n")
        self.assertEqual(self.words(self.DICTIONARY, "--tiles", "polish", name="pl.dic"), self.POLISH)
        self.assertEqual(self.words(through("gzip", self.DICTIONARY), "--tiles", "polish", name="pl.dic.gz"), self.POLISH)
        with zipfile.ZipFile("pl.oxt", "w") as archive:
            archive.writestr("d/[pl].dic", self.DICTIONARY)
            archive.writestr("d/[pl].aff", "SET ISO8859-2\n")
        self.assertEqual(self.first_column("score", "--tiles", "polish", "pl.oxt", "--member", "*.dic"), self.POLISH)
        self.save("pl.aff", "SET KLINGON\n")
        self.refused("score", "pl.dic", saying="declares the encoding 'KLINGON'")

    def test_the_warning_shows_what_was_decoded(self):
        self.assertIn("list:2: lines that are not UTF-8 are read as Windows-1250, which gives 'Ľrebak'",
                      self.warnings(self.DICTIONARY, "--tiles", "polish"))
        self.assertIn("list:2: lines that are not UTF-8 are read as Windows-1252, which gives 'café'",
                      self.warnings(b'[\n"caf\xe9"]'))

    def test_options_for_a_named_list(self):
        self.save("side", "kind;form\nx;źrebak\n".encode("iso8859-2"))
        options = ("score", "--tiles", "polish", "--exclude", "side", "--list-field", "form")
        self.assertIn("use --list-encoding", self.messages(*options))
        self.assertEqual(self.first_column(*options, "--list-encoding", "latin2", "--list-format", "csv",
                                           stdin=lines(self.POLISH)), self.POLISH[1:])
        self.refused(*options, "--list-format", "lines", saying="leave out --list-field")


class Extract(LayoutTest):
    def test_the_group_or_else_the_match(self):
        self.assertEqual(self.words(each("Q: {n}\n A: {} (n)"), "--extract", "^ A: ([a-z]+)"), WORDS)
        self.assertEqual(self.words(b"1 caf\xe9 2\n3 caf\xc3\xa9s\n", "--extract", "[[:alpha:]]+"), ["café", "cafés"])
        self.assertEqual(json.loads(self.output("stats", "--json", "--extract", "^A(.*)", stdin="Aox\nB\nA\n"))["skipped_lines"],
                         2)

    def test_a_tile_does_not_reach_past_the_match(self):
        for kernel in self.kernels():
            self.assertEqual(self.output("score", "--tiles", "spanish", "--kernel", kernel, "--extract", "^.(...)",
                                         stdin="chachos\n" * 99),
                             self.output("score", "--tiles", "spanish", stdin="hac\n" * 99))

    def test_mistakes(self):
        self.refused("score", "--extract", "(", saying="--extract: '(' is no good")
        self.refused("score", "--extract", "a", "--field", "1", saying="leave out --field")
        self.assertIn("takes nothing", self.warnings("ox\n", "--extract", "z"))
        self.assertIn("--extract", self.warnings(each("{}_NOUN")))


class Runs(LayoutTest):
    def test_a_piped_list_serves_a_shard_with_a_summary(self):
        self.save("two", "jazz\nquiz\n")
        done = self.shell("mkfifo f; echo jazz > f & tilesift score two --no-header --shard 1/1 --summary s.json --exclude f")
        self.assertEqual(done.stdout, "quiz,22,0,ok\n")

    def test_one_stream_cannot_be_read_twice(self):
        for options in ("--exclude /dev/stdin", "/dev/fd/0 --lexicon -", "/dev/null --lexicon /dev/fd/3 --exclude - 3<&0"):
            done = self.shell(f"echo jazz | tilesift score {options}")
            self.assertEqual((done.returncode, "can be read only once" in done.stderr), (2, True), options)

    def test_many_files_and_few_descriptors(self):
        for number in range(500):
            self.save(f"{number}.txt", "jazz\n")
        done = self.shell("ulimit -n 32; for _ in 1 2 3; do tilesift score -T 64 *.txt || exit; done")
        self.assertEqual((done.returncode, done.stdout.count("jazz")), (0, 1500))

    @caps_memory
    def test_running_out_of_memory_names_the_file(self):
        self.save("big.json", json.dumps({"format": 1, "jazz": "a" * 9_000_000}))
        for command in ("score -T 1", "merge"):
            said = [self.shell(f"ulimit -v {limit}000; tilesift {command} big.json") for limit in range(14, 90, 4)]
            self.assertTrue(all(done.returncode in (0, 2) and "not valid" not in done.stderr for done in said))
            self.assertTrue(any("big.json: out of memory; raise the limit" in done.stderr for done in said), command)
