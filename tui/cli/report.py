"""`warband report`: the last turn's report."""

from collections.abc import Sequence
from pathlib import Path

import click

from data.words.voice import Voice
from domain.core.say import Refusal, say
from saves.exporters.markup import MARKUPS
from saves.exporters.turn_report import turn_report
from saves.exporters.writing import write_text
from saves.play.session import JournalLine, Session
from saves.play.typed_turn import last_turn, unplayed
from tui.cli.sitting import sitting
from tui.cli.usage import FILE, LARGEST_ID, Command, Number, OneOf, json_option
from tui.console import Console

format_option = click.option("--format", "style", type=OneOf(tuple(MARKUPS)), default="text")
battle_option = click.option("--battle", type=Number(1, LARGEST_ID), metavar="ID")
output_option = click.option("--output", type=FILE, metavar="FILE")


@click.command("report", cls=Command)
@battle_option
@format_option
@output_option
@json_option
@click.pass_obj
def command(
    console: Console, battle: int | None, style: str, output: str | None, as_json: bool
) -> None:
    require_no_file(console, output)
    with sitting(console, read_only=True) as session:
        if battle:
            session.focus(battle)
        log = last_turn(session, as_posted=not battle)
        if not battle and session.campaign.battlefield(filed := log[-1].event.battle if log else 0):
            session.focus(filed)
        deliver(console, session, log, style, output, as_json)
        if left := unplayed(session):
            console.complain(say("post.report.unplayed", lines=" | ".join(left)))


def require_no_file(console: Console, output: str | None) -> None:
    if output and console.role:
        raise Refusal("seats.no_files")


def deliver(
    console: Console,
    session: Session,
    log: Sequence[JournalLine],
    style: str,
    output: str | None,
    as_json: bool,
) -> None:
    text = turn_report(session.campaign, session.rules, log, console.voice, MARKUPS[style])
    if output:
        write_text(Path(output), text)
    if as_json:
        console.print_json({**_summary(session, log, console.voice), "report": text})
    elif not output:
        console.print(text.splitlines())


def _summary(session: Session, log: Sequence[JournalLine], voice: Voice) -> dict[str, object]:
    told = [line.event.say for line in log]
    summary: dict[str, object] = {
        "events": [{"id": one.id, "text": voice(one)} for one in told],
        "skipped": [one.args["line"] for one in told if one.id == "post.skipped"],
        "unplayed": unplayed(session),
        "battle": None,
    }
    if battle := session.campaign.battle:
        summarise = session.rules.combat.unit_summary
        summary["battle"] = {
            "phase": battle.phase,
            "round": battle.round,
            "turn": battle.turn,
            "winner": battle.winner,
            "sides": [
                {
                    "name": side.name,
                    "score": side.score,
                    "fighters": [summarise(battle, unit) for unit in battle.of_side(number)],
                }
                for number, side in enumerate(battle.sides, 1)
            ],
        }
    return summary
