"""Choosing one fighter's advance: every way to spend his points, beside what it would change."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Say, fold, say
from domain.orders.roster import Spend
from domain.ruleset.views import Advance
from domain.state.battle import Deed
from tui.actions import Command
from tui.screens.aftermath.advance_preview import changes
from tui.widgets.cursor import Cursor, marked, scroll_hint
from tui.widgets.dialogs import Confirm
from tui.widgets.filtered import FilteredPage
from tui.widgets.layout import beside, box, rule
from tui.widgets.lines import Line, Span, clip, line, spread, wrap
from tui.widgets.names import with_short_names
from tui.widgets.page import titled
from tui.widgets.pick import Choice, Pick

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_WIDEST_LIST = 56


def by_group(advances: list[Advance]) -> list[Advance]:
    """Groups in the rule set's order, and in each the allowed advances first."""
    groups = [advance.group for advance in advances]
    return sorted(advances, key=lambda one: (groups.index(one.group), one.refusal is not None))


class AdvancePage(FilteredPage):
    """Letters narrow the list. Only its own order changes the campaign while it is open."""

    title = titled("keys.tab_advances")
    help = say("aftermath.advances.choice_help")

    def __init__(self, desk: "Desk", fighter: int) -> None:
        super().__init__(desk.app)
        self.desk = desk
        self.fighter = desk.campaign.fighter(fighter)
        self._all = self._matches = by_group(desk.rules.careers.advances(self.fighter))
        allowed = (n for n, advance in enumerate(self._all) if advance.refusal is None)
        self.cursor = Cursor(lambda: len(self._matches), next(allowed, 0))
        self._top = 0

    @property
    def current(self) -> Advance | None:
        return self._matches[self.cursor.index] if self._matches else None

    def _narrow(self) -> None:
        """The cursor goes to the best match: one that begins so, and then one that is allowed."""
        typed, voice = fold(self.filter.text), self.voice
        self._matches = [
            one
            for one in self._all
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
        why = self._refusal(advance) if advance else say("ui.nothing_found")
        label = "pick_second" if advance and advance.partners else "take"
        onward, back = say("aftermath.advances.next_group"), say("aftermath.advances.last_group")
        return [
            Command("choose", self._choose, why, say(f"aftermath.advances.{label}")),
            Command("next", partial(self._to_group, 1), label=onward),
            Command("right", partial(self._to_group, 1), label=onward, shown=False),
            Command("previous", partial(self._to_group, -1), label=back, shown=False),
            Command("left", partial(self._to_group, -1), label=back, shown=False),
            *self.cursor.commands(),
        ]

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
            for name, pair in [*pairs, (say("aftermath.advances.alone"), deed)]
        ]
        title = say("aftermath.advances.second", first=advance.label)
        self.app.open(Pick(self.app, title, choices, partial(self._paired, advance), self._preview))

    def _paired(self, advance: Advance, deed: Deed) -> None:
        if deed == advance.deed:
            warning = say("aftermath.advances.alone_warning", first=advance.label)
            self.app.open(Confirm(self.app, warning, partial(self._spend, deed)))
        else:
            self._spend(deed)

    def _spend(self, deed: Deed) -> None:
        self.app.finish(self, partial(self.desk.give, self._order(deed)))

    def draw(self, width: int, height: int) -> list[Line]:
        voice, advance = self.voice, self.current
        left = min(width // 2, _WIDEST_LIST)
        right = width - left
        points = self.desk.rules.careers.points(self.fighter)
        purse = Span(voice("aftermath.advances.points", count=points) + " ", "title")
        search = line(Span(voice("ui.type_to_find"), "dim"))
        if self.filter.text:
            search = self.filter.draw(left - 4)
        rows, hint = self._rows(left - 4, height - 4)
        detail = self._detail(advance, right - 4) if advance else []
        panes = beside(
            (box([search, *rows], left, height - 1, note=hint), left),
            (box(detail, right, height - 1, voice(advance.label) if advance else ""), right),
        )
        return [spread(line(" ", Span(self.fighter.name, "title")), purse, width), *panes]

    def _rows(self, width: int, height: int) -> tuple[list[Line], str]:
        """The list in view, with a heading over each group, and its scroll hint."""
        if not self._matches:
            return [line(Span(self.voice("ui.nothing_found"), "dim"))], ""
        self.cursor.window(height)  # Tells the cursor how long a page is.
        rows: list[Line] = []
        at = 0
        for n, advance in enumerate(self._matches):
            if n == 0 or advance.group != self._matches[n - 1].group:
                rows.append(rule(width, Span(self.voice(advance.group), "title")))
            at = len(rows) if n == self.cursor.index else at
            name = self.voice(advance.label)
            label = Span(f"({name})", "dim") if advance.refusal else Span(name)
            rows.append(marked(clip(label, width - 2), width, n == self.cursor.index))
        self._top = max(min(self._top, at - 1, len(rows) - height), at - height + 1, 0)
        arrows = scroll_hint(self._top, height, len(rows))
        hint = arrows and f"{arrows} {self.cursor.index + 1}/{len(self._matches)}"
        return rows[self._top : self._top + height], hint

    def _detail(self, advance: Advance, width: int) -> list[Line]:
        voice = self.voice
        rows = wrap(Span(voice(advance.group), "dim"), width)
        if note := voice.value(advance.note):
            rows += wrap(note, width)
        rows.append([])
        if why := self._refusal(advance):
            return rows + wrap(Span("! " + voice(with_short_names(why)), "bad"), width, indent=2)
        return rows + self._preview(advance.deed, width, advance.outlook)

    def _preview(self, deed: Deed, width: int, outlook: tuple[Say, ...] = ()) -> list[Line]:
        desk, order = self.desk, self._order(deed)
        if desk.refusal(order):
            return []
        found = desk.cached(("changes", order), lambda: changes(order, desk.campaign, desk.rules))
        told = outlook or found
        rows = [row for change in told for row in wrap(self.voice.value(change), width, indent=2)]
        return [line(Span(self.voice("aftermath.advances.changes"), "title")), *rows]
