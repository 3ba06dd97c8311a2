"""What the player has entered so far in a battle's report."""

import json
from contextlib import suppress
from dataclasses import asdict, astuple, dataclass, field
from typing import Any, Self

from domain.league.records import OPPOSITE
from domain.state.campaign import Fate
from domain.state.pack import OUTCOMES, Outcome
from domain.state.record import STRANGER

STAYED_BEHIND = ""  # The ending of a fighter who took no part.


@dataclass
class SideDraft:
    warband: int = STRANGER
    outcome: Outcome = "lost"
    loot: int = 0
    name: str = ""  # A stranger's.
    rating: int = 0  # A stranger's.
    fates: dict[int, Fate] = field(default_factory=dict)  # Only the rows that were touched.


@dataclass
class Draft:
    """`follows` stands for what it was begun after. A draft lasts until that changes, so a report
    that is undone comes back to be corrected.
    """

    follows: int
    sides: list[SideDraft]
    mission: str = ""
    allies: bool = False
    reason: str = ""
    district: str = ""

    def set_outcome(self, own: SideDraft, outcome: Outcome) -> None:
        """L1: the other sides give way, as little as will make the outcomes agree."""
        own.outcome = outcome
        others = [side for side in self.sides if side is not own]
        if not others[1:]:
            others[0].outcome = OPPOSITE[outcome]
            return
        winners = [side for side in others if side.outcome == "won"]
        drawn = [side for side in others if side.outcome == "drawn"]
        if outcome == "won":
            beaten = winners if not self.allies else winners[-1:] * (len(winners) == len(others))
            for side in (*drawn, *beaten):
                side.outcome = "lost"
        elif outcome == "drawn":
            for side in winners or drawn or others[:1]:
                side.outcome = "drawn"
        elif not winners and not drawn[1:]:
            (drawn or others)[0].outcome = "won"

    def agree(self) -> None:
        """After a change of sides or of alliance."""
        first = next((side for side in self.sides if side.outcome == "won"), self.sides[0])
        self.set_outcome(first, first.outcome)

    def as_text(self) -> str:
        sides = [
            asdict(side) | {"fates": [astuple(fate)[:4] for fate in side.fates.values()]}
            for side in self.sides
        ]
        return json.dumps(vars(self) | {"sides": sides})

    @classmethod
    def from_text(cls, text: str, fresh: Self) -> Self:
        """`fresh` if the text is empty, unreadable or about an earlier battle."""
        with suppress(ValueError, TypeError, LookupError):
            kept = json.loads(text)
            kept = _from_format_1(kept, fresh) if isinstance(kept, list) else kept
            sides = [_side(one) for one in kept["sides"]]
            if kept["follows"] == fresh.follows and sides[1:]:
                mission, reason = str(kept["mission"]), str(kept["reason"])
                district = str(kept.get("district", fresh.district))
                return cls(fresh.follows, sides, mission, bool(kept["allies"]), reason, district)
        return fresh


def _side(kept: dict[str, Any]) -> SideDraft:
    fates = [Fate(int(who), str(end), int(kills), int(xp)) for who, end, kills, xp in kept["fates"]]
    return SideDraft(
        int(kept["warband"]),
        OUTCOMES[OUTCOMES.index(kept["outcome"])],
        int(kept["loot"]),
        str(kept["name"]),
        int(kept["rating"]),
        {fate.fighter: fate for fate in fates},
    )


def _from_format_1(kept: list[Any], fresh: Draft) -> dict[str, Any]:
    follows, outcome, loot, opponent, rating, fates = kept
    own = vars(SideDraft(fresh.sides[0].warband, outcome, loot)) | {"fates": fates}
    enemy = vars(SideDraft(STRANGER, OPPOSITE[outcome], 0, opponent, rating))
    return vars(Draft(follows, [])) | {"sides": [own, enemy]}
