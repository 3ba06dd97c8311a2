"""Choosing whom to aim at, in any rule set."""

from dataclasses import replace

from domain.core.grid import cells_apart
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, Deed, Unit


def likely_targets(rules: Rules, battle: Battle, unit: Unit, deed: Deed) -> list[Unit]:
    """The legal next targets of the deed, the likeliest first; never an ally that it would harm."""
    ranked = []
    for place, target in enumerate(battle.units):
        preview = rules.combat.preview(battle, unit, replace(deed, units=(*deed.units, target.id)))
        if preview.refusal is None and (preview.promise >= 0 or target.side != unit.side):
            far = cells_apart(unit.at, target.at) if unit.at and target.at else 0
            ranked.append((-preview.promise, far, place))
    return [battle.units[place] for *_, place in sorted(ranked)]
