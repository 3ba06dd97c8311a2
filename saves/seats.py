"""A seat: one player's place at a shared campaign, from which he plays one warband."""

from domain.campaign import Campaign
from domain.say import BadInput


def find(campaign: Campaign, name: str) -> int:
    """The warband of this name, in any case, or the only one whose name begins so."""
    wanted = " ".join(name.split()).casefold()
    begun = [one for one in campaign.warbands if wanted and one.name.casefold().startswith(wanted)]
    found = [one for one in begun if one.name.casefold() == wanted] or begun
    if len(found) == 1:
        return found[0].id
    names = ", ".join(one.name for one in found or campaign.warbands) or "-"
    raise BadInput("seats.several" if found else "seats.unknown", name=name, names=names)
