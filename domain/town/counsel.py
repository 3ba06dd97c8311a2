"""The `Counsel` protocol for `town`."""

from dataclasses import replace

from domain.core.say import BadInput, Refusal, Say, say, term, verbatim
from domain.core.table import quiet_table
from domain.ruleset.counsel import Gauge, Goal, Way
from domain.state.battle import Deed
from domain.town import advances, planner
from domain.town.book import Book
from domain.town.die import DICE, die_name
from domain.town.sheet import ATTRIBUTES, TIERS, Townsman


class TownCounsel:
    """It imports the battle's rules late, since the roster only asks for a goal's name."""

    def __init__(self, book: Book) -> None:
        self.book = book

    def goals(self, fighter: Townsman) -> list[Goal]:
        pack = self.book.pack
        ids = {
            "edges": list(pack.edges),
            "tiers": list(TIERS),
            "attributes": [f"{one}:{die_name(die)}" for one in ATTRIBUTES for die in DICE],
            "skills": [f"{one}:{die_name(die)}" for one in pack.skills for die in DICE],
        }
        return [
            Goal(
                goal,
                say(f"advances.goals.{group}"),
                self.goal_name(goal),
                (group, goal) if group in ("edges", "tiers") else (),
            )
            for group, goals in ids.items()
            for goal in goals
            if not self.has_reached(fighter, goal)
        ]

    def goal_name(self, goal: str) -> Say:
        try:
            return planner.target_of(self.book, goal).name
        except BadInput:  # House rules have removed it.
            return verbatim(goal)

    def goal_of(self, fighter: Townsman, deed: Deed) -> str:
        if deed.verb == "promote":
            return planner.next_tier(fighter.sheet)
        if deed.verb == "learn_edge":
            return deed.what
        return f"{deed.what}:{die_name(planner.next_die(fighter.sheet, deed.what))}"

    def has_reached(self, fighter: Townsman, goal: str) -> bool:
        try:
            return planner.has_reached(self.book, fighter.sheet, planner.target_of(self.book, goal))
        except BadInput:
            return False

    def plan(self, fighter: Townsman, goal: str) -> Way:
        return planner.plan(self.book, fighter, goal)

    def lacks(self, fighter: Townsman, deed: Deed) -> Say | None:
        try:
            self._on_credit(fighter, deed)
        except Refusal as refused:
            return refused.why
        return None

    def _on_credit(self, fighter: Townsman, deed: Deed) -> Townsman:
        rich = replace(fighter, sheet=replace(fighter.sheet, spent=-advances.PROMOTION_COST))
        return advances.advance(self.book, rich, deed, quiet_table())

    def leads_to(self, deed: Deed) -> tuple[Say, ...]:
        edges = self.book.pack.edges if deed.verb == "learn_edge" else ()
        later = (key for key in edges if deed.what in planner.earlier_edges(self.book, key))
        return tuple(term("edges", key) for key in later)

    def outcomes(self, fighter: Townsman, deed: Deed) -> list[tuple[float, Townsman]]:
        """One that he cannot take yet is tried with all that he must take on the way to it."""
        if not self.lacks(fighter, deed):
            return [(1.0, self._on_credit(fighter, deed))]
        for step in self.plan(fighter, self.goal_of(fighter, deed)).steps:
            fighter = replace(fighter, xp=step.xp)
            fighter = advances.advance(self.book, fighter, step.deed, quiet_table())
        return [(1.0, fighter)]

    def fells(self, fighter: Townsman, target: Townsman) -> float:
        from domain.town.duel import Duel

        duel = Duel(self.book, fighter, target)
        return duel.fells(duel.unit, duel.foe)

    def gauges(self, fighter: Townsman, foe: Townsman) -> list[Gauge]:
        from domain.town.gauges import gauges

        return gauges(self.book, fighter, foe)
