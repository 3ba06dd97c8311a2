"""The campaign retold, battle by battle."""

from collections.abc import Callable, Iterator

from data.words.voice import Voice
from domain.core.table import Event
from domain.state.campaign import Campaign, Season
from saves.exporters import telling
from saves.exporters.annals import Annals, Chapter
from saves.exporters.markup import Markup
from saves.play.session import Session

# The parts of a chapter under their titles, here and on a battle's page of the site.
PARTS: dict[str, Callable[[Chapter], list[Event]]] = {
    "exports.fight": lambda chapter: chapter.fight,
    "exports.after": lambda chapter: [*chapter.harm, *chapter.camp],
    "town_news.in_town": lambda chapter: [*chapter.town, *chapter.risings],
}


def chronicle(session: Session, voice: Voice, markup: Markup, warband: int = 0) -> str:
    """With a warband, only the battles that it fought, and the seasons."""
    campaign, annals = session.campaign, Annals(session)
    name = campaign.warband(warband).name if warband else campaign.name
    blocks = [markup.heading(voice("exports.chronicle", name=name), 1)]
    for entry in annals.entries:
        if isinstance(entry, Season):
            blocks += _season(entry, voice, markup)
        elif isinstance(entry, Chapter):
            if warband in (0, *entry.record.warbands):
                blocks += _chapter(campaign, entry, voice, markup)
        elif warband in (0, entry.warband):
            blocks.append(markup.escape(voice(entry.say)))
    if not annals.chapters:
        blocks.append(markup.escape(voice("exports.no_battles")))
    return markup.document(blocks)


def lead(campaign: Campaign, chapter: Chapter, voice: Voice) -> str:
    told = [
        telling.result(campaign, chapter.record),
        *filter(None, [chapter.verdict, chapter.prize]),
    ]
    return " ".join([*map(voice, told), *[voice("news.amended")] * chapter.is_amended])


def _chapter(campaign: Campaign, chapter: Chapter, voice: Voice, markup: Markup) -> Iterator[str]:
    title = voice("exports.battle", battle=chapter.record.id)
    where = voice.value(telling.setting(chapter.record))
    yield markup.heading(f"{title}: {where}" if where else title, 2)
    yield markup.escape(lead(campaign, chapter, voice))
    for part, events_of in PARTS.items():
        if events := events_of(chapter):
            yield markup.bold(voice(part))
            yield markup.bullets(voice(event.say) for event in events)


def _season(season: Season, voice: Voice, markup: Markup) -> Iterator[str]:
    yield markup.heading(voice("season.name", season=season.number), 2)
    yield markup.escape(voice(telling.champion(season)))
    yield from telling.table(season.standings, voice, markup)
    for title, honoured in telling.honours(season):
        yield markup.bold(voice(title))
        yield markup.bullets(map(voice, honoured))
