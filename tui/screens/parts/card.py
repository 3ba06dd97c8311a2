"""A fighter's card, as lines for a pane."""

from collections.abc import Sequence

from data.words.voice import Voice
from domain.ruleset.views import Card, Figure, Progress
from tui.widgets.layout import gauge
from tui.widgets.lines import Line, Span, cells, line, styled, width_of, wrap

_LONGEST_BAR, _SHORTEST_BAR = 10, 4


def card_lines(voice: Voice, card: Card, width: int, compact: bool = False) -> list[Line]:
    """The whole card. A compact one gives its figures without where they come from."""
    rows = wrap(Span(voice.value(card.headline), "title"), width) if card.headline else []
    if card.progress:
        rows += progress_lines(voice, card.progress, width)
    stats = [line(Span(voice(name), "dim"), " ", voice.value(value)) for name, value in card.stats]
    rows += packed(stats, width)
    if compact:
        rows += packed([_total(voice, figure) for figure in card.figures], width)
    else:
        rows += [row for figure in card.figures for row in _explained(voice, figure, width)]
    rows += [row for text in card.lines for row in wrap(voice(text), width, indent=2)]
    return rows + warning_lines(voice, card, width)


def warning_lines(voice: Voice, card: Card, width: int) -> list[Line]:
    warnings = (Span("! " + voice(warning), "warn") for warning in card.warnings)
    return [row for warning in warnings for row in wrap(warning, width, indent=2)]


def packed(parts: Sequence[Line], width: int, gap: int = 2, indent: int = 0) -> list[Line]:
    """As many parts to a line as fit. Only one that is longer than a line is broken."""
    rows: list[Line] = []
    for part in parts:
        if rows and width_of(rows[-1]) + gap + width_of(part) <= width:
            rows[-1] = line(rows[-1], " " * gap, part)
        else:
            rows += wrap(line(" " * indent, part) if rows else part, width, indent)
    return rows


def as_many_as_fit(parts: Sequence[Line], between: Span, width: int) -> Line:
    """The first parts, on one line that is shorter than `width`, as a box's edge needs."""
    joined: Line = []
    for part in parts:
        longer = line(joined, between, part) if joined else part
        if joined and width_of(longer) >= width:
            break
        joined = longer
    return joined


def progress_lines(voice: Voice, progress: Progress, width: int) -> list[Line]:
    text = voice(progress.text)
    size = max(min(width - cells(text) - 1, _LONGEST_BAR), _SHORTEST_BAR)
    share = min(progress.done / progress.needed, 1) if progress.needed else 1
    return wrap(line(gauge(share, size, "info"), " ", text), width, indent=size + 1)


def _total(voice: Voice, figure: Figure) -> Line:
    return line(voice(figure.label), " ", Span(str(figure.value), "title"))


def _explained(voice: Voice, figure: Figure, width: int) -> list[Line]:
    """Such as `Parry 7 = 2 base +4 Fighting d8 +1 Block`."""
    parts = [part for part in figure.parts if part.value]
    sources = [
        styled(
            f"{part.value:+} {voice(part.why)}" if n else f"= {part.value} {voice(part.why)}", "dim"
        )
        for n, part in enumerate(parts)
    ]
    return packed([_total(voice, figure), *sources], width, gap=1, indent=2)
