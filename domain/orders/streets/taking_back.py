"""L2 in the town: an amended or void battle takes back what the town gave for it."""

from collections.abc import Iterable
from dataclasses import replace

from domain.core.say import term
from domain.core.table import Table
from domain.orders.camp import repay
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Gain
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter, Item

_FOR_LIFE = ("nickname", "grudge")  # All else that was noted moves on with the next battle.


def taken_back(
    campaign: Campaign,
    rules: Rules,
    warband: int,
    gains: Iterable[Gain],
    table: Table,
    *,
    is_fresh: bool,
) -> Campaign:
    """`is_fresh` if the warband has fought no battle since."""
    coins = 0
    for gain in reversed(list(gains)):
        band = campaign.warband(warband)
        fighter = next((one for one in campaign.fighters if one.id == gain.fighter), None)
        if gain.kind == "coins":
            coins += gain.amount
        elif fighter and not fighter.dead:
            campaign = campaign.with_fighter(_restored(rules, fighter, gain, is_fresh))
        elif gain.kind == "item" and gain.amount > 0:
            campaign = _without_item(campaign, warband, gain, table)
        elif gain.kind == "favour" and gain.favour in band.favours and is_fresh:
            at = band.favours.index(gain.favour)
            favours = band.favours[:at] + band.favours[at + 1 :]
            campaign = campaign.with_warband(replace(band, favours=favours))
        elif gain.kind == "unheld":
            unheld = tuple(one for one in band.unheld if one[::2] != (gain.what, gain.amount))
            campaign = campaign.with_warband(replace(band, unheld=unheld))
    return repay(campaign, warband, -coins, table) if coins else campaign


def _restored(rules: Rules, fighter: Fighter, gain: Gain, is_fresh: bool) -> Fighter:
    if gain.kind == "xp":
        return replace(fighter, xp=max(fighter.xp - gain.amount, 0))
    if gain.kind == "scar":
        return rules.careers.scarred(fighter, [gain.what], undo=True, is_fresh=is_fresh)
    if gain.kind == "absence" and is_fresh:
        return replace(fighter, absent=max(fighter.absent - gain.amount, 0))
    if gain.kind == "item" and is_fresh:  # He had fled his captors without it.
        kind, paid = gain.what.split(" ")
        return replace(fighter, gear=(Item(-gain.amount, kind, int(paid)), *fighter.gear))
    was = {key: one for key, one in gain.was if is_fresh or key in _FOR_LIFE}
    return replace(fighter, **was)  # type: ignore[arg-type]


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
