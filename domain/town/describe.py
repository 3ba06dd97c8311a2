"""A fighter in words and in JSON, in camp and in battle."""

from collections.abc import Iterator, Sequence
from typing import Any

from domain import objectives
from domain.dice import Mods, total
from domain.say import Arg, Say, say, term
from domain.town import figures, placing
from domain.town.book import Book, trait_name
from domain.town.build import flags
from domain.town.die import die_name
from domain.town.effects import edges_in_force
from domain.town.fight import Fight
from domain.town.sheet import ATTRIBUTES, XP_PER_POINT, Townsman, rank_of, unspent_points
from domain.town.unit import DYING, STABILIZED, TownUnit
from domain.views import Card, Figure, Progress


def rank_name(xp: int) -> Say:
    return say(f"town.rank.{rank_of(xp)}")


def effect_lines(book: Book, effects: dict[str, int]) -> tuple[Say, ...]:
    return tuple(
        say("effects.trait", trait=trait_name(effect), n=value)
        if effect in ATTRIBUTES or effect in book.pack.skills
        else say(f"effects.{effect}", n=value)
        for effect, value in effects.items()
    )


def _figures(pace: Mods, parry: Mods, toughness: Mods) -> tuple[Figure, ...]:
    return (
        Figure(say("town.figure.pace"), pace),
        Figure(say("town.figure.parry"), parry),
        Figure(say("town.figure.toughness"), toughness),
    )


def _stats(fighter: Townsman) -> tuple[tuple[Say, Arg], ...]:
    dice = fighter.sheet.attributes
    return tuple((say(f"town.short.{name}"), die_name(dice[name])) for name in ATTRIBUTES)


def _listed(label: str, kind: str, ids: Sequence[str]) -> Iterator[Say]:
    if ids:
        yield say(f"town.card.{label}", list=tuple(term(kind, one) for one in ids))


def _lines(book: Book, fighter: Townsman) -> Iterator[Say]:
    sheet = fighter.sheet
    if sheet.skills:
        skills = tuple(
            say("town.trait_die", trait=trait_name(skill), die=die_name(sheet.skills[skill]))
            for skill in book.pack.skills
            if skill in sheet.skills
        )
        yield say("town.card.skills", list=skills)
    yield from _listed("gear", "gear", fighter.kinds)
    yield from _listed("edges", "edges", edges_in_force(book.pack, sheet.edges))
    for kind in ("hindrances", "abilities", "spells", "prayers"):
        yield from _listed(kind, kind, getattr(sheet, kind))
    yield from _listed("injuries", "injuries", [*sheet.injuries, *[sheet.sore] * bool(sheet.sore)])


def _tracks(book: Book, fighter: Townsman) -> tuple[tuple[Say, int], ...]:
    boxes = {
        "shaken": 1,
        "wounds": book.pack.tiers[fighter.sheet.tier].falls_at,
        "power": figures.power_points(book, fighter),
    }
    return tuple((say(f"exports.track.{name}"), count) for name, count in boxes.items() if count)


def card(book: Book, fighter: Townsman) -> Card:
    sheet, effects = fighter.sheet, figures.at_rest(book, fighter)
    done = fighter.xp % XP_PER_POINT
    points = unspent_points(fighter)
    return Card(
        headline=(
            term("tiers", sheet.tier),
            rank_name(fighter.xp),
            *[say("town.card.points", points=points)] * bool(points),
        ),
        stats=_stats(fighter),
        figures=_figures(
            figures.pace(book, effects),
            figures.parry(sheet, effects),
            figures.toughness(sheet, effects),
        ),
        lines=tuple(_lines(book, fighter)),
        progress=Progress(
            done, XP_PER_POINT, say("town.card.progress", xp=fighter.xp, needed=XP_PER_POINT - done)
        ),
        warnings=flags(book, fighter),
        tracks=_tracks(book, fighter),
    )


def summary(book: Book, fighter: Townsman) -> dict[str, Any]:
    sheet, effects = fighter.sheet, figures.at_rest(book, fighter)
    return {
        "name": fighter.name,
        "tier": sheet.tier,
        "xp": fighter.xp,
        "rank": rank_of(fighter.xp),
        "points": unspent_points(fighter),
        "attributes": {name: die_name(sheet.attributes[name]) for name in ATTRIBUTES},
        "skills": {name: die_name(die) for name, die in sheet.skills.items()},
        **{
            kind: list(getattr(sheet, kind))
            for kind in ("edges", "hindrances", "abilities", "spells", "prayers")
        },
        "gear": list(fighter.kinds),
        "pace": total(figures.pace(book, effects)),
        "parry": total(figures.parry(sheet, effects)),
        "toughness": total(figures.toughness(sheet, effects)),
        "armor": total(effects("armor")),
    }


