"""A battle's log retold as prose: who did what to whom, and what came of it, with no dice.

A line that it has no words of its own for is told as the log tells it, so nothing is ever lost.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from data.words.voice import Voice
from domain.core.say import Arg, Say, say
from domain.replay.filming import TURN, VERDICTS
from domain.replay.luck import is_success, results_of

_ROLL, _DOORS_ATTACK = "town.roll", "doors.attack"
_MOVES = ("town.moves", "doors.moves")
_REROLLS = ("town.reroll", "town.free_reroll", "town.forced_reroll")
_DAMAGE = ("town.damage", "doors.damage")
_BOOKKEEPING = (
    *("post.declined", "core.plain_roll", "town.declares_two", "town.casts", "town.soaks"),
    *("post.defaulted", "doors.faces", "doors.grapples"),
)
# Rolls whose outcome the next line tells in full.
_TOLD_BY_OUTCOME = ("recover", "dying", "soak", "berserk")
_NERVES = ("alone", "casualty", "rout", "resist")
_ATTACKS = ("attack", "free_attack", "shoot")
# What a hit can come to, the gravest first.
_HARMS = {
    "town.felled": "felled",
    "doors.dead": "dead",
    "doors.unconscious": "unconscious",
    "town.wounded": "wounded",
    "doors.hurt": "hurt",
    "town.shaken": "shaken",
    "town.soaked": "soaked",
    "doors.shield_breaks": "shield",
    "town.unharmed": "unharmed",
}
_RETOLD = {
    "doors.morale": "story.morale",
    "doors.held": "story.held",
    "doors.breaks_free": "story.breaks_free",
    "town.benny_ends_shaken": "story.benny_ends_shaken",
}
# When several do the same, one sentence tells of them all.
_TOGETHER = {
    "town.recovers": "recover",
    "town.still_shaken": "still_shaken",
    "town.still_dying": "still_dying",
    "story.nerve.casualty.kept": "casualty",
    "doors.nerve.holds": "hold",
    "doors.nerve.wavers": "waver",
    "doors.nerve.flees": "flee",
}
# Phrases that have several wordings, which take turns.
_WORDINGS = {"attack": 3, "shoot": 2, "miss": 2, "parried": 2, "felled": 2, "moves": 3, "armed": 2}
_LONG_ODDS = 0.25
_PARAGRAPH = 5  # Sentences, after which the next attack begins another.


class _Sentence(NamedTuple):
    say: Say
    is_attack: bool = False


def story(told: Iterable[Say], voice: Voice) -> list[str]:
    """Its paragraphs."""
    paragraphs: list[list[Say]] = [[]]
    for sentence, is_attack in _Teller(told).sentences():
        is_full = is_attack and len(paragraphs[-1]) >= _PARAGRAPH
        if is_full or sentence.id in (TURN, *VERDICTS):
            paragraphs.append([])
        paragraphs[-1].append(sentence)
    if [one.id for one in paragraphs[-1]] == [TURN]:  # Nothing has happened in it yet.
        paragraphs.pop()
    return [" ".join(map(voice, _together(one))) for one in paragraphs if one]


def _purpose(roll: Say) -> Say | None:
    """What a trait roll in battle was for, such as `telling.does.attack`."""
    if roll.id != _ROLL or not roll.args.get("verb"):
        return None
    why: Say = roll.args["why"]
    return why.args["why"] if why.id == "telling.does.led" else why


def _kind(roll: Say) -> str:
    purpose = _purpose(roll)
    return purpose.id.rpartition(".")[2] if purpose else ""


def _standing_rolls(told: Iterable[Say]) -> Iterator[Say]:
    """Without the bookkeeping. Of a roll that was rerolled only the second stands."""
    kept: list[Say] = []
    is_again = False
    for one in told:
        if one.id in _REROLLS:
            is_again = bool(kept) and kept[-1].id in (_ROLL, *_DAMAGE)
            del kept[len(kept) - is_again :]
        elif one.id in _MOVES and kept and kept[-1].id == "town.falls_short":
            kept[-1] = Say("story.falls_short", {**one.args, "goal": kept[-1].args["cell"]})
        elif one.id not in _BOOKKEEPING:
            kept.append(Say(one.id, {**one.args, "again": 1}) if is_again else one)
            is_again = False
    return (one for one in kept if _kind(one) not in _TOLD_BY_OUTCOME)


class _Teller:
    def __init__(self, told: Iterable[Say]) -> None:
        self._left = deque(_standing_rolls(told))
        self._used = Counter[str]()

    def sentences(self) -> Iterator[_Sentence]:
        last = None
        while self._left:
            told = list(self._next(last))
            last = told[-1] if told else last
            yield from told

    def _next(self, last: _Sentence | None) -> Iterator[_Sentence]:
        if self._left[0].id in _MOVES:
            yield from self._moves(last.say.args["name"] if last and last.is_attack else "")
        elif self._left[0].id == "battle.deploys":
            yield _Sentence(_listed("story.deploys", self._places(("battle.deploys",))))
        elif self._attacker():
            yield self._attack()
        elif sentence := _plain(self._left.popleft()):
            yield _Sentence(sentence)

    def _worded(self, phrase: str) -> str:
        if phrase not in _WORDINGS:
            return f"story.{phrase}"
        self._used[phrase] += 1
        return f"story.{phrase}.{(self._used[phrase] - 1) % _WORDINGS[phrase] + 1}"

    def _attacker(self) -> str:
        """Whose attack comes next, if one does."""
        first = self._left[0] if self._left else None
        is_attack = first and (first.id == _DOORS_ATTACK or _kind(first) in _ATTACKS)
        return first.args["name"] if first and is_attack else ""

    def _places(self, messages: tuple[str, ...]) -> list[tuple[str, str]]:
        """Where each ends up, of those who move one after another."""
        places: list[tuple[str, str]] = []
        while self._left and self._left[0].id in messages:
            args = self._left.popleft().args
            if places and places[-1][0] == args["name"]:
                places.pop()
            places.append((args["name"], args["cell"]))
        return places

    def _moves(self, attacker: str) -> Iterator[_Sentence]:
        places = self._places(_MOVES)
        cell = places.pop()[1] if places[-1][0] == self._attacker() else ""
        if places and places[0][0] == attacker:
            yield _Sentence(say("story.moves_on", name=attacker, cell=places.pop(0)[1]))
        if places:
            yield _Sentence(_listed(self._worded("moves"), places))
        if cell:
            yield self._attack(cell)

    def _attack(self, cell: str = "") -> _Sentence:
        roll = self._left.popleft()
        name, kind, results = roll.args["name"], _kind(roll), results_of(roll)
        target = (_purpose(roll) or roll).args["target"]
        is_hit = any(map(is_success, results))
        after = self._what_befell(target) if is_hit else []
        weapon = next((one.args["why"] for one in (*after, roll) if _names_a_weapon(one)), None)
        if weapon and kind in ("attack", ""):
            phrase = "armed" if kind else "turns_weapon"
            deed = say(self._worded(phrase), name=name, target=target, weapon=weapon)
        else:
            deed = say(self._worded(kind or "goes_for"), target=target)
        if is_hit:
            outcome = self._harm(name, target, after)
        else:
            missed = "parried" if kind in ("attack", "free_attack") else "miss"
            outcome = say(self._worded("botch" if "critical" in results else missed), target=target)
        told = say(
            "story.moves_and_strikes" if cell else "story.strikes",
            name=name,
            cell=cell,
            deed=deed,
            outcome=outcome,
            again=int(is_hit and "again" in roll.args),
            upset=int(is_hit and roll.args.get("chance", 1) < _LONG_ODDS),
        )
        return _Sentence(told, is_attack=True)

    def _what_befell(self, target: str) -> list[Say]:
        found = []
        while self._left and self._left[0].id in (*_DAMAGE, *_HARMS):
            if self._left[0].args["name"] != target:
                break
            found.append(self._left.popleft())
        return found

    def _harm(self, name: str, target: str, after: list[Say]) -> Say:
        gravest = next((one for harm in _HARMS for one in after[::-1] if one.id == harm), None)
        if gravest is None:
            return say("story.hit")
        wounds = sum(one.args["wounds"] for one in after if one.id == "town.wounded")
        args = {**gravest.args, "name": name, "target": target, "wounds": wounds}
        return Say(self._worded(_HARMS[gravest.id]), args)


def _names_a_weapon(told: Say) -> bool:
    return told.id in ("town.damage", _DOORS_ATTACK) and told.args["why"].id.startswith("gear:")


def _plain(told: Say) -> Say | None:
    if told.id in _DAMAGE:
        return None
    if told.id in _RETOLD:
        return Say(_RETOLD[told.id], told.args)
    succeeded = any(map(is_success, results_of(told)))
    if told.id == "doors.save":
        return Say("story.saves" if succeeded else "story.fails_to_save", told.args)
    if not (kind := _kind(told)):
        return told
    if kind in _NERVES:
        return Say(f"story.nerve.{kind}.{'kept' if succeeded else 'lost'}", told.args)
    if kind == "rally":
        return None if succeeded else Say("story.runs_on", told.args)
    return Say("story.does" if succeeded else "story.fails", told.args)


def _and(items: list[Arg], message: str = "story.and") -> Arg:
    return say(message, rest=tuple(items[:-1]), last=items[-1]) if items[1:] else items[0]


def _listed(message: str, places: list[tuple[str, str]]) -> Say:
    """The verb is said once: "Anna moves to C4, Boris to D4 and Ivan to E5"."""
    (name, cell), *others = places
    too = "story.deploys_too" if message == "story.deploys" else "story.moves_too"
    parts: list[Arg] = [say(too, name=name, cell=cell) for name, cell in others]
    return say("story.sentence", text=_and([say(message, name=name, cell=cell), *parts]))


def _together(sentences: list[Say]) -> Iterator[Say]:
    left = deque(sentences)
    while left:
        first = left.popleft()
        names: list[Arg] = [first.args.get("name", "")]
        while first.id in _TOGETHER and left and left[0].id == first.id:
            names.append(left.popleft().args["name"])
        if names[1:]:
            first = say(f"story.all.{_TOGETHER[first.id]}", names=_and(names, "story.names"))
        yield first
