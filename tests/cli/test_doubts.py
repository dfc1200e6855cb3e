"""Lists at the edge of a rule: each is read rightly, or gets an offer that does."""

import json

from support.harness import lines, random_words
from support.layouts import WORDS, LayoutTest, each

MANY = [word for word in random_words(20000) if word.isalpha()]


class Lines(LayoutTest):
    def test_bare_words_above_wrapped_ones_are_no_title(self):
        for form in ('"{}"', "{n}. {}"):
            self.assertEqual(self.offers("ox\nelk\n" + each(form)), [WORDS, ["ox", "elk", *WORDS]])
        self.assertEqual(self.words("Some beasts\n" + each("- {}")), WORDS)

    def test_more_that_wraps_words(self):
        for form in ("“{}”", "a) {}", "- [x] {}", "- [ ] {}", "{n}. {}\t7"):
            self.assertEqual(self.words(each(form)), WORDS, form)
        self.assertEqual(self.words("ox\n; birds\nemu\n// more\nelk\n"), ["ox", "emu", "elk"])
        self.assertEqual(self.offers(each('"{}",') + '"ox", "elk",\n')[0], [*WORDS, "ox", "elk"])
        self.assertEqual(self.offers(each("- word: {}\n  legs: {n}"))[0], WORDS)

    def test_phrases_that_start_with_an_acronym(self):
        self.assertEqual(self.offers("DNA test\nTV show\nPC game\n"), [["DNA test", "TV show", "PC game"], ["DNA", "TV", "PC"]])

    def test_a_few_tagged_words(self):
        self.assertEqual(self.offers("otter noun 9\nrun verb 8\nbig adj 7\n")[0], ["otter", "run", "big"])
        self.assertEqual(self.words("noun,ox,1\nverb,run,2\nnoun,elk,3\nadj,big,4\n"), ["ox", "run", "elk", "big"])

    def test_several_words_on_a_line(self):
        for content in ("\t".join(WORDS), ";".join(WORDS), "My words\n" + ", ".join(WORDS)):
            self.assertEqual(self.offers(content)[0], WORDS, content)
        wrapped = "vole, newt, stoat,\nelk, ox, gnu,\nbat, yak, emu\n"
        self.assertIn(wrapped.replace(",", "").split(), self.offers(wrapped))

    def test_a_count_after_the_sample(self):
        self.assertSameBytes(self.offers(lines(MANY) + "ox\t5\n", saying=f"list:{len(MANY) + 1}: this line has a number"),
                             [[*MANY, "ox"], [*MANY, "ox\t5"]])


class Tables(LayoutTest):
    def test_a_first_row_with_no_count(self):
        for missing in ("NA", "n/a", "?", "-"):
            self.assertEqual(self.words(f"ox,{missing}\n" + each("{},{n}")), ["ox", *WORDS], missing)

    def test_a_title_above_one_column(self):
        self.assertEqual(self.words("Spelling list\nword\n" + each("{}"), name="a.csv"), WORDS)

    def test_a_row_for_each_sense(self):
        heads = [word for word in MANY[:40] for _ in range(3)]
        self.assertIn(heads, self.offers(lines(f"{head},{sense},1" for head, sense in zip(heads, MANY[40:]))))

    def test_a_stray_quote_beside_others(self):
        self.assertEqual(self.offers('word,hue\n"ox","red\nelk,brown\nemu,grey"\nyak,black\n')[0], ["ox", "elk", "emu", "yak"])
        self.assertEqual(self.offers('word,hue\nox,red\nelk,"brown\nemu,grey\n', saying="not closed"), [["ox", "elk", "emu"]])

    def test_a_comment_below_a_sum(self):
        content = "word,n\nox,1\nelk,2\nTotal,3\n# end\n"
        self.assertEqual(self.offers(content, saying="--skip-last 1  # ox, elk\n"), [["ox", "elk"], ["ox", "elk", "Total"]])


class Trees(LayoutTest):
    def test_an_array_that_is_named_as_lines(self):
        for indent in (None, 1):
            self.assertEqual(self.words(json.dumps([{"word": word} for word in WORDS], indent=indent), name="a.jsonl"), WORDS)

    def test_words_below_the_records(self):
        for value in ([{"kind": "land", "items": WORDS[:3]}, {"kind": "sea", "items": WORDS[3:]}],
                      [{"id": 1, "entry": {"word": word}} for word in WORDS]):
            self.assertEqual(self.offers(json.dumps(value))[0], WORDS)

    def test_a_record_that_lacks_the_path(self):
        self.assertEqual(self.words('[{"s": {"g": "ox"}}, {"s": {}, "x": "y"}]', "--field", "s.g"), ["ox", ""])

    def test_lists_after_the_sample_are_offered(self):
        self.assertIn(WORDS, self.offers(json.dumps({"solutions": MANY, "guesses": WORDS})))

    def test_a_second_group_in_xml(self):
        for nouns in (WORDS, MANY):
            content = "<r><nouns>" + each("<noun>{}</noun>", nouns) + "</nouns><verbs><verb>go</verb></verbs></r>"
            self.assertSameBytes(self.offers(content), [nouns, ["go"], [*nouns, "go"]])
        self.assertEqual(self.words('<r><w pos="n">ox</w><w pos="v">run</w></r>'), ["ox", "run"])
