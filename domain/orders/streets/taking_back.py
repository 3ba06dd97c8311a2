"""L2 in the town: taking back single gains."""

from collections.abc import Iterable
from dataclasses import replace

from domain.core.say import term
from domain.core.table import Table
from domain.league.records import account_of
from domain.orders.camp import refit, repay
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Aftermath, Favour, Gain
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter, Item
from domain.streets.captives import can_hold, was_taken

FOR_LIFE = ("nickname", "grudge")  # All else that was noted moves on with the next battle.


def taken_back(
    campaign: Campaign,
    rules: Rules,
    warband: int,
    account: Aftermath,
    gains: Iterable[Gain],
    table: Table,
    *,
    is_fresh: bool,
) -> Campaign:
    """Some of that account's gains. `is_fresh` if the warband has fought no battle since."""
    coins = 0
    for gain in reversed(list(gains)):
        band = campaign.warband(warband)
        fighter = next((one for one in campaign.fighters if one.id == gain.fighter), None)
        if gain.kind == "coins":
            coins += gain.amount
            if any(str(one.id) == gain.what for one in campaign.warbands):  # A ransom.
                campaign = repay(campaign, int(gain.what), gain.amount, table)
        elif gain.kind == "item" and gain.amount > 0:
            campaign = _without_item(campaign, warband, gain, table)
        elif gain.kind == "item" and fighter and not fighter.dead:  # He fled without it.
            if is_fresh or fighter.id not in {t.fighter for t in account.tolls if t.was_held}:
                kind, paid = gain.what.split(" ")
                gear = (Item(-gain.amount, kind, int(paid)), *fighter.gear)
                campaign = refit(campaign, rules, replace(fighter, gear=gear), table)
        elif fighter and gain.kind == "was":
            campaign = campaign.with_fighter(_as_before(campaign, account, fighter, gain, is_fresh))
        elif fighter:
            campaign = campaign.with_fighter(_restored(rules, fighter, gain, is_fresh))
        elif gain.favour and is_fresh:
            favours = _without_favour(band.favours, gain.favour)
            campaign = campaign.with_warband(replace(band, favours=favours))
        elif gain.kind == "unheld":
            unheld = tuple(one for one in band.unheld if one[::2] != (gain.what, gain.amount))
            campaign = campaign.with_warband(replace(band, unheld=unheld))
    return repay(campaign, warband, -coins, table) if coins else campaign


def untended(fighter: Fighter, account: Aftermath) -> Fighter:
    """With the absence that he would have if nobody had shortened it."""
    eased = sum(one.amount for one in account.gains if _eases(one, fighter))
    return replace(fighter, absent=fighter.absent - eased)


def tended(fighter: Fighter, account: Aftermath) -> tuple[Fighter, Aftermath]:
    """The same care again, for as much absence as he has now."""
    gains = list(account.gains)
    for place, gain in enumerate(gains):
        if _eases(gain, fighter):
            gains[place] = replace(gain, amount=max(gain.amount, -fighter.absent))
            fighter = replace(fighter, absent=fighter.absent + gains[place].amount)
    return fighter, replace(account, gains=tuple(gains))


def _eases(gain: Gain, fighter: Fighter) -> bool:
    return gain.kind == "absence" and gain.fighter == fighter.id and gain.amount < 0


def _restored(rules: Rules, fighter: Fighter, gain: Gain, is_fresh: bool) -> Fighter:
    if gain.kind == "xp":
        return replace(fighter, xp=max(fighter.xp - gain.amount, 0))
    if gain.kind == "scar":
        return rules.careers.scarred(fighter, [gain.what], undo=True, is_fresh=is_fresh)
    if gain.kind == "absence" and is_fresh:
        return replace(fighter, absent=max(fighter.absent - gain.amount, 0))
    return fighter


def _as_before(
    campaign: Campaign, account: Aftermath, fighter: Fighter, gain: Gain, is_fresh: bool
) -> Fighter:
    if ("held_by", 0) in gain.was:
        return fighter.freed() if fighter.taken_in == account.battle else fighter
    was = {key: one for key, one in gain.was if is_fresh or key in FOR_LIFE}
    then: Fighter = replace(fighter, **was)  # type: ignore[arg-type]
    if then.held_by and then.held_by == fighter.held_by:
        return then
    # Nobody goes back to a captor who is gone, or for a capture that no longer stands.
    taking = account_of(campaign, then.taken_in, then.warband) if then.held_by else None
    is_held = was_taken(taking, then.id, then.held_by) and can_hold(campaign, then.held_by)
    return then if is_held and not then.dead else then.freed()


def _without_favour(favours: tuple[Favour, ...], lost: Favour) -> tuple[Favour, ...]:
    if lost.kind == "lean":  # It may be half used.
        return tuple(one for one in favours if (one.kind, one.what) != (lost.kind, lost.what))
    at = favours.index(lost) if lost in favours else len(favours)
    return favours[:at] + favours[at + 1 :]


def _without_item(campaign: Campaign, warband: int, gain: Gain, table: Table) -> Campaign:
    band, name = campaign.warband(warband), term("gear", gain.what)
    carriers = [f for f in campaign.roster(warband) if any(i.id == gain.amount for i in f.gear)]
    if not carriers and all(item.id != gain.amount for item in band.stash):
        table.announce("streets.amended.item_gone", warband, item=name)
        return campaign
    table.announce("streets.amended.item", warband, warband=band.name, item=name)
    stash = tuple(item for item in band.stash if item.id != gain.amount)
    lighter = [replace(f, gear=tuple(i for i in f.gear if i.id != gain.amount)) for f in carriers]
    return campaign.with_warband(replace(band, stash=stash)).with_fighters(lighter)
