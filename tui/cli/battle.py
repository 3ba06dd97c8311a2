"""`warband battle`: the league's battles, from the challenge to the last amendment."""

import io
import sys

import click

from data.reading.faults import located
from data.reading.reports import Reported, district_named, mission_named, read_fates, read_report
from domain.core.say import BadInput, Refusal, say
from domain.league.records import all_records, record_of
from domain.league.rounds import game_between
from domain.orders.engine import Order
from domain.orders.fighting import StartBattle
from domain.orders.records import (
    AmendBattle,
    ConfirmBattle,
    DisputeBattle,
    ReopenBattle,
    VoidBattle,
)
from domain.orders.reports import Report
from domain.orders.tabletop import StartAtTable
from domain.state.record import BattleRecord
from domain.streets.stakes import local_mission, offers
from saves.play.session import Session
from tui.cli import battle_text
from tui.cli.battle_orders import carry_out, if_agreed, preview
from tui.cli.sitting import pair_named, sitting, text_of
from tui.cli.usage import FILE, LARGEST_ID, Group, Number, json_option, require_subcommand
from tui.console import Console

id_argument = click.argument("battle", type=Number(1, LARGEST_ID), metavar="ID")
dry_run_option = click.option("--dry-run", is_flag=True)
reason_option = click.option("--reason", default="", metavar="TEXT")


