"""The keys that lay an overlay on the map or lift it, and the key of the legend."""

from functools import partial

from domain.core.say import say
from tui.actions import Command
from tui.screens.battle.field import Field
from tui.screens.battle.legend import legend_page
from tui.widgets.reader import Reader


def _toggle(field: Field, name: str) -> None:
    field.overlay = "" if field.overlay == name else name
    field.reading = False


def _show_legend(field: Field) -> None:
    app = field.desk.app
    app.open(Reader(app, say("keys.map_legend"), partial(legend_page, app.voice, field.position)))


def overlay_commands(field: Field) -> list[Command]:
    position = field.position
    if position.battle.is_at_table:
        return []
    return [
        *(
            Command(f"overlay_{name}", partial(_toggle, field, name), shown=False)
            for name in position.overlays
        ),
        Command("map_legend", partial(_show_legend, field), shown=False),
    ]
