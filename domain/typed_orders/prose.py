"""Orders as players write them: "Marta moves to C4 and attacks the ghoul. The rest take cover"."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from domain.combat.intents import KINDS, Intent
from domain.core.grid import Cell
from domain.core.say import BadInput, Refusal
from domain.orders.engine import Order
from domain.orders.fighting import Deploy, EndTurn
from domain.orders.intents import Pursue
from domain.orders.open_go import Alternative, StayPut
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Syntax
from domain.state.fighter import Fighter
from domain.typed_orders.clauses import Armoury, ClauseReader
from domain.typed_orders.composing import Step, orders_of
from domain.typed_orders.idiom import Idiom, tokens
from domain.typed_orders.names import Roll
from domain.typed_orders.sentences import Sentence, Splitter
from domain.typed_orders.words import Vocabulary

_AT_SOMEONE = Syntax(slots=("unit",))
_INTENTS = {"engage": _AT_SOMEONE, "follow": _AT_SOMEONE}
_MOVES = ("move", "run")


class Prose:
    def __init__(
        self, roll: Roll, rules: Rules, grammar: Mapping[str, Syntax], vocabulary: Vocabulary
    ) -> None:
        self._roll, self._rules, self._grammar = roll, rules, grammar
        self._idiom = Idiom(vocabulary, roll)
        self._ordered: set[int] = set()
        self._last = 0  # Who acted in the sentence before, if it was one man.

    def read(self, text: str) -> tuple[Order, ...]:
        """Raises `NoSubject` or `BadInput`, and `Refusal` for a crowd that has nobody in it."""
        sentences = Splitter(self._idiom, self._grammar).sentences(tokens(text))
        return tuple(order for sentence in sentences for order in self._orders(sentence))

    def _orders(self, sentence: Sentence) -> Iterator[Order]:
        if not (sentence.fighters or sentence.crowd):
            yield EndTurn(self._roll.warband)
            return
        if not sentence.clauses:
            raise BadInput("orders.no_deed")
        fighters = list(dict.fromkeys(sentence.fighters)) or self._crowd(sentence.crowd)
        self._ordered.update(fighters)
        is_group = bool(sentence.crowd or fighters[1:])
        steps = self._steps(sentence, fighters[0], is_group=is_group)
        if len(steps) == 1 and (intent := _intent(steps[0])):
            yield self._pursue(intent, fighters)
        elif not is_group and (cell := self._place(steps)):
            yield Deploy(self._roll.fighters[fighters[0]].warband, fighters[0], cell)
        else:
            yield from self._one_by_one(sentence, fighters, is_group=is_group)
        self._last = 0 if is_group else fighters[0]

    def _one_by_one(
        self, sentence: Sentence, fighters: list[int], *, is_group: bool
    ) -> Iterator[Order]:
        for fighter in fighters:
            own = self._steps(sentence, fighter, is_group=is_group)
            if not own:
                yield StayPut(self._roll.fighters[fighter].warband, fighter)
            for intent, run in groupby(own, key=_intent):
                if intent:
                    yield self._pursue(intent, [fighter])
                else:
                    warband = self._roll.fighters[fighter].warband
                    yield from orders_of(warband, fighter, list(run), self._rules)

    def _place(self, steps: list[Step]) -> Cell | None:
        """Before the fight, to go to a cell is to be deployed there."""
        battle = self._roll.campaign.live_battle
        deeds = [one.deed for step in steps for one in step]
        if battle and battle.phase == "deploy" and [one.verb for one in deeds] == ["move"]:
            return deeds[0].cells[0] if len(deeds[0].cells) == 1 else None
        return None

    def _pursue(self, intent: Intent, fighters: list[int]) -> Order:
        return Pursue(self._roll.fighters[fighters[0]].warband, intent, tuple(fighters), False)

    def _crowd(self, crowd: str) -> list[int]:
        """The rest are those who have had no order, though the last who had may still act."""
        battle = self._roll.campaign.live_battle
        if battle is None:
            raise Refusal("battle.none")
        busy = {battle.acting, *self._ordered} if crowd == "the_rest" else set()
        able = [one.id for one in battle.standing(battle.turn) if not (one.done or one.id in busy)]
        if not able:
            raise Refusal("intents.all_gone")
        return able

    def _steps(self, sentence: Sentence, fighter: int, *, is_group: bool) -> list[Step]:
        steps: list[Step] = []
        actor, him = self._roll.fighters[fighter], 0
        armoury = Armoury(self._grammar.get("draw", Syntax()).what, self._carried)
        for clause in sentence.clauses:
            first = steps[-1][0].deed if clause.is_fallback else None
            verb = clause.verb or (first.verb if first else "")
            syntax = self._grammar.get(verb) or _INTENTS.get(verb, Syntax())
            whom = (him or self._last) if verb == "follow" else him
            worded = clause._replace(verb=verb)
            read = ClauseReader(worded, syntax, self._idiom, actor, armoury, whom).read()
            deed = read.deed
            if read.nearest and (deed.units or (syntax.slots != ("unit",) and verb not in _MOVES)):
                raise BadInput("reading.name_the_target")
            if first and not clause.verb:  # "Else the nearest" is the same blow at another.
                deed = replace(deed, what=deed.what or first.what, mods=deed.mods or first.mods)
            him = deed.units[-1] if deed.units else him
            if first:
                steps[-1] += (replace(read, deed=deed),)
            elif verb != "wait":
                steps.append((read,))
        return [self._as_meant(step, fighter, is_group=is_group) for step in _closing_in(steps)]

    def _carried(self, fighter: Fighter) -> set[str]:
        """The rules may give him a weapon that is not among his gear."""
        kinds = {*fighter.kinds, *self._rules.sheets.own_arms(fighter)}
        battle = self._roll.campaign.live_battle
        for unit in battle.units if battle else ():
            if battle and unit.id == fighter.id:
                offers = self._rules.combat.offers(battle, unit)
                kinds |= {one.deed.what for one in offers if one.deed.verb == "draw"}
                kinds.add(getattr(unit, "weapon", ""))
        return kinds

    def _as_meant(self, step: Step, fighter: int, *, is_group: bool) -> Step:
        """A group that attacks closes in first, and to go to a comrade is to follow him."""
        deed, fighters = step[0].deed, self._roll.fighters
        if is_group and deed.verb == "attack" and not (deed.mods or deed.what):
            return _as("engage", step)
        if deed.verb in _MOVES and deed.units:
            named = fighters[deed.units[0]]
            is_comrade = named.warband == fighters[fighter].warband
            if is_comrade == bool(deed.cells):
                raise BadInput("reading.name_the_cell", name=named.name)
            if is_comrade:
                return _as("follow", step)
            # "To C4, next to the ghoul": the cell says it all.
            return (Alternative(replace(deed, units=())), *step[1:])
        return step


def _as(verb: str, step: Step) -> Step:
    was = step[0].deed.verb
    return tuple(
        replace(one, deed=replace(one.deed, verb=verb)) if one.deed.verb == was else one
        for one in step
    )


def _closing_in(steps: list[Step]) -> Iterator[Step]:
    """The words "goes up to Boris and attacks him" are one order of intent."""
    while steps:
        step, *steps = steps
        way = step[0].deed
        is_approach = way.verb in (*_MOVES, "engage") and not (way.cells or step[1:])
        blow = steps[0][0].deed if steps and is_approach else None
        if blow and blow.verb == "attack" and (not way.units or blow.units in ((), way.units)):
            first, *fallbacks = _as("engage", steps.pop(0))
            yield (Alternative(replace(first.deed, units=blow.units or way.units)), *fallbacks)
        else:
            yield step


def _intent(step: Step) -> Intent | None:
    first, *fallbacks = step
    kind = next((one for one in KINDS if one == first.deed.verb), None)
    if kind is None:
        if any(one.deed.verb in (*KINDS, "wait") for one in fallbacks):
            raise BadInput("reading.no_fallback")
        return None
    if any(not one.nearest or one.deed.verb != "engage" for one in fallbacks):
        raise BadInput("reading.no_fallback")
    if first.deed.units[1:] or first.deed.mods or first.deed.what:
        raise BadInput("reading.plain_intent")
    return Intent(kind, next(iter(first.deed.units), 0), bool(fallbacks))
