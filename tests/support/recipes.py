"""What the tests of the cluster recipes share, with or without Slurm and ssh."""

import os
import shlex
from pathlib import Path

from support.harness import PROGRAM, ROOT, ProgramTest, lines, random_words, through

RECIPES = ROOT / "tools" / "cluster"
MPIRUN = "mpirun --allow-run-as-root --oversubscribe --host localhost --mca oob_tcp_if_include lo"

# Stands in for the program, and notes how each shard was started. While the file `doomed` exists, shard 2 is killed.
SPY = f"""#!/bin/bash
if [[ $1 != merge && $4 == --shard ]]; then
    echo "$5 threads=$3 binding=$OMP_PROC_BIND$OMP_PLACES$GOMP_CPU_AFFINITY ssh=${{SSH_CONNECTION:+yes}}" >> calls
    [[ -e doomed && $5 == 2/* ]] && kill -KILL $$
fi
exec {shlex.quote(PROGRAM)} "$@"
"""

# Each of these means something to a shell, to parallel or to mpirun.
ODD_NAMES = ["{}", "a{= $_=7*6 =}{.}{#}", ":", ":::", "it's \"my\" $HOME `list`; *", "-n", "--mca", "two\nlines\\", "żółw"]
ODD_FOLDER = "-o {} {= $_=1 =} 'x' \"y\" $z:*"


def report_bytes(path):
    stored = Path(path).read_bytes()
    return through("zstd -d", stored) if path.endswith(".zst") else stored


class RecipeTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save("list", lines(random_words(3000)))

    def recipe(self, *words, status=0, **variables):
        """Runs a command with the spy for the program, and returns its messages."""
        os.chmod(self.save("spy", SPY), 0o755)
        self.save("calls", "")
        variables = {"TILESIFT": "./spy", "PARALLEL_HOME": os.getcwd(), "LAUNCHER": MPIRUN, **variables}
        done = self.shell(shlex.join(["env", *(f"{name}={value}" for name, value in variables.items()), *map(str, words)]))
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr

    def calls(self, field=0):
        return [call.split()[field] for call in sorted(Path("calls").read_text().splitlines())]

    def odd_arguments(self):
        """Moves to a folder with an odd name, and makes lists with odd names there."""
        os.mkdir(ODD_FOLDER)
        os.chdir(ODD_FOLDER)
        for seed, name in enumerate(ODD_NAMES):
            self.save(name, lines(random_words(20, seed)))
        return ["--delimiter", ":", "--columns", "word,file", "--exclude", "{}", "--", *ODD_NAMES]

    def assertWhole(self, report, *arguments, status=0):
        """The report and its summary are those of one plain run. A job that drops repeats has no summary."""
        wanted = self.run_program("score", "--summary", "whole.json", *arguments, status=status).stdout
        self.assertSameBytes(report_bytes(report), wanted)
        summary = Path(report).with_name("summary.json")
        if {"--unique", "--unique-by"} & set(arguments):
            self.assertFalse(summary.exists())
        else:
            self.assertEqual(summary.read_text(), Path("whole.json").read_text())

    def assertNoReport(self, folder="out"):
        self.assertEqual([*Path(folder).glob("report*"), *Path(folder).glob("summary*")], [])
