"""Going to a battle that is being fought: a guest watches it, and the referee joins it."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Refusal, Say, say
from domain.state.battle import Battle
from tui.widgets.names import with_short_names
from tui.widgets.pick import Choice, Pick

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


def go_to_battle(desk: "Desk", number: int) -> None:
    battle = desk.campaign.battlefield(number)
    if battle is None or battle.is_over:
        raise Refusal("league.no.not_live", battle=number)
    likely = (desk.session.seat, desk.warband, battle.side(battle.turn).warband, *battle.warbands)
    known = {band.id for band in desk.campaign.warbands}.intersection(battle.warbands)
    desk.view(next(band for band in likely if band in known))
    desk.show("battle")


def choose_battle(desk: "Desk") -> None:
    first, *others = battles = desk.campaign.live_battles
    if not others:
        go_to_battle(desk, first.number)
        return
    choices = [
        Choice(_named(one), one.number, say("record.menu.in_round", round=one.round))
        for one in battles
    ]
    desk.app.open(Pick(desk.app, say("record.menu.battles"), choices, partial(go_to_battle, desk)))


def is_onlooker(desk: "Desk") -> bool:
    """A watcher at any battle, or a seat who has another's in view."""
    session, battle = desk.session, desk.campaign.battle
    return bool(battle and not session.is_referee and session.seat not in battle.warbands)


def _named(battle: Battle) -> Say:
    first, second = (side.name for side in battle.sides)
    named = say("record.menu.battle", battle=battle.number, warband=first, opponent=second)
    return with_short_names(named, 20)
