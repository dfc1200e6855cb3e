"""The cluster recipes, with the real mpirun and parallel, on this machine alone. tests/clusters adds Slurm and ssh."""

import os
import shlex
from pathlib import Path

from support.harness import PROGRAM, lines, random_words
from support.recipes import ODD_FOLDER, RECIPES, RecipeTest, report_bytes

BINDING = {"OMP_PROC_BIND": "true", "OMP_PLACES": "cores", "GOMP_CPU_AFFINITY": "0"}


def array_task(number, lowest, highest):
    return {"SLURM_ARRAY_TASK_ID": number, "SLURM_ARRAY_TASK_MIN": lowest, "SLURM_ARRAY_TASK_MAX": highest}


class EveryRecipe:
    """`score` runs a recipe with three shards, as far as its report."""

    suffix = "csv"

    def check_whole(self, *arguments, status=0, folder="out"):
        self.score(*arguments, status=status, folder=folder)
        self.assertWhole(f"{folder}/report.{self.suffix}", *arguments, status=status)

    def test_a_killed_shard(self):
        self.run_program("pack", "list", "-o", "my list.zst")
        self.save("doomed", "")
        self.assertIn("There is no report", self.score("--only", "ok", "my list.zst", status=2))
        self.assertNoReport()
        os.remove("doomed")
        self.check_whole("--only", "ok", "my list.zst")

    def test_only_a_damaged_part_is_done_again(self):
        self.check_whole("list")
        part = f"out/part-2.{self.suffix}"
        for name, size in ((part, None), (part, 0), (part, os.path.getsize(part) - 1), ("out/part-2.json", 9),
                           ("out/part-2.done", 0)):
            os.remove(name) if size is None else os.truncate(name, size)
            self.check_whole("list")
            self.assertEqual(self.calls(), ["2/3"])

    def test_strict(self):
        """Only the middle shard has a rejected entry, and the filter keeps it out of the summary."""
        arguments = ("--strict", "--only", "ok", self.save("list", "jazz\nquiz\nit's\npear\nplum\nfigs\n"))
        for calls in (["1/3", "2/3", "3/3"], []):
            self.check_whole(*arguments, status=1)
            self.assertEqual(self.calls(), calls)
        os.remove(f"out/part-3.{self.suffix}")
        self.check_whole(*arguments, status=1)
        self.save("list", "jazz\nquiz\n")
        self.check_whole(*arguments)

    def test_a_changed_list_leaves_no_stale_report(self):
        self.check_whole(self.save("list", "jazz\nquiz\n"))
        os.utime(self.save("list", "pear\nplum\n"), (1, 1))
        self.save("doomed", "")
        self.score("list", status=2)
        self.assertNoReport()
        os.remove("doomed")
        self.check_whole("list")

    def report_named(self, folder, form):
        return f"{folder}/report.{self.suffix.replace('csv', form)}"

    def test_options_and_forms_that_need_a_merge(self):
        self.save("list", lines(random_words(300) * 2 + random_words(300, seed=2)))
        for folder, (options, form) in enumerate((("--sort score", "csv"), ("--top=5 --to tsv", "tsv"), ("--to json", "json"),
                                                  ("--unique --memory 16M --to words", "txt"),
                                                  ("--unique-by alphagram --sort=word --to=jsonl", "jsonl"))):
            with self.subTest(options):
                self.score(*options.split(), "list", folder=folder)
                self.assertWhole(self.report_named(folder, form), *options.split(), "list")

    def test_a_workbook(self):
        self.score("--to", "xlsx", "list")
        self.run_program("score", "list", "-o", "whole.xlsx")
        self.assertSameBytes(Path("out/report.xlsx").read_bytes(), Path("whole.xlsx").read_bytes())

    def test_groups(self):
        arguments = ("--by", "length,blanks", "list")
        self.score(*arguments)
        os.truncate("out/part-2.partial", 9)
        self.score(*arguments)
        self.assertEqual(self.calls(), ["2/3"])
        self.assertSameBytes(report_bytes(f"out/report.{self.suffix}"), self.run_program("stats", *arguments).stdout)

    def test_a_sort_with_strict_and_a_killed_shard(self):
        arguments = ("--strict", "--sort", "score", "list")
        self.save("doomed", "")
        self.score(*arguments, status=2)
        self.assertNoReport()
        os.remove("doomed")
        self.check_whole(*arguments, status=1)
        self.assertIn("2/3", self.calls())

    def test_parts_that_join_need_no_merge(self):
        arguments = ("--to", "jsonl", "--", self.save("--sort", "ox\nza\nqi\n"))
        self.score(*arguments)
        self.assertWhole(self.report_named("out", "jsonl"), *arguments)
        self.assertEqual(list(Path("out").glob("*.partial")), [])

    def test_odd_names_and_options(self):
        self.check_whole(*self.odd_arguments(), folder=ODD_FOLDER)

    def test_shards_are_not_bound_to_one_core(self):
        self.score("list", **BINDING)
        self.assertEqual(self.calls(2), ["binding="] * 3)

    def test_a_folder_without_receipts(self):
        """Earlier releases wrote none, so its parts cannot be trusted."""
        os.mkdir("out")
        self.save("out/job", "3 --only ok list \n")
        for shard in (1, 2, 3):
            self.run_program("score", "--only", "ok", "list", "--shard", f"{shard}/3",
                             "-o", f"out/part-{shard}.{self.suffix}", "--summary", f"out/part-{shard}.json")
        os.truncate(f"out/part-2.{self.suffix}", 0)
        self.check_whole("--only", "ok", "list")

    def test_options_that_the_recipe_sets(self):
        for folder, option in enumerate(("--output=elsewhere", "--summary=elsewhere", "--shard=1/3")):
            self.assertIn("There is no report", self.score(option, "list", folder=str(folder), status=2))
            self.assertNoReport(str(folder))


