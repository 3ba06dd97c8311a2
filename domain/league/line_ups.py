"""Whom a written report can name, and whom it means by saying nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.league.records import account_of
from domain.state.aftermath import Fate
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.state.record import BattleRecord


class LineUp(NamedTuple):
    could: Sequence[Fighter]
    usual: Sequence[Fighter]  # They took part, unless the report says otherwise.
    gone: Sequence[Fate] = ()  # Of those who have left the campaign, and cannot be named.
    is_past: bool = False


def line_up(campaign: Campaign, warband: int, amending: BattleRecord | None = None) -> LineUp:
    """For a battle that is decided, it is drawn from the roster of that time."""
    if not (amending and amending.stage == "decided" and amending.side_of(warband)):
        fit = [one for one in campaign.roster(warband) if one.is_fit]
        return LineUp(fit, campaign.fielded(warband))
    if (account := account_of(campaign, amending.id, warband)) is None:
        return LineUp((), (), is_past=True)
    fought = {fate.fighter for fate in account.fates}
    able = fought | {toll.fighter for toll in account.tolls if not toll.sat_out}
    could = [one for one in campaign.fighters if one.id in able]
    # A battle fought here knows who took the field. A report has only its own word for that.
    is_report = amending.kind == "report"
    usual = [one for one in could if one.id in fought or (is_report and not one.benched)]
    gone = [
        Fate(one.fighter, one.ended, one.kills, one.objective_xp)
        for one in account.fates
        if not campaign.owners(one.fighter)
    ]
    return LineUp(could, usual, gone, is_past=True)
