"""C7: what a round in the town brings a warband and what it costs."""

from domain.core.dice import Mod, Mods, mod, total
from domain.core.say import verbatim
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.streets import parts
from domain.streets.districts import held_by, perk, yields
from domain.streets.errands import outing


def income(campaign: Campaign, rules: Rules, warband: int) -> Mods:
    pack = rules.pack
    leaned_on = [one.what for one in campaign.warband(warband).favours if one.kind == "lean"]
    coins = yields(pack, held_by(campaign, pack, warband), leaned_on)
    account = outing(campaign, warband) if parts.UPKEEP in campaign.town else None
    if account and (relief := account.underdog * pack.town.relief):
        coins += (mod(relief, "streets.yield.relief"),)
    return coins + perk(campaign, pack, warband, "coins")


def payroll(campaign: Campaign, rules: Rules, warband: int) -> list[tuple[Fighter, int]]:
    """In the order that they are paid: the leader, whoever is owed, then the dearest."""
    if parts.UPKEEP not in campaign.town:
        return []
    leader = campaign.warband(warband).leader
    wages = [
        (one, rules.townsfolk.wage(one)) for one in campaign.roster(warband) if not one.held_by
    ]
    return sorted(wages, key=lambda pair: (pair[0].id != leader, -pair[0].unpaid, -pair[1]))


def upkeep(campaign: Campaign, rules: Rules, warband: int) -> Mods:
    wages = tuple(Mod(wage, verbatim(one.name)) for one, wage in payroll(campaign, rules, warband))
    for saved, why in perk(campaign, rules.pack, warband, "wages") if wages else ():
        wages += (Mod(-min(saved, total(wages)), why),)
    return wages
