"""The bulletin's sections about the town. Each is empty in a campaign that has none."""

from collections.abc import Collection, Iterator

from domain.core.say import say, term
from domain.core.table import Event
from domain.streets.districts import held_by
from domain.streets.story import known_as
from saves.exporters import town_news
from saves.exporters.edition import Edition


def _since(news: Edition, ids: Collection[str]) -> list[Event]:
    return [one for battle in news.battles for one in battle.camp if one.say.id in ids]


def finale(news: Edition) -> Iterator[str]:
    last = [one for one in news.battles if town_news.is_finale(news.campaign, one.record)]
    return news.listed(say("town_news.finale"), (news.voice(b.prize) for b in last if b.prize))


def districts(news: Edition) -> Iterator[str]:
    won = [one.prize for one in news.battles if one.prize and one.record.district]
    lost = [one for battle in news.battles for one in battle.risings if news.concerns(one.warband)]
    told = [*won, *(one.say for one in lost)]
    yield from news.listed(say("streets.part.districts"), map(news.voice, told))
    held = {
        band.name: tuple(term("districts", key) for key in own)
        for band in news.campaign.warbands
        if (own := held_by(news.campaign, news.rules.pack, band.id))
    }
    most_first = sorted(held, key=lambda name: -len(held[name]))
    lines = (
        news.voice("town_news.holding", warband=one, districts=held[one]) for one in most_first
    )
    yield from news.listed(say("town_news.map"), lines)


def event(news: Edition) -> Iterator[str]:
    told = [one for battle in news.battles for one in battle.town]
    own = (news.voice(one.say) for one in told if not one.warband or news.concerns(one.warband))
    return news.listed(say("town_news.in_town"), dict.fromkeys(own))


def captives(news: Edition) -> Iterator[str]:
    told = _since(news, town_news.CAPTIVITY)
    fresh = {fighter for one in told for fighter in one.fighters}
    for one in news.campaign.fighters:
        if one.held_by and not one.dead and one.id not in fresh:
            captor = news.names.get(one.held_by, "?")
            still = say(
                "town_news.still_held", name=known_as(one), captor=captor, ransom=one.ransom
            )
            told.append(Event(still, (one.id,), one.warband))
    return news.listed(say("streets.part.captives"), news.signed(told))


def epitaphs(news: Edition) -> Iterator[str]:
    return news.listed(say("town_news.epitaphs"), news.signed(_since(news, [town_news.EPITAPH])))


def talk(news: Edition) -> Iterator[str]:
    return news.listed(say("town_news.talk"), news.signed(_since(news, town_news.TALK)))
