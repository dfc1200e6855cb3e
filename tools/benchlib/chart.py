"""The README's chart: how long the main job takes, beside unpacking alone."""

from __future__ import annotations

from html import escape

STYLE = ("text{font:15px system-ui,sans-serif;fill:#1d2126}.page{fill:#fff}.own{fill:#1f7a6d}.other{fill:#9aa5b0}"
         "@media(prefers-color-scheme:dark){text{fill:#e9ecef}.page{fill:#14171a}.own{fill:#4cc2b1}.other{fill:#5d6670}}")
WIDTH, LABELS, FIGURES, ROW, TOP = 720, 290, 70, 32, 44


def draw(title: str, bars: list[tuple[str, float, bool]]) -> str:
    """Each bar is a label, a time relative to the yardstick's, and whether it is tilesift's."""
    height = TOP + ROW * len(bars) + 8
    scale = (WIDTH - LABELS - FIGURES) / max(value for _, value, _ in bars)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}">',
             f"<title>{escape(title)}</title><style>{STYLE}</style>", '<rect class="page" width="100%" height="100%" rx="8"/>',
             f'<text x="14" y="27" style="font-weight:600">{escape(title)}</text>']
    for row, (label, value, own) in enumerate(bars):
        y = TOP + ROW * row
        parts.append(f'<text x="14" y="{y + 16}">{escape(label)}</text>'
                     f'<rect class="{"own" if own else "other"}" x="{LABELS}" y="{y}" width="{value * scale:.1f}" height="22"/>'
                     f'<text x="{LABELS + value * scale + 8:.1f}" y="{y + 16}">{value:.2f}×</text>')
    return "\n".join([*parts, "</svg>\n"])
