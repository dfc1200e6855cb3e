"""--sort on several keys, and sorts that are larger than --memory."""

import os
import signal
import subprocess
import time
from pathlib import Path

from support.harness import PROGRAM, ProgramTest, caps_memory, lines, random_words


class Keys(ProgramTest):
    def test_each_key_has_its_own_direction_and_rows_with_no_value_come_last(self):
        entries = "it's\nox\npizzazz\nza\ntea\neat\nquiz\n"
        for keys, wanted in {
            "length:asc,word:desc": "za ox tea eat quiz pizzazz it's",
            "score:asc": "tea eat ox za quiz it's pizzazz",
            "alphagram,line:desc": "eat tea pizzazz za quiz ox it's",
            "Status:DESC, line": "ox za tea eat quiz pizzazz it's",
            "missing:desc,face_value": "pizzazz quiz za ox tea eat it's",
        }.items():
            self.assertEqual(self.first_column("score", "--sort", keys, stdin=entries), wanted.split(), keys)

    def test_numbers_in_a_field_are_compared_exactly(self):
        numbers = ["-" + "9" * 400, "-10", "-9.99", "0", "0." + "0" * 30 + "1", "9007199254740992", "9007199254740993",
                   "1" + "0" * 300, "1" + "0" * 300 + ".5"]
        table = "word,n\n" + lines(f"ox,{number}" for number in numbers[1::2] + numbers[::2])
        for direction, wanted in (("asc", numbers), ("desc", numbers[::-1])):
            self.assertEqual(self.first_column("score", "--keep", "n", "--columns", "n", "--sort", f"n:{direction}",
                                               stdin=table), wanted)

    def test_bad_keys_and_sizes(self):
        for option, value, saying in (("--sort", "score:up", "up"), ("--sort", "score,", "sort order"),
                                      ("--memory", "15M", "16M"), ("--memory", "lots", "'lots'"),
                                      ("--memory", "99999999999T", "'99999999999T'")):
            self.refused("score", option, value, saying=saying)


class Spilling(ProgramTest):
    SORT = ("score", "list", "--sort", "word", "--columns", "word,line,alphagram")

    def setUp(self):
        super().setUp()
        self.save("list", lines(random_words(50000)) * 10)
        os.mkdir("spill")

    def test_the_report_is_the_same_bytes_and_nothing_is_left(self):
        for name in ("report.csv", "report.csv.zst"):
            self.run_program(*self.SORT, "-T", 1, "-o", name, env={"TMPDIR": "missing"})
            wanted = Path(name).read_bytes()
            self.run_program(*self.SORT, "-T", 3, "-o", name, "--memory", "16M", env={"TMPDIR": "spill"})
            self.assertSameBytes(Path(name).read_bytes(), wanted)
        self.assertEqual(os.listdir("spill"), [])

    def test_a_folder_that_cannot_be_used_is_named_and_the_older_report_survives(self):
        self.save("report.csv", "older")
        self.refused(*self.SORT, "--memory", "16M", "-o", "report.csv", env={"TMPDIR": "missing"},
                     saying="missing: cannot make a temporary file")
        self.assertEqual(Path("report.csv").read_text(), "older")

    def test_a_killed_sort_leaves_nothing(self):
        with subprocess.Popen([PROGRAM, "score", "--sort", "word", "--memory", "16M"], stdin=subprocess.PIPE,
                              env={**os.environ, "TMPDIR": "spill"}) as process:
            process.stdin.write(Path("list").read_bytes() * 2)
            process.stdin.flush()
            deadline = time.monotonic() + 60
            while "/spill/" not in self.shell(f"ls -l /proc/{process.pid}/fd").stdout:
                self.assertLess(time.monotonic(), deadline)
            process.send_signal(signal.SIGKILL)
        self.assertEqual(os.listdir("spill"), [])

    @caps_memory
    def test_a_list_larger_than_the_memory(self):
        done = self.shell("cat" + " list" * 12 + " | TMPDIR=spill env time -f %M tilesift score -q -T 2 --sort word "
                          "--memory 16M | wc -l")
        self.assertEqual(int(done.stdout), 6_000_001)
        self.assertLess(int(done.stderr), 40 << 10)
