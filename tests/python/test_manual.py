"""Runs the Python examples of the manual."""

import doctest
import re

from python.test_data_frames import LACKING
from support.harness import ROOT, ProgramTest, lines

WORDS = "retains nastier retinas quartzy jazz pizzazz null -ing".split()


class Examples(ProgramTest):
    def test_blocks_marked_pycon_print_what_they_show(self):
        self.save("words.txt", lines(WORDS))
        self.shell("zstd words.txt")
        runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
        for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
            blocks = re.findall(r"^```pycon\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
            runnable = [block for block in blocks if not (LACKING and re.search("pandas|pyarrow|polars|duckdb", block))]
            runner.run(doctest.DocTestParser().get_doctest("\n".join(runnable), {}, page.name, None, 0))
        self.assertEqual(runner.failures, 0)
        self.assertGreater(runner.tries, 10)
