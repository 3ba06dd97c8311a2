"""The site's pages of seasons: the table, the cross table, the rounds and the honours."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from domain.core.say import say, term
from domain.league.records import enemies_of
from domain.league.rounds import games, rounds_of
from domain.league.season import season_so_far
from domain.state.campaign import Season, Standing
from saves.exporters import telling
from saves.exporters.site_folder import INDEX
from saves.exporters.site_parts import BREAK, Cell, Page, Pen, Section, Text


def season_pages(pen: Pen) -> Iterator[Page]:
    now = season_so_far(pen.campaign, pen.rules)
    past = [
        [pen.text(telling.champion(one), href=f"season-{one.number}.html")]
        for one in reversed(pen.campaign.seasons)
    ]
    sections = [*_season(pen, now), Section(pen.voice("news.site.past"), items=past)]
    yield Page(INDEX, INDEX, pen.voice("season.name", season=now.number), [], sections)
    for one in pen.campaign.seasons:
        title, lead = pen.voice("season.name", season=one.number), pen.text(telling.champion(one))
        yield Page(f"season-{one.number}.html", INDEX, title, [lead], list(_season(pen, one)))


def _season(pen: Pen, season: Season) -> Iterator[Section]:
    yield _table(pen, season.standings)
    yield _cross_table(pen, season)
    yield from _rounds(pen, season.number)
    for title, honoured in telling.honours(season):
        yield Section(pen.voice(title), items=pen.cells(*honoured))


def _placed(pen: Pen, number: int, row: Standing) -> Cell:
    return [Text(str(number), style="place"), pen.warband(row.warband, row.name)]


def _table(pen: Pen, rows: Sequence[Standing]) -> Section:
    # Points come first, so that a phone shows them without scrolling.
    columns = sorted(telling.columns_of(rows), key=lambda one: one != "points")
    return Section(
        pen.voice("season.section.standings"),
        pen.headings("season.column.warband", *(f"news.column.{one}" for one in columns)),
        [
            [_placed(pen, row.place, row), *pen.cells(*(telling.figure(row, c) for c in columns))]
            for row in rows
        ],
        note=pen.voice("news.tie_breaks"),
        style="figures standings",
    )


def _cross_table(pen: Pen, season: Season) -> Section:
    met: dict[tuple[int, int], list[Text]] = defaultdict(list)
    for record in (one.record for one in pen.annals.chapters.values()):
        for side in record.sides if record.season == season.number else ():
            for enemy in enemies_of(record.sides, side, record.allies):
                if side.warband and enemy.warband and side.outcome:
                    mark = pen.battle(
                        record, say(f"news.column.{side.outcome}"), f"tag {side.outcome}"
                    )
                    met[side.warband, enemy.warband].append(mark)
    table = season.standings if met else ()
    met |= {(row.warband, row.warband): [Text("\u00d7", style="dim")] for row in table}
    return Section(
        pen.voice("news.site.cross"),
        [pen.voice("season.column.warband"), *(str(n + 1) for n in range(len(table)))],
        [
            [_placed(pen, number, row), *(met[row.warband, other.warband] for other in table)]
            for number, row in enumerate(table, 1)
        ],
        style="figures",
    )


def _rounds(pen: Pen, season: int) -> Iterator[Section]:
    fixtures = list(games(pen.campaign, season))
    for one in reversed(rounds_of(pen.campaign, season)):
        rows: list[list[Cell]] = []
        for game in (game for game in fixtures if game.round is one):
            record = game.record if game.state == "played" else None
            a, b = map(pen.warband, game.pairing.warbands)
            mission = record.mission if record else game.pairing.mission
            state = (
                pen.battle(record) if record else pen.text(say(f"news.game.{game.state}"), "dim")
            )
            sides = pen.sides(record.sides) if record else [a, BREAK, b]
            where = [pen.text(mission and term("missions", mission))]
            if district := record.district if record else game.pairing.district:
                where += [BREAK, pen.text(term("districts", district), "dim")]
            rows.append([sides, where, [state]])
        if one.bye:
            rows.append([[pen.warband(one.bye)], [], [pen.text(say("news.game.bye"), "dim")]])
        headings = pen.headings("news.site.sides", "season.column.mission", "season.column.outcome")
        title = "town_news.finale" if one.method == "finale" else "news.site.round"
        yield Section(pen.voice(title, round=one.number), headings, rows, style="games")
