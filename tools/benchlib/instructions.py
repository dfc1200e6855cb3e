"""The jobs of the instruction budget, and counting what an entry costs in each."""

from __future__ import annotations

import gzip
import os
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import corpus
from .system import Failure, run

ENTRIES = 100_000
KERNELS = ("portable", "avx2")  # Valgrind cannot run AVX-512

# Each job is a list and the arguments that go with it. All run on one thread: with more, the count depends on their turns.
JOBS = {
    "score": ("english.txt", "score"),
    "stats": ("english.txt", "stats"),
    "polish": ("polish.txt", "score --tiles polish"),
    "german": ("german.txt", "score --tiles german"),
    "catalan": ("catalan.txt", "score --tiles catalan"),
    "zstd": ("english.txt.zst", "score"),
    "gzip": ("english.txt.gz", "score"),
    "length": ("english.txt", "score --columns word,score,blanks,status,length"),
    "reordered": ("english.txt", "score --columns line,score,word"),
    "alphagram": ("english.txt", "score --columns word,alphagram"),
    "tiles": ("english.txt", "score --columns word,tiles,score"),
    "combinations": ("english.txt", "score --columns word,combinations"),
    "table": ("table.txt", "score"),
    "keep_all": ("table.txt", "score --keep all"),
    "jsonl": ("english.txt", "score --to jsonl"),
    "match": ("english.txt", "score --match Q?I*"),
    "lowercase_only": ("capitals.txt", "score --lowercase-only"),
    "unique": ("repeats.txt", "score --unique"),
    "exclude": ("english.txt", "score --exclude {excluded}"),
    "anagram": ("english.txt", "score --anagram TISANE??"),
    "has_and_lacks": ("english.txt", "score --has Q --lacks U"),
    "count": ("english.txt", "score --count AEIOU=5-"),
    "where": ("english.txt", "score --where distinct=10-"),
    "hooks": ("polish.txt", "score --tiles polish --columns word,front_hooks,back_hooks"),
    "ranks": ("polish.txt", "score --tiles polish --columns word,anagram_count,rank"),
    "letters": ("english.txt", "stats --letters"),
    "by_length": ("english.txt", "stats --by length"),
    "weight": ("table.txt", "stats --weight 2"),
    "sort_score": ("english.txt", "score --sort score"),
    "sort_word": ("english.txt", "score --sort word"),
    "sort_alphagram": ("english.txt", "score --sort alphagram"),
    "top_combinations": ("english.txt", "score --sort combinations --top 100"),
}
CASES = [f"{job}/{kernel}" for kernel in KERNELS for job in JOBS]


def write_lists(folder: Path, lines: dict[str, list[bytes]]) -> None:
    english = lines["english"]
    lists = {**lines,
             "table": [line.replace(b"\n", b"\t12345\n") for line in english],
             "capitals": [line if number % 4 else line.capitalize() for number, line in enumerate(english)],
             "repeats": english[:len(english) // 4] * 4}
    folder.mkdir()
    for name, content in lists.items():
        (folder / f"{name}.txt").write_bytes(b"".join(content))
    (folder / "english.txt.gz").write_bytes(gzip.compress(b"".join(english), compresslevel=6, mtime=0))
    run(["zstd", "-q", folder / "english.txt"])


def prepare(scratch: Path) -> None:
    """The lists in `large` are twice as long as those in `small`. Both exclude the same words."""
    lines = {}
    for language in corpus.DICTIONARIES:
        corpus.write(scratch / language, 2 * ENTRIES, language, synthetic=True)
        lines[language] = (scratch / language).read_bytes().splitlines(keepends=True)
    write_lists(scratch / "small", {language: whole[:ENTRIES] for language, whole in lines.items()})
    write_lists(scratch / "large", lines)
    (scratch / "excluded.txt").write_bytes(b"".join(lines["english"][::2]))


def count(program: Path, case: str, folder: Path) -> int:
    job, kernel = case.split("/")
    list_name, arguments = JOBS[job]
    counts = folder / f"{job}-{kernel}.counts"
    run(["valgrind", "--tool=callgrind", f"--callgrind-out-file={counts}", program,
         *(word.format(excluded=folder.parent / "excluded.txt") for word in arguments.split()),
         "-T", "1", "--kernel", kernel, folder / list_name, "-o", os.devnull])
    total = re.search(r"^summary: (\d+)", counts.read_text(), re.MULTILINE)
    if total is None:
        raise Failure("callgrind gave no total")
    return int(total[1])


def measure(program: Path, cases: list[str]) -> dict[str, float]:
    """The difference between two sizes of input leaves out the cost of starting."""
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        scratch = Path(folder)
        prepare(scratch)

        def per_entry(case: str) -> float:
            return round((count(program, case, scratch / "large") - count(program, case, scratch / "small")) / ENTRIES, 1)

        return dict(zip(cases, pool.map(per_entry, cases)))
