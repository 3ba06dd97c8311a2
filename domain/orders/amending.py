"""L2: the campaign as if a decided battle had been reported otherwise, or never fought."""

from dataclasses import replace

from domain.core.say import Refusal, term
from domain.core.table import Table
from domain.league.records import account_of, as_reported, name_of, result_of
from domain.league.rounds import round_for
from domain.league.season import restated, with_honours
from domain.orders.camp import ready_to_fight, repay
from domain.orders.reckoning import Reckoning
from domain.orders.reports import aftermath_for, filed, require_fit
from domain.orders.streets.homecoming import tell_of_district
from domain.orders.streets.revising import reconsidered, unwound, yields_restated
from domain.orders.tolls import cleared, open_aftermath
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Aftermath, Fate
from domain.state.campaign import Campaign
from domain.state.record import BattleRecord, Party
from domain.warband.economy import fighter_rating


def amended(
    campaign: Campaign,
    rules: Rules,
    old: BattleRecord,
    new: BattleRecord,
    table: Table,
    *,
    deadly: bool = False,
) -> Campaign:
    """`new` has its sides as in a report. One that it drops is voided, one that it adds is owed."""
    were = {side.warband: side for side in as_reported(campaign, old) if side.warband}
    new = replace(
        new, sides=tuple(_with_spoils(side, were.get(side.warband)) for side in new.sides)
    )
    accounts = filter(None, (account_of(campaign, old.id, band) for band in were))
    then = {toll.fighter: toll.worth for account in accounts for toll in account.tolls}
    present = campaign

    def worth(fate: Fate) -> int:
        if fate.fighter in then:
            return then[fate.fighter]
        return fighter_rating(rules, present.fighter(fate.fighter))

    is_same_field = _line_ups(as_reported(campaign, old)) == _line_ups(new.sides)
    for warband in were.keys() - set(new.warbands):
        campaign = side_voided(campaign, rules, old.id, warband, table)
    for side in (one for one in new.sides if one.warband):
        after = aftermath_for(campaign, rules, new, side, worth)
        if side.warband not in were:
            campaign = _joined(campaign, rules, old, side, after, table)
            continue
        if kept := account_of(campaign, old.id, side.warband):
            after = replace(
                kept,
                outcome=after.outcome,
                fates=after.fates,
                mission=after.mission,
                opponent=after.opponent,
                loot=after.loot,
                captor=kept.captor if _outcomes(old) == _outcomes(new) else after.captor,
                underdog=kept.underdog if is_same_field else after.underdog,
            )
        campaign = side_amended(campaign, rules, side.warband, after, table, deadly=deadly)
    if set(new.warbands) != set(old.warbands):
        is_present = old.season == campaign.season
        new = replace(new, round=round_for(campaign, new.warbands) if is_present else 0)
    campaign = campaign.with_record(filed(new))
    if (_outcomes(old), old.district) != (_outcomes(new), new.district):
        tell_of_district(campaign, new, table)
    for warband in new.warbands:
        campaign = reconsidered(campaign, rules, new.id, warband, table)
    campaign = yields_restated(campaign, rules, new, {*old.warbands, *new.warbands}, table)
    return reviewed(campaign, filed(new), table)


def voided(campaign: Campaign, rules: Rules, record: BattleRecord, table: Table) -> Campaign:
    """The record keeps its sides as they were reported."""
    record = replace(record, sides=as_reported(campaign, record), stage="void", motion=None)
    if record.district:
        table.tell("streets.amended.district", district=term("districts", record.district))
    for warband in record.warbands:
        campaign = side_voided(campaign, rules, record.id, warband, table)
    campaign = replace(campaign.with_record(record), battles_played=campaign.battles_played - 1)
    campaign = yields_restated(campaign, rules, record, record.warbands, table)
    return reviewed(campaign, record, table)


def side_amended(
    campaign: Campaign,
    rules: Rules,
    warband: int,
    new: Aftermath,
    table: Table,
    *,
    deadly: bool = False,
) -> Campaign:
    if _has_tolls(campaign, new.battle, warband):
        return Reckoning(campaign, rules, new.battle, warband, table, deadly=deadly).amend(new)
    if result := result_of(campaign, new.battle, warband):
        _tell_unkept(campaign, warband, table)
        changed = replace(result, outcome=new.outcome, opponent=new.opponent, mission=new.mission)
        results = tuple(changed if one is result else one for one in campaign.results)
        return replace(campaign, results=results)
    return _open_from_format_1(campaign, warband, new, table)


