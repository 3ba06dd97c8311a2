"""A `doors` battle and its units as fields for the referee, who applies spells through them."""

from collections.abc import Mapping
from typing import Any

from domain.core.grid import cells_apart, whole_steps
from domain.core.say import Refusal, Say, say, term
from domain.doors import harm, placing
from domain.doors.fight import Fight
from domain.doors.layout import FACINGS
from domain.doors.sheet import HORSE
from domain.doors.unit import DEAD, FLED, RIDDEN, UNCONSCIOUS, DoorsBattle, DoorsUnit
from domain.ruleset.forms import NOTHING, YES_NO, named_choices, yes_no
from domain.ruleset.views import Field
from domain.state.battle import ACTIVE

_FACINGS = tuple((way, say(f"doors.facing.{way}")) for way in FACINGS)
_CONDITIONS = ("invisible", "fatigued", "prone", "parrying", "wavering")
_FLAGS = (*_CONDITIONS, "loaded", "acted")
_AS_GIVEN = ("status", "hit_points", "bruises", "stunned", "facing", "weapon")
_MOST = 99


def _label(key: str) -> Say:
    return say(f"corrections.doors.{key}")


def _number(key: str, value: int, high: int = _MOST) -> Field:
    return Field(key, _label(key), "number", value, high=max(high, value))


def _flag(unit: DoorsUnit, key: str) -> Field:
    return Field(key, _label(key), "choice", yes_no(getattr(unit, key)), YES_NO)


def _one_of(key: str, value: int, units: list[DoorsUnit]) -> Field:
    return Field(key, _label(key), "choice", str(value or ""), (NOTHING, *named_choices(units)))


def _fit_status(unit: DoorsUnit) -> str:
    return RIDDEN if unit.sheet.calling == HORSE else ACTIVE


def _weapons(fight: Fight, unit: DoorsUnit) -> list[str]:
    """Those that he threw or dropped too, so that they can be given back."""
    kinds = (item.kind for item in unit.fighter.gear if item.id not in unit.lost)
    return [kind for kind in dict.fromkeys(kinds) if fight.pack.gear[kind].kind == "weapon"]


def _are_close(one: DoorsUnit, other: DoorsUnit) -> bool:
    return one.at is None or other.at is None or cells_apart(one.at, other.at) <= 1


def unit_form(fight: Fight, unit: DoorsUnit) -> tuple[Field, ...]:
    statuses = tuple(
        (one, say(f"doors.status.{one}"))
        for one in dict.fromkeys((_fit_status(unit), UNCONSCIOUS, DEAD, FLED, unit.status))
    )
    life = (
        _number("hit_points", unit.hit_points, unit.sheet.hit_points),
        Field("status", _label("status"), "choice", unit.status, statuses),
    )
    if unit.sheet.calling == HORSE:
        return life
    own = fight.battle.of_side(unit.side)
    taken = {one.mount for one in own if one is not unit}
    horses = [one for one in own if one.status == RIDDEN and one.id not in taken]
    foes = [one for one in fight.enemies(unit) if _are_close(one, unit)]
    weapons = tuple((kind, term("gear", kind)) for kind in _weapons(fight, unit))
    return (
        *life,
        _number("bruises", unit.bruises, unit.sheet.hit_points),
        _number("stunned", unit.stunned),
        *(_flag(unit, key) for key in _CONDITIONS),
        Field("facing", _label("facing"), "choice", unit.facing, _FACINGS),
        _one_of("holding", unit.holding, foes),
        _one_of("mount", unit.mount, horses),
        Field("weapon", _label("weapon"), "choice", unit.weapon, (NOTHING, *weapons)),
        _flag(unit, "loaded"),
        Field("go", _label("go"), "heading"),
        _number("steps", whole_steps(unit.spent)),
        _flag(unit, "acted"),
    )


def correct_unit(fight: Fight, unit: DoorsUnit, values: Mapping[str, object]) -> None:
    status, hit_points, stunned = unit.status, unit.hit_points, unit.stunned
    _write(unit, values)
    _settle_life(unit, status, hit_points)
    if unit.status not in (ACTIVE, RIDDEN):
        unit.prone = unit.status != FLED
        harm.leave_the_fight(fight, unit)
    elif unit.stunned:
        unit.parrying, unit.holding = False, 0
    if bool(unit.stunned) != bool(stunned) and unit.side == fight.battle.turn:
        unit.done = bool(unit.stunned)
    _settle_place(fight, unit)
    if unit.weapon not in ("", *unit.kinds):
        unit.weapon = ""


