"""The gate, the history and the bisection, on a fake project and on made-up samples. Nothing here is timed."""

import csv
import json
import math
import random
import re
import shutil
import sys
from pathlib import Path

from support.fake_project import FakeProject
from support.harness import FIXTURES, ROOT, ProgramTest

sys.path.insert(0, str(ROOT / "tools"))
from benchlib import bisection, instructions, steps  # noqa: E402
from benchlib.history_file import open_history  # noqa: E402
from benchlib.system import Failure  # noqa: E402


class Gate(ProgramTest):
    def setUp(self):
        super().setUp()
        self.project = FakeProject()

    def set_budget(self, compiler, figures):
        self.project.commit()
        sources = self.project.git("rev-parse", "HEAD:src")
        self.project.write("bench/instruction-budget.json",
                           json.dumps({"format": 2, "compiler": compiler, "sources": sources, "figures": figures}))
        self.project.commit()

    def test_with_another_compiler_it_measures_the_budgets_commit_and_names_what_grew(self):
        self.set_budget("another", {"score/portable": 1, "score/memory": 1})
        self.project.commit(percent=1)
        done = self.project.tool("check-instructions")
        self.assertEqual((done.returncode, len(done.stdout.splitlines())), (0, 2), done.stderr)
        self.project.change(percent=5, kib=200)
        done = self.project.tool("check-instructions")
        self.assertEqual((done.returncode, done.stdout.count("OVER")), (1, 2), done.stderr)
        self.assertRegex(done.stdout, r"score/portable grew in:\n +\+[\d.]+  changing_part \(main.c\)  new\n\n")
        self.assertRegex(done.stdout, r"score/memory grew in:\n +\+100.0  take_memory\n")

    def test_with_the_same_compiler_the_figures_decide(self):
        self.set_budget(instructions.toolchain(), {"score/memory": 50})
        done = self.project.tool("check-instructions")
        self.assertEqual((done.returncode, "OVER" in done.stdout), (1, True), done.stderr)

    def test_an_edit_of_the_budget_forgives_nothing(self):
        self.set_budget("another", {"score/memory": 1})
        budget = self.project.root / "bench/instruction-budget.json"
        budget.write_text(budget.read_text() + "\n")
        self.project.commit(kib=200)
        self.assertEqual(self.project.tool("check-instructions").returncode, 1)

    def test_a_program_that_does_not_do_the_job_is_not_within_the_budget(self):
        self.set_budget(instructions.toolchain(), {"score/portable": 1000})
        for fault, cause in (("return 0", "cost nothing"), ("return 1", "(status 1)"), ("abort()", "(Aborted)")):
            self.project.change(fault=fault)
            done = self.project.tool("check-instructions")
            self.assertEqual((done.returncode, cause in done.stderr), (2, True), done.stderr)

    def test_the_work_tree_is_built_with_the_compiler_that_is_named_now(self):
        self.set_budget(instructions.toolchain(), {"score/memory": 100})
        self.assertEqual(self.project.tool("check-instructions").returncode, 0)
        self.project.use_compiler('[ "$1" = --version ] && exec echo cc 99; exec cc "$@" -Dtake_memory=renamed')
        self.project.change(kib=200)
        self.assertIn("renamed", self.project.tool("check-instructions").stdout)

    def test_it_fails_if_it_cannot_find_what_to_compare_with(self):
        self.set_budget("another", {"score/memory": 1})

        def in_shallow_clone():
            shutil.rmtree("shallow", ignore_errors=True)
            self.project.git("clone", "-q", "--depth", "1", self.project.root.as_uri(), Path("shallow").resolve())
            return self.project.tool("check-instructions", root=Path("shallow").resolve())

        self.assertEqual(in_shallow_clone().returncode, 0)
        self.project.commit(kib=200)
        done = in_shallow_clone()
        self.assertEqual((done.returncode, "git fetch --unshallow" in done.stderr), (2, True))
        self.project.write("bench/instruction-budget.json", '{"compiler": "another", "per_entry": {"score/portable": 1}}')
        done = self.project.tool("check-instructions")
        self.assertEqual((done.returncode, "is not committed" in done.stderr), (2, True))


