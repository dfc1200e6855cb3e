"""draft_tiles()."""

from pathlib import Path

import tilesift
from support.harness import ProgramTest


class Draft(ProgramTest):
    def test_it_writes_what_the_program_does(self):
        self.save("list.csv", "word,n\nchacha,3\nah,40\nHah,900\n")
        tilesift.draft_tiles(Path("list.csv"), "set.csv", alphabet="A CH H", size=20, blanks=0, weight="n", lowercase_only=True,
                             quiet=True)
        self.assertEqual(Path("set.csv").read_text(), self.output("tiles", "--draft", "list.csv", "--alphabet", "A CH H",
                                                                  *"--size 20 --blanks 0 --weight n --lowercase-only".split()))

    def test_a_small_bag_is_an_error(self):
        with self.assertRaisesRegex(tilesift.Error, "size"):
            tilesift.draft_tiles(self.save("list", "abc\n"), "set.csv", size=4)
