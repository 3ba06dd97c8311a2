"""What is said beside the town's map: a district's particulars, and who the warbands are."""

from typing import TYPE_CHECKING

from domain.core.dice import total
from domain.core.say import Say, say, term
from domain.league.records import name_of
from domain.league.rounds import in_the_league
from domain.state.record import BattleRecord
from domain.state.town_tables import District
from domain.streets.districts import chained, fought_over, held_by, holders, perk_lines, yields
from domain.streets.story import temper_of
from tui.screens.parts.card import packed
from tui.screens.shell.league_panels import flagged, form, sign
from tui.widgets.layout import Column, table
from tui.widgets.lines import Cell, Line, Span, clip, line, wrap
from tui.widgets.names import said, with_short_names
from tui.widgets.panels import slim_gauge

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_ROOM_FOR_ONE, _ROOM_FOR_FORM, _GAUGE = 20, 72, 14


def badge(desk: "Desk", warband: int) -> Span:
    return sign(desk.campaign, warband)


def named(desk: "Desk", warband: int, width: int = 24) -> Line:
    return clip(flagged(desk.campaign, warband), width + 2)


def temper(desk: "Desk", warband: int) -> str:
    if not desk.campaign.warband(warband).computer:
        return desk.app.voice("town_map.you") if warband == desk.warband else ""
    key = temper_of(desk.campaign, desk.rules.pack, warband)
    return desk.app.voice(term("tempers", key)).lower() if key else ""


def legend(desk: "Desk", width: int) -> list[Line]:
    """A wide one adds each warband's form, and a bar of its yield."""
    campaign, voice, pack = desk.campaign, desk.app.voice, desk.rules.pack
    held = {band.id: held_by(campaign, pack, band.id) for band in in_the_league(campaign)}
    coins = {band: total(yields(pack, own)) for band, own in held.items()}
    columns = [
        Column(voice("season.column.warband"), flex=True),
        Column(voice("town_map.column.temper"), flex=True),
        *(Column(voice(f"town_map.column.{one}"), align="right") for one in ("districts", "yield")),
        *([Column(), Column(voice("overview.form"))] if width >= _ROOM_FOR_FORM else ()),
    ]
    rows: list[list[Cell]] = []
    for band, own in held.items():
        figures = (
            Span(str(n), "figure") if n else Span("-", "dim") for n in (len(own), coins[band])
        )
        bar = slim_gauge(coins[band] / (max(coins.values()) or 1), _GAUGE, badge(desk, band).role)
        row: list[Cell] = [named(desk, band, 40), Span(temper(desk, band), "dim"), *figures, bar]
        rows.append([*row, form(desk, band, campaign.season)][: len(columns)])
    return table(columns, rows, width, gap=2)


def short_legend(desk: "Desk", width: int, height: int) -> list[Line]:
    """With tempers if they fit, and else with names as long as do. If need be, holders only."""
    bands = [band.id for band in in_the_league(desk.campaign)]
    if len(bands) > height * width // _ROOM_FOR_ONE:
        bands = sorted(set(holders(desk.campaign).values()))
    notes = [Span(f" ({one})" if (one := temper(desk, band)) else "", "dim") for band in bands]
    rows = packed([line(named(desk, b), n) for b, n in zip(bands, notes, strict=True)], width)
    for size in range(24, 5, -1):
        if len(rows) > height:
            rows = packed([named(desk, band, size) for band in bands], width)
    return rows[:height]


def heading(desk: "Desk", key: str) -> Line:
    voice, holder = desk.app.voice, holders(desk.campaign).get(key)
    name = Span(voice(term("districts", key)), "heading")
    return line(name, "  ", named(desk, holder) if holder else voice("town_map.unheld"))


def _boons(district: District) -> tuple[Say, ...]:
    recruit = say("town_map.recruit", who=term("profiles", district.recruit))
    return perk_lines(district.perks) + ((recruit,) if district.recruit else ())


def boon(desk: "Desk", key: str) -> str:
    return desk.app.voice.value(_boons(desk.rules.pack.districts[key]))


def _worth(desk: "Desk", key: str) -> list[Say]:
    pack, holder = desk.rules.pack, holders(desk.campaign).get(key, 0)
    district = pack.districts[key]
    is_chained = key in chained(pack, held_by(desk.campaign, pack, holder))
    told = "town_map.yields_chained" if is_chained else "town_map.yields"
    boons = _boons(district)
    worth = say(told, coins=district.coins, bonus=pack.town.chain_bonus)
    return [worth, say("town_map.boon", boons=boons)] if boons else [worth]


def _battle(desk: "Desk", record: BattleRecord) -> Say:
    campaign = desk.campaign
    when = say("town_map.when.battle", battle=record.id)
    if record.round:
        when = say("town_map.when.round", round=record.round)
    if record.season != campaign.season:
        when = say("town_map.when.season", season=record.season, when=when)
    won, rest = (
        tuple(
            name_of(campaign, side) or desk.app.voice("record.stranger")
            for side in record.sides
            if (side.outcome == "won") is has_won
        )
        for has_won in (True, False)
    )
    return say("town_map.won" if won else "town_map.drawn", when=when, warband=won, opponent=rest)


def _history(desk: "Desk", key: str) -> list[Say]:
    """The latest first."""
    campaign, records = desk.campaign, fought_over(desk.campaign, key)[::-1]
    told = [_battle(desk, record) for record in records]
    sides = (side for one in records if one.season == campaign.season for side in one.sides)
    if key not in holders(campaign) and any(one.warband and one.outcome == "won" for one in sides):
        told.insert(1, say("town_map.lost_since"))
    return told or [say("town_map.quiet")]


def _missions(desk: "Desk", key: str) -> Say:
    missions = desk.rules.pack.districts[key].missions
    return say("town_map.missions", missions=tuple(term("missions", one) for one in missions))


def _story(desk: "Desk", key: str, width: int) -> list[Line]:
    text = desk.rules.pack.districts[key].text.in_language(desk.app.voice.language)
    return wrap(Span(text, "dim"), width) if text else []


def in_brief(desk: "Desk", key: str, width: int, height: int) -> list[Line]:
    """The missions come last, and are the first to be left out; then the description."""
    voice = desk.app.voice
    worth = wrap(" ".join(map(voice, _worth(desk, key))), width)
    past = clip(" ".join(voice(with_short_names(one)) for one in _history(desk, key)), width)
    story = _story(desk, key, width)
    story = story if len(worth) + len(story) < height else []
    return [*story, *worth, past, clip(voice(_missions(desk, key)), width)][:height]


def in_full(desk: "Desk", key: str, width: int) -> list[Line]:
    voice, pack = desk.app.voice, desk.rules.pack
    holder = holders(desk.campaign).get(key)
    streets = tuple(term("districts", one) for one in pack.districts[key].streets)
    facts = [*_worth(desk, key), _missions(desk, key)]
    facts += [say("town_map.streets", districts=streets)] if streets else []
    held = line(voice("town_map.held_by"), " ", named(desk, holder, 40)) if holder else []
    return [
        *_story(desk, key, width),
        [],
        *wrap(held or voice("town_map.nobodys"), width, 2),
        *(row for fact in facts for row in said(voice, fact, width, indent=2)),
        [],
        *(row for one in _history(desk, key) for row in said(voice, one, width, indent=2)),
    ]
