"""C3: what a warband may still do in the town. None of it is owed, or holds up the next battle."""

from domain.core.say import say, term
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.streets.errands import is_done, outing, runners
from domain.streets.story import event_of
from domain.warband.dues import Due


def town_steps(campaign: Campaign, rules: Rules, warband: int) -> list[Due]:
    """In their order. Of the Extras only the sharpest-eyed is named, though any may go instead."""
    account = outing(campaign, warband)
    if account is None:
        return []
    steps = []
    if not is_done(account, "event") and (event := event_of(campaign, rules.pack, warband)):
        steps.append(Due("event", "town", say("streets.next.event", event=term("events", event))))
    folk, able = rules.townsfolk, runners(campaign, rules, warband)
    traits = rules.pack.errands["search"].traits if "search" in rules.pack.errands else ("notice",)
    extras = sorted(
        (f for f in able if not folk.is_hero(f)), key=lambda f: -folk.trial(f, traits).success
    )
    going = [*filter(folk.is_hero, able), *extras[:1]] if rules.pack.errands else []
    steps += [
        Due("errand", "town", say("streets.next.errands", count=len(going)), f.id) for f in going
    ]
    return [*steps, Due("books", "town", say("streets.next.books"))]
