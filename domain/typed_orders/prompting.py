"""Help while an order is being typed: how it could go on, and what it would do."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from domain.core.dice import Generator
from domain.core.rehearsal import first_legal
from domain.core.say import BadInput, Refusal, Say, fold, term
from domain.core.table import Rehearsal, Table, Throw, likely_answer
from domain.league.rounds import game_of
from domain.orders.engine import Order
from domain.orders.fighting import Go
from domain.ruleset.protocol import Rules
from domain.ruleset.views import Preview
from domain.state.campaign import Campaign
from domain.typed_orders.headings import BATTLE, DEPLOY, OF_A_SIDE, when_key
from domain.typed_orders.line import END, INJURY, read_actor
from domain.typed_orders.names import Roll
from domain.typed_orders.town_lines import TownLines
from domain.typed_orders.town_prompts import choices, open_verbs
from domain.typed_orders.words import Lexicon, Phrase, Vocabulary, phrase

_REHEARSALS_A_KEY = 80  # The forecast follows each key; giving the order searches in full.
_WORD_START = re.compile(r"(?:^|(?<=[\s:;,+]))(?=[^\s:;,+]|$)")


class Completer(NamedTuple):
    """`speak` words a name, and `word` a verb or keyword, in the player's language."""

    campaign: Campaign
    rules: Rules
    vocabulary: Vocabulary
    speak: Callable[[Say], str]
    word: Callable[[str], str]
    home: int = 0  # Whose the town's lines are, if they name nobody.

    def endings(self, text: str) -> tuple[int, list[str]]:
        """Where the unfinished words begin, and what could stand in their place."""
        known = list(dict.fromkeys(self._expected(text)))
        for start in (found.start() for found in _WORD_START.finditer(text)):
            begun = fold(text[start:]) + " " * text[start:].endswith(" ")
            fits = [one for one in known if fold(one).startswith(begun)]
            if fits:
                return start, fits
        return len(text), []

    def _expected(self, text: str) -> Iterator[str]:
        words, battle = phrase(text), self.campaign.live_battle
        offers = self.rules.combat.standing_offers
        last = phrase(re.split("[:;]", text)[-1])
        offer = next((one for one in offers if self._has(one, words[-5:])), "")
        if self._has(BATTLE, words[:1]) and " " in text:
            yield from self._of_a_battle(has_mission=":" in words)
        elif offer and (" " in text or ":" in text):
            yield from (self.word(when_key(offer, when)) for when in offers[offer].whens)
            yield self.word("keep")
        elif (in_town := self._after_town_verb(text)) is not None:
            yield from in_town
        elif ":" in words:
            begun = " ".join(last)
            yield from (one for one in self._town_verbs(words) if fold(one).startswith(begun))
            with suppress(BadInput):
                warband = battle.side(battle.turn).warband if battle else 0
                fighter, _ = read_actor(words, Roll(self.campaign, warband))
                yield from self._of_a_deed(fighter, last, is_open=not text.endswith((" ", "+")))
        elif battle:
            ready = sorted(battle.standing(battle.turn), key=lambda unit: unit.done)
            yield from (f"{unit.name}:" for unit in ready)
            yield from map(self.word, (END, "retreat"))
            yield from (f"{self.word(one)}:" for one in offers)
        else:
            living = [one for one in self.campaign.fighters if not one.dead]
            yield from self._town_verbs(()) if self.campaign.town else ()
            yield from (
                f"{one.name}:" for one in sorted(living, key=lambda f: f.warband != self.home)
            )
            yield from (
                self.word(key) for key in (BATTLE, *OF_A_SIDE) if key not in (END, "retreat")
            )

    @property
    def _town(self) -> TownLines:
        return TownLines(self.campaign, self.rules, self.vocabulary, self.home)

    def _town_verbs(self, words: Phrase) -> Iterator[str]:
        town = self._town
        with suppress(BadInput):
            yield from map(self.word, open_verbs(town, town.speaker(town.parted(words)[0])))

    def _after_town_verb(self, text: str) -> list[str] | None:
        """None, unless the last deed begins with a whole verb of the town."""
        town = self._town
        head, rest = town.parted(phrase(text))
        while ";" in rest:
            rest = rest[rest.index(";") + 1 :]
        finished = rest if text.endswith(" ") else rest[:-1]
        verb, spelt = town.verb(finished)
        if not verb:
            return None
        with suppress(BadInput):
            found = choices(town, town.speaker(head), verb, finished[len(spelt) :], self.word)
            if said := [self.speak(one) if isinstance(one, Say) else str(one) for one in found]:
                return said
        return None if verb == "set_free" else []

    def _has(self, keyword: str, words: Sequence[str]) -> bool:
        return any(fold(one) in words for one in self.vocabulary.keywords(keyword))

    def _of_a_battle(self, *, has_mission: bool) -> Iterator[str]:
        if has_mission:
            yield from (band.name for band in self.campaign.warbands)
            yield self.word("versus")
        else:
            game = game_of(self.campaign, self.home) if self.campaign.town else None
            missions = [*([game.pairing.mission] if game else []), *self.rules.pack.usual_missions]
            yield from (self.speak(term("missions", key)) + ":" for key in missions)

    def _of_a_deed(self, fighter: int, words: tuple[str, ...], *, is_open: bool) -> Iterator[str]:
        battle, combat = self.campaign.live_battle, self.rules.combat
        unit = next((one for one in battle.units if one.id == fighter), None) if battle else None
        if battle and unit and battle.phase == "deploy":
            yield from map(self.word, (DEPLOY, *combat.standing_offers))
            return
        grammar = combat.grammar if unit else self.rules.careers.grammar
        known_to_him = combat.offers(battle, unit) if battle and unit else []
        offers = sorted(known_to_him, key=lambda offer: bool(offer.refusal))
        verbs = [one.deed.verb for one in offers] or list(grammar)
        known = Lexicon((word, v) for v in grammar for word in self.vocabulary.verbs.get(v, ()))
        typed = known.exact(words)
        if not typed or (is_open and typed[0].length == len(words)):
            yield from map(self.word, (*verbs, *(combat.standing_offers if unit else [INJURY])))
            return
        verb = typed[0].meanings[0]
        syntax, own = grammar[verb], [one for one in offers if one.deed.verb == verb]
        whats = [one.deed.what for one in own if one.deed.what] if unit else list(syntax.what)
        chosen = [
            one
            for one in whats
            if self._is_named(syntax.what[one], words[:-1] if is_open else words)
        ]
        if not chosen:
            yield from (self.speak(syntax.what[one]) for one in whats)
        if battle and unit and "unit" in syntax.slots:
            yield from (one.name for one in battle.nearest_first(unit))
        boosts = [b.id for one in own if not chosen or one.deed.what in chosen for b in one.boosts]
        mods = boosts if unit else list(syntax.mods)
        yield from (self.speak(syntax.mods[one]) for one in mods if one in syntax.mods)

    def _is_named(self, name: Say, words: Sequence[str]) -> bool:
        return any(fold(one) in " ".join(words) for one in self.vocabulary.names(name))


