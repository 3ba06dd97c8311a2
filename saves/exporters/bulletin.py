"""The last round's news, to be posted to the club. Each of `SECTIONS` tells one part of it."""

from collections.abc import Iterator

from data.words.voice import Voice
from domain.core.say import say
from domain.core.table import Event
from domain.league.records import account_of
from domain.league.season import standings
from saves.exporters import bulletin_town, telling
from saves.exporters.annals import Chapter, is_advance
from saves.exporters.edition import Edition, is_due, is_late
from saves.exporters.markup import Markup
from saves.play.session import Session


def _results(news: Edition) -> Iterator[str]:
    own = say("news.round", round=news.round.number) if news.round else None
    told = [
        news.noted(
            telling.result(news.campaign, one.record),
            (
                say("news.battle", battle=one.record.id),
                *(note for note in telling.setting(one.record) if note != own),
            ),
        )
        for one in news.battles
    ]
    if not told and not news.round:
        yield news.markup.escape(news.voice("news.nothing_yet"))
    title = say("news.results" if news.round else "news.latest")
    yield from news.listed(title, [*told, *news.bye(news.round)])


def _postponed(news: Edition) -> Iterator[str]:
    return news.listed(say("news.postponed"), news.fixtures(lambda game: is_late(news, game)))


def _fallen(news: Edition) -> Iterator[str]:
    dead = (
        death._replace(say=say("news.died", name=death.say.args["name"], battle=one.record.id))
        for one in news.battles
        for death in one.deaths.values()
    )
    return news.listed(say("season.honours.fallen"), news.signed(dead))


def _injured(news: Edition) -> Iterator[str]:
    def told(events: list[Event]) -> Iterator[Event]:
        for event in [one for one in events if "injury" in one.say.args][-1:]:
            name, injury = event.say.args["name"], event.say.args["injury"]
            yield event._replace(say=say("news.injured", name=name, injury=injury))

    def is_felt(chapter: Chapter, event: Event) -> bool:
        """A full recovery is no news. Format 1 kept no tolls to tell that by."""
        account = account_of(news.campaign, chapter.record.id, event.warband)
        toll = account.toll_of(event.fighters[0]) if account and account.dice else None
        return toll is None or bool(toll.scars or toll.misses)

    hurt = (
        event
        for one in news.battles
        for fighter, events in one.injuries.items()
        if fighter not in one.deaths and is_felt(one, events[0])
        for event in told(events)
    )
    return news.listed(say("news.injuries"), news.signed(hurt))


def _advances(news: Edition) -> Iterator[str]:
    if news.round:
        since = (news.season, news.round.number)
        made = [event for *when, event in news.annals.advances if tuple(when) >= since]
    else:
        made = [event for one in news.battles for event in one.camp if is_advance(event)]
    return news.listed(say("news.advances"), news.signed(made))


def _table(news: Edition) -> Iterator[str]:
    if rows := news.ended.standings if news.ended else standings(news.campaign, news.rules):
        yield news.markup.heading(news.voice("season.section.standings"), 2)
        if news.ended:
            yield news.markup.bold(news.voice(telling.champion(news.ended)))
        yield from telling.table(rows, news.voice, news.markup)


def _pairings(news: Edition) -> Iterator[str]:
    title = say("news.next", round=news.next.number) if news.next else say("news.to_play")
    if news.next and news.next.method == "finale":
        title = say("town_news.next_finale")
    due = news.fixtures(lambda game: is_due(news, game))
    return news.listed(title, [*due, *news.bye(news.next)])


SECTIONS = (
    *(_results, bulletin_town.finale, _postponed, bulletin_town.districts, bulletin_town.event),
    *(_fallen, bulletin_town.epitaphs, _injured, bulletin_town.captives, bulletin_town.talk),
    *(_advances, _table, _pairings),
)


def bulletin(session: Session, voice: Voice, markup: Markup, warband: int = 0) -> str:
    news = Edition(session, voice, markup, warband)
    title = voice(
        "news.title.round" if news.round else "news.title.season",
        name=news.campaign.name,
        season=news.season,
        round=news.round.number if news.round else 0,
    )
    blocks = [block for section in SECTIONS for block in section(news)]
    return markup.document([markup.heading(title, 1), *blocks])
