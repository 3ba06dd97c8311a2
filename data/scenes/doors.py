"""Scenes of the rule set `doors`."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from data.reading.faults import located, one_of
from data.scenes.schema import Scene, SceneFighter
from domain.core.dice import Dice
from domain.core.say import BadInput
from domain.doors.form import MOST_XP
from domain.doors.hit_dice import HitDice
from domain.doors.layout import Facing
from domain.doors.morale import losses_reached
from domain.doors.sheet import HORSE, MONSTER, Sheet
from domain.doors.unit import DoorsBattle, DoorsUnit
from domain.ruleset.protocol import Rules
from domain.state.fighter import Fighter, Item

Score = Annotated[int, Field(ge=3, le=18)]
Condition = Literal["prone", "stunned", "invisible", "fatigued", "parrying", "disarmed"]


class DoorsFighter(SceneFighter):
    facing: Facing | None = None
    calling: str = Field(default="fighter", alias="class")
    level: Annotated[int, Field(ge=1, le=12)] = 1
    xp: Annotated[int, Field(ge=0, le=MOST_XP)] | None = None
    hit_points: Annotated[int, Field(ge=1, le=999)] = 6
    strength: Score = 10
    dexterity: Score = 10
    constitution: Score = 10
    gear: list[str] | None = None
    off_hand: str = ""
    conditions: list[Condition] = Field(default_factory=list)
    status: Literal["active", "unconscious", "dead", "fled"] = "active"
    tests_morale: bool = False
    rides: bool = False
    hit_dice: str = ""
    armor_class: Annotated[int, Field(ge=-10, le=12)] | None = None
    move: Annotated[int, Field(ge=0, le=60)] | None = None
    damage: str = ""
    attacks: Annotated[int, Field(ge=1, le=10)] = 1

    def recruit(self, rules: Rules) -> Fighter:
        pack: Any = rules.pack
        usual = [] if self.calling == HORSE else ["sword"]
        with located("gear"):
            kinds = [
                one_of(kind, pack.gear) for kind in (usual if self.gear is None else self.gear)
            ]
        if self.off_hand:
            with located("off_hand"):
                one_of(self.off_hand, [key for key, one in pack.gear.items() if one.off_hand])
            kinds += [self.off_hand] if self.off_hand not in kinds else []
        sheet = self._sheet(pack)
        least = 0 if sheet.is_creature else pack.classes[sheet.calling].levels[sheet.level - 1].xp
        gear = tuple(Item(0, kind) for kind in kinds)
        xp = least if self.xp is None else self.xp
        return Fighter(name=self.name, sheet=sheet, gear=gear, xp=xp)

    def _sheet(self, pack: Any) -> Sheet:
        with located("class"):
            calling = one_of(self.calling, (*pack.classes, MONSTER, HORSE))
        with located("hit_dice"):
            if self.hit_dice and calling in pack.classes:
                raise BadInput("doors.class_hit_dice")
            hit_dice = self.hit_dice and str(HitDice.parse(self.hit_dice))
        with located("damage"):
            damage = self.damage and str(Dice.parse(self.damage))
        scores = {name: getattr(self, name) for name in ("strength", "dexterity", "constitution")}
        return Sheet(
            calling=calling,
            level=self.level,
            hit_points=self.hit_points,
            abilities=Sheet().abilities | scores,
            tests_morale=self.tests_morale,
            off_hand=self.off_hand,
            rides=self.rides,
            hit_dice=hit_dice,
            armor_class=self.armor_class,
            move=self.move,
            damage=damage,
            attacks=self.attacks,
        )

    def pose(self, unit: DoorsUnit) -> None:
        has = self.conditions
        unit.facing = self.facing or unit.facing
        unit.prone, unit.parrying = "prone" in has, "parrying" in has
        unit.invisible, unit.fatigued = "invisible" in has, "fatigued" in has
        unit.stunned = int("stunned" in has)
        if "disarmed" in has:
            unit.dropped, unit.weapon = unit.weapon, ""
        if self.status != "active":
            unit.status = self.status
        if self.status in ("unconscious", "dead"):
            unit.hit_points, unit.prone = 0, True
        if unit.prone or not unit.is_standing:
            unit.mount = 0

    @property
    def is_on_map(self) -> bool:
        return self.status != "fled" and self.calling != HORSE


class DoorsScene(Scene[DoorsFighter]):
    offers: ClassVar[Sequence[str]] = (
        *("shield", "step", "reaction", "throw", "second_shot", "counter", "riposte"),
    )

    def prepare(self, battle: DoorsBattle) -> None:
        """Those who start the scene lost cause no morale test."""
        for side in (1, 2):
            battle.tested += losses_reached(battle, side)

    def totals(self, battle: object) -> dict[str, object]:
        return {"bennies": [0, 0]}


SCENE = DoorsScene
