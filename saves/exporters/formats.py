"""Every kind of export by its name, for the command line and the app alike."""

from typing import NamedTuple

from data.words.voice import Voice
from domain.core.say import Refusal
from saves.exporters.markup import MARKUPS
from saves.exporters.writing import file_name
from saves.play.session import Session

FORMATS = ("json", "csv", "excel-csv", "md", "bbcode", "html", "chronicle", "bulletin")
WITH_MARKUP = ("md", "bbcode", "chronicle", "bulletin")
WORKBOOK = "xlsx"  # Not a text: see `workbook`.
SITE = "site"  # Not one text but a folder: see `site` and `site_folder`.


class Export(NamedTuple):
    text: str
    file_name: str
    messages: tuple[str, ...] = ()  # The same text in parts, for Discord.


class Workbook(NamedTuple):
    content: bytes
    file_name: str


def workbook(session: Session, language: str, warband: int = 0) -> Workbook:
    from saves.exporters.xlsx_roster import xlsx_roster

    campaign, voice = session.campaign, Voice(language, session.name_of)
    ids = [warband] if warband else [band.id for band in campaign.warbands]
    name = campaign.warband(warband).name if warband else campaign.name
    return Workbook(xlsx_roster(campaign, session.rules, ids, voice), file_name(name, ".xlsx"))


def export(
    session: Session, kind: str, language: str, warband: int = 0, markup: str = ""
) -> Export:
    """Of one warband, or of them all. Each exporter is imported only when it is wanted."""
    campaign, rules, voice = session.campaign, session.rules, Voice(language, session.name_of)
    bands = [campaign.warband(warband)] if warband else list(campaign.warbands)
    name = bands[0].name if warband else campaign.name
    if kind == "json":
        if session.is_remote and not warband:
            raise Refusal("seats.no_seed")
        from saves.archives.writing import write_archive

        return Export(write_archive(session.path, warband), file_name(name, ".json"))
    if kind in ("csv", "excel-csv"):
        from saves.exporters.csv_roster import csv_roster, excel_roster

        write, ids = csv_roster if kind == "csv" else excel_roster, [band.id for band in bands]
        return Export(write(campaign, rules, ids, voice), file_name(name, ".csv"))
    if kind == "html":
        from saves.exporters.cards import cards

        return Export(cards(campaign, rules, bands, voice), file_name(name, ".html"))
    style = MARKUPS[markup or (kind if kind in MARKUPS else "md")]
    if kind == "chronicle":
        from saves.exporters.chronicle import chronicle

        text = chronicle(session, voice, style, warband)
        name = voice("exports.chronicle", name=name)
    elif kind == "bulletin":
        from saves.exporters.bulletin import bulletin

        text = bulletin(session, voice, style, warband)
        name = voice("news.title.file", name=name)
    else:
        from saves.exporters.roster import roster

        text = roster(campaign, rules, bands, voice, style)
    return Export(text, file_name(name, style.suffix), style.messages(text))
