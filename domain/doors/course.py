"""Exact chances of a whole deed: every roll in it, by him and at him, in the order of play."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from domain.combat.computer_answers import ANSWERS
from domain.combat.instructions import instructed
from domain.core.dice import total
from domain.core.say import say
from domain.core.table import NO, YES, Chance, Odds, Question
from domain.doors import attacks, odds
from domain.doors.attacks import Attack
from domain.doors.fight import Fight
from domain.doors.unit import DoorsUnit

_OUTCOMES = ("too_late", "cut_down", "miss", "free", "shield", "hit", "held", "flees", "falls")
_YES_NO = ((YES, say("core.yes")), (NO, say("core.no")))


class Blow(NamedTuple):
    attack: Attack
    parry: int = 0  # A miss by no more than this is turned, with one of the next two results.
    disarms: bool = False
    counter: Attack | None = None
    # If it unhorses: each way in which the deed may go on instead, with its chance.
    sequels: tuple[tuple[float, tuple["Blow", ...]], ...] = ()


class Stop(NamedTuple):
    """A roll that may end the deed there and then."""

    outcome: str
    chance: float


Step = Blow | Stop


class _Body(NamedTuple):
    hit_points: int
    has_shield: bool


class _State(NamedTuple):
    his: _Body
    theirs: _Body
    is_disarmed: bool = False
    is_unhorsed: bool = False


_Ways = Iterator[tuple[float, _State]]


def foreseen_answer(fight: Fight, question: Question) -> str:
    """By a standing instruction, or as the computer would. A player saves a life if he can."""
    battle = fight.battle
    if given := instructed(battle, question):
        return given
    strength = next((one.computer for one in battle.sides if one.warband == question.warband), "")
    if strength in ANSWERS and strength != "random":
        return ANSWERS[strength](question)
    return YES if question.dire else question.default


class Course:
    """`unit` does the deed, and the outcomes say what becomes of `target`."""

    def __init__(
        self,
        fight: Fight,
        unit: DoorsUnit,
        target: DoorsUnit,
        steps: Sequence[Step],
        *,
        keeps_shield: bool = False,
    ) -> None:
        self._fight, self._unit, self._target = fight, unit, target
        self._keeps_shield = keeps_shield
        his, theirs = (_Body(one.hit_points, bool(fight.shield(one))) for one in (unit, target))
        self._start = _State(his, theirs)
        self._shields: dict[tuple[object, ...], bool] = {}
        self.chances: defaultdict[str, float] = defaultdict(float)
        self.risk = 0.0  # That he is brought down himself, at any point.
        self._follow({self._start: 1.0}, steps)

    @property
    def odds(self) -> Odds:
        possible = (one for one in _OUTCOMES if self.chances[one] > 1e-12)
        return tuple(Chance(say(f"doors.result.{one}"), self.chances[one]) for one in possible)

    def _follow(self, states: dict[_State, float], steps: Sequence[Step]) -> None:
        for step in steps:
            after: defaultdict[_State, float] = defaultdict(float)
            for state, chance in states.items():
                if isinstance(step, Stop):
                    self.chances[step.outcome] += chance * step.chance
                    after[state] += chance * (1 - step.chance)
                    continue
                for share, then in self._blow(state, step):
                    if not (then.his.hit_points and then.theirs.hit_points):
                        self._end(then, chance * share)
                    elif then.is_unhorsed and not state.is_unhorsed:
                        for part, sequel in step.sequels or ((1.0, ()),):
                            self._follow({then: chance * share * part}, sequel)
                    elif share:
                        after[then] += chance * share
            states = after
        for state, chance in states.items():
            self._end(state, chance)

    def _end(self, state: _State, chance: float) -> None:
        was, now = self._start.theirs, state.theirs
        outcomes = (
            (not now.hit_points, "falls"),
            (now.hit_points < was.hit_points or state.is_unhorsed, "hit"),
            (now.has_shield != was.has_shield, "shield"),
            (not state.his.hit_points, "cut_down"),
        )
        self.chances[next((name for holds, name in outcomes if holds), "miss")] += chance
        self.risk += chance * (not state.his.hit_points)

    def _blow(self, state: _State, blow: Blow) -> _Ways:
        attack, unit = blow.attack, self._unit
        side = {unit.id: "his", self._target.id: "theirs"}.get(attack.target.id)
        is_void = state.is_disarmed and attack.by.id == unit.id and not unit.sheet.is_creature
        if side is None or is_void:
            yield 1.0, state
            return
        body: _Body = getattr(state, side)
        bonus = total(attack.mods) + attack.shield * (not body.has_shield)
        hits = odds.hit_chance(bonus)
        turned = 0.0 if state.is_disarmed else odds.hit_chance(bonus + blow.parry) - hits
        yield 1 - hits - turned, state
        if turned and blow.counter:
            yield from ((turned * p, then) for p, then in self._blow(state, Blow(blow.counter)))
        elif turned:
            yield turned, state._replace(is_disarmed=blow.disarms)

        def left(now: _Body) -> _State:
            return state._replace(his=now) if side == "his" else state._replace(theirs=now)

        if body.has_shield and self._gives_up_shield(attack, body.hit_points):
            yield hits, left(body._replace(has_shield=False))
        elif attack.damage is None:
            yield hits, state._replace(is_unhorsed=True)
        else:
            for dealt, p in odds.totals(attack.damage).items():
                yield hits * p, left(_Body(max(0, body.hit_points - max(dealt, 1)), body[1]))

    def _gives_up_shield(self, attack: Attack, hit_points: int) -> bool:
        who = attack.target
        if self._keeps_shield and who.id == self._target.id:
            return False
        key = who.id, attack.damage, hit_points
        if key not in self._shields:
            falls, worth = attacks.shield_stakes(attack.damage, hit_points)
            question = Question("shield", "choice", attack.about, who.warband, who.id, _YES_NO, NO)
            asked = replace(question, worth=worth, dire=falls > 0)
            self._shields[key] = foreseen_answer(self._fight, asked) == YES
        return self._shields[key]


def of_one(fight: Fight, attack: Attack) -> Odds:
    """For a single roll, such as one that is offered out of turn."""
    return Course(fight, attack.by, attack.target, [Blow(attack)]).odds
