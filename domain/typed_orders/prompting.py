"""Help while an order is being typed: how it could go on."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from domain.combat.intents import KINDS
from domain.core.say import BadInput, Say, fold, say, term
from domain.league.rounds import game_of
from domain.ruleset.protocol import Rules
from domain.state.battle import Battle, other
from domain.state.campaign import Campaign
from domain.typed_orders.clauses import with_own_arms
from domain.typed_orders.forecasts import forecast
from domain.typed_orders.headings import BATTLE, DEPLOY, OF_A_SIDE, when_key
from domain.typed_orders.idiom import Idiom
from domain.typed_orders.line import END, INJURY, read_actor
from domain.typed_orders.names import Roll
from domain.typed_orders.town_lines import TownLines
from domain.typed_orders.town_prompts import choices, open_verbs
from domain.typed_orders.words import Lexicon, Phrase, Vocabulary, phrase

__all__ = ["Completer", "forecast"]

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
        elif battle and (in_prose := self._of_prose(words, battle)) is not None:
            yield from in_prose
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
            yield from [f"{self._idiom('the_rest')}:"] if _has_intents(battle) else []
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

    def _idiom(self, key: str) -> str:
        return self.speak(say(f"reading.words.{key}")).partition("|")[0]

    def _of_prose(self, words: Phrase, battle: Battle) -> list[str] | None:
        """After "else", an order of intent or a group. None for what one man plainly does."""
        roll = Roll(self.campaign, battle.side(battle.turn).warband)
        idiom = Idiom(self.vocabulary, roll)
        head = words[: words.index(":")] if ":" in words else words
        rest = words[len(head) + 1 :]
        tails = [rest[start:] for start in range(len(rest))]
        foes = [one.name for one in battle.standing(other(battle.turn))]
        own = [one.name for one in battle.standing(battle.turn)]
        if any(idiom.has("otherwise", tail) for tail in tails):
            return [self.speak(say("reading.the_nearest")), *foes]
        if not _has_intents(battle):
            return None
        if any(idiom.has("verb.engage", tail) for tail in tails):
            return [*foes, self._idiom("otherwise")]
        if idiom.has("verb.follow", rest):
            return [self.speak(say("reading.the_leader")), *own]
        is_list = any(word == "," or idiom.has("then", (word,)) for word in head)
        is_crowd = idiom.has("the_rest", head) or idiom.has("everyone", head)
        if head in map(phrase, roll.everyone.spellings) or not (is_list or is_crowd):
            return None
        if ":" in words:
            return [self._idiom(f"verb.{kind}") for kind in KINDS]
        return [name for name in own if phrase(name)[0] not in head[:-1]] if is_list else None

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
            if battle and unit and _has_intents(battle):
                yield from (self._idiom(f"verb.{kind}") for kind in KINDS)
            return
        verb = typed[0].meanings[0]
        syntax, own = grammar[verb], [one for one in offers if one.deed.verb == verb]
        if unit and verb == "draw":
            syntax = with_own_arms(syntax, self.rules, [unit])
        whats = (
            [one.deed.what for one in own if one.deed.what in syntax.what]
            if unit
            else list(syntax.what)
        )
        chosen = [
            one
            for one in whats
            if self._is_named(syntax.what[one], words[:-1] if is_open else words)
        ]
        if not chosen:
            yield from (self.speak(syntax.what[one]) for one in whats)
        if battle and unit and "unit" in syntax.slots:
            yield from (one.name for one in battle.nearest_first(unit))
            yield from [self._idiom("otherwise")] if len(words) > typed[0].length + is_open else []
        boosts = [b.id for one in own if not chosen or one.deed.what in chosen for b in one.boosts]
        mods = boosts if unit else list(syntax.mods)
        yield from (self.speak(syntax.mods[one]) for one in mods if one in syntax.mods)

    def _is_named(self, name: Say, words: Sequence[str]) -> bool:
        return any(fold(one) in " ".join(words) for one in self.vocabulary.names(name))


def _has_intents(battle: Battle) -> bool:
    return battle.phase == "fight" and not battle.is_at_table
