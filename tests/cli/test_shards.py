"""pack, --shard and merge."""

import json
import struct
from pathlib import Path

from support.harness import ProgramTest, lines, random_words, through


class Pack(ProgramTest):
    def test_frames_end_at_line_ends_and_give_the_bytes_back(self):
        content = lines(random_words(30000) * 9, "\r\n").encode()[:-2]
        self.run_program("pack", self.save("list", content), "-o", "p.zst")
        packed = Path("p.zst").read_bytes()
        count = struct.unpack("<I", packed[-9:-5])[0]
        pieces, start = [], 0
        for stored, decoded in struct.iter_unpack("<II", packed[-9 - 8 * count:-9]):
            pieces.append(through("zstd -d", packed[start:start + stored]))
            self.assertEqual(len(pieces[-1]), decoded)
            start += stored
        self.assertEqual([piece[-2:] for piece in pieces[:-1]], [b"", b"\r\n", b"\r\n"], "the mark, and then lines")
        self.assertSameBytes(b"".join(pieces), content)
        self.assertSameBytes(self.output("score", "-T", 3, "p.zst"), self.output("score", "list"))
        self.save("lying.zst", packed[:-13] + b"\xff\xff\xff\xff" + packed[-9:])
        self.refused("score", "lying.zst", saying="seek table")

    def test_a_list_that_ends_with_a_frame_gets_no_empty_one(self):
        self.run_program("pack", self.save("list", through("zstd", "ox\r\n" * 2**19)), "-o", "p.zst")
        self.assertEqual(struct.unpack("<I", Path("p.zst").read_bytes()[-9:-5]), (3,), "the mark and two frames")

    def test_an_empty_list(self):
        self.run_program("pack", self.save("list", ""), "-o", "p.zst")
        self.assertEqual(self.rows("score", "p.zst"), [])


