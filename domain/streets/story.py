"""C8: the town's events, and what play makes of a fighter."""

from collections.abc import Mapping

from domain.core.dice import Generator
from domain.core.say import Arg, Say, say, term, worded
from domain.league.records import account_of, stored_record
from domain.league.rounds import rounds_of
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.state.pack import Pack
from domain.streets import parts
from domain.streets.perks import ERRANDS

# What earns a nickname. An errand's id stands for a raise on it.
DEEDS = (
    *("kills", "battles"),  # In his life.
    *("slaughter", "objectives"),  # Kills, and objective XP, in one battle.
    *("survived", "maimed", "avenged", "escaped", "ransomed", "cured"),
    *ERRANDS,
)
_VETERAN, _SLAYER = 6, 5


def event_of(campaign: Campaign, pack: Pack, warband: int) -> str:
    """That of its present round, which is the same for every warband. A season repeats none."""
    if parts.EVENTS not in campaign.town or not pack.events:
        return ""
    dice = Generator(campaign.seed, 0, f"events/{campaign.season}")
    deck = sorted(pack.events, key=lambda _: dice.roll(10**6))
    played = sum(one.season == campaign.season for one in campaign.results_of(warband))
    byes = sum(one.bye == warband for one in rounds_of(campaign))
    return deck[(played + byes - 1) % len(deck)]


def earned_nickname(
    campaign: Campaign, pack: Pack, fighter: Fighter, deeds: Mapping[str, int]
) -> str:
    """The hardest won that no living fighter bears. He gives his own up only for a harder one."""
    taken = {one.nickname for one in campaign.fighters if not one.dead}
    own = pack.nicknames.get(fighter.nickname)
    earned = [
        (one.count, key)
        for key, one in pack.nicknames.items()
        if deeds.get(one.deed, 0) >= one.count and key not in taken
        if own is None or (one.deed == own.deed and one.count > own.count)
    ]
    return max(earned, key=lambda pair: pair[0])[1] if earned else ""


def known_as(fighter: Fighter) -> Arg:
    if not fighter.nickname:
        return fighter.name
    return say("streets.known_as", name=fighter.name, nickname=term("nicknames", fighter.nickname))


def epitaph(campaign: Campaign, pack: Pack, fighter: Fighter) -> Say:
    """Made from his record, and closed by a line that fits it."""
    account = account_of(campaign, fighter.died_in, fighter.warband)
    record, toll = stored_record(campaign, fighter.died_in), account and account.toll_of(fighter.id)
    is_surgeons = bool(fighter.operated and toll and not toll.died)
    where = record and (
        ("districts", record.district) if record.district else ("missions", record.mission)
    )
    fell = say("streets.epitaph.died")
    if is_surgeons:
        fell = say("streets.epitaph.surgeon")
    elif account and account.opponent and where and where[1]:
        fell = say("streets.epitaph.fell_at", enemy=account.opponent, place=term(*where))
    elif account and account.opponent:
        fell = say("streets.epitaph.fell", enemy=account.opponent)
    fits = {
        "surgeon": is_surgeons,
        "leader": bool(toll and toll.led),
        "slayer": fighter.kills >= _SLAYER,
        "veteran": fighter.battles >= _VETERAN,
        "green": fighter.battles <= 1,
        "anyone": True,
    }
    best = next(
        (
            kind
            for kind in fits
            if fits[kind] and any(e.fits == kind for e in pack.epitaphs.values())
        ),
        "",
    )
    lines = [one.text for one in pack.epitaphs.values() if one.fits == best]
    return say(
        "streets.epitaph.whole",
        name=known_as(fighter),
        battles=fighter.battles,
        kills=fighter.kills,
        fell=fell,
        line=worded(lines[fighter.id % len(lines)]) if lines else "",
    )


def temper_of(campaign: Campaign, pack: Pack, warband: int) -> str:
    """A rival's. They are dealt out in turn, so that few are alike."""
    dice = Generator(campaign.seed, 0, "tempers")
    deck = sorted(pack.tempers, key=lambda _: dice.roll(10**6))
    place = [band.id for band in campaign.warbands].index(warband)
    return deck[place % len(deck)] if deck else ""
