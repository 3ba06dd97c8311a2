"""`warband plan`: a fighter's shortest way to a goal."""

import re

import click

from data.words.voice import LANGUAGES, Voice
from domain.core.say import BadInput, fold
from domain.league.names import fighter_named, warband_named
from domain.state.battle import Deed
from domain.state.fighter import Fighter
from saves.play.session import Session
from tui.cli.columns import columns
from tui.cli.sitting import sitting
from tui.cli.usage import Command, json_option
from tui.console import Console


def fighter_meant(session: Session, name: str, warband: str | None) -> Fighter:
    """A seat means its own fighter, unless it names another warband."""
    campaign = session.campaign
    band = warband_named(campaign, warband, front_first=True).id if warband else session.seat
    return fighter_named(campaign, name, band)


def as_typed(deed: Deed) -> str:
    return " ".join(filter(None, (deed.verb.replace("_", " "), deed.what, *deed.mods)))


def _goal_meant(session: Session, fighter: Fighter, words: str) -> str:
    """A goal's id, from that or from its name in either language."""

    def plain(text: str) -> str:
        return re.sub(r"[\s:]+[dкд]?(?=\d)", " ", fold(text))

    voices = [Voice(language, session.name_of) for language in LANGUAGES]
    for goal in session.rules.counsel.goals(fighter):
        if plain(words) in (plain(goal.id), *(plain(voice(goal.label)) for voice in voices)):
            return goal.id
    return words


@click.command("plan", cls=Command)
@click.argument("name")
@click.option("--goal", metavar="ID")
@click.option("--warband", metavar="WARBAND")
@json_option
@click.pass_obj
def command(
    console: Console, name: str, goal: str | None, warband: str | None, as_json: bool
) -> None:
    with sitting(console, read_only=True) as session:
        fighter, counsel = fighter_meant(session, name, warband), session.rules.counsel
        if not (goal := _goal_meant(session, fighter, goal) if goal else fighter.goal):
            raise BadInput("advances.name_a_goal", name=fighter.name)
        way, voice = counsel.plan(fighter, goal), console.voice
        if as_json:
            steps = [{"order": as_typed(step.deed), "xp": step.xp} for step in way.steps]
            console.print_json({"xp": way.xp, "steps": steps})
            return
        message = "advances.way" if way.steps else "advances.has_it"
        told = voice(message, name=fighter.name, goal=counsel.goal_name(goal), xp=way.xp)
        rows = [[voice("advances.at_xp", xp=step.xp), voice(step.label)] for step in way.steps]
        console.print([told, *columns(rows)])