class Launched(EveryRecipe):
    def score(self, *arguments, folder="out", **options):
        return self.recipe(RECIPES / self.script, 3, folder, *arguments, TRIES=1, **options)

    def test_refusals(self):
        self.score("list")
        self.assertIn("another job", self.score("list", "--blanks", "0", status=2))
        self.assertIn("choose another name", self.score("list", folder="{shard}", status=2))
        self.assertIn("Not a directory", self.score("list", folder="list/out", status=2, LC_ALL="C"))
        os.mkfifo("pipe")
        for words in (["--exclude", "pipe"], ["--lexicon=/dev/stdin"], ["--exclude", "-"], ["--exclude=-"]):
            self.assertIn("save it in a file", self.score("list", *words, folder="new", status=2))


class Parallel(Launched, RecipeTest):
    script = "run-parallel"

    def test_a_link_to_the_script_and_padded_numbers(self):
        os.symlink(RECIPES / self.script, "linked")
        self.recipe("./linked", 10, "out", "list")
        self.assertWhole("out/report.csv", "list")
        self.assertEqual(self.calls(1), ["threads=1"] * 10)

    def test_a_failed_shard_is_tried_three_times(self):
        self.save("doomed", "")
        self.recipe(RECIPES / self.script, 2, "out", "list", status=2)
        self.assertEqual(self.calls(), ["1/2", "2/2", "2/2", "2/2"])

    def test_a_list_that_changes_during_the_run(self):
        os.chmod(self.save("meddler", f'#!/bin/sh\ntouch -d @1 list\nexec {shlex.quote(PROGRAM)} "$@"\n'), 0o755)
        self.assertIn("changed during the run", self.score("list", TILESIFT="./meddler", status=2))
        self.assertNoReport()

    def test_two_runs_at_once_do_the_work_once(self):
        self.recipe("bash", "-c", '"$@" & "$@" && wait $!', "-", RECIPES / self.script, 3, "out", "list")
        self.assertEqual(self.calls(), ["1/3", "2/3", "3/3"])
        self.assertWhole("out/report.csv", "list")


class Mpi(Launched, RecipeTest):
    script = "run-mpi"

    def test_in_a_job_array(self):
        self.score("list", **array_task(2, 1, 5))
        self.assertWhole("out/report.csv", "list")

    def test_ranks_divide_the_cores(self):
        """A stand-in for nproc sets the size of the machine."""
        os.mkdir("bin")
        os.chmod(self.save("bin/nproc", "#!/bin/sh\necho $CORES\n"), 0o755)
        path = f"{os.getcwd()}/bin:{os.environ['PATH']}"
        for folder, (cores, setting, threads) in enumerate(((12, "", 4), (2, "", 1), (12, "5", 0))):
            self.score("list", folder=folder, PATH=path, CORES=cores, OMP_NUM_THREADS=setting)
            self.assertEqual(self.calls(1), [f"threads={threads}"] * 3)

    def test_a_launcher_that_starts_nothing(self):
        self.assertIn("did not finish: 1,2,3.", self.score("list", LAUNCHER="true", status=2))
        self.assertNoReport()


class Array(EveryRecipe, RecipeTest):
    suffix = "csv.zst"

    def score(self, *arguments, folder="out", **options):
        script = 'for k in 0 1 2; do SLURM_ARRAY_TASK_ID=$k "$0/slurm.sbatch" "$@"; done; "$0/join-array" "$1"'
        return self.recipe("bash", "-c", script, RECIPES, folder, *arguments, **array_task(0, 0, 2), **options)

    def task_alone(self, number, **options):
        return self.recipe(RECIPES / "slurm.sbatch", "out", "list", **array_task(number, number, number), **options)

    def test_one_task_again_is_not_the_whole_job(self):
        self.score("list")
        os.remove("out/part-1.csv.zst")
        self.assertIn("set SHARDS", self.task_alone(2, status=2))
        self.assertIn("set SHARDS=3", self.task_alone(1, status=2))
        os.remove("out/array")
        self.assertIn("set SHARDS=3", self.task_alone(1, status=2))
        self.task_alone(1, SHARDS=3)
        self.recipe(RECIPES / "join-array", "out")
        self.assertWhole("out/report.csv.zst", "list")

    def test_a_part_of_an_array_is_no_job_in_a_new_folder(self):
        for task in (array_task(17, 17, 18), {**array_task(1, 1, 5), "SLURM_ARRAY_TASK_COUNT": 3}):
            self.assertIn("set SHARDS", self.recipe(RECIPES / "slurm.sbatch", "out", "list", **task, status=2))
        self.assertIn("task 4 has no shard", self.task_alone(4, SHARDS=3, status=2))
        self.assertEqual(os.listdir("out"), [])

    def test_parts_with_other_columns_are_not_joined(self):
        self.score("list")
        self.recipe(RECIPES / "slurm.sbatch", "out", "--columns", "word", "list", SHARDS=3, **array_task(2, 2, 2))
        self.assertIn("--array=1,3 ", self.recipe(RECIPES / "join-array", "out", status=2))
        self.assertNoReport()

    def test_the_delimiter_that_sbatch_drops(self):
        self.save(";", "a file that is named like a delimiter")
        for folder, (typed, delimiter) in enumerate((("--delimiter list", ":"), ("list --delimiter", ":"),
                                                     ("--delimiter -q list", ":"), ("--delimiter ; list", ";"),
                                                     ("--delimiter - list", "-"), ("--delimiter tab list", "tab"))):
            self.score(*typed.split(), folder=folder)
            self.assertWhole(f"{folder}/report.csv.zst", "--delimiter", delimiter, "list")