class _DiceNeeded(Exception):
    pass


class _NoDice(Table):
    ahead: Throw | None = None  # The first roll.

    def face(self, throw: Throw, sides: int, label: str) -> int:
        self.ahead = throw
        raise _DiceNeeded


def forecast(order: Order, campaign: Campaign, rules: Rules) -> list[Preview]:
    """What each deed would do, or what the order tells before its dice. Raises `Refusal`."""
    legal = first_legal(order.warband, partial(order.resolve, campaign, rules), _REHEARSALS_A_KEY)
    if not isinstance(order, Go) or campaign.live_battle is None:
        table = _NoDice(Generator(0), policy=likely_answer)
        with suppress(_DiceNeeded):
            order.resolve(campaign, rules, table)
        lines = tuple(event.say for event in table.events)
        if (roll := table.ahead) and roll.odds:
            return [Preview(lines=(*lines, roll.about), odds=roll.odds)]
        return [Preview(lines=lines)]
    battle = campaign.live_battle.copy()
    trial = Rehearsal(order.warband, deadly=False, script=legal.table.script)
    unit, previews = battle.unit(order.fighter), []
    with suppress(Refusal):  # The search gave up before it found dice for the rest.
        rules.combat.declare(battle, unit, order.deeds, trial)
        for deed in order.deeds:
            previews.append(rules.combat.preview(battle, unit, deed))
            rules.combat.perform(battle, unit, deed, trial)
    return previews
