"""What a seat may not do stays on the screen, with the reason. The session has the last word."""

from typing import TYPE_CHECKING

from domain.core.say import Say, say
from domain.orders.seats import CORRECTIONS, TYPED_DICE
from saves.play import seats
from tui.actions import Command

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_REFEREES = frozenset(
    {
        *("campaigns", "options", "house_rules", "end_season", "new_round", "battle_fair"),
        *("found_warband", "add_rival", "played_by", "rename_entry", "delete_entry", "enlist_anew"),
    }
)
_RIGHTS = {
    **dict.fromkeys(("correct", "edit_fighter", "write_in", "treasury", "import"), CORRECTIONS),
    **dict.fromkeys(("typed_dice", "type_injury", "type_roll"), TYPED_DICE),
}
_FOR_THE_WARBAND = frozenset(
    {
        *("hire", "volunteer", "equip", "notes", "rename_fighter", "bench", "dismiss"),
        *("edit_fighter", "write_in", "treasury", "import", "sell_gear", "stash_gear"),
        *("roll_injury", "type_injury", "roll_everyone", "award", "spend", "start_again"),
        *("battle_elsewhere", "battle_here", "battle_table", "battle_game", "choose_leader"),
    }
)


def from_seat(desk: "Desk", command: Command) -> Command:
    why = _why_not(desk, command.action)
    return command._replace(refusal=why) if why else command


def _why_not(desk: "Desk", action: str) -> Say | None:
    session = desk.session
    if action in _REFEREES:
        return say("seats.referee_only")
    if action == "write_file":
        return say("seats.no_files")
    if action in ("undo", "redo"):
        return desk.cached(action, lambda: session.why_not_travel(back=action == "undo"))
    if action in _FOR_THE_WARBAND and desk.warband != session.seat:
        return seats.only_own(desk.campaign, session.seat)
    return seats.lacks(desk.campaign, _RIGHTS[action]) if action in _RIGHTS else None
