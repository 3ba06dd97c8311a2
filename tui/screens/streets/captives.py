"""Captives: the warband's own in other hands, and those that it holds."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import BadInput, Say, say
from domain.orders.streets.captives import Exchange, LetGo, NameRansom, PayRansom
from domain.state.fighter import Fighter
from domain.streets import parts, stakes
from domain.streets.errands import options, runners
from domain.streets.story import known_as
from domain.warband.economy import fighter_rating
from tui.actions import Command
from tui.screens.parts.card import card_lines
from tui.screens.shell.league_panels import own_battles_panel, sign
from tui.screens.shell.sectioned_tab import Section
from tui.screens.streets.town_panels import captives_panel, town_panels
from tui.widgets.cursor import Cursor, marked
from tui.widgets.dialogs import Ask
from tui.widgets.layout import beside, box, rule
from tui.widgets.lines import Line, Span, line, spread, wrap
from tui.widgets.names import said
from tui.widgets.panels import BORDER, NARROW, above, stack
from tui.widgets.pick import Choice, Pick

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_LONGEST_SUM = 9
_HEADINGS = 6  # At most so many lines of the list are not captives.


class Captives(Section):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self.cursor = Cursor(lambda: len(self._all))

    @property
    def is_shown(self) -> bool:
        return parts.CAPTIVES in self.desk.campaign.town

    @property
    def _ours(self) -> list[Fighter]:
        return [one for one in self.desk.campaign.listed(self.desk.warband) if one.held_by]

    @property
    def _theirs(self) -> list[Fighter]:
        desk = self.desk
        return [
            one for one in desk.campaign.fighters if one.held_by == desk.warband and not one.dead
        ]

    @property
    def _all(self) -> list[Fighter]:
        return self.desk.cached("captives", lambda: [*self._ours, *self._theirs])

    def commands(self) -> list[Command]:
        if not self._all:
            return []
        return [*self._deals(self._all[self.cursor.index]), *self.cursor.commands()]

    def _deals(self, captive: Fighter) -> list[Command]:
        desk, band = self.desk, self.desk.warband
        swaps = self._swaps(captive)
        refusals = [desk.refusal(order) for _, order in swaps] or [say("evening.captives.no_swap")]
        why = refusals[0] if all(refusals) else None
        exchange = Command("exchange", partial(self._ask_swap, captive), why)
        if captive.warband == band:
            pay = PayRansom(band, captive.id)
            label = say("evening.captives.pay", coins=captive.ransom)
            return [
                Command("pay_ransom", partial(desk.give, pay), desk.refusal(pay), label),
                exchange,
            ]
        let_go = LetGo(band, captive.id)
        return [
            Command("name_ransom", partial(self._ask_ransom, captive), desk.refusal(let_go)),
            exchange,
            Command("let_go", partial(desk.give, let_go), desk.refusal(let_go)),
        ]

    def _swaps(self, captive: Fighter) -> list[tuple[Fighter, Exchange]]:
        """Everyone for whom he might be exchanged."""
        band = self.desk.warband
        if captive.warband == band:
            held = (one for one in self._theirs if one.warband == captive.held_by)
            return [(one, Exchange(band, one.id, captive.id)) for one in held]
        lost = (one for one in self._ours if one.held_by == captive.warband)
        return [(one, Exchange(band, captive.id, one.id)) for one in lost]

    def _ask_swap(self, captive: Fighter) -> None:
        desk = self.desk
        choices = [
            Choice(one.name, order, self._worth(one), desk.refusal(order))
            for one, order in self._swaps(captive)
        ]
        title = say("evening.captives.swap_for", name=captive.name)
        start = next((one.value for one in choices if not one.refusal), None)
        desk.app.open(Pick(desk.app, title, choices, desk.give, start=start))

    def _worth(self, fighter: Fighter) -> Say:
        return say("evening.captives.worth", coins=fighter_rating(self.desk.rules, fighter))

    def _ask_ransom(self, captive: Fighter) -> None:
        desk, most = self.desk, fighter_rating(self.desk.rules, captive)

        def name(text: str) -> None:
            if not text.isdecimal():
                raise BadInput("core.bad_number", answer=text, low=1, high=most)
            if int(text) != captive.ransom:
                desk.give(NameRansom(desk.warband, captive.id, int(text)))

        prompt = say("evening.captives.how_much", name=captive.name, most=most)
        title = say("keys.name_ransom")
        desk.app.open(Ask(desk.app, title, name, str(captive.ransom), prompt, _LONGEST_SUM))

    def draw(self, width: int, height: int) -> list[Line]:
        listed = len(self._list(width, len(self._all) + _HEADINGS)) - 1 + BORDER
        if width < NARROW:
            upper = min(listed, height // 3) if self._all else 0
            return (self._listed(width, upper) if upper else []) + self._told(width, height - upper)
        left = min(width * 2 // 5, 50)
        told = len(self._about(width - left - 4)) + BORDER
        right = above(self._told, told, self._town, width - left, height)
        return beside(
            (above(self._listed, listed, self._others, left, height), left), (right, width - left)
        )

    def _listed(self, width: int, height: int) -> list[Line]:
        return box(self._list(width - 4, height - BORDER), width, height)

    def _others(self, width: int, height: int) -> list[Line]:
        desk, inner = self.desk, width - 4
        return stack(
            [captives_panel(desk, inner), own_battles_panel(desk, inner, desk.warband)],
            width,
            height,
        )

    def _town(self, width: int, height: int) -> list[Line]:
        return stack(town_panels(self.desk, width - 4), width, height)

    def _about(self, width: int) -> list[Line]:
        """The captive under the cursor or, with none, how one is taken."""
        desk, figures = self.desk, self.desk.rules.pack.town
        if self._all:
            captive = self._all[self.cursor.index]
            return desk.cached(("captive", captive.id, width), lambda: self._pane(captive, width))
        rules = say("evening.captives.rules", on=figures.captured_on, count=figures.escapes_after)
        return wrap(desk.app.voice(rules), width)

    def _told(self, width: int, height: int) -> list[Line]:
        title = known_as(self._all[self.cursor.index]) if self._all else ""
        return box(self._about(width - 4), width, height, self.desk.app.voice.value(title))

    def _list(self, width: int, height: int) -> list[Line]:
        voice, rows, at = self.desk.app.voice, list[Line](), 0
        current = self._all[self.cursor.index] if self._all else None
        for side, group in (("ours", self._ours), ("theirs", self._theirs)):
            rows.append(rule(width, Span(voice(f"evening.captives.{side}"), "heading")))
            for one in group:
                at = len(rows) if one == current else at
                other = sign(self.desk.campaign, one.held_by if side == "ours" else one.warband)
                row = spread(line(other, " ", one.name), Span(str(one.ransom), "figure"), width - 2)
                rows.append(marked(row, width, one == current))
            rows += (
                [[]] if group else [line(Span("  " + voice("evening.captives.none"), "dim")), []]
            )
        return rows[max(at - height + 1, 0) :]

    def _pane(self, captive: Fighter, width: int) -> list[Line]:
        desk, voice = self.desk, self.desk.app.voice
        is_ours = captive.warband == desk.warband
        other = desk.campaign.warband(captive.held_by if is_ours else captive.warband)
        state = say(
            "evening.captives.held_by" if is_ours else "evening.captives.taken_from",
            warband=other.name,
            ransom=captive.ransom,
            worth=fighter_rating(desk.rules, captive),
        )
        own = desk.campaign.warband(captive.warband)
        left = max(desk.rules.pack.town.escapes_after - captive.held_for, 0)
        left += not (own.abroad or own.aftermath)  # A round is counted as his warband closes it.
        escapes = "evening.captives.escapes" if left else "evening.captives.escapes_now"
        rows = said(voice, state, width, "warn")
        rows += said(voice, say(escapes, count=left), width)
        for deal in self._deals(captive):
            key = Span(deal.keys[0], "dim" if deal.refusal else "key")
            why = Span(f": {voice(deal.refusal)}", "dim") if deal.refusal else ""
            rows += wrap(line(key, " ", voice(deal.name), why), width, 2)
        for way in self._other_ways(captive) if is_ours else ():
            rows += wrap(line("- ", voice(way)), width, 2)
        card = card_lines(voice, desk.rules.sheets.card(captive), width, compact=True)
        return [*rows, rule(width), *card]

    def _other_ways(self, captive: Fighter) -> Iterator[Say]:
        campaign, rules, band = self.desk.campaign, self.desk.rules, self.desk.warband
        rescuers = [
            (option.trial.success, runner.name)
            for runner in runners(campaign, rules, band)
            for option in options(campaign, rules, runner)
            if (option.errand, option.target) == ("rescue", str(captive.id))
        ]
        if rescuers:
            chance, name = max(rescuers)
            yield say("evening.captives.rescuer", name=name, chance=chance)
        elif parts.ERRANDS in campaign.town:
            yield say("evening.captives.rescue_later")
        if stakes.rescue(campaign, rules, band, captive.held_by):
            yield say("evening.captives.rescue_battle")
