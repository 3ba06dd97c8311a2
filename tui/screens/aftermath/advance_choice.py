"""Choosing one fighter's advance: every way to spend his points, beside what it would change."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Say, fold, say
from domain.orders.goals import SetGoal
from domain.orders.roster import Spend
from domain.ruleset.counsel import Way
from domain.ruleset.views import Advance
from domain.state.battle import Deed
from tui.actions import Command
from tui.screens.aftermath.advance_preview import changes
from tui.screens.aftermath.advice import GAINS_WIDTH, Counsellor
from tui.screens.parts.card import card_lines
from tui.widgets import glyphs
from tui.widgets.cursor import Cursor, marked, scroll_hint
from tui.widgets.dialogs import Confirm
from tui.widgets.filtered import FilteredPage
from tui.widgets.layout import beside, box
from tui.widgets.lines import Line, Span, fit, line, spread, wrap
from tui.widgets.names import with_short_names
from tui.widgets.page import titled
from tui.widgets.pick import Choice, Pick

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_WIDEST_LIST, _WIDEST_DETAIL = 56, 60
_ONE_COLUMN_BELOW, _CARD_FROM = 72, 120
_ADVISED = 3
_NOTHING = say("ui.nothing_found")


def by_group(advances: list[Advance]) -> list[Advance]:
    """Groups in the rule set's order, and in each the allowed advances first."""
    groups = [advance.group for advance in advances]
    return sorted(advances, key=lambda one: (groups.index(one.group), one.refusal is not None))


