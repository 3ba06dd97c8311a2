"""The figures at the head of every tab."""

from typing import TYPE_CHECKING

from domain.core.dice import total
from domain.league.rounds import in_the_league, present_round
from domain.league.season import standings
from domain.streets.districts import held_by
from domain.streets.upkeep import upkeep
from tui.widgets.lines import cells

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_ORDER = ("round", "place", "fighters", "coins", "upkeep", "districts", "record")
_FIRST_TO_GO = ("record", "fighters", "upkeep", "districts", "place", "round")


def figures(desk: "Desk", room: int) -> str:
    """In the town there are more than a narrow screen has room for."""
    campaign, band, voice = desk.campaign, desk.band, desk.app.voice
    results = campaign.results_of(band.id)
    won = sum(result.outcome == "won" for result in results)
    parts = {
        "fighters": voice("shell.fighters", count=len(campaign.roster(band.id))),
        "coins": voice("shell.treasury", coins=band.treasury)
        if band.treasury >= 0
        else voice("record.debt.header", coins=-band.treasury),
        "record": voice("shell.record" if results else "shell.no_record", won=won, of=len(results)),
    }

    def joined() -> str:
        return "  ".join(parts[key] for key in _ORDER if key in parts).replace("  (", " (") + " "

    if campaign.town:
        parts |= _in_town(desk)
        for key in _FIRST_TO_GO:
            if cells(joined()) > room:
                parts.pop(key, None)
    return joined()


def _in_town(desk: "Desk") -> dict[str, str]:
    campaign, rules, voice, parts = desk.campaign, desk.rules, desk.app.voice, {}
    if now := present_round(campaign):
        told = "shell.town.finale" if now.method == "finale" else "shell.town.round"
        parts["round"] = voice(told, round=now.number, of=rules.pack.economy.season_battles)
    table = standings(campaign, rules)
    for row in table:
        if row.warband == desk.warband and row.played + row.byes and in_the_league(campaign)[1:]:
            parts["place"] = voice("shell.town.place", place=row.place, of=len(table))
    if owed := total(upkeep(campaign, rules, desk.warband)):
        parts["upkeep"] = voice("shell.town.upkeep", coins=owed)
    if held := held_by(campaign, rules.pack, desk.warband):
        parts["districts"] = voice("shell.town.districts", count=len(held))
    return parts
