from random import Random
from typing import NamedTuple

import pytest

from domain.orders.computer import PERSON, SetComputer
from domain.orders.engine import play, refusal
from domain.state.campaign import Warband
from saves.campaigns.sample import create_sample
from saves.play.session import Session
from tests.support.saves import battle_order, start_battle
from tests.support.sshd import Server


class Blow(NamedTuple):
    """A typed order of the attacker's, whose first question is the defender's soak."""

    line: str
    attacker: Warband
    defender: Warband


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "sshd") as running:
        yield running


@pytest.fixture
def save(tmp_path):
    """The sample campaign, with a person behind each warband."""
    with create_sample(tmp_path / "club.warband", "en", seed=1) as session:
        for band in session.campaign.warbands:
            session.give(SetComputer(band.id, PERSON))
        return session.path


@pytest.fixture
def blow(save):
    """Plays the save's battle up to a blow that wounds, and leaves that blow to the test."""
    with Session.open(save) as session:
        session.give(start_battle(session), unattended=True)
        for seed in range(50):
            if found := _fight_until_a_soak(session, Random(seed)):
                return found
    pytest.fail("no battle came to a soak")


def _fight_until_a_soak(session, random):
    given = 0
    while battle := session.campaign.live_battle:
        campaign, order = session.campaign, battle_order(session, random)
        if refusal(order, campaign, session.rules):
            continue
        question = play(order, campaign, session.rules).question
        if question and question.id == "soak" and getattr(order, "deeds", ()):
            (deed,) = order.deeds
            if deed.units and question.warband != order.warband:
                target = battle.unit(deed.units[0]).at
                line = f"{battle.unit(order.fighter).name}: {deed.verb} {target}"
                return Blow(line, *map(campaign.warband, (order.warband, question.warband)))
        session.give(order, unattended=True)
        given += 1
    for _ in range(given):
        session.undo()
    return None
