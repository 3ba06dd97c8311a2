"""C4 and C8: what follows from a battle by itself, as its warband comes back into the town."""

from collections.abc import Collection
from dataclasses import replace

from domain.core.say import say, term
from domain.core.table import Table
from domain.league.records import account_of, record_of
from domain.orders.streets.outing import Outing
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Aftermath, Fate
from domain.state.campaign import Campaign
from domain.state.record import BattleRecord
from domain.streets import parts
from domain.streets.story import epitaph


def come_home(
    campaign: Campaign, rules: Rules, warband: int, battle: int, table: Table
) -> Campaign:
    """After the award. From here until its next battle it is abroad in the town."""
    account = account_of(campaign, battle, warband)
    if not campaign.town or account is None:
        return campaign
    campaign = campaign.with_warband(replace(campaign.warband(warband), abroad=battle))
    for toll in account.tolls if parts.EVENTS in campaign.town else ():
        if toll.died and (dead := campaign.fighter(toll.fighter)).dead:
            table.record("streets.buried", dead, epitaph=epitaph(campaign, rules.pack, dead))
    return consequences(campaign, rules, warband, account, table, is_fresh=True)


def tell_of_district(campaign: Campaign, record: BattleRecord, table: Table) -> None:
    winners = [side for side in record.sides if side.outcome == "won"]
    if record.district and winners and parts.DISTRICTS in campaign.town:
        told = "streets.takes" if winners[0].warband else "streets.unheld"
        name = term("districts", record.district)
        table.announce(told, winners[0].warband, warband=winners[0].name, district=name)


def consequences(
    campaign: Campaign,
    rules: Rules,
    warband: int,
    account: Aftermath,
    table: Table,
    but: Collection[int] = (),
    *,
    is_fresh: bool,
) -> Campaign:
    """The captives that it frees, and the story of each who fought `but` these."""
    out = Outing(campaign, rules, warband, table, "battle")
    enemies = [one for one in record_of(campaign, account.battle).warbands if one != warband]
    mission = rules.pack.missions.get(account.mission)
    if is_fresh and mission and mission.local == "rescue" and account.outcome == "won":
        for captive in [one for one in campaign.roster(warband) if one.held_by in enemies]:
            out.free(captive.id, with_gear=True)
            table.record("streets.rescued_in_battle", captive)
    if parts.EVENTS in campaign.town:
        living = {one.id for one in campaign.roster(warband) if one.id not in but}
        for fate in (one for one in account.fates if one.fighter in living):
            _story(out, account, fate, enemies)
    return out.noted(account.battle)


def _story(out: Outing, account: Aftermath, fate: Fate, enemies: list[int]) -> None:
    campaign, fighter, toll = (
        out.campaign,
        out.campaign.fighter(fate.fighter),
        account.toll_of(fate.fighter),
    )
    is_avenged = _has_felled(campaign, out.rules, account, fate, fighter.grudge)
    if is_avenged:
        out.table.record("streets.avenged", fighter, campaign.fighter(fighter.grudge))
        out.xp(fighter.id, out.rules.pack.town.grudge_xp, say("streets.why.grudge"))
        out.change(replace(out.campaign.fighter(fighter.id), grudge=0))
    is_maimed = out.rules.townsfolk.is_maiming(toll.scars)
    slain = next(
        (account.fate_of(one.fighter) for one in account.tolls if one.died and one.led), None
    )
    wrong = fate if is_maimed or toll.captured else slain
    # A report does not say who struck whom, so there the enemy's leader is blamed.
    leaders = (band.leader for band in campaign.warbands if band.id in enemies)
    foe = wrong and (wrong.felled_by or next(leaders, 0))
    if foe and set(campaign.owners(foe)) & set(enemies) and foe != fighter.grudge:
        out.change(replace(out.campaign.fighter(fighter.id), grudge=foe))
        if wrong is fate or fighter.id == out.band.leader:  # All bear it, but one says so.
            told = "streets.grudge" if wrong is fate else "streets.grudge_for_leader"
            out.table.record(told, fighter, campaign.fighter(foe))
    deeds = {
        "kills": fighter.kills,
        "battles": fighter.battles,
        "slaughter": fate.kills,
        "objectives": fate.objective_xp,
        "survived": fate.ended in out.rules.townsfolk.left_behind,
        "maimed": is_maimed,
        "avenged": is_avenged,
    }
    out.nickname(fighter.id, deeds)


def _has_felled(campaign: Campaign, rules: Rules, account: Aftermath, own: Fate, foe: int) -> bool:
    """In a report it is enough that the foe went down and that he brought someone down."""
    theirs = next((account_of(campaign, account.battle, one) for one in campaign.owners(foe)), None)
    fate = theirs and theirs.fate_of(foe)
    if not fate or fate.ended not in rules.careers.downed:
        return False
    return fate.felled_by == own.fighter if fate.felled_by else own.kills > 0
