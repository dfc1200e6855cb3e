"""The input options as keywords, and a question's offers in an Error."""

import tilesift
from cli.test_list_options import AFFIXES, CASES, DOUBTFUL, INPUT, WORDS
from support.harness import ProgramTest


def keywords(options, prefix=""):
    return {prefix + name.replace("-", "_"): True if value is None else value for name, value in options.items()}


class InputOptions(ProgramTest):
    def test_each_is_a_keyword_and_so_is_its_twin(self):
        self.save("input", INPUT)
        self.save(*AFFIXES)
        for content, options in CASES:
            self.save("list", content)
            twins = keywords(options, "list_")
            for report in (tilesift.report("list", quiet=True, **keywords(options)),
                           tilesift.report("input", quiet=True, lexicon="list", **twins)):
                self.assertEqual([row.word for row in report], WORDS, options)
            rows = tilesift.Scorer().score_many(["torte", "love"], columns="anagrams", against="list", quiet=True, **twins)
            self.assertEqual([row.anagrams for row in rows], ["OTTER", ""], options)

    def test_a_twin_needs_a_list(self):
        with self.assertRaisesRegex(tilesift.Error, "--list-skip has no LIST"):
            list(tilesift.Scorer().score_many(["otter"], list_skip=1))

    def test_an_error_has_every_offer(self):
        name = self.save("é" * 100 + ".csv", DOUBTFUL)
        self.save("input", INPUT)
        for words, call in (([name], lambda: list(tilesift.report(name))),
                            ([name], lambda: tilesift.stats(name)),
                            (["input", "--exclude", name], lambda: tilesift.report("input", exclude=name).write("out.csv"))):
            printed = self.messages("score", *words, status=2)
            self.assertGreater(printed.count("\n  --"), 1)
            with self.assertRaises(tilesift.Error) as caught:
                call()
            self.assertEqual(f"tilesift: {caught.exception}\n", printed)
