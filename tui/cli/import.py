"""`warband import`: add the fighters of a file, or restore an export."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from data.packs.stock import RULE_SETS, make_rules, stock_pack
from data.reading.text_files import MOST_BYTES, encoding_named
from data.words.voice import Voice
from domain.core.say import BadInput, Refusal, Say, say, term
from domain.league.names import fitting
from domain.orders.engine import Order, Played, play
from domain.orders.enlist import Enlist
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign, Match
from domain.state.fighter import clean_name
from saves.archives.archive import Archive, moving_in, restore
from saves.campaigns import library
from saves.importers import reading
from saves.importers.found import Found
from saves.importers.matches import typed_match
from saves.importers.source import Source
from saves.play.session import Session
from tui.cli.import_report import Report
from tui.cli.sitting import computers_part
from tui.cli.usage import FILE, Command, OneOf, json_option
from tui.console import Console


@click.command("import", cls=Command)
@click.argument("file", type=FILE)
@click.option("--dry-run", is_flag=True)
@click.option("--list", "listing", is_flag=True)
@click.option("--only", metavar="NAME", multiple=True)
@click.option("--match", "matches", metavar="TEXT=ID", multiple=True)
@click.option("--encoding", metavar="NAME", default="")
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
    listing: bool = False,
    only: Sequence[str] = (),
    matches: Sequence[str] = (),
    encoding: str = "",
) -> None:
    name = "" if warband is None else clean_name(warband)
    encoding = encoding and encoding_named(encoding)
    rules, remembered = _rules(console, rule_set)
    source = _source(console, file)
    content = source.read(rules, remembered, encoding)
    made: tuple[Match, ...] = ()
    if matches and isinstance(content, Found):
        for typed in matches:
            made += (typed_match(typed, content, rules, remembered + made),)
        content = source.read(rules, remembered + made, encoding)
    if isinstance(content, Archive):
        if content.is_campaign and console.role:
            raise Refusal("guests.no_restore")
        if only or matches:
            raise BadInput("matching.export_is_whole")
        reading.require_rules(content.campaign.rules, rule_set or content.campaign.rules)
        report = Report(content.rules, Found(tuple(content.fighters)))
    else:
        if only:
            content = content.only({n for word in only for n in content.named(word)})
        content = reading.unspent(content, rules) if unspent else content
        report = Report(rules, content, None if encoding else source)
    if listing:
        report.told = [say("imports.dry_run", count=len(report.found.fighters))]
    elif isinstance(content, Archive) and content.is_campaign:
        report.told = [_restore(console, content, dry_run)]
    elif dry_run and not _has_campaign(console, rule_set):
        _rehearse_alone(report, content, name, made)
    elif dry_run and not name and (missing := _warband_wanted(console, content)):
        _rehearse_alone(report, content, name, made)
        report.told.append(missing)
    else:
        with console.open(read_only=dry_run) as session:
            reading.require_rules(report.rules.pack.rules, session.campaign.rules)
            before, report.rules = session.campaign, session.rules
            order = _order(before, content, name, session.seat, made)
            played = _rehearsed(session, order) if dry_run else session.give(order)
            _tell(report, before, played, made, dry_run)
            report.told += [] if dry_run else computers_part(console, session)
    report.print(console, as_json)


def _rules(console: Console, asked: str | None) -> tuple[Rules, tuple[Match, ...]]:
    """The campaign's own, with its house rules and matches, unless others are asked for."""
    path = console.save or library.last_opened()
    if path and (listed := library.listing(path)).rules and asked in (None, listed.rules):
        with Session.open(path, read_only=True) as session:
            rules, matches = session.rules, session.campaign.matches
    else:
        rules, matches = make_rules(stock_pack(asked or RULE_SETS[0])), ()
    console.voice = Voice(console.language, rules.pack.name_of)
    return rules, matches


def _has_campaign(console: Console, asked: str | None) -> bool:
    """The campaign last opened is not meant by one who asks for other rules than it has."""
    if console.save:
        return console.save.exists()
    path = library.last_opened()
    return path is not None and asked in (None, library.listing(path).rules)


def _warband_wanted(console: Console, content: Found | Archive) -> Say | None:
    """Why the import itself will need `--warband`. A dry run has always done without."""
    with console.open(read_only=True) as session:
        try:
            _order(session.campaign, content, "", session.seat, ())
        except BadInput as problem:
            return problem.why
    return None


def _source(console: Console, file: str) -> Source:
    if file != "-":
        return Source.of_file(Path(file))
    if sys.stdin is None:
        raw = b""
    elif not console.role:
        raw = reading.read_stream(sys.stdin.buffer)
    elif len(raw := sys.stdin.buffer.read(MOST_BYTES + 1)) > MOST_BYTES:
        raise BadInput("files.too_big", file=file, kilobytes=MOST_BYTES // 1024)
    return Source(raw, file)


def _restore(console: Console, archive: Archive, dry_run: bool) -> Say:
    path = console.save or library.new_path(archive.name)
    if dry_run and not path.exists():  # One that exists is refused below, as in earnest.
        with TemporaryDirectory() as folder:
            restore(archive, Path(folder, path.name)).close()
        return say("matching.would_restore", name=archive.name, file=str(path))
    restore(archive, path).close()
    if console.save is None:
        library.set_last_opened(path)
    return say("imports.restored", name=archive.name, file=str(path))


def _order(
    campaign: Campaign, content: Found | Archive, name: str, seat: int, made: tuple[Match, ...]
) -> Order:
    if isinstance(content, Archive):
        return moving_in(content, name)
    if seat and not name:
        return Enlist(seat, content.fighters, matches=made)
    bands = fitting(campaign.warbands, name, front_first=True) if name else campaign.warbands
    if len(bands) > 1:
        raise BadInput("imports.which_warband", known=tuple(band.name for band in bands))
    if bands:
        return Enlist(bands[0].id, content.fighters, matches=made)
    if not name:
        raise BadInput("imports.no_warband")
    return Enlist(0, content.fighters, name, made)


def _rehearsed(session: Session, order: Order) -> Played:
    """The order as `Session.give` would judge and play it, not committed."""
    session.require_turn(order)
    return play(order, session.campaign, session.rules, unattended=True)


def _rehearse_alone(
    report: Report, content: Found | Archive, name: str, made: tuple[Match, ...]
) -> None:
    """With no campaign to try it on, it is tried on an empty one."""
    blank = Campaign(name="", rules=report.rules.pack.rules)
    if isinstance(content, Found):
        name = name or blank.rules
    played = play(_order(blank, content, name, 0, made), blank, report.rules, unattended=True)
    count = len(report.found.fighters)  # An export also brings its dead.
    _tell(report, blank, played, (), dry_run=True)
    report.told = [say("imports.dry_run", count=count)]


def _tell(
    report: Report, before: Campaign, played: Played, made: Sequence[Match], dry_run: bool
) -> None:
    said = [event.say for event in played.events if event.say.id != "camp.joins"]
    lost = [one for one in said if one.id == "exports.left_behind"]
    joined = played.campaign.fighters[len(before.fighters) :]
    report.found = replace(report.found, fighters=joined, warnings=(*report.found.warnings, *lost))
    report.told = [one for one in said if one not in lost]
    for text, table, entry in ((one.text, one.table, one.entry) for one in made):
        kept = say("matching.remembers", text=text, entry=term(table, entry))
        report.told.append(kept if entry else say("matching.forgets", text=text))
    if dry_run:
        report.told.append(say("matching.dry_run"))
