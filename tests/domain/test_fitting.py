"""What a piece of gear would change, and that taking it up changes just that."""

from dataclasses import replace

import pytest

from domain.core.say import Refusal
from domain.orders.engine import foresee
from domain.orders.market import Buy
from domain.orders.warbands import FoundWarband
from domain.state.campaign import Campaign
from domain.state.fighter import Item
from domain.warband.fitting import effect_of, fitting
from tests.support.league import rules_of


def armed(rule_set, *kinds, **values):
    rules = rules_of(rule_set)
    fighter = rules.sheets.from_form(values)
    return rules, replace(fighter, gear=tuple(Item(n, kind) for n, kind in enumerate(kinds, 1)))


def changed(fits):
    return {one.label.id.split(".")[-1]: one[1:] for one in fits.effect.changes}


def ready(rule_set):
    rules = rules_of(rule_set)
    order = FoundWarband(0, "Ours", next(iter(rules.pack.factions)), "en")
    campaign = foresee(order, Campaign(name="Test", rules=rule_set), rules)
    return rules, campaign.with_warband(replace(campaign.warbands[0], treasury=1000))


def test_a_two_handed_weapon_hits_harder_and_idles_the_shield():
    fits = fitting(*armed("town", "short_sword", "buckler", strength="d10"), "great_sword")
    assert changed(fits) == {"parry": (3, 1, -1), "damage": ("d10+d6", "2d10", 1)}
    assert fits.in_hand
    assert "life.drawback.no_hand" in [one.id for one in fits.effect.drawbacks]


def test_a_weapon_beyond_his_strength_is_no_better_than_his_own():
    fits = fitting(*armed("town", "long_sword", strength="d6"), "battle_axe")
    assert (changed(fits), fits.in_hand) == ({}, False)
    assert "life.drawback.capped" in [one.id for one in fits.effect.drawbacks]


def test_a_worse_weapon_is_a_spare():
    fits = fitting(*armed("town", "short_sword"), "dagger")
    assert (fits.is_spare, fits.in_hand) == (True, False)


def test_heavier_armour_replaces_the_old_and_slows_him():
    fits = fitting(*armed("doors", "sword", "leather"), "plate")
    assert fits.instead.kind == "leather"
    assert changed(fits) == {"armor_class": (7, 3, 1), "move": (12, 9, -1), "load": (30, 80, 0)}


@pytest.mark.parametrize("rule_set", ["town", "doors"])
def test_every_purchase_does_what_was_foreseen(rule_set):
    rules, campaign = ready(rule_set)
    for fighter in campaign.fighters:
        for kind in rules.pack.common_gear:
            fits = fitting(rules, fighter, kind)
            instead = fits.instead.id if fits.instead else 0
            order = Buy(fighter.warband, kind, fighter.id, fits.in_hand, instead)
            if fits.refusal:
                with pytest.raises(Refusal):
                    foresee(order, campaign, rules)
                continue
            after = foresee(order, campaign, rules)
            assert after.warbands[0].stash == ((fits.instead,) if fits.instead else ())
            if not fits.is_spare:
                assert effect_of(rules, fighter, after.fighter(fighter.id)) == fits.effect


def test_only_his_own_gear_can_make_room():
    rules, campaign = ready("town")
    one, other = campaign.fighters[:2]
    with pytest.raises(Refusal, match="no_such_item"):
        foresee(Buy(one.warband, "dagger", one.id, False, other.gear[0].id), campaign, rules)
