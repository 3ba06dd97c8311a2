"""T12: ranks and what points buy."""

import pytest

from tests.support.scenes import anna, play


def camp(*deeds, refused=0, **keys):
    orders = [f"Anna: {deed}" for deed in deeds]
    return play([anna(None, **keys)], *orders, stage="camp", refused=refused)


@pytest.mark.parametrize(
    ("xp", "rank"),
    [(9, "novice"), (10, "seasoned"), (29, "veteran"), (30, "warrior"), (95, "legend")],
)
def test_spending_lowers_neither_xp_nor_rank(xp, rank):
    her = camp("learn skill notice", xp=xp)["Anna"]
    assert (her["xp"], her["rank"], her["points"]) == (xp, rank, xp // 5 - 1)


@pytest.mark.parametrize(
    ("deed", "keys", "why"),
    [
        ("improve skill fighting", {"skills": {"fighting": "d12"}}, "above_d12"),
        ("improve attribute vigor", {"attributes": {"vigor": "d12"}}, "above_d12"),
        ("improve skill notice notice", {"skills": {"notice": "d4"}}, "two_different_skills"),
        ("improve skill notice", {}, "lacks_skill"),
        ("learn skill fighting", {}, "has_skill"),
        ("learn edge block", {"skills": {"fighting": "d6"}}, "needs"),
        ("learn edge improved_block", {}, "needs"),
        ("learn edge brawny", {"edges": ["brawny"]}, "has_edge"),
        ("promote", {"tier": "wild"}, "top_tier"),
        ("promote", {"tier": "extra", "xp": 14}, "points"),
    ],
)
def test_what_is_refused_costs_nothing(deed, keys, why):
    stopped = camp(deed, refused=1, **{"xp": 20} | keys)
    assert stopped.refusal.id == f"town.no.{why}"
    assert stopped["Anna"]["points"] == stopped["Anna"]["xp"] // 5


def test_one_cheap_skill_alone_is_allowed_with_a_warning():
    played = camp("improve skill notice", xp=5, skills={"notice": "d4"})
    assert played["Anna"]["skills"] == {"notice": "d6"}
    assert "town.half_a_point" in played.told


def test_an_unused_attribute_step_is_lost_with_its_rank():
    stopped = camp("improve attribute vigor", "improve attribute spirit", xp=30, refused=2)
    assert stopped.refusal.id == "town.no.once_per_rank"


def test_six_points_make_an_extra_a_wild_card():
    her = camp("promote", "promote", xp=30, tier="extra")["Anna"]
    assert (her["tier"], her["points"]) == ("wild", 0)
