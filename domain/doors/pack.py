"""The tables of a `doors` pack. These classes are also the schema of its TOML."""

from dataclasses import dataclass, field
from typing import Literal

from domain.state.pack import Entry, Gear, Pack, Profile, Strict

Bands = tuple[float, float, float]
"""Short, medium and long range in inches; 0 where a weapon has no such band."""


@dataclass(frozen=True)
class Level(Strict):
    xp: int
    hit_dice: str
    attack: int
    save: int


@dataclass(frozen=True, kw_only=True)
class Calling(Entry):
    """A class. From the levels given here on he is a hero, fearless, a terror and keen (D8)."""

    levels: tuple[Level, ...]
    hero: int = 0
    fearless: int = 0
    terror: int = 0
    keen: int = 0


@dataclass(frozen=True)
class MonsterAttack(Strict):
    up_to: str  # Hit dice; any plus counts the same.
    attack: int


@dataclass(frozen=True, kw_only=True)
class DoorsGear(Gear):
    kind: Literal["weapon", "armor", "shield", "item"]
    weight: int
    armor: int = 0  # How far it lowers armour class.
    length: int = 0  # Its place among melee weapons, shortest first; 0 if it is not one.
    frontage: int = 0  # In feet, if more than a man's own.
    ranges: Bands | None = None
    arcing: Bands | None = None
    thrown: bool = False
    stops_charges: bool = False
    second_shot: bool = False
    point_blank: bool = False
    heavy: bool = False  # A heavy crossbow: slow to load, and sure.
    off_hand: bool = False
    unhorses: bool = False
    outdoors_only: bool = False
    riders_only: bool = False
    magic_arrows: bool = False


@dataclass(frozen=True, kw_only=True)
class DoorsProfile(Profile):
    calling: str = "fighter"
    level: int = 1
    abilities: dict[str, int] = field(default_factory=dict)  # A character rolls those not given.
    tests_morale: bool = False
    off_hand: str = ""
    rides: bool = False
    hit_dice: str = ""
    armor_class: int | None = None
    move: int | None = None
    damage: str = ""
    attacks: int = 1


@dataclass(frozen=True, kw_only=True)
class Figures(Strict):
    """The numbers that come from the base game or from us, and so may be replaced."""

    unarmored: int
    damage: str
    loads: tuple[tuple[int, int], ...]  # Up to so many pounds, such a move.
    range_bonus: tuple[int, int, int]
    monster_attacks: tuple[MonsterAttack, ...]
    monsters_save_as: str
    flees_at: int
    wavers_at: int
    widest_passage: int  # In cells.
    hit_die_worth: int
    door: str = ""  # The symbol of the pack's legend that is a doorway.
    forces_held: int = 4  # On a d6.
    forces_spiked: int = 5
    one_flees_in: int = 3  # Of so many who stand on a `stubborn` side, on one morale roll.


@dataclass(frozen=True, kw_only=True)
class DoorsPack(Pack):
    figures: Figures
    classes: dict[str, Calling]
    gear: dict[str, DoorsGear]
    profiles: dict[str, DoorsProfile]
