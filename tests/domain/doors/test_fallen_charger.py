"""D5, D6: a charge that an arrow ends one step short of its target."""

from tests.support.doors_scenes import anna, boris, fighter, play


def test_nobody_is_offered_a_throw_at_a_charger_who_is_already_dead():
    archer = fighter("Gleb", "N6", 2, gear=["short_bow"])
    fighters = [anna(), boris("L2", gear=["sword", "javelin"]), archer]
    played = play(fighters, "Anna: charge Boris", answers=["Gleb reaction"], dice=[20, 6])
    assert (played["Anna"]["status"], played["Anna"]["at"]) == ("dead", "J2")
    assert played.asked == ["Gleb reaction"]
