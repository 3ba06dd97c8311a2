"""Every drawing character beyond ASCII. All are in the Linux console's font.

Each has a stand-in in `charset.py`, for terminals that lack it.
"""

ACROSS, UPRIGHT = "─", "│"
DOUBLE_ACROSS, DOUBLE_UPRIGHT = "═", "║"
TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = "┌", "┐", "└", "┘"
FULL, EMPTY = "█", "░"
UP, DOWN, LEFT, RIGHT = "↑", "↓", "←", "→"
DOT = "·"
ELLIPSIS = ".."
