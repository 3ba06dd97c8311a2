"""The lines that are no fighter's deed: `battle`, `deploy`, `retreat` and the like."""

from collections.abc import Callable, Iterable

from domain.core.grid import cell_named
from domain.core.say import BadInput, term
from domain.orders.engine import Order
from domain.orders.fighting import Deploy, EndTurn, Retreat, StartBattle
from domain.orders.post import MOST_KEPT, Instruct, RollInjuries, TakeAwards
from domain.ruleset.protocol import Rules
from domain.state.battle import Instruction, When
from domain.state.campaign import Campaign
from domain.typed_orders.deeds import clause
from domain.typed_orders.line import END, INJURY, LONGEST_LINE, parse_line, read_actor
from domain.typed_orders.markup import plain
from domain.typed_orders.names import Roll
from domain.typed_orders.picking import fitting, the_one
from domain.typed_orders.town_deeds import VERBS
from domain.typed_orders.town_lines import TownLines
from domain.typed_orders.words import Lexicon, Phrase, Vocabulary, phrase, quoted, suggestion

BATTLE, DEPLOY = "battle", "deploy"
OF_A_SIDE: dict[str, Callable[[int], Order]] = {
    END: EndTurn,
    "retreat": Retreat,
    INJURY: RollInjuries,
    "award": TakeAwards,
}


