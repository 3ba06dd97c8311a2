"""What a warband is worth, and what a battle pays."""

from collections.abc import Iterable

from domain.core.dice import Mods, mod
from domain.ruleset.protocol import Rules
from domain.state.campaign import Aftermath, Campaign, Fate
from domain.state.fighter import Fighter, Item
from domain.state.pack import Economy


def gear_worth(rules: Rules, items: Iterable[Item]) -> int:
    return sum(int(rules.pack.gear[item.kind].price) for item in items)


def fighter_rating(rules: Rules, fighter: Fighter) -> int:
    return rules.sheets.worth(fighter) + gear_worth(rules, fighter.gear)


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


def reported_underdog(campaign: Campaign, rules: Rules, fates: Iterable[Fate], enemy: int) -> int:
    """A released name. A report works its own out."""
    own = sum(fighter_rating(rules, campaign.fighter(fate.fighter)) for fate in fates)
    return underdog_steps(rules.pack.economy, own, enemy)
