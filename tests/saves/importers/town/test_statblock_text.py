import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.packs.stock import make_rules, stock_pack
from data.words.voice import LANGUAGES, Voice
from domain.core.say import BadInput
from domain.state.fighter import LONGEST_NOTES
from saves.importers.town import identify, read_text, with_points_spent

RULES = make_rules(stock_pack("town"))
DICE = "Agility d8, Smarts d6, Spirit d6, Strength d12+1, Vigor d8"
SKILLS = "Skills: Fighting d8, Notice d6"
FIGURES = "Pace: 7; Parry: 9; Toughness: 11 (2)"
BODY = f"Attributes: {DICE}\n{SKILLS}\n{FIGURES}\nEdges: Block, Combat Reflexes"
LAYOUTS = {
    "plain": f"NAME\n{BODY}",
    "upper": f"NAME\n{BODY.upper()}",
    "lower": f"NAME\n{BODY.lower()}",
    "nbsp": f"NAME\n{BODY}".replace(" ", "\xa0"),
    "crlf": f"NAME\n{BODY}".replace("\n", "\r\n"),
    "double spaced": f"NAME\nHe waits.\n{BODY}".replace("\n", "\n\n"),
    "wrapped": f"NAME\nNobody has seen him since\nthe flood.\n{BODY.replace(' ', chr(10))}",
    "hyphenated": f"NAME\n{BODY}".replace("Fighting", "Fight-\ning").replace("Refl", "Re-\nfl"),
    "one line": f"NAME {BODY}".replace("\n", " "),
    "one line with prose": f"NAME: He waits by the gate. {BODY}".replace("\n", " "),
    "glued": f"**NAME**He waits.{BODY}".replace("\n", ""),
    "bbcode": "[size=4][b]NAME[/b][/size]\n[i]He waits.[/i]\n[b]"
    + BODY.replace("\n", "\n[b]").replace("s:", "s:[/b]"),
    "html": f"<h2>NAME</h2><p>He&nbsp;waits.</p><p>{BODY.replace(chr(10), '<br/>')}</p>",
    "bullets": "## NAME\n- " + BODY.replace("\n", "\n- "),
    "no colons": f"NAME\n{BODY.replace(':', '')}",
    "labelled name": f"Name: NAME\nRank: Seasoned\n{BODY}",
    "reordered": f"NAME\n{FIGURES}\nEdges: Block, Combat Reflexes\n{SKILLS}\nAttributes: {DICE}",
    "a list by lines": f"NAME\n{BODY}".replace("Block, ", "\nBlock\n"),
    "abilities first": f"NAME\nAttributes: {DICE}\n{SKILLS}\nSpecial Abilities:\n"
    f"* Wings: Pace 12 aloft.\n* Toughness: 3 by day.\n{FIGURES}\nEdges: Block, Combat Reflexes",
    "abilities last": f"NAME\nA tall man\n{BODY}\nSpecial Abilities:\n* Wings: He flies at\n"
    "Pace 12 and in wolf form has Agility d10, Strength d12, Vigor d10.",
    "gear last": f"NAME\n{BODY}\nGear: rope, lamp",
    "table": "# NAME\n|Agility|Smarts|Spirit|Strength|Vigor|\n|-|-|-|-|-|\n|d8|d6|d6|d12+1|d8|\n"
    + BODY.partition("\n")[2],
}


def one(text):
    (fighter,) = read_text(text, RULES).fighters
    return fighter


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_fighters(layout, gap):
    names = ["Old Tom", "Sluice widow", "The Thing in the Well"]
    found = read_text(gap.join(LAYOUTS[layout].replace("NAME", name) for name in names), RULES)
    assert [fighter.name for fighter in found.fighters] == names
    for has in map(RULES.sheets.summary, found.fighters):
        assert has["attributes"]["strength"] == "d12+1"
        assert has["skills"] == {"fighting": "d8", "notice": "d6"}
        assert has["edges"] == ["block", "combat_reflexes"]
        assert [has[key] for key in ("pace", "parry", "toughness", "armor")] == [7, 9, 11, 2]


@pytest.mark.parametrize(
    ("title", "name", "tier"),
    [
        ("[WC] Tom", "Tom", "wild"),
        ("Tom (Wild Card)", "Tom", "wild"),
        ("Wild Card: Tom", "Tom", "wild"),
        ("Wild Card\nTom", "Tom", "wild"),
        ("★ Tom", "Tom", "wild"),
        ("Tom - Semi-wild", "Tom", "semi_wild"),
        ("Фома\nПолудикая карта\nЖдёт у ворот.", "Фома", "semi_wild"),
        ("Extra Large Rat", "Extra Large Rat", "extra"),
        ("Tom (Reeve, Wild Card)", "Tom (Reeve)", "wild"),
        ("My Bestiary\n\nSt. Tom\n\nHe waits.\n", "St. Tom", "extra"),
    ],
)
def test_the_title_gives_name_and_tier(title, name, tier):
    fighter = one(f"{title}\n{BODY}")
    assert (fighter.name, fighter.sheet.tier) == (name, tier)


