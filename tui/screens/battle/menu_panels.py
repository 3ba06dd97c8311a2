"""What stands round the battle tab's menu: the coming battle, and those that went before."""

from typing import TYPE_CHECKING

from domain.core.say import say, term
from tui.screens.battle.briefing import briefing
from tui.screens.battle.fixtures import games_to_play
from tui.screens.battle.map_view import miniature
from tui.screens.battle.readiness import opponents
from tui.screens.battle.stake import offered
from tui.screens.shell.battle_panels import line_up_panel, match_panel
from tui.screens.shell.league_panels import league_panels, own_battles_panel
from tui.widgets.layout import beside
from tui.widgets.lines import Line
from tui.widgets.panels import BORDER, Panel, stack

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_LEAST_TEXT, _GAP = 30, 2


def mission_panel(desk: "Desk", width: int, height: int, key: str) -> Panel:
    """Its terms, with the ground beside or under them if the whole of it fits."""
    voice, mission = desk.app.voice, desk.rules.pack.missions.get(key)
    if mission is None:
        return Panel("", [])
    board, sides = desk.rules.board(key), [say("field.brief.side", side=side) for side in (1, 2)]
    ground = miniature(board, mission, board.width, board.height)
    rows, text = briefing(voice, mission, sides, width), width - board.width - _GAP
    if text >= _LEAST_TEXT and board.height <= height:
        rows = beside(
            (ground, board.width), (briefing(voice, mission, sides, text), text), gap=_GAP
        )
    elif board.width <= width and len(rows) + board.height < height:
        rows += [[], *ground]
    return Panel(voice(term("missions", key)), rows)


def _coming(desk: "Desk") -> tuple[int, str]:
    """The likely opponent, and the mission if that is settled."""
    for enemy, game in games_to_play(desk):
        return enemy, "" if offered(desk, game) else game.pairing.mission
    ready = (one.value for one in opponents(desk) if not one.refusal)
    return next(ready, 0), ""


def under_the_menu(desk: "Desk", width: int, height: int) -> list[Line]:
    (enemy, mission), inner = _coming(desk), width - 4
    panels = (
        [match_panel(desk, inner, (desk.warband, enemy))._replace(is_whole=True)] if enemy else []
    )
    room = height - sum(len(one.rows) + BORDER for one in panels) - BORDER
    panels += [
        mission_panel(desk, inner, room, mission),
        own_battles_panel(desk, inner, desk.warband),
    ]
    return stack([*panels, league_panels(desk, inner)[-1]], width, height)


def beside_the_menu(desk: "Desk", width: int, height: int) -> list[Line]:
    enemy, inner = _coming(desk)[0], width - 4
    panels = [line_up_panel(desk, inner, band) for band in (desk.warband, enemy) if band]
    panels += [own_battles_panel(desk, inner, enemy), *league_panels(desk, inner)[:2]]
    return stack(panels, width, height)
