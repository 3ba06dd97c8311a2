"""C4 and C8: what follows from a battle by itself, as its warband comes back into the town."""

from dataclasses import replace

from domain.core.dice import Generator, total
from domain.core.say import say, term
from domain.core.table import Table
from domain.league.records import account_of, record_of, result_of
from domain.orders.camp import repay
from domain.orders.streets.outing import Outing
from domain.orders.streets.taking_back import taken_back
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Aftermath, Fate, Gain
from domain.state.battle import ACTIVE
from domain.state.campaign import Campaign
from domain.state.record import BattleRecord
from domain.streets import parts
from domain.streets.districts import held_by, yields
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
    return _consequences(campaign, rules, warband, account, table, is_fresh=True)


def tell_of_district(campaign: Campaign, record: BattleRecord, table: Table) -> None:
    winners = [side for side in record.sides if side.outcome == "won"]
    if record.district and winners and parts.DISTRICTS in campaign.town:
        told = "streets.takes" if winners[0].warband else "streets.unheld"
        name = term("districts", record.district)
        table.announce(told, winners[0].warband, warband=winners[0].name, district=name)


def _consequences(
    campaign: Campaign,
    rules: Rules,
    warband: int,
    account: Aftermath,
    table: Table,
    *,
    is_fresh: bool,
) -> Campaign:
    out = Outing(campaign, rules, warband, table, "battle")
    enemies = [one for one in record_of(campaign, account.battle).warbands if one != warband]
    mission = rules.pack.missions.get(account.mission)
    if is_fresh and mission and mission.local == "rescue" and account.outcome == "won":
        for captive in [one for one in campaign.roster(warband) if one.held_by in enemies]:
            out.free(captive.id, with_gear=True)
            table.record("streets.rescued_in_battle", captive)
    if parts.EVENTS in campaign.town:
        living = {one.id for one in campaign.roster(warband)}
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
        out.change(fighter.id, grudge=0)
    is_maimed = out.rules.townsfolk.is_maiming(toll.scars)
    slain = next(
        (account.fate_of(one.fighter) for one in account.tolls if one.died and one.led), None
    )
    wrong = fate if is_maimed or toll.captured else slain
    # A report does not say who struck whom, so there the enemy's leader is blamed.
    leaders = (band.leader for band in campaign.warbands if band.id in enemies)
    foe = wrong and (wrong.felled_by or next(leaders, 0))
    if foe and set(campaign.owners(foe)) & set(enemies) and foe != fighter.grudge:
        out.change(fighter.id, grudge=foe)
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


def reconsidered(
    campaign: Campaign, rules: Rules, battle: int, warband: int, table: Table
) -> Campaign:
    """After an amendment: its consequences anew, its yield, and no errand by one who was down."""
    result = result_of(campaign, battle, warband)
    account = result and campaign.accounts.get(result.id)
    if not campaign.town or not result or not account or not _is_there(campaign, warband):
        return campaign
    before, is_fresh = campaign, _is_fresh(campaign, battle, warband)
    stood = {0, *(fate.fighter for fate in account.fates if fate.ended == ACTIVE)}
    lost = [one for one in account.gains if one.source == "battle" or one.by not in stood]
    _tell_errands(campaign, lost, table)
    campaign = taken_back(campaign, rules, warband, lost, table, is_fresh=is_fresh)
    kept = [one for one in account.gains if one not in lost]
    for place, gain in enumerate(kept):
        if gain.source == "yield" and gain.kind == "done":
            now = total(yields(rules.pack, held_by(campaign, rules.pack, warband, int(gain.what))))
            if now != gain.amount:
                campaign = repay(campaign, warband, now - gain.amount, table)
                kept[place] = replace(gain, amount=now)
                kept.append(Gain(source="yield", kind="coins", amount=now - gain.amount))
    account = replace(account, gains=tuple(kept))
    campaign = replace(campaign, accounts=campaign.accounts.changed({result.id: account}))
    campaign = _consequences(
        campaign, rules, warband, account, Table(Generator(0)), is_fresh=is_fresh
    )
    _tell_changes(before, campaign, warband, table)
    return campaign


def unwound(campaign: Campaign, rules: Rules, battle: int, warband: int, table: Table) -> Campaign:
    """Before a battle is voided: all that the town gave or took after it."""
    account = account_of(campaign, battle, warband)
    if account is None or not _is_there(campaign, warband):
        return campaign
    before, is_fresh = campaign, _is_fresh(campaign, battle, warband)
    _tell_errands(campaign, list(account.gains), table)
    campaign = taken_back(campaign, rules, warband, account.gains, table, is_fresh=is_fresh)
    if is_fresh:
        band = replace(campaign.warband(warband), abroad=0, favours=account.favours)
        campaign = campaign.with_warband(band)
    _tell_changes(before, campaign, warband, table)
    return campaign


def _is_there(campaign: Campaign, warband: int) -> bool:
    return any(band.id == warband for band in campaign.warbands)


def _is_fresh(campaign: Campaign, battle: int, warband: int) -> bool:
    latest = campaign.warband(warband).aftermath or campaign.results_of(warband)[-1]
    return latest.battle == battle and not campaign.is_fighting(warband)


def _tell_errands(campaign: Campaign, gains: list[Gain], table: Table) -> None:
    for gain in gains:
        if gain.kind == "done" and campaign.owners(gain.by):
            table.tell(
                "streets.amended.errand",
                campaign.fighter(gain.by),
                errand=term("errands", gain.source),
            )


def _tell_changes(before: Campaign, after: Campaign, warband: int, table: Table) -> None:
    were = {one.id: one for one in before.fighters}
    for now in after.roster(warband):
        was = were[now.id]
        if was.xp != now.xp:
            table.tell("league.amended.xp", now, old=was.xp, new=now.xp)
        if was.absent != now.absent:
            table.tell("league.amended.absence", now, count=now.absent)
        if was.held_by != now.held_by:
            table.record("streets.amended.held" if now.held_by else "streets.amended.free", now)
        if was.nickname != now.nickname:
            name = term("nicknames", now.nickname)
            table.record(
                "streets.nicknamed" if now.nickname else "streets.amended.nickname",
                now,
                nickname=name,
            )
