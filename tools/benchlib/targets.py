"""The project's speed targets, and the rows without one that stand beside them. `inputs` makes the files they name."""

from __future__ import annotations

from .ratios import OUTPUT, Target

ONE_THREAD = "tilesift score -T 1 english.txt"
PLAIN_C = "tilesift-plain < english.txt"
UNPACK = "zstd -qt english.txt.zst"
UNPACK_TO_FILE = f"zstd -qd english.txt.zst -o {OUTPUT}"
STATS = "tilesift stats -T 1 english.txt"
DEFAULT_REPORT = "tilesift score -T 1 part.txt"


def report(job: str, options: str, limit: float) -> Target:
    return Target(job, f"{DEFAULT_REPORT} {options}", "the default report", DEFAULT_REPORT, limit)


def short_runs(threads: int) -> str:
    """Each run takes milliseconds, so a thread that is slow to start or to end shows in the sum."""
    return f"for run in $(seq 50); do tilesift score -T {threads} short.txt || exit; done"


ZSTD_TO_FILE = Target("Score a .zst into a file, 2 threads", f"tilesift score -T 2 english.txt.zst -o {OUTPUT}",
                      "zstd -d into a file", UNPACK_TO_FILE, 1.05)
PACKED_TO_FILE = Target("Score a packed list into a file, 2 threads", f"tilesift score -T 2 packed.zst -o {OUTPUT}",
                        "zstd -d into a file", UNPACK_TO_FILE, None)

UNPACKING = [
    Target("Score a .zst, 2 threads", "tilesift score -T 2 english.txt.zst", "zstd -t", UNPACK, 1.05),
    Target("Score a packed list, 2 threads", "tilesift score -T 2 packed.zst", "zstd -t", UNPACK, 0.7),
    ZSTD_TO_FILE,
    PACKED_TO_FILE,
    Target("Score a German .zst, 2 threads", "tilesift score -T 2 --tiles german german.txt.zst", "zstd -t",
           "zstd -qt german.txt.zst", 1.05),
    Target("Score a Catalan .zst, 2 threads", "tilesift score -T 2 --tiles catalan catalan.txt.zst", "zstd -t",
           "zstd -qt catalan.txt.zst", None),
    Target("Score a .gz, 2 threads", "tilesift score -T 2 english.txt.gz", "igzip -t", "igzip -t english.txt.gz", 1.2,
           program="igzip"),
]

SCORING = [
    Target("Score plain text, 1 thread", ONE_THREAD, "plain C", PLAIN_C, 1 / 20, slow=True),
    Target("The same with AVX2", f"{ONE_THREAD} --kernel avx2", "plain C", PLAIN_C, 1 / 16, "avx2", slow=True),
    Target("The same, portable kernel", f"{ONE_THREAD} --kernel portable", "plain C", PLAIN_C, 1 / 8, slow=True),
    Target("Score plain text, 2 threads", "tilesift score -T 2 english.txt", "1 thread", ONE_THREAD, 1 / 1.7),
    Target("Score a short list 50 times, 2 threads", short_runs(2), "1 thread", short_runs(1), None),
    Target("stats, 1 thread", STATS, "wc -l", "wc -l english.txt", 4),
    Target("The top 100", f"{ONE_THREAD} --top 100", "stats", STATS, 1.5),
    Target("Polish", "tilesift score -T 1 --tiles polish polish.txt", "English", ONE_THREAD, 2),
    Target("CRLF", "tilesift score -T 1 crlf.txt", "LF", ONE_THREAD, 1.3),
    Target("A two-column table", "tilesift score -q -T 1 table.txt", "one column", ONE_THREAD, 2),
]

WRITING = [
    Target("Score plain text into a file, 2 threads", f"tilesift score -T 2 english.txt -o {OUTPUT}", "cat into a file",
           f"cat english.txt > {OUTPUT}", None),
    Target("Score into a .gz, 2 threads", f"tilesift score -T 2 part.txt -o {OUTPUT}.gz && mv {OUTPUT}.gz {OUTPUT}",
           "a pipe into igzip -1", f"tilesift score -T 2 part.txt | igzip -1 > {OUTPUT}", 1, program="igzip"),
]

TWO_THREADS = "tilesift score -q -T 2"


def reading(job: str, arguments: str, limit: float | None) -> Target:
    return Target(job, f"{TWO_THREADS} {arguments}", "the same words as lines", f"{TWO_THREADS} part.txt", limit)


READING = [
    reading("Quoted CSV", "quoted.csv", 6),
    reading("Quoted CSV, --keep all", "quoted.csv --keep all", 9),
    reading("CSV with quotes and line ends in its fields", "notes.csv", 8),
    reading("JSON Lines", "records.jsonl", 11),
    reading("JSON Lines with nested records", "nested.jsonl", None),
    reading("A JSON array", "array.json", 9),
    reading("--extract", "marked.txt --extract '>([^<]+)<'", 13),
    Target("Expand and score Hunspell's Polish, 2 threads",
           "tilesift score -q -T 2 --tiles polish polish.dic --affixes polish.aff",
           "unmunch, which only expands", "unmunch polish.dic polish.aff 2>&1", 0.25, program="unmunch", slow=True),
]

