"""What each role looks like. Its colour comes from the Textual theme in force."""

from functools import cache
from math import hypot
from typing import NamedTuple

from rich.color import Color as Ink
from rich.style import Style
from textual.color import Color, rgb_to_lab
from textual.theme import Theme

from tui.widgets.palettes import COLOUR_BLIND, TERMINAL

__all__ = ["BAND_ROLES", "ROLES", "TERMINAL", "TINTS", "Colours", "colours_of", "style_of"]

_PLAIN_BANDS = (
    *("$primary", "$error", "$success", "$warning", "bright_blue", "yellow"),
    *("bright_red", "bright_magenta", "bright_green", "bright_cyan", "bright_yellow", "default"),
)
BAND_ROLES = tuple(f"band{n}" for n in range(1, len(_PLAIN_BANDS) + 1))
TINTS = ("reach", "sight", "threat")  # Laid over a map's cells, whatever stands on them.

# Each role's look on a background that is not ours, and then in a theme that paints its own.
# A word with `$` is that colour of the theme, and `faded` is on the way to the background.
_LOOKS = {
    "plain": ("", ""),
    "dim": ("dim", "$muted"),
    "title": ("bold", "bold"),
    "key": ("bold $accent", "bold $accent"),
    "selected": ("reverse", "on $selection"),
    "pointer": ("reverse", "bold $background on $accent"),
    "cursor": ("reverse", "reverse"),
    "typed": ("underline", "underline"),
    "border": ("dim", "$edge"),
    "good": ("$success", "$success"),
    "bad": ("$error", "$error"),
    "warn": ("bold $warning", "bold $warning"),
    "error": ("bold $error", "bold $error"),
    "side1": ("bold $primary", "bold $band1"),
    "side2": ("bold $error", "bold $band2"),
    "spent": ("not bold dim", "not bold faded"),
    "path": ("bold $success", "bold $success"),
    "area": ("underline $warning", "underline $warning"),
    "badge": ("reverse", "reverse"),
    "heading": ("bold $accent", "bold $accent"),
    "figure": ("bold", "bold $bright"),
    "info": ("$primary", "$primary"),
    "lit": ("bold reverse $warning", "bold $background on $accent"),
    "marked": ("bold $accent", "bold $primary"),
    "stripe": ("", "on $stripe"),
    # The frame: header and footer, the open tab, a dialog and what lies behind it.
    "bar": ("", "on $panel"),
    "open_tab": ("bold", "bold $background on $accent"),
    "tab_edge": ("bold", "bold $accent on $accent"),  # Its brackets, unseen where there is colour.
    "page": ("", "on $background"),
    "dialog": ("", "on $surface"),
    "dialog_edge": ("dim", "$accent"),
    "behind": ("dim", "$faint"),
    # A battle's map.
    "ground": ("dim", "$ground"),
    "wall": ("", "$wall"),
    "wood": ("$success", "$wood"),
    "water": ("bright_blue", "$water"),
    "rubble": ("yellow", "$rubble"),
    "fire": ("bold $error", "bold $fire"),
    "reach": ("not dim bold $success", "on $reach"),
    "sight": ("not dim $primary", "on $sight"),
    "threat": ("not dim underline $error", "on $threat"),
    **{role: (look, f"${role}") for role, look in zip(BAND_ROLES, _PLAIN_BANDS, strict=True)},
}
ROLES = {role: plain for role, (plain, _) in _LOOKS.items()}
_FADE = 0.4
_TOLD_APART = 55
_NAMES = (
    *("primary", "accent", "success", "warning", "error"),
    *("foreground", "background", "surface", "panel"),
)


class Colours(NamedTuple):
    """All that a style depends on, as a key for caches."""

    named: tuple[tuple[str, str], ...]
    is_coloured: bool
    draws_cursor: bool  # Or else the terminal's own stands there.
    is_coarse: bool = False  # The terminal has 256 colours.
    sides: tuple[str, ...] = ()  # The roles of the warbands that `side1` and `side2` stand for.

    def style(self, role: str) -> Style:
        return _style(self, role)

    def with_sides(self, first: str, second: str) -> "Colours":
        """If the two look alike, the second side fights in another colour."""
        return _with_sides(self, first, second)


