"""The next round: how it is paired, who is away, and the pairings to look over before it begins."""

from dataclasses import replace
from functools import partial

from domain.core.say import Refusal, say, term
from domain.league.pairing import BYE, finale, meetings, with_missions
from domain.league.rounds import in_the_league, rounds_of
from domain.orders.rounds import NewRound
from domain.state.record import Method, Pairing
from saves.disk.errors import Stale
from tui.actions import Command
from tui.screens.battle.stake import mission_choices
from tui.screens.parts.list_page import ListPage
from tui.screens.shell.league_panels import flagged
from tui.screens.shell.open_campaign import Desk
from tui.widgets.dialogs import Confirm
from tui.widgets.layout import Column
from tui.widgets.lines import Cell, Span, line
from tui.widgets.panels import NARROW
from tui.widgets.pick import Choice, Pick, PickMany

_METHODS: tuple[Method, ...] = ("round_robin", "swiss", "by_hand")


def ask_new_round(desk: Desk) -> None:
    if len(in_the_league(desk.campaign)) < 2:
        raise Refusal("league.no.too_few")
    if last := finale(desk.campaign, desk.rules):
        a, b = (desk.campaign.warband(band).name for band in last.warbands)
        question = say("town_map.begin_finale", warband=a, opponent=b)
        begin = partial(desk.give, NewRound(0, (last,), 0, "finale"))
        desk.app.open(Confirm(desk.app, question, begin))
        return
    choices = [Choice(say(f"rounds.method.{m}"), m, say(f"rounds.way.{m}")) for m in _METHODS]
    usual = (one.method for one in reversed(rounds_of(desk.campaign)) if one.method in _METHODS[:2])
    chosen, title = partial(_ask_absent, desk), say("keys.new_round")
    desk.app.open(Pick(desk.app, title, choices, chosen, start=next(usual, None)))


def _ask_absent(desk: Desk, method: Method) -> None:
    def preview(absent: list[int]) -> None:
        desk.app.open(DraftPage(desk, _drafted(desk, method, absent)))

    choices = [Choice(band.name, band.id) for band in in_the_league(desk.campaign)]
    desk.app.open(PickMany(desk.app, say("rounds.who_is_absent"), choices, preview))


def _drafted(desk: Desk, method: Method, absent: list[int]) -> NewRound:
    if method != "by_hand":
        from saves.play.rounds import next_round  # It loads networkx.

        return next_round(desk.campaign, desk.rules, method, absent)
    present = [band.id for band in in_the_league(desk.campaign) if band.id not in absent]
    if len(present) < 2:
        raise Refusal("league.no.too_few")
    pairs = zip(present[::2], present[1::2], strict=False)
    bye = present[-1] if len(present) % 2 else 0
    return NewRound(0, with_missions(desk.campaign, desk.rules, pairs), bye)


class DraftPage(ListPage):
    help = say("rounds.draft.help")

    def __init__(self, desk: Desk, draft: NewRound) -> None:
        super().__init__(desk.app)
        self.desk, self.draft, self._first_draft = desk, draft, draft
        self._number = len(rounds_of(desk.campaign)) + 1
        self.title = say("rounds.draft.title", round=self._number)

    @property
    def unsaved(self) -> bool:
        return self.draft != self._first_draft

    def count(self) -> int:
        return len(self.draft.pairings)

    def columns(self) -> list[Column]:
        a, b, mission = (
            self.voice(f"season.column.{one}") for one in ("warband", "opponent", "mission")
        )
        missions = [] if self._is_narrow else [Column(mission)]
        return [Column(a, flex=True), Column(b, flex=True), *missions, Column()]

    @property
    def _is_narrow(self) -> bool:
        """Then a pair's mission is told under the list."""
        return self.app.size.width < NARROW

    def _mission(self, pairing: Pairing) -> str:
        return self.voice(term("missions", pairing.mission))

    def _called(self, warband: int) -> str:
        return self.desk.campaign.warband(warband).name

    def _have_met(self, a: int, b: int) -> bool:
        met = self.desk.cached("meetings", lambda: meetings(self.desk.campaign))
        return met[min(a, b), max(a, b)] > 0

    def rows(self) -> list[list[Cell]]:
        again = Span(self.voice("rounds.draft.rematch"), "warn")
        return [
            [
                *(flagged(self.desk.campaign, band) for band in one.warbands),
                *([] if self._is_narrow else [self._mission(one)]),
                again if self._have_met(*one.warbands) else "",
            ]
            for one in self.draft.pairings
        ]

    def about(self) -> Cell:
        if not (self._is_narrow and self.count()):
            return self._left_out()
        mission = self._mission(self.draft.pairings[self.cursor.index])
        return line(Span(f"{mission}. ", "info"), self._left_out())

    def _left_out(self) -> Cell:
        bye, voice = self.draft.bye, self.voice
        named = {bye, *(band for one in self.draft.pairings for band in one.warbands)}
        absent = tuple(b.name for b in in_the_league(self.desk.campaign) if b.id not in named)
        told = "rounds.draft.bye_again" if self._have_met(BYE, bye) else "rounds.draft.bye"
        parts = [voice(told, warband=self._called(bye))] if bye else []
        parts += [voice("rounds.draft.absent", names=absent)] if absent else []
        return " ".join(parts) or voice("rounds.draft.everyone")

    def commands(self) -> list[Command]:
        return [
            Command("done", self._begin, label=say("rounds.draft.begin")),
            Command("pair_first", partial(self._ask_warband, 0)),
            Command("pair_second", partial(self._ask_warband, 1)),
            Command("pair_mission", self._ask_mission),
            Command("back", self._leave),
            *self.cursor.commands(),
        ]

    def _leave(self) -> None:
        if self.unsaved:
            self.app.open(Confirm(self.app, say("ui.discard"), self.app.back))
        else:
            self.app.back()

    def _begin(self) -> None:
        if len(rounds_of(self.desk.campaign)) + 1 != self._number:
            raise Stale
        self.app.finish(self, partial(self.desk.give, self.draft))

    def _ask_warband(self, side: int) -> None:
        old = self.draft.pairings[self.cursor.index].warbands[side]

        def swap(new: int) -> None:
            if new == old:
                return
            draft, to = self.draft, {old: new, new: old}
            pairings = tuple(
                replace(one, warbands=(to.get(a, a), to.get(b, b)))
                for one in draft.pairings
                for a, b in [one.warbands]
            )
            self.draft = NewRound(0, pairings, to.get(draft.bye, draft.bye))

        choices = [Choice(band.name, band.id) for band in in_the_league(self.desk.campaign)]
        title = say("rounds.draft.swap", warband=self._called(old))
        self.app.open(Pick(self.app, title, choices, swap, start=old))

    def _ask_mission(self) -> None:
        own = self.draft.pairings[self.cursor.index]

        def choose(mission: str) -> None:
            changed = replace(own, mission=mission)
            pairings = tuple(changed if one is own else one for one in self.draft.pairings)
            self.draft = replace(self.draft, pairings=pairings)

        choices = mission_choices(self.desk)
        self.app.open(Pick(self.app, say("keys.pair_mission"), choices, choose, start=own.mission))
