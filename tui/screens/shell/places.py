"""The numbered tabs, and which of them shows a given change."""

from typing import NamedTuple

from domain.orders.next_step import next_step
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign


class Place(NamedTuple):
    module: str  # Imported when the tab is first shown.
    page: str


# A tab's key and label are those of the action `tab_<name>`.
TABS = {
    "roster": Place("tui.screens.camp.roster", "RosterTab"),
    "battle": Place("tui.screens.battle.tab", "BattleTab"),
    "injuries": Place("tui.screens.aftermath.injuries", "InjuriesTab"),
    "advances": Place("tui.screens.aftermath.advances", "AdvancesTab"),
    "market": Place("tui.screens.camp.market", "MarketTab"),
    "journal": Place("tui.screens.books.journal", "JournalTab"),
    "season": Place("tui.screens.league.season", "SeasonTab"),
}


def changed_warbands(before: Campaign, after: Campaign) -> list[int]:
    """The warbands, of those that are left, that differ in any way."""
    old = {band.id: band for band in before.warbands}
    fighting = before.battle != after.battle
    return [
        band.id
        for band in after.warbands
        if old.get(band.id) != band
        or before.roster(band.id) != after.roster(band.id)
        or before.graveyard(band.id) != after.graveyard(band.id)
        or (fighting and after.is_fighting(band.id))
    ]


def tab_of_change(before: Campaign, after: Campaign, rules: Rules, warband: int) -> str:
    """Where the player can see what happened to one of the `changed_warbands`."""
    if before.season != after.season:
        return "season"
    if after.is_fighting(warband) or before.is_fighting(warband):
        return "battle"
    was = next((band.aftermath for band in before.warbands if band.id == warband), None)
    if after.warband(warband).aftermath:
        return "injuries" if was else next_step(after, rules, warband).place
    if was:
        return "advances" if after.battles_played == before.battles_played else "roster"
    old = {one.id: one for one in before.roster(warband)}
    points = rules.careers.points
    spent = any(
        one.id in old and one.xp == old[one.id].xp and points(one) != points(old[one.id])
        for one in after.roster(warband)
    )
    return "advances" if spent else "roster"
