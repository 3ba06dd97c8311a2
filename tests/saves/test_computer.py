from dataclasses import replace
from types import SimpleNamespace

import pytest

from domain.orders.computer import STRENGTH_IDS
from domain.orders.fighting import EndTurn, StartBattle
from saves.campaigns.sample import create_sample
from saves.play.computer import Computer
from saves.play.session import Session
from saves.play.typed_turn import last_turn
from tui.cli import main


def against(path, strength="best", rules="town"):
    session = create_sample(path, "en", rules)
    own, rival = (band.id for band in session.campaign.warbands)
    mission = next(iter(session.rules.pack.missions))
    session.give(StartBattle(own, rival, mission, ("", strength)), unattended=True)
    return session


def end_turn(session):
    session.give(EndTurn(session.campaign.battle.side(1).warband), unattended=True)


@pytest.mark.parametrize("rules", ["town", "doors"])
@pytest.mark.parametrize("strength", STRENGTH_IDS)
def test_its_advice_does_not_depend_on_the_dice_to_come(tmp_path, strength, rules):
    def advice(campaign):
        seen = SimpleNamespace(campaign=campaign, rules=session.rules, revision=0)
        return Computer(seen).advise()

    with against(tmp_path / "a.db", strength, rules) as session:
        computer = Computer(session)
        for _ in range(3):
            if session.campaign.live_battle:  # A side that only waits may not last so long.
                end_turn(session)
            while session.awaits_computer:
                now = session.campaign
                assert advice(now) == advice(replace(now, seed=99, rolled=7))
                session.give(computer.advise().order, unattended=True, by_computer=True)


def test_its_reply_is_undone_with_the_order_before_it_also_after_a_restart(tmp_path):
    with against(tmp_path / "a.db") as session:
        end_turn(session)
        Computer(session).reply()
        before = session.campaign
        end_turn(session)
        Computer(session).reply()
        after = session.campaign
    with Session.open(tmp_path / "a.db") as session:
        session.undo()
        assert session.campaign == before
        session.redo()
        assert (session.campaign, session.can_redo) == (after, False)


def post_end(folder):
    (folder / "turn.txt").write_text("end", encoding="utf-8")
    return main(["--save", str(folder / "a.db"), "orders", str(folder / "turn.txt")])


def test_posted_orders_get_its_reply_in_their_report(tmp_path, capsys):
    against(tmp_path / "a.db").close()
    assert (post_end(tmp_path), post_end(tmp_path)) == (0, 0)
    with Session.open(tmp_path / "a.db") as session:
        battle, report = session.campaign.battle, last_turn(session, as_posted=True)
    assert (battle.turn, battle.round) == (1, 2)
    assert any(battle.side(2).leader in line.event.fighters for line in report)
    assert battle.unit(battle.side(2).leader).name in capsys.readouterr().out


def test_posted_orders_cannot_end_its_unfinished_turn(tmp_path):
    with against(tmp_path / "a.db") as session:
        end_turn(session)
        assert post_end(tmp_path) == 1
        assert not session.refresh()