class LineReader:
    """Reads any line of a turn. `warband` gives the orders that name none: by default, on turn.

    In the town they are those of `home`, if there is one.
    """

    def __init__(
        self,
        campaign: Campaign,
        rules: Rules,
        vocabulary: Vocabulary,
        warband: int = 0,
        home: int = 0,
    ) -> None:
        battle = campaign.live_battle
        self.campaign, self.rules, self.vocabulary = campaign, rules, vocabulary
        self.warband = warband or (battle.side(battle.turn).warband if battle else 0)
        self._town = TownLines(campaign, rules, vocabulary, home or warband)
        self._bands = Lexicon((band.name, band.id) for band in campaign.warbands)
        self._offers = self._keywords(rules.combat.standing_offers)
        self._of_a_side = self._keywords(OF_A_SIDE)

    def read(self, text: str) -> tuple[Order, ...]:
        """Raises `BadInput` or, for a line of the town that has nothing to act on, `Refusal`."""
        if len(text) > LONGEST_LINE:
            raise BadInput("orders.too_long", most=LONGEST_LINE)
        bare = plain(text)
        mistakes = []
        for wording in dict.fromkeys((text, bare, self._with_colon(bare))):
            try:
                if orders := self._heading(wording):
                    return orders
            except BadInput as mistake:
                mistakes.append(mistake)
        try:
            return parse_line(text, self.campaign, self.rules, self.vocabulary, self.warband)
        except BadInput as mistake:
            if mistakes:
                raise mistakes[-1] from None
            if mistake.why.id != "orders.no_colon":
                raise
            in_town = self._keywords(VERBS if self.campaign.town else ()).spellings
            known = [*self._of_a_side.spellings, *self._offers.spellings, *in_town]
            hint = suggestion(text, known) or mistake.why.args["hint"]
            raise BadInput("orders.no_colon", hint=hint) from None

    def _heading(self, text: str) -> tuple[Order, ...]:
        words = phrase(text)
        if order := (":" in words and self._named(words)) or self._unnamed(words):
            return (order,)
        return self._town.read(text)

    def _with_colon(self, text: str) -> str:
        """In the place of a dash, or of nothing, after the name that opens the line."""
        words = phrase(text)
        names = (
            *Roll(self.campaign, self.warband).everyone.exact(words),
            *self._bands.exact(words),
        )
        length = max((one.length for one in names), default=0)
        if not length or ":" in words:
            return text
        rest = words[length:]
        rest = rest[1:] if rest[:1] in (("-",), ("–",), ("—",)) else rest
        return " ".join((*words[:length], ":", *_as_typed(text, rest)))

    def _keywords(self, keys: Iterable[str]) -> Lexicon[str]:
        words = self.vocabulary
        return Lexicon(
            (word, key) for key in keys for word in words.verbs.get(key) or words.keywords(key)
        )

    def _take(self, keys: Iterable[str], words: Phrase) -> tuple[str, Phrase]:
        """The keyword that is written in full at the front, if any, and what follows it."""
        keys = list(keys)
        for length, meanings in self._keywords(keys).exact(words):
            for key in meanings:
                if words[:length] in map(phrase, self._keywords([key]).spellings):
                    return key, words[length:]
        return "", words

    def _unnamed(self, words: Phrase) -> Order | None:
        key, rest = self._take(OF_A_SIDE, words)
        if key and not rest:
            return OF_A_SIDE[key](self.warband if key in (END, "retreat") else 0)
        if self._is_a_name(words):
            return None
        key, rest = self._take([BATTLE], words)
        if key:
            return self._battle(rest)
        rules = self._instructions(words)
        return Instruct(self.warband, rules) if rules else None

    def _is_a_name(self, words: Phrase) -> bool:
        """A fighter may be called Battle Bob."""
        names = (phrase(one.name) for one in self.campaign.fighters)
        return any(words[: len(name) + 1] == (*name, ":") for name in names)

    def _named(self, words: Phrase) -> Order | None:
        try:
            fighter, rest = read_actor(words, Roll(self.campaign, self.warband))
        except BadInput:
            return self._of_warband(words)
        named = words[: len(words) - len(rest) - 1]
        if named in map(phrase, self._bands.spellings) and not self._is_a_name(words):
            return self._of_warband(words)
        warband = self.campaign.fighter(fighter).warband
        key, place = self._take([DEPLOY], rest)
        if key:
            place = place[1:] if place[1:] and place[0] in self.vocabulary.links else place
            if len(place) != 1 or (cell := cell_named(place[0])) is None:
                raise BadInput("orders.not_a_cell", word=quoted(" ".join(place)))
            return Deploy(warband, fighter, cell)
        rules = self._instructions(rest)
        return Instruct(warband, rules, fighter) if rules else None

    def _of_warband(self, words: Phrase) -> Order | None:
        for length, bands in self._bands.begun(words):
            if words[length : length + 1] == (":",) and len(bands) == 1:
                rest = words[length + 1 :]
                key, more = self._take(OF_A_SIDE, rest)
                if key and not more:
                    return OF_A_SIDE[key](bands[0])
                if rules := self._instructions(rest):
                    return Instruct(bands[0], rules)
        return None

    def _battle(self, words: Phrase) -> Order:
        names, missions = self.vocabulary.names, self.rules.pack.missions
        versus = self.vocabulary.keywords("versus")
        colon = words.index(":") if ":" in words else 0
        splits = [n for n in range(colon + 2, len(words) - 1) if words[n] in versus]
        if not colon or not splits:
            raise BadInput("post.bad_battle", known=tuple(self.rules.pack.usual_missions))
        known = Lexicon(
            (name, key) for key in missions for name in (key, *names(term("missions", key)))
        )
        mission = the_one(known, words[:colon], self.vocabulary, "post.unknown_mission")
        fits = (n for n in splits if fitting(self._bands, words[colon + 1 : n], self.vocabulary))
        split = next(fits, splits[0])
        first, second = (
            the_one(self._bands, part, self.vocabulary, "post.unknown_warband")
            for part in (words[colon + 1 : split], words[split + 1 :])
        )
        return StartBattle(first, second, mission)

    def _instructions(self, words: Phrase) -> tuple[Instruction, ...]:
        """`rerolls: on a failure, keep 1; soaks: always`, or nothing if it starts otherwise."""
        found: list[Instruction] = []
        while words:
            offer, rest = self._take(self.rules.combat.standing_offers, words)
            if not offer and not found:
                break
            if not offer:
                raise BadInput("post.after_instruction", word=clause(words))
            when, rest = self._when(offer, _past_marks(rest))
            keeps, rest = self._take(["keep"], _past_marks(rest))
            keep = rest[0] if keeps and rest else "" if keeps else "0"
            if not (keep.isdecimal() and len(keep) <= len(str(MOST_KEPT))):
                raise BadInput("post.bad_keep", most=MOST_KEPT)
            if keeps:
                _, rest = self._take(["pool"], rest[1:])
            found.append(Instruction(offer, when, int(keep)))
            words = _past_marks(rest)
        return tuple(found)

    def _when(self, offer: str, words: Phrase) -> tuple[When, Phrase]:
        whens = self.rules.combat.standing_offers[offer].whens
        keys = {when_key(offer, when): when for when in whens}
        key, rest = self._take(keys, words)
        if not key:
            hint = suggestion(clause(words), self._keywords(keys).spellings) if words else ""
            raise BadInput("post.bad_instruction", word=clause(words), hint=hint)
        return keys[key], rest


def when_key(offer: str, when: When) -> str:
    """What is dire has other words for each offer."""
    return f"{offer}_dire" if when == "dire" else when


def _as_typed(text: str, ending: Phrase) -> Phrase:
    """The last words with their capitals, which a new fighter's name keeps."""
    typed = tuple(text.split())
    tails = (typed[start:] for start in range(len(typed)))
    return next((tail for tail in tails if phrase(" ".join(tail)) == ending), ending)


def _past_marks(words: Phrase) -> Phrase:
    while words and words[0] in (":", ",", ";"):
        words = words[1:]
    return words
