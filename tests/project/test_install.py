"""The installed tree and the Debian package, as their users meet them."""

import contextlib
import os
import pty
import re
import select
import shutil
import subprocess
import unittest
from pathlib import Path

from support.harness import ROOT, ProgramTest, lines

BUILD = os.environ.get("TILESIFT_BUILD", ROOT / "build")
CONSUMER = ROOT / "tests" / "project" / "consumer"
ANSWER = "19 T20 T20 D25\n"
COMPLETIONS = {"da": "darts", "--vers": "--version", "darts ro": "darts route", "darts list --forc": "darts list --force",
               "score --tiles germ": "score --tiles german", "score --tiles=span": "score --tiles=spanish",
               "score --columns word,sco": "score --columns word,score", "tiles cata": "tiles catalan",
               "score my-l": "score my-list"}


class Installed(ProgramTest):
    def succeed(self, script):
        done = self.shell("set -e; " + script)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def setUp(self):
        super().setUp()
        self.succeed(f"cmake --install '{BUILD}' --prefix \"$PWD/usr\"")
        self.save("my-list", "")
        self.libraries = next(Path("usr").rglob("libtilesift.so")).parent.resolve()

    def test_the_libraries_export_what_the_headers_declare(self):
        headers = "".join(path.read_text() for path in Path("usr/include/tilesift").iterdir())
        declared = sorted(re.findall(r"^TILESIFT_API [^(]*?(\w+)\(", headers, re.MULTILINE))
        self.assertIn("tilesift_version", declared)
        for options, name in (("-D", "libtilesift.so"), ("-g", "libtilesift.a")):
            listed = [line.split() for line in self.succeed(f"nm {options} --defined-only {self.libraries / name}").splitlines()]
            self.assertEqual(sorted(row[2] for row in listed if len(row) == 3), declared)

    def test_pkg_config_from_c_and_cpp(self):
        flags = f"$(PKG_CONFIG_PATH={self.libraries}/pkgconfig pkg-config --cflags --libs --static tilesift)"
        for compiler in ("cc -std=c99", "c++ -x c++"):
            self.succeed(f"{compiler} -Wall -Wextra -pedantic -Werror '{CONSUMER}/consumer.c' {flags} -o consumer")
            self.assertEqual(self.succeed(f"LD_LIBRARY_PATH={self.libraries} ./consumer"), ANSWER)

    def test_the_examples_of_the_manual(self):
        self.save("words.txt", "jazz\npizzazz\nox\n")
        printed = []
        for block in (ROOT / "docs" / "library.md").read_text().split("```c\n")[1:]:
            self.save("example.c", block.split("```")[0])
            printed.append(self.succeed(f"export PKG_CONFIG_PATH={self.libraries}/pkgconfig LD_LIBRARY_PATH={self.libraries}; "
                                        "cc -Wall -Werror example.c $(pkg-config --cflags --libs tilesift); ./a.out"))
        self.assertEqual(printed, ["7 10\n", "19\n9\n"])

    def test_find_package_and_add_subdirectory(self):
        for folder, option in (("found", "-DCMAKE_PREFIX_PATH=$PWD/usr"), ("added", f"'-DTILESIFT_SOURCE={ROOT}'")):
            self.succeed(f"cmake -S '{CONSUMER}' -B {folder} -DCMAKE_BUILD_TYPE=Debug {option}; cmake --build {folder} -j 2")
            self.assertEqual(self.succeed(f"{folder}/with-tilesift; {folder}/with-static"), ANSWER * 2)
        self.assertEqual(self.succeed("cmake --install added --prefix parent | grep -c Installing || true"), "0\n")

    def test_the_changelog_lies_where_the_manual_links_to_it(self):
        self.assertEqual(Path("usr/share/doc/tilesift/CHANGELOG.md").read_text(), (ROOT / "CHANGELOG.md").read_text())

    def test_the_man_page(self):
        self.assertIn("by\\-score", Path("usr/share/man/man1/tilesift.1").read_text())

    def press_tab(self, shell, setup):
        """Types each line and a tab at an interactive shell, in which the program only notes its arguments."""
        keyboard, terminal = pty.openpty()
        typed = [setup, 'tilesift() { echo "$*" >> completed; }', *(f"tilesift {line}\t" for line in COMPLETIONS), "exit"]
        with subprocess.Popen(shell, stdin=terminal, stdout=terminal, stderr=terminal, start_new_session=True,
                              env={**os.environ, "TERM": "dumb", "HOME": os.getcwd()}) as process:
            os.close(terminal)
            os.write(keyboard, lines(typed).encode())
            with contextlib.suppress(OSError):  # which is how a terminal ends
                while select.select([keyboard], [], [], 60)[0] and os.read(keyboard, 4096):
                    continue
            process.kill()
        os.close(keyboard)
        return Path("completed").read_text().splitlines()

    def test_bash_completion(self):
        completed = self.press_tab(["bash", "--norc", "-i"], "source usr/share/bash-completion/completions/tilesift")
        self.assertEqual(completed, list(COMPLETIONS.values()))

    @unittest.skipUnless(shutil.which("zsh"), "zsh is not installed")
    def test_zsh_completion(self):
        completed = self.press_tab(["zsh", "-fi"], "fpath=($PWD/usr/share/zsh/site-functions $fpath); "
                                                   "autoload compinit; compinit -u -D")
        self.assertEqual(completed, list(COMPLETIONS.values()))

    @unittest.skipUnless(shutil.which("fish"), "fish is not installed")
    def test_fish_completion(self):
        for line, wanted in COMPLETIONS.items():
            offered = self.succeed("HOME=$PWD fish -c 'source usr/share/fish/vendor_completions.d/tilesift.fish; "
                                   f"complete -C \"tilesift {line}\"'")
            self.assertEqual(offered.split()[:1], wanted.split()[-1:], line)

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "this is not a Debian system")
    def test_the_package(self):
        self.succeed(f"cpack --config '{BUILD}/CPackConfig.cmake' -B package; dpkg -x package/*.deb unpacked")
        self.assertIn("libzstd1", self.succeed("dpkg -f package/*.deb Depends"))
        for path in ("zsh/vendor-completions/_tilesift", "man/man1/tilesift.1.gz"):
            self.assertTrue(Path("unpacked/usr/share", path).exists(), path)
        self.assertIn("includedir=/usr/include\n", next(Path("unpacked").rglob("tilesift.pc")).read_text())
        self.assertIn("jazz,19", self.succeed("echo jazz | zstd | unpacked/usr/bin/tilesift score"))
