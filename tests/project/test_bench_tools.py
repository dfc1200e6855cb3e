"""The benchmark tools, on recorded and simulated timings. No test depends on how long anything takes."""

import csv
import gzip
import json
import platform
import random
import subprocess
import sys
from pathlib import Path

from support.harness import FIXTURES, ROOT, ProgramTest

sys.path.insert(0, str(ROOT / "tools"))
from benchlib import jobs, memory, other_tools, publish, ratios, targets  # noqa: E402
from benchlib.inference import Change, affordable, paired_change, unpaired_change  # noqa: E402
from benchlib.system import Failure, compiler_version  # noqa: E402


def tool(name, *words):
    return subprocess.run([sys.executable, "-B", ROOT / "tools" / name, *words], capture_output=True, text=True)


def recorded(name):
    """Timings from a shared two-core machine; `slowed` has a kernel that does an eighth of its work twice."""
    return [FIXTURES / "timings" / f"{name}-{side}.json" for side in ("base", "candidate")]


def noisy(pick, count, scale):
    return [scale * pick.gauss(1, 0.01) * (1.6 if pick.random() < 0.2 else 1) for _ in range(count)]


class Statistics(ProgramTest):
    def test_the_sign_interval_of_a_textbook_case(self):
        change = paired_change([100] * 10, range(101, 111), 0.05)
        self.assertEqual([round(share, 3) for share in (change.estimate, change.low, change.high)], [0.055, 0.02, 0.09])

    def test_intervals_cover_the_truth_and_find_ten_percent(self):
        pick = random.Random(1)
        for method in (paired_change, unpaired_change):
            trials = [method(noisy(pick, 32, 1), noisy(pick, 32, 1.1), 0.05) for _ in range(300)]
            self.assertGreaterEqual(sum(change.low <= 0.1 <= change.high for change in trials), 275)
            self.assertGreaterEqual(sum(change.verdict(0.05) == "slower" for change in trials), 270)

    def test_the_cheapest_cases_get_the_time_that_is_left(self):
        self.assertEqual([affordable({"a": 5, "b": 1, "c": 2}, left) for left in (-1, 3, 8)], [[], ["b", "c"], ["b", "c", "a"]])

    def test_an_alarm_needs_both_size_and_significance(self):
        self.assertEqual(Change(0.01, -0.02, 0.04).verdict(0.05), "same")
        self.assertEqual(Change(0.038, 0.033, 0.042).verdict(0.05), "slightly slower")
        self.assertEqual(Change(0.04, 0.01, 0.16).verdict(0.05), "unsure")
        self.assertEqual(Change(0.2, -0.01, 0.4).verdict(0.05), "unsure")
        self.assertEqual(Change(0.06, 0.01, 0.1).verdict(0.05), "slower")


class Compare(ProgramTest):
    def test_recorded_runs(self):
        self.assertEqual(tool("bench-compare", *recorded("same")).returncode, 0)
        self.assertEqual(tool("bench-compare", *recorded("slowed"), "--csv", "out.csv").returncode, 1)
        verdicts = {row["case"]: row["verdict"] for row in csv.DictReader(Path("out.csv").read_text().splitlines())}
        self.assertEqual([case for case in verdicts if verdicts[case] == "slower"], ["kernel/avx2"])
        self.assertEqual(tool("bench-compare", *recorded("slowed"), "--threshold", "15").returncode, 0)
        self.assertEqual(tool("bench-compare", *reversed(recorded("slowed"))).returncode, 0)

    def test_saved_timings_of_either_format_open_alike(self):
        first = tool("bench-compare", *recorded("slowed"), "--filter", "kernel")
        folder = FIXTURES / "timings" / "format-2"
        second = tool("bench-compare", folder / "base.json", folder / "candidate.json")
        self.assertEqual((second.returncode, second.stdout, second.stderr), (1, first.stdout, ""))

    def test_what_gives_no_answer_exits_2(self):
        row = {"name": "kernel/avx2/real_time", "real_time": 1, "time_unit": "us"}
        for content, cause in ((json.dumps({"benchmarks": [row]}), "too few timings"), ("{", "not Google Benchmark's"),
                               (json.dumps({"benchmarks": [{**row, "error_occurred": True}]}), "failed"),
                               (json.dumps({"benchmarks": []}), "no case in common")):
            done = tool("bench-compare", self.save("r.json", content), "r.json")
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)

    def test_a_noisy_case_is_named_and_inputs_are_spared(self):
        for name, times in (("a.json", [10] * 20), ("b.json", [5, 30] * 10)):
            rows = [{"name": "rows", "real_time": time, "time_unit": "us"} for time in times]
            self.save(name, json.dumps({"benchmarks": rows}))
        done = tool("bench-compare", "a.json", "b.json")
        self.assertEqual((done.returncode, done.stdout.splitlines()[-2:]), (0, ["", "Too noisy to tell: rows (+75.0%)"]))
        self.assertEqual(tool("bench-compare", "a.json", "b.json", "--strict").returncode, 3)
        self.assertIn("also an input", tool("bench-compare", "a.json", "b.json", "--csv", "b.json").stderr)

    def test_a_case_that_has_gone_and_a_table_for_a_pull_request(self):
        for name, cases in (("a.json", ("rows", "gone")), ("b.json", ("rows",))):
            rows = [{"name": case, "real_time": 10, "time_unit": "us"} for case in cases] * 20
            self.save(name, json.dumps({"benchmarks": rows}))
        self.assertEqual([tool("bench-compare", "a.json", "b.json", *more).returncode for more in ((), ("--strict",))], [0, 3])
        self.assertEqual(tool("bench-compare", *recorded("slowed"), "--strict").returncode, 1)
        self.assertEqual(tool("bench-compare", "a.json", "b.json", "--markdown").stdout.splitlines()[1:],
                         ["|---" * 6 + "|", "| `rows` | 10.0 | 10.0 | +0.0% | 0.0% to 0.0% | same |",
                          "| `gone` |  |  |  |  | removed |", "", "No slowdown above 5% was found.", "",
                          "Not in the candidate: `gone`"])

    def test_a_damaged_budget_is_no_slowdown(self):
        done = tool("check-instructions", "--budget", self.save("b.json", "{}"))
        self.assertEqual((done.returncode, "not a budget" in done.stderr), (2, True))

    def test_a_budget_for_an_unknown_job_is_refused(self):
        budget = {"compiler": f"{compiler_version()} on {platform.machine()}", "per_entry": {"gone/portable": 1}}
        done = tool("check-instructions", "--budget", self.save("b.json", json.dumps(budget)))
        self.assertEqual((done.returncode, "no job is called gone/portable" in done.stderr), (2, True))

    def test_every_job_has_a_line_in_the_budget(self):
        budget = json.loads((ROOT / "bench" / "instruction-budget.json").read_text())
        self.assertEqual(list(budget["figures"]), jobs.CASES)


