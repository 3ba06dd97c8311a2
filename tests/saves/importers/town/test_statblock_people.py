"""Names, skills and callings in stat blocks. The characters are invented, and model-labelled."""

import pytest

from data.packs.stock import make_rules, stock_pack
from saves.importers.town import identify, read_text

RULES = make_rules(stock_pack("town"))
DICE = "Attributes: Agility d8, Smarts d6, Spirit d6, Strength d6, Vigor d8\n"
FIGURES = "Pace: 6; Parry: 6; Toughness: 6\n"
BODY = f"{DICE}Skills: Fighting d8\n{FIGURES}"


def read(text):
    return [
        RULES.sheets.summary(one) | {"name": one.name} for one in read_text(text, RULES).fighters
    ]


@pytest.mark.parametrize(
    ("title", "name", "tier", "rank"),
    [
        ("Jory Penn\n\nSeasoned Male Dwarf, Cooper", "Jory Penn", "extra", "seasoned"),
        ("# Jory Penn\n## Legendary Human", "Jory Penn", "extra", "legend"),
        ("Jory Penn\n\nHuman Male Warrior", "Jory Penn", "extra", "novice"),
        ("Jory Penn\nWild Card, Veteran Elf", "Jory Penn", "wild", "veteran"),
        ("Jory Penn\n\nVeteran\n", "Jory Penn", "extra", "veteran"),
        ("Устинья Лыко\n\nВетеран, человек, прачка", "Устинья Лыко", "extra", "veteran"),
        ("The Watch\n\nVeteran Guard", "Veteran Guard", "extra", "novice"),
        ("Greenskins\n\nOrc Veteran", "Orc Veteran", "extra", "novice"),
        ("C Jory Penn", "Jory Penn", "wild", "novice"),
        ("## w Jory Penn", "Jory Penn", "wild", "novice"),
        ("sJory Penn", "Jory Penn", "wild", "novice"),
        ("S\nJory Penn", "Jory Penn", "wild", "novice"),
        ("\uf041 Jory Penn", "Jory Penn", "wild", "novice"),
        ("A Устинья", "Устинья", "wild", "novice"),
        ("A Drowned Man", "A Drowned Man", "extra", "novice"),
        ("J. Penn", "J. Penn", "extra", "novice"),
        ("O'Penn", "O'Penn", "extra", "novice"),
        ('"Red" Anna', '"Red" Anna', "extra", "novice"),
        ('**Anna "Red"**', 'Anna "Red"', "extra", "novice"),
        ("«Рыжая» Анна", "«Рыжая» Анна", "extra", "novice"),
    ],
)
def test_what_stands_around_a_name(title, name, tier, rank):
    fighters = read(f"{title}\n{BODY}\n{title}\n{BODY}")
    assert [(one["name"], one["tier"], one["rank"]) for one in fighters] == [(name, tier, rank)] * 2


def test_a_letter_taken_for_a_mark_is_told():
    (told,) = read_text(f"C Jory Penn\n{BODY}", RULES).warnings
    assert (told.id, told.args["letter"]) == ("statblock.glyph", "C")


@pytest.mark.parametrize(
    "body",
    [
        f"{DICE}Fighting d8, Stealth d6, Cooking d4\n{FIGURES}",
        f"{DICE}{FIGURES}\n- Fighting: d8\n- Stealth: d6\n- Cooking: d4\n",
        f"{DICE}\nДрака к8\n\nСкрытность к6\n\nСтряпня к4\n{FIGURES}",
        f"Fighting d8\nStealth d6\nCooking d4\n\n{DICE}{FIGURES}",
    ],
)
def test_skills_need_no_label(body):
    text = f"Jory\n{body}\nNan\n{body}"
    skills = {"fighting": "d8", "stealth": "d6"}
    assert [(one["name"], one["skills"]) for one in read(text)] == [
        ("Jory", skills),
        ("Nan", skills),
    ]
    assert [len(one) for one in read_text(text, RULES).unknown] == [1, 1]


@pytest.mark.parametrize(
    ("skills", "climbing", "throwing"),
    [
        ("Атлетика d8", "d8", "d8"),
        ("Athletics d6, Throwing d10", "d6", "d10"),
        ("Climbing d4, Athletics d8", "d4", "d8"),
    ],
)
def test_athletics_gives_what_is_not_printed_apart(skills, climbing, throwing):
    (has,) = read(f"Jory\n{DICE}Skills: {skills}\n{FIGURES}")
    assert has["skills"] == {"climbing": climbing, "throwing": throwing}


@pytest.mark.parametrize(
    ("skill", "edge", "edges"),
    [
        ("Faith", "Arcane Background (Druid)", ["priest"]),
        ("Faith", "AB: River Saint", ["priest"]),
        ("Вера", "Мистический дар (шаман)", ["priest"]),
        ("Spellcasting", "Arcane Background", ["mage"]),
        ("Psionics", "Arcane Background (Psionics)", []),
        ("Faith", "Abnormal Calm", []),
    ],
)
def test_an_arcane_background_is_known_by_its_skill(skill, edge, edges):
    assert read(f"Jory\n{DICE}Skills: {skill} d8\n{FIGURES}Edges: {edge}")[0]["edges"] == edges


@pytest.mark.parametrize(
    ("word", "entry"),
    [
        ("Tougher than Nails", "improved_tough_as_nails"),
        ("Master of Arms", "improved_weapon_master"),
        ("Great Luck", "improved_luck"),
        ("Two-Gun Kid", "two_fisted"),
        ("Hold the Line!", "hold_the_line"),
        ("New Powers", "new_power"),
        ("Frenzy (Imp)", "improved_frenzy"),
    ],
)
def test_the_later_editions_edges(word, entry):
    assert identify("edges", word, RULES) == entry
