from random import Random

import pytest

from domain.core.grid import Cell
from domain.core.table import quiet_table
from domain.town import placing
from domain.town.fight import Fight
from tests.support.trials import ally, foe, man, trial


@pytest.mark.parametrize("distance", ["diagonal", "literal"])
@pytest.mark.parametrize("seed", range(8))
def test_costs_without_paths_are_those_of_the_paths(seed, distance):
    random = Random(seed)
    rows = ["".join(random.choices(".#%", (6, 1, 1), k=12)) for _ in range(9)]
    rows[4] = "." * 12
    fighters = [ally("E5"), man("Vera", "D5"), foe("G5"), foe("H5", "Gleb", status="dying")]
    scene = trial(fighters, map=rows, options={"distance": distance})
    fight, anna = Fight(scene.rules.tactics.book, scene.battle, quiet_table()), scene.unit("Anna")
    for budget in (0, 3, 12, 25):
        found = placing.routes(fight, anna, budget)
        by_paths = {cell: found.cost[cell] for cell in placing.destinations(fight, anna, found)}
        assert placing.costs(fight, anna, budget) == by_paths
    assert Cell(5, 4) in by_paths
