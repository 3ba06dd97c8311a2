"""What each role looks like. Its colour comes from the Textual theme in force."""

from functools import cache
from typing import NamedTuple

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

# A word with `$` is that colour of the theme.
ROLES = {
    "plain": "",
    "dim": "dim",
    "title": "bold",
    "key": "bold $accent",
    "selected": "reverse",
    "pointer": "reverse",
    "cursor": "reverse",
    "typed": "underline",
    "border": "dim",
    "good": "$success",
    "bad": "$error",
    "warn": "bold $warning",
    "error": "bold $error",
    "side1": "bold $primary",
    "side2": "bold $error",
    "spent": "not bold dim",
    "path": "bold $success",
    "area": "underline $warning",
    "badge": "reverse",
    "heading": "bold $accent",
    "figure": "bold",
    "info": "$primary",
    "lit": "bold reverse $warning",
    "marked": "bold $accent",
    "stripe": "",
    "band1": "$primary",
    "band2": "$error",
    "band3": "$success",
    "band4": "$warning",
    "band5": "bright_blue",
    "band6": "yellow",
}
BAND_ROLES = tuple(role for role in ROLES if role.startswith("band"))

TERMINAL = Theme(
    name="terminal",
    primary="ansi_cyan",
    accent="ansi_cyan",
    success="ansi_green",
    warning="ansi_magenta",  # Yellow cannot be read on a light background.
    error="ansi_red",
    foreground="ansi_default",
    background="ansi_default",
)
"""The terminal's own colours, on its own background."""


class Colours(NamedTuple):
    """All that a style depends on, as a key for caches."""

    named: tuple[tuple[str, str], ...]
    is_coloured: bool
    draws_cursor: bool  # Or else the terminal's own stands there.

    def style(self, role: str) -> Style:
        return _style(self, role)


_NAMES = ("primary", "accent", "success", "warning", "error", "foreground", "background")


def colours_of(theme: Theme, is_coloured: bool = True, draws_cursor: bool = True) -> Colours:
    named = tuple([(name, getattr(theme, name) or "") for name in _NAMES])
    return Colours(named, is_coloured, draws_cursor)


@cache
def _style(colours: Colours, role: str) -> Style:
    named = {name: Color.parse(value).rich_color for name, value in colours.named if value}
    ink, paper = (named.get(name) for name in ("foreground", "background"))
    style = Style(
        color=None if ink is None or ink.is_default else ink,
        bgcolor=None if paper is None or paper.is_default else paper,
    )
    for name in role.split():
        look = ROLES["typed" if name == "cursor" and not colours.draws_cursor else name]
        attributes, _, colour = look.partition("$")
        style += Style.parse(attributes.strip() or "none") + Style(color=named.get(colour))
    return style if colours.is_coloured else style.without_color


def style_of(role: str, colour: bool = True) -> Style:
    """The style of a role, or of several with spaces between them, in the terminal's colours."""
    return colours_of(TERMINAL, colour).style(role)
