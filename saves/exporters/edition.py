"""What one bulletin covers, and the ways of listing it that its sections share."""

from collections.abc import Callable, Iterable, Iterator

from data.words.voice import Voice
from domain.core.say import Say, say, term
from domain.core.table import Event
from domain.league.rounds import Game, games, in_the_league, rounds_of
from domain.state.record import Round
from saves.exporters.annals import Annals, Chapter
from saves.exporters.markup import Markup
from saves.play.session import Session


class Edition:
    """With a warband, it has that warband's news and the whole table."""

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
                pairing = game.pairing
                notes = (
                    *([say("news.round", round=game.round.number)] if is_late(self, game) else []),
                    *([term("districts", pairing.district)] if pairing.district else []),
                    *([term("missions", pairing.mission)] if pairing.mission else []),
                    *([say(f"news.game.{game.state}")] if game.state in _UNDER_WAY else []),
                )
                yield self.noted(say("news.pair", a=a, b=b), notes)

    def noted(self, told: Say, notes: tuple[Say, ...]) -> str:
        return self.voice(told).removesuffix(".") + (
            f" ({self.voice.value(notes)})" if notes else ""
        )


_UNDER_WAY = ("live", "proposed")


def is_late(news: Edition, game: Game) -> bool:
    is_past = game.round is not (news.next or news.round)
    return game.state == "postponed" or (is_past and game.state != "played")


def is_due(news: Edition, game: Game) -> bool:
    return game.state != "played" and not is_late(news, game)
