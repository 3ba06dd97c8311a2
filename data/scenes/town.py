"""Scenes of the rule set `town`."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from data.reading.faults import located, one_of
from data.scenes.schema import Scene, SceneFighter
from domain.ruleset.protocol import Rules
from domain.state.fighter import Fighter, Item
from domain.town.die import parse_die
from domain.town.own_weapons import OwnWeapon, from_line
from domain.town.sheet import ATTRIBUTES, Sheet
from domain.town.unit import TownBattle, TownUnit

USUAL_DIE = 6


class TownFighter(SceneFighter):
    tier: Literal["extra", "semi_wild", "wild"] = "extra"
    xp: Annotated[int, Field(ge=0, le=9999)] = 0
    attributes: dict[str, str] = Field(default_factory=dict)
    skills: dict[str, str] = Field(default_factory=dict)
    edges: list[str] = Field(default_factory=list)
    hindrances: list[str] = Field(default_factory=list)
    abilities: list[str] = Field(default_factory=list)
    spells: list[str] = Field(default_factory=list)
    prayers: list[str] = Field(default_factory=list)
    gear: list[str] = Field(default_factory=lambda: ["dagger"])
    attacks: list[str] = Field(default_factory=list)
    wounds: Annotated[int, Field(ge=0, le=3)] = 0
    status: Literal["active", "dying", "stabilized", "out", "fled"] = "active"
    shaken: bool = False
    posture: Literal["standing", "sitting", "prone"] = "standing"

    def recruit(self, rules: Rules) -> Fighter:
        pack: Any = rules.pack
        usual = dict.fromkeys(ATTRIBUTES, USUAL_DIE)
        sheet = Sheet(
            tier=self.tier,
            attributes=usual | _dice("attributes", self.attributes, ATTRIBUTES),
            skills=_dice("skills", self.skills, pack.skills),
            edges=_ids("edges", self.edges, pack),
            hindrances=_ids("hindrances", self.hindrances, pack),
            abilities=_ids("abilities", self.abilities, pack),
            spells=_ids("spells", self.spells, pack),
            prayers=_ids("prayers", self.prayers, pack),
            arms=_arms(self.attacks),
        )
        gear = tuple(Item(0, kind) for kind in _ids("gear", self.gear, pack))
        return Fighter(name=self.name, sheet=sheet, gear=gear, xp=self.xp)

    def pose(self, unit: TownUnit) -> None:
        unit.wounds, unit.status, unit.shaken = self.wounds, self.status, self.shaken
        unit.posture = "prone" if self.status in ("dying", "stabilized") else self.posture

    @property
    def is_on_map(self) -> bool:
        return self.status not in ("out", "fled")


class TownScene(Scene[TownFighter]):
    offers: ClassVar[Sequence[str]] = ("reroll", "soak", "shield")

    bennies: (
        Annotated[list[Annotated[int, Field(ge=0, le=999)]], Field(min_length=2, max_length=2)]
        | None
    ) = None

    def prepare(self, battle: TownBattle) -> None:
        if self.bennies:
            battle.bennies = (self.bennies[0], self.bennies[1])

    def totals(self, battle: Any) -> dict[str, Any]:
        return {"bennies": list(battle.bennies)}


SCENE = TownScene


def _dice(key: str, dice: Mapping[str, str], known: Collection[str]) -> dict[str, int]:
    with located(key):
        return {one_of(trait, known): parse_die(die) for trait, die in dice.items()}


def _arms(lines: Sequence[str]) -> tuple[OwnWeapon, ...]:
    with located("attacks"):
        return tuple(map(from_line, lines))


def _ids(kind: str, ids: Sequence[str], pack: object) -> tuple[str, ...]:
    with located(kind):
        return tuple(one_of(entry, getattr(pack, kind, ())) for entry in ids)
