"""What the tests of the Python package share: awkward lists, and the program's answer to hold the package against."""

import json
import re
import subprocess
import sys
import textwrap

from support.harness import ProgramTest, lines, random_words

AWKWARD = ["NULL", "null", "NA", "nan", "-ing", "=1+1", "007", 'sa"y', "café", "cafe\u0301", "żółw", "pizzazz", "a", "x" * 300]
WORDS = ["at", "cat", "cats", "act", "scat", *AWKWARD, *(word[:5] for word in random_words(9000))]


class PackageTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save("words.txt", lines(WORDS))

    def every_column(self):
        shown = " ".join(self.output("score", "--help").split())
        return re.search(r"--columns NAMES from (.*?), and any field", shown)[1].split(", ")

    def program_rows(self, *words):
        """JSON Lines has types, and no guard."""
        rows = [json.loads(line) for line in self.output("score", "--to", "jsonl", *words).splitlines()]
        self.assertTrue(rows)
        return rows

    def assertSameRows(self, got, wanted):
        got = list(got)
        self.assertEqual(len(got), len(wanted))
        for got_row, wanted_row in zip(got, wanted):
            self.assertEqual(repr(got_row), repr(wanted_row))

    def start_python(self, code):
        process = subprocess.Popen([sys.executable, "-c", "import tilesift\n" + textwrap.dedent(code)], text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def run_python(self, code):
        process = self.start_python(code)
        printed, complaints = process.communicate(timeout=120)
        self.assertEqual((process.returncode, complaints), (0, ""))
        return printed


class InterruptTest(PackageTest):
    def assertInterrupted(self, call, imports="os"):
        """The list is a pipe that stays open, so only the signal can end the call."""
        self.assertEqual(self.run_python(f"""
            import os, signal, subprocess, time, {imports}
            signal.signal(signal.SIGINT, signal.default_int_handler)
            os.mkfifo("pipe")
            # Opening the pipe waits until the call has opened it too.
            sender = subprocess.Popen("exec 3>pipe; kill -INT $PPID; exec sleep 200 >&- 2>&-", shell=True)
            try:
                try:
                    {call}
                except Exception:  # another library's own error comes first
                    time.sleep(0)
            except KeyboardInterrupt:
                print("interrupted")
            sender.kill()
            sender.wait()
            os.remove("pipe")
            print(tilesift.stats("words.txt")["entries"])
        """), f"interrupted\n{len(WORDS)}\n", call)
