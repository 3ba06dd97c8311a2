"""The referee's corrections, one by one and mixed into random play."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from data.words.voice import LANGUAGES, Voice
from domain.core.say import BadInput, Problem, Refusal
from domain.league.season import standings
from domain.orders.aftermath import Award, RollInjury, unrolled
from domain.orders.corrections import CorrectFighter
from domain.orders.corrections_battle import CorrectBattle, CorrectUnit
from domain.orders.corrections_record import CorrectAftermath, CorrectFate, CorrectResult
from domain.orders.fighting import EndTurn, Retreat, StartBattle
from domain.orders.season import EndSeason
from domain.orders.tabletop import StartAtTable
from saves.campaigns.check import check
from tests.support.aftermath import camp, found, named, report
from tests.support.random_play import RandomPlayer


@pytest.fixture
def session(tmp_path):
    session = camp(tmp_path, ("Anna", "Boris", "Clara"), tier="wild", fighting="d8")
    found(session, "Rivals", ("Denis", "Egor", "Fedor"), fighting="d8")
    yield session
    session.close()


def correct(session, kind, name=None, /, **values):
    campaign = session.campaign
    who = (named(campaign, name).id,) if name else ()
    return session.give(kind(campaign.warbands[0].id, values, "Misread die", *who))


def begin(session):
    first, second = (band.id for band in session.campaign.warbands)
    session.give(StartBattle(first, second, next(iter(session.rules.pack.missions))))
    session.give(EndTurn(first))
    session.give(EndTurn(second))


def unit(session, name):
    return session.campaign.battle.unit(named(session.campaign, name).id)


def told(session, played):
    return [Voice("en", session.rules.pack.name_of)(event.say) for event in played.events]


def test_a_correction_is_journalled_with_old_new_and_reason_and_can_be_undone(session):
    before = session.campaign
    played = correct(session, CorrectFighter, "Anna", kills=3, **{"sheet.adjust_parry": 1})
    assert told(session, played) == [
        "The referee corrects Anna: Kills 0 -> 3, Parry +/- 0 -> 1. Reason: Misread die"
    ]
    assert named(session.campaign, "Anna").sheet.adjustments[0].reason == "Misread die"
    session.undo()
    assert session.campaign == before


@pytest.mark.parametrize(
    ("values", "reason", "message"),
    [
        ({"kills": 1}, " ", "camp.needs_reason"),
        ({"kills": 0}, "Why", "camp.no_change"),
        ({"kills": -1}, "Why", "core.bad_field"),
        ({"kils": 1}, "Why", "camp.unknown"),
    ],
)
def test_what_is_refused(session, values, reason, message):
    anna = named(session.campaign, "Anna")
    with pytest.raises(Problem) as refused:
        session.give(CorrectFighter(anna.warband, values, reason, anna.id))
    assert refused.value.why.id == message


def test_adjustments_add_up_and_zero_clears_them(session):
    sheets = session.rules.sheets
    fighter = sheets.from_form({"adjust_pace": 2, "reason": "Boots"})
    fighter = sheets.from_form({"adjust_pace": -1, "reason": "Limp"}, fighter)
    assert [(a.value, a.reason) for a in fighter.sheet.adjustments] == [(2, "Boots"), (-3, "Limp")]
    assert sheets.from_form({"adjust_pace": 0}, fighter).sheet.adjustments == ()


def test_the_dead_leave_the_field_roll_no_injury_and_can_be_raised(session):
    correct(session, CorrectFighter, "Anna", gear=("dagger",))
    begin(session)
    correct(session, CorrectFighter, "Anna", dead="yes")
    band = session.campaign.warbands[0]
    assert (unit(session, "Anna").at, band.leader, len(band.stash)) == (None, 0, 1)
    battle = session.campaign.battle
    session.give(Retreat(battle.side(battle.turn).warband))
    assert unrolled(session.campaign, session.rules, band.id) == []
    session.give(Award(band.id))
    correct(session, CorrectFighter, "Anna", dead="no")
    assert session.campaign.graveyard(band.id) == []


def test_a_unit_stays_in_a_state_that_the_rules_know(session):
    spell = next(k for k, one in session.rules.pack.spells.items() if one.effects)
    correct(session, CorrectFighter, "Anna", **{"sheet.spells": (spell,)})
    begin(session)
    anna = unit(session, "Anna")
    with pytest.raises(Refusal, match=r"no\.room"):
        correct(session, CorrectUnit, "Boris", at=str(anna.at))
    with pytest.raises(BadInput, match="such_cell"):
        correct(session, CorrectUnit, "Boris", at="ZZ99")
    correct(session, CorrectUnit, "Anna", **{f"spells/{spell}": (str(anna.id),)})
    assert [one.power for one in session.campaign.battle.kept] == [spell]
    correct(session, CorrectUnit, "Anna", status="dying")
    assert (unit(session, "Anna").posture, session.campaign.battle.kept) == ("prone", ())
    correct(session, CorrectUnit, "Boris", at=str(anna.at))
    correct(session, CorrectUnit, "Anna", status="active")
    assert unit(session, "Anna").at != unit(session, "Boris").at == anna.at


def test_felling_the_last_enemy_ends_the_battle_and_its_outcome_can_be_reversed(session):
    begin(session)
    for name in ("Denis", "Egor", "Fedor"):
        correct(session, CorrectUnit, name, status="fled")
    assert [band.aftermath.outcome for band in session.campaign.warbands] == ["won", "lost"]
    correct(session, CorrectAftermath, outcome="lost")
    assert [band.aftermath.outcome for band in session.campaign.warbands] == ["lost", "won"]
    assert session.campaign.battle.winner == 2


def test_no_correction_wins_an_injury_new_dice(session):
    report(session, "won", "out")
    anna = named(session.campaign, "Anna")
    session.give(RollInjury(anna.warband, anna.id))
    rolled = session.campaign.warbands[0].aftermath.fates[0].injury
    correct(session, CorrectFate, "Anna", ended="dying")
    assert unrolled(session.campaign, session.rules, anna.warband) == []
    correct(session, CorrectFate, "Anna", ended="active", kills=2)
    assert session.campaign.warbands[0].aftermath.fates[0].injury == ""
    correct(session, CorrectFate, "Anna", ended="out")
    session.give(RollInjury(anna.warband, anna.id))
    assert session.campaign.warbands[0].aftermath.fates[0].injury == rolled
    assert named(session.campaign, "Anna").kills == 2


@pytest.mark.parametrize("has_ended", [False, True])
def test_the_standings_follow_a_past_result(session, has_ended):
    report(session, "won", "active")
    band = session.campaign.warbands[0].id
    session.give(Award(band))
    if has_ended:
        session.give(EndSeason(0))
    session.give(CorrectResult(band, {"outcome": "drawn"}, "Why", session.campaign.results[0].id))
    campaign = session.campaign
    rows = campaign.seasons[0].standings if has_ended else standings(campaign, session.rules)
    assert (rows[0].won, rows[0].drawn, rows[0].points) == (0, 1, 1)


def test_a_stranger_at_the_table_is_corrected_and_not_asked_about_again(session):
    band = session.campaign.warbands[0].id
    session.give(StartAtTable(band, count=2, opponent="Ghoul"))
    while session.pending:
        session.answer(session.pending.question.default)
    ghoul = session.campaign.battle.units[-1].id
    session.give(CorrectFighter(band, {"sheet.adjust_parry": 4}, "Why", ghoul))
    session.give(CorrectUnit(band, {"shaken": "yes"}, "Why", ghoul))
    corrected = session.campaign.battle.unit(ghoul)
    assert (corrected.known, corrected.shaken) == (("parry",), True)
    assert check(session.path) == []


def random_value(field, random):
    keys = [key for key, _ in field.choices]
    if field.kind == "number":
        return random.randint(max(field.low, -3), min(field.high, 6))
    if field.kind == "many":
        return tuple(random.sample(keys, random.randint(0, min(2, len(keys)))))
    if field.kind == "choice":
        return random.choice(keys)
    return f"{random.choice('ABCDEFGHIJ')}{random.randint(1, 12)}"


def random_correction(campaign, rules, random):
    band, battle = random.choice(campaign.warbands), campaign.live_battle
    subjects = [(CorrectFighter, random.choice(campaign.fighters).id)]
    subjects += [(CorrectResult, one.id) for one in campaign.results_of(band.id)]
    if battle:
        one = random.choice(battle.units).id
        subjects += [(CorrectBattle,), (CorrectFighter, one), *[(CorrectUnit, one)] * 5]
    if band.aftermath:
        subjects += [(CorrectAftermath,), *((CorrectFate, f.fighter) for f in band.aftermath.fates)]
    kind, *who = random.choice(subjects)
    blank = kind(band.id, {}, "Why", *who)
    fields = [one for one in blank.fields(campaign, rules) if one.kind != "heading"]
    picked = [*random.sample(fields, 2), random.choice(fields[:3])]
    return replace(blank, values={one.id: random_value(one, random) for one in picked})


def assert_playable(battle):
    cells = [one.at for one in battle.units if one.is_standing and one.at]
    assert len(cells) == len(set(cells))
    assert battle.standing(1)
    assert battle.standing(2)
    for one in battle.units:
        assert bool(one.at) == (one.is_present and not battle.is_at_table)
        assert one.weapon in ("", *one.fighter.kinds, "dagger")  # Anyone unarmed has a dagger.
        assert not (one.is_downed and one.posture != "prone")
        assert not (one.fighter.dead and one.is_present)
        assert not (battle.kept_by(one) and not one.is_standing)
        assert not one.held_by or battle.unit(one.held_by).is_standing


@pytest.mark.parametrize("seed", range(6))
def test_random_corrections_leave_a_campaign_that_plays_on_and_checks(tmp_path, seed):
    session = camp(tmp_path, tuple("ABCD"), tier="wild", fighting="d8", edges=("mage",))
    rules, random = session.rules, Random(seed)
    powers = {kind: tuple(getattr(rules.pack, kind)) for kind in ("spells", "prayers")}
    found(session, "Rivals", tuple("EFGH"), magic="d8", edges=("mage", "priest"), **powers)
    player, corrections = RandomPlayer(rules, seed), 0
    voices = [Voice(language, rules.pack.name_of) for language in LANGUAGES]
    if seed % 3 == 0:
        session.give(StartAtTable(session.campaign.warbands[0].id, count=4, opponent="Ghoul"))
    for _ in range(100):
        campaign = session.campaign
        if session.pending:
            session.answer(player.answer(session.pending.question))
        elif random.random() < 0.5:
            with suppress(Problem):
                played = session.give(random_correction(campaign, rules, random))
                corrections += 1
                assert all(voice(event.say) for event in played.events for voice in voices)
        else:
            with suppress(Refusal):
                session.give(next(player.steps(campaign)).order)
        if battle := session.campaign.live_battle:
            assert_playable(battle)
    assert corrections > 10
    session.close()
    assert check(session.path) == []
