"""The one object through which rules roll dice, ask questions and tell what happens.

A question that has no answer yet stops the order with `Asked`. When the answer comes the order runs
again from its start, so typed dice, prompts, a dropped line and simulation share one code path.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Protocol

from domain.core.dice import Generator
from domain.core.say import Arg, BadInput, Say, say

YES, NO = "yes", "no"
APP_ROLLS = ""


class Someone(Protocol):
    """A fighter, in camp or in battle."""

    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def warband(self) -> int: ...


class Chance(NamedTuple):
    outcome: Say
    chance: float


Odds = tuple[Chance, ...]


class Gain(NamedTuple):
    """The chance of an outcome as things stand, and if an offer is taken."""

    outcome: Say
    now: float
    taken: float


class Event(NamedTuple):
    """A line of the journal. Those with `coins` are the ledger; `career` marks a milestone."""

    say: Say
    fighters: tuple[int, ...] = ()
    warband: int = 0
    coins: int = 0
    career: bool = False
    battle: int = 0  # The id of the battle that it belongs to.


@dataclass(frozen=True)
class Question:
    """Something that one warband's player must say before the order can go on.

    An answer is text: the key of a choice, keys joined by commas (`many`), a number, or a die's
    face (`APP_ROLLS` leaves the rest of that throw to the app).
    """

    id: str
    kind: Literal["choice", "many", "number", "die"]
    text: Say
    warband: int
    fighter: int = 0
    choices: tuple[tuple[str, Say], ...] = ()
    default: str = ""
    low: int = 0  # For `many`, low and high are how many may be picked.
    high: int = 0
    odds: Odds = ()
    worth: float = 0.0  # What saying yes is expected to gain, in fighters.
    dire: bool = False  # Saying no leaves a roll failed, or lets the fighter fall.
    pool: int | None = None  # What is left of the pool that saying yes would draw on.
    gain: Gain | None = None

    @property
    def key(self) -> str:
        return f"{self.id}/{self.fighter}/{self.high}"

    def check(self, answer: str) -> None:
        keys = {key for key, _ in self.choices}
        if self.kind == "choice" and answer not in keys:
            raise BadInput("core.bad_answer", answer=answer)
        if self.kind == "many":
            picked = answer.split(",") if answer else []
            if len(keys & set(picked)) < len(picked) or not self.low <= len(picked) <= self.high:
                raise BadInput("core.bad_count", low=self.low, high=self.high)
        if self.kind == "number" and not self._in_range(answer):
            raise BadInput("core.bad_number", answer=answer, low=self.low, high=self.high)
        if self.kind == "die" and answer != APP_ROLLS and not self._in_range(answer):
            raise BadInput("core.bad_face", face=answer, sides=self.high)

    def _in_range(self, answer: str) -> bool:
        digits = answer.removeprefix("-")
        return digits.isdecimal() and len(digits) < 10 and self.low <= int(answer) <= self.high


class Answer(NamedTuple):
    question: str  # Its `key`, so that a changed rule cannot feed this answer to another question.
    value: str


class Asked(Exception):
    """The order stops here until the question is answered."""

    def __init__(self, question: Question) -> None:
        self.question = question


class OutOfStep(Exception):
    """The recorded answers belong to other questions than the order now asks."""


Policy = Callable[[Question], str | None]
"""Answers for someone who is not asked, such as the computer. None leaves it to the player."""


@dataclass
class Throw:
    """The dice of one roll, thrown one at a time."""

    table: "Table"
    who: Someone
    about: Say
    odds: Odds = ()
    is_damage: bool = False
    typed: bool = False
    left_to_app: bool = False
    faces: tuple[int, ...] = ()

    def die(self, sides: int, label: str = "core.die") -> int:
        face = self.table.face(self, sides, label)
        self.faces += (face,)
        return face

    def acing(self, sides: int, label: str = "core.die") -> tuple[int, ...]:
        faces = [self.die(sides, label)]
        while faces[-1] == sides:
            faces.append(self.die(sides, "core.aced_die"))
        return tuple(faces)

    def prompt(self, sides: int, label: str) -> Say:
        """Asks for the face of a real die."""
        name, die = self.who.name, say(label, sides=sides)
        if label == "core.aced_die":
            return say("core.type_ace", name=name, why=self.about, sides=sides)
        return say("core.type_die", name=name, why=self.about, die=die)

    @property
    def mark(self) -> Arg:
        return say("core.typed") if self.typed else ""


def shown(sides: int, faces: Sequence[int], label: str = "core.shown") -> Say:
    """A die as the log shows it: `d8 [8+3]`."""
    return say(label, sides=sides, faces="+".join(map(str, faces)))


def faces_shown(told: Say) -> tuple[int, ...]:
    """The faces of the `dice` in a line of the log, read back from `shown`."""
    dice = told.args.get("dice", ())
    throws = (one.args.get("faces", "") for one in dice if isinstance(one, Say))
    return tuple(int(face) for faces in throws for face in faces.split("+") if face)


class Table:
    rehearsing = False

    def __init__(
        self,
        dice: Generator,
        answers: Iterable[Answer] = (),
        *,
        typed: bool = False,
        policy: Policy | None = None,
    ) -> None:
        self.dice = dice
        self.typed = typed
        self.policy = policy
        self.events: list[Event] = []
        self.battle: Any = None  # The battle so far, to be shown while a question waits.
        self.answers = list(answers)
        self.filed_under = 0  # The battle whose events are being told.
        self.typed_faces: list[int] = []
        self.heard: dict[str, str] = {}  # What an `Umpire` has been told during this order.

    def tell(self, message: str, /, *who: Someone, **args: Arg) -> None:
        """Log an event. The first fighter fills `{name}`, the second `{target}`."""
        self.events.append(_event(message, who, args, self.filed_under))

    def record(self, message: str, /, *who: Someone, **args: Arg) -> None:
        """Log an event that belongs in the career of the fighters named."""
        self.events.append(_event(message, who, args, self.filed_under)._replace(career=True))

    def announce(self, message: str, band: int, coins: int = 0, /, **args: Arg) -> None:
        """Log an event of a whole warband, with what its treasury gains or loses."""
        said = Say(message, {"coins": abs(coins), **args})
        self.events.append(Event(said, (), band, coins, battle=self.filed_under))

    def ask(self, question: Question) -> str:
        if self.policy and (standing := self.policy(question)) is not None:
            return standing
        if not self.answers:
            raise Asked(question)
        answer = self.answers.pop(0)
        if answer.question != question.key:
            raise OutOfStep
        question.check(answer.value)
        return answer.value

    def offer(
        self,
        offer: str,
        who: Someone,
        text: Say,
        odds: Odds = (),
        *,
        worth: float = 0.0,
        likely: bool = False,
        dire: bool = False,
        pool: int | None = None,
        gain: Gain | None = None,
    ) -> bool:
        """Ask a yes-or-no question."""
        choices = ((YES, say("core.yes")), (NO, say("core.no")))
        default = YES if likely else NO
        question = Question(
            offer, "choice", text, who.warband, who.id, choices, default, odds=odds, worth=worth
        )
        return self.ask(replace(question, dire=dire, pool=pool, gain=gain)) == YES

    def pick(self, question: str, text: Say, among: Sequence[Someone]) -> int:
        """Let the player name one of his fighters; the first is the likely one."""
        first = among[0]
        if len(among) == 1:
            return first.id
        choices = tuple((str(one.id), say("core.verbatim", text=one.name)) for one in among)
        return int(
            self.ask(Question(question, "choice", text, first.warband, 0, choices, str(first.id)))
        )

    def throw(self, who: Someone, about: Say, odds: Odds = (), *, is_damage: bool = False) -> Throw:
        return Throw(self, who, about, odds, is_damage)

    def roll(self, who: Someone, about: Say, *dice: int, is_damage: bool = False) -> int:
        """Throw and log a few dice that do not ace."""
        throw = self.throw(who, about, is_damage=is_damage)
        faces = tuple(shown(sides, [throw.die(sides)]) for sides in dice)
        self.tell("core.plain_roll", who, why=about, dice=faces, typed=throw.mark)
        return sum(throw.faces)

    def face(self, throw: Throw, sides: int, label: str) -> int:
        if self.typed and not throw.left_to_app:
            who = throw.who
            text = throw.prompt(sides, label)
            question = Question(
                "die", "die", text, who.warband, who.id, low=1, high=sides, odds=throw.odds
            )
            if (answer := self.ask(question)) != APP_ROLLS:
                throw.typed = True
                self.typed_faces.append(int(answer))
                return int(answer)
            throw.left_to_app = True
        return self.dice.roll(sides)

    @contextmanager
    def keyed(self, stream: str) -> Iterator[None]:
        """Roll from a stream of its own, which no reordering of other rolls can change."""
        usual, self.dice = self.dice, Generator(self.dice.seed, 0, stream)
        try:
            yield
        finally:
            self.dice = usual


def likely_answer(question: Question) -> str:
    return question.default


def quiet_table() -> Table:
    """A table for previews, on which every question takes its likely answer."""
    return Table(Generator(0), policy=likely_answer)


Script = Mapping[int, int]
"""Where a rehearsal leaves its usual way: the number of a fork, and of the way taken there."""

_LUCKY = 99
# What each die of a throw comes to, with its aces: every face of a table's d6, and then steps
# too short to pass over a bare success.
_LUCKS = (_LUCKY, 1, 4, 2, 7, 3, 5, 6, 10, 14)


class Fork(NamedTuple):
    """A throw or a question that a rehearsal has met. Way 0 is the usual one."""

    about: list[Hashable]
    ways: int


class Rehearsal(Table):
    """Made-up dice and answers, to learn whether any could make an order legal.

    Unless the `script` says otherwise, the dice favour one warband, its damage is `deadly` or as
    small as can be, and each question takes its likely answer.
    """

    rehearsing = True

    def __init__(self, warband: int, *, deadly: bool, script: Script | None = None) -> None:
        super().__init__(Generator(0), policy=self._answer)
        self.warband = warband
        self.deadly = deadly
        self.script = script or {}
        self.forks: list[Fork] = []
        self._luck = self._left = 0

    def face(self, throw: Throw, sides: int, label: str) -> int:
        if not throw.faces:
            is_lucky = throw.who.warband == self.warband and (self.deadly or not throw.is_damage)
            lucks = _LUCKS if is_lucky else (1, _LUCKY, *_LUCKS[2:])
            self._luck = lucks[self._fork([throw.who.id, throw.about.id], len(lucks))]
        if label != "core.aced_die":
            self.forks[-1].about.append(sides)
            self._left = self._luck
        face = max(1, min(self._left, sides))
        self._left -= face
        return face

    def _answer(self, question: Question) -> str:
        answers = list(dict.fromkeys([question.default, *_unlike_answers(question)]))
        return answers[self._fork([question.key], len(answers))]

    def _fork(self, about: list[Hashable], ways: int) -> int:
        self.forks.append(Fork(about, ways))
        return self.script.get(len(self.forks) - 1, 0)


def _unlike_answers(question: Question) -> list[str]:
    keys, ends = [key for key, _ in question.choices], (question.low, question.high)
    if question.kind == "many":
        singly = keys if question.low <= 1 <= question.high else []
        return [*(",".join(keys[:count]) for count in ends), *singly]
    return keys or [str(end) for end in ends]


def _event(message: str, who: Sequence[Someone], args: dict[str, Arg], battle: int) -> Event:
    for field, fighter in zip(("name", "target"), who, strict=False):
        args[field] = fighter.name
    named = tuple([one.id for one in who])
    return Event(Say(message, args), named, who[0].warband if who else 0, battle=battle)
