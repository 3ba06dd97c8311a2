"""`warband show`: print the campaign."""

from collections.abc import Iterator
from dataclasses import asdict

import click

from data.words.voice import Voice
from domain.core.say import term
from domain.league.inbox import holding_up, waiting_for
from domain.league.season import standings
from domain.orders.next_step import next_step
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign, Warband
from domain.state.fighter import Fighter
from domain.streets.districts import held_by
from domain.streets.steps import town_steps
from domain.streets.story import known_as
from domain.warband.economy import rating
from tui.cli.columns import columns
from tui.cli.usage import Command, json_option
from tui.console import Console


@click.command("show", cls=Command)
@json_option
@click.pass_obj
def command(console: Console, as_json: bool) -> None:
    with console.open(read_only=True) as session:
        campaign, rules, seat = session.campaign, session.rules, session.seat
    voice = Voice(console.language, session.name_of)
    waiting = waiting_for(campaign, rules, seat) if seat else holding_up(campaign, rules)
    if as_json:
        waits = [
            {
                "kind": one.kind,
                "warband": campaign.warband(one.warband).name,
                "battle": one.battle or None,
                "text": voice(one.text),
            }
            for one in waiting
        ]
        console.print_json(_summary(campaign, rules) | {"waiting": waits})
        return
    lines = [voice("cli.show.campaign", name=campaign.name, battles=campaign.battles_played)]
    for band in campaign.warbands:
        lines += ["", *_warband_lines(voice, campaign, rules, band)]
    if campaign.warbands:
        lines += ["", *_season_lines(voice, campaign, rules)]
    if waiting:
        lines += ["", voice("commands.show.yours" if seat else "commands.show.theirs")]
    for one in waiting:
        whose = "" if seat else voice.value(campaign.warband(one.warband).name) + ": "
        lines.append(f"  {whose}{voice(one.text)}")
    console.print(lines)


def _summary(campaign: Campaign, rules: Rules) -> dict[str, object]:
    return {
        "name": campaign.name,
        "rules": campaign.rules,
        "battles_played": campaign.battles_played,
        "season": campaign.season,
        "standings": [asdict(row) | {"played": row.played} for row in standings(campaign, rules)],
        "champions": [[row.name for row in past.champions] for past in campaign.seasons],
        "warbands": [
            {
                "name": band.name,
                "treasury": band.treasury,
                "rating": rating(campaign, rules, band.id),
                "fighters": [
                    rules.sheets.summary(one) | _in_town(campaign, one)
                    for one in campaign.roster(band.id)
                ],
            }
            for band in campaign.warbands
        ],
    }


def _in_town(campaign: Campaign, fighter: Fighter) -> dict[str, object]:
    captor = campaign.warband(fighter.held_by).name if fighter.held_by else None
    return {"nickname": fighter.nickname or None, "held_by": captor} if campaign.town else {}


def _season_lines(voice: Voice, campaign: Campaign, rules: Rules) -> Iterator[str]:
    figures = ("played", "won", "drawn", "lost", "points", "rating")
    headings = ["", *(voice(f"season.column.{part}") for part in ("warband", *figures))]
    table = standings(campaign, rules)
    breaks = ("between", "opponents", "margin")
    more = [*["byes"] * any(row.byes for row in table), *breaks]
    headings += [voice(f"commands.column.{part}") for part in more]
    rows = [
        [voice.value(getattr(row, part)) for part in ("place", "name", *figures, *more)]
        for row in table
    ]
    yield voice("season.name", season=campaign.season)
    yield from columns([headings, *rows])
    yield "  " + voice("commands.show.tie_breaks")


def _warband_lines(voice: Voice, campaign: Campaign, rules: Rules, band: Warband) -> Iterator[str]:
    def row(fighter: Fighter) -> list[str]:
        notes = [
            voice("cli.show.leader") if fighter.id == band.leader else "",
            voice("cli.show.absent", count=fighter.absent) if fighter.absent else "",
            voice("cli.show.benched") if fighter.benched else "",
            voice("town_text.is_held", captor=campaign.warband(fighter.held_by).name)
            if fighter.held_by
            else "",
        ]
        figures = map(voice.value, (known_as(fighter), *rules.sheets.row(fighter)))
        return [*figures, ", ".join(filter(None, notes))]

    roster = campaign.listed(band.id)
    yield voice("cli.show.warband", name=band.name, count=len(roster), treasury=band.treasury)
    if roster:
        headings = [voice("cli.show.name"), *map(voice, rules.sheets.columns), ""]
        yield from columns([headings, *map(row, roster)])
    if dead := campaign.graveyard(band.id):
        yield "  " + voice("cli.show.graveyard", names=tuple(one.name for one in dead))
    if own := tuple(term("districts", key) for key in held_by(campaign, rules.pack, band.id)):
        yield "  " + voice("town_text.holding", districts=own)
    if held := tuple(f.name for f in campaign.fighters if f.held_by == band.id and not f.dead):
        yield "  " + voice("town_text.holding_captives", names=held)
    step = next_step(campaign, rules, band.id)
    yield "  " + voice("cli.show.next", step=step.text)
    left = town_steps(campaign, rules, band.id) if step.place == "town" else []
    if later := {one.kind: one.text for one in left if one.kind != left[0].kind}:
        yield "  " + voice("town_text.steps", steps=tuple(later.values()))
