"""Every drawing character beyond ASCII. Each has a stand-in in `charset.py`."""

ACROSS, UPRIGHT = "─", "│"
DOUBLE_ACROSS, DOUBLE_UPRIGHT = "═", "║"
TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = "┌", "┐", "└", "┘"
FULL, EMPTY = "█", "░"
UP, DOWN, LEFT, RIGHT = "↑", "↓", "←", "→"
LEVELS = "▁▂▃▄▅▆▇█"
BRAILLE = 0x2800  # With no dots. Each of the eight adds a bit.
DOT = "·"
ELLIPSIS = ".."
