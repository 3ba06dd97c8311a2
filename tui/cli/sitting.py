"""What the league's commands share: an open campaign, and orders given without a question."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from data.reading.text_files import MOST_BYTES, decoded, read_text
from data.words.voice import Voice
from domain.core.say import BadInput, Problem, Refusal, Say, say
from domain.league.names import fitting, warband_named
from domain.orders.engine import Order, Played
from domain.state.campaign import Campaign
from saves.play.session import Session
from tui.console import Console


@contextmanager
def sitting(console: Console, *, read_only: bool = False) -> Iterator[Session]:
    with console.open(read_only=read_only) as session:
        console.voice = Voice(console.language, session.name_of)
        yield session


def text_of(console: Console, file: str) -> str:
    """`-` is standard input, which is all that a seat may read."""
    if file != "-":
        if console.role:
            raise Refusal("seats.stdin_only")
        return read_text(Path(file))
    raw = sys.stdin.buffer.read(MOST_BYTES + 1) if sys.stdin else b""
    if len(raw) > MOST_BYTES:
        raise BadInput("files.too_big", file=file, kilobytes=MOST_BYTES // 1024)
    return decoded(raw, file)


def told(played: Played) -> list[Say]:
    return [event.say for event in played.events]


def computers_part(console: Console, session: Session, battle: int = 0) -> list[Say]:
    """The command itself is saved by now, so a failure here only warns."""
    from saves.play.rivals import see_to_rivals

    news: list[Say] = []
    try:
        if (field := session.campaign.battlefield(battle)) and field.is_computers_turn:
            from saves.play.computer import Computer

            session.focus(battle)
            Computer(session).reply()
        news.extend(see_to_rivals(session, console.language))
    except Problem as problem:
        console.complain(say("commands.computer_stopped", why=problem.why))
    return news


def give(console: Console, session: Session, order: Order) -> list[Say]:
    """Returns what there is to tell of it, and of what the computer did next."""
    return told(session.give(order, unattended=True)) + computers_part(console, session)


def warbands_named(campaign: Campaign, words: str) -> list[int]:
    """Names between commas. A name may have commas of its own."""
    found, parts = [], words.split(",")
    while parts:
        longest = range(len(parts), 1, -1)
        taken = next((n for n in longest if fitting(campaign.warbands, ",".join(parts[:n]))), 1)
        found.append(warband_named(campaign, ",".join(parts[:taken]).strip()).id)
        del parts[:taken]
    return found


def pair_named(campaign: Campaign, words: str) -> tuple[int, int]:
    found = warbands_named(campaign, words)
    if len(found) != 2 or found[0] == found[1]:
        raise BadInput("commands.not_a_pair", word=words)
    return found[0], found[1]
