"""`warband rules`: look rules up."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

import click

from data.packs.stock import RULE_SETS, make_rules, stock_pack
from data.rulebooks.book import Rule, Rulebook, paragraphs, provenance
from data.words.voice import Voice
from domain.core.say import worded
from domain.ruleset.protocol import Rules
from tui.cli.columns import columns
from tui.cli.usage import Command, OneOf, json_option
from tui.console import Console

# Scripts may count on these lists in every rule set, even one that has no such table.
_ALWAYS = "rules edges hindrances abilities spells prayers gear factions missions"
_WIDEST = 100


@click.command("rules", cls=Command)
@click.argument("word", nargs=-1)
@click.option("--rules", type=OneOf(RULE_SETS))
@json_option
@click.pass_obj
def command(console: Console, word: tuple[str, ...], rules: str | None, as_json: bool) -> None:
    in_force, words = _in_force(console, rules), " ".join(word).strip()
    book, voice = Rulebook(in_force), Voice(console.language, in_force.pack.name_of)
    found = book.search(words)
    if as_json:
        kinds = (*_ALWAYS.split(), *(rule.kind for rule in book.rules))
        lists: dict[str, list[dict[str, object]]] = {kind: [] for kind in kinds}
        for rule in found:
            lists[rule.kind].append(_summary(rule, voice))
        console.print_json(lists)
    elif not found:
        console.print([voice("rulebook.no_match", words=words)])
    else:
        console.print(_in_full(found, voice) if words else _contents(found, voice))


def _in_force(console: Console, asked: str | None) -> Rules:
    """The rules of the save that was named, or else the stock ones."""
    if console.save is None:
        return make_rules(stock_pack(asked or RULE_SETS[0]))
    from saves.play.session import Session

    with Session.open(console.save, read_only=True) as session:
        rules = session.rules
    return rules if asked in (None, rules.pack.rules) else make_rules(stock_pack(asked))


def _summary(rule: Rule, voice: Voice) -> dict[str, object]:
    return {
        "id": rule.id,
        "name": voice(worded(rule.name)),
        "origin": rule.origin,
        **({"section": rule.section} if rule.section else {}),
        "text": "\n".join(paragraphs(rule, voice)),
    }


def _contents(rules: Sequence[Rule], voice: Voice) -> Iterator[str]:
    for (section, heading), group in groupby(rules, lambda rule: (rule.section, rule.heading)):
        yield f"{section} {voice(heading)}".lstrip()
        yield from columns(
            [[voice(f"rulebook.origin.{one.origin}"), voice(worded(one.name))] for one in group]
        )
        yield ""
    yield voice("rulebook.see_more")


def _in_full(rules: Sequence[Rule], voice: Voice) -> Iterator[str]:
    width = max(min(shutil.get_terminal_size().columns, _WIDEST) - 1, 20)
    for place, rule in enumerate(rules):
        yield from ([""] if place else [])
        yield voice(worded(rule.name))
        for text in (provenance(rule, voice), *paragraphs(rule, voice)):
            yield from textwrap.wrap(text, width, initial_indent="  ", subsequent_indent="  ")
