import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.core.say import Say, say
from domain.orders.fighting import Abandon, EndTurn
from domain.orders.warbands import AdjustTreasury
from saves.db import codec
from saves.disk import files
from tests.support.saves import start_battle

texts = st.text(max_size=5) | st.just("\udc80")
args = st.recursive(
    texts | st.integers() | st.booleans() | st.floats(allow_nan=False),
    lambda inner: (
        st.lists(inner, max_size=3).map(tuple)
        | st.builds(Say, texts, st.dictionaries(texts, inner, max_size=3))
    ),
    max_leaves=10,
)


@given(args)
def test_a_message_comes_back_exactly(arg):
    message = say("any.message", arg=arg)
    stored = codec.dumps(codec.plain(message)).encode()
    assert repr(codec.say_from(json.loads(stored))) == repr(message)


def test_pages_join_up(session):
    whole, paged = session.journal(limit=10_000), []
    while page := session.journal(limit=7, before=paged[0].id if paged else None):
        paged = page + paged
    assert paged == whole
    assert [line.id for line in whole] == list(range(1, len(whole) + 1))


def test_filters(session, band):
    whole, leader = session.journal(limit=10_000), session.campaign.warband(band).leader
    for filters, passes in [
        ({"fighter": leader}, lambda event: leader in event.fighters),
        ({"fighter": leader, "career": True}, lambda e: leader in e.fighters and e.career),
        ({"warband": band}, lambda event: event.warband == band),
        ({"warband": band, "ledger": True}, lambda event: event.warband == band and event.coins),
    ]:
        expected = [line for line in whole if passes(line.event)]
        assert len(expected) > 3
        assert session.journal(limit=10_000, **filters) == expected
        assert session.journal(limit=2, before=expected[-1].id, **filters) == expected[-3:-1]


@pytest.mark.parametrize("filters", [{"fighter": 2}, {"warband": 1}, {"ledger": 1}, {"career": 1}])
def test_a_filtered_page_neither_scans_nor_sorts_the_journal(session, filters):
    connection, statements = files.driver(session._store.db), []
    connection.set_trace_callback(statements.append)
    session.journal(before=1000, **filters)
    query = next(one for one in statements if "LIMIT 100" in one)
    plan = [row[-1] for row in connection.execute(f"EXPLAIN QUERY PLAN {query}")]
    assert "USING INDEX" in plan[0] or "fighter=?" in plan[0]
    assert not any("TEMP B-TREE" in part for part in plan)


def test_undo_and_redo_are_lines_and_mark_their_step(session, band):
    live = session.journal(live=True, limit=5)
    (paid,) = session.give(AdjustTreasury(band, 5, "toll")).events
    session.undo()
    line, note = session.journal(limit=2)
    assert (line.event, line.undone) == (paid, True)
    assert (note.event.say.id, note.step, note.undone) == ("saves.undone", line.step, False)
    assert session.journal(live=True, limit=5) == live
    session.redo()
    assert [line.undone for line in session.journal(limit=3)] == [False] * 3
    assert session.journal(live=True, limit=1)[0].event == paid


def test_the_battle_log_is_the_present_battle_alone(session, band):
    assert session.battle_log(50) == []
    events = session.give(start_battle(session)).events + session.give(EndTurn(band)).events
    session.give(Abandon(0))
    again = session.give(start_battle(session)).events
    assert tuple(line.event for line in session.battle_log(50)) == again
    session.undo()
    session.undo()
    assert tuple(line.event for line in session.battle_log(50)) == events
