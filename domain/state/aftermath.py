"""One warband's side of a battle that is over: how it went, and all that it cost and paid."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, Self

from domain.state.fighter import Item
from domain.state.pack import Outcome


@dataclass(frozen=True)
class Fate:
    """How one fighter came out of a battle."""

    fighter: int
    ended: str  # One of the rule set's `endings`.
    kills: int = 0
    objective_xp: int = 0
    injury: str = ""  # Empty until it is rolled.
    spoils: int | None = None
    lost: tuple[int, ...] = ()
    shift: int = 0  # On his injury roll, when it is read again and he has changed since.
    felled_by: int = 0  # Known only of a battle that was fought here.


@dataclass(frozen=True, kw_only=True)
class Toll:
    """What a battle did to one fighter of the roster, kept so that it can be taken back."""

    fighter: int
    # As he went in:
    worth: int = 0
    xp: int = 0
    hardiness: int = 0  # His own part of an injury roll.
    sat_out: bool = False  # He was recovering, and the battle counted towards that.
    was_held: bool = False
    rested: tuple[str, ...] = ()  # What merely passed with the battle, as the rule set's `scars`.
    # What came of it:
    typed: tuple[int, ...] = ()  # The faces of his injury roll, if they were real dice.
    scars: tuple[str, ...] = ()
    misses: int = 0
    injury_xp: int = 0
    awarded: int = 0
    died: bool = False
    captured: bool = False
    led: bool = False  # He died as the leader.
    gear: tuple[Item, ...] = ()  # All that he had, if the battle took any of it.
    stashed: tuple[int, ...] = ()  # Which of that went to the stash.
    destroyed: tuple[int, ...] = ()  # Which was broken, or left on the field.


@dataclass(frozen=True)
class Favour:
    """What the town holds for a warband until its next battle, or a `lean` until it is used."""

    kind: Literal["sale", "hireling", "no_hiring", "scouted", "bennies", "lean"]
    what: str = ""
    amount: int = 0


GainKind = Literal["done", "coins", "item", "xp", "absence", "scar", "favour", "unheld", "was"]


@dataclass(frozen=True, kw_only=True)
class Gain:
    """One thing that the town gave or took after a battle, kept so that it can be taken back."""

    source: str  # An errand's id, or `battle`, `ransom`, `event`, `yield` or `upkeep`.
    by: int = 0  # Who ran the errand.
    kind: GainKind
    fighter: int = 0
    amount: int = 0
    what: str = ""
    favour: Favour | None = None
    was: tuple[tuple[str, int | str], ...] = ()  # Fields of the fighter, as they were before.


@dataclass(frozen=True, kw_only=True)
class Aftermath:
    """It is the warband's until the award, and is then kept among the campaign's accounts."""

    battle: int
    outcome: Outcome
    fates: tuple[Fate, ...]
    mission: str = ""
    opponent: str = ""
    loot: int = 0
    underdog: int = 0
    rating_before: int = 0
    dice: str = ""  # Names the stream of its injury rolls. Empty in format 1, which kept no tolls.
    tolls: tuple[Toll, ...] = ()
    coins: int = 0  # Paid with the award.
    successor: int = 0  # Who took a dead leader's place.
    captor: int = 0  # The warband that may take its fallen captive.
    favours: tuple[Favour, ...] = ()  # Those that lapsed with this battle.
    gains: tuple[Gain, ...] = ()

    def fate_of(self, fighter: int) -> Fate | None:
        return next((fate for fate in self.fates if fate.fighter == fighter), None)

    def toll_of(self, fighter: int) -> Toll:
        return next((one for one in self.tolls if one.fighter == fighter), Toll(fighter=fighter))

    def with_fate(self, fate: Fate) -> Self:
        fates = tuple(fate if one.fighter == fate.fighter else one for one in self.fates)
        return replace(self, fates=fates)

    def with_toll(self, toll: Toll) -> Self:
        tolls = tuple(toll if one.fighter == toll.fighter else one for one in self.tolls)
        return replace(self, tolls=tolls)


Slot = Aftermath | Callable[[], Aftermath]


class Accounts(Mapping[int, Aftermath]):
    """Closed aftermaths, by the id of their result.

    A long campaign has thousands and looks at few, so a slot may hold a function that reads one.
    """

    def __init__(self, slots: Mapping[int, Slot] | None = None) -> None:
        self.slots = slots or {}

    def __getitem__(self, result: int) -> Aftermath:
        slot = self.slots[result]
        return slot() if callable(slot) else slot

    def __contains__(self, result: object) -> bool:
        return result in self.slots

    def __iter__(self) -> Iterator[int]:
        return iter(sorted(self.slots))

    def __len__(self) -> int:
        return len(self.slots)

    def changed(self, slots: Mapping[int, Slot | None]) -> "Accounts":
        """None removes one."""
        return Accounts({key: one for key, one in {**self.slots, **slots}.items() if one})
