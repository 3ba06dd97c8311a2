"""The last round's news, to be posted to the club. Each of `SECTIONS` tells one part of it."""

from collections.abc import Callable, Iterable, Iterator

from data.words.voice import Voice
from domain.core.say import Say, say, term
from domain.core.table import Event
from domain.league.records import account_of
from domain.league.rounds import Game, games, in_the_league, rounds_of
from domain.league.season import standings
from domain.state.record import Round
from saves.exporters import telling
from saves.exporters.annals import Annals, Chapter, is_advance
from saves.exporters.markup import Markup
from saves.play.session import Session


class Edition:
    """What one bulletin covers. With a warband, it has that warband's news and the whole table."""

    def __init__(self, session: Session, voice: Voice, markup: Markup, warband: int) -> None:
        campaign = self.campaign = session.campaign
        self.rules, self.voice, self.markup, self.warband = session.rules, voice, markup, warband
        self.annals = Annals(session)
        battles = [one for one in self.annals.entries if isinstance(one, Chapter)]
        is_begun = rounds_of(campaign) or any(b.record.season == campaign.season for b in battles)
        # Between seasons, the news is how the last one ended.
        self.ended = campaign.seasons[-1] if campaign.seasons and not is_begun else None
        self.season = self.ended.number if self.ended else campaign.season
        battles = [one for one in battles if one.record.season == self.season]
        rounds = rounds_of(campaign, self.season)
        is_fresh = rounds and all(one.record.round != rounds[-1].number for one in battles)
        self.next = rounds.pop() if is_fresh and not self.ended else None
        self.round = rounds[-1] if rounds else None
        self.games = [] if self.ended else list(games(campaign))
        self.battles = [b for b in self._recent(battles) if self.concerns(*b.record.warbands)]
        self.names = {row.warband: row.name for one in campaign.seasons for row in one.standings}
        self.names |= {band.id: band.name for band in campaign.warbands}

    def _recent(self, battles: list[Chapter]) -> list[Chapter]:
        """The round's own and all since it was drawn; without rounds, each warband's latest."""
        if self.round:
            return [b for b in battles if max(b.record.round, b.during) >= self.round.number]
        latest = {band: one for one in battles for band in one.record.warbands}
        wanted = {latest.get(band.id) for band in in_the_league(self.campaign)}
        return [one for one in battles if one in wanted]

    def concerns(self, *warbands: int) -> bool:
        return self.warband in (0, *warbands)

    def listed(self, title: Say, items: Iterable[str]) -> Iterator[str]:
        """Nothing, if there are no items."""
        if bullets := self.markup.bullets(items):
            yield self.markup.heading(self.voice(title), 2)
            yield bullets

    def signed(self, events: Iterable[Event]) -> Iterator[str]:
        for one in events:
            if self.concerns(one.warband):
                band = self.names.get(one.warband)
                yield self.voice(say("news.of", warband=band, news=one.say) if band else one.say)

    def bye(self, of: Round | None) -> list[str]:
        has_one = of and of.bye in self.names and self.concerns(of.bye)
        return [self.voice("news.bye", warband=self.names[of.bye])] if of and has_one else []

    def fixtures(self, wanted: Callable[[Game], bool]) -> Iterator[str]:
        for game in filter(wanted, self.games):
            if self.concerns(*game.pairing.warbands):
                a, b = (self.names.get(band, "?") for band in game.pairing.warbands)
                mission, is_late = game.pairing.mission, _is_late(self, game)
                notes = (
                    *([say("news.round", round=game.round.number)] if is_late else []),
                    *([term("missions", mission)] if mission else []),
                    *([say(f"news.game.{game.state}")] if game.state in _UNDER_WAY else []),
                )
                yield self.noted(say("news.pair", a=a, b=b), notes)

    def noted(self, told: Say, notes: tuple[Say, ...]) -> str:
        return self.voice(told).removesuffix(".") + (
            f" ({self.voice.value(notes)})" if notes else ""
        )


_UNDER_WAY = ("live", "proposed")


def _is_late(news: Edition, game: Game) -> bool:
    is_past = game.round is not (news.next or news.round)
    return game.state == "postponed" or (is_past and game.state != "played")


def _is_due(news: Edition, game: Game) -> bool:
    return game.state != "played" and not _is_late(news, game)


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
    return news.listed(say("news.postponed"), news.fixtures(lambda game: _is_late(news, game)))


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
    due = news.fixtures(lambda game: _is_due(news, game))
    return news.listed(title, [*due, *news.bye(news.next)])


SECTIONS = (_results, _postponed, _fallen, _injured, _advances, _table, _pairings)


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
