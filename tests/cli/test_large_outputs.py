"""A long report is written into reserved space, in aligned pieces."""

import gzip
import os
from pathlib import Path

from support.harness import ProgramTest, lines, random_words


class LargeOutputs(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save("list", lines(random_words(20000) * 15))
        self.wanted = self.run_program("score", "list").stdout

    def test_the_file_is_whole_and_takes_no_more_space_than_it_needs(self):
        for threads in (1, 2):
            self.run_program("score", "list", "-T", threads, "-o", "out")
            self.assertSameBytes(Path("out").read_bytes(), self.wanted)
            self.assertLess(os.stat("out").st_blocks * 512, len(self.wanted) + (256 << 10))

    def test_a_report_that_just_fits_a_limit_on_its_size(self):
        for spare, status in ((0, 0), (-1, 2)):
            done = self.shell(f"trap '' XFSZ; prlimit --fsize={len(self.wanted) + spare} tilesift score list -o out{status}")
            self.assertEqual(done.returncode, status, done.stderr)
        self.assertSameBytes(Path("out0").read_bytes(), self.wanted)
        self.assertFalse(Path("out2").exists())

    def test_an_appended_descriptor_keeps_what_it_had(self):
        self.shell("echo first > out; tilesift score list -o /dev/stdout >> out")
        self.assertSameBytes(Path("out").read_bytes(), b"first\n" + self.wanted)

    def test_gzip_does_not_depend_on_threads(self):
        for threads in (1, 3):
            self.run_program("score", "list", "-T", threads, "-o", f"{threads}.gz")
        self.assertSameBytes(Path("1.gz").read_bytes(), Path("3.gz").read_bytes())
        self.assertSameBytes(gzip.decompress(Path("1.gz").read_bytes()), self.wanted)
