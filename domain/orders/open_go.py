"""A go that is written before the dice have spoken, and so leaves something to be settled."""

from dataclasses import dataclass, replace

from domain.core.say import Refusal, say, term
from domain.core.table import Table
from domain.orders.fighting import BattleOrder, Go, rehearse
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, Deed, Unit


@dataclass(frozen=True)
class Alternative:
    """With no target, the deed is for the only one whom it can reach, or else for the `nearest`."""

    deed: Deed
    nearest: bool = False


@dataclass(frozen=True)
class OpenGo(Go):
    """For each of `deeds`, the first of its `alternatives` that is legal when its moment comes."""

    alternatives: tuple[tuple[Alternative, ...], ...]

    @property
    def declared(self) -> tuple[Deed, ...]:
        return tuple(first.deed for first, *_ in self.alternatives)

    def fight(self, battle: Battle, rules: Rules, table: Table) -> None:
        unit = battle.unit(self.fighter)
        if battle.phase == "deploy":
            raise Refusal("battle.deploy_first")
        if len(self.deeds) > 1 and not table.rehearsing:
            rehearse(self.warband, lambda trial: self._try(battle, rules, trial))
        rules.combat.declare(battle, unit, self.declared, table)
        for place in range(len(self.deeds)):
            try:
                if battle.is_over:
                    raise Refusal("battle.is_over")
                deed = self.settled(place, battle, rules)
                Go(self.warband, self.fighter, (deed,)).fight(battle, rules, table)
            except Refusal as refused:
                if place == 0 or table.rehearsing:
                    raise
                table.tell("battle.skipped", unit, why=refused.why)

    def settled(self, place: int, battle: Battle, rules: Rules) -> Deed:
        """Raises the last alternative's `Refusal`, if none is legal."""
        unit, (*earlier, last) = battle.unit(self.fighter), self.alternatives[place]
        for one in earlier:
            if any(_is_beaten(battle.unit(target), unit) for target in one.deed.units):
                continue
            if not one.nearest and len(targets := _reached(one.deed, battle, rules, unit)) > 1:
                raise _which(targets, unit)
            try:
                deed = _aimed(one, battle, rules, unit)
            except Refusal:
                continue
            if not rules.combat.preview(battle, unit, deed).refusal:
                return deed
        return _aimed(last, battle, rules, unit)


@dataclass(frozen=True)
class StayPut(BattleOrder):
    """He takes his go and does nothing, so an order for everyone else passes him by."""

    fighter: int

    def fight(self, battle: Battle, rules: Rules, table: Table) -> None:
        unit = battle.unit(self.fighter)
        if self._own_turn(battle).warband != unit.warband:
            raise Refusal("battle.not_yours", name=unit.name)
        if battle.phase == "fight" and unit.is_standing and not unit.done:
            battle.begin_go(unit)
            table.tell("reading.stays", unit)


def lacks_target(deed: Deed, rules: Rules) -> bool:
    return not deed.units and rules.combat.grammar[deed.verb].slots == ("unit",)


def legal_targets(deed: Deed, battle: Battle, rules: Rules, unit: Unit) -> list[Unit]:
    """The nearest first. A fallen enemy is struck only by name."""
    return [
        one
        for one in battle.nearest_first(unit)
        if not _is_beaten(one, unit)
        and not rules.combat.preview(battle, unit, replace(deed, units=(one.id,))).refusal
    ]


def _is_beaten(target: Unit, unit: Unit) -> bool:
    return target.side != unit.side and not target.is_standing


def _reached(deed: Deed, battle: Battle, rules: Rules, unit: Unit) -> list[Unit]:
    return legal_targets(deed, battle, rules, unit) if lacks_target(deed, rules) else []


def _which(targets: list[Unit], unit: Unit) -> Refusal:
    known = tuple(f"{one.name} ({one.at})" if one.at else one.name for one in targets)
    return Refusal("reading.which_target", name=unit.name, known=known)


def _aimed(alternative: Alternative, battle: Battle, rules: Rules, unit: Unit) -> Deed:
    deed = alternative.deed
    _require_in_hand(deed, battle, rules, unit)
    if not lacks_target(deed, rules):
        return deed
    targets = legal_targets(deed, battle, rules, unit)
    if not targets:
        offers = (one for one in rules.combat.offers(battle, unit) if one.deed.verb == deed.verb)
        why = next((one.refusal for one in offers if one.refusal), say("battle.needs_target"))
        raise Refusal(why.id, **why.args)
    if targets[1:] and not alternative.nearest:
        raise _which(targets, unit)
    return replace(deed, units=(targets[0].id,))


def _require_in_hand(deed: Deed, battle: Battle, rules: Rules, unit: Unit) -> None:
    """Drawing has its price, so naming a weapon never does it. Two hands are the verb's affair."""
    syntax = rules.combat.grammar[deed.verb]
    if not deed.what or syntax.what or "off_hand" in syntax.mods:
        return
    if any(one.deed == Deed("draw", deed.what) for one in rules.combat.offers(battle, unit)):
        weapon = rules.sheets.own_arms(unit.fighter).get(deed.what) or term("gear", deed.what)
        raise Refusal("reading.not_in_hand", name=unit.name, weapon=weapon)
