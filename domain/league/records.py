"""Finding a battle's record, and entering a new one.

Format 1 had no records. Its battles are read from their results, and stored once they change.
"""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from domain.core.say import Refusal, Say, say
from domain.state.aftermath import Aftermath
from domain.state.campaign import Campaign, Result
from domain.state.pack import Outcome
from domain.state.record import STRANGER, BattleRecord, Kind, Party

ELSEWHERE = 0  # The season of a result from another campaign, which no table counts.
OPPOSITE: dict[Outcome, Outcome] = {"won": "lost", "drawn": "drawn", "lost": "won"}
State = Literal["proposed", "disputed", "live", "aftermath", "done", "void"]


def all_records(campaign: Campaign) -> list[BattleRecord]:
    """Oldest first."""
    stored = {record.id for record in campaign.records}
    return sorted([*campaign.records, *_unrecorded(campaign, stored)], key=lambda one: one.id)


def stored_record(campaign: Campaign, battle: int) -> BattleRecord | None:
    at = bisect_left(campaign.records, battle, key=lambda one: one.id)
    return next((one for one in campaign.records[at : at + 1] if one.id == battle), None)


def record_of(campaign: Campaign, battle: int) -> BattleRecord:
    found = stored_record(campaign, battle)
    found = found or next((one for one in all_records(campaign) if one.id == battle), None)
    if found is None:
        raise Refusal("league.no.battle", battle=battle)
    return found


def state_of(campaign: Campaign, record: BattleRecord) -> State:
    """L1."""
    if record.stage != "decided":
        return record.stage
    owed = (band.aftermath.battle for band in campaign.warbands if band.aftermath)
    return "aftermath" if record.id in owed else "done"


def result_of(campaign: Campaign, battle: int, warband: int) -> Result | None:
    own = (one for one in reversed(campaign.results) if one.warband == warband)
    return next((one for one in own if one.battle == battle and one.season != ELSEWHERE), None)


def account_of(campaign: Campaign, battle: int, warband: int) -> Aftermath | None:
    """The side's aftermath, open or closed. Format 1 kept none that was closed."""
    for band in campaign.warbands:
        if band.id == warband and band.aftermath and band.aftermath.battle == battle:
            return band.aftermath
    result = result_of(campaign, battle, warband)
    return campaign.accounts.get(result.id) if result else None


def as_reported(campaign: Campaign, record: BattleRecord) -> tuple[Party, ...]:
    """Its sides with their fates and loot, to be shown or amended."""

    def whole(side: Party) -> Party:
        after = account_of(campaign, record.id, side.warband) if side.warband else None
        return replace(side, fates=after.fates, loot=after.loot) if after else side

    return tuple(map(whole, record.sides)) if record.stage == "decided" else record.sides


def name_of(campaign: Campaign, side: Party) -> str:
    """As it is called now, if it is still there."""
    return next((band.name for band in campaign.warbands if band.id == side.warband), side.name)


def enemies_of(sides: Iterable[Party], own: Party, allies: bool) -> list[Party]:
    others = [side for side in sides if side is not own]
    return [side for side in others if not (allies and side.outcome == own.outcome)]


def verdict(campaign: Campaign, sides: Iterable[Party]) -> tuple[Say, ...]:
    """Each side with its outcome, if it has one."""
    return tuple(
        say("league.side", warband=name, outcome=say(f"camp.outcome.{side.outcome}"))
        if side.outcome
        else say("core.verbatim", text=name)
        for side, name in ((side, name_of(campaign, side)) for side in sides)
    )


def new_number(campaign: Campaign) -> tuple[Campaign, int]:
    number = campaign.latest_battle + 1
    return replace(campaign, last_battle=number), number


def dice_for(campaign: Campaign, warbands: Iterable[int]) -> str:
    """The name of a stream for their next battle.

    It has nothing of the battle's id, so neither others' battles nor an undo can change the dice.
    """
    return "+".join(f"{band}.{len(campaign.results_of(band))}" for band in warbands)


def _unrecorded(campaign: Campaign, stored: set[int]) -> Iterable[BattleRecord]:
    names = {band.id: band.name for band in campaign.warbands}
    lines: dict[int, list[tuple[int, Aftermath | Result]]] = {}
    for result in campaign.results:
        if result.battle not in stored and result.season != ELSEWHERE:
            lines.setdefault(result.battle, []).append((result.warband, result))
    for band in campaign.warbands:
        if band.aftermath and band.aftermath.battle not in stored:
            lines.setdefault(band.aftermath.battle, []).append((band.id, band.aftermath))
    for number, own in lines.items():
        sides = [Party(band, one.outcome, name=names.get(band, "")) for band, one in own]
        first = own[0][1]
        if len(own) == 1 and first.opponent:
            sides.append(Party(STRANGER, OPPOSITE[first.outcome], name=first.opponent))
        elsewhere: Kind = "forfeit" if isinstance(first, Result) and first.forfeit else "report"
        yield BattleRecord(
            id=number,
            stage="decided",
            kind="map" if first.mission else "table" if own[1:] else elsewhere,
            sides=tuple(sides),
            mission=first.mission,
            season=first.season if isinstance(first, Result) else campaign.season,
        )
    for battle in campaign.live_battles:
        if battle.number not in stored:
            yield BattleRecord(
                id=battle.number,
                stage="live",
                kind="table" if battle.is_at_table else "map",
                sides=tuple(
                    Party(STRANGER if side.is_bare else side.warband, name=side.name)
                    for side in battle.sides
                ),
                mission=battle.mission,
                season=campaign.season,
            )
