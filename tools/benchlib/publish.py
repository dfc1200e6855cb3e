"""What tools/bench shows: the figures beside their targets, the manual's tables and chart, and the figures as JSON."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path

from . import chart, memory
from .ratios import Result, Target
from .targets import PACKED_TO_FILE, ZSTD_TO_FILE


@dataclass(frozen=True)
class Figures:
    machine: str
    tools: dict[str, str]  # the version of each
    entries: int
    results: list[Result]
    peaks: memory.Peaks | None


def in_words(ratio: float, target: Target) -> str:
    is_speedup = target.same_output is not None or (target.limit is not None and target.limit < 0.6)
    return f"{1 / ratio:.1f}× as fast" if is_speedup else f"{ratio:.2f}× the time"


def markdown(rows: list[list[str]]) -> str:
    heading, *body = (f"| {' | '.join(row)} |\n" for row in rows)
    return heading + "|---" * len(rows[0]) + "|\n" + "".join(body)


def measured_cells(result: Result) -> list[str]:
    return [result.target.job, result.target.against, in_words(result.ratio, result.target)]


def memory_cells(peaks: memory.Peaks) -> list[str]:
    return [memory.NAME, f"{peaks.once} MiB", f"{peaks.ten_times} MiB"]


def whole_table(figures: Figures) -> str:
    rows = [["job", "against", "measured", "target"]]
    for result in figures.results:
        limit = result.target.limit
        target = "" if limit is None else in_words(limit, result.target).split()[0]
        rows.append([*measured_cells(result), target + ("" if result.holds() else " (missed)")])
    if figures.peaks is not None:
        rows.append([*memory_cells(figures.peaks), f"{memory.LIMIT_MIB} MiB, flat{'' if figures.peaks.holds() else ' (missed)'}"])
        missed = "" if figures.peaks.lexicon <= memory.LEXICON_LIMIT_MIB else " (missed)"
        rows.append([memory.LEXICON_NAME, "", f"{figures.peaks.lexicon} MiB", f"{memory.LEXICON_LIMIT_MIB} MiB{missed}"])
    return markdown(rows)


def performance_table(figures: Figures) -> str:
    rows = [["job", "against", "measured"], *map(measured_cells, figures.results)]
    if figures.peaks is not None:
        rows += [memory_cells(figures.peaks), [memory.LEXICON_NAME, "", f"{figures.peaks.lexicon} MiB"]]
    return markdown(rows)


def readme_table(figures: Figures) -> str:
    rows = [["job", "against", "measured"], *(measured_cells(result) for result in figures.results if result.target.in_readme)]
    return markdown(rows if figures.peaks is None else [*rows, memory_cells(figures.peaks)])


def speed_chart(figures: Figures) -> str:
    labels = {ZSTD_TO_FILE: "tilesift score -T 2, the same .zst", PACKED_TO_FILE: "tilesift score -T 2, packed"}
    bars = [(labels[result.target], result.ratio, True) for result in figures.results if result.target in labels]
    return chart.draw(f"Time to write {figures.entries / 1e6:.1f} million entries to a file; less is better",
                      [("zstd -d, which only unpacks", 1.0, False), *bars])


def as_json(figures: Figures) -> str:
    rows = [{**vars(result.target), "ratio": result.ratio, "seconds": result.seconds, "holds": result.holds()}
            for result in figures.results]
    return json.dumps({"machine": figures.machine, "entries": figures.entries, "ratios": rows,
                       "peak_mib": figures.peaks or [], "tools": figures.tools}, indent=2) + "\n"


def write(figures: Figures, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, render in (("ratios.json", as_json), ("ratios.md", performance_table), ("readme-table.md", readme_table),
                         ("speed.svg", speed_chart)):
        (folder / name).write_text(render(figures), encoding="utf-8")
