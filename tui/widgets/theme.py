"""What each role looks like: the terminal's own colours, on its own background."""

from functools import cache

from rich.style import Style

ROLES = {
    "plain": "none",
    "dim": "dim",
    "title": "bold",
    "key": "bold cyan",
    "selected": "reverse",
    "cursor": "reverse",
    "typed": "underline",
    "border": "dim",
    "good": "green",
    "bad": "red",
    "warn": "bold magenta",  # Yellow cannot be read on a light background.
    "error": "bold red",
    "side1": "bold cyan",
    "side2": "bold red",
    "spent": "not bold dim",
    "path": "bold green",
    "area": "underline magenta",
}


@cache
def style_of(role: str, colour: bool = True) -> Style:
    """The style of a role, or of several with spaces between them: `side1 selected`."""
    style = sum((Style.parse(ROLES[name]) for name in role.split()), Style())
    return style if colour else style.without_color
