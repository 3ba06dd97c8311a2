"""Every deed of a battle, with all that it can name, can be typed in both languages."""

import pytest

from data.words.vocabulary import vocabulary
from data.words.voice import LANGUAGES, Voice, catalogue
from domain.core.grid import cell_named
from domain.state.battle import Deed
from domain.typed_orders import parse_line
from tests.support.trials import PACK, ally, foe, trial

SCENE = trial([ally(), foe()])
GRAMMAR, WORDS = SCENE.rules.combat.grammar, vocabulary(PACK)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("verb", GRAMMAR)
def test_every_spelling_choice_and_boost(verb, language):
    voice, syntax = Voice(language, PACK.name_of), GRAMMAR[verb]
    spellings = catalogue(language, "verbs")[verb].split("|")
    if "unit" in syntax.slots:
        target, aim = "Boris", {"units": (SCENE.unit("Boris").id,)}
    else:
        target, aim = ("D4", {"cells": (cell_named("D4"),)}) if syntax.slots else ("", {})
    lines = {word: Deed(verb, **aim) for word in spellings}
    for key, name in syntax.what.items():
        lines[f"{spellings[0]} {voice(name)}"] = Deed(verb, key, **aim)
    for key, name in syntax.mods.items():
        lines[f"{spellings[0]} +{voice(name)}"] = Deed(verb, mods=(key,), **aim)
    for line, deed in lines.items():
        (order,) = parse_line(f"Anna: {line} {target}", SCENE.campaign, SCENE.rules, WORDS)
        assert order.deeds == (deed,), line
