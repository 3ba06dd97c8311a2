"""What a page of the site is made of. All of it is plain text, which the template escapes."""

from collections.abc import Sequence
from typing import NamedTuple

from data.words.voice import Voice
from domain.core.say import Arg, printable
from domain.league.records import name_of
from domain.state.banners import Banner, banner_of
from domain.state.record import BattleRecord, Party
from domain.streets.story import known_as
from saves.exporters.annals import Annals


class Text(NamedTuple):
    text: str
    href: str = ""
    style: str = ""
    banner: Banner | None = None


Cell = Sequence[Text]


class Section(NamedTuple):
    """A table, a list or a row of figures, under a title. An empty one is left out."""

    title: str
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[Cell]] = ()
    items: Sequence[Cell] = ()
    figures: Sequence[tuple[str, str]] = ()
    note: str = ""
    style: str = ""


class Page(NamedTuple):
    file: str
    tab: str  # The file of the list that it belongs to.
    title: str
    lead: Cell
    sections: Sequence[Section]
    banner: Banner | None = None


class Pen:
    """Words and links. Files are named by ids, so no name reaches a path and a link outlasts it."""

    def __init__(self, annals: Annals, voice: Voice) -> None:
        self.annals, self.voice = annals, voice
        self.campaign, self.rules = annals.campaign, annals.rules
        self.bands = {band.id: band for band in self.campaign.warbands}
        self.fighters = {one.id: one for one in self.campaign.fighters}
        self.names = {s.warband: s.name for one in annals.records for s in one.sides if s.warband}

    def text(self, value: Arg, style: str = "", href: str = "") -> Text:
        return Text(printable(self.voice.value(value)), href, style)

    def cells(self, *values: Arg) -> list[Cell]:
        return [[self.text(value)] for value in values]

    def headings(self, *ids: str) -> list[str]:
        return [self.voice(one) for one in ids]

    def warband(self, warband: int, name: str = "") -> Text:
        if warband in self.bands:
            link = self.text(name or self.bands[warband].name, href=f"warband-{warband}.html")
            return link._replace(banner=banner_of(self.campaign, warband))
        return self.text(name or self.names.get(warband, "?"))

    def fighter(self, fighter: int, name: str = "") -> Text:
        if one := self.fighters.get(fighter):
            return self.text(known_as(one), "dead" * one.dead, f"fighter-{fighter}.html")
        return self.text(name)

    def battle(self, record: BattleRecord, label: Arg = "", style: str = "") -> Text:
        label = label or self.voice("exports.battle", battle=record.id)
        return self.text(label, f"{style} whole".strip(), f"battle-{record.id}.html")

    def outcome(self, side: Party | None) -> list[Text]:
        if side is None or side.outcome is None:
            return []
        return [Text(self.voice(f"camp.outcome.{side.outcome}"), style=f"tag {side.outcome}")]

    def side(self, side: Party) -> Text:
        name = name_of(self.campaign, side) or self.voice("news.site.stranger")
        return self.warband(side.warband, name)

    def sides(self, sides: Sequence[Party]) -> list[Text]:
        """Each on a line of its own, with its outcome."""
        lines = ([BREAK, self.side(side), *self.outcome(side)] for side in sides)
        return [part for line in lines for part in line][1:]


BREAK = Text("", style="break")
