"""The rolls that a deed would bring on, found by playing it on a copy where every attack misses."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace

from domain.combat.verbs import Plan
from domain.core.dice import Generator
from domain.core.say import Say, say
from domain.core.table import YES, Question, Throw
from domain.doors import attacks, melee, odds, shooting
from domain.doors.attacks import Attack
from domain.doors.course import Blow, Course, Step, Stop, foreseen_answer
from domain.doors.fight import Fight
from domain.doors.unit import DoorsUnit
from domain.ruleset.views import Preview
from domain.state.battle import Deed

Planner = Callable[[Fight, DoorsUnit, Deed], Plan]


class Forecast(attacks.DryRun):
    def __init__(self, fight: Fight, unit: DoorsUnit, deed: Deed, planner: Planner) -> None:
        super().__init__(Generator(0), policy=self._answer)
        self.heard = dict(fight.table.heard)
        self.steps: list[Step] = []
        battle = fight.battle.copy()
        if battle.stage == "enemy_moves":  # The blow of a charge only comes later.
            battle.stage = "second"
        self._real, self._fight = fight, Fight(fight.book, battle, self)
        self._unit, self._him, self._struck = unit, battle.unit(unit.id), deed.units[0]
        self._him.parrying = False
        planner(self._fight, self._him, deed).carry_out()
        own = (one.attack for one in self._blows() if one.attack.by is self._him)
        self._first = next(own, None)
        self._struck = self._first.target.id if self._first else self._struck

    def _answer(self, question: Question) -> str:
        return foreseen_answer(self._fight, question)

    def _blows(self) -> Iterator[Blow]:
        return (one for one in self.steps if isinstance(one, Blow))

    def note(self, attack: Attack) -> None:
        fight, unit, target = self._fight, attack.by, attack.target
        blow = Blow(attack, sequels=() if attack.damage else tuple(self._unhorsed(unit, target)))
        if attack.is_blow and (parry := attacks.parry_penalty(target)):
            turn = melee.parry_result(fight, target, unit)
            counter = self._counter(target, unit) if turn == "counter" else None
            blow = blow._replace(parry=parry, disarms=turn == "disarm", counter=counter)
        self.steps.append(blow)

    def _counter(self, parrier: DoorsUnit, foe: DoorsUnit) -> Attack | None:
        if not melee.can_strike(self._fight, parrier):
            return None
        attack = attacks.melee(self._fight, parrier, foe, "out_of_turn")
        is_taken = self.offer("counter", parrier, attack.about, worth=attack.worth, likely=True)
        return attack if is_taken else None

    def _unhorsed(
        self, unit: DoorsUnit, rider: DoorsUnit
    ) -> Iterator[tuple[float, tuple[Blow, ...]]]:
        for stun in melee.UNHORSED_STUN:
            fallen = copy(rider)
            fallen.mount, fallen.prone, fallen.parrying = 0, True, rider.parrying and not stun
            kicks = range(melee.hoof_blows(self._fight, unit, fallen))
            blows = tuple(Blow(attacks.hooves(self._fight, unit, fallen)) for _ in kicks)
            yield 1 / len(melee.UNHORSED_STUN), blows

    def face(self, throw: Throw, sides: int, label: str) -> int:
        """A roll that could end the deed is noted, and falls so that the deed goes on."""
        chances = {outcome.id.rpartition(".")[2]: chance for outcome, chance in throw.odds}
        is_his, is_theirs = throw.who.id == self._him.id, throw.who.id == self._struck
        if throw.about.id == "doors.why.hurried":
            self.steps += [Stop("too_late", 1 - odds.WINS_THE_RACE)] * is_his
            return sides if is_his else 1
        if is_theirs and not throw.faces and "flees" in chances:
            self.steps.append(Stop("flees", chances["flees"]))
        elif is_theirs and not throw.faces and "held" in chances:
            self.steps += [Stop("held", chances["held"]), Stop("free", 1.0)]
        return sides if chances else 1

    def _second_shot(self) -> list[Blow]:
        """If he stays as he is until the round ends."""
        fight, him = self._fight, self._him
        if not shooting.has_second_shot(fight, him):
            return []
        again = shooting.chance_shot(fight, him, fight.battle.unit(self._struck), him.weapon)
        question = Question("second_shot", "choice", say("core.yes"), him.warband, him.id, (), YES)
        return [Blow(again)] if again and self._answer(question) == YES else []

    def course(self, *, whole_round: bool = False, keeps_shield: bool = False) -> Course:
        steps = [*self.steps, *(self._second_shot() if whole_round else ())]
        target = self._real.battle.unit(self._struck)
        return Course(self._real, self._unit, target, steps, keeps_shield=keeps_shield)

    def notes(self, course: Course) -> Iterator[Say]:
        """What the odds count besides the plain attack."""
        unit, target = self._unit, self._real.battle.unit(self._struck)
        own = [one for one in self._blows() if one.attack.target is not self._him]
        for attack, *_ in self._blows():
            if attack.target is self._him:
                note = f"doors.note.{'strikes_first' if attack.is_blow else 'shot_first'}"
                yield say(note, name=attack.by.name, chance=attack.chance)
        kicks = [one.attack for one in own if one.attack.by is not self._him]
        if (times := len(own) - len(kicks)) > 1:
            yield say("doors.note.times", times=times)
        if kicks:
            dice = str(kicks[0].damage)
            yield say("doors.note.hooves", times=len(kicks), chance=kicks[0].chance, dice=dice)
        if course.chances["shield"]:
            falls = self.course(keeps_shield=True).chances["falls"]
            yield say("doors.note.shield", name=target.name, chance=falls)
        if course.risk > course.chances["cut_down"] + 1e-9:
            yield say("doors.note.risk", name=unit.name, chance=course.risk)
        if self._second_shot() and (falls := self.course(whole_round=True).chances["falls"]):
            yield say("doors.note.second_shot", chance=falls)


def foreseen(planner: Planner) -> Planner:
    """The same deed, previewed with its whole odds."""

    def plan(fight: Fight, unit: DoorsUnit, deed: Deed) -> Plan:
        planned = planner(fight, unit, deed)

        def preview() -> Preview:
            plain, ahead = planned.preview(), Forecast(fight, unit, deed, planner)
            course = ahead.course()
            return replace(plain, lines=(*plain.lines, *ahead.notes(course)), odds=course.odds)

        return Plan(planned.carry_out, preview, lambda: planned.preview().promise)

    return plan
