"""`warband odds`: exact chances in the rule set `town`."""

from collections.abc import Mapping
from typing import cast

import click

from data.packs.stock import stock_pack
from data.reading.faults import located
from data.words.voice import Voice
from domain.core.dice import Dice
from domain.core.say import BadInput, fold, term
from domain.town.die import UNSKILLED, parse_die
from domain.town.injuries import injury_odds
from domain.town.odds import attack_odds, trait_odds
from domain.town.pack import TownPack
from tui.cli.columns import columns
from tui.cli.usage import Group, Number, OneOf, json_option
from tui.console import Console

BAR = 30
MOST_PLUS = 999
MODIFIER, FIGURE = Number(-50, 50), Number(-50, 100)


@click.group("odds", cls=Group, invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    if ctx.invoked_subcommand is None:
        raise BadInput("cli.odds.which", known=tuple(command.commands))


@command.command()
@click.argument("die")
@click.option("--wild", is_flag=True)
@click.option("--mod", type=MODIFIER, default=0)
@click.option("--target", type=FIGURE, default=4)
@json_option
@click.pass_obj
def trait(console: Console, die: str, wild: bool, mod: int, target: int, as_json: bool) -> None:
    odds = trait_odds(_die("DIE", die), wild, mod, target)
    chances = {
        "success": odds.success,
        "raise": odds.raised,
        "critical_failure": odds.critical_failure,
    }
    _report(console, chances, as_json)


@command.command()
@click.option("--skill", required=True, metavar="DIE")
@click.option("--wild", is_flag=True)
@click.option("--mod", type=MODIFIER, default=0)
@click.option("--parry", type=FIGURE, required=True)
@click.option("--damage", required=True, metavar="DICE")
@click.option("--toughness", type=FIGURE, required=True)
@click.option("--shaken", is_flag=True)
@json_option
@click.pass_obj
def attack(
    console: Console,
    skill: str,
    wild: bool,
    mod: int,
    parry: int,
    damage: str,
    toughness: int,
    shaken: bool,
    as_json: bool,
) -> None:
    with located("--damage"):
        dice = Dice.parse(damage)
    if console.role and abs(dice.plus) > MOST_PLUS:  # The work grows with it.
        raise BadInput("cli.bad_number", option="--damage", low=-MOST_PLUS, high=MOST_PLUS)
    odds = attack_odds(_die("--skill", skill), wild, mod, parry, dice, toughness, shaken)
    _report(console, odds._asdict(), as_json)


@command.command()
@click.option("--status", type=OneOf(("out", "dying", "stabilized")), required=True)
@click.option("--tier", type=OneOf(("extra", "semi_wild", "wild")), required=True)
@click.option("--lost", is_flag=True)
@click.option("--undead", is_flag=True)
@json_option
@click.pass_obj
def injury(
    console: Console, status: str, tier: str, lost: bool, undead: bool, as_json: bool
) -> None:
    pack = cast(TownPack, stock_pack("town"))
    modifier, outcomes = injury_odds(pack, status, tier, lost, undead)
    if as_json:
        console.print_json({"modifier": modifier, "outcomes": outcomes})
        return
    voice = Voice(console.language, pack.name_of)
    named = {voice(term("injuries", key)): chance for key, chance in outcomes.items()}
    console.print([voice("cli.odds.modifier", modifier=modifier), *_chart(named)])


def _die(place: str, text: str) -> int:
    with located(place):
        return UNSKILLED if fold(text) == "unskilled" else parse_die(text)


def _report(console: Console, chances: Mapping[str, float], as_json: bool) -> None:
    # Rounding can leave the impossible a hair below zero.
    chances = {key: max(0.0, chance) for key, chance in chances.items()}
    if as_json:
        console.print_json(chances)
    else:
        console.print(_chart({console.voice(f"cli.odds.{key}"): p for key, p in chances.items()}))


def _chart(chances: Mapping[str, float]) -> list[str]:
    return columns([[name, f"{p:7.2%}", "#" * round(p * BAR)] for name, p in chances.items()])
