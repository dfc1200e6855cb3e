"""The cluster recipes, with the real mpirun and parallel, on this machine alone."""

import os
from pathlib import Path

from support.harness import PROGRAM, ROOT, ProgramTest, lines, random_words

RECIPES = ROOT / "tools" / "cluster"
MPI = ("OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
       "LAUNCHER='mpirun --oversubscribe --host localhost --mca oob_tcp_if_include lo'")
# Stands in for the program. While the file `doomed` exists, shard 2 is killed before it can finish.
FLAKY = f"""#!/bin/bash
echo "$*" >> calls
[[ -e doomed && ($* == *" 2/3 "* || ${{OMPI_COMM_WORLD_RANK:-}} == 1) ]] && kill -KILL $$
exec "{PROGRAM}" "$@"
"""


class Recipes(ProgramTest):
    def setUp(self):
        super().setUp()
        self.run_program("pack", self.save("plain", lines(random_words(50000))), "-o", "my list.zst")
        self.wanted = self.output("score", "--only", "ok", "my list.zst", "--summary", "whole.json")
        os.chmod(self.save("flaky", FLAKY), 0o755)

    def check_killed_and_run_again(self, command):
        command = f"HOME=$PWD TILESIFT=$PWD/flaky {command} 3 out --only ok 'my list.zst'"
        self.save("doomed", "")
        self.assertNotEqual(self.shell(command).returncode, 0)
        self.assertFalse(Path("out/report.csv").exists())
        os.remove("doomed")
        os.remove("calls")
        done = self.shell(command)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertSameBytes(Path("out/report.csv").read_text(), self.wanted)
        self.assertEqual(Path("out/summary.json").read_text(), Path("whole.json").read_text())
        self.assertIn("another job", self.shell(command + " --blanks 0").stderr)

    def test_mpi(self):
        self.check_killed_and_run_again(f"{MPI} '{RECIPES}/run-mpi'")

    def test_parallel_does_only_what_is_missing(self):
        self.check_killed_and_run_again(f"'{RECIPES}/run-parallel'")
        self.assertEqual(Path("calls").read_text().count("--shard"), 1)

    def test_parallel_starts_again_when_a_list_has_changed(self):
        os.symlink(RECIPES / "run-parallel", "linked")
        for content in ("jazz\nquiz\n", "pear\nplum\n"):
            self.shell(f"HOME=$PWD ./linked 2 out {self.save('list', content)}")
            self.assertEqual(Path("out/report.csv").read_text(), self.output("score", "list"))

    def test_the_slurm_file_with_an_array_s_variables(self):
        done = self.shell(f"for k in 1 2; do SLURM_ARRAY_TASK_ID=$k SLURM_ARRAY_TASK_MIN=1 SLURM_ARRAY_TASK_MAX=2 "
                          f"'{RECIPES}/slurm.sbatch' out --only ok 'my list.zst'; done; cat out/*.zst | zstd -d")
        self.assertSameBytes(done.stdout, self.wanted)
