"""What a guest may not do stays on the screen, with the reason. The session has the last word."""

from typing import TYPE_CHECKING

from domain.core.say import Say, say
from domain.league.seats import CORRECTIONS, TYPED_DICE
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
_HOSTS = frozenset({"campaigns", "backups"})
_FILES = frozenset({"write_file", "adopt_pack", "starter_pack"})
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
_NOT_FOR_ONLOOKERS = frozenset(
    {
        *(*_REFEREES, *_RIGHTS, *_FOR_THE_WARBAND),
        *("order_line", "standing", "set_goal", "name_forms", "buy_for", "hire_alike"),
        *("battle_tracker", "battle_forfeit"),
    }
)


def from_seat(desk: "Desk", command: Command) -> Command:
    why = _why_not(desk, command.action)
    return command._replace(refusal=why) if why else command


def _why_not(desk: "Desk", action: str) -> Say | None:
    session = desk.session
    if action in _FILES:
        return say("seats.no_files")
    if not session.seat and action in _HOSTS:
        return say("seats.host_only")
    if session.is_referee or (session.is_newcomer and action == "found_warband"):
        return None
    if action in ("undo", "redo"):
        return desk.cached(action, lambda: session.why_not_travel(back=action == "undo"))
    if session.is_onlooker:
        return session.why_only_looking() if action in _NOT_FOR_ONLOOKERS else None
    if action in _REFEREES:
        return say("seats.referee_only")
    if action in _FOR_THE_WARBAND and desk.warband != session.seat:
        return seats.only_own(desk.campaign, session.seat)
    return seats.lacks(desk.campaign, _RIGHTS[action]) if action in _RIGHTS else None