def colours_of(
    theme: Theme, is_coloured: bool = True, draws_cursor: bool = True, is_coarse: bool = False
) -> Colours:
    named = [(name, getattr(theme, name) or "") for name in _NAMES]
    return Colours((*named, *theme.variables.items()), is_coloured, draws_cursor, is_coarse)


@cache
def _style(colours: Colours, role: str) -> Style:
    named = dict(colours.named)
    is_painted = colours.is_coloured and "selection" in named
    for number, band in enumerate(colours.sides, 1):
        role = role.replace(f"side{number}", f"title {band}")
    names = role.split() if is_painted else _on_any_background(role.split())
    ink, paper, is_faded, style = "foreground", "background", False, Style()
    for name in names:
        look = _LOOKS["typed" if name == "cursor" and not colours.draws_cursor else name]
        front, _, back = look[is_painted].partition("on $")
        attributes, _, colour = front.partition("$")
        if name == "stripe" and paper == "selection":
            continue
        is_faded |= "faded" in attributes
        style += Style.parse(attributes.replace("faded", "").strip() or "none")
        if colour:
            ink, style = colour.strip(), style.without_color
        paper = back or paper
    if (
        paper == "accent" and "tab_edge" not in names
    ):  # Only the background's colour can be read on it.
        ink, is_faded = "background", False
    if is_faded:
        named["faded"] = Color.parse(named[ink]).blend(Color.parse(named[paper]), _FADE).hex
        ink = "faded"
    color, bgcolor = (_ink(named, name, colours.is_coarse) for name in (ink, paper))
    style = Style(color=color, bgcolor=bgcolor) + style
    return style if colours.is_coloured else style.without_color


@cache
def _with_sides(colours: Colours, first: str, second: str) -> Colours:
    if _difference(colours, first, second) < _TOLD_APART:
        second = max(BAND_ROLES[:2], key=lambda other: _difference(colours, first, other))
    return colours._replace(sides=(first, second))


def _difference(colours: Colours, first: str, second: str) -> float:
    """In CIE Lab. Green against red counts for nothing in the theme for those who cannot see it."""
    one, other = (colours.style(role).color for role in (first, second))
    if one is None or other is None:
        return 0
    if one.is_system_defined or other.is_system_defined:  # A bold colour may be the bright one.
        return _TOLD_APART * ((one.number or 0) % 8 != (other.number or 0) % 8)
    a, b = (rgb_to_lab(Color(*ink.get_truecolor())) for ink in (one, other))
    sees_red = colours.named != colours_of(COLOUR_BLIND).named
    return hypot(a.L - b.L, (a.a - b.a) * sees_red, a.b - b.b)


def _on_any_background(names: list[str]) -> list[str]:
    """Reverse video would turn a row's colours to patches, and a tint must not hide a side."""
    if "selected" in names:
        return names[names.index("selected") :]
    if any(name.startswith(("side", "band")) for name in names):
        return sorted(names, key=lambda name: name not in TINTS)
    return names


def _ink(named: dict[str, str], name: str, is_coarse: bool) -> Ink | None:
    if not named.get(name):
        return None
    if is_coarse and (number := named.get(f"{name}-256")):
        return Ink.from_ansi(int(number))
    ink = Color.parse(named[name]).rich_color
    if is_coarse and ink.triplet:
        return Ink.from_ansi(_nearest_of_256(ink.triplet))
    return None if ink.is_default else ink


def _nearest_of_256(rgb: tuple[int, int, int]) -> int:
    """Rich's own rounding takes the cube's steps as even, and so brightens every dark colour."""
    steps = (0, 95, 135, 175, 215, 255)
    r, g, b = (min(range(6), key=lambda n: abs(steps[n] - part)) for part in rgb)
    grey = min(max(round((sum(rgb) / 3 - 8) / 10), 0), 23)
    found = {
        16 + 36 * r + 6 * g + b: (steps[r], steps[g], steps[b]),
        232 + grey: (8 + 10 * grey,) * 3,
    }
    return min(found, key=lambda n: sum((x - y) ** 2 for x, y in zip(found[n], rgb, strict=True)))


def style_of(role: str, colour: bool = True) -> Style:
    """The style of a role, or of several with spaces between them, in the terminal's colours."""
    return colours_of(TERMINAL, colour).style(role)
