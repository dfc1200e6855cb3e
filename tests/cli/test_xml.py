"""Lists in XML, and the questions about HTML."""

from support.harness import lines, random_words
from support.readings import OTHERS, WORDS, ReadingTest, each


def document(form, words=WORDS, declaration='<?xml version="1.0"?>\n'):
    return f"{declaration}<list>\n<title>Animals</title>\n{each(form, words)}</list>\n"


class Choice(ReadingTest):
    def test_the_place_that_holds_the_words(self):
        for form in ('<w f="{n}">{}</w>', '<e id="e{n}" text="{}" pos="noun"/>', "<e><word>{}</word><de>{other}</de></e>",
                     "<e><hw>\n  {}\n</hw><gloss>The {other} is a shy animal of the north.</gloss></e>",
                     '<a:w xmlns:a="urn:a"><![CDATA[{}]]><!-- no --></a:w>'):
            for declaration in ('\n<?xml version="1.0"?>\n', ""):
                with self.subTest(form + declaration):
                    self.assertEqual(self.words(document(form, declaration=declaration)), WORDS)

    def test_several_places(self):
        content = document('<e de="{other}"><en>{}</en></e>')
        self.assertCountEqual(self.offered_words(content), [WORDS, OTHERS])
        for field, words in (("en", WORDS), ("@de", OTHERS), ("e@de", OTHERS), ("title", ["Animals"])):
            self.assertEqual(self.words(content, "--field", field), words)
        for field in ("fr", "en@de", "e"):
            self.refused("score", "--field", field, stdin=content, saying=f"the XML has no text in '{field}'")

    def test_the_cells_of_rows_are_not_one_list(self):
        self.assertTrue(self.offers(document("<row><cell>{}</cell><cell>{other}</cell></row>")))

    def test_html(self):
        for content in ("<!DOCTYPE html>\n<html><body><h1>Animals</h1><ul>\n" + each("<li>{}</li>") + "</ul></body></html>\n",
                        each('<tr><td class="en">{}</td><td>{other}</td></tr>')):
            self.assertEqual(self.offered_words(content)[0], WORDS)
            self.assertEqual(self.offers(content)[-1], ["--format", "lines"])

    def test_a_vocabulary_that_starts_with_tokens(self):
        for words in (["<s>", "</s>", *WORDS], ["<unk>", "<s>", "</s>", *WORDS * 3000]):
            self.assertTrue(self.words(lines(words)) == words)


class Text(ReadingTest):
    def test_what_an_element_holds(self):
        content = '<!DOCTYPE l [<!ENTITY e "&#233;">]>'
        content += '<l><w>R&amp;B</w><w>caf&e;</w><w>n<b>e</b>wt<pos>n</pos></w><w>sea\n  otter</w></l>'
        self.assertEqual(self.words(content, "--field", "w"), ["R&B", "café", "newt", "sea otter"])

    def test_a_long_list(self):
        words = random_words(50000)
        self.assertTrue(self.words(document("<w>{}</w>", words).replace("\n", "")) == words)

    def test_declared_encodings(self):
        for name, word in (("ISO-8859-1", "café"), ("windows-1250", "łąka"), ("Shift_JIS", "いたち"), ("UTF-16", "łąka")):
            content = document("<w>{}</w>", [word, *WORDS], f'<?xml version="1.0" encoding="{name}"?>').encode(name)
            self.assertEqual(self.words(content), [word, *WORDS])
            self.assertEqual(self.words(content, "--encoding", name), [word, *WORDS])

    def test_an_encoding_that_is_not_declared(self):
        content = document("<w>{}</w>", [*WORDS, "café"]).encode("cp1252")
        self.assertEqual(self.offered_words(content)[0], [*WORDS, "café"])

    def test_damage(self):
        self.refused("score", stdin=document("<w>{}</w>", [*WORDS, "R&B"]), saying="stdin:10: the XML is not well formed")
        self.refused("score", stdin=document("<w>{}</w>")[:-8], saying="the XML is not well formed")
        self.refused("score", stdin='<?xml version="1.0"?>\n<l><w>ox</l>', saying="stdin:2: the XML is not well formed")


class Limits(ReadingTest):
    def test_no_other_file_is_read(self):
        self.save("other", "hidden")
        self.save("other.dtd", '<!ENTITY s "hidden">')
        for doctype in ('<!DOCTYPE l [<!ENTITY s SYSTEM "other">]>', '<!DOCTYPE l SYSTEM "other.dtd">'):
            content = f"{doctype}<l><w>ox</w><note>&s;</note></l>"
            self.assertEqual(self.words(content, "--field", "w"), ["ox"])
            self.refused("score", "--field", "note", stdin=content, saying="an entity from another file")

    def test_what_is_too_much(self):
        entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
        for content, saying in ((f'<!DOCTYPE l [<!ENTITY e0 "{"ha" * 200}">{entities}]><l><w>&e9;</w></l>', "stdin:1: the XML"),
                                (f"<l><w>{'a' * 70000}</w></l>", "longer than 64 KiB"),
                                (f"<l><!--{'a' * (17 << 20)}--></l>", "more than 16 MiB"),
                                ("<l>" * 200, "nested more than 128 deep")):
            self.refused("score", "--format", "xml", "--field", "w", stdin=content, saying=saying)

    def test_long_text_that_is_not_read_does_no_harm(self):
        self.assertEqual(self.words(f"<l><w>ox</w><note>{'a ' * 500000}</note><w>za</w></l>", "--field", "w"), ["ox", "za"])
