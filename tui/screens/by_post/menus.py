"""Standing instructions by keys, and sending the turn's report."""

from dataclasses import replace
from functools import partial

from domain.combat import instructions
from domain.core.say import Refusal, say
from domain.orders.post import Instruct
from domain.state.battle import Battle, Instruction, Side, Unit
from saves.exporters.markup import MARKUPS
from saves.exporters.turn_report import turn_report
from saves.play.typed_turn import last_turn
from tui.screens.shell.open_campaign import Desk
from tui.screens.transfer.sending import send
from tui.widgets.pick import Choice, Pick

_KEPT = range(5)


def send_report(desk: Desk) -> None:
    session = desk.session
    log = last_turn(session, as_posted=desk.campaign.battle is None)

    def chosen(style: str) -> None:
        text = turn_report(desk.campaign, desk.rules, log, desk.app.voice, MARKUPS[style])
        send(desk, text, f"turn{MARKUPS[style].suffix}", MARKUPS[style].messages(text))

    styles = [
        Choice(say(f"post.style.{style}"), style)
        for style in ("bbcode", "md", "text", "discord", "html")
    ]
    desk.app.open(Pick(desk.app, say("keys.turn_report"), styles, chosen))


def instruct(desk: Desk) -> None:
    battle = desk.campaign.live_battle
    if battle is None:
        raise Refusal("battle.none")
    sides = (battle.turn, 3 - battle.turn)
    holders: list[Side | Unit] = [battle.side(side) for side in sides]
    holders += [unit for side in sides for unit in battle.of_side(side)]
    choices = [
        Choice(one.name, one, say("post.has_instructions") if one.instructions else "")
        for one in holders
    ]
    desk.app.open(Pick(desk.app, say("post.for_whom"), choices, partial(_pick_offer, desk, battle)))


def _pick_offer(desk: Desk, battle: Battle, holder: Side | Unit) -> None:
    """Each offer with the instruction that is in force, whether his own or his side's."""
    fighter = holder.id if isinstance(holder, Unit) else 0
    rules = [
        instructions.in_force(battle, holder.warband, fighter, offer) or Instruction(offer, "ask")
        for offer in desk.rules.combat.standing_offers
    ]
    choices = [Choice(instructions.described(rule), rule) for rule in rules]
    pick_when = partial(_pick_when, desk, holder.warband, fighter)
    desk.app.open(Pick(desk.app, holder.name, choices, pick_when))


def _pick_when(desk: Desk, warband: int, fighter: int, present: Instruction) -> None:
    offer = desk.rules.combat.standing_offers[present.offer]

    def give(rule: Instruction) -> None:
        played = desk.give(Instruct(warband, (rule,), fighter))
        desk.app.tell(played.events[0].say)

    def chosen(rule: Instruction) -> None:
        if rule.when in ("ask", "never") or not offer.has_pool:
            give(rule)
            return
        kept = [replace(rule, keep=keep) for keep in _KEPT]
        amounts = [Choice(instructions.described(one), one) for one in kept]
        desk.app.open(Pick(desk.app, say("post.keep_how_many"), amounts, give))

    choices = [
        Choice(
            instructions.described(rule),
            rule,
            say("post.in_force") if rule.when == present.when else "",
        )
        for rule in (Instruction(present.offer, when) for when in offer.whens)
    ]
    desk.app.open(Pick(desk.app, say("intents.when"), choices, chosen))
