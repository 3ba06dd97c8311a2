"""`warband play`: resolve a scene file."""

import secrets
from collections.abc import Iterator
from pathlib import Path

import click

from data.reading.faults import item
from data.rulebooks.book import Rulebook
from data.scenes.play import Performance, play_file
from data.words.voice import Voice
from domain.core.say import say
from tui.cli.columns import columns
from tui.cli.usage import FILE, Command, json_option
from tui.console import DONE, REFUSED, Console

SEEDS = 1_000_000  # Few enough digits to be typed back in.


@click.command("play", cls=Command)
@click.argument("scene", type=FILE)
@json_option
@click.pass_obj
def command(console: Console, scene: str, as_json: bool) -> int:
    seed = secrets.randbelow(SEEDS) if console.seed is None else console.seed
    played = play_file(Path(scene), console.language, seed)
    console.voice = Voice(console.language, played.rules.pack.name_of)
    if as_json:
        console.print_json(played.summary())
    else:
        console.print(_log(console.voice, played, seed))
    if played.refusal is None:
        return DONE
    index = played.refused - 1
    place = item("orders", index, played.scene.orders[index])
    why = Rulebook(played.rules).cited(played.refusal)
    console.complain(say("scene.refused", file=scene, place=place, why=why))
    return REFUSED


def _log(voice: Voice, played: Performance, seed: int) -> Iterator[str]:
    if played.scene.title:
        yield from (voice.value(played.scene.title), "")
    for order, events in zip(played.scene.orders, played.logs, strict=False):
        yield f"> {voice.value(order)}"
        yield from (f"  {voice(event.say)}" for event in events)
    yield from ("", voice("scene.at_the_end"))
    yield from columns(list(_final_rows(voice, played)))
    if played.dice_left:
        yield voice("scene.dice_left", count=played.dice_left)
    if played.scene.dice is None:
        yield voice("scene.seed", seed=seed)


def _final_rows(voice: Voice, played: Performance) -> Iterator[list[str]]:
    rules, battle = played.rules, played.battle
    for unit in battle.units:
        if played.scene.stage == "battle":
            state = (str(unit.at or "-"), rules.combat.unit_card(battle, unit).headline)
        else:
            state = ("", rules.sheets.card(played.campaign.fighter(unit.id)).headline)
        yield [voice.value(part) for part in (unit.name, *state)]
