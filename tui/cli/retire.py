"""`warband retire`: take a warband out of the league, or bring it back."""

import click

from domain.league.names import warband_named
from domain.orders.rounds import Retire
from tui.cli.sitting import give, sitting
from tui.cli.usage import Command, json_option
from tui.console import Console


@click.command("retire", cls=Command)
@click.argument("warband")
@click.option("--back", is_flag=True)
@json_option
@click.pass_obj
def command(console: Console, warband: str, back: bool, as_json: bool) -> None:
    with sitting(console) as session:
        band = warband_named(session.campaign, warband)
        news = give(console, session, Retire(band.id, not back))
        if as_json:
            console.print_json({"name": band.name, "retired": not back})
        else:
            console.print(map(console.voice, news))
