"""T9, T7: casting spells and saying prayers, and what goes wrong with them."""

from dataclasses import replace

from domain.combat.verbs import Plan, Verb
from domain.core.dice import Mods, mod, total
from domain.core.say import Refusal, Say, say, term, worded
from domain.ruleset.views import Aim, Boost, Offer, Preview
from domain.state.battle import Deed
from domain.town import harm, trappings, workings
from domain.town.deeds import aid
from domain.town.fight import Fight
from domain.town.odds import damage_odds
from domain.town.powers import KINDS, Casting, boosted, combat_edges, powers_of
from domain.town.rolls import Test, action_mods, roll, trait_test, use_upper_hand
from domain.town.tabletop_workings import TABLE_WORKINGS
from domain.town.unit import Condition, TownUnit
from domain.town.workings import WORKINGS, Working, damaging


def _known(unit: TownUnit, verb: str) -> tuple[str, ...]:
    return unit.sheet.spells if verb == "cast" else unit.sheet.prayers


def casting_test(fight: Fight, unit: TownUnit, casting: Casting, foes: list[TownUnit]) -> Test:
    mods: Mods = action_mods(fight, unit, foes[0] if foes else None)
    if kept := sum(one.kind == casting.kind for one in fight.battle.kept_by(unit)):
        mods += (mod(-kept, "town.mod.maintaining"),)
    if casting.kind == "spells" and foes:
        mods += min((fight.effects(foe, "attacked") for foe in foes), key=total)
    stakes = (0.0, 0.3, 0.35) if casting.power.raise_effects else (0.0, 0.3)
    test = trait_test(fight, unit, casting.skill, casting.name, mods)
    return test._replace(target=casting.power.difficulty, stakes=stakes)


def against_one(
    fight: Fight, unit: TownUnit, casting: Casting, target: TownUnit
) -> tuple[Test, harm.Blow]:
    """A damaging power's roll and blow, with nobody else about."""
    test = casting_test(fight, unit, casting, [target] * (casting.power.does == "strike"))
    return test, damaging(fight, unit, casting, [target], ()).blows[0]


def sketch(fight: Fight, unit: TownUnit, casting: Casting, test: Test) -> Preview:
    """Difficulty, cost and chance, which are known before any target is."""
    power = casting.power
    message = "town.note.spell" if casting.kind == "spells" else "town.note.prayer"
    terms = say(
        message,
        difficulty=power.difficulty,
        cost=casting.cost,
        left=unit.power_points,
    )
    reach = (say("town.note.range", range=power.range),) if power.range else ()
    return Preview(lines=(terms, *reach, test.explained()), odds=test.odds())


