"""A `town` battle and its units as fields for the referee, and what follows from his changes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, get_args

from domain.core.grid import cells_apart, whole_steps
from domain.core.say import Refusal, Say, say, term
from domain.ruleset.forms import NOTHING, YES_NO, named_choices, yes_no
from domain.ruleset.views import Field
from domain.state.battle import ACTIVE, other
from domain.town import figures, harm, placing
from domain.town.armoury import weapon_term
from domain.town.attacks import FUMBLED_PARRY
from domain.town.deeds.aid import BOTCHED_AID
from domain.town.deeds.stances import EXPOSED
from domain.town.fight import Fight
from domain.town.go import MOST_ACTIONS
from domain.town.ground import upright_size
from domain.town.morale import RATTLED
from domain.town.powers import KINDS, Kind, powers_of
from domain.town.unit import (
    DYING,
    FLED,
    OUT,
    STABILIZED,
    UNTIL_USED,
    Condition,
    Kept,
    Posture,
    TownBattle,
    TownUnit,
)

_STATUSES = tuple((s, say(f"town.status.{s}")) for s in (ACTIVE, DYING, STABILIZED, OUT, FLED))
_POSTURES = tuple((one, say(f"corrections.town.postures.{one}")) for one in get_args(Posture))
_FLAGS = ("shaken", "panicked", "dazed", "saw_a_fall")
_AS_GIVEN = ("status", "wounds", "posture", "power_points", "weapon", "actions", "declared", "ran")
_MOST = 99


def _label(key: str) -> Say:
    return say(f"corrections.town.{key}")


def _number(key: str, value: int, high: int = _MOST, low: int = 0) -> Field:
    return Field(key, _label(key), "number", value, low=min(low, value), high=max(high, value))


def unit_form(fight: Fight, unit: TownUnit) -> tuple[Field, ...]:
    weapons = tuple((key, weapon_term(key)) for key in dict.fromkeys(_weapons(fight, unit)))
    has = tuple(dict.fromkeys(one.id for one in unit.conditions))
    conditions = tuple(
        (key, say(f"town.condition.{key}"))
        for key in dict.fromkeys((*_conditions(fight, unit), *has))
    )
    holders = named_choices(
        one
        for one in fight.battle.standing(other(unit.side))
        if one.id == unit.held_by or _are_close(one, unit)
    )
    return (
        Field("status", _label("status"), "choice", unit.status, _STATUSES),
        _number("wounds", unit.wounds, fight.tier(unit).falls_at),
        *(Field(key, _label(key), "choice", yes_no(getattr(unit, key)), YES_NO) for key in _FLAGS),
        Field("posture", _label("posture"), "choice", unit.posture, _POSTURES),
        Field("conditions", _label("conditions"), "many", has, conditions),
        Field("held_by", _label("held_by"), "choice", str(unit.held_by or ""), (NOTHING, *holders)),
        _number("guard", unit.guard or 0),
        Field("arms", _label("arms"), "heading"),
        Field("weapon", _label("weapon"), "choice", unit.weapon, (NOTHING, *weapons)),
        Field("unready", _label("unready"), "many", unit.unready, weapons, high=_MOST),
        _number("power_points", unit.power_points, figures.power_points(fight.book, unit.fighter)),
        *(_kept_field(fight, unit, kind, key) for kind, key in _keepable(fight, unit)),
        Field("go", _label("go"), "heading"),
        _number("steps", whole_steps(unit.spent)),
        _number("ran", unit.ran),
        _number("actions", unit.actions, MOST_ACTIONS),
        _number("declared", unit.declared, MOST_ACTIONS, low=1),
    )


def _weapons(fight: Fight, unit: TownUnit) -> list[str]:
    return list(fight.book.weapons(unit.fighter))


def _are_close(one: TownUnit, other: TownUnit) -> bool:
    return one.at is None or other.at is None or cells_apart(one.at, other.at) <= 1


def _conditions(fight: Fight, unit: TownUnit) -> dict[str, Condition]:
    """Those that can be given outright. The rest need a roll or a foe, and can only be lifted."""
    sizes, held = fight.figures, fight.in_hand(unit)
    found = [
        Condition("defending", {"parry": sizes.defend}),
        Condition("wild", {"parry": -sizes.wild_attack}),
        Condition("tricked", {"parry": sizes.trick}),
        Condition("fumbled", {"parry": FUMBLED_PARRY}, 1 if fight.battle.turn == unit.side else 2),
        Condition("hidden", {"shot_at": sizes.hide}, UNTIL_USED),
        Condition("exposed", {"shot_at": EXPOSED}),
        Condition("rage", sizes.rage, UNTIL_USED),
        Condition("rattled", {"recover": RATTLED}),
        Condition("botched_aid", {"vigor": BOTCHED_AID}, UNTIL_USED),
    ]
    if held and held.range:
        found.append(Condition("aiming", {held.skill: sizes.aim}, turns=2))
    return {one.id: one for one in found}


def _keepable(fight: Fight, unit: TownUnit) -> Iterator[tuple[Kind, str]]:
    """The lasting powers that he knows, and any other that he has in force."""
    in_force = {(one.kind, one.power) for one in fight.battle.kept if one.caster == unit.id}
    for kind in KINDS.values():
        for key, power in powers_of(fight.book, kind).items():
            is_lasting = power.effects or power.does in ("wall", "gift")
            if (kind, key) in in_force or (is_lasting and key in getattr(unit.sheet, kind)):
                yield kind, key


def _bearers(kept: Kept) -> tuple[int, ...]:
    """An aura or a wall has no targets, and is listed as on its caster."""
    return kept.targets or (kept.caster,)


def _kept_field(fight: Fight, unit: TownUnit, kind: Kind, key: str) -> Field:
    power, battle = powers_of(fight.book, kind)[key], fight.battle
    casts = [
        one for one in battle.kept if (one.caster, one.kind, one.power) == (unit.id, kind, key)
    ]
    on = tuple(dict.fromkeys(bearer for one in casts for bearer in _bearers(one)))
    reached = [unit] if power.spread == "aura" else fight.present()
    able = {*on, *(one.id for one in reached if power.effects)}
    choices = named_choices(one for one in battle.units if one.id in able)
    label = say("corrections.town.kept", power=term(kind, key))
    return Field(f"{kind}/{key}", label, "many", tuple(map(str, on)), choices)


def _keep_on(fight: Fight, unit: TownUnit, kind: Kind, key: str, wanted: list[int]) -> None:
    power, kept, missing = powers_of(fight.book, kind)[key], [], list(wanted)
    for one in fight.battle.kept:
        if (one.caster, one.kind, one.power) != (unit.id, kind, key):
            kept.append(one)
        elif any(bearer in wanted for bearer in _bearers(one)):
            kept.append(replace(one, targets=tuple(t for t in one.targets if t in wanted)))
            missing = [bearer for bearer in missing if bearer not in _bearers(one)]
    if missing:
        is_aura = power.spread == "aura"
        new = Kept(
            caster=unit.id,
            kind=kind,
            power=key,
            targets=() if is_aura else tuple(missing),
            aura=(power.range or 1) if is_aura else 0,
            allies_only=power.allies_only,
            effects=power.effects,
        )
        kept.append(new)
    fight.battle.kept = tuple(kept)


def correct_unit(fight: Fight, unit: TownUnit, values: Mapping[str, Any]) -> None:
    was_standing, falls_at = unit.is_standing, fight.tier(unit).falls_at
    is_felled = values.get("wounds", 0) >= max(falls_at, unit.wounds + 1)
    _write(fight, unit, values)
    if unit.fighter.dead:
        if values.get("status", OUT) != OUT:
            raise Refusal("corrections.no.dead", name=unit.name)
        unit.status = OUT
    elif was_standing and unit.is_standing and is_felled:
        unit.status = DYING
    if unit.is_standing:
        # One who has been revived stands with a wound, even if one is enough to fell him.
        unit.wounds = min(unit.wounds, max(falls_at - 1, int(was_standing)))
    _settle_state(fight, unit, was_standing)
    _settle_place(fight, unit)
    _settle_sheet(fight, unit)


def _write_lists(fight: Fight, unit: TownUnit, values: Mapping[str, Any]) -> None:
    if "conditions" in values:
        unit.conditions = tuple(one for one in unit.conditions if one.id in values["conditions"])
        for key in values["conditions"]:
            if not unit.has(key):
                unit.gain(_conditions(fight, unit)[key])
    for kind, key in list(_keepable(fight, unit)):
        if f"{kind}/{key}" in values:
            _keep_on(fight, unit, kind, key, [int(one) for one in values[f"{kind}/{key}"]])
    unit.unready = tuple(values.get("unready", unit.unready))


def _write(fight: Fight, unit: TownUnit, values: Mapping[str, Any]) -> None:
    _write_lists(fight, unit, values)
    if values.get("actions", unit.actions) < unit.actions:
        # An action given back frees whatever it could have been spent on.
        unit.used, unit.both_weapons = (("run",) if unit.ran else ()), False
    if values.get("steps", whole_steps(unit.spent)) != whole_steps(unit.spent):
        unit.spent, unit.moved = 2 * values["steps"], bool(values["steps"])
    if "ran" in values:
        unit.used = tuple(one for one in unit.used if one != "run") + (
            ("run",) if values["ran"] else ()
        )
    for key, value in values.items():
        if key in _FLAGS or key in _AS_GIVEN:
            setattr(unit, key, value == "yes" if key in _FLAGS else value)
    unit.declared = max(unit.declared, unit.actions)
    unit.guard = values.get("guard", unit.guard) or None
    if (holder := int(values.get("held_by", unit.held_by) or 0)) != unit.held_by:
        harm.break_holds(fight, unit)
        if holder:
            harm.break_holds(fight, fight.battle.unit(holder))
        unit.held_by = holder


def _settle_state(fight: Fight, unit: TownUnit, was_standing: bool) -> None:
    if not unit.is_standing:
        botched_aid = () if was_standing else tuple(filter(_outlasts_a_fall, unit.conditions))
        harm.leave_the_fight(fight, unit)
        unit.dazed, unit.conditions = False, botched_aid
    elif unit.shaken:
        harm.end_powers(fight, unit)
    if unit.is_downed:
        unit.wounds, unit.posture = fight.tier(unit).falls_at, "prone"


def _outlasts_a_fall(condition: Condition) -> bool:
    return condition.id == "botched_aid"


def _settle_place(fight: Fight, unit: TownUnit) -> None:
    battle = fight.battle
    if not unit.is_present:
        unit.at = None
    elif not battle.is_at_table:
        if unit.at is None:
            raise Refusal("corrections.no.cell", name=unit.name)
        fits = fight.map.landscape.can_stand_in(unit.at, upright_size(fight.book, unit))
        if unit.is_standing or not fits:
            unit.at = placing.nearest_free(fight, unit, unit.at)
    wrestlers = (one for one in battle.units if one.held_by == unit.id or one.id == unit.held_by)
    if not all(_are_close(one, unit) for one in wrestlers):
        harm.break_holds(fight, unit)


def _settle_sheet(fight: Fight, unit: TownUnit) -> None:
    """His gear or his sheet may have been corrected under him."""
    weapons = _weapons(fight, unit)
    if unit.weapon and unit.weapon not in weapons:
        unit.weapon = fight.book.ready_weapon(unit.fighter)
    unit.unready = tuple(one for one in unit.unready if one in weapons)
    unit.power_points = min(unit.power_points, figures.power_points(fight.book, unit.fighter))
    # A stranger's figure that the referee has set is not asked for again.
    unit.known = tuple(dict.fromkeys(one.removeprefix("adjust_") for one in unit.known))


def shift_pool(battle: TownBattle, side: int, bennies: int) -> None:
    first, second = (max(battle.pool(n) + (bennies if n == side else 0), 0) for n in (1, 2))
    battle.bennies = first, second


def strike_off(fight: Fight, unit: TownUnit) -> None:
    """He takes his bennies with him, as far as the pool still has them."""
    battle = fight.battle
    harm.leave_the_fight(fight, unit)
    shift_pool(battle, unit.side, -figures.bennies(fight.book, unit.fighter))
    battle.kept = tuple(
        replace(one, targets=tuple(target for target in one.targets if target != unit.id))
        for one in battle.kept
        if one.caster != unit.id and one.targets != (unit.id,)
    )
    for one in battle.units:
        one.conditions = tuple(held for held in one.conditions if held.against != unit.id)


def _has_acted(unit: TownUnit) -> bool:
    return bool(unit.done or unit.actions or unit.spent)


def battle_form(battle: TownBattle) -> tuple[Field, ...]:
    standing = [unit for unit in battle.units if unit.is_standing]
    acted = tuple(str(unit.id) for unit in standing if _has_acted(unit))
    return (
        Field("acted", _label("acted"), "many", acted, named_choices(standing)),
        *(
            _number(f"bennies_{n}", battle.pool(n))._replace(
                label=say("corrections.town.bennies", warband=side.name)
            )
            for n, side in enumerate(battle.sides, 1)
        ),
    )


def correct_battle(battle: TownBattle, values: Mapping[str, Any]) -> None:
    first, second = battle.bennies
    battle.bennies = values.get("bennies_1", first), values.get("bennies_2", second)
    for unit in battle.units if "acted" in values else ():
        if str(unit.id) in values["acted"]:
            unit.done = unit.done or not _has_acted(unit)
        elif unit.is_standing and _has_acted(unit):
            unit.start_afresh()
            battle.acting = 0 if battle.acting == unit.id else battle.acting
