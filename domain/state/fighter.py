"""A fighter and his gear, as the campaign keeps them. His `sheet` belongs to the rule set."""

from dataclasses import dataclass, replace
from typing import Generic, Self

from domain.core.generics import TypeVar
from domain.core.say import BadInput, is_visible, printable

LONGEST_NAME = 200
LONGEST_NOTES = 20_000
# Shared code says plain `Fighter`, and so can read nothing of his sheet.
S_co = TypeVar("S_co", covariant=True, default=object)


@dataclass(frozen=True)
class Item:
    id: int
    kind: str
    paid: int = 0


@dataclass(frozen=True, kw_only=True)
class Fighter(Generic[S_co]):
    id: int = 0
    warband: int = 0
    name: str
    sheet: S_co
    gear: tuple[Item, ...] = ()  # The first weapon is the one in his hand.
    xp: int = 0
    notes: str = ""
    profile: str = ""
    benched: bool = False
    absent: int = 0  # Battles still to miss.
    dead: bool = False
    died_in: int = 0  # The number of the battle.
    battles: int = 0
    kills: int = 0
    # Of the town between battles:
    held_by: int = 0  # The warband whose captive he is.
    held_for: int = 0  # Rounds.
    taken_in: int = 0  # The battle in which, or after which, he was taken.
    ransom: int = 0
    unpaid: int = 0  # Rounds running.
    operated: tuple[str, ...] = ()  # The surgeon tries each harm once.
    grudge: int = 0  # The fighter against whom he bears one.
    nickname: str = ""
    # The player's own choices:
    goal: str = ""  # What his advances lead to: the id of one of the rule set's goals.
    place: int = 0  # In the roster. Those with none stand after the rest, as they were hired.
    gender: str = ""  # "m" or "f". Without one it is guessed from his name.
    cases: tuple[str, ...] = ()  # His name in Russian's five other cases. A blank one is guessed.

    @property
    def is_fit(self) -> bool:
        return not (self.dead or self.absent or self.held_by)

    def called(self, name: str) -> Self:
        """The cases that were written for his old name do not fit a new one."""
        return self if name == self.name else replace(self, name=name, cases=())

    def freed(self) -> Self:
        return replace(self, held_by=0, held_for=0, taken_in=0, ransom=0)

    def held_like(self, other: "Fighter") -> Self:
        held = replace(self, held_by=other.held_by, held_for=other.held_for)
        return replace(held, taken_in=other.taken_in, ransom=other.ransom)

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple([item.kind for item in self.gear])


def clean_name(text: str) -> str:
    """A name that is being given."""
    if not is_visible(name := kept_name(text)):
        raise BadInput("camp.invisible_name")
    return name


def kept_name(text: str) -> str:
    """A name that was given before. A released save may hold an invisible one."""
    name = " ".join(printable(text).split())
    if not 1 <= len(name) <= LONGEST_NAME:
        raise BadInput("camp.bad_name", most=LONGEST_NAME)
    return name


def clean_notes(text: str) -> str:
    if len(text) > LONGEST_NOTES:
        raise BadInput("camp.long_notes", most=LONGEST_NOTES)
    return "\n".join(map(printable, text.splitlines())).strip()
