"""The lines of the town between battles: `Marta: errand seek spyglass`, `build yard`, `stake mill`.

This finds a line's verbs, and whose they are. `town_deeds` reads what follows each.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from domain.core.say import BadInput, Refusal
from domain.orders.engine import Order
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.typed_orders.line import parse_line, read_actor
from domain.typed_orders.names import Roll
from domain.typed_orders.picking import fitting, the_one
from domain.typed_orders.town_deeds import ANYWHERE, VERBS, Speaker, TownDeed
from domain.typed_orders.words import Lexicon, Phrase, Vocabulary, phrase


class TownLines(NamedTuple):
    """`warband` gives the orders that name none; without it, the only one that a person plays."""

    campaign: Campaign
    rules: Rules
    vocabulary: Vocabulary
    warband: int = 0

    def read(self, text: str) -> tuple[Order, ...]:
        """Nothing, if the line has no verb of the town."""
        head, rest = self.parted(phrase(text))
        clauses = list(_clauses(rest))
        if not any(self.verb(words)[0] for words in clauses):
            return ()
        speaker = self.speaker(head)
        if self._is_of_battle(speaker, clauses):
            return ()
        return tuple(one for words in clauses for one in self._orders(text, head, speaker, words))

    def parted(self, words: Phrase) -> tuple[Phrase, Phrase]:
        """The name before the colon, which may have colons of its own, and what follows it."""
        named = [phrase(one.name) for one in self.campaign.fighters]
        named += [phrase(band.name) for band in self.campaign.warbands]
        whole = [len(name) for name in named if words[: len(name) + 1] == (*name, ":")]
        if not whole and ":" not in words:
            return (), words
        colon = max(whole) if whole else words.index(":")
        return words[:colon], words[colon + 1 :]

    def verb(self, words: Phrase) -> tuple[str, Phrase]:
        """The verb that is written in full at the front, if any, and its own words."""
        spelt = ((phrase(word), key) for key in VERBS for word in self.vocabulary.keywords(key))
        found = [(key, verb) for verb, key in spelt if words[: len(verb)] == verb]
        return max(found, key=lambda pair: len(pair[1]), default=("", ()))

    def speaker(self, head: Phrase) -> Speaker:
        campaign = self.campaign
        if not head:
            people = [one.id for one in campaign.warbands if not (one.computer or one.retired)]
            return Speaker(self.warband or (people[0] if len(people) == 1 else 0))
        bands = Lexicon((band.name, band.id) for band in campaign.warbands)
        is_fighters = any(phrase(one.name) == head for one in campaign.fighters)
        if is_fighters or head not in map(phrase, bands.spellings):
            try:
                fighter, _ = read_actor((*head, ":"), Roll(campaign, self.speaker(()).warband))
                return Speaker(next(iter(campaign.owners(fighter)), 0), fighter, is_named=True)
            except BadInput:
                if not fitting(bands, head, self.vocabulary):
                    raise
        return Speaker(the_one(bands, head, self.vocabulary, "post.unknown_warband"), is_named=True)

    def _is_of_battle(self, speaker: Speaker, clauses: list[Phrase]) -> bool:
        """`let go` and `release` are a fighter's deeds too, unless he is the captive."""
        if not speaker.fighter or any(self.verb(one)[0] not in ("", "set_free") for one in clauses):
            return False
        with suppress(Refusal):  # A bare side at a real table is not of the campaign.
            return not self.campaign.fighter(speaker.fighter).held_by
        return True

    def _orders(self, text: str, head: Phrase, speaker: Speaker, words: Phrase) -> list[Order]:
        campaign, rules, vocabulary, _ = self
        key, verb = self.verb(words)
        if not key:
            line = " ".join((*head, ":", *words) if head else words)
            return list(parse_line(line, campaign, rules, vocabulary, speaker.warband))
        if not campaign.town and key not in ANYWHERE:
            raise Refusal("town_orders.off" if rules.make_townsfolk else "streets.no.rules")
        deed = TownDeed(campaign, rules, vocabulary, speaker, " ".join(verb), text)
        return VERBS[key](deed, words[len(verb) :])


def _clauses(words: Phrase) -> Iterator[Phrase]:
    while words:
        end = words.index(";") if ";" in words else len(words)
        if end:
            yield words[:end]
        words = words[end + 1 :]
