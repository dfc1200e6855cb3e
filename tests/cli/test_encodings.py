"""Text that is not a word list is UTF-8, unless it or an option says otherwise."""

import shlex

from support.harness import ProgramTest

ICONV = "`iconv -f Windows-1252 -t UTF-8 FILE`"
TILES = "tile,count,points\nA,2,1\nÉ,1,7\n"
POLISH = "#tile-distribution polish\n#player1 Łoś Jan\n>Łoś: ŁĘK 8G ŁĘK +20 20\n"


class SmallFiles(ProgramTest):
    def test_text_that_is_used_names_its_line_and_iconv(self):
        self.save("words", "at\n")
        position = ("game", "moves", "--lexicon", "words", "--position", "3/3/3 AT/")
        for words, content, line in (
                (("word", "a", "--tiles"), TILES, 3),
                (("word", "a", "--tiles"), "A,a,2,1,1\nÉ,é,1,7,1\n", 2),
                ((*position, "--board"), "...\n.·.\n...\n", 2),
                ((*position, "--board"), "...\n...\n...\nstart\xa0A1\n", 4),
                ((*position, "--leaves"), "leave,value\nA,1\nÉ,2\n", 3),
                (("darts", "count", "--board"), "S1\nD1\xa0\n", 2),
                (("darts", "check"), "40,D20\n100\xa0T20\xa0D20\n", 2),
                (("darts", "check"), '{"40": "D20",\n"100": "T20 – D20"}', 2),
                (("game", "show"), '{"format": 2,\n"players": ["José"]}', 2),
                (("merge",), '{"format": 1,\n"tiles": "É"}', 2)):
            said = self.messages(*words, self.save("f.txt", content.encode("cp1252")), status=2)
            self.assertRegex(said, rf"^tilesift: f\.txt:{line}: '.*\ufffd.*' is not UTF-8; .*{ICONV}\n$")

    def test_comments_titles_and_notes_may_hold_any_bytes(self):
        tiles = self.save("t.csv", "# café\nNotre mêlée\ntile,count,points,note\nA,2,3,très\n".encode("cp1252"))
        self.assertEqual(self.output("word", "aa", "--tiles", tiles), "6\n")
        board = self.save("b.txt", "Café board\nS1 # à gauche\nD1;2;très\nD25\n".encode("cp1252"))
        self.assertEqual(self.output("darts", "count", "--darts", 2, "--board", board), "8\n")
        self.assertEqual(self.output("darts", "check", self.save("c", "# café\n40,D20\n".encode("cp1252"))), "")

    def test_utf16_needs_its_mark(self):
        for order in ("LE", "BE"):
            marked = self.save("t.csv", ("\ufeff" + TILES).encode(f"utf-16-{order}"))
            self.assertEqual(self.output("word", "aé", "--tiles", marked), "8\n")
            command = f"`iconv -f UTF-16{order} -t UTF-8 FILE`"
            self.refused("word", "a", "--tiles", self.save("t.csv", TILES.encode(f"utf-16-{order}")), saying=command)
            self.refused("word", stdin="cat\n".encode(f"utf-16-{order}"), saying=command)


class TypedWords(ProgramTest):
    def test_the_words_before_a_fault_are_answered(self):
        typed = "cat\nox\ncafé\nhen\n".encode("cp1252")
        self.assertEqual(self.output("word", stdin=typed, status=2), "5\n9\n")
        self.assertRegex(self.messages("word", stdin=typed, status=2), f"stdin:3: 'caf\ufffd' is not UTF-8; .*{ICONV}")
        self.refused("word", "ox", "caf\udce9", saying="word 2, 'caf\ufffd', is not UTF-8")

    def test_the_prompt_of_a_game(self):
        self.output("game", "new", "g.json", "--players", "Ann,Bo", "--lexicon", self.save("words", "at\n"))
        self.refused("game", "play", "g.json", stdin=b"help\ncheck caf\xe9\n", saying="stdin:2: 'check caf\ufffd' is not UTF-8")


class Records(ProgramTest):
    def audit(self, content, *options):
        return self.output("game", "audit", self.save("r.gcg", content), *options)

    def offers(self, content, place, command="audit"):
        question, *offers = self.messages("game", command, self.save("r.gcg", content), status=2).splitlines()
        self.assertIn(place, question)
        return offers

    def test_a_record_states_its_encoding(self):
        wanted = self.audit(POLISH)
        self.assertIn("Łoś", wanted)
        for name in ("ISO-8859-2", "cp1250", "utf-8"):
            self.assertEqual(self.audit(f"#character-encoding {name}\n{POLISH}".encode(name)), self.audit("\n" + POLISH))
        stated = "#character-encoding ISO-8859-1\n" + POLISH
        for content, options in ((stated.encode("utf-8-sig"), ()), (stated.encode("utf-16"), ()),
                                 (stated.encode("cp1250"), ("--encoding", "cp1250"))):
            self.assertEqual(self.audit(content, *options), self.audit("\n" + POLISH))

    def test_an_offer_settles_it(self):
        for command in ("audit", "show"):
            self.assertEqual(self.offers(POLISH.encode("cp1250"), "r.gcg:2: ", command), [
                "  --encoding Windows-1252  # £oœ Jan", "  --encoding Windows-1250  # Łoś Jan",
                "  --encoding Windows-1251  # Јoњ Jan", "  --encoding ISO-8859-2  # Ło\ufffd Jan"])
        for name, chosen in (("cp1250", 1), ("utf-16-le", 0), ("utf-16-be", 0)):
            offer = shlex.split(self.offers(POLISH.encode(name), "r.gcg:")[chosen], comments=True)
            self.assertEqual(self.audit(POLISH.encode(name), *offer), self.audit(POLISH))
        self.assertEqual(len(self.offers(b"#character-encoding UTF-8\n>a: AT 8G AT +4 4\n>\xe9: A - +0 0\n", "r.gcg:3: ")), 4)

    def test_asking_for_utf8_replaces_what_is_not(self):
        self.assertEqual(self.audit(b">Jos\xe9: AT 8G AT +4 4\n", "--encoding", "UTF-8"),
                         self.audit(">Jos\ufffd: AT 8G AT +4 4\n"))

    def test_notes_may_hold_any_bytes(self):
        record = "#title Café\n>a: AT 8G AT +4 4 très bien\n#note déjà\nvu à Paris\n"
        self.assertEqual(self.audit(record.encode("cp1252")), self.audit(record))

    def test_unknown_encodings(self):
        record = self.save("r.gcg", "\n#character-encoding klingon\n>a: AT 8G AT +4 4\n")
        self.refused("game", "audit", record, saying="r.gcg:2: unknown encoding 'klingon'; give --encoding")
        self.assertIn(",ok", self.output("game", "audit", record, "--encoding", "UTF-8"))
        self.assertEqual(self.messages("game", "audit", record, record, "--encoding", "x", status=2).count("unknown"), 1)

    def test_every_record_of_a_run_keeps_its_offers(self):
        record = self.save("r.gcg", POLISH.encode("cp1250"))
        self.assertEqual(self.messages("game", "audit", record, record, status=2).count("\n  --encoding "), 8)
