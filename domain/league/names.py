"""Which warband or fighter a typed name means."""

import re
from collections.abc import Iterable
from typing import TypeVar

from domain.core.say import BadInput, fold
from domain.state.campaign import Campaign, Warband
from domain.state.fighter import Fighter

Named = TypeVar("Named", Warband, Fighter)


def fitting(among: Iterable[Named], name: str, *, front_first: bool = False) -> list[Named]:
    """Those called just so or, failing that, those with a word that begins so.

    With `front_first` the beginning of a whole name beats that of a later word. That is for
    `--as` and `--warband`, so that what scripts already pass to them means what it did.
    """
    if not (wanted := fold(name)):
        return []
    names = [(one, fold(one.name)) for one in among]
    word = re.compile(rf"(?<![\w'’]){re.escape(wanted)}|(?<=\s['’]){re.escape(wanted)}")
    exact = [one for one, own in names if own == wanted]
    begun = [one for one, own in names if front_first and own.startswith(wanted)]
    return exact or begun or [one for one, own in names if word.search(own)]


def warband_named(campaign: Campaign, name: str, *, front_first: bool = False) -> Warband:
    found = fitting(campaign.warbands, name, front_first=front_first)
    if len(found) == 1:
        return found[0]
    names = ", ".join(one.name for one in found or campaign.warbands) or "-"
    raise BadInput("seats.several" if found else "seats.unknown", name=name, names=names)


def fighter_named(campaign: Campaign, name: str, warband: int = 0) -> Fighter:
    """One of the living: of that warband, or of any."""
    living = [one for one in campaign.fighters if not one.dead and warband in (0, one.warband)]
    found = fitting(living, name)
    if len(found) == 1:
        return found[0]
    if not found:
        raise BadInput("advances.unknown_fighter", name=name)
    names = tuple(f"{one.name} ({campaign.warband(one.warband).name})" for one in found)
    raise BadInput("advances.several_fighters", name=name, names=names)
