"""What a battle that is being set up is for, in a campaign that has the town."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from domain.core.say import Refusal, Say, say, term
from domain.league.rounds import Game, game_between
from domain.orders.streets.setting_out import at_stake
from domain.streets import stakes
from tui.widgets.pick import Choice

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


def offered(desk: "Desk", game: Game) -> tuple[stakes.Stake, ...]:
    return tuple(stakes.on_offer(desk.campaign, desk.rules, game, desk.warband))


def stake_of(desk: "Desk", enemy: int, mission: str, district: str = "") -> str:
    """The district that such a battle would be for."""
    try:
        return at_stake(desk.campaign, desk.rules, {desk.warband, enemy} - {0}, district, mission)
    except Refusal:
        return ""


def stake_note(desk: "Desk", enemy: int, mission: str, district: str = "") -> Say | None:
    """Also says so when a game that could have been for a district is about to be for none."""
    if key := stake_of(desk, enemy, mission, district):
        return say("town_map.at_stake", district=term("districts", key))
    game = game_between(desk.campaign, (desk.warband, enemy)) if desk.campaign.town else None
    if game and offered(desk, game):
        return say("town_map.not_chosen")
    return say("town_map.no_stake") if district or (game and game.pairing.district) else None


def mission_choices(desk: "Desk", local: Iterable[str] = ()) -> list[Choice[str]]:
    """The usual missions, after those of the town's own that this battle has a claim to."""
    pack = desk.rules.pack
    first = [key for key in local if key in pack.missions and pack.missions[key].local]
    keys = dict.fromkeys([*first, *pack.usual_missions])
    return [Choice(term("missions", key), key) for key in keys]
