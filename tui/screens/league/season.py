"""The season: how far it has come, its ending, and the seasons before it."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Refusal, Say, say
from domain.league.rounds import rounds_of
from domain.league.season import is_played_out, most_played
from domain.orders.camp import in_camp
from domain.orders.season import EndSeason
from tui.actions import Command
from tui.screens.league.fixtures import Battles, Rounds
from tui.screens.league.season_honours import honours
from tui.screens.league.season_sections import Chart, Honours, Viewed
from tui.screens.league.standings import CrossTable, Standings
from tui.screens.shell.league_panels import present_season
from tui.screens.shell.sectioned_tab import SectionedTab
from tui.widgets.dialogs import Confirm
from tui.widgets.layout import gauge
from tui.widgets.lines import Line, Span, clip, line, width_of
from tui.widgets.page import titled
from tui.widgets.pick import Choice, Pick
from tui.widgets.reader import Reader

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_GAUGE = 16


def end_season(desk: "Desk") -> None:
    desk.rivals.finish()
    desk.give(EndSeason(0))
    ended = desk.campaign.seasons[-1]
    text = partial(honours, desk, ended)
    desk.app.open(Reader(desk.app, say("season.closing", season=ended.number), text))


class SeasonScreen(SectionedTab):
    title = titled("keys.tab_season")
    help = say("season.help")

    def __init__(self, desk: "Desk") -> None:
        self.viewed = viewed = Viewed(desk)
        sections = {
            "standings": Standings(viewed),
            "round": Rounds(viewed),
            "battles": Battles(viewed),
            "cross": CrossTable(viewed),
            "chart": Chart(viewed),
            "honours": Honours(viewed),
        }
        super().__init__(desk, "season", sections)

    def heading(self, width: int) -> list[Line]:
        desk, voice, season = self.desk, self.voice, self.viewed.season
        name = line(" ", Span(voice("season.name", season=season.number), "heading"), "  ")
        if self.viewed.is_past:
            names = tuple(row.name for row in season.champions)
            return [clip(line(name, voice("season.over", names=names)), width)]
        played, needed = most_played(desk.campaign), desk.rules.pack.economy.season_battles
        rounds = sum(one.method != "finale" for one in rounds_of(desk.campaign))
        told, played = ("rounds.progress", rounds) if rounds else ("season.progress", played)
        text = line("  ", voice(told, played=played, needed=needed))
        size = max(min(width - width_of(name + text), _GAUGE), _GAUGE // 4)
        return [clip(line(name, gauge(min(played / max(needed, 1), 1), size, "info"), text), width)]

    def shared_commands(self) -> list[Command]:
        desk = self.desk
        first = None if desk.campaign.seasons else say("season.no_past")
        past = say("season.viewing_past") if self.viewed.is_past else None
        return [
            Command(
                "end_season",
                self._ask_to_end,
                past or desk.cached("why not end", self._why_not_end),
            ),
            Command("league_settings", partial(desk.open, "league_settings")),
            Command("seasons", self._pick_season, first),
        ]

    def _why_not_end(self) -> Say | None:
        """Not by playing the order, which would close every warband's round to draw a footer."""
        desk = self.desk
        if why := desk.session.why_not(EndSeason(0)):
            return why
        try:
            for band in desk.campaign.warbands:
                in_camp(desk.campaign, band.id)
        except Refusal as refused:
            return refused.why
        return None if present_season(desk).champions else say("season.nothing_played")

    def _ask_to_end(self) -> None:
        campaign, rules = self.desk.campaign, self.desk.rules
        if is_played_out(campaign, rules):
            self._end()
            return
        needed = rules.pack.economy.season_battles
        question = say("season.end_early", played=most_played(campaign), needed=needed)
        if rounds := rounds_of(campaign):
            question = say("rounds.end_early", played=len(rounds), needed=needed)
        self.app.open(Confirm(self.app, question, self._end))

    def _end(self) -> None:
        end_season(self.desk)
        self.viewed.turn_to(0)

    def _pick_season(self) -> None:
        campaign = self.desk.campaign
        choices = [Choice(say("season.name", season=campaign.season), 0, say("season.present"))]
        for past in reversed(campaign.seasons):
            note = say("season.over", names=tuple(row.name for row in past.champions))
            choices.append(Choice(say("season.name", season=past.number), past.number, note))
        start = 0 if self.viewed.is_past else campaign.seasons[-1].number
        title = say("keys.seasons")
        self.app.open(Pick(self.app, title, choices, self.viewed.turn_to, start=start))


SeasonTab = SeasonScreen  # Its released name.
