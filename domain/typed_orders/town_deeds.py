"""What follows each verb of the town. Any name of the pack is read; the rules judge it later."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeVar

from domain.core.say import Arg, BadInput, Refusal, Say, say, term, worded
from domain.league.rounds import game_of
from domain.orders.engine import Order
from domain.orders.market import Buy
from domain.orders.roster import Hire, TakeVolunteer
from domain.orders.streets.captives import Exchange, LetGo, NameRansom, PayRansom
from domain.orders.streets.errands import RunErrand
from domain.orders.streets.round_in_town import Build, CloseBooks, MeetEvent
from domain.orders.streets.setting_out import ChooseStake
from domain.orders.streets.surgeon import Operate
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.streets.stakes import offers
from domain.streets.steps import town_steps
from domain.streets.story import event_of
from domain.typed_orders.picking import fitting, the_one
from domain.typed_orders.words import Lexicon, Phrase, Vocabulary, phrase, quoted

T = TypeVar("T")
RESCUE = say("town_orders.rescue")
_MOST_DIGITS = 9
_MOST_LISTED = 12


class Speaker(NamedTuple):
    warband: int
    fighter: int = 0
    is_named: bool = False  # Before the colon, and not only by default.


class TownDeed(NamedTuple):
    campaign: Campaign
    rules: Rules
    vocabulary: Vocabulary
    speaker: Speaker
    verb: str  # As it was typed.
    line: str

    @property
    def warband(self) -> int:
        if not self.speaker.warband:
            raise BadInput("town_orders.whose", verb=self.verb)
        return self.speaker.warband

    @property
    def fighter(self) -> Fighter:
        if not self.speaker.fighter:
            raise BadInput("town_orders.who", verb=self.verb)
        return self.campaign.fighter(self.speaker.fighter)

    def lexicon(self, named: Mapping[T, Arg]) -> Lexicon[T]:
        """A player's name as it is; a pack's in every language, and by its id."""
        return Lexicon(
            (word, key)
            for key, name in named.items()
            for word in (
                (*self.vocabulary.names(name), str(key)) if isinstance(name, Say) else (str(name),)
            )
        )

    def one(self, named: Mapping[T, Arg], words: Phrase) -> T:
        known, few = self.lexicon(named), tuple(named.values())[:_MOST_LISTED]
        among = (*few, *[say("town_orders.more")] * (len(named) > len(few))) or "-"
        if not words:
            raise BadInput("town_orders.say_which", verb=self.verb, known=among)
        if (
            words[1:]
            and words[0] in self.vocabulary.links
            and not fitting(known, words, self.vocabulary)
        ):
            words = words[1:]
        return the_one(known, words, self.vocabulary, "town_orders.unknown", known=among)

    def entry(self, kind: str, words: Phrase) -> str:
        return self.one(terms(kind, getattr(self.rules.pack, kind)), words)

    def captive(self, words: Phrase) -> Fighter:
        """The one who is named after the verb, or else before the colon."""
        if not words and self.speaker.fighter and self.fighter.held_by:
            return self.fighter
        held = [one for one in self.campaign.fighters if one.held_by and not one.dead]
        if not held:
            raise Refusal("town_orders.no_captives")
        near = [one for one in held if self.speaker.warband in (one.warband, one.held_by)]
        is_near = fitting(self.lexicon(names(near)), words, self.vocabulary)
        return self.campaign.fighter(self.one(names(near if is_near else held), words))

    def giver(self, by_rights: int) -> int:
        """An order about a captive says itself whose it is, unless a warband is named."""
        return self.warband if self.speaker.is_named and not self.speaker.fighter else by_rights

    def split(self, words: Phrase, keyword: str) -> tuple[Phrase, Phrase]:
        joints = self.vocabulary.keywords(keyword)
        at = next((n for n, word in enumerate(words) if word in joints), len(words))
        return words[:at], words[at + 1 :]

    def name(self, words: Phrase, profile: str) -> str:
        """In the player's own spelling; by default the profile's, in the language of the verb."""
        pieces = self.line.replace(";", " ; ").split()
        for start in reversed(range(len(pieces)) if words else ()):
            for end in range(start + 1, min(start + 2 * len(words), len(pieces)) + 1):
                if phrase(typed := " ".join(pieces[start:end])) == words:
                    return typed
        usual = self.vocabulary.names(term("profiles", profile))
        alike = (one for one in usual if one.isascii() == self.verb.isascii())
        return " ".join(words) or next(alike, usual[0])

    def nothing(self, words: Phrase) -> None:
        if words:
            word = quoted(" ".join(words))
            raise BadInput("orders.unknown_word", word=word, verb=self.verb, hint="")


def terms(kind: str, keys: Iterable[str]) -> dict[str, Arg]:
    return {key: term(kind, key) for key in keys}


def names(fighters: Iterable[Fighter]) -> dict[int, Arg]:
    return {one.id: one.name for one in fighters}


def errand_named(deed: TownDeed, words: Phrase) -> tuple[str, Phrase]:
    """The errand at the front, and the words of its target."""
    errands, vocabulary = terms("errands", deed.rules.pack.errands), deed.vocabulary
    known = Lexicon(
        (word, key)
        for key in errands
        for word in (*vocabulary.names(term("errands", key)), *vocabulary.keywords(key), key)
    )
    found = known.exact(words) or known.begun(words) or known.inflected(words, vocabulary.stem)
    if found and len(found[0].meanings) == 1:
        return found[0].meanings[0], words[found[0].length :]
    return deed.one(errands, words), ()


def _errand(deed: TownDeed, words: Phrase) -> list[Order]:
    fighter = deed.fighter
    errand, rest = errand_named(deed, words) if words else ("", ())
    target = ""
    if rest and errand == "seek":
        rare = (key for key, one in deed.rules.pack.gear.items() if one.rarity)
        target = deed.one(terms("gear", rare), rest)
    elif rest and errand == "lean":
        target = deed.entry("districts", rest)
    elif rest and errand in ("tend", "drill", "rescue"):
        target = str(deed.one(names(deed.campaign.roster(fighter.warband)), rest))
    else:
        deed.nothing(rest)
    return [RunErrand(fighter.warband, fighter.id, errand, target)]


def _errands(deed: TownDeed, words: Phrase) -> list[Order]:
    deed.nothing(words)
    steps = town_steps(deed.campaign, deed.rules, deed.warband)
    if not (going := [step.fighter for step in steps if step.kind == "errand"]):
        raise Refusal("town_orders.no_runners", warband=deed.campaign.warband(deed.warband).name)
    return [RunErrand(deed.warband, fighter) for fighter in going]


def _event(deed: TownDeed, words: Phrase) -> list[Order]:
    event = deed.rules.pack.events.get(event_of(deed.campaign, deed.rules.pack, deed.warband))
    if not words or event is None or not deed.campaign.warband(deed.warband).abroad:
        return [MeetEvent(deed.warband)]
    if not event.courses and words != ("1",):
        raise Refusal("town_orders.no_courses")
    courses = {number: worded(one.name) for number, one in enumerate(event.courses, 1)}
    return [MeetEvent(deed.warband, deed.one(courses, words) - 1 if courses else 0)]


def _books(deed: TownDeed, words: Phrase) -> list[Order]:
    deed.nothing(words)
    return [CloseBooks(deed.warband)]


def _surgeon(deed: TownDeed, words: Phrase) -> list[Order]:
    fighter = deed.fighter
    harms = {harm.id: harm.name for harm in deed.rules.townsfolk.harms(fighter)}
    return [Operate(fighter.warband, fighter.id, deed.one(harms, words) if words and harms else "")]


def _stake(deed: TownDeed, words: Phrase) -> list[Order]:
    campaign, own = deed.campaign, deed.warband
    if (game := game_of(campaign, own)) is None:
        raise Refusal("town_orders.no_game", warband=campaign.warband(own).name)
    enemy = sum(game.pairing.warbands) - own
    if not words and (offered := offers(campaign, deed.rules, own, enemy)):
        return [ChooseStake(own, enemy, offered[0].district)]
    stakes = terms("districts", deed.rules.pack.districts) | {"": RESCUE}
    return [ChooseStake(own, enemy, deed.one(stakes, words))]


def _ransom(deed: TownDeed, words: Phrase) -> list[Order]:
    if not (words and words[-1].isdecimal() and len(words[-1]) <= _MOST_DIGITS):
        raise BadInput("town_orders.how_much")
    captive = deed.captive(deed.split(words[:-1], "for")[0])
    return [NameRansom(deed.giver(captive.held_by), captive.id, int(words[-1]))]


def _pay(deed: TownDeed, words: Phrase) -> list[Order]:
    captive = deed.captive(words[1:] if words and not deed.split(words, "for")[0] else words)
    return [PayRansom(deed.giver(captive.warband), captive.id)]


def _set_free(deed: TownDeed, words: Phrase) -> list[Order]:
    captive = deed.captive(words)
    return [LetGo(deed.giver(captive.held_by), captive.id)]


def _exchange(deed: TownDeed, words: Phrase) -> list[Order]:
    first, second = deed.split(words, "for")
    if not second:
        raise BadInput("town_orders.for_whom")
    given, taken = deed.captive(first), deed.captive(second)
    if given.warband == deed.speaker.warband and not deed.speaker.fighter:  # Either may come first.
        given, taken = taken, given
    return [Exchange(deed.giver(given.held_by), given.id, taken.id)]


def _hire(deed: TownDeed, words: Phrase) -> list[Order]:
    who, called = deed.split(words, "as")
    profile = deed.entry("profiles", who)
    return [Hire(deed.warband, profile, deed.name(called, profile))]


def _volunteer(deed: TownDeed, words: Phrase) -> list[Order]:
    return [TakeVolunteer(deed.warband, deed.name(words, deed.rules.pack.economy.volunteer))]


VERBS: dict[str, Callable[[TownDeed, Phrase], list[Order]]] = {
    "event": _event,
    "errand": _errand,
    "errands": _errands,
    "books": _books,
    "stake": _stake,
    "surgeon": _surgeon,
    "build": lambda deed, words: [Build(deed.warband, deed.entry("rooms", words))],
    "ransom": _ransom,
    "pay": _pay,
    "exchange": _exchange,
    "set_free": _set_free,
    "buy": lambda deed, words: [Buy(deed.warband, deed.entry("gear", words), deed.speaker.fighter)],
    "hire": _hire,
    "volunteer": _volunteer,
}
ANYWHERE = ("buy", "hire", "volunteer")  # These need no town.
