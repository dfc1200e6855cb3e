"""The jobs whose instructions and memory are counted, and the made-up lists that they read."""

from __future__ import annotations

import gzip
import json
import lzma
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from . import corpus
from .system import run

# Raise this when a job or a list changes, so that a history measures its commits again.
WORKLOAD_VERSION = 1
ENTRIES = 100_000
KERNELS = ("portable", "avx2")  # Valgrind cannot run AVX-512


class Job(NamedTuple):
    """It runs in two folders, whose lists differ in size, with one of `sizes` for {size}. The difference leaves out the cost
    of starting. All run on one thread: with more, the count depends on their turns."""

    arguments: str
    has_kernel: bool = True
    sizes: tuple[int, int] = (0, 0)
    units: int = ENTRIES
    unit: str = "instructions an entry"
    status: int = 0  # with which it must exit


def report(options: str) -> Job:
    return Job(f"score english.txt {options}")


JOBS = {
    "score": report(""),
    "stats": Job("stats english.txt"),
    "polish": Job("score polish.txt --tiles polish"),
    "german": Job("score german.txt --tiles german"),
    "catalan": Job("score catalan.txt --tiles catalan"),
    "zstd": Job("score english.txt.zst"),
    "gzip": Job("score english.txt.gz"),
    "length": report("--columns word,score,blanks,status,length"),
    "reordered": report("--columns line,score,word"),
    "alphagram": report("--columns word,alphagram"),
    "tiles": report("--columns word,tiles,score"),
    "combinations": report("--columns word,combinations"),
    "table": Job("score table.txt"),
    "keep_all": Job("score table.txt --keep all"),
    "quoted_csv": Job("score quoted.csv"),
    "multiline_csv": Job("score notes.csv --keep all"),
    "json_array": Job("score array.json"),
    "jsonl": report("--to jsonl"),
    "match": report("--match Q?I*"),
    "lowercase_only": Job("score capitals.txt --lowercase-only"),
    "unique": Job("score repeats.txt --unique"),
    "exclude": report("--exclude excluded.txt"),
    "typed_jsonl": Job("score table.txt --keep all --to jsonl"),
    "join": report("--join counts.csv"),
    "where_field": Job("score table.txt --where field_2>1000"),
    "anagram": report("--anagram TISANE??"),
    "has_and_lacks": report("--has Q --lacks U"),
    "count": report("--count AEIOU=5-"),
    "where": report("--where distinct=10-"),
    "stems": report("--stems stems.txt"),
    "hooks": Job("score polish.txt --tiles polish --columns word,front_hooks,back_hooks"),
    "ranks": Job("score polish.txt --tiles polish --columns word,anagram_count,rank"),
    "letters": Job("stats english.txt --letters"),
    "by_length": Job("stats english.txt --by length"),
    "weight": Job("stats table.txt --weight 2"),
    "sort_score": report("--sort score"),
    "sort_word": report("--sort word"),
    "sort_alphagram": report("--sort alphagram"),
    "top_combinations": report("--sort combinations --top 100"),
    # Little of these is vector code, so one kernel is enough.
    "xz": Job("score english.txt.xz --kernel portable", has_kernel=False),
    "json": Job("score english.json --kernel portable", has_kernel=False),
    "json_lines": Job("score records.jsonl --kernel portable", has_kernel=False),
    "nested_json": Job("score nested.jsonl --kernel portable", has_kernel=False),
    "extract": Job("score marked.txt --extract >([^<]+)< --kernel portable", has_kernel=False),
    "hunspell": Job("score stems.dic --affixes stems.aff --kernel portable", has_kernel=False, unit="instructions a stem"),
    "check": Job("check repeats.txt --sorted --kernel portable", has_kernel=False, status=1),
    "diff": Job("diff excluded.txt english.txt --kernel portable", has_kernel=False, status=1),
    "pack": Job("pack english.txt", has_kernel=False),
    "darts_list": Job("darts list --darts {size}", False, (2, 4), 1000, "thousand instructions"),
    "darts_count": Job("darts count --by-score --darts {size}", False, (2, 30), 1000, "thousand instructions"),
    "darts_chart": Job("darts chart --darts {size}", False, (2, 12), 1000, "thousand instructions"),
    "darts_sigma": Job("darts chart --sigma 15 --darts {size}", False, (1, 2), 1000, "thousand instructions"),
    "selfplay": Job("game selfplay --lexicon lexicon.txt --seed 1 --games {size}", False, (1, 9), 8000,
                    "thousand instructions a game"),
    "learn": Job("game learn --lexicon lexicon.txt --rack-size 5 --games {size}", False, (8, 16), 8000,
                 "thousand instructions a game"),
}
MEMORY_JOBS = ("score", "stats", "zstd", "gzip", "keep_all", "json_array", "unique", "hooks", "ranks", "sort_word",
               "top_combinations", "check", "darts_list", "selfplay")
