"""The site's page of the town: who holds each district, its battles, and the captives."""

from domain.core.say import say, term
from domain.streets.districts import fought_over, holders
from domain.streets.parts import DISTRICTS
from saves.exporters.site_folder import TOWN
from saves.exporters.site_parts import BREAK, Cell, Page, Pen, Section


def town_page(pen: Pen) -> Page:
    return Page(TOWN, TOWN, pen.voice("town_news.town"), [], [_districts(pen), _captives(pen)])


def _districts(pen: Pen) -> Section:
    campaign, held = pen.campaign, holders(pen.campaign)
    districts = pen.rules.pack.districts if DISTRICTS in campaign.town else {}
    rows: list[list[Cell]] = [
        [
            [
                pen.text(term("districts", key)),
                BREAK,
                pen.text(say("town_news.yields", n=one.coins), "dim"),
            ],
            [pen.warband(held[key]) if key in held else pen.text(say("town_news.nobody"), "dim")],
            [part for r in fought_over(campaign, key) for part in (BREAK, pen.battle(r))][1:],
        ]
        for key, one in districts.items()
    ]
    columns = ("town_text.column.district", "town_text.column.holder", "news.site.battles")
    return Section(pen.voice("streets.part.districts"), pen.headings(*columns), rows, style="games")


def _captives(pen: Pen) -> Section:
    rows: list[list[Cell]] = [
        [
            [pen.fighter(one.id), BREAK, pen.warband(one.warband)._replace(style="dim")],
            [pen.warband(one.held_by)],
            *pen.cells(one.ransom),
        ]
        for one in pen.campaign.fighters
        if one.held_by and not one.dead
    ]
    headings = pen.headings("exports.name", "town_news.captor", "town_news.ransom")
    return Section(pen.voice("streets.part.captives"), headings, rows, style="games")
