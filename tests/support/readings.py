"""What a list is read as, and what its offers would read."""

import shlex

from support.harness import ProgramTest, lines

WORDS = ["marten", "plover", "newt", "stoat", "gannet", "vole"]
OTHERS = ["Marder", "Kiebitz", "Molch", "Wiesel", "Tölpel", "Maus"]


def each(form, words=WORDS):
    """A line for each word, in which {n} is its number and {other} another word."""
    return lines(form.format(word, n=n, other=OTHERS[(n - 1) % len(OTHERS)]) for n, word in enumerate(words, 1))


class ReadingTest(ProgramTest):
    def words(self, content, *options, name="list"):
        return self.first_column("score", "--no-guard", self.save(name, content), *options)

    def offers(self, content, name="list"):
        said = self.messages("score", self.save(name, content), status=2)
        return [shlex.split(line.partition("  # ")[0]) for line in said.splitlines() if line.startswith("  --")]

    def offered_words(self, content, name="list"):
        return [self.words(content, *offer, name=name) for offer in self.offers(content, name)]
