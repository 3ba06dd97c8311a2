"""`warband found`: add a warband to the campaign."""

import click

from domain.core.say import BadInput, fold, say
from domain.orders.computer import STRENGTH_IDS
from domain.orders.engine import Order
from domain.orders.warbands import FoundWarband
from domain.state.fighter import clean_name
from tui.cli.sitting import give, sitting
from tui.cli.usage import Command, OneOf, json_option
from tui.console import Console


@click.command("found", cls=Command)
@click.argument("name")
@click.option("--faction", metavar="ID")
@click.option("--ready", is_flag=True)
@click.option("--computer", type=OneOf(STRENGTH_IDS))
@json_option
@click.pass_obj
def command(
    console: Console,
    name: str,
    faction: str | None,
    ready: bool,
    computer: str | None,
    as_json: bool,
) -> None:
    with sitting(console) as session:
        known = tuple(session.rules.pack.factions)
        key = next((one for one in known if fold(one) == fold(faction or "")), "")
        if faction is not None and not key:
            raise BadInput("cli.bad_choice", option="--faction", word=faction, known=known)
        if ready and not key and not computer:
            raise BadInput("cli.missing", option="--faction", hint=say("files.known", known=known))
        order: Order = FoundWarband(0, name, key, console.language if ready else "")
        if computer:
            from domain.opponent.rival_orders import FoundRival

            order = FoundRival(0, computer, console.language, key, name=clean_name(name))
        news = give(console, session, order)
        if as_json:
            console.print_json({"name": clean_name(name)})
        else:
            console.print(map(console.voice, news))
