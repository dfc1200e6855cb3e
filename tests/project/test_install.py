"""The installed tree and the Debian package, as their users meet them."""

import os
import shutil
import unittest
from pathlib import Path

from support.harness import ROOT, ProgramTest

BUILD = os.environ.get("TILESIFT_BUILD", ROOT / "build")
CONSUMER = ROOT / "tests" / "project" / "consumer"
ANSWER = "19 T20 T20 D25\n"


class Installed(ProgramTest):
    def succeed(self, script):
        done = self.shell("set -e; " + script)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def setUp(self):
        super().setUp()
        self.succeed(f"cmake --install '{BUILD}' --prefix \"$PWD/usr\"")
        self.libraries = next(Path("usr").rglob("libtilesift.so")).parent.resolve()

    def test_only_the_promised_symbols_are_exported(self):
        promised = (ROOT / "tests" / "project" / "exported-symbols.txt").read_text().split()
        for options, name in (("-D", "libtilesift.so"), ("-g", "libtilesift.a")):
            listed = [line.split() for line in self.succeed(f"nm {options} --defined-only {self.libraries / name}").splitlines()]
            self.assertEqual(sorted(row[2] for row in listed if len(row) == 3), promised)

    def test_pkg_config_from_c_and_cpp(self):
        flags = f"$(PKG_CONFIG_PATH={self.libraries}/pkgconfig pkg-config --cflags --libs --static tilesift)"
        for compiler in ("cc -std=c99", "c++ -x c++"):
            self.succeed(f"{compiler} -Wall -Wextra -pedantic -Werror '{CONSUMER}/consumer.c' {flags} -o consumer")
            self.assertEqual(self.succeed(f"LD_LIBRARY_PATH={self.libraries} ./consumer"), ANSWER)

    def test_find_package_and_add_subdirectory(self):
        for folder, option in (("found", "-DCMAKE_PREFIX_PATH=$PWD/usr"), ("added", f"'-DTILESIFT_SOURCE={ROOT}'")):
            self.succeed(f"cmake -S '{CONSUMER}' -B {folder} -DCMAKE_BUILD_TYPE=Debug {option}; cmake --build {folder} -j 2")
            self.assertEqual(self.succeed(f"{folder}/with-tilesift; {folder}/with-static"), ANSWER * 2)

    def test_the_man_page_and_bash_completion(self):
        self.assertIn("by\\-score", Path("usr/share/man/man1/tilesift.1").read_text())
        for line, wanted in (("da", "darts"), ("darts ro", "route"), ("darts list --fo", "--force"),
                             ("score --tiles ge", "german"), ("score us", "usr")):
            self.assertEqual(self.succeed(f"source usr/share/bash-completion/completions/tilesift; COMP_WORDS=(tilesift {line}); "
                                          f"COMP_CWORD={len(line.split())}; set +e; _tilesift; echo ${{COMPREPLY[*]}}"),
                             wanted + "\n")

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "this is not a Debian system")
    def test_the_package(self):
        self.succeed(f"cpack --config '{BUILD}/CPackConfig.cmake' -B package; dpkg -x package/*.deb unpacked")
        self.assertIn("libzstd1", self.succeed("dpkg -f package/*.deb Depends"))
        self.assertIn("jazz,19", self.succeed("echo jazz | zstd | unpacked/usr/bin/tilesift score"))