REPORTS = [
    report("A length column", "--columns word,score,blanks,status,length", 1.8),
    report("Another order of columns", "--columns line,score,word", 1.8),
    report("An alphagram column", "--columns word,alphagram", 2.2),
    report("A tiles column", "--columns word,tiles,score", 2.2),
    report("A combinations column", "--columns word,combinations", 4.5),
    Target("--keep all", "tilesift score -q -T 1 part-table.txt --keep all", "the same table without",
           "tilesift score -q -T 1 part-table.txt", 1.6),
    report("--to jsonl", "--to jsonl", 2.5),
    Target("--keep all --to jsonl, with a field of numbers", "tilesift score -q -T 1 part-table.txt --keep all --to jsonl",
           "the same as CSV", "tilesift score -q -T 1 part-table.txt --keep all", None),
    report("--match", "--match 'Q?I*'", 1.3),
    report("--lowercase-only", "--lowercase-only", 1.3),
    report("--unique", "--unique", 3.2),
    report("--exclude", "--exclude excluded.txt", 3.2),
    Target("--join", f"{DEFAULT_REPORT} -q --join counts.csv", "--lexicon", f"{DEFAULT_REPORT} -q --lexicon counts.csv", 2),
    report("Sort by score", "--sort score", 3),
    report("Sort by word", "--sort word", 8),
    report("Sort by alphagram", "--sort alphagram", 9),
    report("The top 100 by combinations", "--sort combinations --top 100", 3.5),
    Target("Sort by word, 2 threads", "tilesift score -T 2 part.txt --sort word", "1 thread",
           f"{DEFAULT_REPORT} --sort word", 0.65),
]

POLISH = "tilesift score -T 2 --tiles polish polish-words.txt"
WHOLE_LEXICON = f"{POLISH} --columns word,front_hooks,back_hooks,anagram_count,rank"

QUESTIONS = [
    report("--anagram", "--anagram 'TISANE??'", 1.3),
    report("--has and --lacks", "--has Q --lacks U", 1.3),
    report("--count", "--count AEIOU=5-", 1.5),
    Target("Hooks, anagram counts and ranks, 2 threads", WHOLE_LEXICON, "GNU sort",
           "LC_ALL=C sort --parallel=2 -S 1G polish-words.txt", None),
    Target("stats --json, with its letters", f"{STATS} --json", "stats", STATS, None),
    Target("stats --by length", f"{STATS} --by length", "the default report", ONE_THREAD, None),
]

SORT_DIFFERENT = "tilesift score -T 2 different.txt --sort word"
LARGE_JOBS = {"--unique": "score --unique", "stats --by word": "stats --by word", "Sort by word": "score --sort word"}

DIFFERENT_WORDS = [
    Target("--unique, on different words", "tilesift score -T 2 different.txt --unique", "a sort by word", SORT_DIFFERENT, 1),
    Target("stats --by word", "tilesift stats -T 2 different.txt --by word", "a sort by word", SORT_DIFFERENT, 2.5),
    Target("diff with another edition", "tilesift diff -T 2 different.txt edition.txt 2>&1; [ $? = 1 ]", "a sort by word",
           SORT_DIFFERENT, 1.5),
    Target("--unique in 16 MiB", "tilesift score -T 2 different.txt --unique --memory 16M", "GNU sort -u in 16 MiB",
           "LC_ALL=C sort -u -S 16M --parallel=2 different.txt", 0.4, slow=True),
    *(Target(f"{job}, ten times the words in 256 MiB", f"tilesift {command} -T 2 --memory 256M different-10.txt",
             "the list once, in 26 MiB", f"tilesift {command} -T 2 --memory 26M different.txt", None, slow=True)
      for job, command in LARGE_JOBS.items()),
]

SELFPLAY = "tilesift game selfplay -q -T 1 --games 400 --seed 1 --lexicon lexicon.txt"


def solve_endgames(threads: int) -> str:
    return (f"xargs -r -d '\\n' -n 1 -a endgames.txt tilesift game solve -q -T {threads} --lexicon lexicon.txt --lowercase-only "
            "--position")


DARTS_AND_GAME = [
    Target("List 5 darts, 1 thread", "tilesift darts list -T 1 --darts 5", "plain C", "tilesift-plain 5", 1 / 15, slow=True),
    Target("List 6 darts, 2 threads", "tilesift darts list -T 2 --darts 6", "1 thread",
           "tilesift darts list -T 1 --darts 6", 1 / 1.7),
    Target("Play 400 games, 1 thread", SELFPLAY, "plain C scoring", PLAIN_C, 1, slow=True),
    Target("The same with leave values", f"{SELFPLAY} --leaves leaves.klv2", "by score", SELFPLAY, 1.5),
    Target("Learn from 400 games, 1 thread", "tilesift game learn -q -T 1 --games 400 --lexicon lexicon.txt -o /dev/null",
           "playing them by score", SELFPLAY, None),
    Target("Solve the endgames of 16 games, 1 thread", solve_endgames(1), "400 games of self-play", SELFPLAY, None, slow=True),
    Target("Solve them, 2 threads", solve_endgames(2), "1 thread", solve_endgames(1), 1 / 1.5, slow=True),
    *(Target(f"{job.capitalize()} in 400 games, 1 thread", f"tilesift game {job} -q -T 1 --games 400 --lexicon lexicon.txt",
             "self-play with learned values", f"{SELFPLAY} --strategy learned", 1.5, slow=True)
      for job in ("balance", "playability")),
]

SHARDS = [Target(f"Shard 8/16 of {kind}", f"tilesift score -T 1 --shard 8/16 {name}", "all of it",
                 f"tilesift score -T 1 {name}", None)
          for kind, name in (("plain text", "english.txt"), ("a packed list", "packed.zst"), ("a .zst", "english.txt.zst"))]

TARGETS = [*UNPACKING, *SCORING, *WRITING, *READING, *REPORTS, *QUESTIONS, *DIFFERENT_WORDS, *DARTS_AND_GAME, *SHARDS]
