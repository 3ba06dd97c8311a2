"""The keys of a tracked battle."""

from functools import partial

from domain.core.say import Say, say
from domain.orders.engine import Order
from domain.orders.fighting import Abandon, EndTurn, Retreat
from domain.orders.tracking import KILL, OBJECTIVE, SettleRoll, Track
from tui.actions import Command
from tui.screens.battle.field import Field
from tui.screens.battle.tabletop_forms import call_form
from tui.screens.battle.tracker_field import TrackerField
from tui.widgets.dialogs import Confirm
from tui.widgets.names import with_short_names

_ACTIONS = {"damage": "deed.hit"}
_IN_THE_FOOTER = 4


def tabletop_commands(field: Field) -> list[Command]:
    """While a tracked battle is on, all its keys but the arrows and those that only read.

    They serve in either side's turn. For any other battle there are none.
    """
    if not isinstance(field, TrackerField) or field.position.battle.is_over:
        return []
    return [*_results(field), *_marks(field), *_ending(field)]


def _results(field: TrackerField) -> list[Command]:
    tabs = [
        Command("next", partial(field.next_roll, 1), label=say("tracker.key.roll"), shown=False),
        Command("previous", partial(field.next_roll, -1), shown=False),
    ]
    if (due := field.due) is None:
        return [Command("track_roll", partial(field.next_roll, 1), shown=False), *tabs]
    desk = field.desk
    order = partial(SettleRoll, field.position.units[due.fighter].warband, due.fighter, due.kind)
    return [
        *(
            Command(f"boost.{n}", partial(desk.give, order(result)), label=label, shown=False)
            for n, (result, label) in enumerate(due.results.items(), 1)
        ),
        Command(
            "track_roll", partial(desk.give, order(), False), label=say("tracker.key.app_rolls")
        ),
        tabs[0]._replace(shown=len(field.rolls) > 1),
        tabs[1],
        Command("back", field.cancel, label=say("tracker.key.later"), shown=False),
    ]


def _marks(field: TrackerField) -> list[Command]:
    unit = field.pointed or field.unit
    marks = list(field.tracker.marks.items())
    marks.insert(_IN_THE_FOOTER, (KILL, say("keys.track_kill")))
    return [
        Command(
            _ACTIONS.get(mark, f"track_{mark}"),
            partial(field.desk.give, Track(unit.warband, unit.id, mark)),
            label=label,
            shown=n <= _IN_THE_FOOTER and field.due is None,
        )
        for n, (mark, label) in enumerate([*marks, (OBJECTIVE, say("keys.track_objective"))])
    ]


def _ending(field: TrackerField) -> list[Command]:
    desk, battle = field.desk, field.position.battle
    side = battle.side(battle.turn)

    def command(action: str, order: Order, question: Say | None) -> Command:
        def run() -> None:
            if question:
                desk.app.open(Confirm(desk.app, question, lambda: desk.give(order)))
            else:
                desk.give(order)

        return Command(action, run, desk.session.why_not(order), shown=action == "end_turn")

    unrolled = say("tracker.ask.end_turn", count=len(field.owing)) if field.owing else None
    retreat = with_short_names(say("field.ask.retreat", warband=side.name))
    return [
        command("end_turn", EndTurn(side.warband), unrolled),
        Command("call_battle", lambda: desk.app.open(call_form(desk, battle))),
        command("retreat", Retreat(side.warband), retreat),
        command("abandon", Abandon(side.warband), say("field.ask.abandon")),
    ]
