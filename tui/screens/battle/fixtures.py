"""The games of the league's rounds that the warband in view has yet to play."""

from typing import TYPE_CHECKING

from domain.league.rounds import Game, games

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


def games_to_play(desk: "Desk") -> list[tuple[int, Game]]:
    """Each with its opponent. This round's comes first, and then those that were postponed."""

    def find() -> list[tuple[int, Game]]:
        own = (game for game in games(desk.campaign) if desk.warband in game.pairing.warbands)
        due = [game for game in own if game.state in ("open", "postponed")]
        due.sort(key=lambda game: game.state != "open")
        return [(sum(game.pairing.warbands) - desk.warband, game) for game in due]

    return desk.cached("games_to_play", find)
