"""`warband import`: add the fighters of a file, or restore an export."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from data.packs.stock import RULE_SETS, make_rules, stock_pack
from data.reading.text_files import MOST_BYTES
from data.words.voice import Voice
from domain.core.say import BadInput, Refusal, Say, say
from domain.league.names import fitting
from domain.orders.enlist import Enlist
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter, clean_name
from saves.archives.archive import Archive, move_in, restore
from saves.campaigns import library
from saves.importers import reading
from saves.importers.found import Found
from saves.play.session import Session
from tui.cli.columns import columns
from tui.cli.sitting import computers_part
from tui.cli.usage import FILE, Command, OneOf, json_option
from tui.console import Console


@click.command("import", cls=Command)
@click.argument("file", type=FILE)
@click.option("--dry-run", is_flag=True)
@click.option("--warband", metavar="NAME")
@click.option("--rules", "rule_set", type=OneOf(RULE_SETS))
@click.option("--unspent", is_flag=True)
@json_option
@click.pass_obj
def command(
    console: Console,
    file: str,
    dry_run: bool,
    warband: str | None,
    rule_set: str | None,
    unspent: bool,
    as_json: bool,
) -> None:
    name = "" if warband is None else clean_name(warband)
    rules = _rules(console, rule_set)
    content = _read(console, file, rules)
    archive = content if isinstance(content, Archive) else None
    if archive and archive.is_campaign and console.role:
        raise Refusal("guests.no_restore")
    if isinstance(content, Archive):
        reading.require_rules(content.campaign.rules, rule_set or content.campaign.rules)
        rules, found = content.rules, Found(tuple(content.fighters))
    else:
        found = reading.unspent(content, rules) if unspent else content
    fighters: Sequence[Fighter] = found.fighters
    if dry_run:
        told = [say("imports.dry_run", count=len(fighters))]
    elif archive and archive.is_campaign:
        told = [_restore(console, archive)]
    else:
        with console.open() as session:
            reading.require_rules(rules.pack.rules, session.campaign.rules)
            before = session.campaign
            if archive:
                played = move_in(archive, session, name)
            else:
                played = session.give(_enlisting(before, found, name, session.seat))
            rules, fighters = session.rules, played.campaign.fighters[len(before.fighters) :]
            news = computers_part(console, session)
        said = [event.say for event in played.events if event.say.id != "camp.joins"]
        lost = [one for one in said if one.id == "exports.left_behind"]
        told = [one for one in said if one not in lost] + news
        found = Found(found.fighters, (*found.warnings, *lost))
    _report(console, rules, Found(tuple(fighters), found.warnings), told, as_json)


def _rules(console: Console, asked: str | None) -> Rules:
    """The campaign's own, with its house rules, if there is one and no others are asked for."""
    path = console.save or library.last_opened()
    if path and (listed := library.listing(path)).rules and asked in (None, listed.rules):
        with Session.open(path, read_only=True) as session:
            rules = session.rules
    else:
        rules = make_rules(stock_pack(asked or RULE_SETS[0]))
    console.voice = Voice(console.language, rules.pack.name_of)
    return rules


def _read(console: Console, file: str, rules: Rules) -> Found | Archive:
    if file != "-":
        return reading.read_file(Path(file), rules)
    if sys.stdin is None:
        raw = b""
    elif not console.role:
        raw = reading.read_stream(sys.stdin.buffer)
    elif len(raw := sys.stdin.buffer.read(MOST_BYTES + 1)) > MOST_BYTES:
        raise BadInput("files.too_big", file=file, kilobytes=MOST_BYTES // 1024)
    return reading.read(raw, file, rules)


def _restore(console: Console, archive: Archive) -> Say:
    path = console.save or library.new_path(archive.name)
    restore(archive, path).close()
    if console.save is None:
        library.set_last_opened(path)
    return say("imports.restored", name=archive.name, file=str(path))


def _enlisting(campaign: Campaign, found: Found, name: str, seat: int) -> Enlist:
    if seat and not name:
        return Enlist(seat, found.fighters)
    bands = fitting(campaign.warbands, name, front_first=True) if name else campaign.warbands
    if len(bands) > 1:
        raise BadInput("imports.which_warband", known=tuple(band.name for band in bands))
    if bands:
        return Enlist(bands[0].id, found.fighters)
    if not name:
        raise BadInput("imports.no_warband")
    return Enlist(0, found.fighters, founding=name)


def _report(console: Console, rules: Rules, found: Found, told: list[Say], as_json: bool) -> None:
    voice, sheets = Voice(console.language, rules.pack.name_of), rules.sheets
    warnings = [voice(warning) for warning in found.warnings]
    if as_json:
        fighters = [sheets.summary(one) | {"notes": one.notes} for one in found.fighters]
        console.print_json({"fighters": fighters, "warnings": warnings})
        return
    headings = [voice("cli.show.name"), *map(voice, sheets.columns)]
    rows = [[voice.value(part) for part in (one.name, *sheets.row(one))] for one in found.fighters]
    console.print(
        [*columns([headings, *rows]), *(f"! {one}" for one in warnings), *map(voice, told)]
    )
