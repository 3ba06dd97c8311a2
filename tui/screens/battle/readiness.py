"""Who could fight whom now, and why not."""

from domain.core.say import Refusal, Say, say
from domain.league.rounds import game_between
from domain.orders.camp import ready_to_fight
from domain.orders.challenges import is_agreed
from tui.actions import KEYS
from tui.screens.battle.fixtures import games_to_play
from tui.screens.shell.open_campaign import Desk
from tui.widgets.pick import Choice

_FIELDS_HEIGHT = 6


def unready(desk: Desk, warband: int) -> Say | None:
    if warband != desk.warband and warband in desk.rivals.making_camp:
        return None  # It will be ready by the time the battle is called.
    try:
        band = ready_to_fight(desk.campaign, warband)
    except Refusal as refused:
        return refused.why
    return None if desk.campaign.fielded(warband) else say("battle.nobody_fit", warband=band.name)


def is_challenge(desk: Desk, enemy: int) -> bool:
    """Whether starting a battle with that warband only asks its player for one."""
    return (
        not is_agreed(desk.campaign, desk.session.seat, (desk.warband, enemy)) if enemy else False
    )


def start_label(desk: Desk, enemy: int) -> Say:
    return say("record.menu.challenge" if is_challenge(desk, enemy) else "field.muster.start")


def opponents(desk: Desk) -> list[Choice[int]]:
    """Those with whom a game is due come first. One who is busy can still be challenged."""
    due = {enemy: game.round.number for enemy, game in games_to_play(desk)[::-1]}
    others = [b for b in desk.campaign.warbands if b.id != desk.warband and not b.retired]
    others.sort(key=lambda band: -due.get(band.id, 0))
    return [
        Choice(
            band.name,
            band.id,
            say("record.form.this_round", round=due[band.id]) if band.id in due else "",
            None if is_challenge(desk, band.id) else unready(desk, band.id),
        )
        for band in others
    ]


def paired_mission(desk: Desk, enemy: int) -> str:
    game = game_between(desk.campaign, (desk.warband, enemy))
    return game.pairing.mission if game else ""


def muster_refusal(desk: Desk) -> Say | None:
    """Why the warband in view cannot fight anyone here."""
    others = opponents(desk)
    if not others:
        return say("field.muster.alone", key=KEYS["warbands"][0], new=KEYS["found_warband"][0])
    nobody = others[0].refusal if all(one.refusal for one in others) else None
    return unready(desk, desk.warband) or nobody
