"""Lists as people publish them: JSON records, odd tables, --extract, and the questions about doubtful ones."""

import json
import random
import zipfile
from pathlib import Path

from support.harness import caps_memory, lines, random_words, through
from support.layouts import WORDS, LayoutTest, each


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

    def test_one_record(self):
        record = '{"word": "ox", "pos": "noun"}\n'
        self.assertEqual(self.words(record), ["ox"])
        self.assertEqual(self.words(record, "--format", "keys"), ["word", "pos"])
        self.assertEqual(self.words(record, name="a.jsonl"), ["ox"])
        self.assertEqual(self.words("", "--format", "jsonl"), [])
        self.assertEqual(self.words(record, "--format", "jsonl", "--field", "POS"), ["noun"])

    def test_records_keep_their_lines(self):
        content = '\n{"id": 1, "w": "ox"}\n\n{"id": 2}\n{"id": 3, "w": "za"}\n'
        self.assertEqual(self.rows("score", "--columns", "line,word", stdin=content), [["2", "ox"], ["4", ""], ["5", "za"]])
        self.assertEqual(json.loads(self.output("stats", "--json", stdin=content))["skipped_lines"], 2)

    def test_values_stay_as_they_are_written(self):
        content = '{"aa": 1, "bb": 1.50, "cc": [1.0, "]"], "dd": null, "ee": [], "\\u0061a": "\\ud83d\\ude00"}'
        self.assertEqual(self.rows("score", "--columns", "word", "--keep", "all", stdin=content),
                         [["aa", "1"], ["bb", "1.50"], ["cc", '[1.0, "]"]'], ["dd", ""], ["ee", "[]"], ["aa", "😀"]])

    def test_shapes(self):
        records = [{"rank": n, "animal": word, "kind": "wild"} for n, word in enumerate(WORDS)]
        for value in ({"about": "Some animals.", "animals": records}, {word: {"legs": 4} for word in WORDS},
                      dict(enumerate(WORDS)), dict(enumerate(records)), [[word, 3] for word in WORDS],
                      [["count", "word"], *([3, word] for word in WORDS)], [{"group": "a", "words": WORDS}],
                      {"legs": dict.fromkeys(range(6), 4), "animal": dict(enumerate(WORDS))}, {"word": WORDS, "n": [1, 2]}):
            self.assertEqual(self.words(json.dumps(value, indent=1)), WORDS, value)
        for value in ({"near": WORDS, "far": ["emu"]}, {"meta": {"version": 1}, "words": dict.fromkeys(WORDS, 1)},
                      {word: ["a", "b"] for word in WORDS}, [WORDS[:3], WORDS[3:]],
                      {"v": 1, "x": {"y": [{"z": w} for w in WORDS]}}):
            self.assertIn(WORDS, self.offers(json.dumps(value)), value)

    def test_paths(self):
        content = json.dumps({"en": [{"s": {"g": "ox"}}, {"s": [{"g": ["elk", "emu"]}, {}]}], "de": [{"S": {"g": "Elch"}}],
                              "a.b": "za"})
        for path, wanted in (("en.s.g", "ox elk emu"), ("*.s.g", "ox elk emu Elch"), ("a.b", "za")):
            self.assertEqual(self.words(content, "--field", path), wanted.split())
        self.assertEqual(self.words(content, "--format", "keys", "--field", "de"), ["S"])
        self.refused("score", "--field", "fr.g", stdin=content, saying="there is nothing at 'fr.g'")
        self.refused("score", "--field", "de.s", stdin=content, saying="an object stands where an entry should")

    def test_a_second_list_after_the_sample(self):
        many = random_words(30000)
        self.assertEqual(self.offers(json.dumps({"words": many, "banned": ["ox"]}), saying="a second list, 'banned'"),
                         [many, ["ox"], [*many, "ox"]])

    def test_columns_keep_their_fields(self):
        content = json.dumps({"n": {n: n * 2 for n in range(20000)}, "word": {n: "é\"" for n in range(20000)}})
        self.assertSameBytes(self.rows("score", "--columns", "word", "--keep", "n", stdin=content),
                             [['é"', str(n * 2)] for n in range(20000)])

    def test_a_late_key_under_keep_all(self):
        content = '{"word": "ox", "a": 1}\n' * 9000 + '{"b": 2, "word": "za"}\n'
        self.refused("score", "--keep", "all", stdin=content, saying="stdin:9001: --keep all has no column for field 'b'")
        self.assertEqual(self.rows("score", "--columns", "word", "--keep", "all", "--keep", "b", stdin=content)[-1],
                         ["za", "", "2"])

    def test_faults_name_their_line(self):
        records = '{"word": "ox"}\n' * 20000
        for fault, cause in (('{"word": ox}\n', "not valid"), ('{"word": "o', "cut short"), ("7\n", "not an object"),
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
    def test_a_table_with_code_in_its_cells(self):
        for form in ('{}\ttags=["pet","small"]', '{},pos={{"n"}}'):
            self.assertEqual(self.words(each(form)), WORDS)

    def test_one_line_with_commas(self):
        many = [word for word in random_words(30000) if "'" not in word]
        self.assertEqual(self.words(",".join(many)), many)
        self.assertEqual(self.words('"word", "newt", "vole"\n\n# a, remark\n'), ["word", "newt", "vole"])
        self.assertEqual(self.words(" ".join(many)), many)
        self.assertEqual(self.words("ice cream, ox, za\n"), ["ice cream", "ox", "za"])
        self.assertEqual(self.offers("newt,noun,small\n", name="a.csv"), [["newt", "noun", "small"], ["newt"]])
        self.assertEqual(self.words("newt,noun,small\n", "--field", "2"), ["noun"])
        self.assertEqual(self.words("word,score,blanks,status\n"), [])


class Lines(LayoutTest):
    def test_what_wraps_or_follows_the_words(self):
        for form in ("- {}", "* {}", "{n}. {}", "{n}) {}", '"{}",', "'{}'", '  - "{}" # kept', "{} // no. {n}",
                     "{}  a beast, or so",
                     "{n} {} {n}.5", "{} | {n}"):
            self.assertEqual(self.words(each(form)), WORDS, form)
        for content in ("Beasts:\n" + each("- {}"),
                        " | Beasts of a sort.\n" + each("{}   | no. {n}", WORDS[:2]) + each("{}", WORDS[2:]),
                        "Here it is:\n```\n" + each("{}") + "```\n\nAsk me for more.\n"):
            self.assertEqual(self.words(content), WORDS, content)
        self.assertEqual(self.words(each("the {} {n}") + "catch 22 7\n"), [*(f"the {word}" for word in WORDS), "catch 22"])

    def test_lines_with_more_than_words_ask(self):
        for form in ("{} M AA1 R", " {n}:  {n}  -#  -&   {}", "{} [n -S] <x>", "{0}: {0}s and more", "{} noun", "{} noun {n}",
                     "x{n} = {}", "- {}: a beast", "{}_NOUN"):
            self.assertIn(WORDS, self.offers(each(form)), form)
        idioms = [f"let the {word} out" for word in WORDS]
        self.assertEqual(self.offers(lines(idioms))[0], idioms)
        self.assertEqual(self.words("St. John's wort\nwill-o'-the wisp light\n"), ["St. John's wort", "will-o'-the wisp light"])

    def test_titles(self):
        self.assertEqual(self.words("New York City\n" + each("{}")), ["New York City", *WORDS])
        self.assertEqual(self.words("Beasts that we saw\n" + each("{}")), WORDS)
        self.assertEqual(self.offers("Isles of the Blest\n" + each("{}")), [WORDS, ["Isles of the Blest", *WORDS]])
        self.assertIn("skipped 1 comment with no space", self.messages("score", stdin="# beasts\n#metoo\nox\n"))

    def test_comments_at_the_top(self):
        for content in (";;; sounds\n;;;\n" + each("{}  M AA1 R"), "//\tfrom a pond\n\n" + each("{n}\t{}\t7")):
            self.assertEqual(self.words(content), WORDS, content)
        self.assertEqual(self.offers("6\n/ about\n" + each("{}/S")), [WORDS])
        self.assertEqual(self.words(each(";;;{}")), WORDS)
        self.assertEqual(self.words("//a\nox\n", "--skip", "0"), ["//a", "ox"])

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

    def test_a_stray_quote_asks(self):
        self.assertEqual(self.offers('word,note\naa,"rough\n' + each("{},a note") + '\nnail,6"\n',
                                     saying="list:2: a quoted field"),
                         [["aa", *WORDS, "nail"], ["aa"]])
        self.offers('word\naa\n"ab\nad\nae"\n', name="a.csv", saying="a quoted field")
        self.assertEqual(self.words('word,note\naa,"rough\nlava, cooled\nand hard\nby now"\nox,beast\n'), ["aa", "ox"])

    def test_the_first_row_and_the_column_of_words(self):
        for top, form in (("", "English,German,{},x{n}"), ("", "{},noun"), ("", '{},"a shy beast of the north, no. {n}"'),
                          ("seen,beast\n", "2024-05-0{n},{}"), ("", "#{n},{}"), ("name,word\n", "Bo{0},{0}"), (",0\n", "{n},{}"),
                          ("Слово;x\n", "{0};{0}s"), ("#separator:tab\n", "Basic\t{0}\t{0}s"), ("entry,beast\n", "{n},{}")):
            self.assertEqual(self.words(top + each(form)), WORDS, form)
        self.assertEqual(self.words(each("{0},{0}s", sorted(WORDS))), sorted(WORDS))
        plurals = [f"{word}s" for word in WORDS]
        self.assertEqual(self.offers("Beast;Beasts\n" + each("{0};{0}s"), saying="list:1: is 'Beast;Beasts' a header or a row?"),
                         [WORDS, plurals, ["Beast", *WORDS], ["Beasts", *plurals]])
        self.assertIn(["door", *WORDS], self.offers("door\tentry\n" + each("{}\ta shy beast, seen {n} times")))
        self.assertEqual(self.offers("ab,ad,ae\nag,ah,ai\nal,am,an\n")[0], "ab ad ae ag ah ai al am an".split())

    def test_no_row_vanishes(self):
        self.assertEqual(self.rows("score", "--columns", "word,status", stdin="id,word\n#1,ox\n# note\n2,\n,\n3,za\n"),
                         [["ox", "ok"], ["", "too_short"], ["za", "ok"]])
        self.assertEqual(self.words("word,n\n,1\n"), [""])

    def test_a_last_row_that_may_be_a_sum(self):
        for count in (2, 30000):
            self.assertSameBytes(self.offers("word,n\n" + "ox,1\n" * count + "Total,9\n,\n",
                                             saying=f"list:{count + 2}: is the last row"),
                                 [["ox"] * count, ["ox"] * count + ["Total"]])
        many = random_words(40000)
        self.assertSameBytes(self.words(lines(many), "--skip-last", 1000), many[:-1000])

    def test_an_offer_settles_the_encoding_too(self):
        content = "Beast;Beasts\n" + each("{0};{0}s", ["élan", *WORDS])
        for encoding in ("cp1252", "utf-16-be"):
            self.assertEqual(self.offers(content.encode(encoding))[0], ["élan", *WORDS])

    def test_the_header_again(self):
        rows = "ox,noun\n" * 9000
        for kernel in self.kernels():
            for again in ("word,pos\n", '\ufeff"word", "pos"\r\n'):
                content = f"word,pos\n{rows}{again}word,noun\n{again}"
                self.assertEqual(self.words(content, "--kernel", kernel), ["ox"] * 9000 + ["word"])
        self.assertEqual(self.words("word\nox\nword\n", name="a.csv"), ["ox", "word"])
        self.assertEqual(self.offers("word,pos\nox,noun\npos,word\nnoun,elk\n", saying="list:3: this row has the headings in"),
                         [["ox", "pos", "noun"]])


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

    def test_bytes_that_are_not_utf8_ask(self):
        self.assertIn(self.POLISH, self.offers(lines(self.POLISH).encode("iso8859-2"), saying="--encoding ISO-8859-2  # źrebak"))
        self.refused("score", stdin=b'[\n"caf\xe9"]', saying="stdin:2: 'caf\ufffd' is not UTF-8")
        self.assertEqual(self.words(b"# caf\xe9\nword,d\xe9f\nox,\xe0\n"), ["ox"])
        self.refused("score", "--keep", 2, stdin=b"word,n\nox,1\nza,\xe0\n", saying="stdin:3:")

    def test_options_for_a_named_list(self):
        self.save("side", "kind;form\nx;źrebak\n".encode("iso8859-2"))
        options = ("score", "--tiles", "polish", "--exclude", "side", "--list-field", "form")
        self.refused(*options, saying="\n  --list-encoding ISO-8859-2")
        self.assertEqual(self.first_column(*options, "--list-encoding", "latin2", "--list-format", "csv",
                                           stdin=lines(self.POLISH)), self.POLISH[1:])
        self.refused(*options, "--list-format", "lines", saying="leave out --list-field")


class Extract(LayoutTest):
    def test_the_group_or_else_the_match(self):
        self.assertEqual(self.words(each("Q: {n}\n A: {} (n)"), "--extract", "^ A: ([a-z]+)"), WORDS)
        self.assertEqual(self.words(b"1 ox \xe9\n3 caf\xc3\xa9s\n", "--extract", r"\p{L}+"), ["ox", "cafés"])
        self.refused("score", "--extract", r"\p{L}+", stdin=b"ox\ncaf\xe9\n", saying="stdin:2: 'caf\ufffd' is not UTF-8")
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
        self.refused("score", "--extract", "z", stdin="ox\n", saying="takes nothing")
        self.refused("score", "--extract", "(a|aa)+[bc]", stdin="ab\n" + "a" * 60000, saying="stdin:2: --extract costs too much")
        self.refused("score", "--member", "*", stdin="ox\n", saying="--member has no effect")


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
