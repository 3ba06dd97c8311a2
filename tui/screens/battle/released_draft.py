"""The one-sided draft of a report, as it was released. The app uses `report_draft`."""

import json
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from typing import Self

from domain.state.campaign import Fate
from domain.state.fighter import Fighter
from domain.state.pack import OUTCOMES, Outcome
from tui.screens.battle.report_draft import STAYED_BEHIND


@dataclass
class Draft:
    """`follows` is the warband's latest result. A draft lasts until there is a newer one, so a
    report that is undone comes back to be corrected.
    """

    follows: int
    outcome: Outcome = "won"
    loot: int = 0
    opponent: str = ""
    fates: dict[int, Fate] = field(default_factory=dict)  # Only the rows that were touched.
    rating: int = 0  # The opponent's.

    def fate_of(self, fighter: Fighter, endings: list[str]) -> Fate:
        kept = self.fates.get(fighter.id)
        if kept and kept.ended in (*endings, STAYED_BEHIND):
            return kept
        return Fate(fighter.id, STAYED_BEHIND if fighter.benched else endings[0])

    def as_text(self) -> str:
        fates = [astuple(fate)[:4] for fate in self.fates.values()]
        return json.dumps(
            [self.follows, self.outcome, self.loot, self.opponent, self.rating, fates]
        )

    @classmethod
    def from_text(cls, text: str, follows: int) -> Self:
        """A fresh draft if the text is empty, unreadable or about an earlier battle."""
        with suppress(ValueError, TypeError):
            followed, outcome, loot, opponent, rating, rows = json.loads(text)
            fates = [Fate(int(who), str(end), int(kills), int(xp)) for who, end, kills, xp in rows]
            if followed == follows and outcome in OUTCOMES:
                by_id = {fate.fighter: fate for fate in fates}
                return cls(follows, outcome, int(loot), str(opponent), by_id, int(rating))
        return cls(follows)
