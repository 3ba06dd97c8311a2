"""A newcomer's key takes the seat of the warband that he has founded."""

from pathlib import Path

from domain.state.campaign import Campaign
from saves.hosting.guests import Guest, GuestList


def seated(save: Path, newcomer: Guest, campaign: Campaign, founded: str) -> Guest | None:
    """`founded` is the save's note of his warband, which is wiped only once the list has it."""
    guests = GuestList(save)
    known = guests.guest(newcomer.fingerprint)
    if known and known.role != "newcomer":
        return known
    if any(str(band.id) == founded for band in campaign.warbands):
        return guests.seat(newcomer.fingerprint, int(founded))
    return None