MEMORY = "memory"

CASES = [*(f"{name}/{kernel}" for kernel in KERNELS for name, job in JOBS.items() if job.has_kernel),
         *(name for name, job in JOBS.items() if not job.has_kernel), *(f"{name}/{MEMORY}" for name in MEMORY_JOBS)]


def job_of(case: str) -> Job:
    return JOBS[case.partition("/")[0]]


def is_memory(case: str) -> bool:
    return case.endswith(f"/{MEMORY}")


def unit_of(case: str) -> str:
    return "KiB of heap at the peak" if is_memory(case) else job_of(case).unit


def arguments_of(case: str, is_large: bool) -> list[str]:
    job = job_of(case)
    kernel = ["--kernel", KERNELS[0] if is_memory(case) else case.partition("/")[2]] if job.has_kernel else []
    return [*job.arguments.format(size=job.sizes[is_large]).split(), *kernel, "-T", "1"]


def runnable_here(cases: list[str]) -> list[str]:
    has_avx2 = "avx2" in Path("/proc/cpuinfo").read_text().split()
    return [case for case in cases if has_avx2 or not case.endswith("/avx2")]


@lru_cache(maxsize=None)
def made_up(language: str) -> list[bytes]:
    return [word for batch in corpus.batches(language, "shuffled", 2 * ENTRIES, 1, synthetic=True) for word in batch]


def as_lines(words: list[bytes], end: bytes = b"\n") -> bytes:
    return end.join(words) + end


def content_of(name: str, size: int) -> bytes:
    """The lists that options name are the same at either size."""
    if name.partition(".txt")[0] in corpus.DICTIONARIES:
        return as_lines(made_up(name.partition(".")[0])[:size])
    english = made_up("english")
    if name in corpus.LAYOUTS:
        return corpus.laid_out(name, english[:size])
    if name in ("stems.dic", "stems.aff"):
        return corpus.made_up_dictionary(english[:size])[Path(name).suffix]
    recipes: dict[str, Callable[[], bytes]] = {
        "english.json": lambda: json.dumps([word.decode() for word in english[:size]], ensure_ascii=False).encode(),
        "table.txt": lambda: as_lines(english[:size], b"\t12345\n"),
        "capitals.txt": lambda: as_lines([word if place % 4 else word.capitalize() for place, word in enumerate(english[:size])]),
        "repeats.txt": lambda: as_lines(english[:size // 4] * 4),
        "excluded.txt": lambda: as_lines(english[::2]),
        "counts.csv": lambda: as_lines([b"word,count", *(b"%s,%d" % (word, len(word)) for word in english[::2])]),
        "stems.txt": lambda: as_lines([word for word in english if len(word) == 6 and word.isalpha()][:100]),
        "lexicon.txt": lambda: as_lines([word for word in english[:ENTRIES] if len(word) <= 7]),
    }
    return recipes[name]()


def folder_for(scratch: Path, is_large: bool) -> Path:
    return scratch / ("large" if is_large else "small")


def provide(scratch: Path, case: str) -> None:
    """Makes the lists that a case reads, unless they are there."""
    for is_large in (False, True):
        folder = folder_for(scratch, is_large)
        folder.mkdir(exist_ok=True)
        for path in (folder / name for name in re.findall(r"\w+\.[\w.]+", job_of(case).arguments)):
            if path.exists():
                continue
            content = content_of(path.name, ENTRIES * (1 + is_large))
            if path.suffix == ".zst":
                (folder / "uncompressed").write_bytes(content)
                run(["zstd", "-q", folder / "uncompressed", "-o", path])
            else:
                path.write_bytes(gzip.compress(content, compresslevel=6, mtime=0) if path.suffix == ".gz" else
                                 lzma.compress(content) if path.suffix == ".xz" else content)
