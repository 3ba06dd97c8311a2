"""The tables of a `town` pack. These classes are also the schema of its TOML."""

from dataclasses import dataclass, field
from typing import Literal

from domain.core.say import Words
from domain.state.pack import Entry, Gear, Pack, Profile, Strict

Attribute = Literal["agility", "smarts", "spirit", "strength", "vigor"]
Rank = Literal["novice", "seasoned", "veteran", "warrior", "legend"]
Effects = dict[str, int]
"""Keys of `effects.VOCABULARY`, or a trait's id for a bonus to its rolls."""


@dataclass(frozen=True, kw_only=True)
class Tier(Entry):
    falls_at: int
    wild_die: bool
    bennies: int
    injury: int
    worth: int


@dataclass(frozen=True, kw_only=True)
class Skill(Entry):
    attribute: Attribute


@dataclass(frozen=True, kw_only=True)
class Quality(Entry):
    """A hindrance or an ability."""

    effects: Effects = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Edge(Quality):
    rank: Rank = "novice"
    needs: dict[str, str] = field(default_factory=dict)  # Each of these traits, at this die.
    needs_one: dict[str, str] = field(default_factory=dict)  # Any one of these.
    after: tuple[str, ...] = ()  # Any one of these edges.
    improves: str = ""  # Needs that edge, and counts in its place.
    combat: bool = False
    taken: Literal["once", "once_per_rank", "freely"] = "once"


@dataclass(frozen=True, kw_only=True)
class TownGear(Gear):
    kind: Literal["melee", "ranged", "armor", "shield", "trinket"]
    effects: Effects = field(default_factory=dict)  # A weapon's count while it is in hand.
    die: int = 0  # Added to the Strength die, and no larger than it.
    damage: str = ""  # In place of Strength and `die`.
    ap: int = 0
    reach: int = 0
    two_hands: bool = False
    ignores_shields: bool = False
    range: tuple[int, int, int] | None = None
    skill: str = "shooting"
    strength: int = 0
    reload: int = 0
    point_blank: bool = False

    @property
    def is_weapon(self) -> bool:
        return self.kind in ("melee", "ranged")


@dataclass(frozen=True, kw_only=True)
class TownProfile(Profile):
    tier: Literal["extra", "semi_wild", "wild"] = "extra"
    attributes: dict[Attribute, str] = field(default_factory=dict)  # d6 where not given.
    skills: dict[str, str] = field(default_factory=dict)
    edges: tuple[str, ...] = ()
    hindrances: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    prayers: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class PowerBoost(Strict):
    """Makes a power harder by `times` and `add`, and replaces the fields that it gives."""

    name: Words
    add: int = 0
    times: int = 1
    most: int = 1
    not_with: tuple[str, ...] = ()
    more_targets: int = 0
    range: int | None = None
    damage: str | None = None
    amount: int | None = None
    effects: Effects | None = None
    spread: Literal["aura", "mass"] | None = None
    revives: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Power(Entry):
    """A spell or a prayer. `amount` is the size of what it `does`: see docs/house-rules.md."""

    does: Literal[
        "strike", "blast", "enchant", "gift", "heal", "succor", "fly", "teleport", "wall", "dispel"
    ]
    difficulty: int
    range: int  # 0 is the caster himself, and 1 the cells beside him.
    damage: str = ""
    amount: int = 1
    effects: Effects = field(default_factory=dict)
    raise_effects: Effects = field(default_factory=dict)
    spread: Literal["aura", "mass"] | None = None
    allies_only: bool = False
    revives: bool = False
    targets: int = 1
    boosts: dict[str, PowerBoost] = field(default_factory=dict)
    trappings: dict[str, Words] = field(default_factory=dict)  # How it may look.

    @property
    def is_kept(self) -> bool:
        return self.does in ("enchant", "gift", "fly", "wall")


@dataclass(frozen=True, kw_only=True)
class Row(Entry):
    """A row of a table, for totals from `low` to `high`. An end that is left out is open."""

    low: int | None = None
    high: int | None = None

    def covers(self, total: int) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)


@dataclass(frozen=True, kw_only=True)
class Injury(Row):
    dead: bool = False
    misses: int = 0
    hindrances: tuple[str, ...] = ()  # One die picks among them.
    weakens: tuple[Attribute, ...] = ()  # Likewise.
    instead: str = ""  # If he has that hindrance already, or the attribute is at d4.
    next_battle: Effects = field(default_factory=dict)
    lasting: Effects = field(default_factory=dict)
    xp: int = 0


@dataclass(frozen=True, kw_only=True)
class Mishap(Row):
    damage: str = ""
    drains: str = ""
    shakes: bool = False
    knocks_down: bool = False
    effects: Effects = field(default_factory=dict)  # Until the end of his next turn.


@dataclass(frozen=True, kw_only=True)
class Figures(Strict):
    """The numbers that come from the base game or from us, and so may be replaced."""

    pace: int
    power_points: int
    spells_known: int
    prayers_known: int
    attribute_steps: int
    skill_points: int
    medium_range: int
    long_range: int
    ganging_up_most: int
    wild_attack: int
    defend: int
    full_defence: int
    aim: int
    called_shot: int
    prone: int
    off_hand: int
    unarmed_defender: int
    trick: int
    test_of_will: int
    test_of_will_range: int
    held: int
    hide: int
    frenzy: int
    sweep: int
    counterattack: int
    rage: Effects
    free_weapon: str
    step_worth: int
    edge_worth: int


@dataclass(frozen=True, kw_only=True)
class TownPack(Pack):
    figures: Figures
    tiers: dict[str, Tier]
    skills: dict[str, Skill]
    edges: dict[str, Edge]
    hindrances: dict[str, Quality]
    abilities: dict[str, Quality]
    gear: dict[str, TownGear]
    profiles: dict[str, TownProfile]
    spells: dict[str, Power]
    prayers: dict[str, Power]
    injuries: dict[str, Injury]
    mishaps: dict[str, Mishap]
