"""T11: the injury roll."""

from dataclasses import replace
from itertools import product

from domain.core.dice import Mod, Mods, aside, mod, total
from domain.core.say import say, term
from domain.core.table import Chance, Table, shown
from domain.ruleset.views import Chart
from domain.town.book import Book, trait_name
from domain.town.die import die_name, step_down
from domain.town.pack import Injury, TownPack
from domain.town.sheet import Townsman
from domain.town.unit import DYING, OUT, STABILIZED

STATUS_MODIFIER = {OUT: -4, DYING: -1, STABILIZED: 0}
LOST_BATTLE = -1


def injury_mods(pack: TownPack, status: str, tier: str, lost: bool, own: Mods) -> Mods:
    mods = (
        mod(STATUS_MODIFIER[status], f"town.status.{status}"),
        mod(LOST_BATTLE * lost, "town.mod.lost_battle"),
        Mod(pack.tiers[tier].injury, term("tiers", tier)),
        *own,
    )
    return tuple(one for one in mods if one.value)


def injury_at(pack: TownPack, result: int) -> str:
    return next(key for key, row in pack.injuries.items() if row.covers(result))


def chances(pack: TownPack, modifier: int) -> dict[str, float]:
    results = [injury_at(pack, a + b + modifier) for a, b in product(range(1, 7), repeat=2)]
    return {key: results.count(key) / len(results) for key in pack.injuries}


def injury_odds(
    pack: TownPack, status: str, tier: str, lost: bool, undead: bool
) -> tuple[int, dict[str, float]]:
    own = Mod(pack.abilities["undead"].effects.get("injury", 0), term("abilities", "undead"))
    modifier = total(injury_mods(pack, status, tier, lost, (own,) * undead))
    return modifier, chances(pack, modifier)


def chart(book: Book, fighter: Townsman, status: str, lost: bool) -> Chart:
    """His own chances: a result that he cannot suffer again counts as the one that replaces it."""
    own = book.traits(fighter).get("injury", ())
    mods = injury_mods(book.pack, status, fighter.sheet.tier, lost, own)
    by_table = chances(book.pack, total(mods))
    his = dict(by_table)
    for key, row in book.pack.injuries.items():
        if row.instead and (options := row.hindrances or row.weakens):
            share = sum(_is_spared(fighter, row, one) for one in options) / len(options)
            his[key] -= by_table[key] * share
            his[row.instead] += by_table[key] * share
    return Chart("2d6", mods, tuple(Chance(term("injuries", key), p) for key, p in his.items()))


def _is_spared(fighter: Townsman, row: Injury, pick: str) -> bool:
    sheet = fighter.sheet
    return pick in sheet.hindrances if row.hindrances else sheet.attributes[pick] == 4


def roll_injury(book: Book, fighter: Townsman, before: Chart, table: Table) -> tuple[Townsman, str]:
    throw = table.throw(fighter, say("town.why.injury"), before.odds)
    dice = tuple(shown(6, [throw.die(6)]) for _ in range(2))
    result = sum(throw.faces) + total(before.mods)
    key = injury_at(book.pack, result)
    table.record(
        "town.injury_roll",
        fighter,
        dice=dice,
        mods=aside(before.mods),
        total=result,
        injury=term("injuries", key),
        typed=throw.mark,
    )
    row = book.pack.injuries[key]
    if options := row.hindrances or row.weakens:
        place = table.roll(fighter, term("injuries", key), len(options)) if options[1:] else 1
        if not _is_spared(fighter, row, options[place - 1]):
            fighter = _lasting_harm(fighter, key, row, options[place - 1], table)
        elif row.instead:
            key = row.instead
            table.record("town.injury.instead", fighter, injury=term("injuries", key))
    return _suffer(fighter, key, book.pack.injuries[key], table), key


def _lasting_harm(fighter: Townsman, key: str, row: Injury, pick: str, table: Table) -> Townsman:
    sheet = replace(fighter.sheet, injuries=(*fighter.sheet.injuries, key))
    if row.hindrances:
        table.record("town.injury.hindrance", fighter, hindrance=term("hindrances", pick))
        return replace(fighter, sheet=replace(sheet, hindrances=(*sheet.hindrances, pick)))
    die = step_down(sheet.attributes[pick])
    table.record("town.injury.weakened", fighter, trait=trait_name(pick), die=die_name(die))
    sheet = replace(sheet, weakened=(*sheet.weakened, pick))
    return replace(fighter, sheet=replace(sheet, attributes=sheet.attributes | {pick: die}))


def _suffer(fighter: Townsman, key: str, row: Injury, table: Table) -> Townsman:
    sheet = fighter.sheet
    if row.lasting and key not in sheet.injuries:
        sheet = replace(sheet, injuries=(*sheet.injuries, key))
    if row.next_battle:
        sheet = replace(sheet, sore=key)
    if row.misses:
        table.tell("town.injury.misses", fighter, count=row.misses)
    return replace(fighter, sheet=sheet, dead=row.dead, absent=row.misses, xp=fighter.xp + row.xp)
