"""Standing instructions by keys, and sending the turn's report."""

from dataclasses import replace
from functools import partial

from domain.combat import instructions
from domain.core.say import Refusal, say
from domain.orders.post import Instruct
from domain.state.battle import Instruction, Side, Unit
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
        Choice(say(f"post.style.{style}"), style) for style in ("bbcode", "md", "text", "discord")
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
    desk.app.open(Pick(desk.app, say("post.for_whom"), choices, partial(_pick_rule, desk)))


def _pick_rule(desk: Desk, holder: Side | Unit) -> None:
    offers = desk.rules.combat.standing_offers

    def give(rule: Instruction) -> None:
        fighter = holder.id if isinstance(holder, Unit) else 0
        played = desk.give(Instruct(holder.warband, (rule,), fighter))
        desk.app.tell(played.events[0].say)

    def chosen(rule: Instruction) -> None:
        if rule.when in ("ask", "never") or not offers[rule.offer].has_pool:
            give(rule)
            return
        kept = [replace(rule, keep=keep) for keep in _KEPT]
        amounts = [Choice(instructions.described(one), one) for one in kept]
        desk.app.open(Pick(desk.app, say("post.keep_how_many"), amounts, give))

    present = [replace(rule, keep=0) for rule in holder.instructions]
    rules = [Instruction(one, when) for one, offer in offers.items() for when in offer.whens]
    choices = [
        Choice(instructions.described(rule), rule, say("post.in_force") if rule in present else "")
        for rule in rules
    ]
    desk.app.open(Pick(desk.app, holder.name, choices, chosen))
