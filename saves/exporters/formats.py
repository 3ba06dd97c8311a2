"""Every kind of export by its name, for the command line and the app alike."""

from typing import NamedTuple

from data.words.voice import Voice
from domain.core.say import Refusal
from saves.exporters.markup import MARKUPS
from saves.exporters.writing import file_name
from saves.play.session import Session

FORMATS = ("json", "csv", "md", "bbcode", "html", "chronicle")


class Export(NamedTuple):
    text: str
    file_name: str


def export(
    session: Session, kind: str, language: str, warband: int = 0, markup: str = "md"
) -> Export:
    """Of one warband, or of them all. Each exporter is imported only when it is wanted."""
    campaign, rules, voice = session.campaign, session.rules, Voice(language, session.name_of)
    bands = [campaign.warband(warband)] if warband else list(campaign.warbands)
    name = bands[0].name if warband else campaign.name
    if kind == "json":
        if session.seat and not warband:
            raise Refusal("seats.no_seed")
        from saves.archives.writing import write_archive

        return Export(write_archive(session.path, warband), file_name(name, ".json"))
    if kind == "csv":
        from saves.exporters.csv_roster import csv_roster

        ids = [band.id for band in bands]
        return Export(csv_roster(campaign, rules, ids, voice), file_name(name, ".csv"))
    if kind == "html":
        from saves.exporters.cards import cards

        return Export(cards(campaign, rules, bands, voice), file_name(name, ".html"))
    if kind == "chronicle":
        from saves.exporters.chronicle import chronicle

        text = chronicle(session, voice, MARKUPS[markup], warband)
        title = voice("exports.chronicle", name=name)
        return Export(text, file_name(title, MARKUPS[markup].suffix))
    from saves.exporters.roster import roster

    text = roster(campaign, rules, bands, voice, MARKUPS[kind])
    return Export(text, file_name(name, MARKUPS[kind].suffix))
