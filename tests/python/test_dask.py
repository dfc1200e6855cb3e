"""The manual's Dask recipe, on a cluster of two worker processes. tools/check-data-frames provides Dask."""

import logging
import os
import re
import signal
import unittest
from collections import defaultdict
from pathlib import Path

import tilesift
from support.harness import ROOT, ProgramTest, lines, random_words

try:
    import dask.dataframe
    import distributed
    import pandas
    import psutil
except ImportError as error:
    LACKING = error.name
else:
    LACKING = None

RECIPE, = re.findall(r"(?ms)^```python\n(.*?)^```", (ROOT / "docs" / "scaling.md").read_text())


class KillOneWorker(object if LACKING else distributed.WorkerPlugin):
    """The first worker to have sent two partitions into a shuffle dies, with all that it holds."""

    def __init__(self, note):
        self.note, self.sent = note, 0

    def transition(self, key, start, finish, **details):
        if (start, finish) == ("executing", "memory") and "shuffle-transfer" in str(key):
            self.sent += 1
            if self.sent == 2:
                try:
                    os.symlink(str(os.getpid()), self.note)
                except FileExistsError:
                    return
                os.kill(os.getpid(), signal.SIGKILL)


@unittest.skipIf(LACKING, f"{LACKING} is not installed")
class Dask(ProgramTest):
    def setUp(self):
        super().setUp()
        # The scheduler opens a port for HTTP even with no dashboard.
        cluster = distributed.LocalCluster(
            n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None, local_directory=os.getcwd(),
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"}, silence_logs=logging.CRITICAL)
        self.addCleanup(cluster.close)
        self.client = distributed.Client(cluster)
        self.addCleanup(self.client.close)
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        self.assertEqual({link.laddr.ip for process in processes for link in process.net_connections()}, {"127.0.0.1"})

    def test_the_recipe_outlives_a_worker(self):
        words = [word[:5] for word in random_words(40000)] + ["null", "NaN", "-ing", None]
        played = pandas.DataFrame({"word": words, "count": range(len(words))})
        os.mkdir("played")
        for number in range(12):
            played[number::12].to_parquet(f"played/{number}.parquet", index=False)
        played[:0].to_parquet("played/empty.parquet", index=False)
        played[-2:].to_parquet("played/rejected.parquet", index=False)
        workers = set(self.client.run(os.getpid).values())
        self.client.register_plugin(KillOneWorker(os.path.abspath("killed")))

        exec(RECIPE, {"__name__": "recipe"})

        self.assertEqual(len(workers), 2)
        killed = int(os.readlink("killed"))
        self.assertIn(killed, workers)
        self.assertNotIn(killed, self.client.run(os.getpid).values())
        self.save("played.csv", "word,count\n" + lines(f"{word or ''},{count}" for count, word in enumerate(words)))
        wanted = defaultdict(lambda: [0, 0])
        for tiles, score, count in self.rows("score", "played.csv", "--only", "ok", "--columns", "alphagram,score,count"):
            wanted[tiles] = [wanted[tiles][0] + int(count), int(score)]
        self.assertGreater(len(wanted), 5000)
        self.assertGreater(len(list(Path("racks").iterdir())), 1)
        got = pandas.read_parquet("racks")
        self.assertEqual(len(got), len(wanted))
        self.assertTrue({tiles: [count, score] for tiles, count, score in got.itertuples()} == wanted)

    def test_a_scorer_goes_to_the_workers_and_an_error_comes_back(self):
        scorer = tilesift.Scorer(tiles=self.save("tiles.csv", self.output("tiles", "spanish")))
        words = dask.dataframe.from_pandas(pandas.DataFrame({"word": ["año", "churro", "x1", "casa"]}), npartitions=2)
        scored = words.map_partitions(lambda part: scorer.score_many(part["word"]).to_pandas())
        self.assertEqual(scored.compute().values.tolist(), scorer.score_many(words["word"].compute()).to_pandas().values.tolist())
        with self.assertRaisesRegex(tilesift.Error, "absent"):
            words.map_partitions(lambda part: tilesift.report(part, lexicon="absent").to_pandas(), meta=scored).compute()
