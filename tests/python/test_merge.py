"""partial=True, and merge()."""

import json
from pathlib import Path

import tilesift
from support.harness import ProgramTest, lines, random_words


class Merge(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save("list", lines(random_words(3000) * 2))

    def test_reports_and_groups(self):
        for make, options in ((tilesift.report, {"sort": "score", "unique": True}), (tilesift.stats, {"by": "length"})):
            for k in (1, 2):
                make("list", shard=f"{k}/2", partial=True, quiet=True, **options).write(f"p{k}", to="jsonl")
            tilesift.merge([Path("p2"), "p1"], "merged.jsonl", memory="16M", threads=2)
            make("list", quiet=True, **options).write("whole.jsonl")
            self.assertEqual(Path("merged.jsonl").read_text(), Path("whole.jsonl").read_text())

    def test_summaries(self):
        self.run_program("stats", "list", "--json", "--shard", "1/1", "-o", "part")
        tilesift.merge("part", "merged", json=True)
        self.assertEqual(json.loads(Path("merged").read_text()), tilesift.stats("list", quiet=True))

    def test_refusals(self):
        with self.assertRaisesRegex(tilesift.Error, "write it to a file"):
            list(tilesift.report("list", partial=True))
        with self.assertRaisesRegex(tilesift.Error, "was given"):
            tilesift.merge([], "merged")
