"""`warband season`: end the season."""

import click

from domain.orders.season import EndSeason
from tui.cli.sitting import give, sitting
from tui.cli.usage import Group, json_option, require_subcommand
from tui.console import Console


@click.group("season", cls=Group, invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    require_subcommand(ctx)


@command.command("end")
@json_option
@click.pass_obj
def end(console: Console, as_json: bool) -> None:
    with sitting(console) as session:
        news = give(console, session, EndSeason(0))
        ended = session.campaign.seasons[-1]
        if as_json:
            champions = [row.name for row in ended.champions]
            console.print_json({"season": ended.number, "champions": champions})
        else:
            console.print(map(console.voice, news))
