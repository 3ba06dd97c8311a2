"""`warband orders`: play a turn of typed orders."""

from functools import partial
from pathlib import Path

import click

from data.language import Voice
from data.rulebook import Rulebook
from data.text_files import read_text
from data.vocabulary import vocabulary
from domain.say import BadInput, Problem, Refusal, say
from domain.typed_orders.turn import TurnLine, read_turn
from saves.exporters.writing import would_overwrite
from saves.post import Turn
from saves.session import Session
from tui.cli.console import Console
from tui.cli.report import deliver, format_option, output_option
from tui.cli.usage import Command, json_option


@click.command("orders", cls=Command)
@click.argument("file")
@format_option
@output_option
@click.option("--dry-run", is_flag=True)
@json_option
@click.pass_obj
def command(
    console: Console, file: str, style: str, output: str | None, dry_run: bool, as_json: bool
) -> None:
    text = read_text(Path(file))
    if output and would_overwrite(Path(output)) and Path(output).samefile(file):
        raise BadInput("post.not_the_input", file=output)
    with Session.open(console.existing_save(), read_only=dry_run) as session:
        console.voice = Voice(console.language, session.name_of)
        lines = _read(file, text, session)
        if dry_run and as_json:
            console.print_json({"lines": len(lines)})
        elif dry_run:
            console.print([console.voice("post.reads_cleanly", count=len(lines))])
        else:
            turn = Turn(session, lines)
            _play(console, file, turn)
            try:
                deliver(console, session, turn.log, style, output, as_json)
            except BadInput as problem:
                raise BadInput("post.played_anyway", why=problem.why) from None


def _read(file: str, text: str, session: Session) -> list[TurnLine]:
    if session.pending:
        raise Refusal("saves.answer_first")
    if session.awaits_computer:
        raise Refusal("computer.still_playing")
    try:
        return read_turn(text, session.campaign, session.rules, vocabulary(session.rules.pack))
    except Refusal as refused:
        why = Rulebook(session.rules).cited(refused.why)
        raise Refusal("post.in_file", file=file, why=why) from None
    except Problem as problem:
        raise type(problem)("post.in_file", file=file, why=problem.why) from None


def _play(console: Console, file: str, turn: Turn) -> None:
    try:
        turn.play(partial(turn.session.give, unattended=True))
        turn.hear_reply()
    except Problem as problem:
        if not turn.left:
            raise BadInput("computer.reply_cut_short", why=problem.why) from None
        line = turn.left[0].number
        raise BadInput("post.cut_short", file=file, line=line, why=problem.why) from None
    except KeyboardInterrupt:
        # It may have come between an order and the note of it; the save knows.
        console.complain(say("post.interrupted"))
        raise
