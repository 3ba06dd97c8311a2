"""The sections of the Season tab, together as they were released."""

from tui.screens.league.fixtures import Battles
from tui.screens.league.season_sections import Chart, Honours, Viewed
from tui.screens.league.standings import Standings

__all__ = ["Battles", "Chart", "Honours", "Standings", "Viewed"]
