"""Cutting a line of prose into who acts and what each does: a clause for every verb."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.combat.intents import KINDS
from domain.core.grid import cell_named
from domain.core.say import BadInput
from domain.ruleset.views import Syntax
from domain.typed_orders.deeds import clause as quoted_clause
from domain.typed_orders.idiom import Idiom, Spelt, longest, tokens
from domain.typed_orders.words import Phrase, quoted, suggestion

END = "end"
_STOPS = (".", ";")
# A second verb that says how: "attacks Boris with a kick", «идёт бегом».
_MANNERS = {"attack": ("charge", "punch", "kick", "sweep", "leap"), "move": ("run",)}
# What to read, where the rule set has no such deed.
_STAND_INS = {
    "charge": "engage",
    "run": "move",
    "hold": "wait",
    "hide": "cover",
    "defend": "parry",
    "parry": "defend",
}


class Clause(NamedTuple):
    verb: str
    words: Phrase  # All but the verb.
    is_fallback: bool = False


@dataclass
class Sentence:
    """With no `fighters` and no `crowd` ("everyone" or "the_rest"), it ends the turn."""

    fighters: list[int] = field(default_factory=list)
    crowd: str = ""
    clauses: list[Clause] = field(default_factory=list)


class NoSubject(Exception):
    """The line does not begin with anyone who could act."""


class Splitter:
    def __init__(self, idiom: Idiom, grammar: Mapping[str, Syntax]) -> None:
        self._idiom, self._grammar = idiom, grammar
        vocabulary, battle = idiom.vocabulary, idiom.roll.campaign.live_battle
        meant = {verb: verb for verb in (*grammar, *KINDS, "wait")}
        meant = {verb: other for verb, other in _STAND_INS.items() if other in meant} | meant
        if not (battle and battle.is_at_table):
            meant["hit"] = "attack"
        if battle and battle.phase == "deploy":
            meant |= {"stand": "move", "deploy": "move"}
        self._verbs: Spelt[str] = [
            (tokens(word), meaning)
            for verb, meaning in meant.items()
            for word in (*vocabulary.verbs.get(verb, ()), *vocabulary.idioms(f"verb.{verb}"))
        ]

    def sentences(self, words: Phrase) -> Iterator[Sentence]:
        if self._is_heading(words):
            return
        sentence: Sentence | None = None
        words = self._subject_first(words)
        is_fallback, is_fresh, is_stopped = False, True, False
        while words:
            if joint := self._joint(words):
                is_fallback |= bool(self._idiom.has("otherwise", words))
                is_fresh |= words[0] in _STOPS
                is_stopped |= words[0] == "."
                words = words[joint:]
                continue
            begun, rest = self._subjects(words, is_fresh=is_fresh, is_first=sentence is None)
            if begun:
                yield from [sentence] if sentence else []
                sentence, words, is_fallback = begun, rest, False
            length = self._clause_length(words)
            part, words = words[:length], words[length:]
            # A bare "end" after a deed might be of his go alone.
            if not begun and (sentence is None or is_stopped or part[1:]) and self._is_end(part):
                yield from [sentence] if sentence else []
                sentence = Sentence()
            elif sentence is None or not (sentence.fighters or sentence.crowd):
                raise NoSubject
            elif part:
                self._add(sentence, part, is_fallback=is_fallback, is_fresh=is_fresh)
            is_fallback = is_fresh = is_stopped = False
        if sentence is None:
            raise NoSubject
        yield sentence

    def _is_heading(self, words: Phrase) -> bool:
        """Such as "Round 3" or «Мой ход:»."""
        rest = tuple(one for one in words if not one.isdecimal() and one not in (":", ",", "."))
        return 0 < self._idiom.has("heading", rest) == len(rest) and not self._idiom.subject(words)

    def _subject_first(self, words: Phrase) -> Phrase:
        """In «Глеба атакует Злата» the cases tell who strikes whom."""
        idiom, end = self._idiom, self._clause_length(words)
        if idiom.subject(words) or idiom.instrument(words) or not idiom.target(words):
            return words
        for start in range(1, end):
            if (found := idiom.subject(words[start:end])) and start + found.length == end:
                return (*words[start:end], *words[:start], *words[end:])
        return words

    def _is_end(self, words: Phrase) -> bool:
        found = longest(self._verbs, words, self._idiom.is_form)
        return found == (len(words), (END,))

    def _joint(self, words: Phrase) -> int:
        has = self._idiom.has
        return max(has("otherwise", words), has("then", words), words[0] in (*_STOPS, ","))

    def _clause_length(self, words: Phrase) -> int:
        """A joint inside a name or a verb is none: "approach and attack"."""
        place = 0
        while place < len(words) and not self._joint(rest := words[place:]):
            found = (self._idiom.target(rest), longest(self._verbs, rest, self._idiom.is_form))
            place += max((one.length for one in found if one), default=1)
        return place

    def _subjects(
        self, words: Phrase, *, is_fresh: bool, is_first: bool
    ) -> tuple[Sentence | None, Phrase]:
        """Further on in a line, a name starts a sentence only if a colon or a verb follows it."""
        idiom, named = self._idiom, []
        crowds = [*idiom.spelt("everyone"), *idiom.spelt("the_rest")]
        if (crowd := longest(crowds, words)) and not idiom.subject(words):
            return Sentence(crowd=crowd.meanings[0]), _past_colon(words[crowd.length :])
        while words:
            if not idiom.subject(words):
                words = words[idiom.has("article", words) :]
            cut_short = idiom.roll.everyone.begun(words)
            reading = idiom.subject(words) or next(
                (one for one in cut_short if words[one.length :][:1] == (":",)), None
            )
            if reading is None and is_first:
                reading = idiom.instrument(words)
            if reading is None:
                break
            named.append((reading, quoted(" ".join(words[: reading.length]))))
            words = after = words[reading.length :]
            if (joint := idiom.has("with", words)) and idiom.instrument(words[joint:]) and is_first:
                words = words[joint:]
                continue
            while after and after[0] not in _STOPS and (joint := self._joint(after)):
                after = after[joint:]
            if after == words or not (is_fresh and idiom.subject(after)):
                break
            words = after
        words = words[idiom.has("his_turn", words) :]
        acts = words[:1] == (":",) or self._verb(words[: self._clause_length(words)])
        if not named or not (is_first or acts):
            return None, ()
        return Sentence([idiom.roll.actor(*one) for one in named]), _past_colon(words)

    def _verb(self, words: Phrase) -> tuple[str, Phrase] | None:
        """The first verb, and the other words. A name is no verb."""
        place = 0
        while place < len(words):
            rest = words[place:]
            verb, name = longest(self._verbs, rest, self._idiom.is_form), self._idiom.target(rest)
            if verb and not (name and name.length > verb.length):
                return verb.meanings[0], (*words[:place], *rest[verb.length :])
            place += name.length if name else 1
        return None

    def _add(self, sentence: Sentence, words: Phrase, *, is_fallback: bool, is_fresh: bool) -> None:
        clauses = sentence.clauses
        found = self._spell(words) or self._verb(words)
        others = [(word,) for word in (found[1] if found else words)]
        if any(self._idiom.has("not", word) and not self._is_in_a_name(word) for word in others):
            raise BadInput("reading.negated")
        if found and not (clauses and self._is_mod(clauses[-1].verb, words) and not is_fallback):
            clauses.append(Clause(*self._with_manner(*found), is_fallback and bool(clauses)))
        elif clauses and is_fallback:
            clauses.append(Clause("", words, is_fallback=True))
        elif clauses and not is_fresh:
            clauses[-1] = clauses[-1]._replace(words=(*clauses[-1].words, ",", *words))
        elif self._idiom.has("after", words) and self._idiom.target(words[1:]):
            clauses.append(Clause("follow", words[1:]))
        elif cell_named(words[-1]) and self._is_small(words[:-1]):
            clauses.append(Clause("move", words))
        else:
            known = [" ".join(name) for name, _ in self._verbs]
            hint = suggestion(words[0], known) or suggestion(" ".join(words[:2]), known)
            raise BadInput("orders.unknown_verb", word=quoted_clause(words), hint=hint)

    def _is_in_a_name(self, word: Phrase) -> bool:
        return self._idiom.subject(word) is not None

    def _is_small(self, words: Phrase) -> bool:
        return all(self._idiom.has("filler", (one,)) or cell_named(one) for one in words)

    def _is_mod(self, verb: str, words: Phrase) -> bool:
        """In "attack Boris, wild attack" there is one blow."""
        mods = self._grammar[verb].mods if verb in self._grammar else {}
        found = longest(self._idiom.terms(mods), words)
        return found is not None and found.length == len(words)

    def _spell(self, words: Phrase) -> tuple[str, Phrase] | None:
        """A spell's name can stand for the verb, unless it is one itself: "hurls a bolt"."""
        if hurled := longest(self._idiom.spelt("hurl"), words, self._idiom.is_form):
            words = words[hurled.length :]
            words = words[self._idiom.has("article", words) :]
        as_verb = longest(self._verbs, words, self._idiom.is_form)
        for verb in ("cast", "pray"):
            known = self._idiom.terms(self._grammar[verb].what if verb in self._grammar else {})
            found = longest(known, words, self._idiom.is_case)
            if found and found.length > (as_verb.length if as_verb else 0):
                return verb, words
        return None

    def _with_manner(self, verb: str, words: Phrase) -> tuple[str, Phrase]:
        if second := self._verb(words):
            other, rest = second
            if other in _MANNERS.get(verb, ()):
                return other, rest
            if verb in _MANNERS.get(other, ()) or (other == verb and verb != "cast"):
                return verb, rest
        return verb, words


def _past_colon(words: Phrase) -> Phrase:
    while words[:1] in ((":",), (",",)):
        words = words[1:]
    return words
