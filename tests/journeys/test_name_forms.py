"""A fighter's gender and cases: set by keys, and heard wherever he is spoken of."""

import json

import pytest

from data.words.voice import Voice
from domain.core.say import BadInput, say
from domain.orders.name_forms import SetNameForms
from domain.orders.roster import Rename
from saves.archives.archive import move_in, read_archive, restore
from saves.archives.writing import write_archive
from saves.play.session import Session
from tests.support.aftermath import camp, campaign_of, found, named, opened

CORRECTED = ("Морганы", "", "", "", "")


def told(session, name="Морган"):
    voice = Voice("ru", session.name_of)
    return [voice.value(name, spec) for spec in ("он/она", "gen", "dat")]


def corrected(tmp_path):
    session = camp(tmp_path, ["Морган"])
    one = named(session.campaign, "Морган")
    session.give(SetNameForms(one.warband, one.id, "f", CORRECTED))
    return session, one


async def test_a_wrong_guess_is_corrected_by_keys(tmp_path):
    async with opened(camp(tmp_path, ["Морган"]), "1 w", "ru") as player:
        assert "Морган вернулся из боя." in player.text
        assert "Враг следит за Морганом." in player.text
        await player.press("right")
        assert "Морган вернулась из боя." in player.text
        assert "Враг следит за Морган." in player.text
        await player.press("tab end")
        await player.type("ы")
        assert "У Морганы нет ран." in player.text
        await player.press("enter")
        one = named(campaign_of(player), "Морган")
        assert (one.gender, one.cases) == ("f", CORRECTED)
        assert player.app.voice(say("names.sample.gen", name="Морган")) == "У Морганы нет ран."
        await player.press("u")
        assert player.app.voice(say("names.sample.gen", name="Морган")) == "У Моргана нет ран."


async def test_english_asks_only_for_the_gender_and_keeps_the_cases(tmp_path):
    async with opened(corrected(tmp_path)[0], "1 w") as player:
        assert "Genitive" not in player.text
        assert "has drawn her sword" in player.text
        await player.press("right enter")
        one = named(campaign_of(player), "Морган")
        assert (one.gender, one.cases) == ("m", CORRECTED)


def test_a_rename_keeps_the_gender_and_drops_the_cases(tmp_path):
    session, one = corrected(tmp_path)
    with session:
        assert told(session) == ["она", "Морганы", "Морган"]
        session.give(Rename(one.warband, one.id, "Робин"))
        assert told(session, "Робин") == ["она", "Робин", "Робин"]


def test_they_survive_an_archive_and_a_move(tmp_path):
    session, one = corrected(tmp_path)
    with session:
        whole, band = (
            read_archive(json.loads(write_archive(session.path, warband)))
            for warband in (0, one.warband)
        )
    with (
        restore(whole, tmp_path / "restored.warband") as restored,
        Session.create(tmp_path / "other.warband", "Other") as other,
    ):
        move_in(band, other)
        assert told(restored) == told(other) == ["она", "Морганы", "Морган"]


def test_of_namesakes_the_one_in_view_is_meant(tmp_path):
    with corrected(tmp_path)[0] as session:
        others = found(session, "Others", ["Морган"])
        assert told(session)[0] == "она"
        session.viewed = others
        assert told(session)[0] == "он"


@pytest.mark.parametrize(
    ("gender", "cases", "why"),
    [
        ("x", (), "names.bad_gender"),
        ("m", ("a",), "names.bad_cases"),
        ("m", ("a" * 201, "", "", "", ""), "camp.bad_name"),
    ],
)
def test_bad_forms_are_refused(tmp_path, gender, cases, why):
    session, one = corrected(tmp_path)
    with session, pytest.raises(BadInput) as refused:
        session.give(SetNameForms(one.warband, one.id, gender, cases))
    assert refused.value.why.id == why
