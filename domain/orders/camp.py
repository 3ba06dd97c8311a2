"""Steps that many camp orders have in common."""

from dataclasses import replace

from domain.core.say import Arg, Refusal, fold, term
from domain.core.table import Table
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign, Warband
from domain.state.fighter import Fighter, Item, clean_name, clean_notes

MOST_FIGHTERS = 100
FEWEST_FIT = 3


def in_camp(campaign: Campaign, warband: int) -> Warband:
    """T11: camp comes after the battle, its injuries and its experience."""
    found = campaign.warband(warband)
    if campaign.is_fighting(warband):
        raise Refusal("camp.in_battle", warband=found.name)
    if found.aftermath:
        raise Refusal("camp.aftermath_first", warband=found.name)
    return found


def member(campaign: Campaign, warband: int, fighter: int) -> Fighter:
    found = campaign.fighter(fighter)
    if found.warband != warband:
        raise Refusal("camp.no_such_fighter")
    return found


def camp_member(campaign: Campaign, warband: int, fighter: int) -> Fighter:
    in_camp(campaign, warband)
    found = member(campaign, warband, fighter)
    if found.dead:
        raise Refusal("camp.is_dead", name=found.name)
    return found


def pay(
    campaign: Campaign, band_id: int, coins: int, table: Table, message: str, /, **args: Arg
) -> Campaign:
    """The only way that a treasury changes, so that the ledger explains every coin."""
    band = campaign.warband(band_id)
    if coins < 0 and band.treasury + coins < 0:  # An amendment may have left it in debt.
        raise Refusal("camp.too_poor", price=-coins, treasury=band.treasury)
    table.announce(message, band_id, coins, **args)
    return campaign.with_warband(replace(band, treasury=band.treasury + coins))


def stash(campaign: Campaign, warband: int, items: tuple[Item, ...]) -> Campaign:
    band = campaign.warband(warband)
    return campaign.with_warband(replace(band, stash=band.stash + items))


def free_name(campaign: Campaign, warband: int, wanted: str) -> str:
    """The name, numbered if a comrade has it: typed orders must be able to tell them apart."""
    taken = {fold(one.name) for one in campaign.roster(warband)}
    name, number = wanted, 1
    while fold(name) in taken:
        number += 1
        name = f"{wanted[:195]} {number}"
    return name


def take_in(campaign: Campaign, warband: int, recruit: Fighter) -> tuple[Campaign, Fighter]:
    """Give a newcomer and his gear their ids. The first to join leads."""
    roster = campaign.roster(warband)
    if len(roster) >= MOST_FIGHTERS and not recruit.dead:
        raise Refusal("camp.roster_full", most=MOST_FIGHTERS)
    name = clean_name(recruit.name)
    first = campaign.last_id + 1
    fighter = replace(
        recruit.called(name if recruit.dead else free_name(campaign, warband, name)),
        id=first,
        warband=warband,
        notes=clean_notes(recruit.notes),
        gear=tuple(replace(item, id=first + n) for n, item in enumerate(recruit.gear, 1)),
    )
    campaign = replace(
        campaign, last_id=first + len(fighter.gear), fighters=(*campaign.fighters, fighter)
    )
    if not roster and not recruit.dead:
        campaign = campaign.with_warband(replace(campaign.warband(warband), leader=fighter.id))
    return campaign, fighter


def refit(campaign: Campaign, rules: Rules, fighter: Fighter, table: Table) -> Campaign:
    """Put a changed fighter back. T11: gear that he can no longer use goes to the stash."""
    kept = replace(fighter, gear=())
    for item in fighter.gear:
        if rules.sheets.gear_refusal(kept, item.kind):
            table.tell("camp.cannot_use", fighter, item=term("gear", item.kind))
            campaign = stash(campaign, fighter.warband, (item,))
        else:
            kept = replace(kept, gear=(*kept.gear, item))
    return campaign.with_fighter(kept)


def ready_to_fight(campaign: Campaign, warband: int) -> Warband:
    if (band := in_camp(campaign, warband)).retired:
        raise Refusal("league.no.retired", warband=band.name)
    return band


def repay(campaign: Campaign, warband: int, coins: int, table: Table) -> Campaign:
    """Coins that were spent leave a debt."""
    band = campaign.warband(warband)
    band = replace(band, treasury=band.treasury + coins)
    told = "league.amended.gains" if coins > 0 else "league.amended.loses"
    table.announce(told, warband, coins, warband=band.name)
    if band.treasury < 0 and coins < 0:
        table.announce("league.amended.debt", warband, warband=band.name, debt=-band.treasury)
    return campaign.with_warband(band)
