"""What terrain looks like, at each size of cell."""

import re
from functools import lru_cache
from typing import NamedTuple

from domain.state.pack import Board, Terrain
from tui.widgets.lines import Span


class Scale(NamedTuple):
    """The columns and rows of one cell. A tile's text is its rows, end to end."""

    width: int = 2
    height: int = 1

    def tile(self, text: str) -> str:
        return text.ljust(self.width * self.height)


SMALL = Scale()
SCALES = (Scale(6, 3), Scale(4, 2), Scale(3, 1), SMALL)

# A pack says what terrain does, not what it is made of, so its English name has to tell.
_STUFFS = {
    "fire": "fire|campfire|bonfire|furnace|brazier|lava",
    "water": "water|ford|river|stream|canal|pond|pool|marsh|pit|vats",
    "wood": "trees?|elm|oak|hedge|thicket|bush|bushes|haystack|mound",
    "rubble": "roof|tent|palisade|post|sail",
}


def terrain_role(symbol: str, terrain: Terrain) -> str:
    name = terrain.name.in_language("en").lower()
    for role, words in _STUFFS.items():
        if re.search(rf"\b({words})\b", name):
            return role
    if terrain.size == "none":
        return "rubble" if terrain.height else "ground"
    if symbol == "%":
        return "wood"
    return "rubble" if symbol == "=" or terrain.size == "very_low" else "wall"


def _tile(symbol: str, terrain: Terrain, scale: Scale) -> Span:
    """In a large cell, the taller a thing is, the more of the cell it fills."""
    width, height = scale
    if scale == SMALL or terrain.size == "none":
        text = symbol
    elif terrain.blocks_sight:
        text = symbol * width * height
    else:
        row = (symbol * (1 if terrain.size == "very_low" else width - 1)).ljust(width)
        text = row * (1 if terrain.size in ("very_low", "low") else max(height - height // 3, 1))
    return Span(scale.tile(text), terrain_role(symbol, terrain))


@lru_cache(maxsize=16)
def scenery(board: Board, scale: Scale) -> dict[str, Span]:
    """The tile of each symbol of the legend."""
    return {symbol: _tile(symbol, terrain, scale) for symbol, terrain in board.legend.items()}