def side_voided(
    campaign: Campaign, rules: Rules, battle: int, warband: int, table: Table
) -> Campaign:
    if _has_tolls(campaign, battle, warband):
        campaign = unwound(campaign, rules, battle, warband, table)
        return Reckoning(campaign, rules, battle, warband, table).void()
    _tell_unkept(campaign, warband, table)
    if result := result_of(campaign, battle, warband):
        results = tuple(one for one in campaign.results if one is not result)
        return replace(
            campaign, results=results, accounts=campaign.accounts.changed({result.id: None})
        )
    return campaign.with_warband(replace(campaign.warband(warband), aftermath=None))


def reviewed(campaign: Campaign, record: BattleRecord, table: Table) -> Campaign:
    """What follows from a changed record: its field's winner, and an ended season's prize."""
    if field := campaign.battlefield(record.id):
        field = field.copy()
        won = (n for n, side in enumerate(record.sides[:2], 1) if side.outcome == "won")
        named = (record.side_of(side.warband) for side in field.sides)
        own = (n for n, side in enumerate(named, 1) if side and side.outcome == "won")
        field.winner = next(own, 0) or next(won, 0)
        campaign = cleared(replace(campaign, battle=field).focused(campaign.focus), record.id)
    for was in [one for one in campaign.seasons if one.number == record.season]:
        now = with_honours(restated(was, campaign.results, campaign), campaign)
        now = replace(now, prize=was.prize * len(was.champions) // max(len(now.champions), 1))
        old, new = ({row.warband for row in one.champions} for one in (was, now))
        if old == new:
            now = replace(now, prize=was.prize)
        else:
            names = tuple(row.name for row in now.champions)
            table.tell("corrections.new_champion", season=now.number, names=names or "-")
        for band in campaign.warbands:
            if coins := now.prize * (band.id in new) - was.prize * (band.id in old):
                campaign = repay(campaign, band.id, coins, table)
        campaign = replace(
            campaign, seasons=tuple(now if s is was else s for s in campaign.seasons)
        )
    return campaign


def _has_tolls(campaign: Campaign, battle: int, warband: int) -> bool:
    """Not in format 1, and not once the warband is gone."""
    account = account_of(campaign, battle, warband)
    return bool(account and account.dice) and any(one.id == warband for one in campaign.warbands)


def _tell_unkept(campaign: Campaign, warband: int, table: Table) -> None:
    if name := name_of(campaign, Party(warband)):
        table.announce("league.amended.not_kept", warband, warband=name)


def _open_from_format_1(campaign: Campaign, warband: int, new: Aftermath, table: Table) -> Campaign:
    """Its award is still to come, and follows. An injury that was rolled stays rolled."""
    band = campaign.warband(warband)
    assert band.aftermath is not None
    if {fate.fighter for fate in new.fates} != {fate.fighter for fate in band.aftermath.fates}:
        raise Refusal("league.no.line_up_not_kept")
    for was in band.aftermath.fates:
        now, fighter = new.fate_of(was.fighter) or was, campaign.fighter(was.fighter)
        if (was.injury or fighter.dead) and (now.ended, new.outcome) != (
            was.ended,
            band.aftermath.outcome,
        ):
            table.tell("corrections.injury_stands", fighter)
        kills = max(0, fighter.kills + now.kills - was.kills)
        campaign = campaign.with_fighter(replace(fighter, kills=kills))
        new = new.with_fate(replace(now, injury=was.injury))
    return campaign.with_warband(replace(band, aftermath=new))


def _joined(
    campaign: Campaign, rules: Rules, old: BattleRecord, side: Party, after: Aftermath, table: Table
) -> Campaign:
    if old.season != campaign.season:
        raise Refusal("league.no.season_over", warband=side.name)
    ready_to_fight(campaign, side.warband)
    require_fit(campaign, [side])
    return open_aftermath(campaign, rules, side.warband, after, table)


def _with_spoils(side: Party, was: Party | None) -> Party:
    """A report cannot say what the field knew: what was destroyed, and the kills' worth."""
    known = {fate.fighter: fate for fate in was.fates} if was else {}

    def whole(fate: Fate) -> Fate:
        old = known.get(fate.fighter)
        if old is None:
            return fate
        return replace(
            fate,
            lost=old.lost,
            felled_by=old.felled_by,
            spoils=old.spoils if old.kills == fate.kills else None,
        )

    return replace(side, fates=tuple(map(whole, side.fates)))


def _outcomes(record: BattleRecord) -> set[tuple[int, str | None]]:
    return {(side.warband, side.outcome) for side in record.sides}


def _line_ups(sides: tuple[Party, ...]) -> set[tuple[int, int, frozenset[int]]]:
    return {(s.warband, s.rating, frozenset(fate.fighter for fate in s.fates)) for s in sides}