def badge(fight: Fight, unit: TownUnit) -> str:
    states = (
        (unit.status == DYING, "x"),
        (unit.status == STABILIZED, "+"),
        (unit.panicked, "?"),
        (unit.shaken, "!"),
        (objectives.is_carrying(fight.battle, unit), "$"),
        (unit.posture != "standing", "_"),
        (any(unit.id in kept.targets for kept in fight.battle.kept), "*"),
    )
    return next((mark for holds, mark in states if holds), " ")


def _standing(fight: Fight, unit: TownUnit) -> Iterator[Say]:
    yield term("tiers", unit.sheet.tier)
    if fight.battle.side(unit.side).leader == unit.id:
        yield say("town.state.leader", radius=fight.command_radius(unit))


def _state(fight: Fight, unit: TownUnit) -> Iterator[Say]:
    if not unit.is_standing:
        yield say(f"town.status.{unit.status}")
        return
    if unit.wounds:
        yield say("town.state.wounds", wounds=unit.wounds, limit=fight.tier(unit).falls_at)
    states = {
        "shaken": unit.shaken,
        "dazed": unit.dazed and unit.side == fight.battle.turn,
        "panicked": unit.panicked,
        "held": unit.held_by,
        "carrying": objectives.is_carrying(fight.battle, unit),
    }
    yield from (say(f"town.state.{state}") for state, holds in states.items() if holds)
    if unit.posture != "standing":
        yield say(f"town.posture.{unit.posture}")
    yield from (say(f"town.condition.{one.id}") for one in unit.conditions)


def _in_battle(fight: Fight, unit: TownUnit) -> Iterator[Say]:
    battle = fight.battle
    if unit.is_standing and unit.side == battle.turn and battle.phase == "fight" and not unit.done:
        actions = 0 if unit.shaken or unit.dazed else unit.declared - unit.actions
        steps = 0 if unit.still or unit.held_by else placing.half_steps_left(fight, unit) // 2
        yield say("town.card.left", steps=steps, actions=actions)
    if unit.weapon:
        held = tuple(term("gear", kind) for kind in (unit.weapon, fight.off_hand(unit)) if kind)
        message = "town.card.unready" if unit.weapon in unit.unready else "town.card.in_hand"
        yield say(message, list=held, actions=unit.unready.count(unit.weapon))
    if unit.sheet.spells:
        yield say("town.card.power_points", points=unit.power_points)
    for label, kept in (
        ("keeping", battle.kept_by(unit)),
        ("under", fight.strongest(unit, list(battle.kept))),
    ):
        if kept:
            yield say(f"town.card.{label}", list=tuple(term(one.kind, one.power) for one in kept))


def _stranger_card(fight: Fight, unit: TownUnit) -> Card:
    """Only what has been typed of him is a fact."""
    state, unknown = tuple(_state(fight, unit)), "?"
    stats = [
        (label, die if name in unit.known else unknown)
        for name, (label, die) in zip(ATTRIBUTES, _stats(unit.fighter), strict=True)
    ]
    stats += [
        (say(f"town.figure.{name}"), total(figure(unit)) if name in unit.known else unknown)
        for name, figure in (("parry", fight.parry), ("toughness", fight.toughness))
    ]
    return Card(
        headline=(say("town.table.stranger"), *state),
        state=state,
        stats=tuple(stats),
        figures=(),
        lines=(*_lines(fight.book, unit.fighter), say("town.table.unknown")),
    )


def unit_card(fight: Fight, unit: TownUnit) -> Card:
    if fight.battle.side(unit.side).is_bare:
        return _stranger_card(fight, unit)
    state = tuple(_state(fight, unit))
    return Card(
        headline=(*_standing(fight, unit), *state),
        state=state,
        stats=_stats(unit.fighter),
        figures=_figures(fight.pace(unit), fight.parry(unit), fight.toughness(unit)),
        lines=(*_in_battle(fight, unit), *_lines(fight.book, unit.fighter)),
    )


def unit_summary(fight: Fight, unit: TownUnit) -> dict[str, Any]:
    return summary(fight.book, unit.fighter) | {
        "at": str(unit.at) if unit.at else None,
        "status": unit.status,
        "wounds": unit.wounds,
        "shaken": unit.shaken,
        "panicked": unit.panicked,
        "posture": unit.posture,
        "power_points": unit.power_points,
        "maintaining": [one.power for one in fight.battle.kept_by(unit)],
        "pace": total(fight.pace(unit)),
        "parry": total(fight.parry(unit)),
        "toughness": total(fight.toughness(unit)),
        "armor": fight.amount(unit, "armor"),
    }