class History(ProgramTest):
    def test_it_finds_the_steps_passes_over_what_it_cannot_measure_and_resumes(self):
        project = FakeProject()
        commits = [project.commit(has_stats=False), project.commit(), project.commit("=<b>three</b>", percent=3),
                   project.commit(builds=False), project.commit(percent=13), project.commit(percent=13)]
        options = ("--filter", "^(score/portable|stats/memory|rows)$", "--time", "--rounds", "8")
        self.assertEqual(project.tool("bench-history", f"{commits[0]}..{commits[2]}", *options).returncode, 0)
        store, = Path("data").glob("*/*.jsonl")
        store.write_bytes(store.read_bytes()[:-20])  # as an interrupt could leave it

        options = (f"{commits[0]}..", *options, "--csv", "h.csv", "--html", "h.html")
        done = project.tool("bench-history", *options)
        self.assertEqual(re.findall(r"(\d) of 6: (\w+)", done.stderr),
                         [*((place, "counts") for place in "456"), *((place, "times") for place in "3456")])
        self.assertIn(f"{commits[3][:7]} change\n    passed over: it does not build", done.stdout)
        rows = list(csv.DictReader(Path("h.csv").read_text().splitlines()))
        self.assertEqual([(row["case"], commits.index(row["commit"]), round(float(row["step_percent"])))
                          for row in rows if row["step_percent"]],
                         [("score/portable", 2, 3), ("score/portable", 4, 10), ("rows (time)", 2, 3), ("rows (time)", 4, 10)])
        self.assertEqual([commits.index(row["commit"]) for row in rows if row["case"] == "stats/memory"], [1, 2, 4, 5])
        self.assertEqual(rows[2]["subject"], "'=<b>three</b>")
        page = Path("h.html").read_text()
        self.assertEqual((page.count("<svg"), "<b>" in page, "http" in page), (3, False, False))
        self.assertIn(f'<a class="up" href="#{commits[4]}"><circle', page)

        again = project.tool("bench-history", *options, "--commit-url", "https://example.org/{commit}")
        self.assertEqual((again.stdout, again.stderr), (done.stdout, ""))
        self.assertIn(f'href="https://example.org/{commits[4]}"><circle', Path("h.html").read_text())
        self.assertEqual(project.git("status", "--porcelain", "--ignored"), "")

    def test_a_fault_costs_only_its_own_case_and_a_full_disk_costs_nothing(self):
        project = FakeProject()
        commits = [project.commit(), project.commit("one\r\x1b[2Jtwo", fault="abort()")]
        options = ("HEAD", "--filter", "^(score|stats)/memory$", "--csv", "h.csv")
        project.use_compiler('[ "$1" = --version ] && exec cc "$@"; echo No space left on device >&2; exit 1')
        self.assertEqual(project.tool("bench-history", *options).returncode, 2)
        del project.env["CC"]
        done = project.tool("bench-history", *options)
        self.assertIn("score/memory could not be counted (Aborted)", done.stderr)
        self.assertEqual([(row["case"], commits.index(row["commit"]), row["subject"])
                          for row in csv.DictReader(Path("h.csv").read_text().splitlines())],
                         [("score/memory", 0, "change"), ("stats/memory", 0, "change"), ("stats/memory", 1, "one[2Jtwo")])
        project.commit(builds=False)
        self.assertIn("name another with --reference", project.tool("bench-history", *options, "--time").stderr)

    def test_a_stored_history_opens_and_no_other_file_is_touched(self):
        with open_history(Path(shutil.copy(FIXTURES / "timings" / "history-format-1.jsonl", "h.jsonl"))) as stored:
            with self.assertRaisesRegex(Failure, "another run"), open_history(Path("h.jsonl")):
                pass
        counts, times = stored.methods
        self.assertEqual(stored.figures(counts, "a" * 40), {"score/avx2": 60.4, "count/avx2": None})
        self.assertEqual((stored.failure(counts, "b" * 40), stored.figures(times, "a" * 40)),
                         ("does not build", {"rows": [1.02, 0.99]}))
        mistyped = Path("h.jsonl").read_text().replace("60.4", '"60.4"')
        for content, cause in (("notes", ":1: not a line"), (mistyped, ":2: not a line"),
                               ('{"kind": "tilesift-bench-history", "format": 2}\n', "later format")):
            with self.assertRaisesRegex(Failure, cause), open_history(Path(self.save("other", content))):
                pass
            self.assertEqual(Path("other").read_text(), content)

    def test_steps_in_noisy_timings(self):
        pick = random.Random(1)

        def found(levels):
            builds = [level * pick.gauss(1, 0.005) for level in levels]
            samples = [[level * pick.gauss(1, 0.02) * pick.choice([1] * 8 + [0.6, 1.6]) for _ in range(24)] for level in builds]
            return [step.place for step in steps.noisy_steps(samples, 0.02)]

        self.assertGreaterEqual(sum(found([1] * 20) == [] for _ in range(100)), 98)
        self.assertGreaterEqual(sum(found([1] * 6 + [1.04] * 7 + [1.15] * 7) == [6, 13] for _ in range(100)), 85)


