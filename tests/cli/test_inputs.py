"""Languages, encodings and layouts: every ordinary file gives the report of the clean list."""

import json
import random
import unicodedata

from support.harness import ProgramTest, lines, through

WORDS = ["jazz", "Quiz", "café", "pizzazz", "don't", "ox", "word"]


def each(pattern, end="\n", words=WORDS):
    return "".join(pattern.format(w=word, n=1200 - 7 * place) + end for place, word in enumerate(words))


class Spelling(ProgramTest):
    def test_known_scores(self):
        for options, pairs in {
            "--tiles spanish": "CHICHA=7 LL=Invalid año=10 ano=3 pingüino=11 kilo=Invalid",
            "--tiles catalan": "ANY=11 COL·LEGI=18 col.legi=18 coŀlegi=18 qa=Invalid",
            "--tiles german": "Straße=7 Gründe=12 Grunde=7",
            "--tiles french": "élève=8 cœur=7",
            "--tiles ukrainian": "мій=8 м'яч=21 м’яч=21",
            "--tiles swedish": "webb=9",
            "--tiles english": "\ufeffJAZZ=19 ﬁne=7 ＪＡＺＺ=19 na\u00adïve=8 smørbrød=Invalid x™=Invalid",
            "--no-fold": "café=Invalid CAFE=9",
            "--rack ZAJ?": "jazz=19 jazzy=Invalid",
            "--tiles spanish --rack [CH]EA": "che=6 hace=Invalid",
            "--blanks 3 --min-length 1 --max-length 16": "a=1 PIZZAZZ=15 MISUNDERSTANDING=21",
        }.items():
            words, scores = zip(*(pair.split("=") for pair in pairs.split()))
            for form in ("NFC", "NFD"):
                typed = [unicodedata.normalize(form, word) for word in words]
                self.assertEqual(self.output("word", *options.split(), *typed).split(), list(scores), options)
                rows = self.rows("score", *options.split(), stdin=lines(typed * 20))
                self.assertEqual([row[1] or "Invalid" for row in rows], list(scores) * 20, options)
        self.assertEqual(self.rows("score", "--tiles", "spanish", stdin="CHICHA\nLL"),
                         [["CHICHA", "7", "1", "ok"], ["LL", "", "", "too_short"]])
        self.assertEqual(self.output("word", stdin="CAT".encode("utf-16")), "5\n")

    def test_kernels_agree_with_the_general_path_in_every_built_in_set(self):
        pick = random.Random(3)
        names = [line.split()[0] for line in self.output("tiles").splitlines()]
        self.assertEqual(len(names), 19)
        for name in names:
            tiles = [row[0] for row in self.rows("tiles", name)[:-1]]
            pieces = [*tiles, *(tile.lower() for tile in tiles * 3), *"éßñ·.lqy\u0301’"]
            words = lines("".join(pick.choices(pieces, k=pick.randint(1, 17))) for _ in range(2000))
            wanted = self.output("word", "--tiles", name, stdin=words).split()
            for kernel in self.kernels():
                rows = self.rows("score", "--tiles", name, "--kernel", kernel, stdin=words)
                self.assertTrue([row[1] or "Invalid" for row in rows] == wanted, (name, kernel))


class TileSets(ProgramTest):
    def test_files_however_saved(self):
        for content, word in (("\ufeffMine;;\r\nPoints;TILE;Count\r\n3;a;1\r\n;;\r\n5,0;b;2\r\n0;?;1\r\n;Total;4\r\n", "abba"),
                              ("tile,count,points\nК,1,3\nІ,2,5\n?,1,0".encode("utf-16"), "кіік"),
                              ("tile\tcount\tpoints\rŁ\t1\t3\rĄ\t2\t5\r?\t1\t0", "łąął")):
            self.assertEqual(self.output("word", "--tiles", self.save("t.csv", content), word), "13\n")
        english = self.output("tiles", "english")
        for content in (english.replace("?", "Blank"), english.replace("?", "joker") + "Totals,100,87\n\n",
                        english + "I alt,100,\n", english + ",100,187\n"):
            self.assertEqual(self.output("tiles", self.save("t.csv", content)), english)
        for row in ("BLANK,2,0\n", "TOTALS,98,87\n"):  # before a ?, as in a saved game, these are tiles
            self.assertIn(row, self.output("tiles", self.save("t.csv", english.replace("?", row + "?"))))
        printed = self.output("tiles", "catalan")
        self.assertEqual(self.output("tiles", self.save("t.csv", printed)), printed)

    def test_bad_files(self):
        many = lines(f"{chr(0x4E00 + i)},1,1" for i in range(251))
        for rows, fault in (("A,9,1\na,2,1", ":3: 'A' already"), ("A,1001,1", ":2: '1001'"), ("A,1,-1", ":2: '-1'"),
                            ("?,2,0", ": the set has no tiles"), (many, ":252: a set may have at most 250")):
            self.refused("word", "--tiles", self.save("t.csv", "tile,count,points\n" + rows), "a", saying="t.csv" + fault)
        self.refused("word", "--tiles", "germn", "a", saying="'german'")


