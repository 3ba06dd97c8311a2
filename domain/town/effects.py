"""The vocabulary in which edges, hindrances, gear, injuries and spells say what they do.

A rule asks for one effect, such as `parry`, and gets every source of it as a named modifier.
"""

from collections.abc import Iterator, Mapping, Sequence

from domain.core.dice import Mod, Mods
from domain.core.say import Say, say, term, verbatim
from domain.town.armoury import own_gear, weapon_term
from domain.town.pack import TownPack
from domain.town.sheet import Townsman

# Each has a line in the catalogue `effects`, which is also its documentation.
VOCABULARY = (
    *("parry", "toughness", "pace", "armor", "missile_armor", "spell_armor", "run_die", "size"),
    *("bennies", "benny_roll", "damage_reroll", "spirit_reroll", "injury"),
    *("wound_relief", "dying_relief", "morale", "recover", "fearless", "berserk", "no_vitals"),
    *("melee_damage", "giant_damage", "trademark", "still_shot", "far_shot", "shot_at", "attacked"),
    *("off_hand", "two_weapons", "quick_draw", "extraction", "first_strike", "agility_trick"),
    *("counterattack", "counterattack_roll", "frenzy", "frenzy_roll", "sweep", "sweep_roll"),
    *("command_radius", "command_recover", "command_toughness", "command_melee_damage", "will"),
    *("mage", "priest", "powers", "power_points", "pace_times", "free_run", "flight"),
    *("one_handed", "natural_weapon"),
)

Traits = Mapping[str, Mods]


def edges_in_force(pack: TownPack, edges: Sequence[str]) -> list[str]:
    improved = {pack.edges[edge].improves for edge in edges}
    return [edge for edge in edges if edge not in improved]


def gather(pack: TownPack, fighter: Townsman, weapon: str, gifts: tuple[str, ...] = ()) -> Traits:
    """All that he has by himself, with `weapon` in hand and the edges that a spell has given."""
    found: dict[str, Mods] = {}
    for why, effects in _sources(pack, fighter, weapon, gifts):
        for effect, value in effects.items():
            found[effect] = (*found.get(effect, ()), Mod(value, why))
    return found


def _sources(
    pack: TownPack, fighter: Townsman, weapon: str, gifts: tuple[str, ...]
) -> Iterator[tuple[Say, Mapping[str, int]]]:
    sheet = fighter.sheet
    edges = [*sheet.edges, *(edge for edge in gifts if edge not in sheet.edges)]
    for edge in edges_in_force(pack, edges):
        yield term("edges", edge), pack.edges[edge].effects
    for hindrance in sheet.hindrances:
        yield term("hindrances", hindrance), pack.hindrances[hindrance].effects
    for ability in sheet.abilities:
        yield term("abilities", ability), pack.abilities[ability].effects
    held = pack.gear.get(weapon)
    if weapon and not held and (held := own_gear(pack, fighter).get(weapon)):
        yield weapon_term(weapon), held.effects
    for kind in _gear_in_use(pack, fighter, weapon, bool(held and held.two_hands)):
        yield term("gear", kind), pack.gear[kind].effects
    for injury in dict.fromkeys(sheet.injuries):
        yield term("injuries", injury), pack.injuries[injury].lasting
    if sheet.sore:
        yield term("injuries", sheet.sore), pack.injuries[sheet.sore].next_battle
    for one in sheet.adjustments:
        yield verbatim(one.reason) if one.reason else say("town.printed"), {one.effect: one.value}


def _gear_in_use(pack: TownPack, fighter: Townsman, weapon: str, both_hands: bool) -> Iterator[str]:
    for kind in dict.fromkeys(fighter.kinds):
        gear = pack.gear[kind]
        if kind == weapon or not (gear.is_weapon or (gear.kind == "shield" and both_hands)):
            yield kind
