"""Saves that open on the screens that the benchmark measures."""

from dataclasses import dataclass, replace

from domain.core.grid import cells_apart
from domain.orders.engine import Order
from domain.orders.fighting import EndTurn, StartBattle
from saves.campaigns.sample import create_sample


@dataclass(frozen=True)
class Arrange(Order):
    """Side 1 stands in the open in the middle of the map, with side 2 `gap` cells away."""

    gap: int

    def resolve(self, campaign, rules, table):
        battle = campaign.battle.copy()
        board = rules.board(battle.mission)
        middle = (board.width // 2 - self.gap // 2, board.height // 2)
        cells = sorted(filter(board.is_open, board.terrain), key=lambda c: cells_apart(c, middle))
        own, enemies = battle.standing(1), battle.standing(2)
        far = [cell for cell in cells if cells_apart(cell, cells[0]) >= self.gap]
        enemies[0].at, own[0].at = far[0], cells[0]
        taken = [far[0], cells[0]]
        for unit, among in [(unit, cells) for unit in own[1:]] + [(u, far) for u in enemies[1:]]:
            unit.at = next(cell for cell in among if cell not in taken)
            taken.append(unit.at)
        if hasattr(battle, "bennies"):
            battle.bennies = (0, 0)  # So that an attack is one key, with no offer of a reroll.
        return replace(campaign, battle=battle)


def on_the_largest_map(path, rules="town", gap=8):
    """Returns the number of Tab presses that reach a fighter of side 1 who can shoot."""
    with create_sample(path, "en", rules) as session:
        pack = session.rules.pack
        mission = max(pack.missions, key=lambda key: len(session.rules.board(key).terrain))
        played = session.give(StartBattle(*(b.id for b in session.campaign.warbands), mission))
        while played.question or played.battle.phase == "deploy" or played.battle.turn != 1:
            if played.question:
                played = session.answer(played.question.default)
            else:
                played = session.give(EndTurn(played.battle.side(played.battle.turn).warband))
        battle = session.give(Arrange(0, gap)).battle
        session.remember("tab", "battle")
        offers = (session.rules.combat.offers(battle, unit) for unit in battle.standing(1))
        can_shoot = [any(o.deed.verb == "shoot" and not o.refusal for o in own) for own in offers]
        return can_shoot.index(True) if gap > 1 else 0
