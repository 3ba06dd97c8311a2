"""`warband new`: create a campaign."""

import click

from data.rulesets import RULE_SETS
from saves import library
from saves.sample import create_blank, create_sample
from tui.cli.console import Console
from tui.cli.usage import Command, OneOf, json_option


@click.command("new", cls=Command)
@click.option("--sample", is_flag=True)
@click.option("--rules", type=OneOf(RULE_SETS), default=RULE_SETS[0])
@json_option
@click.pass_obj
def command(console: Console, sample: bool, rules: str, as_json: bool) -> None:
    name = console.voice("saves.sample_name" if sample else "saves.blank_name")
    path = console.save or library.new_path(name)
    create = create_sample if sample else create_blank
    create(path, console.language, rules, console.seed).close()
    if console.save is None:
        library.set_last_opened(path)
    if as_json:
        console.print_json({"save": str(path), "rules": rules})
    else:
        message = "cli.created_at" if console.save else "cli.created"
        console.print([console.voice(message, name=name, file=str(path))])