@click.group("battle", cls=Group, invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    require_subcommand(ctx)


@command.command("list")
@json_option
@click.pass_obj
def list_(console: Console, as_json: bool) -> None:
    with sitting(console, read_only=True) as session:
        campaign, records = session.campaign, all_records(session.campaign)
        if as_json:
            console.print_json({"battles": [battle_text.summary(campaign, r) for r in records]})
        elif records:
            console.print(battle_text.listing(console.voice, campaign, records))
        else:
            console.print([console.voice("commands.battle.none")])


@command.command("show")
@id_argument
@click.option("--toml", is_flag=True)
@json_option
@click.pass_obj
def show(console: Console, battle: int, toml: bool, as_json: bool) -> None:
    with sitting(console, read_only=True) as session:
        campaign, record = session.campaign, record_of(session.campaign, battle)
        if toml and not record.sides[0].outcome:
            raise Refusal("league.no.not_amendable", battle=battle)
        if as_json:
            text = {"report": battle_text.as_toml(campaign, record)} if toml else {}
            console.print_json(battle_text.summary(campaign, record) | text)
        elif toml:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            console.write(battle_text.as_toml(campaign, record))
        else:
            console.print(battle_text.details(console.voice, campaign, session.rules, record))
            if changes := if_agreed(campaign, session, record):
                console.print(["", *map(console.voice, changes)])


@command.command("replay")
@id_argument
@click.option("--round", "round_", type=Number(0, LARGEST_ID), metavar="N")
@json_option
@click.pass_obj
def replay(console: Console, battle: int, round_: int | None, as_json: bool) -> None:
    from saves.play.replays import replay_of
    from tui.cli import battle_replay

    with sitting(console, read_only=True) as session:
        voice, found = console.voice, replay_of(session, battle)
        turns = battle_replay.turns_in(found, round_)
        if as_json:
            console.print_json(battle_replay.summary(voice, found, turns))
        else:
            heading = battle_text.heading(voice, session.campaign, found.record)
            console.print([heading, *battle_replay.lines(voice, found, turns)])


@command.command("start")
@click.option("--mission", default="", metavar="ID")
@click.option("--district", default="", metavar="ID")
@click.option("--warbands", required=True, metavar="A,B")
@click.option("--table", is_flag=True)
@json_option
@click.pass_obj
def start(
    console: Console, mission: str, district: str, warbands: str, table: bool, as_json: bool
) -> None:
    with sitting(console) as session:
        pair = pair_named(session.campaign, warbands)
        game = game_between(session.campaign, pair)
        with located("--district"):
            district = district and district_named(session.campaign, session.rules, district)
        if mission:
            with located("--mission"):
                mission = mission_named(session.rules, mission)
        elif game and district in ("", game.pairing.district):
            mission = game.pairing.mission
            if mission == local_mission(session.rules, "rescue"):  # Side 1 is who comes for them.
                pair = game.pairing.warbands
        elif district:
            mission = _mission_at(session, pair, district)
        elif not table:
            hint = say("files.known", known=tuple(session.rules.pack.usual_missions))
            raise BadInput("cli.missing", option="--mission", hint=hint)
        order: Order = StartBattle(*pair, mission, district=district)
        if table:
            order = StartAtTable(*pair, mission=mission, district=district)
        carry_out(console, session, order, as_json)


def _mission_at(session: Session, pair: tuple[int, int], district: str) -> str:
    """The one that either side is offered there, or else the district's first."""
    campaign, rules = session.campaign, session.rules
    offered = (one for sides in (pair, pair[::-1]) for one in offers(campaign, rules, *sides))
    missions = (one.mission for one in offered if one.district == district)
    return next(missions, rules.pack.districts[district].missions[0])


@command.command("report")
@click.argument("file", type=FILE)
@dry_run_option
@json_option
@click.pass_obj
def report(console: Console, file: str, dry_run: bool, as_json: bool) -> None:
    text = text_of(console, file)
    with sitting(console, read_only=dry_run) as session:
        sides, mission, allies, district = _read(file, text, session)
        order = Report(0, sides, mission, allies, district or "")
        try:
            (preview if dry_run else carry_out)(console, session, order, as_json)
        except Refusal as refused:
            raise Refusal("files.at", place=file, why=refused.why) from None


@command.command("confirm")
@id_argument
@click.option("--fates", "file", type=FILE, metavar="FILE")
@json_option
@click.pass_obj
def confirm(console: Console, battle: int, file: str | None, as_json: bool) -> None:
    text = None if file is None else text_of(console, file)
    with sitting(console) as session:
        fates = None
        if text is not None:
            record = record_of(session.campaign, battle)
            own = record.side_of(session.seat)
            if not (own and record.is_open and record.kind == "report"):
                raise Refusal("commands.battle.no_fates")
            with located(str(file)):
                fates = read_fates(text, session.campaign, session.rules, own)
        carry_out(console, session, ConfirmBattle(0, battle, fates), as_json)


@command.command("dispute")
@id_argument
@click.option("--reason", required=True, metavar="TEXT")
@json_option
@click.pass_obj
def dispute(console: Console, battle: int, reason: str, as_json: bool) -> None:
    with sitting(console) as session:
        carry_out(console, session, DisputeBattle(0, battle, reason), as_json)


@command.command("amend")
@id_argument
@click.argument("file", type=FILE)
@reason_option
@click.option("--deadly", is_flag=True)
@dry_run_option
@json_option
@click.pass_obj
def amend(
    console: Console,
    battle: int,
    file: str,
    reason: str,
    deadly: bool,
    dry_run: bool,
    as_json: bool,
) -> None:
    text = text_of(console, file)
    with sitting(console, read_only=dry_run) as session:
        record = record_of(session.campaign, battle)
        if record.stage == "void":
            raise Refusal("league.no.void", battle=battle)
        sides, mission, allies, district = _read(file, text, session, record)
        order = AmendBattle(0, battle, sides, mission, allies, reason, deadly, district)
        (preview if dry_run else carry_out)(console, session, order, as_json)


@command.command("void")
@id_argument
@reason_option
@dry_run_option
@json_option
@click.pass_obj
def void(console: Console, battle: int, reason: str, dry_run: bool, as_json: bool) -> None:
    with sitting(console, read_only=dry_run) as session:
        order = VoidBattle(0, battle, reason)
        (preview if dry_run else carry_out)(console, session, order, as_json)


@command.command("reopen")
@id_argument
@json_option
@click.pass_obj
def reopen(console: Console, battle: int, as_json: bool) -> None:
    with sitting(console) as session:
        carry_out(console, session, ReopenBattle(0, battle), as_json)


def _read(file: str, text: str, session: Session, amending: BattleRecord | None = None) -> Reported:
    with located(file):
        return read_report(text, session.campaign, session.rules, amending)
