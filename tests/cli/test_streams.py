"""Compressed input, output files, and what happens when either goes wrong."""

import os
import re
import shlex
import signal
import stat
import subprocess
import time
import unittest
from pathlib import Path

from support.harness import HEADER, PROGRAM, ProgramTest, caps_memory, lines, random_words, through

REPORT = HEADER + "JAZZ,19,1,ok\nQUIZ,22,0,ok\n"


class Input(ProgramTest):
    def test_compression_is_told_by_content(self):
        parts = ("JAZZ\nQU", "", "IZ\n")
        forms = {
            "frames": b"".join(through("zstd", part) for part in parts),
            "skippable": b"\x5d\x2a\x4d\x18\x02\0\0\0hi" + through("zstd", "".join(parts)),
            "long window": through("zstd --long=31", "".join(parts)),
            "members": b"".join(through("gzip", part) for part in parts) + b"\0\0",
        }
        for name, content in forms.items():
            with self.subTest(name):
                self.assertEqual(self.output("score", self.save("list.txt", content)), REPORT)
                self.assertEqual(self.output("score", stdin=content), REPORT)
        self.assertEqual(self.output("score", self.save("plain.zst", "JAZZ\nQUIZ")), REPORT)

    def test_a_pipe_that_delivers_a_byte_at_a_time(self):
        named = through("gzip -c " + self.save("named", "JAZZ\nQU"), "")
        for content in (named + b"\0" + through("gzip", "IZ\n"), through("zstd", "JAZZ\nQUIZ\n")):
            with subprocess.Popen([PROGRAM, "score"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
                for byte in content:
                    os.write(child.stdin.fileno(), bytes([byte]))
                    time.sleep(0.002)
                self.assertEqual((child.communicate(timeout=60)[0].decode(), child.returncode), (REPORT, 0))

    def test_a_word_never_spans_files(self):
        self.assertEqual(self.output("score", self.save("a", "JAZZ"), self.save("e", ""), "-", stdin="QUIZ"), REPORT)

    def test_many_files_and_pzstd_frames_are_read_ahead_in_order(self):
        content = lines(random_words(250000))
        names = [self.save("a", through("zstd", content)), self.save("b", through("gzip -1", content)),
                 self.save("c", through("pzstd -1 -p 2", content)), self.save("d", content)] * 2
        wanted = HEADER + self.output("score", "--no-header", "d") * len(names)
        for threads in (1, 2, 9):
            self.assertSameBytes(self.output("score", "-T", threads, *names), wanted)

    def test_a_fifo(self):
        done = self.shell("mkfifo f; (sleep 0.2; printf 'JAZZ\\nQUIZ' > f) & tilesift score f")
        self.assertEqual(done.stdout, REPORT)

    def test_cut_and_damaged_streams_spare_the_older_report(self):
        self.save("report.csv", "older")
        for command in ("zstd", "gzip"):
            whole = through(command, "JAZZ\nQUIZ\n")
            for size in range(4, len(whole)):
                self.refused("score", self.save("list", whole[:size]), "-o", "report.csv", saying="cut short")
            self.refused("score", self.save("list", whole + b"trailing"), "-o", "report.csv", saying="damaged")
            flipped = bytearray(through(command, lines(random_words(5000))))
            flipped[len(flipped) // 2] ^= 4
            self.refused("score", self.save("list", flipped), "-o", "report.csv", saying="list")
        self.assertEqual(Path("report.csv").read_text(), "older")
        self.assertEqual(sorted(os.listdir()), ["list", "report.csv"])

    def test_missing_and_empty_files(self):
        self.refused("score", self.save("empty.zst", ""), saying="empty.zst:1: the compressed file is empty")
        self.refused("score", self.save("stub.gz", b"\x1f"), saying="cut short")
        self.refused("score", ".", saying="directory")
        self.assertEqual(self.output("score", self.save("a", "ox"), "absent", status=2), "")

    def test_the_line_limit_is_exact(self):
        for before in (0, 20001, 43690):
            for end in ("\n", "\r\n", ""):
                self.assertEqual(self.rows("score", stdin="at\n" * before + "e" * 65536 + end)[-1][3], "too_long")
                done = self.run_program("score", stdin="at\n" * before + "e" * 65537 + end, status=2)
                self.assertIn(f"stdin:{before + 1}: the line is longer", done.stderr.decode())
                self.assertEqual(done.stdout.count(b"at,2,0,ok"), before)

    @caps_memory
    def test_an_endless_line_and_too_many_threads_under_a_cap(self):
        for command in ("score -T 2", "score -T 200", "word"):
            done = self.shell(f"ulimit -v 400000; tr '\\0' e < /dev/zero | timeout 20 tilesift {command}")
            self.assertEqual(done.returncode, 2, done.stderr)

    @caps_memory
    def test_under_any_cap_a_run_is_right_or_gives_a_remedy(self):
        wanted = self.run_program("score", self.save("list", lines(random_words(100000)))).stdout
        # Under the lowest caps, the libraries fail to load.
        lowest = next(cap for cap in range(4000, 200000, 1000) if self.shell(f"ulimit -v {cap}; tilesift --help").returncode == 0)
        for extra in (*range(0, 80000, 1700), *range(80000, 400000, 11000)):
            done = self.shell(f"ulimit -v {lowest + extra}; tilesift score -q -T 8 list -o r.csv")
            if done.returncode == 2 and extra < 150000:
                self.assertRegex(done.stderr, "memory.*; ")
            else:
                self.assertEqual(done.returncode, 0, f"{lowest + extra}: {done.stderr}")
                self.assertSameBytes(Path("r.csv").read_bytes(), wanted)

    @caps_memory
    def test_threads_whose_stacks_do_not_fit_are_left_out(self):
        for setting in ("OMP_STACKSIZE=512M", "OMP_STACKSIZE=' 1 g'", "GOMP_STACKSIZE=600000"):
            done = self.shell(f"ulimit -v 1000000; printf 'JAZZ\\nQUIZ' | {setting} tilesift score -T 4")
            self.assertEqual((done.stdout, done.stderr), (REPORT, ""), setting)


class Output(ProgramTest):
    def test_compressed_reports_do_not_depend_on_threads(self):
        self.save("list", lines(random_words(60000)))
        wanted = self.run_program("score", "list").stdout
        for name, reader in (("r.csv", "cat"), ("r.csv.zst", "zstd -d"), ("r.csv.gz", "gzip -d")):
            self.run_program("score", "list", "-T", 1, "-o", name)
            first = Path(name).read_bytes()
            self.run_program("score", "list", "-T", 5, "-o", name)
            self.assertSameBytes(Path(name).read_bytes(), first)
            self.assertSameBytes(through(reader, first), wanted)
            self.run_program("score", "--no-header", "-o", name)
            self.assertEqual(through(reader, Path(name).read_bytes()), b"")

    def test_links_permissions_and_descriptors(self):
        os.symlink("target.csv", "link.csv")
        self.run_program("score", "-o", "link.csv", stdin="ox")
        os.chmod("target.csv", 0o640)
        self.run_program("score", "-o", "link.csv", stdin="JAZZ\nQUIZ")
        self.assertEqual((Path("link.csv").is_symlink(), Path("target.csv").read_text()), (True, REPORT))
        self.assertEqual(stat.S_IMODE(os.stat("target.csv").st_mode), 0o640)
        self.shell("echo first > log; tilesift score -o /dev/stdout >> log")
        self.assertEqual(Path("log").read_text(), "first\n" + HEADER)

    def test_an_input_is_never_the_output(self):
        self.save("list", "ox\n")
        os.link("list", "alias")
        for script in ("score list -o alias", "score -o list < list", "score list >> list", "stats list -o list",
                       "score list --summary list", "word -o list < list"):
            done = self.shell(f"tilesift {script}")
            self.assertIn("also an input", done.stderr, script)
        self.assertEqual(Path("list").read_text(), "ox\n")

    def test_an_output_never_replaces_another(self):
        for script in ("score --summary out > out", "score -o out --summary /dev/stdout > out", "stats --html out > out",
                       "darts chart --html out --markdown > out"):
            self.assertIn("two outputs would go to the same place", self.shell(f"tilesift {script}").stderr, script)

    def test_of_two_outputs_neither_appears_if_one_fails(self):
        for script in ("darts chart --html page", "stats --html page", "score --summary page"):
            for other in ("absent/x", "/dev/full"):
                self.assertEqual((self.shell(f"tilesift {script} -o {other}").returncode, os.listdir()), (2, []), script)

    @unittest.skipUnless(os.geteuid() == 0, "only root can act as other users")
    def test_a_shared_file_keeps_its_group(self):
        os.chmod(".", 0o777)
        os.chown(self.save("r.csv", "older"), 5001, 5000)
        os.chmod("r.csv", 0o660)
        done = self.shell(f"cp {shlex.quote(PROGRAM)} copy && "
                          "setpriv --reuid 5002 --regid 5002 --groups 5000 ./copy score -o r.csv")
        self.assertEqual((done.stderr, Path("r.csv").read_text(), os.stat("r.csv").st_gid), ("", HEADER, 5000))

    def test_a_bind_mounted_file_is_refused_before_the_work(self):
        self.save("r.csv", "")
        self.save("source", "older")

        def while_mounted(script):
            return self.shell("unshare -rm bash -c " + shlex.quote(f"mount --bind source r.csv && {script}"))

        if while_mounted("true").returncode != 0 or tuple(map(int, re.findall(r"\d+", os.uname().release)[:2])) < (5, 8):
            self.skipTest("needs a mount namespace, and Linux 5.8")
        for command in ("score -o r.csv", "score --summary r.csv", "darts check - -o r.csv"):
            done = while_mounted(f"yes 40,D20 | timeout 20 tilesift {command} > /dev/null")
            self.assertEqual((done.returncode, Path("source").read_text()), (2, "older"), command)
            self.assertIn("r.csv: cannot replace a file that is a mount point; mount its folder", done.stderr)
        done = while_mounted("printf 'JAZZ\\nQUIZ' | tilesift score -o /dev/stdout > r.csv")
        self.assertEqual((done.stderr, Path("source").read_text()), ("", REPORT))

    def test_a_full_disk(self):
        self.save("r.csv", "older")
        for script in ("echo ox | tilesift score > /dev/full", "yes | timeout 20 tilesift score > /dev/full",
                       "ulimit -f 100; yes | timeout 20 tilesift score -o r.csv"):
            done = self.shell(script)
            self.assertEqual(done.returncode, 2, script)
            self.assertIn("cannot write", done.stderr)
        self.assertEqual((os.listdir(), Path("r.csv").read_text()), (["r.csv"], "older"))

    def test_a_failed_write_does_not_wait_for_silent_input(self):
        with open("/dev/full", "wb") as full, subprocess.Popen(
                [PROGRAM, "score", "-T", "3"], stdin=subprocess.PIPE, stdout=full, stderr=subprocess.DEVNULL) as child:
            os.write(child.stdin.fileno(), b"jazz\n" * 30000)
            self.assertEqual(child.wait(60), 2)

    def test_a_closed_pipe_is_quiet(self):
        done = self.shell("yes jazz | timeout 20 tilesift score | head -n 1; exit ${PIPESTATUS[1]}")
        self.assertEqual((done.returncode, done.stderr), (128 + signal.SIGPIPE, ""))

    def test_an_interrupt_leaves_nothing(self):
        self.save("r.csv", "older")
        for number in (signal.SIGTERM, signal.SIGINT):
            with subprocess.Popen([PROGRAM, "score", "-o", "r.csv"], stdin=subprocess.PIPE,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as child:
                child.stdin.write(b"jazz\n" * 500000)
                child.stdin.flush()
                time.sleep(0.1)
                child.send_signal(number)
                self.assertEqual(child.wait(60), -number)
            self.assertEqual((os.listdir(), Path("r.csv").read_text()), (["r.csv"], "older"))

    def test_an_interrupt_spares_the_older_file_of_a_command_that_writes_last(self):
        self.save("r.csv", "older")
        with subprocess.Popen([PROGRAM, "darts", "check", "-", "-o", "r.csv"], stdin=subprocess.PIPE) as child:
            child.stdin.write(b"40,D20\n" * 50000)  # more than a pipe holds, so it is reading by now
            child.stdin.flush()
            child.send_signal(signal.SIGTERM)
        self.assertEqual((child.returncode, os.listdir(), Path("r.csv").read_text()), (-signal.SIGTERM, ["r.csv"], "older"))
