"""The tables of the town between battles (C1 to C8). They are also the schema of its TOML."""

from dataclasses import dataclass, field
from typing import Literal

from domain.core.say import Words
from domain.state.entry import Entry, Strict


@dataclass(frozen=True, kw_only=True)
class Windfall(Strict):
    """What a find or an event brings. A negative figure takes, as far as there is anything."""

    coins: int = 0
    coins_dice: str = ""  # Added to `coins`, such as `2d6`.
    per_district: int = 0  # Coins for each district held.
    per_fighter: int = 0
    gear: str = ""  # Into the stash.
    sale: str = ""  # This rare good is on sale until the next battle.
    hireling: bool = False  # One offers himself.
    heals: int = 0  # The longest absence is so much shorter.
    bennies: int = 0  # In the next battle.
    scouts: bool = False  # As a successful `scout`.
    # These befall `who`: the one who rolled or found it, the leader, the greenest, or everyone.
    who: Literal["himself", "leader", "greenest", "everyone"] = "himself"
    xp: int = 0
    sore: bool = False
    misses: int = 0


@dataclass(frozen=True, kw_only=True)
class District(Entry):
    at: tuple[int, int]  # Its column and row on the town's map.
    streets: tuple[str, ...]  # The districts that it adjoins. A street runs both ways.
    missions: tuple[str, ...]
    coins: int  # Its yield.
    perks: dict[str, int] = field(default_factory=dict)  # Its boon: see `domain/streets/perks.py`.
    recruit: str = ""  # Or this profile, which only its holder can hire.


@dataclass(frozen=True, kw_only=True)
class Errand(Entry):
    traits: tuple[str, ...]  # He rolls the best of these.
    modifier: int = 0


@dataclass(frozen=True, kw_only=True)
class Find(Entry):
    gives: Windfall
    needs: str = ""  # A skill, which the warband's best at it must roll to get at it.


@dataclass(frozen=True, kw_only=True)
class Course(Strict):
    """One way to meet an event. With a `trait`, the warband's best at it rolls."""

    name: Words
    gives: Windfall = field(default_factory=Windfall)
    told: Words = field(default_factory=Words)
    cost: int = 0  # Paid first, whatever comes of it.
    trait: str = ""
    fails: Windfall = field(default_factory=Windfall)
    told_failing: Words = field(default_factory=Words)


@dataclass(frozen=True, kw_only=True)
class TownEvent(Entry):
    gives: Windfall = field(default_factory=Windfall)
    courses: tuple[Course, ...] = ()  # The first costs nothing, and is the default.


@dataclass(frozen=True, kw_only=True)
class Room(Entry):
    price: int
    perks: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class Surgery(Entry):
    """For totals up to `high`, from the row before. The last row takes all above."""

    high: int
    dies: bool = False
    cures: bool = False
    misses: int = 0


@dataclass(frozen=True, kw_only=True)
class Nickname(Entry):
    deed: str  # One of `domain.streets.story.DEEDS`.
    count: int = 1


@dataclass(frozen=True, kw_only=True)
class Epitaph(Entry):
    """Its `text` closes the epitaph of one whom it fits."""

    fits: Literal["anyone", "green", "veteran", "slayer", "leader", "surgeon"] = "anyone"


@dataclass(frozen=True, kw_only=True)
class Temper(Entry):
    """How a rival lives in the town."""

    errands: dict[str, int] = field(default_factory=dict)  # How it likes each; 10 is the usual.
    rooms: tuple[str, ...] = ()  # What it builds first.
    ransom: int = 50  # What it asks, in percent of a captive's worth. At 0 it lets him go.
    pays: int = 70  # The most that it pays, likewise.
    reserve: int = 30  # Coins that it keeps.
    covets: bool = False  # It goes for the enemy's districts before the unheld.


@dataclass(frozen=True, kw_only=True)
class TownFigures(Strict):
    chain: int = 3  # So many adjoining districts yield `chain_bonus` percent more.
    chain_bonus: int = 50
    offers: int = 3
    captured_on: int = 1  # Or less, on a d6.
    escapes_after: int = 3
    usual_ransom: int = 50  # In percent of his worth, until his captor names another.
    bargain: int = 75  # The price of a rare good sought with a raise, in percent.
    surgeon_fee: int = 30
    healer: str = "healer"  # The edge that adds 1 at the surgeon's.
    wages: dict[str, int] = field(default_factory=dict)  # By tier.
    rank_wage: int = 1
    surcharges: dict[str, int] = field(default_factory=dict)  # On the wage, by ability.
    relief: int = 0  # Coins for each step of the underdog's help in the latest battle.
    leaves_after: int = 2
    grudge_xp: int = 1
