"""What must hold in a `town` pack, beyond what holds in any."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from math import inf
from typing import TypeVar

from data.house import streets
from data.house.checks import check_dice, check_loads, each, refer, require
from data.house.ground import check_map, check_mission
from data.house.limits import COINS, Bounds, check_limits, within
from data.reading.faults import located
from domain.core.say import BadInput
from domain.state.pack import Mission
from domain.state.town_tables import TownFigures
from domain.town.die import DICE, parse_die
from domain.town.effects import VOCABULARY
from domain.town.form import LISTS
from domain.town.pack import (
    Edge,
    Injury,
    Mishap,
    Power,
    PowerBoost,
    Row,
    TownGear,
    TownPack,
    TownProfile,
)
from domain.town.sheet import ATTRIBUTES
from domain.typed_orders.words import quoted

R = TypeVar("R", bound=Row)

REPLACEABLE = ("injuries", "mishaps", *streets.TABLES)
NUMBERS: dict[str, Bounds] = {
    **streets.NUMBERS,
    **dict.fromkeys(("worth", "step_worth", "edge_worth"), COINS),
    **dict.fromkeys(("range", "power_points", "attribute_steps", "skill_points"), (0, 100)),
    **dict.fromkeys(("ap", "misses", "spells_known", "prayers_known", "ganging_up_most"), (0, 20)),
    **dict.fromkeys(("reach", "reload", "more_targets"), (0, 5)),
    **dict.fromkeys(("times", "most", "targets"), (1, 5)),
    **dict.fromkeys(("pace", "difficulty"), (1, 30)),
    "test_of_will_range": (1, 100),
    "called_shot": (0, 20),
    "add": (0, 30),
}
MOST_BOOSTS = 9  # Each has a digit key.
# The rules roll these by name.
_SKILLS = (
    *("fighting", "shooting", "throwing", "stealth", "healing", "notice"),
    *("taunt", "magic", "intimidation", "prayer", "climbing"),
)
# A skill's id is also a key among effects, and a field of the fighter's form.
_FORM = ("tier", "xp", "spent", "raised", "attributes", "skills", "qualities", "name", *LISTS)
_EFFECTS: dict[str, Bounds] = {
    "first_strike": (1, 100),
    "power_points": (-50, 50),
    "wound_relief": (1, 20),
    **dict.fromkeys(("pace_times", "powers", "command_radius", "giant_damage"), (1, 5)),
}
_MOST_AMOUNT = {"blast": 10, "gift": 5, "heal": 5, "succor": 2, "fly": 5, "wall": 20}


def arranged(pack: TownPack) -> TownPack:
    """Charts list a table's rows in the pack's order, so an added row must find its place."""
    pack = replace(pack, injuries=_in_order(pack.injuries), mishaps=_in_order(pack.mishaps))
    return streets.fitted(_without_stranded(pack), (*ATTRIBUTES, *pack.skills))


def _without_stranded(pack: TownPack) -> TownPack:
    """Stock rare goods, hirelings and town missions go when the house takes what they need."""

    def gear(one: TownGear) -> None:
        if one.rarity:
            _gear(pack, one)

    def profile(one: TownProfile) -> None:
        if one.local:
            refer("gear", one.gear, pack.gear)
            _profile(pack, one)

    def mission(one: Mission) -> None:
        if one.local:
            check_map(pack, one.map)
            check_mission(pack, one)

    return replace(
        pack,
        gear=streets.sound(pack.gear, gear),
        profiles=streets.sound(pack.profiles, profile),
        missions=streets.sound(pack.missions, mission),
    )


def check(pack: TownPack) -> None:
    require("skills", _SKILLS, pack.skills)
    require("abilities", ("undead",), pack.abilities)
    for skill in pack.skills:
        if skill in (*ATTRIBUTES, *VOCABULARY, *_FORM):
            with located("skills"):
                raise BadInput("house.reserved", id=skill)
    each("edges", pack.edges, partial(_edge, pack))
    _no_cycles(pack.edges)
    for kind in ("hindrances", "abilities"):
        each(kind, getattr(pack, kind), lambda one: _effects(pack, effects=one.effects))
    each("gear", pack.gear, partial(_gear, pack))
    with located("figures"):
        _effects(pack, rage=pack.figures.rage)
        melee = [key for key, gear in pack.gear.items() if gear.kind == "melee"]
        refer("free_weapon", pack.figures.free_weapon, melee)
    each("spells", pack.spells, partial(_power, pack))
    each("prayers", pack.prayers, partial(_power, pack))
    each("injuries", pack.injuries, partial(_injury, pack))
    each("mishaps", pack.mishaps, partial(_mishap, pack))
    _covered("injuries", pack.injuries, -inf, inf)
    _covered("mishaps", pack.mishaps, 1, 6)
    each("profiles", pack.profiles, partial(_profile, pack))
    streets.check_streets(pack, (*ATTRIBUTES, *pack.skills))
    with located("town"):
        refer("wages", pack.town.wages, pack.tiers)
        if pack.town.healer not in (
            "",
            TownFigures.healer,
        ):  # The usual edge may have been removed.
            refer("healer", pack.town.healer, pack.edges)
    check_loads(pack)


def _effects(pack: TownPack, **tables: Mapping[str, int] | None) -> None:
    for key, effects in tables.items():
        refer(key, effects or (), (*VOCABULARY, *ATTRIBUTES, *pack.skills))
        for effect, value in (effects or {}).items():
            with located(key), located(effect):
                within(value, _EFFECTS.get(effect, (-20, 20)))
                if effect == "natural_weapon":
                    _sides(value)


def _sides(sides: int) -> None:
    if sides not in DICE:
        raise BadInput("house.bad_sides", known=DICE)


def _trait_dice(key: str, dice: Mapping[str, str], known: tuple[str, ...]) -> None:
    refer(key, dice, known)
    each(key, dice, lambda die: parse_die(quoted(die)))


def _edge(pack: TownPack, edge: Edge) -> None:
    _effects(pack, effects=edge.effects)
    _trait_dice("needs", edge.needs, (*ATTRIBUTES, *pack.skills))
    _trait_dice("needs_one", edge.needs_one, (*ATTRIBUTES, *pack.skills))
    refer("after", edge.after, pack.edges)
    refer("improves", edge.improves or (), pack.edges)


def _no_cycles(edges: Mapping[str, Edge]) -> None:
    """Learn whatever can be learnt. Those that are left wait for each other."""
    left = dict(edges)

    def waits_for(edge: Edge) -> str:
        if edge.improves in left:
            return edge.improves
        return edge.after[0] if edge.after and all(one in left for one in edge.after) else ""

    while learnt := [key for key, edge in left.items() if not waits_for(edge)]:
        for key in learnt:
            del left[key]
    if left:
        chain = [next(iter(left))]
        while (following := waits_for(left[chain[-1]])) not in chain:
            chain.append(following)
        with located("edges"), located(following):
            circle = " -> ".join([*chain[chain.index(following) :], following])
            raise BadInput("house.cycle", circle=circle)


def _gear(pack: TownPack, gear: TownGear) -> None:
    _effects(pack, effects=gear.effects)
    check_dice("damage", gear.damage)
    refer("skill", gear.skill, pack.skills)
    each_die = {"die": gear.die, "strength": gear.strength}
    for key in filter(each_die.get, each_die):
        with located(key):
            _sides(each_die[key])
    if gear.is_weapon and bool(gear.die) == bool(gear.damage):
        raise BadInput("house.die_or_damage")
    if (gear.kind == "ranged") != bool(gear.range):
        raise BadInput("house.range_if_ranged")
    if gear.range and not 0 < gear.range[0] <= gear.range[1] <= gear.range[2]:
        raise BadInput("house.range_order")


def _power(pack: TownPack, power: Power) -> None:
    def figures(given: Power | PowerBoost) -> None:
        _effects(pack, effects=given.effects)
        check_dice("damage", given.damage)
        if power.does in ("strike", "blast") and given.damage == "":
            raise BadInput("files.missing_key", key="damage")
        if given.amount is not None:
            with located("amount"):
                within(given.amount, (1, _MOST_AMOUNT.get(power.does, 100)))

    figures(power)
    _effects(pack, raise_effects=power.raise_effects)
    if power.does in ("enchant", "fly") and not power.effects:
        raise BadInput("files.missing_key", key="effects")
    if len(power.boosts) > MOST_BOOSTS:
        with located("boosts"):
            raise BadInput("files.limit.max_length", limit=MOST_BOOSTS)
    for key, name in power.trappings.items():
        with located("trappings"), located(key):
            if key in power.boosts or key in pack.edges:  # An order names all three alike.
                raise BadInput("house.reserved", id=key)
            if not name.in_language("en").strip():
                raise BadInput("house.no_name")
            check_limits(name, NUMBERS, "name")
    each("boosts", power.boosts, figures)
    each("boosts", power.boosts, lambda boost: refer("not_with", boost.not_with, power.boosts))


def _injury(pack: TownPack, row: Injury) -> None:
    _effects(pack, next_battle=row.next_battle, lasting=row.lasting)
    refer("hindrances", row.hindrances, pack.hindrances)
    refer("instead", row.instead or (), pack.injuries)
    if row.hindrances and row.weakens:
        raise BadInput("house.one_harm")


def _mishap(pack: TownPack, row: Mishap) -> None:
    _effects(pack, effects=row.effects)
    check_dice("damage", row.damage)
    check_dice("drains", row.drains)


def _span(row: Row) -> tuple[float, float]:
    return -inf if row.low is None else row.low, inf if row.high is None else row.high


def _in_order(rows: Mapping[str, R]) -> dict[str, R]:
    return dict(sorted(rows.items(), key=lambda pair: _span(pair[1])))


def _covered(kind: str, rows: Mapping[str, Row], least: float, most: float) -> None:
    """Each total from `least` to `most` has exactly one row."""
    reached, last = least - 1, ""
    with located(kind):
        for key, row in _in_order(rows).items():
            low, high = max(_span(row)[0], least), min(_span(row)[1], most)
            with located(key):
                if low > high:
                    raise BadInput("house.never_rolled")
                if last and low <= reached:
                    total = low if low > -inf else min(high, reached, 0)
                    raise BadInput("house.overlap", other=last, total=int(total))
                if low > reached + 1:
                    raise BadInput("house.gap", total=int(low - 1))
            reached, last = high, key
        if reached < most:
            raise BadInput("house.gap", total=int(reached + 1) if last else 1)


def _profile(pack: TownPack, profile: TownProfile) -> None:
    _trait_dice("attributes", {str(k): die for k, die in profile.attributes.items()}, ATTRIBUTES)
    _trait_dice("skills", profile.skills, tuple(pack.skills))
    for kind in LISTS:
        ids = getattr(profile, kind)
        refer(kind, ids, getattr(pack, kind))
        for one in ids:
            if ids.count(one) > 1 and (kind != "edges" or pack.edges[one].taken == "once"):
                with located(kind):
                    raise BadInput("house.twice", id=one)
