"""Giving an order about a battle, or only trying it, and printing what came of it."""

from domain.core.say import Problem, Say, say
from domain.league.records import record_of
from domain.orders import engine
from domain.orders.engine import Order, Played
from domain.orders.records import AmendBattle, RecordOrder, VoidBattle
from domain.state.campaign import Campaign
from domain.state.record import BattleRecord
from saves.play.seats import require
from saves.play.session import Session
from tui.cli import battle_text
from tui.cli.sitting import computers_part, told
from tui.console import Console


def carry_out(console: Console, session: Session, order: Order, as_json: bool) -> None:
    played = session.give(order, unattended=True)
    if played.question:  # Another player's, and there is no record until he has answered.
        waiting = console.voice(session.why_not_answer() or played.question.text)
        if as_json:
            console.print_json({"waiting": waiting})
        else:
            console.print([*map(console.voice, told(played)), waiting])
        return
    battle = _battle_of(order, played)
    news = _changes(session, order, played) + computers_part(console, session, battle)
    record = record_of(session.campaign, battle)
    if as_json:
        console.print_json(battle_text.summary(session.campaign, record))
    else:
        heading = battle_text.heading(console.voice, session.campaign, record)
        console.print([*map(console.voice, news), heading])


def preview(console: Console, session: Session, order: Order, as_json: bool) -> None:
    require(session.why_not(order))
    own = order.as_given_from(session.seat, session.campaign) if session.seat else order
    played = engine.play(own, session.campaign, session.rules, unattended=True)
    changes = [console.voice(one) for one in _changes(session, order, played)]
    if as_json:
        record = record_of(played.campaign, _battle_of(order, played))
        console.print_json(battle_text.summary(played.campaign, record) | {"changes": changes})
    else:
        console.print([*changes, console.voice("commands.battle.dry_run")])


def if_agreed(campaign: Campaign, session: Session, record: BattleRecord) -> list[Say]:
    """What the amendment that waits for the other players' word would change."""
    if (motion := record.motion) is None:
        return []
    order: Order = VoidBattle(0, record.id, motion.reason)
    if motion.sides:
        order = AmendBattle(
            0,
            record.id,
            motion.sides,
            motion.mission,
            motion.allies,
            motion.reason,
            district=motion.district,
        )
    try:
        changes = told(engine.play(order, campaign, session.rules, unattended=True))
    except Problem as problem:  # The campaign has moved on since it was asked for.
        changes = [problem.why]
    return [say("commands.battle.if_agreed"), *changes]


def _battle_of(order: Order, played: Played) -> int:
    return order.battle if isinstance(order, RecordOrder) else played.campaign.latest_battle


def _changes(session: Session, order: Order, played: Played) -> list[Say]:
    if not isinstance(order, AmendBattle | VoidBattle):
        return told(played)
    record = record_of(played.campaign, order.battle)
    return told(played) + if_agreed(played.campaign, session, record)
