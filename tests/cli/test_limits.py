"""Limits refuse under a cap on memory, and memory does not grow with the job."""

from itertools import permutations
from pathlib import Path

from support.harness import ProgramTest, caps_memory, lines, random_words, through


@caps_memory
class Limits(ProgramTest):
    def test_each_limit_refuses_endless_input(self):
        self.save("huge.zst", through("zstd --long=31", "ox\n"))
        for script, saying in {
            "(echo 'word,n'; echo '\"'; yes) | tilesift score": "longer than 64 KiB",
            "(echo '{\"n\": {'; yes '\"1\": 1,') | tilesift score": "over 64 MiB",
            "(echo '[{\"a\": ['; yes '\"ox\",') | tilesift score": "longer than 16 MiB",
            "yes | tilesift word --tiles - ox": "over 16 MiB",
            "yes jazz | tilesift score --sort word": "--top",
            "seq 1e12 | tilesift score -q --unique": "out of memory",
            "tilesift score huge.zst": "zstd window",
            "tilesift darts list --darts 100": "--force",
        }.items():
            done = self.shell(f"ulimit -v 300000; export OMP_NUM_THREADS=2; {script} > /dev/null")
            self.assertEqual(done.returncode, 2, script)
            self.assertIn(saying, done.stderr)

    def test_memory_is_flat_at_ten_times_the_job(self):
        self.save("list.zst", through("zstd", lines(random_words(20000) * 25)))

        def peak(command, threads=2):
            self.assertEqual(self.shell(f"env time -f %M -o peak tilesift {command} -T {threads} -o /dev/null").returncode, 0)
            return int(Path("peak").read_text()) / 1024

        for command in ("score", "stats", "score --top 100 --sort word"):
            self.assertLess(peak(f"{command} {'list.zst ' * 40}"), min(peak(f"{command} {'list.zst ' * 4}") + 16, 48), command)
        self.assertLess(peak("score --sort word --memory 16M list.zst list.zst list.zst list.zst", threads=64), 64)
        self.save("wide.csv", "word" + ",a" * 300 + "\n" + "ox\n" * 100000)
        self.assertLess(peak("score wide.csv --keep all --unique"), 64)
        self.save("orders.txt", lines(map("".join, permutations("retains"))))
        self.save("long.csv", "word,note\nox," + "x" * 60000 + "\n")
        self.save("ox.txt", "ox\n" * 5000)
        for command in ("orders.txt --columns anagrams", "orders.txt --columns anagrams --sort word --memory 16M",
                        "orders.txt --columns anagrams --top 1", "-q ox.txt --join long.csv"):
            self.assertLess(peak(f"score {command}"), 48, command)
        self.save("numbers.txt", lines(map(str, range(900_000))))
        self.save("same.txt", "ox\n" * 5_000_000)
        self.assertLess(peak("score -q same.txt --lexicon numbers.txt --memory 16M"), 48)
        self.assertLess(peak("darts list --darts 5"), min(peak("darts list --darts 4") + 16, 32))
