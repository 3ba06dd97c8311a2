from dataclasses import dataclass, field
from typing import Literal

import pytest
from pydantic import TypeAdapter

from data.reading.faults import MOST_DEPTH, located, parse_toml, validated
from data.words.voice import Voice
from domain.core.say import BadInput
from domain.state.pack import Strict


@dataclass
class Blade(Strict):
    price: int
    hands: Literal["one", "two"] = "one"
    reach: tuple[int, int] = (0, 1)


@dataclass
class Armoury(Strict):
    gear: dict[str, Blade] = field(default_factory=dict)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("gear.axe.prise = 1", 'gear: axe: There is no key "prise". Did you mean "price"?'),
        ("zzz = 1", 'There is no key "zzz". Choose from: gear.'),
        ("[gear.axe]", 'gear: axe: The key "price" is missing.'),
        ("gear.axe.price = 'x'", "gear: axe: price: This must be a whole number"),
        (
            "gear.axe = {price = 1, hands = 'x'}",
            'gear: axe: hands: "x" is unknown. Choose from: one, two.',
        ),
        ("gear.axe = {price = 1, reach = [1, []]}", "gear: axe: reach #2: This must be a whole"),
        ("gear.axe = {price = 1, reach = [1]}", "gear: axe: reach: The list is too short."),
        ("gear = 3", "gear: This must be a table"),
        ("\ngear = = 3", "line 2, column 8: This is not valid TOML"),
        ("gear = [", "The file ends in the middle"),
        pytest.param("a = " + "[" * 5000, "line 1: This is nested too deep", id="deep"),
        pytest.param("a = " + "9" * 5000, "The file has a number too long", id="long"),
    ],
)
def test_a_fault_names_the_file_the_place_and_the_cause(text, told):
    with pytest.raises(BadInput) as raised, located("house.toml"):
        validated(TypeAdapter(Armoury), parse_toml(text))
    english, russian = (Voice(language)(raised.value.why) for language in ("en", "ru"))
    assert english.startswith(f"house.toml: {told}")
    assert russian.startswith("house.toml: ")
    assert russian != english


@pytest.mark.parametrize(
    "deep",
    [
        lambda n: ".".join("a" * n) + " = 1",
        lambda n: "[" + " . ".join(['"a"'] * n) + "]",
        lambda n: "x = { " + ".".join(["'a'"] * n) + " = 1.5 }",
        lambda n: 'x = ["""a"""", { ' + ".".join("a" * n) + " = 1 }]",
        lambda n: "x = " + "[" * n + "]" * n,
        lambda n: "x = " + "{ a = " * n + "1" + " }" * n,
    ],
)
def test_nesting_has_a_limit(deep):
    assert parse_toml(deep(MOST_DEPTH))
    for depth in (MOST_DEPTH + 1, 200_000):
        with pytest.raises(BadInput) as raised:
            parse_toml("# A note.\n" + deep(depth))
        assert raised.value.why == ("files.toml_deep", {"line": 2, "most": MOST_DEPTH})


@pytest.mark.parametrize("shape", ['"\\"{}"', "'{}'", '"""\n""{}"""', "'''\n'{}'''", "1 # {}"])
def test_dots_and_brackets_in_text_are_no_nesting(shape):
    assert parse_toml("x = " + shape.format("a.[{" * 50))
