"""Where the player can go from any tab, and which tab shows a given change.

The pages stand on the shell, so it knows them by name only, and imports each on first use.
"""

from importlib import import_module
from typing import NamedTuple

from domain.orders.next_step import next_step
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign


class Place(NamedTuple):
    module: str
    page: str  # Called with the desk: a class of page, or a function that opens one.

    def __call__(self, *arguments: object) -> object:
        return getattr(import_module(self.module), self.page)(*arguments)


# A tab's key and label are those of the action `tab_<name>`.
TABS = {
    "roster": Place("tui.screens.camp.roster", "RosterScreen"),
    "battle": Place("tui.screens.battle.tab", "BattleScreen"),
    "injuries": Place("tui.screens.aftermath.injuries", "InjuriesScreen"),
    "advances": Place("tui.screens.aftermath.advances", "AdvancesScreen"),
    "market": Place("tui.screens.camp.market", "MarketScreen"),
    "journal": Place("tui.screens.books.journal", "JournalScreen"),
    "season": Place("tui.screens.league.season", "SeasonScreen"),
    "town": Place("tui.screens.streets.tab", "TownScreen"),
}
PAGES = {
    "warbands": Place("tui.screens.league.warbands", "WarbandsPage"),
    "record": Place("tui.screens.league.record", "RecordPage"),
    "record_preview": Place("tui.screens.league.record_preview", "PreviewPage"),
    "replay": Place("tui.screens.battle.replay", "ReplayPage"),
    "rulebook": Place("tui.screens.books.rulebook", "RulebookPage"),
    "options": Place("tui.screens.referee.options", "OptionsPage"),
    "inbox": Place("tui.screens.league.inbox", "InboxPage"),
    "inbox_if_news": Place("tui.screens.league.inbox", "open_if_news"),
    "new_round": Place("tui.screens.league.new_round", "ask_new_round"),
    "end_season": Place("tui.screens.league.season", "end_season"),
    "league_settings": Place("tui.screens.league.settings", "SettingsPage"),
    "whose_undo": Place("tui.screens.league.whose_undo", "WhoseUndo"),
    "goal": Place("tui.screens.aftermath.goals", "choose_goal"),
    "name_forms": Place("tui.screens.camp.name_forms", "edit_name_forms"),
    "house_rules": Place("tui.screens.referee.house_rules", "HouseRulesPage"),
    "correct": Place("tui.screens.referee.corrections", "choose_correction"),
    "correct_fighter": Place("tui.screens.referee.corrections", "correct_fighter"),
    "export": Place("tui.screens.transfer.exporting", "ExportPage"),
    "order_line": Place("tui.screens.by_post.order_line", "open_orders"),
    "turn_report": Place("tui.screens.by_post.menus", "send_report"),
    "guests": Place("tui.screens.hosting.guests", "GuestsPage"),
    "own_keys": Place("tui.screens.hosting.own_keys", "OwnKeysPage"),
    "say_a_line": Place("tui.screens.hosting.a_line", "ask_line"),
    "found_warband": Place("tui.screens.start.founding", "ask_new_warband"),
    "standing": Place("tui.screens.by_post.menus", "instruct"),
}
# These are called with the shelf, since they need no open campaign.
CAMPAIGNS = Place("tui.screens.start.campaigns", "CampaignsPage")
BACKUPS = Place("tui.screens.start.backups", "show_backups")
IMPORTER = Place("tui.screens.transfer.importing", "Importer")


def tabs_of(campaign: Campaign) -> list[str]:
    return [tab for tab in TABS if tab != "town" or campaign.town]


def changed_warbands(before: Campaign, after: Campaign) -> list[int]:
    """The warbands, of those that are left, that differ in any way."""
    old = {band.id: band for band in before.warbands}
    return [
        band.id
        for band in after.warbands
        if old.get(band.id) != band
        or before.roster(band.id) != after.roster(band.id)
        or before.graveyard(band.id) != after.graveyard(band.id)
        or (
            after.is_fighting(band.id)
            and before.battlefield_of(band.id) != after.battlefield_of(band.id)
        )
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
    abroad = next((band.abroad for band in before.warbands if band.id == warband), 0)
    if after.town and after.warband(warband).abroad not in (0, abroad):
        return "town"
    old = {one.id: one for one in before.roster(warband)}
    points = rules.careers.points
    spent = any(
        one.id in old and one.xp == old[one.id].xp and points(one) != points(old[one.id])
        for one in after.roster(warband)
    )
    return "advances" if spent else "roster"
