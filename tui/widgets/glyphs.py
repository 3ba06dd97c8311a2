"""Every drawing character beyond ASCII. All are in the Linux console's font.

Read them as `glyphs.NAME` when drawing, so that one place can swap them for ASCII.
"""

ACROSS, UPRIGHT = "─", "│"
TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = "┌", "┐", "└", "┘"
FULL, EMPTY = "█", "░"
UP, DOWN, LEFT, RIGHT = "↑", "↓", "←", "→"
DOT = "·"
ELLIPSIS = ".."
