"""Asking the computer what it would do, and handing sides to it."""

from functools import partial

from domain.core.grid import Cell
from domain.core.say import Say, say
from domain.core.table import YES, Question
from domain.orders.computer import BEST, EVERYONE, PERSON, HandCommand
from domain.orders.fighting import Go
from domain.state.battle import Deed
from tui.actions import KEYS, Command
from tui.screens.battle.aiming import Aiming, Target
from tui.screens.battle.field import Field
from tui.widgets.dialogs import Confirm


def _no_map(field: Field) -> Say | None:
    return say("computer.needs_map") if field.position.battle.is_at_table else None


def hint_command(field: Field) -> Command:
    return Command("hint", partial(_hint, field), _no_map(field))


def handing_commands(field: Field) -> list[Command]:
    desk, battle = field.desk, field.position.battle
    side = battle.side(battle.turn)
    swap = partial(desk.give, HandCommand(side.warband, PERSON if side.computer else BEST))
    label = say("computer.key.take_side" if side.computer else "computer.key.give_side")
    swapping = Command("swap_player", swap, _no_map(field), label, shown=False)
    if all(one.computer for one in battle.sides) and any(one.is_lent for one in battle.sides):
        take_back = partial(desk.give, HandCommand(EVERYONE, PERSON))
        return [Command("play_out", take_back, label=say("computer.key.take_back")), swapping]
    order = HandCommand(EVERYONE, BEST)
    ask = say("computer.ask_play_out", key=KEYS["play_out"][0], undo=KEYS["undo"][0])

    def play_out() -> None:
        desk.app.open(Confirm(desk.app, ask, lambda: desk.give(order)))

    return [Command("play_out", play_out, desk.refusal(order), shown=False), swapping]


def _hint(field: Field) -> None:
    from domain.opponent.strengths import STRENGTHS

    desk = field.desk
    player = STRENGTHS[BEST](desk.rules)
    if pending := desk.session.pending:
        desk.app.tell(_would_answer(pending.question, player.answer(pending.question)))
        return
    advice = player.advise(field.position.battle)
    field.aiming, field.lifted = None, False
    if isinstance(advice.order, Go):
        _aim(field, advice.order.fighter, advice.order.deeds[0])
    field.hint = advice


def _would_answer(question: Question, answer: str) -> Say:
    if question.kind == "die":
        return say("computer.hint.die")
    choices = dict(question.choices)
    words = tuple(choices.get(key, key) for key in answer.split(",") if key) or say("post.nobody")
    if not (question.worth and question.pool):
        return say("computer.hint.answer", answer=words)
    return say("computer.hint.spend" if answer == YES else "computer.hint.keep", answer=words)


def _aim(field: Field, fighter: int, deed: Deed) -> None:
    """Aim the deed as the player would have, with the cursor on its last target."""
    position, unit = field.position, field.position.units[fighter]
    field.select(unit)
    offers = [
        offer
        for offer in position.offers(fighter)
        if (offer.deed.verb, offer.deed.what) == (deed.verb, deed.what)
        and set(offer.deed.mods) <= set(deed.mods)
    ]
    if not offers:
        return
    offer = max(offers, key=lambda one: len(one.deed.mods))
    aiming = field.aiming = Aiming(position, unit, offer)
    aiming.mods = tuple(mod for mod in deed.mods if mod not in offer.deed.mods)
    left: dict[str, list[Target]] = {
        "unit": [*deed.units[len(offer.deed.units) :]],
        "cell": [*deed.cells[len(offer.deed.cells) :]],
    }
    if targets := [left[slot].pop(0) for slot in aiming.aim.slots if left[slot]]:
        aiming.chosen, last = tuple(targets[:-1]), targets[-1]
        if isinstance(last, Cell):
            field.cursor, field.focus = last, 0
        else:
            field.look_at(position.units[last])
