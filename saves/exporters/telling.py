"""Sentences and tables that the chronicle, the bulletin and the site share."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple

from data.words.voice import Voice
from domain.core.say import Say, say, term
from domain.league.records import name_of, verdict
from domain.state.campaign import Campaign, Season, Standing
from domain.state.record import BattleRecord
from saves.exporters.markup import Markup

COLUMNS = ("played", "won", "drawn", "lost", "byes", "points", "between", "opponents", "margin")


def result(campaign: Campaign, record: BattleRecord) -> Say:
    """Who beat whom, as the record has it now."""
    named = [side for side in record.sides if name_of(campaign, side)]
    named.sort(key=lambda side: side.outcome != "won")
    names, outcomes = [name_of(campaign, one) for one in named], [one.outcome for one in named]
    if record.kind == "forfeit" and names:
        return say("news.forfeits", a=names[0])
    if outcomes in (["won", "lost"], ["drawn", "drawn"]):
        return say(f"news.two.{outcomes[0]}", a=names[0], b=names[1])
    if len(named) == 1 and outcomes[0]:
        return say(f"news.one.{outcomes[0]}", a=names[0])
    return say("news.sides", sides=verdict(campaign, named))


def setting(record: BattleRecord) -> tuple[Say, ...]:
    return (
        *([say("news.round", round=record.round)] if record.round else []),
        *([term("districts", record.district)] if record.district else []),
        *([term("missions", record.mission)] if record.mission else []),
        *([say("league.at_table")] if record.kind == "table" else []),
    )


def champion(season: Season) -> Say:
    names = tuple(row.name for row in season.champions)
    if not names:
        return say("season.closing", season=season.number)
    return say("season.shared" if names[1:] else "season.ends", season=season.number, names=names)


def honours(season: Season) -> Iterator[tuple[Say, list[Say]]]:
    kinds = {
        "kills": season.most_kills,
        "experience": season.most_experienced,
        "fallen": season.fallen,
    }
    for kind, honoured in kinds.items():
        told = [
            say(f"season.honoured.{kind}", name=name, warband=band, count=figure)
            for name, band, figure in map(astuple, honoured)
        ]
        if told:
            yield say(f"season.honours.{kind}"), told


def columns_of(rows: Sequence[Standing]) -> list[str]:
    return [one for one in (*COLUMNS, "rating") if one != "byes" or any(row.byes for row in rows)]


def figure(row: Standing, column: str) -> str:
    value = getattr(row, column)
    return f"{value:+}" if value and column == "margin" else str(value)


def table(rows: Sequence[Standing], voice: Voice, markup: Markup) -> Iterator[str]:
    """The standings with their tie-breaks, narrow enough for a chat."""
    columns = columns_of(rows)
    headings = ["", voice("season.column.warband"), *(voice(f"news.column.{c}") for c in columns)]
    cells = [[str(row.place), row.name, *(figure(row, one) for one in columns)] for row in rows]
    yield markup.table(headings, cells)
    yield markup.escape(voice("news.tie_breaks"))