class Layouts(ProgramTest):
    def test_every_form_gives_the_clean_report(self):
        wanted = self.output("score", stdin=each("{w}"))
        for name, content in {
            "bom16.txt": each("{w}", "\r\n").encode("utf-16"),
            "title.txt": "Our club's list, 2024 edition.\n\n" + each("{w}"),
            "fence.md": "Here it is:\n```text\n" + each("{w}") + "```\n",
            "quoted.txt": each('"{w}"'),
            "counts.txt": "Top 100 words\n" + each("{w} {n:,}"),
            "ranked.txt": "rank word\n" + each("{n:6}. {w}"),
            "ranked2.txt": each("{n} {w}"),
            "tabs.txt": each("{w}\ta thing, or other"),
            "dated.csv": each("Jan {n} 2024,{w}"),
            "numbered.csv": "#,pos,word\n" + each("{n},noun,{w}"),
            "labelled.csv": "Level,B1\npos,Word\n" + each("noun,{w}"),
            "unknown.csv": "Spring list\ntoken;freq\n" + each("{w};{n},5"),
            "markdown.md": "| n | word |\n|--:|---|\n" + each("| {n} | {w} |"),
            "column.CSV": "Word\r\n" + each('"{w}"', "\r\n"),
            "excel.csv": "sep=;\r\nTitle;;\r\n;;\r\nnote;WORD;n\r\n" + each('"a;\r\n""b"""; {w} ;{n}', "\r\n") + ";;\r\n",
            "en.dic": "7\n\tan indented note\n" + each("{w} po:noun"),
            "array.json": json.dumps(WORDS, ensure_ascii=False),
            "keys.json": json.dumps(dict.fromkeys(WORDS, [1])),
            "nested.json": json.dumps({"count": 7, "words": WORDS}, indent=1).encode("utf-16"),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.output("score", self.save(name, content)), wanted)
                self.assertEqual(self.output("score", self.save(name + ".gz", through("gzip", content))), wanted)

    def test_plain_lists_stay_whole_and_get_no_note(self):
        for words in (["word", "ice cream", "A/C", "jazz", "ox"], ["ice cream", "ox", "za"], ["[sic]", "ox", "za"],
                      ["ice cream", "hot dog", "red tape", "full moon", "bus stop"], ["a,b"]):
            self.assertEqual(self.first_column("score", stdin=lines(words)), words)
            self.assertNotIn("note", self.messages("score", stdin=lines(words)))

    def test_rows_that_only_look_like_headings_are_kept(self):
        for content, wanted in (("aa,\nab,\nad,n/a\nae,1\nag,2\nah,3\nai,4\n", "aa ab ad ae ag ah ai"),
                                ("cat\ndog\nword,noun\nrun,verb\nemu,noun\nfox,noun\n", "cat dog word run emu fox"),
                                ("jazz 5\nquiz 4\ncat 3\ndog 2\n1990 1\n", "jazz quiz cat dog 1990"),
                                ('{"jazz": [], "quiz": 1}', "jazz quiz")):
            self.assertEqual(self.first_column("score", stdin=content), wanted.split())
        self.assertEqual(self.first_column("score", stdin=each("{w} {n}") + "ice cream 3\n")[-1], "ice cream")

    def test_overrides(self):
        self.save("t.csv", "rank,word\n1,ox\n2,za\n")
        for options, wanted in (("--field rank", ["1", "2"]), ("--field 2", ["ox", "za"]), ("--skip 2", ["za"]),
                                ("--skip 0 --field 2", ["word", "ox", "za"]), ("--format lines --skip 2", ["2,za"])):
            self.assertEqual(self.first_column("score", "t.csv", *options.split()), wanted, options)
        self.assertEqual(self.rows("score", "--skip", 99999, "--columns", "line", stdin="ox\r\n" * 100000), [["100000"]])
        self.assertEqual(self.first_column("score", "--encoding", "koi8-r", stdin="мир".encode("koi8-r")), ["мир"])
        self.assertEqual(self.first_column("score", "--encoding", "utf-8", stdin=b"caf\xe9"), ["caf\ufffd"])
        self.refused("score", "t.csv", "--field", "lemma", saying="no column is headed 'lemma'")
        self.refused("score", "t.csv", "--field", 3, saying="no field 3")
        self.refused("score", "t.csv", "--encoding", "klingon", saying="unknown encoding")

    def test_the_wrong_tile_set_gets_a_warning(self):
        self.assertIn("warning: stdin: 2 of 3 entries are bad_char", self.messages("score", stdin="мир\nдом\nox\n"))
        self.assertEqual(self.messages("score", "-q", stdin="мир\nдом\nox\n"), "")

    def test_what_cannot_be_read_is_named(self):
        for content, fault in ((b"ox\n" * 90000 + b"caf\xe9\n", "stdin:90001: 'caf"), (b"7z\xbc\xaf", "7z x"),
                               (through("gzip", through("xz", "ox")), "xz -dc"),
                               (bytes(random.Random(1).choices(range(256), k=4000)), "binary"),
                               ('["ox",\n"za', "stdin:2: the JSON is cut short"), ('["ox", 7]', "not a string"),
                               ('word,n\nox,1\n"za,2\nqi,3\n', "stdin:3: a quote is not closed"),
                               ('word,n\n"' + "za\n" * 90000, "stdin:2: the record is longer")):
            self.refused("score", stdin=content, saying=fault)
