"""The key that opens a battle's replay, for any page that lists battles."""

from functools import partial
from typing import TYPE_CHECKING

from domain.state.record import BattleRecord
from saves.play.replays import why_no_replay
from tui.actions import Command

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


def replay_command(desk: "Desk", record: BattleRecord) -> Command:
    why_not = why_no_replay(record)
    return Command("replay", partial(desk.open, "replay", record.id), why_not, shown=not why_not)
