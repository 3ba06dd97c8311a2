"""`warband orders`: play a turn of typed orders."""

from functools import partial
from pathlib import Path

import click

from data.rulebooks.book import Rulebook
from data.words.vocabulary import vocabulary
from domain.core.say import BadInput, Problem, Refusal, say
from domain.league.records import record_of
from domain.typed_orders.faults import FaultyTurn
from domain.typed_orders.meant_battle import meant, unfinished
from domain.typed_orders.turn import TurnLine, read_turn
from saves.exporters.writing import would_overwrite
from saves.play.seats import require
from saves.play.session import Session
from saves.play.typed_turn import Turn, unplayed
from tui.cli.report import battle_option, deliver, format_option, output_option, require_no_file
from tui.cli.sitting import computers_part, sitting, text_of
from tui.cli.usage import FILE, Command, json_option
from tui.console import Console


@click.command("orders", cls=Command)
@click.argument("file", type=FILE)
@battle_option
@format_option
@output_option
@click.option("--dry-run", is_flag=True)
@json_option
@click.pass_obj
def command(
    console: Console,
    file: str,
    battle: int | None,
    style: str,
    output: str | None,
    dry_run: bool,
    as_json: bool,
) -> None:
    require_no_file(console, output)
    text = text_of(console, file)
    if output and file != "-" and would_overwrite(Path(output)) and Path(output).samefile(file):
        raise BadInput("post.not_the_input", file=output)
    with sitting(console, read_only=dry_run) as session:
        try:
            lines = _read(file, text, session, _turn_to(session, battle, text))
        except FaultyTurn as problem:
            raise _listed(console, session, file, problem, as_json=as_json) from None
        turn = Turn(session, lines)
        if dry_run and as_json:
            console.print_json({"lines": len(lines)})
        elif dry_run:
            console.print([console.voice("post.reads_cleanly", count=len(lines))])
        else:
            _play(console, file, turn)
            turn.hear(partial(computers_part, console, session))
            try:
                deliver(console, session, turn.log, style, output, as_json)
            except BadInput as problem:
                raise BadInput("post.played_anyway", why=problem.why) from None
            if waiting := session.why_not_answer():
                console.complain(waiting)
            if turn.left:
                console.complain(say("post.report.unplayed", lines=" | ".join(unplayed(session))))


def _turn_to(session: Session, battle: int | None, text: str) -> list[int]:
    """Puts the battle that is meant in focus. Returns whom a line that names nobody is for."""
    campaign, rules, camp = session.campaign, session.rules, 0
    if battle is None and not session.seat:
        battle, camp = meant(text, campaign, rules, vocabulary(rules.pack))
    if not battle:
        session.viewed = camp
        return [session.seat] if session.seat else []
    record = record_of(campaign, battle)
    if session.seat and session.seat not in record.warbands:
        raise Refusal("league.no.not_a_side", warband=campaign.warband(session.seat).name)
    owing = sorted(unfinished(campaign).get(battle, ()))
    if not owing or (session.seat and session.seat not in owing):
        raise Refusal("league.no.not_live", battle=battle)
    session.viewed = session.seat or next(band for band in record.warbands if band in owing)
    return [session.seat] if session.seat else [] if session.campaign.battle else owing


def _read(file: str, text: str, session: Session, whose: list[int]) -> list[TurnLine]:
    require(session.why_not_answer() if session.pending else None)
    if session.pending:
        raise Refusal("saves.answer_first")
    if session.awaits_computer:
        raise Refusal("computer.still_playing")
    try:
        return read_turn(
            text, session.campaign, session.rules, vocabulary(session.rules.pack), whose
        )
    except FaultyTurn:
        raise
    except Problem as problem:
        raise type(problem)("post.in_file", file=file, why=problem.why) from None


def _listed(
    console: Console, session: Session, file: str, problem: FaultyTurn, *, as_json: bool
) -> Problem:
    """Prints every fault but the last, which is returned to end the command."""
    book, voice = Rulebook(session.rules), console.voice
    if as_json:
        errors = [
            {
                "line": one.line,
                "text": one.text,
                "kind": "unreadable" if one.is_unreadable else "illegal",
                "id": one.why.id,
                "why": voice(one.why),
                "suggestion": voice(one.suggestion).strip(),
            }
            for one in problem.faults
        ]
        console.print_json({"errors": errors})
    *earlier, last = (
        one.advised(one.said if one.is_unreadable else book.cited(one.said))
        for one in problem.faults
    )
    for why in earlier:
        console.complain(say("reading.in_file", file=file, why=why))
    kind = Refusal if isinstance(problem, Refusal) else BadInput
    return kind("post.in_file", file=file, why=last)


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
