"""L2 in the town: what an amended or void battle no longer gives."""

from collections.abc import Iterable
from dataclasses import replace

from domain.core.dice import Generator, total
from domain.core.say import term
from domain.core.table import Table
from domain.league.records import account_of, result_of
from domain.orders.camp import repay
from domain.orders.streets.homecoming import consequences
from domain.orders.streets.taking_back import FOR_LIFE, taken_back
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Aftermath, Gain
from domain.state.battle import ACTIVE
from domain.state.campaign import Campaign, Result
from domain.state.record import BattleRecord
from domain.streets import parts
from domain.streets.captives import was_taken
from domain.streets.districts import held_by, yields


def reconsidered(
    campaign: Campaign, rules: Rules, battle: int, warband: int, table: Table
) -> Campaign:
    """After an amendment: its consequences anew, and no errand that could not have been run."""
    result = result_of(campaign, battle, warband)
    account = result and campaign.accounts.get(result.id)
    if not campaign.town or not result or not account or not _is_there(campaign, warband):
        return campaign
    before, is_fresh = campaign, _is_fresh(campaign, battle, warband)
    moved_on = _moved_on(campaign, result)
    stood = {fate.fighter for fate in account.fates if fate.ended == ACTIVE}
    barred = {one.by for one in account.gains} - stood
    barred |= {one.by for one in account.gains if _is_idle(campaign, rules, warband, account, one)}
    story = (g for g in account.gains if g.source == "battle" and g.fighter not in moved_on)
    lost = {*story, *(one for one in account.gains if one.by and one.by in barred)}
    campaign = _without(campaign, rules, result, lost, table)
    account = campaign.accounts[result.id]
    unowed = {
        one.fighter
        for one in account.gains
        if (one.source, one.kind) == ("ransom", "coins")
        and not was_taken(account, one.fighter, int(one.what))
    }
    lost = {one for one in account.gains if one.source == "ransom" and one.fighter in unowed}
    campaign = _without(campaign, rules, result, lost, table)
    account, unheard = campaign.accounts[result.id], Table(Generator(0))
    campaign = consequences(campaign, rules, warband, account, unheard, moved_on, is_fresh=is_fresh)
    _tell_changes(before, campaign, warband, table)
    return campaign


def unwound(campaign: Campaign, rules: Rules, battle: int, warband: int, table: Table) -> Campaign:
    """Before a battle is voided: all that the town gave or took after it."""
    account = account_of(campaign, battle, warband)
    if account is None or not _is_there(campaign, warband):
        return campaign
    before = campaign
    if account.gains and (result := result_of(campaign, battle, warband)):
        campaign = _without(campaign, rules, result, set(account.gains), table)
    if campaign.town and _is_fresh(campaign, battle, warband):
        band = replace(campaign.warband(warband), abroad=0, favours=account.favours)
        campaign = campaign.with_warband(band)
    _tell_changes(before, campaign, warband, table)
    return campaign


def yields_restated(
    campaign: Campaign, rules: Rules, record: BattleRecord, warbands: Iterable[int], table: Table
) -> Campaign:
    """Each yield since that battle, by who would now have held what."""
    playing = {b.id for b in campaign.warbands if not b.retired and b.id in set(warbands)}
    for warband in sorted(playing) if parts.DISTRICTS in campaign.town else ():
        owed = 0
        for result in (one for one in campaign.results_of(warband) if one.season == record.season):
            account = campaign.accounts.get(result.id)
            if account is None or (note := _yield_of(account)) is None:
                continue
            until, *leaned_on = note.what.split()
            own = held_by(campaign, rules.pack, warband, int(until))
            more = total(yields(rules.pack, own, leaned_on)) - note.amount
            if more and int(until) >= record.id:
                gains = [
                    replace(g, amount=g.amount + more) if g is note else g for g in account.gains
                ]
                gains.append(Gain(source="yield", kind="coins", amount=more))
                campaign, owed = _with_gains(campaign, result, gains), owed + more
        campaign = repay(campaign, warband, owed, table) if owed else campaign
    return campaign


def _is_idle(
    campaign: Campaign, rules: Rules, warband: int, account: Aftermath, gain: Gain
) -> bool:
    """It leans on a district that was not won after all, or frees one who was never taken."""
    if gain.favour and gain.favour.kind == "lean":
        own = held_by(campaign, rules.pack, warband, account.battle)
        return parts.DISTRICTS in campaign.town and gain.favour.what not in own
    was = dict(gain.was)
    is_freed = was.get("taken_in") == account.battle
    return is_freed and not was_taken(account, gain.fighter, int(was["held_by"]))


def _without(
    campaign: Campaign, rules: Rules, result: Result, lost: set[Gain], table: Table
) -> Campaign:
    account, moved_on = campaign.accounts[result.id], _moved_on(campaign, result)
    gains = [one for one in account.gains if one in lost]
    for gain in gains:
        if gain.kind == "done" and campaign.owners(gain.by):
            runner, errand = campaign.fighter(gain.by), term("errands", gain.source)
            table.tell("streets.amended.errand", runner, errand=errand)
    gains = [one for one in gains if not (_is_for_life(one) and one.fighter in moved_on)]
    is_fresh = _is_fresh(campaign, result.battle, result.warband)
    campaign = taken_back(campaign, rules, result.warband, account, gains, table, is_fresh=is_fresh)
    campaign = _with_gains(campaign, result, [one for one in account.gains if one not in lost])
    for lean in (one.favour for one in gains if one.favour and one.favour.kind == "lean"):
        for paid in [result, *_later(campaign, result)][: lean.amount]:
            campaign = _unleaned(campaign, paid, lean.what)
    return campaign


def _unleaned(campaign: Campaign, result: Result, district: str) -> Campaign:
    """So that `yields_restated` takes back what the district paid twice."""
    account = campaign.accounts[result.id]
    if (note := _yield_of(account)) is None:
        return campaign
    plain = replace(note, what=" ".join(one for one in note.what.split() if one != district))
    return _with_gains(campaign, result, [plain if one is note else one for one in account.gains])


def _yield_of(account: Aftermath) -> Gain | None:
    return next((one for one in account.gains if (one.source, one.kind) == ("yield", "done")), None)


def _with_gains(campaign: Campaign, result: Result, gains: list[Gain]) -> Campaign:
    account = replace(campaign.accounts[result.id], gains=tuple(gains))
    return replace(campaign, accounts=campaign.accounts.changed({result.id: account}))


def _later(campaign: Campaign, result: Result) -> list[Result]:
    own = campaign.results_of(result.warband)
    return [one for one in own if one.id > result.id and one.id in campaign.accounts]


def _is_for_life(gain: Gain) -> bool:
    return any(key in FOR_LIFE for key, _ in gain.was)


def _moved_on(campaign: Campaign, result: Result) -> set[int]:
    """Those whose nickname or grudge is of a later battle, which stands as it was fought."""
    gains = (gain for one in _later(campaign, result) for gain in campaign.accounts[one.id].gains)
    return {gain.fighter for gain in gains if _is_for_life(gain)}


def _is_there(campaign: Campaign, warband: int) -> bool:
    return any(band.id == warband for band in campaign.warbands)


def _is_fresh(campaign: Campaign, battle: int, warband: int) -> bool:
    latest = campaign.warband(warband).aftermath or campaign.results_of(warband)[-1]
    return latest.battle == battle and not campaign.is_fighting(warband)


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
