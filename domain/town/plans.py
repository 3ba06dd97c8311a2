"""What the plans of many deeds have in common."""

from domain.combat.verbs import only_unit
from domain.core.say import Refusal
from domain.ruleset.views import Preview
from domain.state.battle import Deed
from domain.town.fight import Fight
from domain.town.rolls import Test
from domain.town.unit import TownUnit


def target_of(fight: Fight, deed: Deed) -> TownUnit:
    return present_unit(fight, only_unit(deed))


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


def preview_of(test: Test) -> Preview:
    return Preview(lines=(test.explained(),), odds=test.odds(), promise=test.expected())
