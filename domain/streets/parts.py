"""The parts of the town, each of which the referee can switch on or off."""

from domain.core.say import Refusal, say
from domain.state.campaign import Campaign

PARTS = ("districts", "captives", "errands", "surgeon", "upkeep", "events", "finale")
DISTRICTS, CAPTIVES, ERRANDS, SURGEON, UPKEEP, EVENTS, FINALE = PARTS


def require(campaign: Campaign, part: str) -> None:
    if part not in campaign.town:
        raise Refusal("streets.no.part", part=say(f"streets.part.{part}"))
