import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from data.words.grammar import grammar_of
from data.words.voice import LANGUAGES, WORDS, Voice, catalogue, language_of_locale
from domain.core.say import Words, say, term, verbatim, worded

ROOT = Path(__file__).parents[2]
AREAS = sorted({path.stem for path in WORDS.glob("*/*.toml")})
MESSAGE_ID = re.compile(r"[a-z_]+(\.[a-z0-9_]+)+")
FILE_NAME = re.compile(r".*\.(toml|json|csv|html|md|txt|db|sqlite|tcss|py)")
SPEAKERS = {"say", "Say", "Refusal", "BadInput", "voice"}
MISSING = Voice.missing  # Taken before conftest.py makes missing words an error.


def fields(template):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(template) if name is not None]


def placeholders(template):
    """The arguments that are shown, with their formats but not their grammar.

    Plurals and words chosen by gender are left out: a language may not need one.
    """
    return {
        (name, "" if grammar_of(spec) else spec)
        for name, spec in fields(template)
        if not set(spec) & set("|/?")
    }


def is_known(spec, language):
    if grammar := grammar_of(spec):
        return not (grammar.flags & {"the", "'s"} if language == "ru" else grammar.case)
    return spec in ("", "+", "%", "space") or re.fullmatch(r"\+?\.\df|\?.*|.*\|.*", spec)


def cache_key(node):
    """Screens name what they cache with dotted words too, and those are never spoken."""
    match node:
        case ast.Call(func=ast.Attribute(attr="cached"), args=[key, *_]):
            return key
        case ast.Assign(targets=[ast.Name(id="made_for")], value=key):
            return key
    return None


def message_ids(source):
    """Literals that are spoken, and those shaped like an id of an area, as in a table of ids."""
    nodes = list(ast.walk(ast.parse(source)))
    keys = {part for node in nodes if (key := cache_key(node)) for part in ast.walk(key)}
    for node in (node for node in nodes if node not in keys):
        if isinstance(node, ast.Call) and node.args:
            called = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            text = getattr(node.args[0], "value", None)
            if called in SPEAKERS and isinstance(text, str) and MESSAGE_ID.fullmatch(text):
                yield text
        elif isinstance(node, ast.Constant) and isinstance(text := node.value, str):
            shaped = MESSAGE_ID.fullmatch(text) and not FILE_NAME.fullmatch(text)
            if shaped and text.partition(".")[0] in AREAS and not is_prefix(text):
                yield text


def is_prefix(text):
    """Whether it names a table of messages, a module or the start of an id built at run time."""
    area, _, key = text.partition(".")
    path = ROOT / text.replace(".", "/")
    is_module = path.is_dir() or path.with_suffix(".py").exists()
    return is_module or any(
        known.startswith((f"{key}.", f"{key.rstrip('_')}_")) for known in catalogue("en", area)
    )


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_keys(area):
    assert catalogue("ru", area).keys() == catalogue("en", area).keys()


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_placeholders(area):
    english, russian = catalogue("en", area), catalogue("ru", area)
    differing = [
        key
        for key in sorted(english.keys() & russian.keys())
        if placeholders(english[key]) != placeholders(russian[key])
    ]
    assert differing == (["worded"] if area == "core" else [])


@pytest.mark.parametrize(("language", "forms"), [("en", 2), ("ru", 3)])
def test_plurals_have_every_form_of_their_language(language, forms):
    plurals = [
        (f"{area}.{key}", spec)
        for area in AREAS
        for key, template in catalogue(language, area).items()
        for _, spec in fields(template)
        if "|" in spec
    ]
    assert plurals
    assert [message for message, spec in plurals if len(spec.split("|")) != forms] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_spec_is_one_that_its_language_knows(language):
    unknown = [
        (f"{area}.{key}", spec)
        for area in AREAS
        for key, template in catalogue(language, area).items()
        for _, spec in fields(template)
        if not is_known(spec, language)
    ]
    assert unknown == []


