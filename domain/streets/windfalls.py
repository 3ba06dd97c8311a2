"""What a find or an event would bring, in words and as a rough sum, before it is chosen."""

from collections.abc import Iterator

from domain.core.dice import Dice
from domain.core.say import Arg, Say, say, term
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.town_tables import Course, Windfall
from domain.streets.districts import held_by
from domain.streets.errands import best_at

# In coins, for choosing a default.
_XP, _BENNY, _ABSENCE, _SORE, _OFFER = 5, 8, 10, 4, 4


def effects(gives: Windfall) -> Arg:
    return tuple(_effects(gives)) or say("streets.gives.nothing")


def _effects(gives: Windfall) -> Iterator[Say]:
    who = say(f"streets.who.{gives.who}")
    for key in ("coins", "per_district", "per_fighter", "heals", "bennies", "xp", "misses"):
        if figure := getattr(gives, key):
            yield say(f"streets.gives.{key}", n=figure, who=who)
    if gives.coins_dice:
        yield say("streets.gives.coins_dice", dice=gives.coins_dice)
    for key in ("gear", "sale"):
        if kind := getattr(gives, key):
            yield say(f"streets.gives.{key}", item=term("gear", kind))
    yield from (
        say(f"streets.gives.{k}", who=who)
        for k in ("hireling", "scouts", "sore")
        if getattr(gives, k)
    )


def worth(campaign: Campaign, rules: Rules, warband: int, gives: Windfall) -> float:
    roster, dice = (
        campaign.roster(warband),
        Dice.parse(gives.coins_dice) if gives.coins_dice else Dice(()),
    )
    each = gives.xp * _XP - gives.sore * _SORE - gives.misses * _ABSENCE
    return (
        gives.coins
        + sum(sides + 1 for sides in dice.sides) / 2
        + dice.plus
        + gives.per_fighter * len(roster)
        + gives.per_district * len(held_by(campaign, rules.pack, warband))
        + (int(rules.pack.gear[gives.gear].price) * 0.6 if gives.gear else 0)
        + (bool(gives.sale) + gives.hireling + gives.scouts) * _OFFER
        + min(gives.heals, max((one.absent for one in roster), default=0)) * _ABSENCE
        + gives.bennies * _BENNY
        + each * (len(roster) if gives.who == "everyone" else 1)
    )


def chance_at(campaign: Campaign, rules: Rules, warband: int, trait: str) -> float:
    """Of the warband's best at it; 1 where there is nothing to roll."""
    best = best_at(campaign, rules, warband, trait) if trait else None
    return best[1].success if best else float(not trait)


def find_worth(campaign: Campaign, rules: Rules, warband: int, key: str) -> float:
    find = rules.pack.finds[key]
    return chance_at(campaign, rules, warband, find.needs) * worth(
        campaign, rules, warband, find.gives
    )


def course_worth(campaign: Campaign, rules: Rules, warband: int, course: Course) -> float:
    chance = chance_at(campaign, rules, warband, course.trait)
    good, bad = (worth(campaign, rules, warband, one) for one in (course.gives, course.fails))
    return chance * good + (1 - chance) * bad - course.cost


def described(campaign: Campaign, rules: Rules, warband: int, key: str) -> Say:
    """A find, with what it brings and the chance of getting at it."""
    find = rules.pack.finds[key]
    return say(
        "streets.find_locked" if find.needs else "streets.find",
        find=term("finds", key),
        gives=effects(find.gives),
        skill=term("skills", find.needs) if find.needs else "",
        chance=chance_at(campaign, rules, warband, find.needs),
    )
