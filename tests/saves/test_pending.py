import pytest

from domain.core.say import BadInput, Refusal
from domain.orders.aftermath import RollInjury, unrolled
from domain.orders.warbands import RenameCampaign
from saves.campaigns.check import check
from saves.play.session import Session
from tests.support.saves import ids, report, sql


@pytest.fixture
def roll(session, band):
    """An injury roll of two typed dice, waiting for the first."""
    session.give(report(session, band, fallen=1))
    order = RollInjury(band, unrolled(session.campaign, session.rules, band)[0].fighter)
    assert session.give(order, typed=True).question.kind == "die"
    return order


def test_the_next_start_resumes_at_the_same_question(session, roll, path):
    session.answer("6")
    session.close()
    with Session.open(path) as again:
        assert (again.pending, again.notice) == (session.pending, None)
        assert again.answer("6").question is None
        assert again.pending is None
    assert sql(path, "SELECT * FROM open_order") == []


@pytest.mark.parametrize("faces", [("7",), ("6", "0"), ("6", "x"), ("6", "6", "6")])
def test_one_bad_face_changes_nothing(session, roll, faces):
    before = (session.pending, session.revision)
    with pytest.raises(BadInput) as refused:
        session.answer(*faces)
    assert refused.value.why.id == ("saves.too_many_faces" if len(faces) > 2 else "core.bad_face")
    assert (session.pending, session.revision) == before
    assert session.answer("6", "6").question is None


def test_no_other_order_is_taken_while_one_is_open(session, roll):
    with pytest.raises(Refusal, match="answer_first"):
        session.give(RenameCampaign(0, "Impatient"))


def test_undo_first_drops_the_open_order(session, roll):
    before = session.campaign
    assert session.undo().id == "saves.taken_back"
    assert (session.pending, session.campaign, session.can_redo) == (None, before, False)
    with pytest.raises(Refusal, match="no_question"):
        session.answer("1")


def test_an_undone_roll_falls_the_same_again(session, roll):
    session.undo()
    first = session.give(roll)
    session.undo()
    assert session.give(roll) == first


@pytest.mark.parametrize(
    ("change", "notice"),
    [
        ("answers = replace(answers, 'die/', 'soak/')", "saves.order_restarted"),
        ("""answers = replace(answers, '"6"', '"9"')""", "saves.order_restarted"),
        ("kind = 'Forgotten'", "saves.order_dropped"),
        ("body = json_set(body, '$.fighter', 9999)", "saves.order_dropped"),
        ("typed = 0, answers = '[]'", "saves.order_finished"),
    ],
)
def test_an_order_that_no_longer_fits_is_settled_with_a_notice(session, roll, path, change, notice):
    fresh = session.pending
    session.answer("6")
    session.close()
    sql(path, f"UPDATE open_order SET {change}")
    assert ids(check(path)) == ["saves.fault.open_order"]
    with Session.open(path) as again:
        assert again.notice.id == notice
        assert again.pending == (fresh if notice == "saves.order_restarted" else None)
    assert check(path) == []
