"""The cluster recipes and --shard auto on a real Slurm and over a real ssh. tools/check-clusters runs this."""

import os
import re
import shlex
from pathlib import Path

from clusters import daemons
from support.harness import PROGRAM
from support.recipes import MPIRUN, ODD_FOLDER, RECIPES, RecipeTest

AUTO = f"{shlex.quote(PROGRAM)} score list --shard auto"
RUN_MPI = shlex.quote(str(RECIPES / "run-mpi"))
SBATCH, JOIN = RECIPES / "slurm.sbatch", RECIPES / "join-array"


def setUpModule():
    daemons.start()


class Slurm(RecipeTest):
    def submit(self, *words, statuses, **variables):
        """Waits for a job, checks how each of its tasks exited, and returns what they wrote."""
        self.recipe("bash", "-c", 'sbatch --parsable --output=slurm-%A-%a.log "$@" > job-id', "-", *words, **variables)
        job = Path("job-id").read_text().strip()
        daemons.wait_until(lambda: not daemons.run("squeue", "--noheader", "--jobs", job), f"job {job} did")
        log = "".join(path.read_text() for path in Path().glob(f"slurm-{job}-*.log"))
        ends = re.findall(r" ExitCode=(\S+)", daemons.run("scontrol", "--oneliner", "show", "job", job))
        self.assertEqual(sorted(ends), [f"{status}:0" for status in sorted(statuses)], log + daemons.logs())
        return log

    def assertParts(self, prefix, count):
        parts = sorted(Path().glob(f"{prefix}-*"))
        self.assertEqual(len(parts), count)
        self.assertSameBytes("".join(part.read_text() for part in parts), self.output("score", "list"))

    def test_a_batch_script_needs_srun(self):
        log = self.submit("-n4", "--wrap", f"srun {AUTO} -o all-{{shard}} && srun -n2 {AUTO} -o some-{{shard}} && "
                          f"{MPIRUN} -n 3 {AUTO} -o mpi-{{shard}} && {AUTO} -o alone", statuses=[2])
        self.assertIn("put srun before the command", log)
        self.assertFalse(Path("alone").exists())
        for prefix, count in (("all", 4), ("some", 2), ("mpi", 3)):
            self.assertParts(prefix, count)

    def test_a_job_of_one_task_does_not(self):
        self.submit("-n1", "--wrap", f"{AUTO} -o part-{{shard}}", statuses=[0])
        self.assertParts("part", 1)

    def test_the_shell_of_salloc_needs_srun(self):
        messages = self.recipe("salloc", "-n3", "sh", "-c", f"srun {AUTO} -o part-{{shard}} && {AUTO}", status=2)
        self.assertIn("put srun before the command", messages)
        self.assertParts("part", 3)

    def test_an_array_with_and_without_srun(self):
        script = f"{AUTO}/3 -o plain-{{shard}} && srun {AUTO}/3 -o step-{{shard}}"
        self.submit("--array=0-2", "--wrap", script, statuses=[0] * 3)
        os.remove("plain-2")
        os.remove("step-3")
        self.submit("--array=2-3", "--wrap", script, statuses=[0] * 2)
        self.assertParts("plain", 3)
        self.assertParts("step", 3)
        self.assertIn("give --shard auto/N", self.submit("--array=2-3", "--wrap", AUTO, statuses=[2] * 2))

    def test_an_array_task_with_several_ranks(self):
        for launcher in ("srun", f"{MPIRUN} -n 2"):
            log = self.submit("--array=1", "-n2", "--wrap", f"{launcher} {AUTO}/3 -o part-{{shard}}", statuses=[2])
            self.assertIn("several ranks", log)
            self.assertFalse(Path("part-1").exists())

    def test_run_mpi_in_an_array(self):
        # Two of Open MPI 4's mpirun that start at once can race to make one session folder.
        script = (f"export TMPDIR=$(mktemp -d) && LAUNCHER=srun {RUN_MPI} 3 srun$SLURM_ARRAY_TASK_ID list && "
                  f"{RUN_MPI} 3 mpi$SLURM_ARRAY_TASK_ID list")
        self.submit("--array=1-2", "-n3", "--wrap", script, statuses=[0, 0])
        for folder in ("srun1", "srun2", "mpi1", "mpi2"):
            self.assertWhole(f"{folder}/report.csv", "list")

    def test_run_mpi_with_srun(self):
        arguments = ["--strict", *self.odd_arguments()]
        for threads in (["threads=2"] * 3, []):
            self.recipe(RECIPES / "run-mpi", 3, ODD_FOLDER, *arguments, LAUNCHER="srun -c 2", status=1)
            self.assertWhole(f"{ODD_FOLDER}/report.csv", *arguments, status=1)
            self.assertEqual(self.calls(1), threads)

    def test_the_array_recipe_does_again_what_was_lost(self):
        self.save("doomed", "")
        self.submit("--array=1-3", SBATCH, "out", "list", statuses=[0, 2, 0])
        os.remove("doomed")
        os.truncate("out/part-3.csv.zst", 0)
        self.assertIn("SHARDS=3 sbatch --array=2,3 ", self.recipe(JOIN, "out", status=2))
        self.assertNoReport()
        self.assertIn("set SHARDS", self.submit("--array=2,3", SBATCH, "out", "list", statuses=[2, 2]))
        self.submit("--array=2,3", SBATCH, "out", "list", SHARDS=3, statuses=[0, 0])
        self.recipe(JOIN, "out")
        self.assertWhole("out/report.csv.zst", "list")

    def test_the_array_recipe_with_strict_and_odd_names(self):
        arguments = ["--strict", *self.odd_arguments()]
        # sbatch would drop this name before the recipe saw it.
        arguments[arguments.index(":", arguments.index("--"))] = "./:"
        self.submit("--array=1-2", SBATCH, ODD_FOLDER, *arguments, OMP_PROC_BIND="true", statuses=[1, 1])
        self.assertEqual((self.calls(1), self.calls(2)), (["threads=4"] * 2, ["binding="] * 2))
        self.recipe(JOIN, ODD_FOLDER, status=1)
        self.assertWhole(f"{ODD_FOLDER}/report.csv.zst", *arguments, status=1)

    def test_the_array_recipe_merges_a_sort(self):
        arguments = ["--sort", "score", "--unique", "--to", "json", "list"]
        self.submit("--array=0-2", SBATCH, "out", *arguments, statuses=[0] * 3)
        self.recipe(JOIN, "out")
        self.assertWhole("out/report.json.zst", *arguments)


