"""What the chronicle, the bulletin and the site tell of the town. The record has the last word."""

from collections.abc import Iterator
from dataclasses import replace

from domain.core.say import Say, say, term, worded
from domain.core.table import Event
from domain.league.records import account_of, name_of
from domain.league.rounds import rounds_of
from domain.state.campaign import Campaign
from domain.state.pack import Pack
from domain.state.record import BattleRecord
from domain.streets.districts import held_by, holders
from domain.streets.parts import DISTRICTS
from domain.streets.story import known_as

# Of the journal's lines, by what they are about.
CAPTURES = ("streets.captured", "town_news.captured")
NICKNAMED, EPITAPH = "streets.nicknamed", "streets.buried"
GRUDGES = ("streets.grudge", "streets.grudge_for_leader")
CAPTIVITY = (
    *CAPTURES,
    *("streets.comes_home", "streets.let_go", "streets.exchanged", "streets.escapes"),
    *("streets.rescues", "streets.rescues_bare", "streets.rescued_in_battle"),
)
TALK = (NICKNAMED, *GRUDGES, "streets.avenged", "streets.deserts")


def is_finale(campaign: Campaign, record: BattleRecord) -> bool:
    rounds = rounds_of(campaign, record.season)
    return any(one.method == "finale" and one.number == record.round for one in rounds)


def prize(campaign: Campaign, record: BattleRecord) -> Say | None:
    """What came of the district, or the Town Hall, that a decided battle was for."""
    winner = next((side for side in record.sides if side.outcome == "won"), None)
    name = name_of(campaign, winner) if winner else ""
    if is_finale(campaign, record):
        return say("town_news.hall" if winner else "town_news.hall_drawn", warband=name)
    if not record.district or DISTRICTS not in campaign.town:
        return None
    district = term("districts", record.district)
    before = holders(campaign.with_record(replace(record, district="")), record.id)
    holder = before.get(record.district)
    if winner is None:
        return say("town_news.stays", district=district)
    if not winner.warband:
        return say("streets.unheld", district=district)
    told = "takes" if not holder else "holds" if holder == winner.warband else "wrests"
    loser = campaign.warband(holder).name if holder else ""
    return say(f"town_news.{told}", warband=name, district=district, loser=loser)


def events_after(campaign: Campaign, pack: Pack, record: BattleRecord) -> Iterator[Event]:
    """The town's event, which is no one warband's, and then what each side made of it."""
    told = set()
    for side in (one for one in record.sides if one.warband):
        account, name = account_of(campaign, record.id, side.warband), name_of(campaign, side)
        for gain in account.gains if account else ():
            if (gain.source, gain.kind) == ("event", "done") and gain.what in pack.events:
                event, title = pack.events[gain.what], term("events", gain.what)
                if gain.what not in told:
                    yield _news(say("town_news.event", event=title, text=worded(event.text)), 0)
                told.add(gain.what)
                for course in event.courses[gain.amount : gain.amount + 1]:
                    chosen = say("town_news.course", warband=name, course=worded(course.name))
                    yield _news(chosen, side.warband)


def risings_after(campaign: Campaign, record: BattleRecord) -> Iterator[Event]:
    for side in (one for one in record.sides if one.warband):
        account, name = account_of(campaign, record.id, side.warband), name_of(campaign, side)
        for gain in account.gains if account else ():
            if gain.kind == "unheld":
                district = term("districts", gain.what)
                yield _news(say("streets.rises", district=district, warband=name), side.warband)


def _news(said: Say, warband: int) -> Event:
    return Event(said, (), warband)


def holdings(campaign: Campaign, pack: Pack, warband: int) -> Iterator[Say]:
    """For a roster: what it has in the town."""
    captives = [one for one in campaign.fighters if one.held_by == warband and not one.dead]
    rooms = campaign.warband(warband).rooms
    lists = {
        "districts": tuple(term("districts", key) for key in held_by(campaign, pack, warband)),
        "rooms": tuple(term("rooms", key) for key in rooms),
        "captives": tuple(map(known_as, captives)),
    }
    yield from (say(f"town_news.has.{key}", list=own) for key, own in lists.items() if own)
