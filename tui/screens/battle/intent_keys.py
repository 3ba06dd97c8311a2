"""The keys that mark a group, and give it an order of intent."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Refusal, say
from tui.actions import Command
from tui.screens.battle.field import Field

if TYPE_CHECKING:
    from tui.screens.battle.intending import Intending


def opening_commands(field: Field) -> list[Command]:
    if field.position.battle.is_at_table:
        return []
    why = None if field.position.ready else say("field.all_done")
    return [
        Command("intent_for_rest", partial(field.intend, ()), why, shown=not why),
        Command("intent", partial(_for_group, field), why, shown=bool(field.marked)),
        Command("mark_for_intent", partial(_mark, field), why, shown=False),
    ]


def _for_group(field: Field) -> None:
    field.intend(tuple(sorted(field.marked)) or (field.actor.id,))


def _mark(field: Field) -> None:
    """The cursor goes on to the next fighter, so that a group is marked with one key each."""
    if (pointed := field.pointed) and pointed is not field.actor:
        is_own = pointed.side == field.position.battle.turn
        raise Refusal("battle.go_over" if is_own else "battle.not_yours", name=pointed.name)
    field.marked ^= {field.actor.id}
    field.next_fighter(1)


def intending_commands(field: Field, intending: "Intending") -> list[Command]:
    def turn(steps: int) -> None:
        intending.choose(intending.cursor.index + steps)

    label, kind = say("intents.key.carry_out"), say("intents.key.kind")
    return [
        Command("choose", partial(field.pursue, intending), intending.outlook.refusal, label),
        Command("next", partial(turn, 1), label=kind),
        Command("back", field.cancel),
        *(
            Command(action, partial(turn, steps), shown=False)
            for action, steps in (("down", 1), ("up", -1), ("previous", -1))
        ),
        *(
            Command(f"boost.{n + 1}", partial(intending.choose, n), None, name, shown=False)
            for n, name in enumerate(map(intending.label, intending.kinds))
        ),
    ]
