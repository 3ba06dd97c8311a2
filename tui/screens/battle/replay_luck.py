"""A replay's luck: a chart for each side, and the turning points."""

from itertools import accumulate

from data.words.voice import Voice
from domain.core.say import say
from domain.replay.turns import Replay, TurningPoint
from saves.exporters.luck_words import figure, luck_told, point_told
from tui.widgets import glyphs
from tui.widgets.lines import Line, Span, clip, fit, line, spread, styled
from tui.widgets.names import said

_WIDEST_BAR = 6
_SCALE = 5  # Columns for the figures beside a chart.


def margins(replay: Replay, side: int) -> list[float]:
    """Its successes beyond those expected, by the end of each turn."""
    return list(accumulate(replay.luck(side, [turn]).margin for turn in replay.turns))


def in_view(count: int, at: int, room: int) -> range:
    """As many turns as there is room for, about the one that is shown."""
    first = max(0, min(at - room // 2, count - room))
    return range(first, min(first + room, count))


def _margin(voice: Voice, margin: float) -> Span:
    role = "good" if margin >= 0.05 else "bad" if margin <= -0.05 else "dim"
    return Span(voice(figure(margin, signed=True)), role)


def _reach(replay: Replay) -> float:
    """Both sides are drawn to one scale."""
    return max(1.0, *(abs(one) for side in (1, 2) for one in margins(replay, side)))


def sparklines(voice: Voice, replay: Replay, at: int, width: int) -> list[Line]:
    """A line for each side. The turns that are still to come are faint."""
    if not any(turn.rolls for turn in replay.turns):
        return said(voice, say("replay.luck.no_rolls"), width, "dim")
    room, reach, top = width - _SCALE - 1, _reach(replay), len(glyphs.LEVELS) - 1
    size = max(1, min(room // len(replay.turns), _WIDEST_BAR))
    rows = []
    for side in (1, 2):
        values = margins(replay, side)
        bars = [
            Span(
                glyphs.LEVELS[round((values[n] / reach + 1) * top / 2)] * size,
                f"side{side}" if n <= at else "border",
            )
            for n in in_view(len(values), at, room)
        ]
        rows.append(spread(bars, _margin(voice, values[at]), width))
    return rows


def _ink(height: float, level: int, role: str) -> Span:
    """A bar's part in one row. Blocks grow only upwards, so one that hangs is drawn in reverse."""
    eighths = round(((height if level > 0 else -height) - abs(level) + 1) * 8)
    if eighths <= 0:
        return Span(" ")
    if level > 0 or eighths >= 8:
        return Span(glyphs.LEVELS[min(eighths, 8) - 1], role)
    return Span(glyphs.LEVELS[7 - eighths], f"{role} badge")


def _bars(heights: list[float], half: int, at: int, width: int, role: str) -> list[Line]:
    """Up from the axis for good luck, and down for bad. Heights are in rows."""
    size = max(1, min(width // len(heights), _WIDEST_BAR))
    thick, turns = max(size - 1, 1), in_view(len(heights), at, width)

    def bar(n: int, level: int) -> Line:
        if level == 0:
            text, ink = (glyphs.DOUBLE_ACROSS, "key") if n == at else (glyphs.ACROSS, "border")
            return [Span(text * thick, ink), Span(glyphs.ACROSS * (size - thick), "border")]
        text, ink = _ink(heights[n], level, role if n <= at else "border")
        return [Span(text * thick, ink), Span(" " * (size - thick))]

    return [line(*(bar(n, level) for n in turns)) for level in range(half, -half - 1, -1)]


def chart(voice: Voice, replay: Replay, side: int, at: int, width: int, height: int) -> list[Line]:
    """The side's name, its luck turn by turn, and the whole battle's in words."""
    values, reach, role = margins(replay, side), _reach(replay), f"side{side}"
    words = said(voice, luck_told(replay.luck(side)), width)
    half = max(1, min((height - 5) // 2, 5))
    scale = {0: reach, half: 0.0, 2 * half: -reach}
    heights = [one / reach * half for one in values]
    rows = [
        line(fit(_figure(voice, scale.get(n)), _SCALE, "right"), " ", row)
        for n, row in enumerate(_bars(heights, half, at, width - _SCALE - 1, role))
    ]
    title = spread(Span(replay.names[side - 1], role), _margin(voice, values[at]), width)
    return [title, *rows, *words]


def _figure(voice: Voice, value: float | None) -> Span:
    return Span("" if value is None else voice(figure(value, signed=True)), "dim")


def points(voice: Voice, replay: Replay, chosen: TurningPoint | None, width: int) -> list[Line]:
    rows = []
    for point in replay.turning_points:
        mark = Span("* ", f"side{replay.side_of(point.roll.warband)}")
        row = clip(line(mark, voice(point_told(replay, point))), width)
        rows.append(styled(fit(row, width), "selected") if point == chosen else row)
    return rows or said(voice, say("replay.no.points"), width, "dim")
