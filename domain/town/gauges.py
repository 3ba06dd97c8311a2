"""The chances that edges and dice change without showing in a plain exchange of blows."""

from collections.abc import Iterator
from dataclasses import replace

from domain.core.say import Say, say
from domain.ruleset.counsel import Gauge
from domain.state.fighter import Fighter, Item
from domain.town import attacks, injuries, turn
from domain.town.book import Book, trait_name
from domain.town.duel import Duel
from domain.town.rolls import trait_test
from domain.town.sheet import ATTRIBUTES, Sheet, Townsman
from domain.town.unit import DYING, TownUnit

_PLAIN = Fighter(name="", sheet=Sheet(skills=dict.fromkeys(("fighting", "shooting", "magic"), 6)))


def gauges(book: Book, fighter: Townsman, foe: Townsman) -> list[Gauge]:
    duel = Duel(book, fighter, foe, _PLAIN)
    own = [
        Gauge(say("advances.gauge.attack", how=how), chance)
        for how, chance in duel.attacks(duel.unit, duel.foe)
    ]
    parts = (_reactions(duel), _from_afar(book, fighter), _nerve(duel), _command(duel))
    return [*own, *(one for part in parts for one in part), *_traits(duel), *_hurt(duel)]


def _named(gauge: str) -> Say:
    return say(f"advances.gauge.{gauge}")


def _roll(duel: Duel, unit: TownUnit, trait: str, effect: str = "") -> float:
    mods = duel.fight.effects(unit, effect) if effect else ()
    return trait_test(duel.fight, unit, trait, trait_name(trait), mods).chance_of(1)


def _reactions(duel: Duel) -> Iterator[Gauge]:
    fight, unit = duel.fight, duel.unit
    weapon, off_hand = attacks.melee_weapon(fight, unit)
    for trick in ("first_strike", "counterattack", "sweep"):
        style = (trick, *("off_hand",) * off_hand)
        blow = attacks.melee(fight, unit, duel.foe, weapon, style, is_free=trick != "sweep")
        yield Gauge(_named(trick), duel.chance_of(blow) if fight.amount(unit, trick) else 0.0)


def _from_afar(book: Book, fighter: Townsman) -> Iterator[Gauge]:
    """What a plain d6 archer and a plain d6 caster could do to him."""
    bows = (kind for kind, gear in book.pack.gear.items() if gear.kind == "ranged")
    bolts = (key for key, power in book.pack.spells.items() if power.does == "strike")
    if bow := next(bows, ""):
        duel = Duel(book, fighter, replace(_PLAIN, gear=(Item(0, bow),)))
        yield Gauge(_named("shot"), duel.attacks(duel.foe, duel.unit)[0][1], is_better_low=True)
    if bolt := next(bolts, ""):
        duel = Duel(book, fighter, replace(_PLAIN, sheet=replace(_PLAIN.sheet, spells=(bolt,))))
        yield Gauge(_named("spell"), duel.attacks(duel.foe, duel.unit)[-1][1], is_better_low=True)


def _nerve(duel: Duel) -> Iterator[Gauge]:
    yield Gauge(_named("recover"), _roll(duel, duel.unit, "spirit", "recover"))
    yield Gauge(_named("morale"), _roll(duel, duel.unit, "spirit", "morale"))
    yield Gauge(_named("will"), _roll(duel, duel.unit, "spirit", "will"))
    if duel.fight.book.is_on("soak"):
        yield Gauge(_named("soak"), _roll(duel, duel.unit, "vigor", "benny_roll"))


def _command(duel: Duel) -> Iterator[Gauge]:
    [follower] = duel.followers
    yield Gauge(_named("follower_recovers"), _roll(duel, follower, "spirit", "recover"))
    yield Gauge(_named("follower_fells"), duel.fells(follower, duel.foe))
    yield Gauge(_named("follower_falls"), duel.fells(duel.foe, follower), is_better_low=True)


def _traits(duel: Duel) -> Iterator[Gauge]:
    for trait in (*ATTRIBUTES, *duel.fight.pack.skills):
        label = say("advances.gauge.trait", trait=trait_name(trait))
        yield Gauge(label, _roll(duel, duel.unit, trait))


def _hurt(duel: Duel) -> Iterator[Gauge]:
    """These wound him, so they come last."""
    fight, unit = duel.fight, duel.unit
    falls_at = fight.tier(unit).falls_at
    if falls_at > 1:
        unit.wounds = falls_at - 1
        yield Gauge(_named("wounded"), duel.fells(unit, duel.foe))
    unit.wounds = falls_at
    yield Gauge(_named("dying"), turn.dying_test(fight, unit).chance_of(1))
    chances = injuries.chart(fight.book, unit.fighter, DYING, lost=False).odds
    rows = zip(fight.pack.injuries.values(), chances, strict=True)
    dies = sum(one.chance for row, one in rows if row.dead)
    yield Gauge(_named("dies"), dies, is_better_low=True)