class Shards(ProgramTest):
    def check_join(self, *arguments, count=4):
        parts = [self.output("score", *arguments, "--shard", f"{k}/{count}", "--summary", f"{k}.json")
                 for k in range(1, count + 1)]
        self.assertSameBytes("".join(parts), self.output("score", *arguments, "--summary", "whole"))
        self.assertEqual(self.output("merge", "--json", *(f"{k}.json" for k in range(count, 0, -1))), Path("whole").read_text())
        return parts

    def test_shards_of_every_kind_of_input_join_up(self):
        words = random_words(30000)
        plain = "A list of our own words:\n" + lines(words * 5, "\r\n")
        self.run_program("pack", self.save("plain", plain), "-o", "packed")
        names = ["plain", "packed", self.save("stream", through("gzip -1", plain)), self.save("wide", plain.encode("utf-16")),
                 self.save("json", json.dumps(words)), self.save("table", "word\tn\n" + lines(words, "\t1\n")),
                 self.save("quoted", "word,note\n" + lines(words, ',"a\nb"\n'))]
        for name in names:
            sizes = [len(part) for part in self.check_join(name)]
            self.assertLess(max(sizes), 1.1 * min(sizes), name)
        self.check_join("--columns", "file,line,word", "--excel", self.save("empty", ""), *names[1:], "empty", count=3)
        self.check_join(self.save("tiny.csv", "word,n\r\nox,1\r\nza,2"), count=23)

    def test_an_error_has_its_line_in_the_whole_file(self):
        self.save("list", "at\r\n" * 200000 + "e" * 70000)
        self.refused("score", "list", "--shard", "2/2", saying="list:200001:")

    def test_launchers(self):
        self.save("list", lines(random_words(100)))
        for env in ({"OMPI_COMM_WORLD_RANK": "2", "OMPI_COMM_WORLD_SIZE": "10", "SLURM_PROCID": "0", "SLURM_NTASKS": "1"},
                    {"PMI_RANK": "2", "PMI_SIZE": "10"}, {"SLURM_PROCID": "2", "SLURM_NTASKS": "10"}):
            for shard in ("auto", "auto/10"):
                self.run_program("score", "list", "--shard", shard, "-o", "p{shard}", env=env)
                self.assertEqual(Path("p03").read_text(), self.output("score", "list", "--shard", "3/10"))
                Path("p03").unlink()
            for shard in ("auto/9", "auto/11"):
                self.refused("score", "list", "--shard", shard, env=env, saying="the launcher started 10")

    def test_slurm_without_srun(self):
        self.save("list", "ox\nza\nqi\nat\n")
        script = {"SLURM_JOB_ID": "7", "SLURM_PROCID": "0", "SLURM_NTASKS": "4"}
        salloc_shell = {"SLURM_JOB_ID": "7", "SLURM_NTASKS": "4"}
        for env in (script, salloc_shell, {"SLURM_JOB_ID": "7", "SLURM_PROCID": "0"}):
            self.refused("score", "list", "--shard", "auto", env=env, saying="put srun before the command")
        for more, words in (({"SLURM_NTASKS": "1"}, "ox za qi at"), ({"SLURM_STEP_NUM_TASKS": "2"}, "ox za"),
                            ({"OMPI_COMM_WORLD_RANK": "1", "OMPI_COMM_WORLD_SIZE": "2"}, "qi at")):
            report = self.output("score", "list", "--shard", "auto", "--columns", "word", "--no-header", env={**script, **more})
            self.assertEqual(report.split(), words.split())

    def test_job_arrays(self):
        def task(number, highest, **more):
            return {"SLURM_JOB_ID": "7", "SLURM_PROCID": "0", "SLURM_NTASKS": "4", "SLURM_ARRAY_TASK_ID": str(number),
                    "SLURM_ARRAY_TASK_MAX": str(highest), **more}

        self.save("list", lines(random_words(100)))
        for env, index in ((task(17, 18), 17), (task(1, 1), 1), (task(40, 40), 40), (task(0, 39), 40),
                           (task(2, 3, SLURM_STEP_NUM_TASKS="1"), 2), (task(2, 3, PMI_RANK="0", PMI_SIZE="1"), 2)):
            self.run_program("score", "list", "--shard", "auto/40", "-o", "p{shard}", env=env)
            self.assertEqual(Path(f"p{index:02}").read_text(), self.output("score", "list", "--shard", f"{index}/40"))
            Path(f"p{index:02}").unlink()
            self.refused("score", "list", "--shard", "auto", env=env, saying="give --shard auto/N")
        for env, saying in ((task(41, 41), "task 41 has no shard"), (task(0, 40), "tasks 0 and 40"), (task("x", 3), "no task's")):
            self.refused("score", "list", "--shard", "auto/40", env=env, saying=saying)
        for ranks in ({"OMPI_COMM_WORLD_RANK": "0", "OMPI_COMM_WORLD_SIZE": "2"}, {"PMI_RANK": "1", "PMI_SIZE": "2"},
                      {"SLURM_STEP_NUM_TASKS": "2"}, {"SLURM_PROCID": "1"}):
            for shard in ("auto", "auto/40"):
                self.refused("score", "list", "--shard", shard, env=task(2, 3, **ranks), saying="several ranks")
            self.run_program("score", "list", "--shard", "2/40", env=task(2, 3, **ranks))
        for shard in ("auto/", "auto/0", "auto/x", "auto/1000001", "auto/2/3", "automatic", "/3", "3"):
            self.refused("score", "list", "--shard", shard, env=task(1, 3), saying="names no shard")

    def test_refusals(self):
        self.save("list", "ox\nza\n")
        for options, saying in (("list --shard auto", "no Slurm"), ("list --shard 3/2", "3/2"), ("--shard 1/2", "standard input"),
                                ("list --shard 1/2 --top 1", "--top"), ("list --shard 1/2 --unique", "--unique")):
            self.refused("score", *options.split(), saying=saying)
        for name, options in {"1": "1/2 list", "2": "2/2 list", "rules": "2/2 list --blanks 0", "filters": "2/2 list --only ok",
                              "inputs": f"2/2 {self.save('other', 'ox za ')}"}.items():
            self.run_program("stats", "--json", "-o", name, "--shard", *options.split())
        self.refused("merge", "1", saying="missing shard 2 of 2")
        self.refused("merge", "1", "2", "1", saying="shard 1 is given twice")
        for name in ("rules", "filters", "inputs"):
            self.refused("merge", "1", name, saying=f"{name}: this was made with other {name} than 1")
        whole = Path("2").read_text()
        self.refused("merge", "1", self.save("2", whole.replace('"entries": 1', '"entries": 2')), saying='"entries"')
        self.refused("merge", "1", self.save("2", whole[:-9]), saying="cut short")
