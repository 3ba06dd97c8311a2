"""The figures of the pack entries that every rule set has, for the rule book."""

from data.rulebooks.town_facts import town_facts
from domain.core.say import Say, say, term
from domain.ruleset.protocol import Rules
from domain.state.pack import Entry, Faction, Gear, Mission, Option, Profile, Terrain


def facts(rules: Rules, key: str, entry: Entry) -> tuple[Say, ...]:
    match entry:
        case Gear():
            price = say("rulebook.fact.price", coins=entry.price)
            return (
                (price, say("rulebook.town.rarity", n=entry.rarity)) if entry.rarity else (price,)
            )
        case Profile():
            return _profile(rules, key, entry)
        case Faction():
            hires = (name for name, one in rules.pack.profiles.items() if one.faction == key)
            return (say("rulebook.fact.hires", list=tuple(term("profiles", n) for n in hires)),)
        case Mission():
            return _mission(entry)
        case Terrain():
            return _terrain(key, entry)
        case Option():
            return (say("rulebook.fact.option", value=rules.options[key], values=entry.values),)
    return town_facts(rules.pack, entry)


def _profile(rules: Rules, key: str, profile: Profile) -> tuple[Say, ...]:
    price = profile.price + sum(rules.pack.gear[kind].price for kind in profile.gear)
    card = rules.sheets.prospect(key)
    figures = (*card.stats, *((figure.label, figure.value) for figure in card.figures))
    pairs = tuple(say("rulebook.fact.figure", what=what, value=value) for what, value in figures)
    serves = term("factions", profile.faction) if profile.faction else say("rulebook.fact.for_all")
    return (
        say(f"rulebook.local.{profile.local}") if profile.local else serves,
        say("rulebook.fact.hire", coins=price),
        say("rulebook.fact.list", list=(*card.headline, *pairs)),
        *card.lines,
    )


def _mission(mission: Mission) -> tuple[Say, ...]:
    loot = tuple(
        say("rulebook.fact.figure", what=say(f"camp.outcome.{outcome}"), value=coins)
        for outcome, coins in mission.loot.items()
    )
    goals = (
        say(f"rulebook.goal.{goal.kind}", points=goal.points, xp=goal.xp)
        for goal in mission.objectives
    )
    optional = (
        (mission.to_win, say("rulebook.fact.to_win", points=mission.to_win)),
        (mission.darkness, say("rulebook.fact.darkness", n=mission.darkness)),
        (loot, say("rulebook.fact.loot", list=loot)),
    )
    return (
        *([say(f"rulebook.local.{mission.local}")] if mission.local else []),
        say("rulebook.fact.map", map=term("maps", mission.map)),
        say("rulebook.fact.rounds", n=mission.rounds),
        *goals,
        *(fact for holds, fact in optional if holds),
    )


def _terrain(symbol: str, terrain: Terrain) -> tuple[Say, ...]:
    optional = (
        (terrain.cover, say("rulebook.fact.cover", n=terrain.cover)),
        (terrain.blocks_sight, say("rulebook.fact.blocks_sight")),
        (not terrain.climbable, say("rulebook.fact.sheer")),
    )
    return (
        say("rulebook.fact.symbol", symbol=symbol),
        say(f"rulebook.size.{terrain.size}"),
        *(fact for holds, fact in optional if holds),
    )
