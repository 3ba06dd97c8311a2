"""The referee's correction of who is in a battle at all."""

from dataclasses import dataclass, replace

from domain.combat import deployment
from domain.core.grid import Cell
from domain.core.say import Arg, Refusal, say, verbatim
from domain.core.table import Table
from domain.orders.camp import MOST_FIGHTERS
from domain.orders.corrections import Correction, settle_unit
from domain.orders.corrections_battle import being_fought, cell_of
from domain.ruleset.forms import named_choices
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Field
from domain.state.battle import Battle, Unit
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.warband.economy import fighter_rating


@dataclass(frozen=True)
class CorrectLineUp(Correction):
    """`warband` is the side's, bare or not. One who is taken out has no part in the aftermath."""

    def _side(self, battle: Battle) -> int:
        if self.warband not in battle.warbands:
            raise Refusal("battle.not_here")
        return battle.warbands.index(self.warband) + 1

    def _reserves(self, campaign: Campaign) -> list[Fighter]:
        there = {unit.id for unit in being_fought(campaign).units}
        return [one for one in campaign.roster(self.warband) if one.is_fit and one.id not in there]

    def fields(self, campaign: Campaign, rules: Rules) -> tuple[Field, ...]:
        battle = being_fought(campaign)
        units = battle.of_side(self._side(battle))
        reserves = ((str(one.id), verbatim(one.name)) for one in self._reserves(campaign))
        everyone = (*named_choices(units), *reserves)
        there = tuple(str(unit.id) for unit in units)
        fields = [Field("fighters", say("corrections.fighters"), "many", there, everyone)]
        if battle.side(self._side(battle)).is_bare:
            room = max(MOST_FIGHTERS - len(units), 0)
            fields.append(Field("strangers", say("corrections.strangers"), "number", 0, high=room))
        if not battle.is_at_table and battle.phase != "deploy":
            fields.append(Field("at", say("corrections.arrive_at"), "text", "-"))
        return tuple(fields)

    def correct(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        battle = being_fought(campaign).copy()
        number = self._side(battle)
        units, side = battle.of_side(number), battle.side(number)
        wanted = {int(one) for one in self.values.get("fighters", [unit.id for unit in units])}
        newcomers = [one for one in self._reserves(campaign) if one.id in wanted]
        campaign, strangers = self._strangers(campaign, rules, battle)
        for unit in units:
            if unit.id not in wanted:
                rules.combat.strike_off(battle, unit, table)
                battle.units = [one for one in battle.units if one is not unit]
                battle.acting = 0 if battle.acting == unit.id else battle.acting
        for fighter in (*newcomers, *strangers):
            self._bring_in(battle, fighter, rules, table)
        if not battle.standing(number):
            raise Refusal("corrections.no.nobody_left", warband=side.name)
        if all(unit.id != side.leader for unit in battle.units):
            _hand_over(battle, number, rules, table)
        if not side.is_bare:
            side.rating = sum(fighter_rating(rules, u.fighter) for u in battle.of_side(number))
        return replace(campaign, battle=battle)

    def _strangers(
        self, campaign: Campaign, rules: Rules, battle: Battle
    ) -> tuple[Campaign, list[Fighter]]:
        name, found = battle.side(self._side(battle)).name[:195], []
        taken = {unit.name for unit in battle.units}
        numbered = (f"{name} {n}" for n in range(1, len(taken) + MOST_FIGHTERS + 1))
        free = (one for one in numbered if one not in taken)
        for _ in range(self.values.get("strangers", 0)):
            campaign, issued = campaign.new_id()
            blank = rules.sheets.from_form({})
            found.append(replace(blank, id=issued, warband=self.warband, name=next(free)))
        return campaign, found

    def _bring_in(self, battle: Battle, fighter: Fighter, rules: Rules, table: Table) -> None:
        unit = rules.combat.bring_in(battle, fighter)
        unit.at = None if battle.is_at_table else self._cell(battle, unit, rules)
        battle.units = sorted([*battle.units, unit], key=lambda one: one.side)
        if unit.is_standing:
            settle_unit(battle, unit, {}, rules, table)
        if unit.at:
            table.tell("corrections.arrives", unit, cell=str(unit.at))

    def _cell(self, battle: Battle, unit: Unit, rules: Rules) -> Cell | None:
        """The one that was named, or else in his side's zone. A horse has none."""
        if not unit.is_standing:
            return None
        if (text := self.values.get("at", "").strip()) not in ("", "-"):
            return cell_of(text, battle, rules)
        zone = deployment.zone(rules, battle.mission, unit.side)
        free = [cell for cell in zone if not battle.standing_at(cell)]
        if not free and battle.phase == "deploy":
            name = battle.side(unit.side).name
            raise Refusal("battle.zone_too_small", warband=name, cells=len(zone))
        return (free or zone)[0]

    def journal(self, campaign: Campaign, table: Table, changes: tuple[Arg, ...]) -> None:
        battle = being_fought(campaign)
        name = battle.side(self._side(battle)).name
        table.announce(
            "corrections.done.line_up", self.warband, warband=name, changes=changes, reason=self.why
        )


def _hand_over(battle: Battle, number: int, rules: Rules, table: Table) -> None:
    """Taking a leader out is not slaying him, and one who was slain is not scored again."""
    side = battle.side(number)
    deputy = max(battle.standing(number), key=lambda unit: rules.sheets.worth(unit.fighter))
    battle.slain = tuple(deputy.id if one == side.leader else one for one in battle.slain)
    side.leader = deputy.id
    table.tell("battle.deputy", deputy)
