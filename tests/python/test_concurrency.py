"""Threads, processes, signals, and reports that are left unfinished."""

import multiprocessing
import os
import time
from concurrent.futures import ThreadPoolExecutor

import tilesift
from support.harness import lines
from support.samples import WORDS, InterruptTest


def top_rows(length):
    return list(tilesift.report("words.txt", length=length, top=5, threads=3))


def count_open(kind):
    return len(os.listdir(f"/proc/self/{kind}"))


class Concurrency(InterruptTest):
    def test_threads_share_a_scorer_and_a_report(self):
        scorer = tilesift.Scorer()
        report = tilesift.report("words.txt", threads=2)
        uses = [lambda: list(report), lambda: list(scorer.score_many(WORDS))] * 8
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(lambda use: use(), uses)), [list(report)] * len(uses))

    def test_calls_release_the_gil(self):
        """A thread of this process writes the list, and could not if the call kept the GIL."""
        self.assertEqual(self.run_python("""
            import os, pathlib, threading
            os.mkfifo("pipe")
            for use in (lambda: tilesift.stats("pipe")["entries"], lambda: len(list(tilesift.report("pipe")))):
                def feed():
                    with open("pipe", "w") as pipe:
                        pipe.writelines(["jazz\\n"] * 100000)
                threading.Thread(target=feed).start()
                print(use())
        """), "100000\n" * 2)

    def test_forked_workers(self):
        wanted = [top_rows(length) for length in range(2, 6)]
        scorer = tilesift.Scorer(tiles="spanish")
        with multiprocessing.get_context("fork").Pool(2) as pool:
            rows = pool.map_async(top_rows, range(2, 6)).get(120)
            self.assertEqual(pool.map_async(scorer.score, ["año"]).get(120), [10])
            self.assertEqual(list(pool.apply_async(scorer.score_many, [["año", None]], {"columns": "score"}).get(120)),
                             [(10,), (None,)])
            self.assertRaisesRegex(tilesift.Error, "nowhere", pool.apply_async(tilesift.stats, ["nowhere"]).get, 120)
        self.assertEqual(repr(rows), repr(wanted))

    def test_ctrl_c(self):
        for call in ("list(tilesift.report('pipe'))", "list(tilesift.report('pipe', keep='all'))",
                     "tilesift.stats('pipe', threads=1)", "tilesift.stats('pipe', threads=3)",
                     "tilesift.report('pipe', sort='word').write('out.csv')",
                     "list(tilesift.Scorer().score_many(['ox'], columns='rank', against='pipe'))"):
            self.assertInterrupted(call)
        self.assertEqual(os.listdir(), ["words.txt"])

    def test_a_report_that_is_dropped_leaves_nothing(self):
        self.save("long.txt", lines(WORDS) * 100)
        reports = [tilesift.report("long.txt", threads=3), tilesift.Scorer().score_many(WORDS * 100, threads=3)]
        list(tilesift.report("words.txt", threads=3))  # libomp keeps its first threads
        before = count_open("task"), count_open("fd")
        for report in reports * 3:
            report.__arrow_c_stream__()
            iter(report)
            self.assertEqual(next(iter(report)).word, WORDS[0])
        # A thread that has been joined is listed for a moment longer.
        deadline = time.monotonic() + 60
        while count_open("task") > before[0] and time.monotonic() < deadline:
            time.sleep(0.01)
        self.assertLessEqual(count_open("task"), before[0])
        self.assertEqual(count_open("fd"), before[1])

    def test_python_exits_with_reports_half_read(self):
        self.save("long.txt", lines(WORDS) * 100)
        self.assertEqual(self.run_python("""
            never, unread = tilesift.report("nowhere"), tilesift.report("long.txt").__arrow_c_stream__()
            begun = iter(tilesift.report("long.txt"))
            print(next(begun).word)
        """), f"{WORDS[0]}\n")

    def test_rows_outlive_their_scorer_and_words(self):
        rows = iter(tilesift.Scorer(tiles="polish").score_many([word + "a" for word in WORDS * 10]))
        self.assertEqual([row.word for row in rows], [word + "a" for word in WORDS * 10])
