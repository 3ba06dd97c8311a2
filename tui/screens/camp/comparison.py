"""Two fighters side by side, figure against figure."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Arg, Say, say
from domain.ruleset.views import Score
from domain.warband.economy import fighter_rating
from tui.actions import Command
from tui.screens.camp.roster_rows import Row, rows_of
from tui.widgets import glyphs
from tui.widgets.layout import beside, rule
from tui.widgets.lines import Align, Line, Span, fit, line, wrap
from tui.widgets.reader import Reader

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_LABEL, _MIDDLE, _WIDEST = 14, 28, 120
_FLANKED = 72  # From this width on, what each has stands beside the figures, and not under them.


class ComparisonPage(Reader):
    """The left one stays, and the arrows take the right one through the roster."""

    help = say("roster.compare.help")

    def __init__(self, desk: "Desk", first: int, second: int) -> None:
        super().__init__(desk.app, say("keys.compare"), self._lines_of)
        self.desk = desk
        self.pair = first, second

    def commands(self) -> list[Command]:
        other, swap = say("roster.compare.other"), say("roster.compare.swap")
        return [
            Command("right", partial(self._step, 1), label=other),
            Command("left", partial(self._step, -1), label=other, shown=False),
            Command("next", self._swap, label=swap),
            Command("back", self.app.back),
            *super().commands(),
        ]

    def _step(self, step: int) -> None:
        first, second = self.pair
        others = [row.fighter.id for row in rows_of(self.desk) if row.fighter.id != first]
        if others:
            at = others.index(second) if second in others else 0
            self.pair = first, others[(at + step) % len(others)]
            self.shown()

    def _swap(self) -> None:
        self.pair = self.pair[1], self.pair[0]
        self.shown()

    def _lines_of(self, width: int) -> list[Line]:
        voice, rows = self.voice, {row.fighter.id: row for row in rows_of(self.desk)}
        if not all(one in rows for one in self.pair):  # Another window has dismissed him.
            return wrap(voice("camp.no_such_fighter"), width)
        left, right = (rows[one] for one in self.pair)
        width = min(width, _WIDEST)
        pairs = zip(self._scores(left), self._scores(right), strict=True)
        figures = [self._versus(a, b) for a, b in pairs if (a.value, b.value) != (None, None)]
        is_flanked = width >= _FLANKED
        gap = _MIDDLE if is_flanked else 2
        side, half = (width - gap) // 2, (width - 2) // 2
        first, second = self._has(left, right, side), self._has(right, left, side)
        heads = self._head(left, half, "left"), self._head(right, half, "right")
        top = [*beside((heads[0], half), (heads[1], half), gap=2), rule(width)]
        if is_flanked:
            return top + beside((first, side), (figures, _MIDDLE), (second, side))
        centred = [fit(one, width, "centre") for one in figures]
        return [*top, *centred, rule(width), *beside((first, side), (second, side), gap=gap)]

    def _head(self, row: Row, width: int, align: Align) -> list[Line]:
        headline = wrap(Span(self.voice.value(row.card.headline), "dim"), width)
        name = [Span(row.fighter.name, "heading")]
        return [fit(one, width, align) for one in (name, *headline)]

    def _scores(self, row: Row) -> list[Score]:
        fighter = row.fighter
        counts = {
            "xp": fighter.xp,
            "battles": fighter.battles,
            "kills": fighter.kills,
            "rating": fighter_rating(self.desk.rules, fighter),
        }
        names = {key: say(f"roster.figure.{key}") for key in counts}
        record = (Score(names[key], names[key], n, n, "record") for key, n in counts.items())
        return [*(score for score in row.scores if score.group != "kind"), *record]

    def _versus(self, left: Score, right: Score) -> Line:
        """Such as `d8 ←  Strength    d6`: the arrow points at the better."""

        def shown(own: Score, other: Score, arrow: str) -> tuple[Span, Span]:
            text = self.voice.value(own.shown) or glyphs.DOT
            if own.value is not None and (other.value is None or own.value > other.value):
                return Span(text, "figure good"), Span(arrow, "good")
            return Span(text, "plain" if own.value == other.value else "dim"), Span(" ")

        a, to_left = shown(left, right, glyphs.LEFT)
        b, to_right = shown(right, left, glyphs.RIGHT)
        side = (_MIDDLE - _LABEL - 4) // 2
        label = fit(self.voice(left.name), _LABEL, "centre")
        return line(fit(a, side, "right"), " ", to_left, label, to_right, " ", fit(b, side))

    def _has(self, row: Row, other: Row, width: int) -> list[Line]:
        """His skills, gear and the like. What the other lacks stands out, with a plus."""
        theirs = [item for text in other.card.lines for item in _items(text)]
        lines = []
        for text in row.card.lines:
            own = [self.voice.value(item) for item in _items(text) if item not in theirs]
            if not _items(text):
                lines += wrap(self.voice(text), width, 2)
                continue
            lead = self.voice(Say(text.id, {**text.args, "list": ()}))
            parts = line(Span(lead, "dim"))
            for n, item in enumerate(map(self.voice.value, _items(text))):
                parts += line(", " if n else "", Span(f"+{item}", "good") if item in own else item)
            lines += wrap(parts, width, 2)
        return lines


def _items(text: Say) -> tuple[Arg, ...]:
    """What a line of a card lists, if it is a list."""
    items = text.args.get("list", ())
    return items if isinstance(items, tuple) else ()