@pytest.mark.parametrize(
    ("kind", "word", "entry"),
    [
        ("gear", "leather armor", "leather"),
        ("gear", "Crossbow, Light", "crossbow"),
        ("gear", "Sword, Short (Str+d6)", "short_sword"),
        ("skill", "Скрытность", "stealth"),
        ("edge", "Improved Block", "improved_block"),
        ("edges", "Block (Imp)", "improved_block"),
        ("edge", "Блок+", "improved_block"),
        ("edge", "Arcane Background (Miracles)", "priest"),
        ("edge", "Arcane Background (Psionics)", None),
        ("ability", "UNDEAD", "undead"),
        ("spell", "", None),
    ],
)
def test_names_and_aliases(kind, word, entry):
    assert identify(kind, word, RULES) == entry


def test_printed_figures_hold_with_the_gear_that_he_can_carry():
    fighter = one(f"Tom\n{BODY}\nHindrances: One Arm\nGear: rapier, shield, chain mail, lute")
    assert fighter.kinds == ("rapier", "chain")
    assert "Not carried: shield" in fighter.notes
    assert "Unknown gear: lute" in fighter.notes
    assert RULES.sheets.summary(fighter)["parry"] == 9
    assert {change.reason for change in fighter.sheet.adjustments} == {""}


def test_abilities_and_powers_are_recognised_and_the_rest_is_noted():
    text = f"{BODY}\nPowers: bolt, fly, puppet\nSpecial Abilities:\n- Undead: Cold.\n- Fearless\n"
    found = read_text(text + "- Armor +2: Bone.\n- Howl: Loud.", RULES)
    sheet = found.fighters[0].sheet
    assert sheet.abilities == ("undead", "fearless", "heavy_natural_armor")
    assert sheet.spells == ("bolt", "flight")
    told = " ".join(map(Voice("en"), found.warnings))
    assert all(word in told for word in ("no name", "puppet", "Howl"))
    assert all(word in found.fighters[0].notes for word in ("puppet", "Howl: Loud", "Bone"))


@pytest.mark.parametrize(
    ("line", "xp"),
    [("XP: 23", 23), ("Rank: Heroic", 30), ("Advances: 3", 15), ("Rank: Novice; Advances: 3", 5)],
)
def test_a_veterans_points_are_spent_unless_the_player_says_otherwise(line, xp):
    fighter = one(f"Tom\n{line}\n{BODY}")
    assert (fighter.xp, RULES.sheets.summary(fighter)["points"]) == (xp, 0)
    assert RULES.sheets.summary(with_points_spent(fighter, False))["points"] == xp // 5


@pytest.mark.parametrize(
    ("good", "bad", "cause", "line"),
    [
        ("Smarts d6", "Smarts d7", "bad_die", 2),
        ("Notice d6", "Notice d20", "bad_die", 3),
        (", Vigor d8", "", "lacks", 2),
        ("Smarts d6", "Smarts high", "lacks", 2),
        (DICE, "as a bandit", "no_dice", 2),
        ("Parry: 9", "Parry: nine", "bad_figure", 4),
    ],
)
def test_a_broken_block_names_line_and_cause(good, bad, cause, line):
    with pytest.raises(BadInput) as refused:
        read_text(f"<h1>Tom</h1>\n{BODY}".replace(good, bad), RULES)
    assert (refused.value.why.id, refused.value.why.args["line"]) == (f"statblock.{cause}", line)


def test_overlong_notes_are_cut_with_a_warning():
    found = read_text(f"Tom\n{BODY}\n\n" + "He waits. " * LONGEST_NOTES, RULES)
    assert len(found.fighters[0].notes) <= LONGEST_NOTES
    assert found.warnings[-1].id == "statblock.notes_cut"


PIECES = [*BODY.split(), *"\n()[]*#:,;•—", "[WC]", "Gear:", "Armor +3", "Abilities:", "İ", "ſ"]


@settings(max_examples=300)
@given(
    st.sampled_from(list(LAYOUTS.values())),
    st.lists(st.tuples(st.integers(0, 600), st.sampled_from(PIECES) | st.text()), max_size=6),
)
def test_any_text_is_read_or_refused_in_words(layout, edits):
    text = f"{layout}\n{layout}"
    for place, piece in edits:
        text = text[:place] + piece + text[place + place % 3 :]
    try:
        told = read_text(text, RULES).warnings
    except BadInput as refused:
        told = (refused.why,)
    assert all(Voice(language)(message) for language in LANGUAGES for message in told)
