"""The rule book: the written rules and the pack's entries, to search or to reach from a message.

A rule set's book is `rulebooks/<rules>*.toml`, then `rulebooks/campaign.toml`. In them:

- `[rules.<id>]` has `section`, `origin`, `name` and `text`. In the text, `{figures.aim:+}` is
  that figure of the campaign's pack, so that house rules cannot make it untrue. A table is
  told row by row.
- A rule set may give a rule of `campaign.toml` again, with only the keys that differ.
- `explains` lists the message ids that lead to the rule. One that ends in `*` is a prefix.
- `[through]` names the argument that says more than its message does, such as a roll's purpose.
- `[also]` lists, by `kind:id`, other terms that find a rule or an entry, such as the source's own.
"""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, fields, is_dataclass
from functools import cache, cached_property
from pathlib import Path
from string import Formatter
from typing import Any

from data.rulebooks.facts import facts
from data.rulebooks.search import Index, Indexed
from data.words.voice import LANGUAGES, Voice
from domain.core.say import Say, Words, say, term, verbatim, worded
from domain.ruleset.protocol import Rules
from domain.state.pack import Entry, Origin, Pack

BOOKS = Path(__file__).parent
WRITTEN = "rules"  # The kind of a written rule. A pack entry's kind is the name of its table.
_KIND_OF_TABLE = {"legend": "terrain"}


@dataclass(frozen=True)
class Rule:
    kind: str
    id: str
    name: Words
    text: Words
    origin: Origin
    heading: Say  # Its section's title, or the name of its kind.
    section: str = ""
    facts: tuple[Say, ...] = ()


class _Figures(Formatter):
    """Fills in `{economy.income.won}` from a pack. A rate that the pack leaves out is 0."""

    def get_field(
        self, field_name: str, args: Sequence[object], kwargs: Mapping[str, object]
    ) -> object:
        found = args[0]
        for step in field_name.split("."):
            if isinstance(found, dict) and step not in found:
                return 0, field_name
            found = found[step] if isinstance(found, dict) else getattr(found, step)
        return found, field_name

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, tuple):
            return ", ".join(self._row(row, format_spec) for row in value)
        return format(value, format_spec)

    def _row(self, row: object, spec: str) -> str:
        cells = astuple(row) if is_dataclass(row) and not isinstance(row, type) else row
        return f"{cells[0]}: {cells[1]:{spec}}" if isinstance(cells, tuple) else format(cells, spec)


@cache
def _tables(rules: str) -> dict[str, dict[str, Any]]:
    tables: dict[str, dict[str, Any]] = {"sections": {}, "through": {}, "rules": {}, "also": {}}
    for path in (*sorted(BOOKS.glob(f"{rules}*.toml")), BOOKS / "campaign.toml"):
        for key, table in tomllib.loads(path.read_text(encoding="utf-8")).items():
            for name, one in table.items():
                if key == "rules":
                    tables[key][name] = one | tables[key].pop(name, {})
                else:
                    tables[key].setdefault(name, one)
    return tables


def _written(pack: Pack) -> Iterator[Rule]:
    tables, figures = _tables(pack.rules), _Figures()
    for key, rule in tables["rules"].items():
        text = Words(*(figures.format(rule["text"][language], pack) for language in LANGUAGES))
        heading = worded(Words(**tables["sections"][rule["section"]]))
        yield Rule(
            WRITTEN, key, Words(**rule["name"]), text, rule["origin"], heading, rule["section"]
        )


def _entries(rules: Rules) -> Iterator[Rule]:
    for table in fields(rules.pack):
        entries, kind = getattr(rules.pack, table.name), _KIND_OF_TABLE.get(table.name, table.name)
        label = f"rulebook.kind.{kind}"
        heading = say(label) if Voice("en").knows(label) else verbatim(kind)
        for key, entry in entries.items() if isinstance(entries, dict) else ():
            if isinstance(entry, Entry):
                told = (*facts(rules, key, entry), *rules.sheets.explain(table.name, key))
                yield Rule(kind, key, entry.name, entry.text, entry.origin, heading, facts=told)


class Rulebook:
    """`rules` holds the written rules in their order, and then the pack's entries."""

    def __init__(self, rules: Rules) -> None:
        self.rules = (*_written(rules.pack), *_entries(rules))
        self._pack = rules.pack
        tables = _tables(rules.pack.rules)
        self._through: Mapping[str, str] = tables["through"]
        self._leads = {term(rule.kind, rule.id).id: rule for rule in self.rules}
        for key, written in tables["rules"].items():
            for message in written.get("explains", ()):
                self._leads.setdefault(message, self._leads[term(WRITTEN, key).id])
        prefixes = (lead for lead in self._leads if lead.endswith("*") and ":" not in lead)
        self._prefixes = sorted(prefixes, key=len, reverse=True)

    def rule_for(self, message: Say) -> Rule | None:
        """The rule that best explains a line of the log, or a refusal."""
        return next(self._behind(message), None)

    def rules_for(self, message: Say) -> list[Rule]:
        """Every rule that the line touches, such as those of its modifiers, the best first."""
        return list({(rule.kind, rule.id): rule for rule in self._behind(message)}.values())

    def cited(self, refusal: Say) -> Say:
        """The refusal and the section of its rule, for where no key opens the book."""
        rule = next((rule for rule in self._behind(refusal) if rule.section), None)
        if rule is None:
            return refusal
        return say("rulebook.cited", why=refusal, section=rule.section, name=worded(rule.name))

    def _behind(self, part: object) -> Iterator[Rule]:
        if isinstance(part, Say):
            yield from self._behind(part.args.get(self._through.get(part.id, "")))
            prefixes = (prefix for prefix in self._prefixes if part.id.startswith(prefix[:-1]))
            if rule := self._leads.get(part.id) or self._leads.get(next(prefixes, "")):
                yield rule
            yield from self._behind(tuple(part.args.values()))
        elif isinstance(part, tuple):
            for item in part:
                yield from self._behind(item)

    def search(self, words: str) -> list[Rule]:
        """The rules that have every word, in any form and either language. Names come first."""
        return [self.rules[n] for n in self._index.search(words)]

    @cached_property
    def _index(self) -> Index:
        voices = [Voice(language, self._pack.name_of) for language in LANGUAGES]
        also, entries = _tables(self._pack.rules)["also"], []
        for rule in self.rules:
            names = (rule.id, rule.name.en, rule.name.ru)
            told = (voice.value((rule.heading, *rule.facts)) for voice in voices)
            text = " ".join((rule.section, rule.kind, rule.text.en, rule.text.ru, *told))
            entries.append(Indexed(names, also.get(term(rule.kind, rule.id).id, ()), text))
        return Index(entries)


def paragraphs(rule: Rule, voice: Voice) -> list[str]:
    """Its text, and under it its figures."""
    told = (voice(worded(rule.text)), "; ".join(map(voice, rule.facts)))
    return [paragraph for paragraph in told if paragraph]


def provenance(rule: Rule, voice: Voice) -> str:
    """Where it stands in the book, and where it comes from."""
    origin = say(f"rulebook.from.{rule.origin}")
    where = voice("rulebook.provenance", section=rule.section, heading=rule.heading, origin=origin)
    return where.lstrip()
