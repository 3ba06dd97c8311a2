"""The shape that every deed has: checked first, then previewed or carried out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from domain.battle import Deed
from domain.grid import Cell
from domain.say import Refusal
from domain.town.fight import Fight
from domain.town.rolls import Test
from domain.town.unit import TownUnit
from domain.views import Aim, Offer, Preview, Slot

AT_NOTHING, AT_UNIT, AT_CELL = Aim(), Aim(("unit",), 1), Aim(("cell",), 1)


class Plan(NamedTuple):
    """A deed that has passed every check. Making the plan has changed nothing."""

    carry_out: Callable[[], None]
    preview: Callable[[], Preview] = Preview


class NeedsTarget(Refusal):
    """All is well with the deed so far, but it has not been aimed yet."""


@dataclass(frozen=True)
class Verb:
    plan: Callable[[Fight, TownUnit, Deed], Plan]
    cost: Literal["free", "action", "turn"] = "action"
    aim: Aim | Callable[[Fight, Deed], Aim] = AT_NOTHING
    # The forms in which he knows it. Without this, everyone has it in one plain form.
    forms: Callable[[Fight, TownUnit], Sequence[Offer]] | None = None
    slots: tuple[Slot, ...] = ()  # For typed orders, where `aim` depends on the deed.


def target_of(fight: Fight, deed: Deed) -> TownUnit:
    if not deed.units:
        raise NeedsTarget("town.no.target")
    if len(deed.units) > 1 or deed.cells:
        raise Refusal("town.no.too_many_targets", most=1)
    return present_unit(fight, deed.units[0])


def present_unit(fight: Fight, fighter: int) -> TownUnit:
    unit = fight.battle.unit(fighter)
    if not unit.is_present:
        raise Refusal("town.no.gone", name=unit.name)
    return unit


def enemy_of(fight: Fight, unit: TownUnit, deed: Deed, *, standing: bool = False) -> TownUnit:
    target = target_of(fight, deed)
    if target.side == unit.side:
        raise Refusal("town.no.ally", target=target.name)
    if standing and not target.is_standing:
        raise Refusal("town.no.target_down", target=target.name)
    return target


def goal_of(deed: Deed) -> Cell:
    if not deed.cells:
        raise NeedsTarget("town.no.cell")
    if len(deed.cells) > 1 or deed.units:
        raise Refusal("town.no.too_many_targets", most=1)
    return deed.cells[0]


def preview_of(test: Test) -> Preview:
    return Preview(lines=(test.explained(),), odds=test.odds(), promise=test.expected())
