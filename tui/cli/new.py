"""`warband new`: create a campaign."""

from functools import partial
from pathlib import Path

import click

from data.packs.stock import RULE_SETS, stock_pack
from data.words.voice import Voice
from domain.core.say import BadInput
from domain.opponent.rivals import MOST_RIVALS
from domain.orders.computer import BEST, STRENGTH_IDS
from saves.campaigns import library
from saves.campaigns.sample import create_blank, create_sample, town_sample
from tui.cli.pack_file import read_pack
from tui.cli.usage import FILE, Command, Number, OneOf, json_option
from tui.console import Console


@click.command("new", cls=Command)
@click.option("--sample", is_flag=True)
@click.option("--town", is_flag=True)
@click.option("--rules", type=OneOf(RULE_SETS))
@click.option("--pack", "pack_file", type=FILE, metavar="FILE")
@click.option("--rivals", type=Number(0, MOST_RIVALS), default=0, metavar="N")
@click.option("--strength", type=OneOf(STRENGTH_IDS), default=BEST)
@json_option
@click.pass_obj
def command(
    console: Console,
    sample: bool,
    town: bool,
    rules: str | None,
    pack_file: str | None,
    rivals: int,
    strength: str,
    as_json: bool,
) -> None:
    pack = None if pack_file is None else read_pack(console, Path(pack_file), rules or "")
    rules = pack.rules if pack else rules or RULE_SETS[0]
    if town and not stock_pack(rules).districts:
        raise BadInput("town_text.no_town", rules=rules)
    if pack:
        console.voice = Voice(console.language, stock_pack(rules).name_of)
    name = console.voice("saves.sample_name" if sample else "saves.blank_name")
    path = console.save or library.new_path(name)
    create = (
        (town_sample if town else create_sample) if sample else partial(create_blank, town=town)
    )
    create(path, console.language, rules, console.seed, pack, rivals=[strength] * rivals).close()
    if console.save is None:
        library.set_last_opened(path)
    if as_json:
        console.print_json({"save": str(path), "rules": rules})
    else:
        message = "cli.created_at" if console.save else "cli.created"
        console.print([console.voice(message, name=name, file=str(path))])
