"""The order language: a line such as `Anna: move C3; attack Boris wild` becomes orders.

The verbs come from the rule set's grammar and their words from a `Vocabulary`, so this knows no
rule set and no language. Whether an order is legal is for the rules to say.

A line is read in this formal way first, and as prose only if that fails, so no new word of prose
can change what a formal line means.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from domain.core.grid import cell_named
from domain.core.say import BadInput
from domain.orders.engine import Order
from domain.orders.fighting import EndTurn, Go
from domain.orders.open_go import Alternative, OpenGo
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Syntax
from domain.state.battle import Deed
from domain.state.campaign import Campaign
from domain.typed_orders.clauses import with_own_arms
from domain.typed_orders.composing import INJURY, orders_of
from domain.typed_orders.deeds import DeedReader, clause
from domain.typed_orders.markup import is_ornament, own_words, plain
from domain.typed_orders.names import Roll
from domain.typed_orders.prose import Prose
from domain.typed_orders.sentences import END, NoSubject
from domain.typed_orders.words import (
    Lexicon,
    Phrase,
    Reading,
    Vocabulary,
    phrase,
    quoted,
    suggestion,
)

__all__ = ["END", "INJURY", "LONGEST_LINE", "parse_line", "read_actor"]
LONGEST_LINE = 2000
_PRECISE = ("orders.unknown_mod", "orders.which", "orders.which_unit")


def parse_line(
    text: str, campaign: Campaign, rules: Rules, vocabulary: Vocabulary, warband: int = 0
) -> tuple[Order, ...]:
    """The orders of one line: one in battle, one for each deed in camp. Raises `BadInput`.

    `warband` is the author, by default the side whose turn it is. `end` is given on its behalf,
    and of two fighters with one name its own is the one ordered.
    """
    if len(text) > LONGEST_LINE:
        raise BadInput("orders.too_long", most=LONGEST_LINE)
    if not warband and (battle := campaign.live_battle):
        warband = battle.side(battle.turn).warband
    roll = Roll(campaign, warband)
    grammar = {**rules.careers.grammar, INJURY: Syntax(), END: Syntax(), **rules.combat.grammar}
    if (battle := campaign.live_battle) and "draw" in grammar:
        grammar["draw"] = with_own_arms(grammar["draw"], rules, battle.units)
    prose, own = Prose(roll, rules, grammar, vocabulary), own_words(text)
    try:
        orders = _formal(text, roll, rules, grammar, vocabulary)
    except BadInput as mistake:
        if own != text and is_ornament(own):
            return ()
        if plain(own) != text:
            with suppress(BadInput):
                return _formal(plain(own), roll, rules, grammar, vocabulary)
        try:
            return prose.read(plain(own))
        except NoSubject:
            raise mistake from None
        except BadInput as other:
            raise mistake if _is_same_mistake(mistake, other) else other from None
    if any(_is_overaimed(order, grammar) for order in orders):
        with suppress(BadInput, NoSubject):
            return prose.read(plain(own))
    return orders


def _is_same_mistake(formal: BadInput, prose: BadInput) -> bool:
    """Otherwise the formal reading has only stumbled on a word that prose allows."""
    first, second = (str(one.why.args.get("word", "")).split()[:1] for one in (formal, prose))
    is_vague = prose.why.id.startswith(("reading.unknown", "orders.unknown", "orders.not_a"))
    return is_vague and (first == second or formal.why.id in _PRECISE)


def _is_overaimed(order: Order, grammar: Mapping[str, Syntax]) -> bool:
    """Formally «идёт с B2 на E2» has two goals, which no rule allows."""
    deeds = order.deeds if isinstance(order, Go) else ()
    return any(len(grammar[one.verb].slots) == 1 < len(one.units + one.cells) for one in deeds)


def _formal(
    text: str, roll: Roll, rules: Rules, grammar: Mapping[str, Syntax], vocabulary: Vocabulary
) -> tuple[Order, ...]:
    words = phrase(text)
    endings = (END, *vocabulary.verbs.get(END, ()))
    if words in map(phrase, endings):
        return (EndTurn(roll.warband),)
    if ":" not in words:
        hint = suggestion(text, endings) or suggestion("".join(words[:1]), roll.targets.spellings)
        raise BadInput("orders.no_colon", hint=hint)
    fighter, words = read_actor(words, roll)
    warband = roll.fighters[fighter].warband
    deeds = tuple(_deeds(words, grammar, roll, vocabulary))
    orders = orders_of(warband, fighter, [(Alternative(deed),) for deed in deeds], rules)
    battle = roll.campaign.live_battle
    if battle and not battle.is_at_table and any(deed.verb == "hit" for deed in deeds):
        # Only a table has hits that were rolled elsewhere. On a map the word is an attack.
        meant = (replace(one, verb="attack") if one.verb == "hit" else one for one in deeds)
        return (OpenGo(warband, fighter, deeds, tuple((Alternative(one),) for one in meant)),)
    return orders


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
