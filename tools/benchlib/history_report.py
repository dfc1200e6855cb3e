"""A history as CSV, and as one page with a chart for each case."""

from __future__ import annotations

import csv
from html import escape
from pathlib import Path
from typing import NamedTuple

from .revisions import Commit

STYLE = """
:root{color-scheme:light dark;--page:#f5f3ee;--card:#fff;--ink:#1d2126;--soft:#5d6670;--rule:#e2ded5;--down:#1f7a6d;--up:#b8532f}
@media(prefers-color-scheme:dark){:root{--page:#14171a;--card:#1e2328;--ink:#e9ecef;--soft:#9aa5b0;--rule:#333b43;
--down:#4cc2b1;--up:#ee8f68}}
body{font:15px/1.4 system-ui,sans-serif;color:var(--ink);background:var(--page);max-width:68rem;margin:0 auto;padding:1rem}
h1{font-size:1.6rem;margin:.4rem 0 0}h2{font-size:1.15rem}h3{font-size:1rem;margin:0}a{color:inherit}
p,small{color:var(--soft)}p{margin:.2rem 0 1rem}
main{display:grid;gap:1rem;grid-template-columns:repeat(auto-fill,minmax(min(100%,20rem),1fr))}
section,table{background:var(--card);border:1px solid var(--rule);border-radius:.6rem;padding:.6rem .9rem}
table{width:100%;border-spacing:0}td{padding:.2rem .8rem .2rem 0;vertical-align:top;overflow-wrap:anywhere}
td:nth-child(3){width:36%}td:first-child,td a,time{white-space:nowrap}:target{outline:2px solid var(--soft)}
svg{width:100%;display:block;overflow:visible}text{fill:var(--soft);font-size:11px}line{stroke:var(--rule)}
polyline{fill:none;stroke:var(--soft);stroke-width:1.5}circle{fill:var(--soft)}
.up,.up *{color:var(--up);fill:var(--up)}.down,.down *{color:var(--down);fill:var(--down)}
"""
WIDTH, HEIGHT, LEFT, TOP, BOTTOM = 320, 130, 44, 18, 18
MIN_SPAN = 0.06  # so that a flat line looks flat
MAX_LABELS = 4


class Point(NamedTuple):
    place: int  # among the commits
    value: float
    step: float | None  # the change, if the case steps here


class Series(NamedTuple):
    case: str
    unit: str
    points: list[Point]


class History(NamedTuple):
    title: str
    commits: list[Commit]
    passed_over: dict[int, str]  # why, by place
    series: list[Series]

    def steps(self) -> dict[int, list[tuple[Series, float]]]:
        """By place, the largest first."""
        found: dict[int, list[tuple[Series, float]]] = {}
        for series in self.series:
            for point in series.points:
                if point.step is not None:
                    found.setdefault(point.place, []).append((series, point.step))
        return {place: sorted(found[place], key=lambda step: -step[1]) for place in sorted(found)}


def figure(value: float) -> str:
    return f"{value:.3f}" if value < 10 else f"{value:.1f}" if value < 1000 else f"{value:.0f}"


def as_text(cell: str) -> str:
    """Keeps a spreadsheet from taking it for a formula."""
    return "'" + cell if cell.startswith(("=", "+", "-", "@")) else cell


def write_csv(history: History, path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["commit", "date", "subject", "case", "unit", "value", "step_percent"])
        for series in history.series:
            for place, value, step in series.points:
                commit = history.commits[place]
                writer.writerow([commit.id, commit.date, as_text(commit.subject), series.case, series.unit, figure(value),
                                 "" if step is None else f"{100 * step:.1f}"])


def direction(step: float) -> str:
    return "up" if step > 0 else "down"


def chart(history: History, number: int, links: list[str]) -> str:
    series = history.series[number]
    low, high = (pick(point.value for point in series.points) for pick in (min, max))
    margin = max(0, MIN_SPAN * high - (high - low)) / 2
    low, high = low - margin, high + margin
    labelled = sorted((point for point in series.points if point.step), key=lambda point: -abs(point.step or 0))[:MAX_LABELS]
    line, marks = [], []
    for point in series.points:
        commit = history.commits[point.place]
        x = LEFT + (WIDTH - LEFT) * point.place / max(len(history.commits) - 1, 1)
        y = TOP + (HEIGHT - TOP - BOTTOM) * (high - point.value) / (high - low)
        line.append(f"{x:.1f},{y:.1f}")
        tip = f"<title>{commit.short}: {figure(point.value)}\n{escape(commit.subject)}</title>"
        dot = f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{1.5 if point.step is None else 4}">{tip}</circle>'
        if point.step is not None:
            label = f'<text x="{x:.1f}" y="{y - 7:.1f}" text-anchor="end">{point.step:+.1%}</text>' * (point in labelled)
            dot = f'<a class="{direction(point.step)}" href="{links[point.place]}">{dot}{label}</a>'
        marks.append(dot)
    axes = [f'<line x1="{LEFT}" x2="{WIDTH}" y1="{y}" y2="{y}"/><text x="{LEFT - 6}" y="{y + 4}" text-anchor="end">'
            f"{figure(value)}</text>" for y, value in ((TOP, high), (HEIGHT - BOTTOM, low))]
    return (f'<section id="case-{number}"><h3>{escape(series.case)}</h3><small>{escape(series.unit)}</small>\n'
            f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{escape(series.case)}">{"".join(axes)}'
            f'<text x="{LEFT}" y="{HEIGHT - 2}">{history.commits[0].short}</text>'
            f'<text x="{WIDTH}" y="{HEIGHT - 2}" text-anchor="end">{history.commits[-1].short}</text>\n'
            f'<polyline points="{" ".join(line)}"/>\n{"".join(marks)}</svg></section>\n')


def page(history: History, commit_url: str | None) -> str:
    """Without `commit_url`, a step leads to its commit's row on the page."""
    links = [escape(commit_url.replace("{commit}", commit.id)) if commit_url else f"#{commit.id}" for commit in history.commits]
    steps = history.steps()

    def row(place: int, remark: str, is_target: bool) -> str:
        commit = history.commits[place]
        name = f' id="{commit.id}"' * is_target
        return (f'<tr{name}><td><a href="{links[place]}"><code>{commit.short}</code></a></td><td><time>{commit.date}</time></td>'
                f"<td>{escape(commit.subject)}</td><td>{remark}</td></tr>\n")

    def changes(place: int) -> str:
        return ", ".join(f'<a class="{direction(step)}" href="#case-{history.series.index(series)}">{escape(series.case)} '
                         f"{step:+.1%}</a>" for series, step in steps.get(place, []))

    charts = "".join(chart(history, number, links) for number in range(len(history.series)))
    step_rows = "".join(row(place, changes(place), False) for place in steps)
    commit_rows = "".join(row(place, f"<small>{escape(history.passed_over.get(place, ''))}</small>{changes(place)}", True)
                          for place in range(len(history.commits)))
    return ('<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width,initial-scale=1">\n'
            f"<title>Performance history</title>\n<style>{STYLE}</style>\n<h1>Performance history</h1>\n"
            f"<p>{escape(history.title)}</p>\n<h2>Steps</h2>\n"
            + (f"<table>\n{step_rows}</table>\n" if steps else "<p>No case steps up or down.</p>\n")
            + f"<h2>Cases</h2>\n<main>\n{charts}</main>\n"
            f"<h2>Commits</h2>\n<table>\n{commit_rows}</table>\n</html>\n")
