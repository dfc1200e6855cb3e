"""A tiny project in git with the real benchmark tools. Its program costs, and its harness claims, what a commit says."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from support.harness import ROOT

BUILD = """
cmake_minimum_required(VERSION 3.19)
project(fake C)
add_executable(tilesift src/main.c)
configure_file(src/harness.sh tilesift-bench COPYONLY)
add_custom_target(tilesift-bench)
"""

PROGRAM = """
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static volatile long sink;
void *volatile held;
__attribute__((noinline)) void steady_part(long size) { for (long i = 0; i < 10 * size; i++) sink = i; }
__attribute__((noinline)) void changing_part(long size) { for (long i = 0; i < EXTRA * size / 10; i++) sink = i; }
__attribute__((noinline)) void take_memory(void) { held = malloc(KIB * 1024); }

int main(int count, char **words) {
    struct stat list;
    if (count < 3 || stat(words[2], &list) != 0 || (strcmp(words[1], "stats") == 0 && !HAS_STATS))
        return 2;
    if (strcmp(words[1], "score") == 0)
        FAULT;
    take_memory();
    steady_part(list.st_size);
    changing_part(list.st_size);
    free(held);
    return 0;
}
"""

HARNESS = """#!/bin/sh
case $1 in
--benchmark_list_tests) echo rows/real_time ;;
--help) ;;
*) echo '{"benchmarks": [{"name": "rows/real_time", "real_time": TIME, "time_unit": "us"}]}' ;;
esac
"""

CORPUS = """
DICTIONARIES = {"english": ()}
def batches(language, kind, entries, seed, synthetic): return [[b""] * entries]
def write_for_harness(folder): folder.mkdir()
"""


class FakeProject:
    def __init__(self):
        self.root = Path("project").resolve()
        self.env = {**os.environ, "XDG_CACHE_HOME": str(Path("cache").resolve()), "XDG_DATA_HOME": str(Path("data").resolve())}
        shutil.copytree(ROOT / "tools", self.root / "tools", ignore=shutil.ignore_patterns("__pycache__"))
        for name, content in (("CMakeLists.txt", BUILD), (".gitignore", "build\n"), ("tools/benchlib/corpus.py", CORPUS),
                              ("tools/packages.sh", "need() { :; }\n"), ("bench/README", "")):
            self.write(name, content)
        self.git("init", "-q")

    def write(self, name, content):
        (self.root / name).parent.mkdir(exist_ok=True)
        (self.root / name).write_text(content)

    def git(self, *words):
        return subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false", *words],
                              cwd=self.root, capture_output=True, text=True, check=True).stdout.strip()

    def change(self, percent=0, kib=100, builds=True, has_stats=True, fault=""):
        """`percent` is the cost above the least. `fault` is a statement that `score` begins with; it fails the harness."""
        self.write("src/main.c", f"#define EXTRA {percent}\n#define KIB {kib}\n#define HAS_STATS {int(has_stats)}\n"
                   + PROGRAM.replace("FAULT", fault) + ("" if builds else "}"))
        self.write("src/harness.sh", HARNESS.replace("TIME", str(100 + percent)).replace("*)", "*) exit 1;" if fault else "*)"))
        (self.root / "src/harness.sh").chmod(0o755)
        self.write("CMakeLists.txt", BUILD + ("" if builds else "add_dependencies(tilesift-bench tilesift)\n"))

    def commit(self, subject="change", **state):
        self.change(**state)
        self.git("add", "--all")
        self.git("commit", "-q", "--allow-empty", "-m", subject)
        return self.git("rev-parse", "HEAD")

    def use_compiler(self, script):
        compiler = Path("compiler").resolve()
        compiler.write_text(f"#!/bin/sh\n{script}\n")
        compiler.chmod(0o755)
        self.env["CC"] = str(compiler)

    def tool(self, name, *words, root=None):
        return subprocess.run([sys.executable, "-B", (root or self.root) / "tools" / name, *words], env=self.env,
                              capture_output=True, text=True)