class AdvancePage(FilteredPage):
    """Letters narrow the list. Only its own order changes the campaign while it is open."""

    title = titled("keys.tab_advances")
    help = say("advances.choice_help")

    def __init__(self, desk: "Desk", fighter: int, against: int = 0) -> None:
        super().__init__(desk.app)
        self.desk = desk
        self.fighter = desk.campaign.fighter(fighter)
        self.counsellor = Counsellor(desk, self.fighter, against)
        self._all = by_group(desk.rules.careers.advances(self.fighter))
        self._matches = [*self._first(), *self._all]
        allowed = (n for n, advance in enumerate(self._matches) if advance.refusal is None)
        self.cursor = Cursor(lambda: len(self._matches), next(allowed, 0))
        self._top = 0

    def _first(self) -> list[Advance]:
        """The step to his goal, and the best advice, where there is a choice at all."""
        if not self._all[1:]:
            return []
        goal, counsellor = self.fighter.goal, self.counsellor
        way = counsellor.way(goal) if goal else None
        first = []
        for step in way.steps[:1] if isinstance(way, Way) else ():
            group = say("advances.goal", goal=self.desk.rules.counsel.goal_name(goal))
            first.append(Advance(step.deed, group, step.label))
        advised = say("advances.advised")
        first += [one._replace(group=advised) for one, _ in counsellor.advice[:_ADVISED]]
        return [one._replace(refusal=self.desk.refusal(self._order(one.deed))) for one in first]

    @property
    def current(self) -> Advance | None:
        return self._matches[self.cursor.index] if self._matches else None

    def _narrow(self) -> None:
        """The cursor goes to the best match: one that begins so, and then one that is allowed."""
        typed, voice = fold(self.filter.text), self.voice
        self._matches = [
            one
            for one in (self._all if typed else [*self._first(), *self._all])
            if all(word in fold(f"{voice(one.label)} {voice(one.group)}") for word in typed.split())
        ]
        ranks = [
            (not fold(voice(one.label)).startswith(typed), one.refusal is not None, n)
            for n, one in enumerate(self._matches)
        ]
        self.cursor.index = min(ranks)[-1] if ranks else 0

    def _order(self, deed: Deed) -> Spend:
        return Spend(self.desk.warband, self.fighter.id, deed)

    def _refusal(self, advance: Advance) -> Say | None:
        return advance.refusal or self.desk.refusal(self._order(advance.deed))

    def commands(self) -> list[Command]:
        advance = self.current
        onward, back = say("advances.next_group"), say("advances.last_group")
        return [
            self._taking(advance) if advance else Command("choose", self._choose, _NOTHING),
            Command("next", partial(self._to_group, 1), label=onward),
            Command("right", partial(self._to_group, 1), label=onward, shown=False),
            Command("previous", partial(self._to_group, -1), label=back, shown=False),
            Command("left", partial(self._to_group, -1), label=back, shown=False),
            *self.cursor.commands(),
        ]

    def _taking(self, advance: Advance) -> Command:
        """One that he cannot take yet can become his goal."""
        if not advance.refusal:
            label = say("advances.pick_second" if advance.partners else "advances.take")
            return Command("choose", self._choose, self._refusal(advance), label)
        aim = SetGoal(self.desk.warband, self.fighter.id, self._goal(advance.deed))
        is_his = aim.goal == self.fighter.goal or advance.group.id == "advances.goal"
        why = advance.refusal if is_his else self.desk.refusal(aim)
        run = partial(self.app.finish, self, partial(self.desk.give, aim))
        return Command("choose", run, why, say("advances.make_goal"))

    def _goal(self, deed: Deed) -> str:
        return self.desk.rules.counsel.goal_of(self.fighter, deed)

    def _to_group(self, steps: int) -> None:
        groups = [advance.group for advance in self._matches]
        if self.current:
            starts = sorted({groups.index(group) for group in groups})
            here = starts.index(groups.index(self.current.group))
            self.cursor.index = starts[(here + steps) % len(starts)]

    def _choose(self) -> None:
        if (advance := self.current) is None:
            return
        deed = advance.deed
        if not advance.partners:
            self._spend(deed)
            return
        pairs = [(name, replace(deed, mods=(*deed.mods, key))) for key, name in advance.partners]
        choices = [
            Choice(name, pair, refusal=self.desk.refusal(self._order(pair)))
            for name, pair in [*pairs, (say("advances.alone"), deed)]
        ]
        title = say("advances.second", first=advance.label)
        self.app.open(Pick(self.app, title, choices, partial(self._paired, advance), self._preview))

    def _paired(self, advance: Advance, deed: Deed) -> None:
        if deed == advance.deed:
            warning = say("advances.alone_warning", first=advance.label)
            self.app.open(Confirm(self.app, warning, partial(self._spend, deed)))
        else:
            self._spend(deed)

    def _spend(self, deed: Deed) -> None:
        self.app.finish(self, partial(self.desk.give, self._order(deed)))

    def draw(self, width: int, height: int) -> list[Line]:
        voice, points = self.voice, self.desk.rules.careers.points(self.fighter)
        purse = Span(voice("advances.points", count=points) + " ", "good" if points else "dim")
        top = spread(line(" ", Span(self.fighter.name, "title")), purse, width)
        height -= 1
        if width < _ONE_COLUMN_BELOW:
            listed = height // 2
            return [top, *self._list(width, listed), *self._pane(width, height - listed)]
        is_wide = width >= _CARD_FROM
        left = min(width * 3 // 8 if is_wide else width // 2 + 2, _WIDEST_LIST)
        right = min(width * 3 // 8, _WIDEST_DETAIL) if is_wide else width - left
        panes = [(self._list(left, height), left), (self._pane(right, height), right)]
        if rest := width - left - right:
            card = card_lines(voice, self.desk.rules.sheets.card(self.fighter), rest - 4)
            panes.append((box(card, rest, height, self.fighter.name), rest))
        return [top, *beside(*panes)]

    def _list(self, width: int, height: int) -> list[Line]:
        room = width - 4 - GAINS_WIDTH
        search = line(Span(self.voice("ui.type_to_find"), "dim"))
        if self.filter.text:
            search = self.filter.draw(room)
        rows, hint = self._rows(width - 4, height - 3)
        heading = line(fit(search, room), self.counsellor.gains_heading())
        return box([heading, *rows], width, height, note=hint)

    def _pane(self, width: int, height: int) -> list[Line]:
        if (advance := self.current) is None:
            return box([], width, height)
        return box(self._detail(advance, width - 4), width, height, self.voice(advance.label))

    def _rows(self, width: int, height: int) -> tuple[list[Line], str]:
        """The list in view, with a heading over each group, and its scroll hint."""
        if not self._matches:
            return wrap(Span(self.voice(_NOTHING), "dim"), width), ""
        self.cursor.window(height)  # Tells the cursor how long a page is.
        entries: list[int | Say] = []
        for n, advance in enumerate(self._matches):
            is_first = n == 0 or advance.group != self._matches[n - 1].group
            entries += [advance.group, n] if is_first else [n]
        at = entries.index(self.cursor.index)
        self._top = max(min(self._top, at - 1, len(entries) - height), at - height + 1, 0)
        arrows = scroll_hint(self._top, height, len(entries))
        rows = [
            self._row(one, width) if isinstance(one, int) else self.counsellor.heading(one, width)
            for one in entries[self._top : self._top + height]
        ]
        return rows, arrows and f"{arrows} {self.cursor.index + 1}/{len(self._matches)}"

    def _row(self, n: int, width: int) -> Line:
        advance, counsellor = self._matches[n], self.counsellor
        name, deed = self.voice(advance.label), advance.deed
        onward = Span(f" {glyphs.RIGHT}" * bool(self.desk.rules.counsel.leads_to(deed)), "info")
        if counsellor.lacks(deed):
            row = line(Span(f"({name})", "dim"), onward)
        else:
            gains = counsellor.gains(counsellor.after(deed))
            row = line(fit(line(name, onward), width - 2 - GAINS_WIDTH), gains)
        return marked(row, width, n == self.cursor.index)

    def _detail(self, advance: Advance, width: int) -> list[Line]:
        voice, counsellor, deed = self.voice, self.counsellor, advance.deed
        rows = wrap(note, width) if (note := voice.value(advance.note)) else []
        if later := self.desk.rules.counsel.leads_to(deed):
            rows += wrap(Span(voice("advances.leads_to", list=later), "info"), width, indent=2)
        if why := counsellor.lacks(deed) or self._refusal(advance):
            rows += wrap(Span("! " + voice(with_short_names(why)), "warn"), width, indent=2)
        if advance.refusal:
            goal = self._goal(deed)
            way = counsellor.way(goal)
            if not (isinstance(way, Way) and way.steps):
                return rows
            rows += [counsellor.heading(say("advances.the_way"), width)]
            rows += counsellor.way_lines(goal, width)
        return rows + self._preview(deed, width, advance.outlook)

    def _preview(self, deed: Deed, width: int, outlook: tuple[Say, ...] = ()) -> list[Line]:
        desk, order, counsellor = self.desk, self._order(deed), self.counsellor
        rows: list[Line] = []
        if not desk.refusal(order):
            found = desk.cached(
                ("changes", order), partial(changes, order, desk.campaign, desk.rules)
            )
            told = outlook or found
            rows.append(counsellor.heading(say("advances.changes"), width))
            rows += [row for one in told for row in wrap(self.voice.value(one), width, indent=2)]
        title = "advances.chances_then" if counsellor.lacks(deed) else "advances.chances"
        return [
            *rows,
            counsellor.heading(say(title), width),
            *counsellor.exchange_lines(width, counsellor.after(deed)),
            *counsellor.shift_lines(deed, width),
        ]
