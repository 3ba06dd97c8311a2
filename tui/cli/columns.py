"""Plain text in aligned columns."""

from collections.abc import Sequence

from tui.widgets.lines import cells, fit, text_of

WIDEST = 32


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """The rows, indented. Only the last column is never cut short."""
    widths = [min(max(map(cells, column)), WIDEST) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            ["", *(text_of(fit(*pair)) for pair in zip(row[:-1], widths, strict=False)), row[-1]]
        )
        for row in rows
    ]
