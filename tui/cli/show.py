"""`warband show`: print the campaign."""

from collections.abc import Iterator
from typing import Any

import click

from data.language import Voice
from domain.campaign import Campaign, Warband
from domain.fighter import Fighter
from domain.next_step import next_step
from domain.rules import Rules
from saves.session import Session
from tui.cli.columns import columns
from tui.cli.console import Console
from tui.cli.usage import Command, json_option


@click.command("show", cls=Command)
@json_option
@click.pass_obj
def command(console: Console, as_json: bool) -> None:
    with Session.open(console.existing_save(), read_only=True) as session:
        campaign, rules = session.campaign, session.rules
    if as_json:
        console.print_json(_summary(campaign, rules))
        return
    voice = Voice(console.language, rules.pack.name_of)
    lines = [voice("cli.show.campaign", name=campaign.name, battles=campaign.battles_played)]
    for band in campaign.warbands:
        lines += ["", *_warband_lines(voice, campaign, rules, band)]
    console.print(lines)


def _summary(campaign: Campaign, rules: Rules) -> dict[str, Any]:
    return {
        "name": campaign.name,
        "rules": campaign.rules,
        "battles_played": campaign.battles_played,
        "warbands": [
            {
                "name": band.name,
                "treasury": band.treasury,
                "fighters": [rules.sheets.summary(one) for one in campaign.roster(band.id)],
            }
            for band in campaign.warbands
        ],
    }


def _warband_lines(voice: Voice, campaign: Campaign, rules: Rules, band: Warband) -> Iterator[str]:
    def row(fighter: Fighter[Any]) -> list[str]:
        notes = [
            voice("cli.show.leader") if fighter.id == band.leader else "",
            voice("cli.show.absent", count=fighter.absent) if fighter.absent else "",
            voice("cli.show.benched") if fighter.benched else "",
        ]
        figures = map(voice.value, (fighter.name, *rules.sheets.row(fighter)))
        return [*figures, ", ".join(filter(None, notes))]

    roster = campaign.roster(band.id)
    yield voice("cli.show.warband", name=band.name, count=len(roster), treasury=band.treasury)
    if roster:
        headings = [voice("cli.show.name"), *map(voice, rules.sheets.columns), ""]
        yield from columns([headings, *map(row, roster)])
    if dead := campaign.graveyard(band.id):
        yield "  " + voice("cli.show.graveyard", names=tuple(one.name for one in dead))
    yield "  " + voice("cli.show.next", step=next_step(campaign, rules, band.id).text)
