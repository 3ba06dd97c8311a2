"""Orders that plan a fighter's advances, and that take them for several fighters at once."""

from dataclasses import dataclass, replace

from domain.core.say import Problem, Refusal
from domain.core.table import Table
from domain.orders.camp import member
from domain.orders.engine import CampOrder
from domain.orders.roster import Spend
from domain.ruleset.protocol import Rules
from domain.state.battle import Deed
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter


@dataclass(frozen=True)
class SetGoal(CampOrder):
    """With no goal, it drops the one that he has."""

    fighter: int
    goal: str

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        fighter = member(campaign, self.warband, self.fighter)
        if fighter.dead:
            raise Refusal("camp.is_dead", name=fighter.name)
        goal = rules.counsel.goal_name(self.goal or fighter.goal)
        if not self.goal:
            if not fighter.goal:
                raise Refusal("advances.no_goal", name=fighter.name)
            table.tell("advances.goal_dropped", fighter, goal=goal)
        elif (way := rules.counsel.plan(fighter, self.goal)).steps:
            table.tell("advances.goal_set", fighter, goal=goal, xp=way.xp)
        else:
            raise Refusal("advances.has_it", name=fighter.name, goal=goal)
        return campaign.with_fighter(replace(fighter, goal=self.goal))


@dataclass(frozen=True)
class SpendForAll(CampOrder):
    """Each fighter's advance, as one step."""

    advances: tuple[tuple[int, Deed], ...]

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        if not self.advances:
            raise Refusal("advances.nobody_to_advance")
        for fighter, deed in self.advances:
            campaign = Spend(self.warband, fighter, deed).resolve(campaign, rules, table)
        return campaign


def steps_due(rules: Rules, fighter: Fighter) -> list[Deed]:
    """The steps to his goal that he can take now."""
    if not fighter.goal or not rules.careers.points(fighter):
        return []
    try:
        steps = rules.counsel.plan(fighter, fighter.goal).steps
    except Problem:  # An injury or house rules have closed the way.
        return []
    return [step.deed for step in steps if step.xp <= fighter.xp]


def like_him(campaign: Campaign, rules: Rules, fighter: Fighter, deed: Deed) -> list[Fighter]:
    """His comrades with the same sheet and weapon who can take that too, and have no other plan."""
    return [
        one
        for one in campaign.roster(fighter.warband)
        if one.id != fighter.id
        and (one.sheet, one.kinds[:1]) == (fighter.sheet, fighter.kinds[:1])
        and one.goal in ("", fighter.goal)
        and any(
            (own.deed.verb, own.deed.what) == (deed.verb, deed.what) and not own.refusal
            for own in rules.careers.advances(one)
        )
    ]