def cast(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    casting = boosted(fight.book, deed)
    if deed.what not in _known(unit, deed.verb):
        raise Refusal("town.no.unknown_power", name=unit.name, power=casting.name)
    if "power" in unit.used:
        raise Refusal("town.no.second_power", name=unit.name)
    if casting.cost > unit.power_points:
        raise Refusal("town.no.power_points", cost=casting.cost, left=unit.power_points)
    ways = TABLE_WORKINGS if fight.battle.is_at_table else WORKINGS
    working = ways[casting.power.does](fight, unit, casting, deed)
    is_aimed = not casting.power.spread and casting.power.does != "blast"
    foes = [one for one in working.targets if one.side != unit.side and is_aimed]
    test = casting_test(fight, unit, casting, foes)
    if working.blows:
        test = test._replace(stakes=(0.0, _damage_worth(fight, unit, working)))

    def carry_out() -> None:
        unit.used += ("power",)
        unit.power_points -= casting.cost
        _tell_of(fight, unit, casting)
        if working.blows:
            unit.lose("hidden")
        for foe in foes[:1]:
            use_upper_hand(unit, foe)
        rolled = roll(fight, test)
        if rolled.succeeded:
            working.take_effect(rolled.raised)
        elif rolled.is_critical and casting.kind == "spells":
            _mishap(fight, unit)
        elif rolled.is_critical:
            _turn_sour(fight, unit, casting, working)

    return Plan(carry_out, lambda: _preview(fight, casting, test, working))


def _tell_of(fight: Fight, unit: TownUnit, casting: Casting) -> None:
    if casting.cost:
        left = unit.power_points
        fight.table.tell("town.casts", unit, power=casting.name, cost=casting.cost, left=left)
    own = unit.sheet.trappings.get(casting.id, "") if casting.kind == "spells" else ""
    if trapping := casting.trapping or own:
        look = trappings.spoken(casting.power, trapping)
        fight.table.tell("town.trapping", unit, power=casting.name, trapping=look)


def _preview(fight: Fight, casting: Casting, test: Test, working: Working) -> Preview:
    plain, effects = sketch(fight, test.unit, casting, test), casting.power.effects
    allies = sum(one.side == test.unit.side for one in working.targets)
    is_hostile = sum(effects.values()) < 0 and "attacked" not in effects
    favour = (2 * allies - len(working.targets)) * (-1 if is_hostile else 1)
    promise = test.expected() * (1 if working.blows else favour)
    lines = plain.lines + _reached(fight, working)
    return replace(plain, lines=lines, area=working.area, promise=promise)


def _blow_worth(fight: Fight, blow: harm.Blow) -> tuple[float, float]:
    """What it is worth, and its chance to harm at all."""
    toughness = harm.toughness_against(fight, blow)
    chances = damage_odds(blow.damage, toughness, harm.is_reeling(blow.target))
    return harm.harm_worth(fight, blow.target, chances), 1 - chances.no_effect


def _damage_worth(fight: Fight, unit: TownUnit, working: Working) -> float:
    return sum(
        _blow_worth(fight, blow)[0] * (-1 if blow.target.side == unit.side else 1)
        for blow in working.blows
    )


def _reached(fight: Fight, working: Working) -> tuple[Say, ...]:
    if working.blows:
        return tuple(
            say(
                "town.note.harms",
                name=b.target.name,
                dice=str(b.dice),
                chance=_blow_worth(fight, b)[1],
            )
            for b in working.blows
        )
    names = tuple(one.name for one in working.targets)
    return (say("town.note.reaches", names=names),) if names else ()


def _mishap(fight: Fight, unit: TownUnit) -> None:
    table = fight.table
    face = table.roll(unit, say("town.why.mishap"), 6)
    key, mishap = next((key, row) for key, row in fight.pack.mishaps.items() if row.covers(face))
    name = term("mishaps", key)
    table.tell("town.mishap", unit, mishap=name)
    if mishap.drains:
        dice = fight.book.dice(mishap.drains)
        lost = min(unit.power_points, max(0, table.roll(unit, name, *dice.sides) + dice.plus))
        unit.power_points -= lost
        table.tell("town.drained", unit, lost=lost, left=unit.power_points)
    if mishap.effects:
        unit.gain(Condition("mishap", mishap.effects, turns=2))
    if mishap.knocks_down:
        others = [one for one in fight.battle.units if one.is_standing and one is not unit]
        for one in (unit, *fight.ground.near(unit, 1, others, "knocked_down")):
            one.posture = "prone"
            table.tell("town.knocked_down", one)
    if mishap.shakes:
        harm.shake(fight, unit)
    if mishap.damage:
        harm.strike(fight, harm.Blow(unit, unit, name, fight.book.dice(mishap.damage)))


def _turn_sour(fight: Fight, unit: TownUnit, casting: Casting, working: Working) -> None:
    """T7: a prayer's bonus becomes the same penalty, and a healing one acts as Healing does."""
    if casting.power.does == "heal":
        for patient in working.targets:
            aid.botch(fight, unit, patient)
    elif casting.power.effects:
        workings.keep(fight, unit, casting, working.targets, botched=True)
        fight.table.tell("town.prayer_sours", unit, power=casting.name)


def release(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    kept = [one for one in fight.battle.kept_by(unit) if deed.what in ("", one.power)]
    if not kept:
        raise Refusal("town.no.nothing_kept", name=unit.name)

    def carry_out() -> None:
        chosen = workings.choose_kept(fight, unit, kept)
        fight.battle.kept = tuple(one for one in fight.battle.kept if one is not chosen)
        fight.table.tell("town.releases", unit, power=term(chosen.kind, chosen.power))

    return Plan(carry_out)


def _aim(fight: Fight, deed: Deed) -> Aim:
    aim = boosted(fight.book, deed).aim
    if not fight.battle.is_at_table:
        return aim
    slots = tuple(slot for slot in aim.slots if slot == "unit")
    return Aim(slots, min(aim.needed, len(slots)))


def _power_verb(verb: str) -> Verb[Fight, TownUnit]:
    def forms(fight: Fight, unit: TownUnit) -> list[Offer]:
        offers = []
        for key in _known(unit, verb):
            power = powers_of(fight.book, KINDS[verb])[key]
            boosts = [Boost(word, worded(one.name), one.most) for word, one in power.boosts.items()]
            if power.does == "gift":
                boosts += [Boost(edge, term("edges", edge)) for edge in combat_edges(fight.book)]
            label = say(f"deeds.{verb}_what", what=term(KINDS[verb], key))
            offers.append(Offer(Deed(verb, key), label, boosts=tuple(boosts)))
        return offers

    return Verb(cast, aim=_aim, forms=forms, slots=("unit", "cell"))


def _release_forms(fight: Fight, unit: TownUnit) -> list[Offer]:
    kept = {one.power: term(one.kind, one.power) for one in fight.battle.kept_by(unit)}
    return [
        Offer(Deed("release", key), say("deeds.release_what", what=n)) for key, n in kept.items()
    ]


VERBS = {
    "cast": _power_verb("cast"),
    "pray": _power_verb("pray"),
    "release": Verb(release, "free", forms=_release_forms),
}