def _write(unit: DoorsUnit, values: Mapping[str, Any]) -> None:
    if values.get("steps", whole_steps(unit.spent)) != whole_steps(unit.spent):
        unit.spent, unit.limit = 2 * values["steps"], None
    if values.get("hit_points", unit.hit_points) != unit.hit_points:
        # A stranger's figure that the referee has set is not asked for again.
        unit.known = tuple(dict.fromkeys((*unit.known, "hit_points")))
    for key, value in values.items():
        if key in _FLAGS or key in _AS_GIVEN:
            setattr(unit, key, value == "yes" if key in _FLAGS else value)
        elif key in ("holding", "mount"):
            setattr(unit, key, int(value or 0))
    if values.get("acted") == "no":
        unit.attacked, unit.shots = False, 0
    if unit.weapon and unit.weapon not in unit.kinds:
        unit.dropped = "" if unit.dropped == unit.weapon else unit.dropped
        unit.thrown = tuple(kind for kind in unit.thrown if kind != unit.weapon)


def _settle_life(unit: DoorsUnit, status: str, hit_points: int) -> None:
    """His status follows his hit points, unless it is the status that was set."""
    fit = _fit_status(unit)
    if unit.fighter.dead:
        if unit.status not in (status, DEAD) or unit.hit_points > hit_points:
            raise Refusal("corrections.no.dead", name=unit.name)
        unit.status = DEAD
    elif unit.status == status != FLED and unit.hit_points != hit_points:
        unit.status = fit if unit.hit_points else UNCONSCIOUS if unit.bruises else DEAD
    elif unit.status in (ACTIVE, RIDDEN):
        unit.status = fit
    is_down = unit.status in (DEAD, UNCONSCIOUS)
    unit.hit_points = 0 if is_down else max(1, min(unit.hit_points, unit.sheet.hit_points))
    room = unit.sheet.hit_points - unit.hit_points
    unit.bruises = 0 if unit.status == DEAD else min(unit.bruises, room)


def _settle_place(fight: Fight, unit: DoorsUnit) -> None:
    battle = fight.battle
    if unit.status == FLED or unit.sheet.calling == HORSE:
        unit.at = None
    elif not battle.is_at_table and unit.is_standing:
        if unit.at is None:
            raise Refusal("corrections.no.cell", name=unit.name)
        unit.at = placing.nearest_free(fight, unit, unit.at)
    for one in battle.units:
        if one.holding and not _are_close(one, battle.unit(one.holding)):
            one.holding = 0
        if one.mount == unit.id and unit.status != RIDDEN:
            one.mount = 0


def strike_off(fight: Fight, unit: DoorsUnit) -> None:
    for one in fight.battle.units:
        one.mount = 0 if one.mount == unit.id else one.mount  # He is on foot, and was not thrown.
        one.charging = 0 if one.charging == unit.id else one.charging
    harm.leave_the_fight(fight, unit)


def _has_acted(unit: DoorsUnit) -> bool:
    return bool(unit.done or unit.acted or unit.attacked or unit.spent)


def battle_form(battle: DoorsBattle) -> tuple[Field, ...]:
    standing = [unit for unit in battle.units if unit.is_standing]
    acted = tuple(str(unit.id) for unit in standing if _has_acted(unit))
    stages = tuple(
        (one, say(f"doors.tally.{one}"))
        for one in ("first", "second", "enemy_moves", "held", "enemy_acts")
    )
    return (
        Field("stage", _label("stage"), "choice", battle.stage, stages),
        Field("acted", _label("have_acted"), "many", acted, named_choices(standing)),
    )


def correct_battle(battle: DoorsBattle, values: Mapping[str, Any]) -> None:
    battle.stage = values.get("stage", battle.stage)
    for unit in battle.units if "acted" in values else ():
        if str(unit.id) in values["acted"]:
            unit.done = unit.done or not _has_acted(unit)
        elif unit.is_standing and _has_acted(unit):
            unit.start_afresh()
            battle.acting = 0 if battle.acting == unit.id else battle.acting
