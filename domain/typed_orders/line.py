"""The order language: a line such as `Anna: move C3; attack Boris wild` becomes orders.

The verbs come from the rule set's grammar and their words from a `Vocabulary`, so this knows no
rule set and no language. Whether an order is legal is for the rules to say.
"""

from collections.abc import Iterator, Mapping

from domain.core.grid import cell_named
from domain.core.say import BadInput
from domain.orders.aftermath import RollInjury
from domain.orders.engine import Order
from domain.orders.fighting import EndTurn, Go
from domain.orders.roster import Spend
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Syntax
from domain.state.battle import Deed
from domain.state.campaign import Campaign
from domain.typed_orders.deeds import DeedReader, clause
from domain.typed_orders.names import Roll
from domain.typed_orders.words import (
    Lexicon,
    Phrase,
    Reading,
    Vocabulary,
    phrase,
    quoted,
    suggestion,
)

END, INJURY = "end", "injury"
LONGEST_LINE = 2000


def parse_line(
    text: str, campaign: Campaign, rules: Rules, vocabulary: Vocabulary, warband: int = 0
) -> tuple[Order, ...]:
    """The orders of one line: one in battle, one for each deed in camp. Raises `BadInput`.

    `warband` is the author, by default the side whose turn it is. `end` is given on its behalf,
    and of two fighters with one name its own is the one ordered.
    """
    if len(text) > LONGEST_LINE:
        raise BadInput("orders.too_long", most=LONGEST_LINE)
    words = phrase(text)
    if not warband and (battle := campaign.live_battle):
        warband = battle.side(battle.turn).warband
    endings = (END, *vocabulary.verbs.get(END, ()))
    if words in map(phrase, endings):
        return (EndTurn(warband),)
    if ":" not in words:
        raise BadInput("orders.no_colon", hint=suggestion(text, endings))
    roll = Roll(campaign, warband)
    fighter, words = read_actor(words, roll)
    grammar = {**rules.careers.grammar, INJURY: Syntax(), END: Syntax(), **rules.combat.grammar}
    deeds = tuple(_deeds(words, grammar, roll, vocabulary))
    return _orders(roll.fighters[fighter].warband, fighter, deeds, rules)


def read_actor(words: Phrase, roll: Roll) -> tuple[int, Phrase]:
    """The fighter named before a colon, which his name may hold too, and the words after it."""
    exact, begun = roll.everyone.exact(words), roll.everyone.begun(words)
    cell = cell_named(words[0]) if words[1:2] == (":",) else None
    standing_there = [Reading(1, (fighter,))] if cell and (fighter := roll.at(cell)) else []
    for reading in (*exact, *standing_there, *begun):
        name, rest = words[: reading.length], words[reading.length :]
        if rest[:1] == (":",):
            return roll.actor(reading, quoted(" ".join(name))), rest[1:]
    typed = quoted(" ".join(words[: words.index(":")]))
    hint = suggestion(typed, roll.targets.spellings)
    raise BadInput("orders.unknown_fighter", word=typed, hint=hint)


def _deeds(
    words: Phrase, grammar: Mapping[str, Syntax], roll: Roll, vocabulary: Vocabulary
) -> Iterator[Deed]:
    verbs = Lexicon(
        (word, verb)
        for verb in grammar
        for word in (verb.replace("_", " "), *vocabulary.verbs.get(verb, ()))
    )
    while words:
        if words[0] == ";":
            words = words[1:]
            continue
        found = verbs.exact(words)
        if not found:
            hint = suggestion(" ".join(words[:2]), [one for one in verbs.spellings if " " in one])
            single = suggestion(words[0], verbs.spellings)
            begins_phrase = bool(verbs.begun(words)) and hint
            raise BadInput(
                "orders.unknown_verb", word=clause(words), hint=begins_phrase or single or hint
            )
        length, (verb, *_) = found[0]
        reader = DeedReader(verb, grammar[verb], words[length:], roll, vocabulary)
        yield reader.read()
        words = reader.words


def _orders(warband: int, fighter: int, deeds: tuple[Deed, ...], rules: Rules) -> tuple[Order, ...]:
    if not deeds:
        raise BadInput("orders.no_deed")
    if any(deed.verb == END for deed in deeds):
        raise BadInput("orders.end_alone")
    in_battle = [deed.verb in rules.combat.grammar for deed in deeds]
    if all(in_battle):
        return (Go(warband, fighter, deeds),)
    if any(in_battle):
        raise BadInput("orders.mixed")
    return tuple(_camp_order(warband, fighter, deed, rules) for deed in deeds)


def _camp_order(warband: int, fighter: int, deed: Deed, rules: Rules) -> Order:
    if deed.verb == INJURY:
        return RollInjury(warband, fighter)
    choices = rules.careers.grammar[deed.verb].what
    if choices and not deed.what:
        verb = deed.verb.replace("_", " ")
        raise BadInput("orders.needs_what", verb=verb, example=next(iter(choices)))
    return Spend(warband, fighter, deed)
