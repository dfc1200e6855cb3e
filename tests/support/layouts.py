"""For tests of how a list is read."""

from support.harness import ProgramTest, lines, offers_in

WORDS = ["marten", "plover", "newt", "stoat", "gannet", "vole"]


def each(form, words=WORDS):
    return lines(form.format(word, n=n) for n, word in enumerate(words, 1))


class LayoutTest(ProgramTest):
    def words(self, content, *options, name="list"):
        return self.first_column("score", "--no-guard", self.save(name, content), *options)

    def offers(self, content, *options, name="list", saying="Add one of these"):
        """What each offer reads, after checking that no row came before the question."""
        done = self.run_program("score", self.save(name, content), *options, status=2)
        self.assertIn(saying, done.stderr.decode())
        self.assertTrue(len(content) > 65536 or not done.stdout)
        return [self.words(content, *options, *offer, name=name) for offer in offers_in(done.stderr.decode())]
