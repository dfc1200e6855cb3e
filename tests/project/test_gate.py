"""Which suites the gate runs for a change, and that one failed step fails it."""

import os
import shutil
import subprocess
from pathlib import Path

from support.harness import ROOT, ProgramTest

ALL = ["analyzer", "cpus", "threads", "clusters", "data-frames"]
STEPS = ["test", "lint", "check-sanitizers", "check-instructions", "bench", "quickstart", *(f"check-{suite}" for suite in ALL)]
GIT = "git -c user.name=test -c user.email=test@localhost"


class Gate(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / ".ci", "origin/.ci")
        for step in STEPS:
            self.write(f"origin/tools/{step}", f"#!/bin/sh\necho {step} >>build/ran; test ! -e build/fail-{step}\n").chmod(0o755)
        shutil.copy(ROOT / "tools" / "build.sh", "origin/tools")
        self.write("origin/tools/packages.sh", "need() { :; }\n")
        self.write("origin/.gitignore", "build\n")
        self.write("origin/src/darts/counter.c", "atomic_int count;\n")
        self.write("origin/src/darts/board.h", '#include "darts/ring.h"\n')
        self.write("origin/src/darts/route.c", '#include "darts/board.h"\n')
        self.shell(f"cd origin; git init; git add .; {GIT} commit -m first; cd ..; git clone origin clone")
        os.chdir("clone")

    def write(self, name, content):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content)
        return Path(name)

    def call(self, *command):
        return subprocess.run(command, capture_output=True, text=True, env={**os.environ, "CI_BASE": ""})

    def suites(self, *options):
        return self.call(".ci/suites", *options).stdout.strip().splitlines()

    def test_a_change_calls_for_the_suites_that_cover_it(self):
        for path, content, wanted in (
                ("src/darts/chart.c", "int rows;\n", ["analyzer src/darts/chart.c"]), ("docs/darts.md", "", []),
                ("src/darts/ring.h", "", ["analyzer src/darts/route.c"]),
                ("src/darts/sum.simd.c", "", ["analyzer src/darts/sum.simd.c", "cpus"]),
                ("src/darts/list.h", '#include "io/codecs/jobs.h"\n', ["threads"]),
                ("src/darts/counter.c", "", ["analyzer src/darts/counter.c", "threads"]),
                ("tools/cluster/run-mpi", "", ["clusters"]), ("src/python/tilesift/darts.py", "", ["data-frames"]),
                ("tools/check-cpus", "", ["cpus"]), ("src/CMakeLists.txt", "", ALL)):
            self.write(path, content)
            self.assertEqual(self.suites(), wanted, path)
            self.shell(f"git add .; {GIT} commit -m change")
            self.assertEqual([self.suites(), self.suites("--since", "HEAD~"), self.suites("--all")], [wanted, wanted, ALL], path)
            self.shell("git reset --hard @{upstream}")

    def test_every_suite_runs_if_the_change_cannot_be_told(self):
        self.write("job.log", "")
        self.assertEqual(self.suites(), ALL)
        self.write("src/darts/chart.c", "")
        self.assertEqual(self.suites("--since", "no-such-commit"), ALL)
        self.shell("git remote remove origin")
        self.assertEqual(self.suites(), ALL)

    def test_the_steps_that_always_run_and_a_failure_among_them(self):
        self.write("docs/darts.md", "")
        self.assertEqual(self.call(".ci/run").returncode, 0)
        self.assertCountEqual(Path("build/ran").read_text().split(), STEPS[:6])
        self.write("build/fail-lint", "")
        done = self.call(".ci/run")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, r"tools/lint +FAILED")
