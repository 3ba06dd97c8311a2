"""`warband town`: print the town, and what a warband can do in it."""

from collections.abc import Iterator

import click

from data.words.voice import Voice
from domain.core.say import Arg, say, term
from domain.league.names import warband_named
from domain.league.rounds import in_the_league, present_round
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.streets.districts import holders, perk_lines
from domain.streets.parts import DISTRICTS, PARTS
from domain.streets.story import known_as
from tui.cli.columns import columns
from tui.cli.sitting import sitting
from tui.cli.town_business import Business
from tui.cli.usage import Command, json_option
from tui.console import Console


@click.command("town", cls=Command)
@click.option("--warband", metavar="NAME")
@json_option
@click.pass_obj
def command(console: Console, warband: str | None, as_json: bool) -> None:
    with sitting(console, read_only=True) as session:
        campaign, rules, voice = session.campaign, session.rules, console.voice
        own = session.seat
        if warband is not None:
            own = warband_named(campaign, warband, front_first=True).id
        if as_json:
            console.print_json(_summary(voice, campaign, rules))
        elif not campaign.town:
            console.print([voice("town_text.off" if rules.make_townsfolk else "streets.no.rules")])
        else:
            people = [band.id for band in in_the_league(campaign) if not band.computer]
            lines = list(_lines(voice, campaign, rules))
            for band in [own] if own else people:
                lines += Business(voice, campaign, rules, band).lines()
            console.print(lines)


def _districts(campaign: Campaign, rules: Rules) -> dict[str, str | None]:
    """With the names of their holders."""
    held = holders(campaign)
    return {
        key: campaign.warband(held[key]).name if key in held else None
        for key in (rules.pack.districts if DISTRICTS in campaign.town else ())
    }


def _captives(campaign: Campaign) -> Iterator[tuple[Fighter, str, str]]:
    for one in campaign.fighters:
        if one.held_by and not one.dead:
            yield one, campaign.warband(one.warband).name, campaign.warband(one.held_by).name


def _summary(voice: Voice, campaign: Campaign, rules: Rules) -> dict[str, object]:
    now = present_round(campaign)
    return {
        "round": now.number if now else 0,
        "districts": [
            {
                "id": key,
                "name": voice(term("districts", key)),
                "holder": holder,
                "neighbours": list(rules.pack.districts[key].streets),
            }
            for key, holder in _districts(campaign, rules).items()
        ],
        "captives": [
            {"name": one.name, "warband": own, "held_by": captor}
            for one, own, captor in _captives(campaign)
        ],
    }


def _lines(voice: Voice, campaign: Campaign, rules: Rules) -> Iterator[str]:
    now = present_round(campaign)
    when = "season" if now is None else "finale" if now.method == "finale" else "round"
    yield voice(f"town_text.title.{when}", season=campaign.season, round=now.number if now else 0)
    if off := tuple(say(f"streets.part.{one}") for one in PARTS if one not in campaign.town):
        yield "  " + voice("streets.switched_off", parts=off)
    rows = []
    for key, holder in _districts(campaign, rules).items():
        district = rules.pack.districts[key]
        recruit = [term("profiles", district.recruit)] if district.recruit else []
        boon = (*perk_lines(district.perks), *(say("town_text.hires", who=who) for who in recruit))
        row: tuple[Arg, ...] = (term("districts", key), holder or "-", district.coins, boon)
        rows.append([voice.value(part) for part in row])
    if rows:
        headings = ("district", "holder", "coins", "boon")
        yield from columns([[voice(f"town_text.column.{one}") for one in headings], *rows])
    captives = [
        voice(
            "town_text.captive", name=known_as(one), warband=own, captor=captor, ransom=one.ransom
        )
        for one, own, captor in _captives(campaign)
    ]
    if captives:
        yield from ("", voice("streets.part.captives"), *(f"  {one}" for one in captives))
