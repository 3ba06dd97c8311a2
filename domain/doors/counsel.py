"""The `Counsel` protocol for `doors`, where the only way onward is the next level."""

from collections import defaultdict
from dataclasses import replace

from domain.combat.duel import DUELLISTS, OPEN_GROUND
from domain.core.say import BadInput, Refusal, Say, say, verbatim
from domain.core.table import quiet_table
from domain.doors import attacks, shooting
from domain.doors.attacks import Attack
from domain.doors.book import Book
from domain.doors.careers import hit_point_chances
from domain.doors.combat import DoorsCombat
from domain.doors.course import Blow, Course
from domain.doors.fight import Fight
from domain.doors.ground import Shot
from domain.doors.sheet import Delver
from domain.ruleset.counsel import Gauge, Goal, Step, Way
from domain.state.battle import Deed


def _level_in(goal: str) -> int:
    word, _, level = goal.partition(":")
    return int(level) if word == "level" and level.isdecimal() and len(level) < 4 else 0


class DoorsCounsel:
    def __init__(self, book: Book) -> None:
        self.book = book

    def _thresholds(self, fighter: Delver) -> list[int]:
        if fighter.sheet.is_creature:
            return []
        return [level.xp for level in self.book.pack.classes[fighter.sheet.calling].levels]

    def goals(self, fighter: Delver) -> list[Goal]:
        levels = range(fighter.sheet.level + 1, len(self._thresholds(fighter)) + 1)
        group = say("doors.advance.group")
        return [Goal(f"level:{n}", group, self.goal_name(f"level:{n}")) for n in levels]

    def goal_name(self, goal: str) -> Say:
        level = _level_in(goal)
        return say("advances.level", level=level) if level else verbatim(goal)

    def goal_of(self, fighter: Delver, deed: Deed) -> str:
        return f"level:{fighter.sheet.level + 1}"

    def has_reached(self, fighter: Delver, goal: str) -> bool:
        return 0 < _level_in(goal) <= fighter.sheet.level

    def plan(self, fighter: Delver, goal: str) -> Way:
        if not (level := _level_in(goal)):
            raise BadInput("advances.unknown_level", goal=goal)
        if fighter.sheet.is_creature:
            raise Refusal("doors.no.levels", name=fighter.name)
        if level > len(needed := self._thresholds(fighter)):
            raise Refusal("advances.top_level", level=len(needed))
        steps = tuple(
            Step(Deed("level_up"), max(fighter.xp, needed[n]), self.goal_name(f"level:{n + 1}"))
            for n in range(fighter.sheet.level, level)
        )
        return Way(steps[-1].xp if steps else fighter.xp, steps)

    def lacks(self, fighter: Delver, deed: Deed) -> Say | None:
        try:
            self.plan(fighter, self.goal_of(fighter, deed))
        except Refusal as refused:
            return refused.why
        return None

    def leads_to(self, deed: Deed) -> tuple[Say, ...]:
        return ()

    def outcomes(self, fighter: Delver, deed: Deed) -> list[tuple[float, Delver]]:
        self.plan(fighter, self.goal_of(fighter, deed))  # Refuses if there is no next level.
        risen = replace(fighter.sheet, level=fighter.sheet.level + 1)
        kept: defaultdict[int, float] = defaultdict(float)
        for rolled, chance in hit_point_chances(self.book, risen).items():
            kept[max(rolled, risen.hit_points)] += chance
        return [
            (chance, replace(fighter, sheet=replace(risen, hit_points=hit_points)))
            for hit_points, chance in kept.items()
        ]

    def _duel(self, fighter: Delver, target: Delver) -> tuple[Fight, list[list[Attack]]]:
        """For each way that he has of attacking, all its rolls in a round."""
        cast = [replace(one, id=n, warband=n) for n, one in enumerate((fighter, target), 1)]
        battle = DoorsCombat(self.book).muster(0, "", DUELLISTS, cast)
        battle.terms = OPEN_GROUND
        fight, (unit, foe) = Fight(self.book, battle, quiet_table()), battle.units
        rounds = [[attacks.melee(fight, unit, foe)] * unit.sheet.attacks]
        for weapon in shooting.missiles(fight, unit):
            shots = shooting.shots_in_a_volley(unit, weapon)
            shots += self.book.missile(unit.sheet, weapon).second_shot
            rounds.append([attacks.ranged(fight, unit, foe, weapon, Shot(0))] * shots)
        return fight, rounds

    def fells(self, fighter: Delver, target: Delver) -> float:
        """A shield that is given up buys one hit in a lifetime, so here it is kept."""
        fight, rounds = self._duel(fighter, target)
        unit, foe = fight.battle.units
        return max(
            Course(fight, unit, foe, [*map(Blow, rolls)], keeps_shield=True).chances["falls"]
            for rolls in rounds
        )

    def gauges(self, fighter: Delver, foe: Delver) -> list[Gauge]:
        return [
            Gauge(say("advances.gauge.hits", how=one.about), one.chance)
            for one, *_ in self._duel(fighter, foe)[1]
        ]
