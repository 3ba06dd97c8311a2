"""What is written on a fighter's sheet."""

from dataclasses import dataclass, field

from domain.state.fighter import Fighter
from domain.town.die import is_die
from domain.town.own_weapons import OwnWeapon

ATTRIBUTES = ("agility", "smarts", "spirit", "strength", "vigor")
RANKS = ("novice", "seasoned", "veteran", "warrior", "legend")
TIERS = ("extra", "semi_wild", "wild")
XP_PER_RANK = 10
XP_PER_POINT = 5


@dataclass(frozen=True)
class Adjustment:
    """A named change to a figure, such as what makes it match a printed stat block."""

    effect: str
    value: int
    reason: str = ""


@dataclass(frozen=True, kw_only=True)
class Sheet:
    tier: str = "extra"
    attributes: dict[str, int] = field(default_factory=lambda: dict.fromkeys(ATTRIBUTES, 6))
    skills: dict[str, int] = field(default_factory=dict)
    edges: tuple[str, ...] = ()
    hindrances: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    prayers: tuple[str, ...] = ()
    trademark: str = ""
    spent: int = 0
    taken_this_rank: tuple[str, ...] = ()  # "novice/attribute": what comes once per rank.
    injuries: tuple[str, ...] = ()  # Those that left a lasting mark.
    weakened: tuple[str, ...] = ()  # The attributes that those have cost a step.
    sore: str = ""  # The injury that he carries into the next battle.
    adjustments: tuple[Adjustment, ...] = ()
    trappings: dict[str, str] = field(default_factory=dict)  # By spell: an id, or his own words.
    arms: tuple[OwnWeapon, ...] = ()

    def __post_init__(self) -> None:
        dice = [*self.attributes.values(), *self.skills.values()]
        if set(self.attributes) != set(ATTRIBUTES) or not all(map(is_die, dice)):
            raise ValueError("a sheet needs five attributes, and dice from d4 up")

    def die(self, trait: str) -> int:
        return self.attributes.get(trait) or self.skills.get(trait, 0)


Townsman = Fighter[Sheet]


def rank_of(xp: int) -> str:
    return RANKS[min(xp // XP_PER_RANK, len(RANKS) - 1)]


def unspent_points(fighter: Townsman) -> int:
    """None while he has spent more than he has, as after an amendment."""
    return max(fighter.xp // XP_PER_POINT - fighter.sheet.spent, 0)
