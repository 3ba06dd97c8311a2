"""Dice as they lie on a table."""

from collections.abc import Sequence

from tui.widgets.layout import beside, box
from tui.widgets.lines import Line, Span, fit, line

DIE_WIDTH, DIE_HEIGHT = 9, 5
_PIPS = {
    1: ("     ", "  o  ", "     "),
    2: ("o    ", "     ", "    o"),
    3: ("o    ", "  o  ", "    o"),
    4: ("o   o", "     ", "o   o"),
    5: ("o   o", "  o  ", "o   o"),
    6: ("o   o", "o   o", "o   o"),
}


def dice_faces(faces: Sequence[int], role: str = "plain", *, plain: bool = False) -> list[Line]:
    """Side by side, `plain` in ASCII. A face of 0 is a die not yet thrown."""
    return beside(*((_die(face, role, "o" if plain else "●"), DIE_WIDTH) for face in faces), gap=1)


def dice_in_a_line(faces: Sequence[int], role: str = "plain") -> Line:
    return line(Span(" ".join(f"[{face or '?'}]" for face in faces), role))


def _die(face: int, role: str, pip: str) -> list[Line]:
    if face in _PIPS:
        inside = [line(row.replace("o", pip)) for row in _PIPS[face]]
    else:
        inside = [[], fit(str(face or "?"), DIE_WIDTH - 4, "centre"), []]
    return [[Span(span.text, role) for span in row] for row in box(inside, DIE_WIDTH)]
