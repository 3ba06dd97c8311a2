"""What a rule pack holds in every rule set. These classes are also the schema of its TOML."""

from dataclasses import dataclass, field
from typing import Any, Literal

from domain.core.grid import Cell
from domain.core.say import RULE_SET, Words
from domain.state.entry import Entry, Origin, Strict
from domain.state.town_tables import (
    District,
    Epitaph,
    Errand,
    Find,
    Nickname,
    Room,
    Surgery,
    Temper,
    TownEvent,
    TownFigures,
)

Size = Literal["none", "very_low", "low", "medium", "high", "very_high"]
Outcome = Literal["won", "drawn", "lost"]
OUTCOMES: tuple[Outcome, ...] = ("won", "drawn", "lost")
__all__ = ["Entry", "Origin", "Strict"]  # Released from here.


@dataclass(frozen=True, kw_only=True)
class Option(Entry):
    values: tuple[str, ...]  # The default comes first.


@dataclass(frozen=True, kw_only=True)
class Gear(Entry):
    price: int
    rarity: int = 0  # Above 0 it is a rare good: on sale only when the town's errands find it.


@dataclass(frozen=True, kw_only=True)
class Profile(Entry):
    price: int  # Without his gear.
    faction: str = ""  # Empty: anyone may hire him.
    gear: tuple[str, ...] = ()
    # Who can hire him only in the town: one man with a past, or a district's kind of recruit.
    local: Literal["", "hireling", "district"] = ""


@dataclass(frozen=True)
class Member(Strict):
    profile: str
    name: Words


@dataclass(frozen=True, kw_only=True)
class Faction(Entry):
    warband: tuple[Member, ...]  # Ready to play, the leader first.


@dataclass(frozen=True, kw_only=True)
class Terrain(Entry):
    size: Size = "none"
    cover: int = 0
    blocks_sight: bool = False
    climbable: bool = True
    height: int = 0  # Of the floor, in feet.
    roof: bool = False


@dataclass(frozen=True, kw_only=True)
class Map(Entry):
    rows: tuple[str, ...]
    legend: dict[str, Terrain] = field(default_factory=dict)  # Added to the pack's own.
    dungeon: bool = False


@dataclass(frozen=True, kw_only=True)
class Objective(Strict):
    kind: Literal["hold", "carry", "break_through", "slay"]
    at: tuple[str, ...] = ()
    side: Literal[0, 1, 2] = 0  # Who can score it; 0 is both.
    points: int = 1
    xp: int = 1


@dataclass(frozen=True, kw_only=True)
class Mission(Entry):
    map: str
    zones: tuple[tuple[str, ...], tuple[str, ...]]
    first: Literal[1, 2] = 1
    rounds: int = 12
    objectives: tuple[Objective, ...] = ()
    to_win: int = 0  # Points that win at once; 0 plays to the round limit.
    tie: Literal[0, 1, 2] = 0  # Who wins on equal points at the round limit; 0 is a draw.
    darkness: int = 0
    twists: dict[str, tuple[int, ...]] = field(default_factory=dict)  # Each with its sides.
    awards: dict[str, int] = field(default_factory=dict)  # In place of the pack's.
    loot: dict[Outcome, int] = field(default_factory=dict)
    # Such a mission is fought only in the town. Side 1 of a rescue is the rescuer.
    local: Literal["", "district", "rescue", "finale"] = ""


@dataclass(frozen=True, kw_only=True)
class Economy(Strict):
    treasury: int
    income: dict[Outcome, int]
    volunteer: str  # The profile that joins a warband of under three for nothing.
    underdog_gap: int  # Each full gap in rating gives the weaker side one step of help.
    underdog_coins: int
    underdog_steps: int
    season_battles: int
    season_prize: int


class Board:
    """A map with its legend applied."""

    def __init__(self, chart: Map, legend: dict[str, Terrain]) -> None:
        self.rows = chart.rows
        self.width, self.height = len(chart.rows[0]), len(chart.rows)
        self.legend = legend | chart.legend
        self.terrain = {
            Cell(x, y): self.legend[symbol]
            for y, row in enumerate(chart.rows)
            for x, symbol in enumerate(row)
        }

    def is_open(self, cell: Cell) -> bool:
        return cell in self.terrain and self.terrain[cell].size == "none"


@dataclass(frozen=True, kw_only=True)
class Pack(Strict):
    """A rule set's pack adds its own tables, and narrows `gear` and `profiles`."""

    rules: str
    name: Words
    options: dict[str, Option]
    economy: Economy
    awards: dict[str, int]
    legend: dict[str, Terrain]
    gear: dict[str, Any]
    profiles: dict[str, Any]
    factions: dict[str, Faction]
    maps: dict[str, Map]
    missions: dict[str, Mission]
    # The town between battles, in a rule set that has one.
    town: TownFigures = field(default_factory=TownFigures)
    districts: dict[str, District] = field(default_factory=dict)
    errands: dict[str, Errand] = field(default_factory=dict)
    finds: dict[str, Find] = field(default_factory=dict)
    events: dict[str, TownEvent] = field(default_factory=dict)
    rooms: dict[str, Room] = field(default_factory=dict)
    surgery: dict[str, Surgery] = field(default_factory=dict)
    nicknames: dict[str, Nickname] = field(default_factory=dict)
    epitaphs: dict[str, Epitaph] = field(default_factory=dict)
    tempers: dict[str, Temper] = field(default_factory=dict)

    @property
    def common_gear(self) -> list[str]:
        return [kind for kind, one in self.gear.items() if not one.rarity]

    @property
    def usual_missions(self) -> list[str]:
        return [key for key, one in self.missions.items() if not one.local]

    @property
    def likely_mission(self) -> str:
        """What a form offers for a battle off the map: none, unless only missions pay survivors."""
        paying = (key for key in self.usual_missions if self.missions[key].awards.get("survival"))
        return "" if self.awards.get("survival") else next(paying, "")

    def entry(self, kind: str, entry: str) -> Entry | None:
        table = getattr(self, kind, None)
        found = table.get(entry) if isinstance(table, dict) else None
        return found if isinstance(found, Entry) else None

    def name_of(self, kind: str, entry: str) -> Words | None:
        if (kind, entry) == RULE_SET:
            return Words(self.rules, self.rules)
        found = self.entry(kind, entry)
        return found.name if found else None
