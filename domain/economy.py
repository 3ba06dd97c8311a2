"""What a warband is worth, and what a battle pays."""

from typing import Any

from domain.campaign import Aftermath, Campaign
from domain.dice import Mods, mod
from domain.fighter import Fighter
from domain.pack import Economy
from domain.rules import Rules


def fighter_rating(rules: Rules, fighter: Fighter[Any]) -> int:
    gear: int = sum(rules.pack.gear[kind].price for kind in fighter.kinds)
    return rules.sheets.worth(fighter) + gear


def rating(campaign: Campaign, rules: Rules, warband: int) -> int:
    return sum(fighter_rating(rules, fighter) for fighter in campaign.roster(warband))


def underdog_steps(economy: Economy, own: int, enemy: int) -> int:
    return min(max(enemy - own, 0) // economy.underdog_gap, economy.underdog_steps)


def takings(economy: Economy, after: Aftermath) -> Mods:
    """The coins that a battle brings, itemised. A forfeit, which nobody fought, brings none."""
    if not after.fates:
        return ()
    parts = (
        mod(economy.income.get(after.outcome, 0), "camp.income"),
        mod(after.loot, "camp.loot"),
        mod(after.underdog * economy.underdog_coins, "camp.underdog"),
    )
    return tuple(part for part in parts if part.value)
