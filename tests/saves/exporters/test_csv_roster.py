import csv
import io
import re
from dataclasses import replace

from hypothesis import example, given
from hypothesis import strategies as st

from data.packs.stock import make_rules, stock_pack
from data.words.voice import LANGUAGES, Voice
from domain.core.say import printable
from domain.core.table import quiet_table
from domain.state.campaign import Campaign, Warband
from domain.state.fighter import clean_name, clean_notes
from saves.exporters.csv_roster import csv_roster
from saves.importers.reading import read

RULES = make_rules(stock_pack("town"))
PIECES = [*"=+-@'\",;\t\n |Яa", "=1+1", "Name", "Total", "sep=;", "none", '{"']
TEXT = st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.text(max_size=20)
NAMES = TEXT.filter(lambda text: printable(text).strip()).map(clean_name)


def field_values(field):
    keys = st.sampled_from([key for key, _ in field.choices] or [""])
    if field.kind == "number":
        return st.integers(field.low, field.high)
    return st.lists(keys, unique=True, max_size=4) if field.kind == "many" else keys


FIELDS = [one for one in RULES.sheets.form(None) if one.kind != "heading" and one.id != "spent"]
SHEETS = st.fixed_dictionaries({}, optional={one.id: field_values(one) for one in FIELDS})


def exported(fighters, language="en"):
    own = tuple(replace(one, warband=1) for one in fighters)
    bands = (Warband(id=1, name="=Band"),)
    campaign = Campaign(name="C", rules="town", warbands=bands, fighters=own)
    return csv_roster(campaign, RULES, [1], Voice(language, RULES.pack.name_of))


@given(SHEETS, NAMES, TEXT.map(clean_notes), st.sampled_from(LANGUAGES))
@example({}, "Total", "-", "en")
@example({}, "Bob", "a\n```\nb", "en")
@example({}, "Name", "'=1;=2\n@3", "ru")
@example({}, "-", "\ufeffa\ufeff", "ru")
def test_a_fighter_comes_back_equal_and_no_cell_is_a_formula(values, name, notes, language):
    fighter = replace(RULES.sheets.from_form(values), name=name, notes=notes, kills=3, benched=True)
    text = exported([fighter], language)
    assert text.startswith("\ufeff")
    found = read(text.encode(), "roster.csv", RULES)
    assert (found.fighters, found.warnings) == ((fighter,), ())
    for separator in ",;":
        rows = csv.reader(io.StringIO(text), delimiter=separator)
        cells = [cell for row in rows for cell in row if not re.fullmatch(r"-\d+", cell)]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_every_profile_comes_back_with_his_gear():
    fighters = tuple(RULES.sheets.recruit(one, one, quiet_table()) for one in RULES.pack.profiles)
    for language in LANGUAGES:
        assert read(exported(fighters, language).encode(), "file", RULES).fighters == fighters
