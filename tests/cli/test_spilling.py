"""Sets, groups and joins that outgrow --memory."""

import os
import random
import subprocess
from pathlib import Path

from support.harness import PROGRAM, ProgramTest, lines

SMALL = ("--memory", "16M")


def made_up_words(count, pick):
    """Most are different. Some are long, some cannot be spelled, and some come again in capitals."""
    def part(size):
        return "".join(pick.choices("abcdefghilmnoprstu", k=size))
    starts = [part(pick.choice((2, 3, 4, 5, 14))) for _ in range(1500)]
    ends = [part(pick.randint(2, 5)) + pick.choice(["", "", "'s"]) for _ in range(1500)]
    words = [start + end for start, end in zip(pick.choices(starts, k=count), pick.choices(ends, k=count))]
    return words + [word.upper() for word in words[::7]]


class Spilling(ProgramTest):
    @classmethod
    def setUpClass(cls):
        pick = random.Random(5)
        cls.words = made_up_words(700_000, pick)
        cls.table = lines(["word,n", *(f"{word},{n % 977}" for n, word in enumerate(cls.words[::-1][::2] + cls.words[::3]))])

    def setUp(self):
        super().setUp()
        self.save("a.txt", lines(self.words))
        self.save("b.csv", self.table)
        os.mkdir("spill")

    def assertSpillsAlike(self, command, status=0, stdin=b"", threads=2):
        wanted = self.run_program(*command.split(), status=status, stdin=stdin).stdout
        self.assertGreater(len(wanted), 100)
        got = self.run_program(*command.split(), *SMALL, "-T", threads, status=status, stdin=stdin, env={"TMPDIR": "spill"})
        self.assertSameBytes(got.stdout, wanted)
        self.assertEqual(os.listdir("spill"), [])
        self.refused(*command.split(), *SMALL, stdin=stdin, env={"TMPDIR": "missing"}, saying="missing: cannot make a temporary")
        return wanted

    def test_unique(self):
        firsts = {}
        for word in self.words:
            firsts.setdefault(word.upper(), word)
        self.assertSameBytes(self.assertSpillsAlike("score a.txt --unique --to words"), lines(firsts.values()).encode())

    def test_unique_in_a_pipe_and_by_alphagram(self):
        self.assertSpillsAlike("score --unique-by alphagram --columns word,line --sort length", stdin=lines(self.words),
                               threads=3)

    def test_lists_and_joins_together(self):
        self.assertSpillsAlike("score a.txt --lexicon b.csv --join b.csv --where n>300 --sort n --unique", threads=1)

    def test_exclude(self):
        self.assertSpillsAlike("score b.csv --exclude a.txt --exclude b.csv --only ok --keep all --summary - -o /dev/null")

    def test_groups_where_many_words_cannot_be_spelled(self):
        self.assertSpillsAlike("stats a.txt --by word")

    def test_check(self):
        self.assertSpillsAlike("check a.txt b.csv --ignore bad_char,too_long", status=1)

    def test_diff(self):
        self.assertSpillsAlike("diff a.txt b.csv --length 5-9", status=1)

    def test_compressed_bytes_are_the_same(self):
        self.output("score", "a.txt", "--unique", "-o", "whole.zst")
        self.output("score", "a.txt", "--unique", *SMALL, "-o", "spilled.zst")
        self.assertSameBytes(Path("spilled.zst").read_bytes(), Path("whole.zst").read_bytes())

    def test_a_late_fault_keeps_its_line_and_the_older_output(self):
        self.save("a.txt", lines(self.words).encode() + b"caf\xe9\n")
        self.refused("score", "a.txt", "--unique", *SMALL, "-o", self.save("old.csv", "old"),
                     saying=f"a.txt:{len(self.words) + 1}:")
        self.assertEqual(Path("old.csv").read_text(), "old")

    def test_a_file_that_changes_between_passes_is_an_error(self):
        for command in (["score", "a.txt", "--lexicon", "b.csv", *SMALL], ["score", "a.txt", "--columns", "word,rank"]):
            with subprocess.Popen([PROGRAM, *command, "-T", "1"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
                # The first byte comes in the last pass, which then waits for the pipe.
                os.read(run.stdout.fileno(), 1)
                with open("a.txt", "a") as more:
                    more.write("jazz\n")
                self.assertIn(b"a.txt: the file changed during the run", run.communicate()[1])
            self.assertEqual(run.returncode, 2)

    def test_a_lexicon_that_does_not_fit_is_an_error(self):
        self.refused("score", "a.txt", "--columns", "word,front_hooks,rank", *SMALL,
                     saying="a.txt: these words must all be in memory")
        self.assertEqual(self.rows("score", "--columns", "word,back_hooks", *SMALL, stdin="at\nate\n"),
                         [["at", "E"], ["ate", ""]])


class TopOfAnagrams(ProgramTest):
    def test_it_has_the_rows_of_the_whole_sort_and_the_summary_has_all(self):
        pick = random.Random(2)
        self.save("a.txt", lines("".join(pick.choices("aeinrstQ", k=pick.randint(2, 5))) for _ in range(20_000)))
        for options in ("--sort score", "--sort anagrams --unique", "--sort line:desc --unique-by alphagram"):
            command = ["score", "a.txt", "--columns", "line,word,anagrams", *options.split(), "--summary"]
            self.assertEqual(self.rows(*command, "top.json", "--top", 7), self.rows(*command, "all.json")[:7])
            self.assertEqual(Path("top.json").read_text(), Path("all.json").read_text())


class LongRows(ProgramTest):
    def test_they_come_whole_and_in_order(self):
        notes = {"ox": "x" * 50_000, "za": "short", "qi": ""}
        words = random.Random(3).choices(list(notes), k=150)
        self.save("notes.csv", lines(["word,note", *(f"{word},{note}" for word, note in notes.items())]))
        for options, wanted in (("", words), ("--sort word", sorted(words)), ("--unique", dict.fromkeys(words))):
            self.assertSameBytes(self.output("score", "--join", "notes.csv", "--columns", "word,note", *options.split(),
                                             stdin=lines(words)), lines(["word,note", *(f"{w},{notes[w]}" for w in wanted)]))
