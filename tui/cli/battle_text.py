"""A battle's record as JSON, as lines to read, and as a report that can be edited."""

import json
import re
from collections.abc import Iterator, Sequence

from data.words.voice import Voice
from domain.core.say import say, term
from domain.league.line_ups import line_up
from domain.league.names import fitting
from domain.league.records import as_reported, name_of, state_of, verdict
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Fate
from domain.state.campaign import Campaign
from domain.state.record import BattleRecord, Party
from domain.streets.parts import DISTRICTS
from tui.cli.columns import columns


def summary(campaign: Campaign, record: BattleRecord) -> dict[str, object]:
    return {
        "id": record.id,
        "state": state_of(campaign, record),
        "mission": record.mission or None,
        **({"district": record.district or None} if campaign.town else {}),
        "round": record.round or None,
        "sides": [
            {"warband": name_of(campaign, one), "outcome": one.outcome, "confirmed": one.confirmed}
            for one in record.sides
        ],
    }


def listing(voice: Voice, campaign: Campaign, records: Sequence[BattleRecord]) -> list[str]:
    headings = [voice(f"commands.column.{one}") for one in ("id", "state", "round", "mission")]
    rows = [
        [
            str(one.id),
            voice(f"league.state.{state_of(campaign, one)}"),
            str(one.round or ""),
            voice(term("missions", one.mission)) if one.mission else "",
            voice.value(verdict(campaign, one.sides)),
        ]
        for one in records
    ]
    return columns([[*headings, voice("commands.column.sides")], *rows])


def heading(voice: Voice, campaign: Campaign, record: BattleRecord) -> str:
    return voice(
        "commands.battle.heading",
        battle=record.id,
        state=say(f"league.state.{state_of(campaign, record)}"),
        sides=verdict(campaign, record.sides),
    )


def details(voice: Voice, campaign: Campaign, rules: Rules, record: BattleRecord) -> Iterator[str]:
    yield heading(voice, campaign, record)
    if record.mission:
        yield voice("commands.battle.mission", mission=term("missions", record.mission))
    if record.district:
        yield voice("town_text.district", district=term("districts", record.district))
    if record.round:
        yield voice("commands.round.title", round=record.round)
    if record.reason:
        yield voice("league.because", reason=record.reason).strip()
    if record.is_open:
        silent = tuple(name_of(campaign, one) for one in record.sides if not one.confirmed)
        yield from [voice("commands.battle.unconfirmed", names=silent)] if silent else ()
    names = {one.id: one.name for one in campaign.fighters}
    for side in (one for one in as_reported(campaign, record) if one.fates):
        yield ""
        yield voice("commands.battle.side", warband=name_of(campaign, side), loot=side.loot)
        headings = [
            voice("cli.show.name"),
            voice("corrections.ended"),
            voice(rules.careers.kills_name),
            voice("commands.column.objective"),
        ]
        rows = [
            (
                names.get(one.fighter, "?"),
                rules.careers.endings[one.ended],
                one.kills,
                one.objective_xp,
            )
            for one in side.fates
        ]
        yield from columns([headings, *([voice.value(part) for part in row] for row in rows)])


def as_toml(campaign: Campaign, record: BattleRecord) -> str:
    """Everyone is written out, so that given back unchanged it amends nothing."""
    lines = [f"mission = {_string(record.mission)}"]
    if record.district and DISTRICTS in campaign.town:
        lines.append(f"district = {_string(record.district)}")
    lines += ["allies = true"] if record.allies else []
    for side in as_reported(campaign, record):
        lines += ["", "[[sides]]", *_side_lines(campaign, record, side)]
    return "\n".join([*lines, ""])


def _side_lines(campaign: Campaign, record: BattleRecord, side: Party) -> Iterator[str]:
    yield f"{'warband' if side.warband else 'stranger'} = {_string(name_of(campaign, side))}"
    yield f'outcome = "{side.outcome}"'
    if not side.warband:
        yield f"rating = {side.rating}"
        return
    yield f"loot = {side.loot}"
    could = line_up(campaign, side.warband, record).could
    fates = {fate.fighter: fate for fate in side.fates}
    yield from ("", "[sides.fighters]") if could else ()
    for one in could:
        is_namesake = len(fitting(could, one.name)) > 1
        key = f"#{one.id}" if is_namesake else one.name
        line = f"{key if re.fullmatch('[A-Za-z]+', key) else _string(key)} = "
        yield line + _fate(fates.get(one.id)) + (f"  # {one.name}" if is_namesake else "")


def _fate(fate: Fate | None) -> str:
    if fate is None:
        return '{ ended = "absent" }'
    return f'{{ ended = "{fate.ended}", kills = {fate.kills}, objective_xp = {fate.objective_xp} }}'


def _string(text: str) -> str:
    """TOML's basic strings have JSON's escapes."""
    return json.dumps(text, ensure_ascii=False)
