"""How a line of the town could go on. Only what is open to the warband now is offered."""

from collections.abc import Callable, Iterable

from domain.core.say import Arg, BadInput, term, worded
from domain.league.rounds import game_of
from domain.state.fighter import Fighter
from domain.streets import parts, stakes, trade
from domain.streets.errands import options, runners
from domain.streets.steps import town_steps
from domain.streets.story import event_of
from domain.streets.surgeon import patients
from domain.typed_orders.town_deeds import RESCUE, Speaker, TownDeed, errand_named, terms
from domain.typed_orders.town_lines import TownLines
from domain.typed_orders.words import Phrase


def open_verbs(town: TownLines, speaker: Speaker) -> list[str]:
    campaign, rules, band = town.campaign, town.rules, speaker.warband
    if not band or campaign.is_fighting(band) or campaign.warband(band).aftermath:
        return []
    if not campaign.town:
        return ["buy"] if speaker.fighter else ["buy", "hire"]
    if speaker.fighter:
        return [
            verb for verb in ("errand", "surgeon", "buy") if any(choices(town, speaker, verb, ()))
        ]
    steps = {"errand": "errands"}
    verbs = [steps.get(step.kind, step.kind) for step in town_steps(campaign, rules, band)]
    more = ("stake", "pay", "ransom", "exchange", "set_free", "build", "buy", "hire")
    return [*verbs, *(verb for verb in more if any(choices(town, speaker, verb, ())))]


def choices(
    town: TownLines, speaker: Speaker, verb: str, words: Phrase, word: Callable[[str], str] = str
) -> Iterable[Arg]:
    """What may follow the verb and the finished `words` after it. `word` words a keyword."""
    campaign, rules, band = town.campaign, town.rules, speaker.warband
    if not band:
        return ()
    if verb == "buy":
        return terms("gear", trade.for_sale(campaign, rules, band)).values()
    if verb == "hire":
        return terms("profiles", trade.for_hire(campaign, rules, band)).values()
    if not campaign.town:
        return ()
    deed = TownDeed(campaign, rules, town.vocabulary, speaker, verb, "")
    return _of_errand(deed, words, word) if verb == "errand" else _in_town(deed, words)


def _in_town(deed: TownDeed, words: Phrase) -> Iterable[Arg]:
    campaign, rules, band, verb = deed.campaign, deed.rules, deed.warband, deed.verb
    if verb == "event" and (event := event_of(campaign, rules.pack, band)):
        return [worded(course.name) for course in rules.pack.events[event].courses]
    if verb == "surgeon":
        his = patients(campaign, rules, band)
        return [harm.name for one, harm in his if one.id == deed.speaker.fighter]
    if verb == "build" and parts.UPKEEP in campaign.town:
        built = campaign.warband(band).rooms
        return [term("rooms", key) for key in rules.pack.rooms if key not in built]
    if verb == "stake" and (game := game_of(campaign, band)):
        offered = stakes.open_to(campaign, rules, game, band)
        return [term("districts", one.district) if one.district else RESCUE for one in offered]
    return [one.name for one in _captives(deed, words)]


def _captives(deed: TownDeed, words: Phrase) -> list[Fighter]:
    own = [one for one in deed.campaign.roster(deed.warband) if one.held_by]
    held = [one for one in deed.campaign.fighters if one.held_by == deed.warband and not one.dead]
    if deed.verb == "exchange":
        is_second = deed.split(words, "for")[0] != words
        return own if is_second else [f for f in held if any(f.warband == o.held_by for o in own)]
    return {"pay": own, "ransom": held, "set_free": held}.get(deed.verb, [])


def _of_errand(deed: TownDeed, words: Phrase, word: Callable[[str], str]) -> Iterable[Arg]:
    able = runners(deed.campaign, deed.rules, deed.warband)
    his = [
        option
        for one in able
        if one.id == deed.speaker.fighter
        for option in options(deed.campaign, deed.rules, one)
        if not option.refusal
    ]
    try:
        errand = errand_named(deed, words)[0] if words else ""
    except BadInput:
        errand = ""
    if not errand:
        return [word(one.errand) for one in his]
    return [one.name for one in his if one.errand == errand and one.target]
