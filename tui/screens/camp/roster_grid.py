"""The roster's grid: as many columns as the width has room for, the least needed left out first."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from data.words.voice import Voice
from tui.screens.camp.fighter_pane import goal_of
from tui.screens.camp.roster_rows import ARMS, NAME, STATES, XP, Key, Row, Sieve
from tui.widgets import glyphs
from tui.widgets.layout import gauge
from tui.widgets.lines import Align, Line, Span, cells, clip, fit, line, spread, width_of

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

LEADER, MARKED, TROUBLE = "*", "+", "!"
_NAME_ROOM, _WORDS_ROOM, _GOAL_ROOM = 12, 11, 24  # What words may claim before figures give way.
_NICE_TO_HAVE = 7  # As a score's `spare`.
_LONGEST_NAME = 28
_GAUGE, _MANY = 5, 5
_SHORTEST_ARMS = 7
_ROOMY, _GAPS = 100, 5  # From this width on, arms stand beside tags and groups stand apart.


class _Column(NamedTuple):
    key: Key
    heading: str
    cells: list[Line]
    group: str
    spare: int = 0
    align: Align = "right"

    @property
    def width(self) -> int:
        return max(cells(self.heading), *map(width_of, self.cells))


class Grid(NamedTuple):
    heading: Line
    lines: dict[int, Line]  # By the fighter's id.


def grid(
    desk: "Desk", rows: Sequence[Row], width: int, sieve: Sieve, marks: Collection[int]
) -> Grid:
    """Laid out for the whole warband, so that no column moves while a filter is typed."""
    voice = desk.app.voice
    longest = max(cells(row.fighter.name) + row.leads for row in rows) + len(MARKED)
    longest = max(longest, cells(voice("roster.name")) + 1)
    tags = [_tags(voice, row) for row in rows]
    arms = min(max(cells(voice.value(row.card.glance.arms[:1])) for row in rows), _WORDS_ROOM)
    last = max(arms, *(width_of(one[:1]) + len(one) - 1 for one in tags), _SHORTEST_ARMS)
    is_roomy = width >= _ROOMY
    margin = 1 + is_roomy
    room = width - min(longest, max(_NAME_ROOM, width // 7)) - last - margin
    whole = max(width_of(one) + len(one) for one in tags) + (arms + _GAPS) * is_roomy
    columns = [*_scores(voice, rows), *_career(desk, rows)]
    wish = max(whole - last, 0)
    columns = _fitting(columns, room, wish, sieve.sort)
    gaps = _gaps(columns, room - wish + _GAPS * is_roomy)
    widths = [column.width for column in columns]
    words = width - sum(widths) - sum(gaps) - margin
    first = min(longest, _LONGEST_NAME, words - last)

    def laid_out(name: Line, figures: Sequence[Line], end: Line) -> Line:
        parts = fit(name, first)
        for column, cell, gap, size in zip(columns, figures, gaps, widths, strict=True):
            parts += line(" " * gap, fit(cell, size, column.align))
        return line(parts, " " * margin, end)

    def heading(key: Key, text: str) -> Line:
        return [Span(text, "heading typed" if key == sieve.sort else "dim")]

    headings = [heading(column.key, column.heading) for column in columns]
    return Grid(
        laid_out(
            heading(NAME, voice("roster.name")),
            headings,
            clip(heading(ARMS, voice("roster.column.arms")), words - first),
        ),
        {
            row.fighter.id: laid_out(
                _name(row, first, is_marked=row.fighter.id in marks),
                [column.cells[n] for column in columns],
                _arms_and_tags(voice, row, tags[n], words - first),
            )
            for n, row in enumerate(rows)
        },
    )


def _scores(voice: Voice, rows: Sequence[Row]) -> Iterator[_Column]:
    """A figure above the warband's usual one is bold, and one below it is faint."""
    for n, first in enumerate(rows[0].scores):
        scores = [row.scores[n] for row in rows]
        values = sorted(-inf if one.value is None else one.value for one in scores)
        if values[-1] == -inf and first.spare:
            continue
        usual, is_words = values[(len(values) - 1) // 2], first.group == "kind"
        shown = []
        for score in scores:
            text = voice.value(score.shown)
            if score.value is None:
                shown.append([Span(glyphs.DOT, "dim")])
            elif is_words or score.value == usual:
                shown.append(clip(text, _WORDS_ROOM))
            else:
                shown.append([Span(text, "figure good" if score.value > usual else "dim")])
        align: Align = "left" if is_words else "right"
        yield _Column(n, voice(first.heading), shown, first.group, first.spare, align)


def _career(desk: "Desk", rows: Sequence[Row]) -> Iterator[_Column]:
    voice = desk.app.voice

    def counted(name: str, counts: list[int], spare: int) -> _Column:
        shown = [line(str(count) if count else Span(glyphs.DOT, "dim")) for count in counts]
        return _Column(name, voice(f"roster.column.{name}"), shown, "record", spare)

    yield counted("battles", [row.fighter.battles for row in rows], 8)
    yield counted("kills", [row.fighter.kills for row in rows], 8)
    yield _Column("gauge", "", [_gauge(row) for row in rows], "xp", _NICE_TO_HAVE)
    yield _Column(XP, voice("roster.column.xp"), [line(str(r.fighter.xp)) for r in rows], "xp")
    if any(row.points for row in rows):
        points = [[Span(f"{glyphs.UP}{r.points}", "figure good")] if r.points else [] for r in rows]
        yield _Column("points", "", points, "xp", align="left")
    if any(row.fighter.goal for row in rows):
        goals = [voice.value(goal_of(desk, row.fighter) or "") for row in rows]
        shown = [clip(Span(goal, "info"), _GOAL_ROOM) for goal in goals]
        yield _Column("goal", voice("keys.set_goal"), shown, "goal", 6, "left")


def _gauge(row: Row) -> Line:
    progress = row.card.progress
    if progress is None or not progress.needed:
        return []
    return gauge(min(progress.done / progress.needed, 1), _GAUGE, "info")


def _fitting(columns: list[_Column], room: int, wish: int, sort: Key | None) -> list[_Column]:
    """The column that it is sorted by is never left out. One attribute alone is not kept.

    Those that are only nice to have also give up the room that arms and tags `wish` for.
    """
    sizes = Counter(column.group for column in columns)
    used = sum(column.width + 1 for column in columns)
    for column in sorted(columns, key=lambda one: (one.key == sort, -one.spare)):
        if used <= room - wish * (column.spare >= _NICE_TO_HAVE and column.key != sort):
            break
        columns.remove(column)
        used -= column.width + 1
    left = Counter(column.group for column in columns)
    lone = {group for group, size in sizes.items() if size >= _MANY and left[group] == 1}
    return [one for one in columns if one.group not in lone or one.key == sort or not one.spare]


def _gaps(columns: Sequence[_Column], room: int) -> list[int]:
    """Groups stand apart if there is room."""
    groups = [column.group for column in columns]
    wide = [1 + (n > 0 and group != groups[n - 1]) for n, group in enumerate(groups)]
    return wide if sum(wide) + sum(one.width for one in columns) <= room else [1] * len(columns)


def _name(row: Row, width: int, *, is_marked: bool) -> Line:
    """The name gives way to its marks, which must always be seen."""
    before = [Span(MARKED, "marked")] if is_marked else []
    after = [Span(LEADER, "key")] if row.leads else []
    role = "marked" if is_marked else "plain" if _takes_field(row) else "dim"
    return line(before, clip(Span(row.fighter.name, role), width - width_of(before + after)), after)


def _takes_field(row: Row) -> bool:
    return row.fighter.is_fit and not row.fighter.benched


def _tags(voice: Voice, row: Row) -> Line:
    """A span for each state but his points, which stand by his XP."""
    return [
        Span(TROUBLE + voice(f"roster.mark.{state}", count=row.fighter.absent), STATES[state])
        for state in row.states
        if state != "points"
    ]


def _arms_and_tags(voice: Voice, row: Row, tags: Line, width: int) -> Line:
    """The arms give way to the tags, and a tag with no room leaves its `!`."""
    arms = voice.value(row.card.glance.arms)
    if cells(arms) > width:
        arms = voice.value(row.card.glance.arms[:1])
    if not tags:
        return clip(arms, width)
    shown = tags[:1]
    for n, tag in enumerate(tags[1:], 2):
        whole = line(shown, " ", tag)
        is_room = width_of(whole) + len(tags) - n <= width
        shown = whole if is_room else line(shown, Span(TROUBLE, tag.role))
    if arms and width - width_of(shown) > min(cells(arms), _SHORTEST_ARMS):
        return spread(arms, shown, min(width, cells(arms) + width_of(shown) + 2))
    return clip(shown, width)
