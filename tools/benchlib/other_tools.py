"""Reading, sorting, de-duplicating, excluding and joining, beside the tools that a user would otherwise reach for.

The list has only the letters a to z. tilesift folds case and accents and the others do not, so on any other list they
would do different jobs. Both sides get the same threads, and each writes only the words, or in a join the words and a count.
They write to a real file, since GNU grep stops at its first match if its output is /dev/null.
"""

from __future__ import annotations

import shlex
import shutil
import subprocess
from typing import NamedTuple

from .ratios import OUTPUT, Target


class Job(NamedTuple):
    title: str
    options: str  # of tilesift
    list: str = "words.txt"
    columns: str = "word"


SORT = Job("Sort words", "--sort word")
UNIQUE = Job("Drop repeated words", "--unique")
EXCLUDE = Job("Exclude a list of words", "--exclude excluded-words.txt")
JOIN = Job("Join a list of counts", "--join counts.csv", columns="word,count")
READ_CSV = Job("Take the words of quoted CSV", "--no-guard", "quoted.csv")
READ_JSON_LINES = Job("Take the words of JSON Lines", "--no-guard", "records.jsonl")
VERSION_OPTIONS = {"zstd": "--version", "igzip": "--version", "sort": "--version", "awk": "-W version", "grep": "--version",
                   "duckdb": "--version"}


def title(job: Job, threads: int) -> str:
    return f"{job.title}, {threads} thread{'s' * (threads > 1)}"


def tilesift(job: Job, threads: int) -> str:
    return f"tilesift score -q -T {threads} {job.list} {job.options} --columns {job.columns} --no-header -o {OUTPUT}"


def beside_unix_tool(job: Job, threads: int, tool: str, command: str) -> Target:
    """The C locale is each tool's fastest."""
    return Target(title(job, threads), tilesift(job, threads), tool, f"LC_ALL=C {command} > {OUTPUT}", None,
                  slow=True, same_output="bytes", in_readme=True)


def duckdb_table(name: str) -> str:
    """Told the layout, DuckDB spends no time on guessing it."""
    return f"read_csv('{name}', columns = {{'word': 'VARCHAR'}}, header = false, auto_detect = false)"


def duckdb(query: str, threads: int) -> str:
    script = f"SET threads = {threads}; SET preserve_insertion_order = false; COPY ({query}) TO '{OUTPUT}' (HEADER false)"
    return f"duckdb -c {shlex.quote(script)}"


def beside_duckdb(job: Job, query: str) -> Target:
    """Unless the job is to sort, DuckDB may write its rows in any order, which is quicker. tilesift keeps the input's."""
    threads = 2
    return Target(title(job, threads), tilesift(job, threads), "DuckDB", duckdb(query, threads), None,
                  program="duckdb", slow=True, same_output="bytes" if job == SORT else "lines in any order")


COMPARISONS = [
    # A quarter of the memory is what tilesift allows itself, and neither then needs a temporary file.
    beside_unix_tool(SORT, 2, "GNU sort", "sort --parallel=2 --buffer-size=25% words.txt"),
    beside_duckdb(SORT, f"SELECT word FROM {duckdb_table('words.txt')} ORDER BY word"),
    beside_unix_tool(UNIQUE, 1, "awk", "awk '!seen[$0]++' words.txt"),
    beside_duckdb(UNIQUE, f"SELECT DISTINCT word FROM {duckdb_table('words.txt')}"),
    beside_unix_tool(EXCLUDE, 1, "grep -vxFf", "grep -vxFf excluded-words.txt words.txt"),
    beside_duckdb(EXCLUDE, f"SELECT word FROM {duckdb_table('words.txt')} AS words "
                           f"ANTI JOIN {duckdb_table('excluded-words.txt')} AS excluded USING (word)"),
    beside_duckdb(JOIN, f"SELECT word, count FROM {duckdb_table('words.txt')} AS words LEFT JOIN "
                        "read_csv('counts.csv', columns = {'word': 'VARCHAR', 'count': 'INTEGER'}, header = true) USING (word)"),
    Target("Count the entries of each different word, 2 threads", f"tilesift stats -T 2 different.txt --by word -o {OUTPUT}",
           "DuckDB", duckdb(f"SELECT word, count(*) FROM {duckdb_table('different.txt')} GROUP BY word ORDER BY word", 2),
           None, program="duckdb", slow=True),
    beside_duckdb(READ_CSV, "SELECT word FROM read_csv('quoted.csv', header = true, all_varchar = true)"),
    beside_duckdb(READ_JSON_LINES, "SELECT word FROM read_ndjson('records.jsonl', columns = {'word': 'VARCHAR'})"),
]


def versions() -> dict[str, str]:
    """The first line that each installed tool prints about itself."""
    return {tool: subprocess.run([tool, *option.split()], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                 stderr=subprocess.STDOUT, text=True, errors="replace").stdout.partition("\n")[0]
            for tool, option in VERSION_OPTIONS.items() if shutil.which(tool)}
