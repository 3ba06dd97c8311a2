"""The shape that every deed has in any rule set: checked first, then previewed or carried out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, TypeVar

from domain.core.grid import Cell
from domain.core.say import Refusal, Say, say
from domain.core.table import Table, quiet_table
from domain.ruleset.views import Aim, Offer, Preview, Slot
from domain.state.battle import Battle, Deed

AT_NOTHING, AT_UNIT, AT_CELL = Aim(), Aim(("unit",), 1), Aim(("cell",), 1)
F = TypeVar("F")  # A rule set's own context for its rules.
U = TypeVar("U")


class Plan(NamedTuple):
    """A deed that has passed every check. Making the plan has rolled nothing."""

    carry_out: Callable[[], None]
    preview: Callable[[], Preview] = Preview
    promise: Callable[[], float] | None = None  # The preview's, without the cost of its words.


class NeedsTarget(Refusal):
    """All is well with the deed so far, but it has not been aimed yet."""


@dataclass(frozen=True)
class Verb(Generic[F, U]):
    plan: Callable[[F, U, Deed], Plan]
    cost: str = "action"
    aim: Aim | Callable[[F, Deed], Aim] = AT_NOTHING
    # The forms in which he knows it. Without this, everyone has it in one plain form.
    forms: Callable[[F, U], Sequence[Offer]] | None = None
    slots: tuple[Slot, ...] = ()  # For typed orders, where `aim` depends on the deed.
    no_target: str = ""  # The refusal, where that of the nearest enemy would mislead.

    @property
    def typed_slots(self) -> tuple[Slot, ...]:
        return self.aim.slots if isinstance(self.aim, Aim) else self.slots


def only_unit(deed: Deed) -> int:
    if not deed.units:
        raise NeedsTarget("battle.needs_target")
    if len(deed.units) > 1 or deed.cells:
        raise Refusal("battle.too_many_targets", most=1)
    return deed.units[0]


def goal_of(deed: Deed) -> Cell:
    if not deed.cells:
        raise NeedsTarget("battle.needs_cell")
    if len(deed.cells) > 1 or deed.units:
        raise Refusal("battle.too_many_targets", most=1)
    return deed.cells[0]


class VerbalCombat(ABC, Generic[F]):
    """The part of the `Combat` protocol that follows from a table of verbs."""

    @abstractmethod
    def fight(self, battle: Any, table: Table) -> F: ...

    @abstractmethod
    def verbs(self, battle: Any) -> Mapping[str, Verb[F, Any]]: ...

    @abstractmethod
    def plan(self, fight: F, unit: Any, deed: Deed) -> Plan:
        """The verb's plan, after the checks on whose go it is."""

    def sketch(self, fight: F, unit: Any, deed: Deed) -> Preview:
        """What can be said of a deed that is refused, or not aimed yet."""
        return Preview()

    def view(self, battle: Battle, unit: Any = None) -> tuple[F, Any]:
        """For looking only. At a table even the likely answers leave marks, so it is on a copy."""
        if battle.is_at_table:
            battle = battle.copy()
            unit = unit and battle.unit(unit.id)
        return self.fight(battle, quiet_table()), unit

    def offers(self, battle: Battle, unit: object) -> list[Offer]:
        fight, seen = self.view(battle, unit)
        return [
            offer._replace(refusal=self._refusal(battle, unit, offer))
            for key, verb in self.verbs(battle).items()
            for offer in (
                verb.forms(fight, seen) if verb.forms else [Offer(Deed(key), say(f"deeds.{key}"))]
            )
        ]

    def _refusal(self, battle: Battle, unit: object, offer: Offer) -> Say | None:
        fight, seen = self.view(battle, unit)
        try:
            self.plan(fight, seen, offer.deed)
        except NeedsTarget:
            # Where the aim depends on boosts, one may yet bring a target within range.
            if self.verbs(battle)[offer.deed.verb].aim != AT_UNIT:
                return None
            return self._no_target(battle, fight, seen, offer)
        except Refusal as refused:
            return refused.why
        return None

    def _no_target(self, battle: Battle, fight: F, unit: Any, offer: Offer) -> Say | None:
        """With no legal target, the reason is the one that holds for the nearest enemy."""
        reasons = []
        for target in battle.nearest_first(unit):
            try:
                self.plan(fight, unit, replace(offer.deed, units=(target.id,)))
            except Refusal as refused:
                reasons.append(refused.why)
            else:
                return None
            for boost in offer.boosts:
                with suppress(Refusal):
                    if boost.widens:
                        self.plan(
                            fight, unit, replace(offer.deed, units=(target.id,), mods=(boost.id,))
                        )
                        return None
        own = self.verbs(battle)[offer.deed.verb].no_target
        return say(own, name=unit.name) if own else reasons[0]

    def aim(self, battle: Battle, unit: object, deed: Deed) -> Aim:
        aim = self.verbs(battle)[deed.verb].aim
        if isinstance(aim, Aim):
            return aim
        fight, _ = self.view(battle)
        try:
            return aim(fight, deed)
        except Refusal:  # Boosts that clash: the preview says so.
            return aim(fight, replace(deed, mods=()))

    def preview(self, battle: Battle, unit: object, deed: Deed) -> Preview:
        fight, unit = self.view(battle, unit)
        try:
            return self.plan(fight, unit, deed).preview()
        except Refusal as refused:
            is_half_aimed = isinstance(refused, NeedsTarget) and bool(deed.units)
            why = None if is_half_aimed else refused.why
            return replace(self.sketch(fight, unit, deed), refusal=why)
