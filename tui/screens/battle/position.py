"""A battle at one moment. What the rules say of it is asked once, so that a key repaints fast."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, cached_property, lru_cache

from domain.combat import deployment
from domain.combat.map_letters import letters
from domain.combat.targeting import likely_targets
from domain.core.grid import Cell
from domain.ruleset.lookout import Bearing, Survey
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Aim, Card, Mark, Offer, Preview
from domain.state.battle import Battle, Deed, Unit
from domain.state.pack import Board


class Position:
    def __init__(self, rules: Rules, battle: Battle) -> None:
        self.rules = rules
        self.battle = battle
        self.mission = battle.mission_in(rules.pack)
        self.units: dict[int, Unit] = {unit.id: unit for unit in battle.units}
        self.letters = letters(battle.units, () if battle.is_at_table else self.board.legend)
        self.card = cache(self._card)
        self.offers = cache(self._offers)
        self.aim = cache(self._aim)
        self.reach = cache(self._reach)
        self.survey = cache(self._survey)
        self.targets = cache(self._targets)
        self.preview = lru_cache(maxsize=512)(self._preview)

    def _card(self, fighter: int) -> Card:
        return self.rules.combat.unit_card(self.battle, self.units[fighter])

    def _offers(self, fighter: int) -> list[Offer]:
        if self.battle.phase != "fight":
            return []
        return self.rules.combat.offers(self.battle, self.units[fighter])

    def _aim(self, fighter: int, deed: Deed) -> Aim:
        return self.rules.combat.aim(self.battle, self.units[fighter], deed)

    def _reach(self, fighter: int, deed: Deed) -> frozenset[Cell]:
        return self.rules.combat.reach(self.battle, self.units[fighter], deed)

    def _survey(self, fighter: int) -> Survey:
        return self.rules.lookout.survey(self.battle, self.units[fighter])

    def _targets(self, fighter: int, deed: Deed) -> list[Unit]:
        return likely_targets(self.rules, self.battle, self.units[fighter], deed)

    def _preview(self, fighter: int, deed: Deed) -> Preview:
        return self.rules.combat.preview(self.battle, self.units[fighter], deed)

    @cached_property
    def board(self) -> Board:
        """Not at a real table."""
        return self.rules.board(self.battle.mission)

    @cached_property
    def marks(self) -> Mapping[Cell, Mark]:
        return self.rules.combat.marks(self.battle)

    @cached_property
    def tokens(self) -> dict[int, str]:
        """Each fighter's letter and badge."""
        badge = self.rules.combat.badge
        return {
            fighter: self.letters[fighter] + (badge(self.battle, unit) or " ")
            for fighter, unit in self.units.items()
        }

    @cached_property
    def overlays(self) -> tuple[str, ...]:
        return () if self.battle.is_at_table else self.rules.lookout.overlays

    @cached_property
    def bearings(self) -> dict[int, Bearing]:
        bearing = self.rules.lookout.bearing
        return {fighter: bearing(self.battle, unit) for fighter, unit in self.units.items()}

    @cached_property
    def stacks(self) -> dict[Cell, list[Unit]]:
        """Who is in each cell, whoever stands there first."""
        stacks: dict[Cell, list[Unit]] = {}
        for unit in sorted(self.units.values(), key=lambda unit: not unit.is_standing):
            if unit.at:
                stacks.setdefault(unit.at, []).append(unit)
        return stacks

    @cached_property
    def zone(self) -> frozenset[Cell]:
        """Where the side on turn may deploy; empty once the fight is on."""
        if self.battle.phase != "deploy":
            return frozenset()
        return frozenset(deployment.zone(self.rules, self.battle.mission, self.battle.turn))

    @cached_property
    def ready(self) -> list[Unit]:
        """Those of the side on turn who can still act."""
        return [unit for unit in self.battle.standing(self.battle.turn) if not unit.done]

    @property
    def warband_on_turn(self) -> int:
        return self.battle.side(self.battle.turn).warband

    def first_slot(self, fighter: int, offer: Offer) -> str:
        slots = self.aim(fighter, offer.deed).slots
        return slots[0] if slots else ""

    def way_to(self, fighter: int, cell: Cell) -> Offer | None:
        """The commonest deed that would take him there."""
        legal = (offer for offer in self.offers(fighter) if not offer.refusal)
        return next((offer for offer in legal if cell in self.reach(fighter, offer.deed)), None)

    def deed_against(self, fighter: int, target: int) -> Offer | None:
        """The commonest deed that he could aim at that fighter."""
        for offer in self.offers(fighter):
            if not offer.refusal and self.first_slot(fighter, offer) == "unit":
                deed = replace(offer.deed, units=(target,))
                if not self.preview(fighter, deed).refusal:
                    return offer
        return None
