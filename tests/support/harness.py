"""Running the program in a scratch folder."""

import atexit
import csv
import io
import os
import random
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
PROGRAM = os.environ.get("TILESIFT", str(ROOT / "build" / "tilesift"))
HEADER = "word,score,blanks,status\n"

# Learned leave values must neither come from the user's cache nor land in it.
CACHE = tempfile.TemporaryDirectory()
atexit.register(CACHE.cleanup)
os.environ["XDG_CACHE_HOME"] = CACHE.name

# Sanitizers reserve terabytes of address space.
caps_memory = unittest.skipIf(os.environ.get("TILESIFT_SANITIZE"), "a sanitizer cannot run under a cap on memory")


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def lines(entries, end="\n"):
    return "".join(f"{entry}{end}" for entry in entries)


def offers_in(message):
    return [shlex.split(line.partition("  # ")[0]) for line in message.splitlines() if line.startswith("  --")]


def through(command, content):
    return subprocess.run(command.split(), input=as_bytes(content), capture_output=True, check=True).stdout


def random_words(count, seed=1):
    pick = random.Random(seed)
    letters = "eeeeaaaiiioonnrrttllssuudgbcmpfhvwykjxqzQE'"
    return ["".join(pick.choices(letters, k=pick.randint(1, 17))) for _ in range(count)]


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def save(self, name, content):
        Path(name).write_bytes(as_bytes(content))
        return name

    def run_program(self, *words, stdin=b"", status=0, env=None):
        done = subprocess.run([PROGRAM, *map(str, words)], input=as_bytes(stdin), capture_output=True, timeout=120,
                              env={**os.environ, **(env or {})})
        self.assertEqual(done.returncode, status, done.stderr.decode(errors="replace"))
        return done

    def output(self, *words, **options):
        return self.run_program(*words, **options).stdout.decode()

    def messages(self, *words, **options):
        return self.run_program(*words, **options).stderr.decode()

    def rows(self, *words, **options):
        """The rows below the header."""
        return list(csv.reader(io.StringIO(self.output(*words, **options), newline="")))[1:]

    def first_column(self, *words, **options):
        return [row[0] for row in self.rows(*words, **options)]

    def refused(self, *words, saying, status=2, **options):
        self.assertIn(saying, self.messages(*words, status=status, **options))

    def shell(self, script):
        """Runs bash, with the program on its PATH."""
        path = f"{Path(PROGRAM).parent}:{os.environ['PATH']}"
        return subprocess.run(["bash", "-c", script], capture_output=True, text=True, timeout=300,
                              stdin=subprocess.DEVNULL, env={**os.environ, "PATH": path})

    def kernels(self):
        return [name for name in ("portable", "avx2", "avx512", "neon")
                if subprocess.run([PROGRAM, "word", "--kernel", name, "at"], capture_output=True).returncode == 0]

    def assertSameBytes(self, got, wanted):
        """Unlike assertEqual, this does not try to show a difference of megabytes."""
        self.assertTrue(got == wanted, f"{len(got)} and {len(wanted)} bytes, the same for the first "
                        f"{len(os.path.commonprefix([got, wanted])) if got != wanted else 0}")
