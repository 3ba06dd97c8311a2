"""`warband orders`: play a turn of typed orders."""

import sys
from functools import partial
from pathlib import Path

import click

from data.reading.text_files import MOST_BYTES, decoded, read_text
from data.rulebooks.book import Rulebook
from data.words.vocabulary import vocabulary
from data.words.voice import Voice
from domain.core.say import BadInput, Problem, Refusal, say
from domain.typed_orders.turn import TurnLine, read_turn
from saves.exporters.writing import would_overwrite
from saves.play.seats import require
from saves.play.session import Session
from saves.play.typed_turn import Turn, unplayed
from tui.cli.report import deliver, format_option, output_option, require_no_file
from tui.cli.usage import FILE, Command, json_option
from tui.console import Console


@click.command("orders", cls=Command)
@click.argument("file", type=FILE)
@format_option
@output_option
@click.option("--dry-run", is_flag=True)
@json_option
@click.pass_obj
def command(
    console: Console, file: str, style: str, output: str | None, dry_run: bool, as_json: bool
) -> None:
    require_no_file(console, output)
    text = _text(console, file)
    if output and file != "-" and would_overwrite(Path(output)) and Path(output).samefile(file):
        raise BadInput("post.not_the_input", file=output)
    with Session.open(console.existing_save(), read_only=dry_run, seat=console.seat) as session:
        console.voice = Voice(console.language, session.name_of)
        lines = _read(file, text, session)
        turn = Turn(session, lines)
        if dry_run and as_json:
            console.print_json({"lines": len(lines)})
        elif dry_run:
            console.print([console.voice("post.reads_cleanly", count=len(lines))])
        else:
            _play(console, file, turn)
            try:
                deliver(console, session, turn.log, style, output, as_json)
            except BadInput as problem:
                raise BadInput("post.played_anyway", why=problem.why) from None
            if waiting := session.why_not_answer():
                console.complain(waiting)
            if turn.left:
                console.complain(say("post.report.unplayed", lines=" | ".join(unplayed(session))))


def _text(console: Console, file: str) -> str:
    if file != "-":
        if console.seat is not None:
            raise Refusal("seats.stdin_only")
        return read_text(Path(file))
    raw = sys.stdin.buffer.read(MOST_BYTES + 1) if sys.stdin else b""
    if len(raw) > MOST_BYTES:
        raise BadInput("files.too_big", file=file, kilobytes=MOST_BYTES // 1024)
    return decoded(raw, file)


def _read(file: str, text: str, session: Session) -> list[TurnLine]:
    require(session.why_not_answer() if session.pending else None)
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
