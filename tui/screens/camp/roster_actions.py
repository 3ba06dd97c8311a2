"""The roster's commands for the warband as a whole, and for the fighters who are marked."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import say
from domain.orders.roster import Bench
from domain.state.fighter import Fighter
from tui.actions import Command
from tui.screens.camp.fresh_start import start_again_command
from tui.screens.camp.hiring import hire, joining_refusal, take_volunteer, volunteer_refusal

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


def joining_commands(desk: "Desk") -> list[Command]:
    closed, is_empty = joining_refusal(desk), not desk.campaign.roster(desk.warband)
    return [
        *([start_again_command(desk)] if desk.band.wiped_out else []),
        Command("hire", partial(hire, desk), closed),
        Command("write_in", partial(_write_in, desk), closed, shown=is_empty),
    ]


def camp_commands(desk: "Desk") -> list[Command]:
    return [
        Command("volunteer", partial(take_volunteer, desk), volunteer_refusal(desk), shown=False),
        Command("treasury", partial(_treasury, desk), shown=False),
        Command("graveyard", partial(_graveyard, desk), shown=False),
        *([] if desk.band.wiped_out else [start_again_command(desk)]),
    ]


def marked_commands(
    desk: "Desk", fighters: Sequence[Fighter], *, are_marked: bool
) -> list[Command]:
    """With nobody marked, the chosen fighter alone can still sell his gear or stash it."""
    first, ids = fighters[0], tuple(one.id for one in fighters)
    closed = desk.refusal(Bench(desk.warband, first.id, not first.benched))
    bare = closed or (None if any(one.gear for one in fighters) else say("roster.no.gear"))
    parting = [
        Command("sell_gear", partial(_part_with, desk, ids, sell=True), bare, shown=are_marked),
        Command("stash_gear", partial(_part_with, desk, ids, sell=False), bare, shown=False),
    ]
    if not are_marked:
        return parting
    to_bench = not all(one.benched for one in fighters)
    label = None if to_bench else say("roster.unbench")
    return [
        Command("equip", partial(_equip, desk, ids), closed, say("roster.marks.equip")),
        Command("bench", partial(_bench, desk, ids, benched=to_bench), closed, label),
        *parting,
    ]


def _equip(desk: "Desk", ids: tuple[int, ...]) -> None:
    from tui.screens.camp.gear_for_several import equip

    equip(desk, ids)


def _part_with(desk: "Desk", ids: tuple[int, ...], *, sell: bool) -> None:
    from tui.screens.camp.gear_for_several import part_with

    part_with(desk, ids, sell=sell)


def _bench(desk: "Desk", ids: tuple[int, ...], *, benched: bool) -> None:
    from domain.orders.several import BenchSeveral

    desk.give(BenchSeveral(desk.warband, ids, benched))


def _write_in(desk: "Desk") -> None:
    from tui.screens.camp.fighter_form import write_in

    write_in(desk)


def _treasury(desk: "Desk") -> None:
    from tui.screens.camp.treasury import adjust_treasury

    adjust_treasury(desk)


def _graveyard(desk: "Desk") -> None:
    from tui.screens.camp.graveyard import GraveyardPage

    desk.app.open(GraveyardPage(desk))