@pytest.mark.parametrize("package", ["domain", "data", "saves", "tui"])
def test_every_message_id_in_the_source_has_words(package):
    used = {
        (message, path.relative_to(ROOT).as_posix())
        for path in (ROOT / package).rglob("*.py")
        if path.name != "old_names.py"  # Its module paths look like message ids.
        for message in message_ids(path.read_text(encoding="utf-8"))
    }
    assert used
    knows = Voice("en").knows
    # The keys of the league's settings look like message ids too.
    assert sorted(u for u in used if not knows(u[0]) and not knows(f"league.setting.{u[0]}")) == []


def test_the_search_for_ids_finds_calls_and_tables_but_not_files():
    source = 'say("nowhere.lost"); WHY = {1: "camp.lost_too"}; open("camp.toml")'
    assert set(message_ids(source)) == {"nowhere.lost", "camp.lost_too"}


@pytest.mark.parametrize(
    ("count", "form"),
    [(0, "c"), (1, "a"), (2, "b"), (4, "b"), (5, "c"), (11, "c"), (14, "c"), (21, "a"), (-2, "b")],
)
def test_russian_picks_one_of_three_forms(count, form):
    assert Voice("ru").value(count, "a|b|c") == form


@pytest.mark.parametrize(("count", "form"), [(0, "b"), (1, "a"), (-1, "a"), (2, "b"), (21, "b")])
def test_english_picks_one_of_two_forms(count, form):
    assert Voice("en").value(count, "a|b") == form


def test_russian_copes_with_an_english_plural():
    assert Voice("ru").value(5, "point|points") == "points"


@pytest.mark.parametrize(
    ("arg", "spec", "shown"),
    [
        (2, "+", "+2"),
        (-2, "+", "-2"),
        (0.0, "%", "0%"),
        (0.001, "%", "<1%"),
        (0.25, "%", "25%"),
        (0.999, "%", ">99%"),
        (1.0, "%", "100%"),
        (("a", 1, say("core.yes")), "", "a, 1, Yes"),
        (("a", "b"), "space", "a b"),
    ],
)
def test_formats(arg, spec, shown):
    assert Voice("en").value(arg, spec) == shown


def test_a_message_inside_a_message_is_in_the_same_language():
    assert Voice("ru")("core.mod", value=-1, why=say("town.mod.wounds")) == "-1 ранения"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_players_text_is_only_made_printable(language):
    assert Voice(language)(verbatim("{text} core.yes\n\x1b")) == "{text} core.yes \ufffd"


def test_a_packs_words_follow_the_language():
    axe = Words("Axe", "Топор")
    assert [Voice(language)(worded(axe)) for language in LANGUAGES] == ["Axe", "Топор"]
    voice = Voice("ru", lambda kind, entry: {("gear", "axe"): axe}.get((kind, entry)))
    assert [voice(term("gear", entry)) for entry in ("axe", "oar")] == ["Топор", "oar"]


def test_a_message_without_words_still_shows_its_arguments(monkeypatch):
    monkeypatch.setattr(Voice, "missing", MISSING)
    assert Voice("ru")("gone.message", name="Anna", count=2) == "gone.message Anna 2"


@pytest.mark.parametrize(
    ("environ", "language"),
    [
        ({}, "en"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "en_GB", "LC_MESSAGES": "ru_UA"}, "ru"),
        ({"LC_MESSAGES": "ru_RU", "LC_ALL": "C"}, "en"),
        ({"LANG": "ru_RU", "LC_ALL": ""}, "ru"),
        ({"LANG": "rue_UA"}, "en"),
        ({"LANGUAGE": "ru"}, "ru"),
        ({"LANGUAGE": "uk:ru_RU:en", "LC_ALL": "en_US.UTF-8"}, "ru"),
        ({"LANGUAGE": "en_GB:ru", "LANG": "ru_RU"}, "en"),
        ({"LANGUAGE": "C:ru", "LANG": "ru_RU"}, "en"),
        ({"LANGUAGE": "", "LANG": "ru_RU"}, "ru"),
        ({"LANGUAGE": "ru", "LC_ALL": "C"}, "en"),
    ],
)
def test_the_locale_chooses_the_language(environ, language):
    assert language_of_locale(environ) == language


def test_a_rule_set_rewords_only_sentences_that_exist():
    """An id that has moved would leave `doors` speaking of points and bennies."""
    knows = Voice("en").knows
    assert [message for message in catalogue("en", "doors_instead") if not knows(message)] == []
