"""A go at a real table in one breath: the umpire's answers and the real dice come with it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from domain.combat.umpire import answering
from domain.core.dice import Generator
from domain.core.say import BadInput, Refusal, Say, say
from domain.core.table import Odds, Question, Rehearsal, Table, Throw, likely_answer
from domain.orders.fighting import Go
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle

_REROLLS = ("town.reroll", "town.free_reroll", "town.forced_reroll")


def topic_of(question: Question) -> str:
    """Tells an umpire's question from the others of an order, whenever it comes."""
    about = (one.id if isinstance(one, Say) else one for one in question.text.args.values())
    return "/".join(map(str, (question.text.id, question.fighter, *about)))


def read_faces(typed: str) -> tuple[int, ...]:
    """`6+3 4, 5 2`: any of these marks may part the faces."""
    words = re.findall(r"[^\s,;+/]+", typed)
    for word in words:
        if not (word.isdecimal() and len(word) < 4):
            raise BadInput("tracker.no.face", face=word)
    return tuple(map(int, words))


@dataclass(frozen=True)
class GoAsTold(Go):
    """`answers` pairs a `topic_of` with its answer; a question that has none is asked.

    With typed dice, `faces` serve his own dice in their order, and the rest are asked. A reroll
    sets the remaining ones aside, since they were thrown for damage.
    """

    answers: tuple[tuple[str, str], ...] = ()
    faces: tuple[int, ...] = ()

    def fight(self, battle: Battle, rules: Rules, table: Table) -> None:
        if self.faces and table.typed:  # A wrong face is refused before any question is put.
            trial = Table(Generator(0), typed=True, policy=likely_answer)
            self._as_told(battle.copy(), rules, trial)
        self._as_told(battle, rules, table)

    def _as_told(self, battle: Battle, rules: Rules, table: Table) -> None:
        answers, faces = dict(self.answers), list(self.faces)

        def answer(question: Question) -> str | None:
            given = None
            if question.id == "ready":
                given = question.default
            elif question.id == "table":
                given = answers.get(topic_of(question))
            elif question.kind == "die" and question.fighter == self.fighter and faces:
                is_rerolled = any(
                    one.say.id in _REROLLS and self.fighter in one.fighters for one in table.events
                )
                given = None if is_rerolled else str(faces.pop(0))
            if given is not None:
                question.check(given)
            return given

        with answering(table, answer):
            Go(self.warband, self.fighter, self.deeds).fight(battle, rules, table)
        if faces and table.typed:
            table.tell("tracker.told.spare", faces=" ".join(map(str, faces)))


@dataclass
class Forecast:
    """What a go would ask and throw if its dice fell well."""

    questions: dict[str, Question] = field(default_factory=dict)  # Each by its `topic_of`.
    throws: list[tuple[Say, list[Say]]] = field(default_factory=list)  # His own: why, which dice.
    lines: tuple[Say, ...] = ()
    odds: Odds = ()
    refusal: Say | None = None


class _Lookout(Rehearsal):
    def __init__(self, go: Go, answers: Mapping[str, str]) -> None:
        super().__init__(go.warband, deadly=True)
        self.policy = self._note
        self.seen = Forecast()
        self._fighter, self._told = go.fighter, answers

    def _note(self, question: Question) -> str:
        if question.id == "ready":
            self.seen.lines, self.seen.odds = question.text.args["lines"], question.odds
        elif question.id == "table":
            self.seen.questions[topic_of(question)] = question
            return self._told.get(topic_of(question), question.default)
        return question.default

    def face(self, throw: Throw, sides: int, label: str) -> int:
        if throw.who.id == self._fighter and label != "core.aced_die":
            if not throw.faces:
                self.seen.throws.append((throw.about, []))
            self.seen.throws[-1][1].append(say(label, sides=sides))
        return super().face(throw, sides, label)


def forecast(go: Go, battle: Battle, rules: Rules, answers: Mapping[str, str]) -> Forecast:
    """With those answers, and the likely ones for the rest. It uses none of the battle's dice."""
    lookout = _Lookout(go, answers)
    seen = lookout.seen
    try:
        lookout.battle = battle.copy()
        go.fight(lookout.battle, rules, lookout)
    except Refusal as refused:
        seen.refusal = refused.why
    if not seen.odds and not seen.refusal:
        preview = rules.combat.preview(battle, battle.unit(go.fighter), go.deeds[0])
        seen.lines, seen.odds = preview.lines, preview.odds
    return seen
