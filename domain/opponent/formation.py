"""Where the strongest player deploys each fighter."""

from domain.combat import deployment
from domain.combat.distances import distance_to
from domain.core.grid import Cell
from domain.opponent.outlook import Outlook
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, other

_PLACES_LOOKED_AT = 8


def formation(rules: Rules, battle: Battle) -> dict[int, Cell]:
    """A cell for each fighter of the side on turn, whatever cells they have now.

    Each takes the free cell that is best for his errand or his quarry, and safest. Fighters pick
    first, the slow before the quick, so shooters and the leader come to stand behind them.
    """
    battle, tactics = battle.copy(), rules.tactics
    own, leader = battle.standing(battle.turn), battle.side(battle.turn).leader
    free = deployment.zone(rules, battle.mission, battle.turn)
    enemies = tuple(enemy.cell for enemy in battle.standing(other(battle.turn)))
    if not enemies or len(own) > len(free):
        return {}
    front = min(free, key=distance_to(tactics.exits(battle), enemies))
    for unit in own:
        unit.at = front
    threats = {unit.id: tactics.threat(battle, unit) for unit in battle.units}
    # Of equally near fighters the first are sent on errands: let those be the quick.
    battle.units.sort(key=lambda unit: (unit.id == leader, -threats[unit.id].pace))
    outlook = Outlook(rules, battle)

    def order(fighter: int) -> tuple[bool, bool, int]:
        threat = threats[fighter]
        return fighter == leader, threat.ranged > threat.melee, threat.pace

    places = {}
    for unit in sorted(own, key=lambda unit: order(unit.id)):
        progress, safety = outlook.progress(battle, unit), outlook.safety(battle, unit)
        forward = sorted(free, key=progress, reverse=True)[:_PLACES_LOOKED_AT]
        worth = {cell: progress(cell) + safety(cell) for cell in forward}
        unit.at = places[unit.id] = max(worth, key=worth.__getitem__)
        free.remove(unit.at)
    return places