class Rows(ProgramTest):
    def test_another_tool_must_write_the_same_words(self):
        def compare(words, same_output):
            row = ratios.Target("job", "printf 'a\\nb\\n' > out", "tool", f"printf '{words}' > out", None,
                                same_output=same_output)
            ratios.measure(row, Path.cwd(), runs=1)

        compare("a\\nb\\n", "bytes")
        compare("b\\na\\n", "lines in any order")
        for words, same_output in (("b\\na\\n", "bytes"), ("a\\nb\\nb\\n", "lines in any order")):
            with self.assertRaisesRegex(Failure, "do not write the same"):
                compare(words, same_output)

    def test_the_manual_gets_its_rows_and_no_targets(self):
        results = [ratios.Result(targets.ZSTD_TO_FILE, 1.1, 1), ratios.Result(targets.REPORTS[0], 1.5, 1),
                   ratios.Result(other_tools.COMPARISONS[0], 0.25, 1)]
        measured = publish.Figures("a machine", {}, 10**6, results, memory.Peaks(9.0, 14.0, 300.0))
        publish.write(measured, Path("results"))
        self.assertEqual(Path("results/readme-table.md").read_text(encoding="utf-8").splitlines(), [
            "| job | against | measured |",
            "|---|---|---|",
            "| Sort words, 2 threads | GNU sort | 4.0× as fast |",
            "| Peak memory at ten times the input | 9.0 MiB | 14.0 MiB |"])
        self.assertEqual(Path("results/ratios.md").read_text(encoding="utf-8").splitlines()[2:], [
            "| Score a .zst into a file, 2 threads | zstd -d into a file | 1.10× the time |",
            "| A length column | the default report | 1.50× the time |",
            "| Sort words, 2 threads | GNU sort | 4.0× as fast |",
            "| Peak memory at ten times the input | 9.0 MiB | 14.0 MiB |",
            "| Peak memory of hooks, anagram counts and ranks |  | 300.0 MiB |"])
        whole = publish.whole_table(measured).splitlines()[2:]
        self.assertEqual(["(missed)" in row for row in whole], [True, False, False, True, False])
        figures = json.loads(Path("results/ratios.json").read_text())
        self.assertEqual(([row["holds"] for row in figures["ratios"]], figures["peak_mib"]), ([False, True, True], [9, 14, 300]))
        self.assertIn(">1.10×<", Path("results/speed.svg").read_text(encoding="utf-8"))

    def test_a_filter_that_picks_nothing_is_refused(self):
        for pattern in ("no such row", "("):
            done = tool("bench", "--filter", pattern)
            self.assertEqual((done.returncode, "error: --filter:" in done.stderr), (2, True))


class Corpora(ProgramTest):
    def make(self, name, *options):
        self.assertEqual(tool("make-corpus", name, "--synthetic", "--entries", "2k", *options).returncode, 0)
        return Path(name).read_bytes()

    def test_corpora_are_seeded_and_of_their_kind(self):
        first = self.make("a")
        self.assertEqual((first.count(b"\n"), first), (2000, self.make("b")))
        self.assertNotEqual(first, self.make("c", "--seed", "2"))
        self.assertEqual(self.make("d", "--kind", "sorted").split(), sorted(first.split()))
        self.assertEqual(gzip.decompress(self.make("f.gz")), first)
        self.make("e.zst", "--kind", "rejected")
        status = json.loads(self.output("stats", "--json", "e.zst"))["status"]
        self.assertTrue(0 < status["ok"] < 300 and all(status.values()), status)

    def test_made_up_german_and_catalan_have_characters_to_fold(self):
        self.assertIn("ß", self.make("a", "--language", "german").decode())
        self.assertIn("ò", self.make("b", "--language", "catalan").decode())
