"""The campaign's warbands: found, turn to, rename, retire or delete one, or say who plays it."""

from functools import partial

from domain.core.say import say, term
from domain.orders.computer import PERSON, STRENGTH_IDS, SetComputer, strength_name
from domain.orders.next_step import next_step
from domain.orders.rounds import Retire
from domain.orders.warbands import Disband, RenameWarband, SetBanner
from domain.state.banners import Banner, banner_of
from domain.state.campaign import Warband
from domain.warband.economy import rating
from tui.actions import Command
from tui.screens.parts.banner import banner
from tui.screens.parts.list_page import ListPage
from tui.screens.shell.open_campaign import Desk
from tui.screens.start.banner_picker import BannerDialog, others_banners
from tui.screens.start.campaigns import CampaignsPage
from tui.screens.start.founding import ask_new_rival, ask_new_warband
from tui.widgets.dialogs import Ask, Confirm
from tui.widgets.layout import Column
from tui.widgets.lines import Cell, Line, Span, line, wrap
from tui.widgets.pick import Choice, Pick

_WIDE = 80


class WarbandsPage(ListPage):
    """It stands in for the tabs while the campaign has no warband."""

    help = say("shell.warbands.help")
    about_lines = 2

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.app)
        self.desk = desk
        self.title = say("shell.warbands.title", campaign=desk.campaign.name)
        if desk.warband:
            self.cursor.index = desk.campaign.warbands.index(desk.band)

    @property
    def current(self) -> Warband:
        return self.desk.campaign.warbands[self.cursor.index]

    @property
    def _is_wide(self) -> bool:
        """Whether there is room for the faction."""
        return self.app.size.width >= _WIDE

    def count(self) -> int:
        return len(self.desk.campaign.warbands)

    def columns(self) -> list[Column]:
        name, faction, *figures = (
            self.voice(f"shell.warbands.{column}")
            for column in ("name", "faction", "fighters", "treasury", "rating", "won")
        )
        return [
            *(
                [Column(name), Column(faction, flex=True)]
                if self._is_wide
                else [Column(name, flex=True)]
            ),
            Column(self.voice("rivals.column")),
            *(Column(title, align="right") for title in figures),
        ]

    def rows(self) -> list[list[Cell]]:
        bands = self.desk.campaign.warbands
        rows = self.desk.cached("warbands", lambda: [self._row(band) for band in bands])
        return rows if self._is_wide else [[name, *rest] for name, _, *rest in rows]

    def _row(self, band: Warband) -> list[Cell]:
        campaign = self.desk.campaign
        results = campaign.results_of(band.id)
        mark = self.voice("rounds.retired_mark") + " " if band.retired else ""
        return [
            line(Span(mark, "dim"), banner(campaign, band.id)),
            self.voice(term("factions", band.faction)) if band.faction else "-",
            self.voice(strength_name(band.computer) if band.computer else say("rivals.person")),
            str(len(campaign.roster(band.id))),
            str(band.treasury),
            str(rating(campaign, self.desk.rules, band.id)),
            f"{sum(result.outcome == 'won' for result in results)}/{len(results)}",
        ]

    def about(self) -> Cell:
        if not self.count():
            return self.voice("shell.warbands.none")
        if self.current.retired:
            return self.voice("league.no.retired", warband=self.current.name)
        if strength := self.current.computer:
            return self.voice("rivals.about", strength=strength_name(strength))
        step = next_step(self.desk.campaign, self.desk.rules, self.current.id)
        return self.voice("shell.next", step=step.text)

    def commands(self) -> list[Command]:
        desk = self.desk
        none = None if self.count() else say("shell.warbands.none")
        kept = none or desk.refusal(Disband(self.current.id))
        return [
            Command("open", self._turn_to, none),
            Command("found_warband", partial(ask_new_warband, desk)),
            Command("add_rival", partial(ask_new_rival, desk), shown=not none),
            Command("played_by", self._ask_player, none, shown=not none),
            self._banner(),
            *self._retiring(),
            Command("rename_entry", self._ask_name, none, shown=not none),
            Command("delete_entry", self._ask_to_delete, kept, shown=not none),
            Command("undo", desk.undo, shown=bool(none)),
            Command("redo", desk.redo, shown=False),
            Command("campaigns", self._campaigns, shown=bool(none)),
            Command("import", desk.shelf.ask_import, shown=bool(none)),
            *self.cursor.commands(),
        ]

    def _retiring(self) -> list[Command]:
        if not self.count():
            return []
        order = Retire(self.current.id, not self.current.retired)
        label = None if order.retired else say("rounds.return")
        return [Command("retire", partial(self.desk.give, order), self.desk.refusal(order), label)]

    def _banner(self) -> Command:
        if not self.count():
            return Command("banner", self._ask_banner, say("shell.warbands.none"), shown=False)
        barred = self.desk.session.why_not(SetBanner(self.current.id, "", ""))
        return Command("banner", self._ask_banner, barred, say("looks.banner.title"))

    def _ask_banner(self) -> None:
        band, campaign = self.current, self.desk.campaign
        flown, others = banner_of(campaign, band.id), others_banners(campaign, band.id)

        def raise_it(chosen: Banner) -> None:
            if chosen != flown:
                self.desk.give(SetBanner(band.id, *chosen))

        self.app.open(BannerDialog(self.app, band.name, flown, others, raise_it))

    def _campaigns(self) -> None:
        self.app.open(CampaignsPage(self.desk.shelf))

    def _turn_to(self) -> None:
        self.desk.view(self.current.id)
        self.desk.show()

    def _ask_player(self) -> None:
        band = self.current

        def hand_over(strength: str) -> None:
            if strength != band.computer:
                self.desk.give(SetComputer(band.id, strength))

        def about(strength: str, width: int) -> list[Line]:
            return wrap(self.voice(f"rivals.plays.{strength or 'person'}"), width)

        choices = [
            Choice(say("rivals.a_person"), PERSON),
            *(Choice(say("rivals.computer", strength=strength_name(s)), s) for s in STRENGTH_IDS),
        ]
        title = say("rivals.who_plays", warband=band.name)
        self.app.open(Pick(self.app, title, choices, hand_over, about))

    def _ask_name(self) -> None:
        band = self.current

        def rename(name: str) -> None:
            self.desk.give(RenameWarband(band.id, name))

        self.app.open(Ask(self.app, say("shell.warbands.rename"), rename, band.name))

    def _ask_to_delete(self) -> None:
        band = self.current
        question = say("shell.warbands.delete", name=band.name)
        self.app.open(Confirm(self.app, question, partial(self.desk.give, Disband(band.id))))
