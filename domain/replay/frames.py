"""The field at one moment, described, so that showing it later asks nothing of the rules."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple
from zlib import crc32

from domain.combat.map_letters import letters
from domain.core.grid import Cell
from domain.core.say import Say
from domain.ruleset.lookout import Bearing
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Mark
from domain.state.battle import Battle, Unit
from domain.state.pack import Board, Pack


class Piece(NamedTuple):
    """A fighter in a frame."""

    id: int
    name: str
    side: int
    at: Cell | None
    letter: str
    badge: str
    is_standing: bool
    bearing: Bearing
    state: tuple[Say, ...]
    facts: Mapping[str, object]  # Of FIGHTER, what a battle may change.

    @property
    def token(self) -> str:
        return self.letter + self.badge


class Frame(NamedTuple):
    ground: str  # Names the map, which house rules may redraw later. Empty at a real table.
    warbands: tuple[int, ...]
    scores: tuple[int, ...]  # Empty if the mission has no objectives.
    pieces: tuple[Piece, ...]
    marks: Mapping[Cell, Mark]


def frame_of(battle: Battle, rules: Rules) -> Frame:
    board = None if battle.is_at_table else rules.board(battle.mission)
    given = letters(battle.units, board.legend if board else ())
    is_scored = battle.mission_in(rules.pack).objectives
    return Frame(
        ground=_ground(battle.mission, board.rows) if board else "",
        warbands=battle.warbands,
        scores=tuple(side.score for side in battle.sides) if is_scored else (),
        pieces=tuple(_piece(battle, rules, unit, given[unit.id]) for unit in battle.units),
        marks=dict(rules.combat.marks(battle)) if board else {},
    )


def _piece(battle: Battle, rules: Rules, unit: Unit, letter: str) -> Piece:
    card, sheet = rules.combat.unit_card(battle, unit), rules.sheets.summary(unit.fighter)
    facts = {
        key: value
        for key, value in rules.combat.unit_summary(battle, unit).items()
        if key not in sheet or isinstance(value, int)
    }
    return Piece(
        *(unit.id, unit.name, unit.side, unit.at),
        letter=letter,
        badge=rules.combat.badge(battle, unit),
        is_standing=unit.is_standing,
        bearing=rules.lookout.bearing(battle, unit),
        state=card.headline if card.state is None else card.state,
        facts=facts,
    )


def _ground(mission: str, rows: Iterable[str]) -> str:
    return f"{mission}/{crc32('/'.join(rows).encode()):x}"


def board_of(frame: Frame, packs: Iterable[Pack]) -> Board | None:
    """The map as it was then, from the first of the campaign's packs that has it so."""
    mission = frame.ground.rpartition("/")[0]
    for pack in packs if mission else ():
        chart = pack.maps.get(pack.missions[mission].map) if mission in pack.missions else None
        if chart and _ground(mission, chart.rows) == frame.ground:
            return Board(chart, pack.legend)
    return None
