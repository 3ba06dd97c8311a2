"""The log's sentences for rolls, as they are told now and as older journals hold them."""

import pytest

from data.packs.stock import stock_pack
from data.words.voice import LANGUAGES, Voice, catalogue
from domain.core.say import say, term
from domain.core.table import shown
from domain.town.telling import doing
from tests.support.scenes import play

FIGHTERS = [
    {"name": "Марта", "side": 1, "at": "B2", "tier": "wild", "skills": {"fighting": "d8"}}
    | {"gear": ["short_sword"]},
    {"name": "Борис", "side": 2, "at": "C2", "skills": {"fighting": "d6"}},
]
# No trait die is rolled for these.
PLAIN = {"damage", "run", "fall", "stray", "mishap", "injury"}


def voice(language):
    return Voice(language, stock_pack("town").name_of)


def test_a_blow_is_told_in_whole_russian_sentences():
    played = play(FIGHTERS, "Марта: attack Борис", dice=[5, 2, 5, 4])
    assert [voice("ru")(event.say) for event in played.events][:3] == [
        "Марта атакует Бориса. Драка: d8 [5], дикий кубик [2], "
        "итого 5 против Защиты 5 (67%). Попадание.",
        "Урон Борису коротким мечом: d6 [5] + d6 [4] = 9 против Стойкости 5.",
        "Марта сбивает Бориса с ног. Он при смерти.",
    ]


@pytest.mark.parametrize(
    ("language", "why", "start"),
    [
        ("en", say("town.why.attack", target="Boris"), "Osip, attack on Boris. Magic: d8 [5]"),
        ("en", term("spells", "shield"), "Osip, Shield. Magic: d8 [5], making 5 against 4 (62%)."),
        ("ru", term("spells", "shield"), "Osip, Щит. Магия: d8 [5], итого 5 против 4 (62%). Успех"),
    ],
)
def test_a_roll_of_a_released_journal_still_reads(language, why, start):
    rolled = {"dice": (shown(8, [5]),), "mods": "", "total": (5,), "goal": 4, "chance": 0.62}
    told = {"name": "Osip", "why": why, "trait": term("skills", "magic"), "typed": ""}
    roll = say("town.roll", result=(say("town.result.success"),), **rolled, **told)
    assert voice(language)(roll).startswith(start)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_purpose_of_a_trait_roll_has_a_verb(language):
    keys = {key.removeprefix("why.") for key in catalogue("en", "town") if key.startswith("why.")}
    purposes = [say(f"town.why.{key}", target="Boris") for key in keys - PLAIN]
    purposes += [say("town.style.sweep"), say("deeds.hide"), say("deeds.full_defence")]
    purposes += [term("spells", "shield"), term("prayers", "any")]
    assert [one.id for one in purposes if not voice(language).knows(doing("Osip", one).id)] == []


def test_he_who_heals_himself_is_not_named_twice():
    healing = doing("Marta", say("town.why.heal", target="Marta"))
    assert voice("en")(healing) == "tends her own wounds"
