"""The adviser's and the planner's figures for one fighter, as lines for a pane."""

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, TypeVar

from domain.core.say import Problem, Say, say
from domain.league.next_opponent import Opponent, next_opponent
from domain.ruleset.counsel import Way
from domain.state.battle import Deed
from domain.state.fighter import Fighter
from domain.warband import adviser
from domain.warband.adviser import Advice, Exchange, Shift
from tui.widgets import glyphs
from tui.widgets.layout import Column, bar, gauge, rule, table
from tui.widgets.lines import Cell, Line, Span, clip, fit, line, spread, width_of, wrap
from tui.widgets.names import with_short_names

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

T = TypeVar("T")
_UNSEEN = 0.0005  # A change that one decimal of a percent would not show.
_LONGEST_GAUGE, _FEWEST_GAUGES = 20, 5
GAINS_WIDTH = 13


def tenths(chance: float) -> str:
    return f"{abs(chance):.1%}"


def gain(old: float, new: float, *, is_better_low: bool = False) -> Span:
    """The change, in points of percent."""
    if abs(new - old) < _UNSEEN:
        return Span(glyphs.DOT, "dim")
    return Span(f"{100 * (new - old):+.1f}", "good" if (new < old) == is_better_low else "bad")


class Counsellor:
    """Measures him against the usual fighter of `against`, or else of the next opponent."""

    def __init__(self, desk: "Desk", fighter: Fighter, against: int = 0) -> None:
        self.desk, self.rules, self.voice = desk, desk.rules, desk.app.voice
        self.fighter, self.against = fighter, against

    def _kept(self, key: Hashable, make: Callable[[], T]) -> T:
        return self.desk.cached(("counsel", self.fighter.id, self.against, key), make)

    @property
    def opponent(self) -> Opponent:
        desk = self.desk
        return desk.cached(
            ("opponent", self.against),
            lambda: next_opponent(desk.campaign, self.rules, desk.warband, self.against),
        )

    @property
    def now(self) -> Exchange:
        foe = self.opponent.fighter
        return self._kept("now", lambda: adviser.exchange(self.rules, self.fighter, foe))

    def lacks(self, deed: Deed) -> Say | None:
        return self._kept(("lacks", deed), lambda: self.rules.counsel.lacks(self.fighter, deed))

    def after(self, deed: Deed) -> Exchange:
        foe = self.opponent.fighter
        return self._kept(deed, lambda: adviser.exchange_after(self.rules, self.fighter, deed, foe))

    @property
    def advice(self) -> list[Advice]:
        """What would better his chances: of what he can take now or, with no points, later."""

        def worth_it() -> list[Advice]:
            ahead = not self.rules.careers.points(self.fighter)
            found = adviser.advise(self.rules, self.fighter, self.opponent.fighter, ahead=ahead)
            return [one for one in found if one.after.lead - self.now.lead >= _UNSEEN]

        return self._kept("advice", worth_it)

    def way(self, goal: str) -> Way | Say:
        """Or why there is none."""

        def planned() -> Way | Say:
            try:
                return self.rules.counsel.plan(self.fighter, goal)
            except Problem as problem:
                return problem.why

        return self._kept(("way", goal), planned)

    def gains(self, after: Exchange) -> Line:
        """Both changes, `GAINS_WIDTH` wide."""
        fells = gain(self.now.fells, after.fells)
        falls = gain(self.now.falls, after.falls, is_better_low=True)
        return line(fit(fells, 6, "right"), fit(falls, GAINS_WIDTH - 6, "right"))

    def gains_heading(self) -> Line:
        fells, falls = (Span(self.voice(f"advances.{one}"), "dim") for one in ("fells", "falls"))
        return line(fit(fells, 6, "right"), fit(falls, GAINS_WIDTH - 6, "right"))

    def heading(self, message: Say, width: int) -> Line:
        return rule(width, Span(self.voice(message), "heading"))

    def exchange_lines(self, width: int, after: Exchange | None = None) -> list[Line]:
        told = with_short_names(self.opponent.told(self.desk.campaign))
        rows = wrap(Span(self.voice(told), "dim"), width)
        size = min(width - (24 if after else 14), _LONGEST_GAUGE)
        for n, (name, role) in enumerate((("fells", "good"), ("falls", "bad"))):
            old, new = self.now[n], (after or self.now)[n]
            label = fit(self.voice(f"advances.{name}"), 7)
            figures = _moved(old, new, (new > old) != bool(n)) if after else line(tenths(old))
            rows.append(line(label, gauge(new, max(size, 3), role), " ", figures))
        return rows

    def shift_lines(self, deed: Deed, width: int) -> list[Line]:
        foe = self.opponent.fighter
        shifts = self._kept(
            ("shifts", deed), lambda: adviser.shifts(self.rules, self.fighter, deed, foe)
        )
        return [
            row
            for one in shifts
            if abs(one.new - one.old) >= _UNSEEN and not self._is_shown(one, deed)
            for row in _pair(self.voice(one.label), _moved(one.old, one.new, one.is_better), width)
        ]

    def _is_shown(self, shift: Shift, deed: Deed) -> bool:
        """His best attack is the exchange's first line."""
        return shift.old in (0, self.now.fells) and shift.new == self.after(deed).fells

    def way_lines(self, goal: str, width: int) -> list[Line]:
        if isinstance(way := self.way(goal), Say):
            return wrap(Span(self.voice(with_short_names(way)), "bad"), width)
        rows: list[Sequence[Cell]] = []
        for step in way.steps:
            is_due = step.xp <= self.fighter.xp
            when = self.voice("advances.now" if is_due else "advances.at_xp", xp=step.xp)
            rows.append([Span(when, "good" if is_due else "figure"), self.voice(step.label)])
        return table([Column(align="right"), Column(flex=True)], rows, width, gap=2) if rows else []

    def overview(self, width: int, height: int) -> list[Line]:
        """How he stands, the way to his goal, and as much advice as there is room for."""
        rows = self.exchange_lines(width)
        if goal := self.fighter.goal:
            title = say("advances.goal", goal=self.rules.counsel.goal_name(goal))
            rows += [[], self.heading(title, width), *self.way_lines(goal, width)]
        if self.advice:
            has_points = self.rules.careers.points(self.fighter)
            title = say("advances.advised" if has_points else "advances.advised_later")
            rows += [
                [],
                line(self.heading(title, width - GAINS_WIDTH - 1), " ", self.gains_heading()),
            ]
            rows += [
                line(fit(self.voice(one.label), width - GAINS_WIDTH), self.gains(after))
                for one, after in self.advice[: max(height - len(rows), 1)]
            ]
        if height - len(rows) > _FEWEST_GAUGES:
            rows += [[], self.heading(say("advances.chances"), width), *self._gauge_lines(width)]
        return rows

    def _gauge_lines(self, width: int) -> list[Line]:
        gauges = self.rules.counsel.gauges(self.fighter, self.opponent.fighter)
        size = min(width // 3, _LONGEST_GAUGE)
        return [
            line(fit(self.voice(label), width - size), bar(chance, size, "bad" if low else "info"))
            for label, chance, low in gauges
            if chance
        ]


def _moved(old: float, new: float, is_better: bool) -> Line:
    if abs(new - old) < _UNSEEN:
        return line(tenths(old))
    role = "figure good" if is_better else "figure bad"
    was = f"{tenths(old)} {glyphs.RIGHT} " if old else ""
    return line(Span(was, "dim"), Span(tenths(new), role))


def _pair(label: str, figures: Line, width: int) -> list[Line]:
    """On one line if they fit."""
    if len(label) + width_of(figures) < width:
        return [spread(label, figures, width)]
    return [clip(label, width), spread("", figures, width)]
