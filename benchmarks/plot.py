"""Draws the headline figures as an SVG bar chart that suits both light and dark pages."""

from collections.abc import Iterator
from html import escape

from benchmarks.report import ROWS, Results, number
from benchmarks.servers import SERVERS, Rejoinder

_PLOTTED = ("website_cpu", "paced_cpu", "first_token", "idle")
_MARGIN, _LINE, _LABEL, _BAR, _WIDTH = 16, 22, 150, 460, 690


def plot(results: Results) -> str:
    lines = list(_lines(results))
    height = 2 * _MARGIN + _LINE * len(lines)
    placed = (
        f'<g transform="translate({_MARGIN} {_MARGIN + _LINE * index})">{line}</g>'
        for index, line in enumerate(lines)
        if line
    )
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}"'
            ' font-family="sans-serif" font-size="13" fill="#1f2328">',
            "<title>Each server's cost; shorter is better</title>",
            '<rect width="100%" height="100%" fill="#fff"/>',
            *placed,
            "</svg>\n",
        ]
    )


def _lines(results: Results) -> Iterator[str]:
    panels = [row for row in ROWS if row.figure in _PLOTTED and row.among(results)]
    for index, row in enumerate(panels):
        if index:
            yield ""
        yield f'<text y="13" font-weight="bold">{escape(row.title)}</text>'
        figures = row.among(results)
        for name, value in figures.items():
            server, length = SERVERS[name], _BAR * value / max(figures.values())
            colour = "#2563eb" if issubclass(server, Rejoinder) else "#9ca3af"
            yield (
                f'<text y="13">{escape(server.title)}</text>'
                f'<rect x="{_LABEL}" width="{length:.1f}" height="16" fill="{colour}"/>'
                f'<text x="{_LABEL + length + 6:.1f}" y="13">{number(value)}</text>'
            )
