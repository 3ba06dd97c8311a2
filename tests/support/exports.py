"""Campaigns worth exporting."""

from random import Random

from domain.orders.roster import KeepNotes, Rename
from domain.orders.warbands import RenameCampaign, RenameWarband
from saves.campaigns.sample import create_sample
from tests.support.saves import play_at_random

HOSTILE = (
    '<script>alert("x")</script>',
    "[/code][url=http://example.org]Ёж[/url]",
    "``` | [a](http://example.org) **b**",
    '=1+1 {name} {{ 7*7 }} \\ " 🎲',
    "Щ" * 200,
)


def hostile_sample(path, language="en", seed=1, rules="town"):
    session = create_sample(path, language, rules, seed=seed)
    session.give(RenameCampaign(0, HOSTILE[0]))
    for place, band in enumerate(session.campaign.warbands):
        session.give(RenameWarband(band.id, HOSTILE[place + 1]))
        for fighter, name in zip(session.campaign.roster(band.id), HOSTILE, strict=False):
            session.give(Rename(band.id, fighter.id, name))
            session.give(KeepNotes(band.id, fighter.id, "\n".join(HOSTILE[:4])))
    return session


def play_on(session, seed, steps):
    random = Random(seed)
    for _ in range(steps):
        if session.can_undo and random.random() < 0.05:
            session.undo()
        else:
            play_at_random(session, random)
