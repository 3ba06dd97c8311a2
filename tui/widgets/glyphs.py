"""Every drawing character beyond ASCII. Each has a stand-in in `charset.py`."""

ACROSS, UPRIGHT = "─", "│"
DOUBLE_ACROSS, DOUBLE_UPRIGHT = "═", "║"
TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = "╭", "╮", "╰", "╯"
FULL, EMPTY = "█", "░"
UP, DOWN, LEFT, RIGHT = "↑", "↓", "←", "→"
LEVELS = "▁▂▃▄▅▆▇█"
DOT = "·"
TICK = "√"  # Unlike "✓", every console font has it.
ELLIPSIS = ".."


def braille(dots: int) -> str:
    """Each of the eight dots is a bit."""
    return chr(0x2800 + dots)
