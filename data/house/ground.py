"""What must hold of maps, legends and missions in any rule set."""

import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from data.house.checks import each, refer
from data.house.limits import MOST_CELLS_ACROSS
from data.reading.faults import item, located
from domain.core.grid import Cell, area, cell_named
from domain.core.say import BadInput
from domain.orders.camp import FEWEST_FIT
from domain.state.pack import Map, Mission, Objective, Pack, Terrain
from domain.typed_orders.words import quoted

MOST_ZONE_CELLS, MOST_OBJECTIVE_CELLS, MOST_PRIZES = 5000, 1000, 20


class _Ground(NamedTuple):
    """Lighter than a `Board`, which looks every cell up in advance."""

    rows: tuple[str, ...]
    legend: Mapping[str, Terrain]

    def at(self, cell: Cell) -> Terrain:
        return self.legend[self.rows[cell.y][cell.x]]

    def cells(self, names: tuple[str, ...], most: int) -> tuple[Cell, ...]:
        """The corners are judged first, so that a huge rectangle is never spelt out."""
        last, count = Cell(len(self.rows[0]) - 1, len(self.rows) - 1), 0
        for name in names:
            first, _, second = name.partition(":")
            a, b = cell_named(first), cell_named(second or first)
            if a is None or b is None:
                raise BadInput("core.bad_cell", text=quoted(name))
            if max(a.x, b.x) > last.x or max(a.y, b.y) > last.y:
                raise BadInput("house.off_map", cells=quoted(name), last=str(last))
            count += (abs(a.x - b.x) + 1) * (abs(a.y - b.y) + 1)
        if count > most:
            raise BadInput("house.many_cells", most=most)
        return area(names)


def check_ground(pack: Pack) -> None:
    _legend(pack.legend)
    each("maps", pack.maps, lambda chart: _map(pack, chart))
    if not pack.usual_missions:
        raise BadInput("house.no_missions")
    each("missions", pack.missions, lambda mission: check_mission(pack, mission))


def _legend(legend: Mapping[str, Terrain]) -> None:
    for symbol in legend:
        is_narrow = len(symbol) == 1 and unicodedata.east_asian_width(symbol) not in ("W", "F")
        if not is_narrow or unicodedata.category(symbol)[0] not in "LNPS":
            with located("legend"):
                raise BadInput("house.bad_symbol", symbol=quoted(symbol))


def _map(pack: Pack, chart: Map) -> None:
    _legend(chart.legend)
    width, legend = len(chart.rows[0]) if chart.rows else 0, pack.legend | chart.legend
    if not 1 <= width <= MOST_CELLS_ACROSS:
        raise BadInput("house.map_size", most=MOST_CELLS_ACROSS)
    for y, row in enumerate(chart.rows):
        if len(row) != width:
            raise BadInput("house.ragged", row=y + 1, length=len(row), width=width)
        for x, symbol in enumerate(row):
            if symbol not in legend:
                cell, known = str(Cell(x, y)), tuple(legend)
                raise BadInput("house.unknown_symbol", symbol=symbol, cell=cell, known=known)


def check_map(pack: Pack, key: str) -> None:
    refer("map", key, pack.maps)
    _map(pack, pack.maps[key])


def check_mission(pack: Pack, mission: Mission) -> None:
    refer("map", mission.map, pack.maps)
    refer("awards", mission.awards, pack.awards)
    chart = pack.maps[mission.map]
    ground = _Ground(chart.rows, pack.legend | chart.legend)
    needed = max([FEWEST_FIT, *(len(faction.warband) for faction in pack.factions.values())])
    zones = []
    for index, names in enumerate(mission.zones):
        with located(item("zones", index)):
            zones.append(ground.cells(names, MOST_ZONE_CELLS))
            room = sum(ground.at(cell).size == "none" for cell in zones[-1])
            if room < needed:
                raise BadInput("house.small_zone", room=room, needed=needed)
    if shared := set(zones[0]) & set(zones[1]):
        raise BadInput("house.zones_overlap", cell=str(min(shared)))
    for index, objective in enumerate(mission.objectives):
        with located(item("objectives", index)):
            _objective(ground, objective)


def _objective(ground: _Ground, objective: Objective) -> None:
    most = MOST_PRIZES if objective.kind == "carry" else MOST_OBJECTIVE_CELLS
    terrain = [ground.at(cell) for cell in ground.cells(objective.at, most)]
    if objective.kind != "slay" and not any(one.size == "none" or one.climbable for one in terrain):
        raise BadInput("house.nowhere")
