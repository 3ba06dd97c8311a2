"""What a battle does to a warband's fighters. Each step notes its toll, to be taken back."""

from collections.abc import Iterable
from dataclasses import replace

from domain.core.dice import total
from domain.core.say import say
from domain.core.table import Table
from domain.league.records import dice_for
from domain.orders.camp import refit, stash
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Aftermath, Fate, Toll
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.streets.captives import can_hold, usual_ransom
from domain.warband.economy import fighter_rating, rating


def open_aftermath(
    campaign: Campaign, rules: Rules, warband: int, after: Aftermath, table: Table
) -> Campaign:
    """The battle counts: absences run down, and those who fought have it on their record."""
    table.filed_under, tolls = after.battle, []
    before = rating(campaign, rules, warband)
    for fighter in campaign.roster(warband):
        fate = after.fate_of(fighter.id)
        rested = rules.careers.rest(fighter, fate, after)
        toll = Toll(
            fighter=fighter.id,
            worth=fighter_rating(rules, fighter),
            xp=fighter.xp,
            hardiness=hardiness(rules, fighter),
            sat_out=not fate and fighter.absent > 0,
            was_held=bool(fighter.held_by),
            rested=rules.careers.scars(fighter, rested),
        )
        if fate:
            ended = rules.careers.endings[fate.ended]
            table.record("camp.fought", fighter, battle=after.battle, ended=ended, kills=fate.kills)
            rested = replace(rested, battles=fighter.battles + 1, kills=fighter.kills + fate.kills)
            campaign, toll = lay_low(campaign, rules, rested, fate.lost, after, toll, table)
        else:
            campaign = campaign.with_fighter(sit_out(rested, table))
        tolls.append(toll)
    dice = dice_for(campaign, [warband])
    band = campaign.warband(warband)
    after = replace(
        after, rating_before=before, tolls=tuple(tolls), dice=dice, favours=band.favours
    )
    lasting = tuple(one for one in band.favours if one.kind == "lean")
    return campaign.with_warband(replace(band, aftermath=after, favours=lasting))


def sit_out(fighter: Fighter, table: Table) -> Fighter:
    if not fighter.absent:
        return fighter
    table.tell("camp.missed" if fighter.absent > 1 else "camp.returns", fighter)
    return replace(fighter, absent=fighter.absent - 1)


def hardiness(rules: Rules, fighter: Fighter) -> int:
    """The modifier of some one injury roll. Only its change over his life has a meaning."""
    any_battle = Aftermath(battle=0, outcome="won", fates=())
    for ending in rules.careers.endings if rules.careers.has_injuries else ():
        if chart := rules.careers.injury_chart(fighter, Fate(fighter.id, ending), any_battle):
            return total(chart.mods)
    return 0


def roll_injury(
    rules: Rules, fighter: Fighter, fate: Fate, after: Aftermath, toll: Toll, table: Table
) -> tuple[Fighter, str, Toll]:
    typed = len(table.typed_faces)
    with table.keyed(f"injury/{after.dice or after.battle}/{fighter.id}"):
        hurt, injury = rules.careers.injure(fighter, fate, after, table)
        is_left = after.captor and not hurt.dead and fate.ended in rules.townsfolk.left_behind
        if (
            is_left
            and table.roll(fighter, say("streets.why.capture"), 6) <= rules.pack.town.captured_on
        ):
            hurt = taken_captive(rules, hurt, after)
    toll = replace(
        toll,
        typed=tuple(table.typed_faces[typed:]) or toll.typed,
        scars=rules.careers.scars(fighter, hurt),
        misses=hurt.absent,
        captured=hurt.held_by != fighter.held_by,
        injury_xp=hurt.xp - fighter.xp,
    )
    return hurt, injury, toll


def captor_of(campaign: Campaign, outcome: str | None, winners: Iterable[int]) -> int:
    """C4: only a loser leaves anyone behind, and only a warband of the campaign keeps captives."""
    able = (one for one in winners if outcome == "lost" and can_hold(campaign, one))
    return next(able, 0)


def taken_captive(rules: Rules, fighter: Fighter, after: Aftermath) -> Fighter:
    ransom = usual_ransom(rules, fighter, after)
    return replace(fighter, held_by=after.captor, held_for=0, taken_in=after.battle, ransom=ransom)


def lay_low(
    campaign: Campaign,
    rules: Rules,
    fighter: Fighter,
    destroyed: tuple[int, ...],
    after: Aftermath,
    toll: Toll,
    table: Table,
) -> tuple[Campaign, Toll]:
    """Puts him back as the battle or his injury has left him: buried, or without some gear."""
    had, before = fighter.gear, campaign.warband(fighter.warband)
    fighter = replace(fighter, gear=tuple(item for item in had if item.id not in destroyed))
    if fighter.dead:
        campaign = _bury(campaign, fighter, after, table)
        toll = replace(toll, died=True, led=before.leader == fighter.id)
    elif toll.scars:
        campaign = refit(campaign, rules, fighter, table)
    else:
        campaign = campaign.with_fighter(fighter)
    if (fighter.dead or toll.scars or destroyed) and campaign.fighter(fighter.id).gear != had:
        stashed = tuple(item.id for item in campaign.warband(before.id).stash[len(before.stash) :])
        kept = {*stashed, *(item.id for item in campaign.fighter(fighter.id).gear)}
        toll = replace(
            toll,
            gear=toll.gear or had,
            stashed=toll.stashed + stashed,
            destroyed=(*toll.destroyed, *(item.id for item in had if item.id not in kept)),
        )
    return campaign, toll


def _bury(campaign: Campaign, fighter: Fighter, after: Aftermath, table: Table) -> Campaign:
    """T11: his gear goes to the stash, or is lost with the field."""
    table.record("camp.buried", fighter, battle=after.battle)
    if fighter.gear and after.outcome == "lost":
        table.tell("camp.gear_lost", fighter)
    elif fighter.gear:
        table.tell("camp.gear_kept", fighter)
        campaign = stash(campaign, fighter.warband, fighter.gear)
    band = campaign.warband(fighter.warband)
    if band.leader == fighter.id:
        campaign = campaign.with_warband(replace(band, leader=0))
    return campaign.with_fighter(replace(fighter, gear=(), died_in=after.battle))


def tallied(rules: Rules, after: Aftermath) -> tuple[tuple[tuple[int, int], ...], int]:
    """For its result: who made kills and how many, and how many of its own were brought down."""
    kills = tuple((fate.fighter, fate.kills) for fate in after.fates if fate.kills)
    return kills, sum(fate.ended in rules.careers.downed for fate in after.fates)


def cleared(campaign: Campaign, battle: int) -> Campaign:
    """A finished battle's field stays in view until the last of its aftermaths is done."""
    field = campaign.battlefield(battle)
    waiting = [band.aftermath.battle for band in campaign.warbands if band.aftermath]
    is_done = field and field.is_over and battle not in waiting
    return campaign.without_battlefield(battle) if is_done else campaign
