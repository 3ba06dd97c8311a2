import random
import subprocess
import sys
from pathlib import Path

import pytest

from data.packs.stock import stock_pack
from data.words.declension import forms_of
from data.words.dictionary import STOCK_FORMS
from data.words.grammar import grammar_of
from data.words.voice import Voice
from domain.core.say import BEARER, Bearer, Words, say, term, verbatim, worded
from tests.support import stock_forms

ROOT = Path(__file__).parents[2]
LABELLED = Path(__file__).with_name("declension.txt").read_text(encoding="utf-8").splitlines()
BEARERS = {
    "Морган": Bearer(gender="f"),
    "Рольф": Bearer(cases=("Рольфа-старшего", "", "", "", "")),
    "Колокол": Bearer(is_fighter=False),
    "Robin": Bearer(gender="f"),
    "Rats": Bearer(is_fighter=False),
}


def voice_of(language):
    def names(kind, entry):
        return BEARERS.get(entry) if kind == BEARER else stock_pack("town").name_of(kind, entry)

    return Voice(language, names)


def test_the_labelled_names_decline_as_labelled():
    found, wanted = {}, {}
    for head, name, *cases in (row.split("|") for row in LABELLED if not row.startswith("#")):
        who, gender = head.split()
        person = {"t": False, "?": None}.get(who, True)
        found[who, name] = tuple(forms_of(name, person=person, gender=who if who in "mf" else ""))
        wanted[who, name] = (gender, tuple(name if form == "=" else form for form in cases))
    assert len(wanted) > 100
    assert found == wanted


def test_any_text_keeps_all_that_is_not_a_russian_letter():
    def rest(text):
        return [sign for sign in text if not "а" <= sign.lower() <= "ё"]

    dice = random.Random(1)
    pieces = [
        *["Ганс", "ая", "и", "из", "фон", "Два", "ов", "ь", "Ё", "пёс", "Bob", "é́", "İ", "2"],
        *" -«»,.('  ",
    ]
    for _ in range(1500):
        text = "".join(dice.choices(pieces, k=dice.randint(0, 6)))
        forms = forms_of(text, person=dice.choice([True, False, None]))
        assert forms.gender in ("m", "f", "n", "pl")
        assert [rest(form) for form in forms.cases] == [rest(text)] * 5


@pytest.mark.parametrize(
    ("arg", "spec", "shown"),
    [
        ("Борис", "acc", "Бориса"),
        (("Борис", "Марта"), "ins", "Борисом, Мартой"),
        (term("gear", "short_sword"), "ins,lower", "коротким мечом"),
        (term("gear", "short_sword"), "acc", "Короткий меч"),
        (worded(Words("Oar", "Весло")), "один/одна/одно/одни", "одно"),
        (say("names.gender_label"), "ins,lower", "полом"),
        (verbatim("старый лук"), "gen,cap", "Старого лука"),
        ("Морган", "dat", "Морган"),
        (verbatim("Морган"), "он/она", "она"),
        ("Морган", "lower", "Морган"),
        ("Рольф", "gen", "Рольфа-старшего"),
        ("Рольф", "dat", "Рольфу"),
        ("Колокол", "acc", "Колокол"),
        ("Горшок", "acc", "Горшка"),
        (("Борис", "Марта"), "он/она/оно/они", "они"),
        (("Марта",), "он/она/оно/они", "она"),
        ("Марта", "/а", "а"),
        ("Бор\x1bис", "он/она", "он"),
        ((), "gen", ""),
        ((), "он/она/оно/они", "они"),
        ("?", "он/она/оно/они", "он"),  # What stands for an argument that an old line lacks.
        (3, "gen", "3"),
    ],
)
def test_russian_grammar(arg, spec, shown):
    assert voice_of("ru").value(arg, spec) == shown


@pytest.mark.parametrize(
    ("arg", "spec", "shown"),
    [
        ("The Lantern Watch", "the,'s", "the Lantern Watch's"),
        ("The Ash Street Rats", "the,'s", "the Ash Street Rats'"),
        ("Rats", "'s", "Rats'"),
        ("Boris", "'s", "Boris's"),
        ("Theo", "the", "Theo"),
        ("The Rats", "is/is/is/are", "are"),
        ("The Watch", "he/she/it/they", "it"),
        (term("gear", "short_sword"), "lower", "short sword"),
        (verbatim("XP"), "lower", "XP"),
        ("Robin", "he/she", "she"),
        *((name, "he/she", "she") for name in ("Marta", "Aigul", "Lady Grey", "Alice 2", "Ленка")),
        *((name, "he/she", "he") for name in ("Proshka", "Ilya", "Hans", "Кузьма", "7")),
    ],
)
def test_english_grammar(arg, spec, shown):
    assert voice_of("en").value(arg, spec) == shown


@pytest.mark.parametrize("spec", ["", "+", "%", "a|b", "gen,dat", "genitive", "a/b/c/d/e"])
def test_other_specs_are_not_grammar(spec):
    assert grammar_of(spec) is None


def test_the_stock_forms_are_current():
    """If not, run `python -m tests.support.stock_forms`."""
    wanted = stock_forms.russian_lines(stock_forms.pack_words()) | {*stock_forms.english_lines()}
    assert wanted - {*STOCK_FORMS.read_text(encoding="utf-8").splitlines()} == set()


def test_stock_names_and_english_need_no_dictionary():
    code = """
import sys
from data.words.voice import Voice
from tests.support.stock_forms import people, terms
for name in (*people(), *terms()):
    Voice("ru").value(f"{name.ru} 2", "gen")
for spec in ("gen", "he/she", "'s"):
    Voice("en").value(("Бертильда",), spec)
print("pymorphy3" in sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("False\n", "")
