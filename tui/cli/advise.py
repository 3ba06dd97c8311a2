"""`warband advise`: a fighter's legal advances, with what each does to his chances."""

import click

from domain.league.names import warband_named
from domain.league.next_opponent import next_opponent
from domain.warband.adviser import advise, exchange
from tui.cli.columns import columns
from tui.cli.plan import as_typed, fighter_meant
from tui.cli.sitting import sitting
from tui.cli.usage import Command, json_option
from tui.console import Console


@click.command("advise", cls=Command)
@click.argument("name")
@click.option("--warband", metavar="WARBAND")
@click.option("--against", metavar="WARBAND")
@json_option
@click.pass_obj
def command(
    console: Console, name: str, warband: str | None, against: str | None, as_json: bool
) -> None:
    with sitting(console, read_only=True) as session:
        campaign, rules, voice = session.campaign, session.rules, console.voice
        fighter = fighter_meant(session, name, warband)
        named = warband_named(campaign, against, front_first=True).id if against else 0
        opponent = next_opponent(campaign, rules, fighter.warband, named)
        now = exchange(rules, fighter, opponent.fighter)
        advice = advise(rules, fighter, opponent.fighter)
        if as_json:
            listed = [
                {
                    "order": as_typed(advance.deed),
                    "fells": [now.fells, after.fells],
                    "falls": [now.falls, after.falls],
                }
                for advance, after in advice
            ]
            console.print_json({"advances": listed})
            return
        rows = [
            ["", voice("advances.fells"), voice("advances.falls")],
            [voice("advances.as_he_is"), *(f"{chance:.1%}" for chance in now)],
            *([voice(one.label), *(f"{p:.1%}" for p in after)] for one, after in advice),
        ]
        none = [] if advice else [voice("advances.nothing_yet", name=fighter.name)]
        console.print([voice(opponent.told(campaign)), *columns(rows), *none])
