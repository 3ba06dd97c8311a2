"""What is written on a fighter's sheet."""

from dataclasses import dataclass, field

from domain.state.fighter import Fighter

ABILITIES = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
MONSTER, HORSE = "monster", "horse"
CREATURES = (MONSTER, HORSE)


@dataclass(frozen=True, kw_only=True)
class Sheet:
    calling: str = "fighter"  # His class: one of the pack's, or `MONSTER` or `HORSE`.
    level: int = 1
    hit_points: int = 6
    abilities: dict[str, int] = field(default_factory=lambda: dict.fromkeys(ABILITIES, 10))
    tests_morale: bool = False
    off_hand: str = ""
    rides: bool = False
    # A creature's own figures, in place of those of a class and of gear.
    hit_dice: str = ""
    armor_class: int | None = None
    move: int | None = None
    damage: str = ""
    attacks: int = 1
    morale: int | None = None  # As printed. D8 has one table for all who test.
    ranges: tuple[float, float, float] | None = None  # Of a missile of his own, in inches.

    def __post_init__(self) -> None:
        if set(self.abilities) != set(ABILITIES) or self.level < 1 or self.hit_points < 1:
            raise ValueError("a sheet needs six abilities, a level and hit points")

    @property
    def is_creature(self) -> bool:
        return self.calling in CREATURES


Delver = Fighter[Sheet]
