"""A battle's report as a TOML file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from data.reading.faults import item, located, one_of, parse_toml, validated
from domain.core.say import BadInput, Refusal, fold, say
from domain.league.line_ups import LineUp, line_up
from domain.league.names import fitting, warband_named
from domain.league.records import OPPOSITE
from domain.orders.reports import MOST_SIDES, checked
from domain.orders.warbands import MOST_COINS
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Fate
from domain.state.campaign import Campaign, Warband
from domain.state.entry import Entry
from domain.state.fighter import Fighter, clean_name
from domain.state.pack import OUTCOMES
from domain.state.record import STRANGER, BattleRecord, Party
from domain.streets.parts import DISTRICTS
from domain.typed_orders.words import quoted

ABSENT = "absent"
MOST_DEEDS = 999
_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
_Deeds = Annotated[int, Field(ge=0, le=MOST_DEEDS)]
_Coins = Annotated[int, Field(ge=0, le=MOST_COINS)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Fate(_Table):
    ended: str | None = None
    kills: _Deeds | None = None
    objective_xp: _Deeds | None = None


class _Fates(_Table):
    fighters: dict[str, _Fate]


class _Side(_Table):
    warband: str | None = None
    stranger: str | None = None
    outcome: str | None = None
    rating: _Coins = 0
    loot: _Coins = 0
    fighters: dict[str, _Fate] = {}


class _Report(_Table):
    mission: str = ""
    district: str | None = None
    allies: bool = False
    sides: Annotated[list[_Side], Field(min_length=2, max_length=MOST_SIDES)]


class Reported(NamedTuple):
    sides: tuple[Party, ...]
    mission: str
    allies: bool
    district: str | None = None  # None, if the report does not say.


def read_report(
    text: str, campaign: Campaign, rules: Rules, amending: BattleRecord | None = None
) -> Reported:
    """Raises `BadInput`, with the place of the first fault."""
    report = validated(TypeAdapter(_Report), parse_toml(_unpasted(text)))
    with located("mission"):
        mission = report.mission and mission_named(rules, report.mission)
    with located("district"):
        district = report.district and district_named(campaign, rules, report.district)
    sides = []
    for index, side in enumerate(report.sides):
        with located(item("sides", index, side.warband or side.stranger)):
            sides.append(_party(side, campaign, rules, amending))
    if len(sides) == 2:  # A lone stranger's outcome goes without saying.
        for index, other in enumerate(sides[::-1]):
            if other.outcome and not sides[index].outcome:
                sides[index] = replace(sides[index], outcome=OPPOSITE[other.outcome])
    for index, party in enumerate(sides):
        with located(item("sides", index, party.name)):
            if not party.outcome:
                raise BadInput("files.missing_key", key="outcome")
    with located("sides"):
        try:
            return Reported(
                checked(campaign, rules, sides, mission, report.allies),
                mission,
                report.allies,
                district,
            )
        except Refusal as refused:
            raise BadInput(refused.why.id, **refused.why.args) from None


def read_fates(text: str, campaign: Campaign, rules: Rules, side: Party) -> tuple[Fate, ...]:
    """Corrections to one side of a report. What they leave out stays as it was reported."""
    written = validated(TypeAdapter(_Fates), parse_toml(_unpasted(text))).fighters
    could = line_up(campaign, side.warband).could
    return _fates(written, campaign, rules, side.warband, LineUp(could, ()), side.fates)


def mission_named(rules: Rules, word: str) -> str:
    return _named(rules.pack.missions, word)


def district_named(campaign: Campaign, rules: Rules, word: str) -> str:
    if DISTRICTS not in campaign.town:
        raise BadInput("streets.no.part", part=say(f"streets.part.{DISTRICTS}"))
    return _named(rules.pack.districts, word)


def _named(entries: Mapping[str, Entry], word: str) -> str:
    """By its id, or its name in either language."""
    for key, entry in entries.items():
        if fold(word) in map(fold, (key, entry.name.en, entry.name.in_language("ru"))):
            return key
    return one_of(word, entries)


def _unpasted(text: str) -> str:
    """A report copied from a chat has its code fence, and spaces that do not break."""
    return _FENCE.sub("", text.replace("\N{NO-BREAK SPACE}", " "))


def _party(side: _Side, campaign: Campaign, rules: Rules, amending: BattleRecord | None) -> Party:
    if (side.warband is None) == (side.stranger is None):
        raise BadInput("commands.file.whose_side")
    outcome = None
    if side.outcome is not None:
        with located("outcome"):
            word = one_of(fold(side.outcome), OUTCOMES)
        outcome = next(one for one in OUTCOMES if one == word)
    if side.warband is None:
        if side.loot or side.fighters:
            raise BadInput("commands.file.stranger_has_none")
        name = clean_name(side.stranger) if side.stranger else ""
        return Party(STRANGER, outcome, name=name, rating=side.rating)
    if side.rating:
        raise BadInput("commands.file.own_rating")
    with located("warband"):
        band = warband_named(_with_the_gone(campaign, amending), side.warband)
    if outcome is None:
        raise BadInput("files.missing_key", key="outcome")
    who = line_up(campaign, band.id, amending)
    fates = _fates(side.fighters, campaign, rules, band.id, who, who.gone)
    if who.could and not fates:
        raise BadInput("camp.nobody_fought")
    return Party(band.id, outcome, fates, side.loot, band.name)


def _with_the_gone(campaign: Campaign, record: BattleRecord | None) -> Campaign:
    """A side that has been disbanded since can still be named."""
    known = {STRANGER, *(band.id for band in campaign.warbands)}
    sides = record.sides if record else ()
    gone = (Warband(id=one.warband, name=one.name) for one in sides if one.warband not in known)
    return replace(campaign, warbands=(*campaign.warbands, *gone))


def _fates(
    written: dict[str, _Fate],
    campaign: Campaign,
    rules: Rules,
    warband: int,
    who: LineUp,
    given: Sequence[Fate],
) -> tuple[Fate, ...]:
    def standing(fighter: Fighter) -> Fate:
        return Fate(fighter.id, rules.careers.endings_of(fighter)[0])

    fates = {one.id: standing(one) for one in who.usual} | {one.fighter: one for one in given}
    everyone = [one for one in campaign.fighters if one.warband == warband]
    named = set()
    for name, fate in written.items():
        with located(f"fighters: {quoted(name)}"):
            fighter = _fighter_named(name, everyone, who.could)
            if fighter.id in named:
                raise BadInput("camp.listed_twice", name=fighter.name)
            named.add(fighter.id)
            was = fates.pop(fighter.id, standing(fighter))
            ended = was.ended if fate.ended is None else fold(fate.ended)
            with located("ended"):
                one_of(
                    ended, dict.fromkeys([*rules.careers.endings_of(fighter), was.ended, ABSENT])
                )
            if ended == ABSENT:
                if fate.kills or fate.objective_xp:
                    raise BadInput("commands.file.absent_deeds", name=fighter.name)
                continue
            if fighter not in who.could:
                why = "dead" if fighter.dead else "recovering"
                told = "league.no.not_there" if who.is_past else f"commands.file.{why}"
                raise BadInput(told, name=fighter.name)
            kills = was.kills if fate.kills is None else fate.kills
            objective = was.objective_xp if fate.objective_xp is None else fate.objective_xp
            fates[fighter.id] = Fate(fighter.id, ended, kills, objective)
    return tuple(fates[fighter] for fighter in sorted(fates))


def _fighter_named(name: str, everyone: list[Fighter], could: Sequence[Fighter]) -> Fighter:
    """`#17` tells namesakes apart. Of several who fit, those who could have fought are meant."""
    found = [one for one in everyone if name == f"#{one.id}"] or fitting(everyone, name)
    found = [one for one in found if one in could] or found
    if len(found) == 1:
        return found[0]
    names = tuple(
        f"{one.name} (#{one.id})" if len(fitting(found, one.name)) > 1 else one.name
        for one in found or could
    )
    told = "seats.several" if found else "commands.file.no_fighter"
    raise BadInput(told, name=quoted(name), names=names or "-")
