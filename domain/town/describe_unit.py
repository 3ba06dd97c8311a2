"""A fighter on the field, in words and in JSON."""

from collections.abc import Iterator

from domain.combat import objectives
from domain.core.dice import total
from domain.core.say import Say, say, term
from domain.ruleset.views import Card
from domain.town import placing
from domain.town.armoury import weapon_term
from domain.town.describe import attribute_dice, sheet_lines, summary, three_figures
from domain.town.fight import Fight
from domain.town.sheet import ATTRIBUTES
from domain.town.unit import DYING, STABILIZED, TownUnit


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
        held = tuple(weapon_term(kind) for kind in (unit.weapon, fight.off_hand(unit)) if kind)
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
        for name, (label, die) in zip(ATTRIBUTES, attribute_dice(unit.fighter), strict=True)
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
        lines=(*sheet_lines(fight.book, unit.fighter), say("town.table.unknown")),
    )


def unit_card(fight: Fight, unit: TownUnit) -> Card:
    if fight.battle.side(unit.side).is_bare:
        return _stranger_card(fight, unit)
    state = tuple(_state(fight, unit))
    return Card(
        headline=(*_standing(fight, unit), *state),
        state=state,
        stats=attribute_dice(unit.fighter),
        figures=three_figures(fight.pace(unit), fight.parry(unit), fight.toughness(unit)),
        lines=(*_in_battle(fight, unit), *sheet_lines(fight.book, unit.fighter)),
    )


def unit_summary(fight: Fight, unit: TownUnit) -> dict[str, object]:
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
