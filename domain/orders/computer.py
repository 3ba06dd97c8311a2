"""Who plays a warband or a side: a person, or the computer at some strength."""

from dataclasses import dataclass, replace

from domain.core.say import BadInput, Refusal, Say, say
from domain.core.table import Table
from domain.league import seats
from domain.orders.engine import Order
from domain.ruleset.protocol import Rules
from domain.state.battle import Side
from domain.state.campaign import Campaign

EVERYONE = 0
PERSON = ""
BEST = "best"
STRENGTH_IDS = (BEST, "simple", "random")


def checked(strength: str) -> str:
    if strength != PERSON and strength not in STRENGTH_IDS:
        raise BadInput("computer.no_such_strength", strength=strength, known=STRENGTH_IDS)
    return strength


def strength_name(strength: str) -> Say:
    return say(f"computer.strength.{strength}")


def _announce(table: Table, warband: int, name: str, strength: str) -> None:
    if strength:
        table.announce("computer.plays", warband, warband=name, strength=strength_name(strength))
    else:
        table.announce("computer.person_plays", warband, warband=name)


@dataclass(frozen=True)
class SetComputer(Order):
    """Who plays the warband from now on. A battle already begun keeps its players."""

    strength: str

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band = replace(campaign.warband(self.warband), computer=checked(self.strength))
        _announce(table, band.id, band.name, band.computer)
        return campaign.with_warband(band)


@dataclass(frozen=True)
class HandCommand(Order):
    """Hand the warband's side to the computer for this battle, or with `PERSON` take it back.

    For `EVERYONE`, that is each side that a person plays, or each that a person has handed over.
    """

    strength: str

    def why_not_from(self, seat: int, campaign: Campaign) -> Say | None:
        def is_allowed(enemy: Side, _number: int) -> bool:
            only_his_side = self.warband == EVERYONE and enemy.computer and not enemy.is_lent
            return bool(self.warband == seat or only_his_side)

        return seats.over_the_enemy(campaign, seat, is_allowed)

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        if campaign.live_battle is None:
            raise Refusal("battle.none")
        if campaign.live_battle.is_at_table:
            raise Refusal("computer.needs_map")
        battle = campaign.live_battle.copy()
        table.filed_under = battle.number
        sides = [side for side in battle.sides if self._concerns(side)]
        if not sides:
            raise Refusal("post.not_fighting" if self.warband else "computer.nothing_to_hand")
        for side in sides:
            side.computer, side.is_lent = checked(self.strength), bool(self.strength)
            _announce(table, side.warband, side.name, side.computer)
        return replace(campaign, battle=battle)

    def _concerns(self, side: Side) -> bool:
        if self.warband != EVERYONE:
            return side.warband == self.warband
        return not side.computer if self.strength else side.is_lent