class Ssh(RecipeTest):
    def test_ssh_does_again_what_was_lost(self):
        command = (RECIPES / "run-parallel", 4, "out", "list")
        self.save("doomed", "")
        self.assertIn("did not finish: 2.", self.recipe(*command, HOSTS="2/alpha,2/beta", TRIES=1, status=2))
        self.assertNoReport()
        os.remove("doomed")
        os.truncate("out/part-4.csv", 100)
        self.recipe(*command, HOSTS="2/alpha,2/beta")
        self.assertEqual((self.calls(), self.calls(3)), (["2/4", "4/4"], ["ssh=yes"] * 2))
        self.assertWhole("out/report.csv", "list")

    def test_ssh_merges_a_sort(self):
        arguments = ["--sort", "word", "--top", "50", *self.odd_arguments()]
        self.recipe(RECIPES / "run-parallel", 3, ODD_FOLDER, *arguments, HOSTS="3/alpha")
        self.assertWhole(f"{ODD_FOLDER}/report.csv", *arguments)

    def test_ssh_with_strict_and_odd_names(self):
        arguments = ["--strict", *self.odd_arguments()]
        for calls in (["ssh=yes"] * 3, []):
            self.recipe(RECIPES / "run-parallel", 3, ODD_FOLDER, *arguments, HOSTS="3/alpha", status=1)
            self.assertEqual(self.calls(3), calls)
            self.assertWhole(f"{ODD_FOLDER}/report.csv", *arguments, status=1)