class Bisection(ProgramTest):
    def test_the_search_is_logarithmic_and_goes_round_unfit_commits(self):
        for count in range(2, 40):
            for culprit in range(1, count):
                asked = []
                self.assertEqual(bisection.narrow(count, lambda place: asked.append(place) or place >= culprit),
                                 (culprit - 1, culprit))
                self.assertLessEqual(len(asked), math.ceil(math.log2(count)))
        self.assertEqual(bisection.narrow(20, lambda place: None if place in (9, 10) else place >= 12), (11, 12))
        self.assertEqual(bisection.narrow(20, lambda place: None if place in (9, 10) else place >= 10), (8, 11))

    def test_it_names_the_larger_slowdown_and_leaves_the_work_tree_alone(self):
        project = FakeProject()
        commits = [project.commit(), project.commit(percent=3), project.commit(builds=False), project.commit(percent=3),
                   project.commit("The culprit", percent=13), project.commit(percent=13)]
        project.change(percent=50)
        changes = project.git("diff")
        for options in (("--filter", "row"), ("--filter", "score/portable", "--instructions")):
            done = project.tool("bench-bisect", commits[0], "HEAD", *options)
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertIn(f"The first slow commit is:\n  {commits[4]} The culprit\nAgainst {commits[3][:7]}, just before: +9.",
                          done.stdout)
        self.assertIn("changing_part", done.stdout)
        self.assertEqual((project.git("diff"), project.git("rev-parse", "HEAD")), (changes, commits[-1]))
        for ends, cause in (((commits[4], "HEAD"), "is not slower"), (("HEAD", commits[0]), "give the older one first"),
                            ((commits[2], "HEAD"), "does not build")):
            done = project.tool("bench-bisect", *ends, "--filter", "rows")
            self.assertEqual((done.returncode, cause in done.stderr), (2, True), done.stderr)

    def test_a_commit_that_does_not_build_or_run_stays_a_suspect(self):
        project = FakeProject()
        commits = [project.commit(), project.commit(builds=False), project.commit(fault="abort()"), project.commit(percent=10)]
        done = project.tool("bench-bisect", commits[0], "HEAD", "--filter", "rows")
        self.assertEqual((done.returncode, re.findall(r"\w{40}", done.stdout)), (1, commits[1:]))

    def test_it_says_when_its_step_is_a_small_part_of_the_change(self):
        project = FakeProject()
        commits = [project.commit(percent=percent) for percent in (0, 8, 11, 20)]
        done = project.tool("bench-bisect", commits[0], "HEAD", "--filter", "rows")
        self.assertRegex(done.stdout, commits[2] + r"(?s:.*)less than half of the whole \+20.0%")

    def test_from_a_merged_branch_it_looks_only_at_commits_that_have_that_branchs_work(self):
        project = FakeProject()
        root = project.commit(percent=20)
        faster = project.commit()
        project.git("checkout", "-q", "--detach", root)
        project.commit("Innocent", percent=20)
        project.git("merge", "-q", "-m", "Merge", faster)
        culprit = project.commit(percent=20)
        project.commit(percent=20)
        done = project.tool("bench-bisect", faster, "HEAD", "--filter", "rows")
        self.assertEqual((done.returncode, re.findall(r"\w{40}", done.stdout), "Innocent" in done.stdout), (0, [culprit], False))
        self.assertEqual(project.tool("bench-history", f"{faster}..", "--filter", "score/memory").stdout.split()[-1], "4.")


class Comparison(ProgramTest):
    def test_saved_results_say_what_was_measured_and_where(self):
        project = FakeProject()
        base = project.commit()
        project.change(percent=4)
        done = project.tool("bench-compare", "HEAD", "--save", "saved", "--strict")
        self.assertEqual((done.returncode, done.stdout.splitlines()[-1]), (0, "Slower by less than 5%: rows (+4.0%)"))
        before, after = (json.loads(Path("saved", name).read_text()) for name in ("base.json", "candidate.json"))
        self.assertEqual((before["context"]["revision"], after["context"]["revision"]), (base, f"{base}-dirty"))
        self.assertRegex(before["context"]["date"], r"^\d{4}-\d\d-\d\dT")
        self.assertEqual(project.tool("bench-compare", "saved/base.json", "saved/candidate.json").stderr, "")
        self.save("gone.json", json.dumps(after).replace("rows", "other"))
        self.assertEqual([project.tool("bench-compare", "saved/base.json", "gone.json", *strict).returncode
                          for strict in ((), ("--strict",))], [2, 3])
        for member in ("cpu", "compiler"):
            self.save("other.json", json.dumps({**after, "context": {**after["context"], member: "another"}}))
            self.assertIn("different machines", project.tool("bench-compare", "saved/base.json", "other.json").stderr)
