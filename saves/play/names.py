"""What a voice asks of a campaign: the name of a pack entry, and who bears a name."""

from collections.abc import Callable

from domain.core.say import BEARER, Bearer, Words
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.state.pack import Pack


class Names:
    """`past_packs` reads those that the campaign has ever played by."""

    def __init__(self, past_packs: Callable[[], list[Pack]]) -> None:
        self._read_past_packs = past_packs
        self._past_packs: dict[str, list[Pack]] = {}
        self._indexed: tuple[Fighter, ...] = ()
        self._namesakes: dict[str, list[Fighter]] = {}

    def find(
        self, kind: str, entry: str, campaign: Campaign, pack: Pack, viewed: int
    ) -> Words | None:
        if kind == BEARER:
            return self._bearer(entry, campaign, viewed)
        if name := pack.name_of(kind, entry):
            return name
        # The journal may tell of an entry that house rules have since removed.
        if campaign.pack not in self._past_packs:
            self._past_packs = {campaign.pack: self._read_past_packs()}
        names = (past.name_of(kind, entry) for past in self._past_packs[campaign.pack])
        return next(filter(None, names), None)

    def _bearer(self, name: str, campaign: Campaign, viewed: int) -> Bearer | None:
        """A message holds only the name, so of namesakes the likeliest is taken."""
        if campaign.fighters is not self._indexed:
            self._indexed, self._namesakes = campaign.fighters, {}
            for fighter in campaign.fighters:
                self._namesakes.setdefault(fighter.name, []).append(fighter)
        if namesakes := self._namesakes.get(name):
            likeliest = max(namesakes, key=lambda one: _likelihood(one, viewed))
            return Bearer(name, name, True, likeliest.gender, likeliest.cases)
        is_warband = any(band.name == name for band in campaign.warbands)
        return Bearer(name, name, is_fighter=False) if is_warband else None


def _likelihood(fighter: Fighter, viewed: int) -> tuple[bool, ...]:
    return fighter.warband == viewed, not fighter.dead, bool(fighter.gender or fighter.cases)
