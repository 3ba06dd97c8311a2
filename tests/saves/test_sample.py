import pytest

from data.words.voice import Voice
from saves.campaigns.check import check
from saves.campaigns.sample import create_blank, create_sample


@pytest.mark.parametrize(("language", "seed"), [("en", None), ("ru", None), ("en", 2), ("en", 3)])
def test_the_sample_is_ready_for_anything(tmp_path, language, seed):
    path = tmp_path / "sample.warband"
    with create_sample(path, language, seed=seed) as session:
        campaign, rules, lines = session.campaign, session.rules, session.journal(limit=1000)
        assert not session.can_undo
    assert list(tmp_path.iterdir()) == [path]
    assert check(path) == []
    assert (len(campaign.warbands), campaign.battles_played) == (2, 3)
    assert [len(record.warbands) for record in campaign.records] == [2, 2, 2]
    for band, faction in zip(campaign.warbands, rules.pack.factions.values(), strict=False):
        assert band.name == faction.name.in_language(language)
        assert band.leader and not band.aftermath
        assert len(campaign.fielded(band.id)) >= 5
        assert any(rules.careers.points(one) for one in campaign.roster(band.id))
    assert all(Voice(language)(line.event.say) for line in lines)


def test_the_sample_is_the_same_every_time(session, tmp_path):
    with create_sample(tmp_path / "again.warband", "en") as again:
        assert again.campaign == session.campaign


def test_a_blank_campaign_has_one_empty_warband(tmp_path):
    with create_blank(tmp_path / "blank.warband", "ru") as session:
        assert [band.name for band in session.campaign.warbands] == ["Мой отряд"]
        assert (session.campaign.fighters, session.can_undo) == ((), False)
