"""Every theme can be read, on a terminal of any depth."""

import re
from itertools import permutations, product
from pathlib import Path

import pytest

import saves.exporters
from domain.state.banners import COLOURS
from tui.widgets.palettes import LANTERN, LIGHT, TERMINAL, THEMES
from tui.widgets.theme import BAND_ROLES, ROLES, TINTS, colours_of

TEXT = ("plain", "dim", "key", "good", "bad", "warn", "heading", "figure", "info", "marked")
TERRAIN = ("wall", "wood", "water", "rubble", "fire")
painted = pytest.mark.parametrize(
    "colours",
    [
        pytest.param(colours_of(theme, is_coarse=coarse), id=f"{name}-{256 if coarse else 'true'}")
        for name, theme in THEMES.items()
        for coarse in (False, True)
        if theme is not TERMINAL
    ],
)


def luminance(colour):
    parts = (part / 255 for part in colour.get_truecolor())
    r, g, b = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def fainter_than(least, colours, roles, backgrounds=("plain",)):
    """By WCAG's contrast ratio."""
    found = {}
    for role, background in product(roles, backgrounds):
        style = colours.style(f"{background} {role}")
        low, high = sorted(map(luminance, (style.color, style.bgcolor)))
        if (ratio := (high + 0.05) / (low + 0.05)) < least:
            found[role, background] = round(ratio, 2)
    return found


@painted
def test_text_has_the_contrast_that_wcag_asks_on_every_background(colours):
    backgrounds = ("plain", "stripe", "bar", "dialog", "selected")
    assert not fainter_than(4.5, colours, (*TEXT, *BAND_ROLES), backgrounds)
    assert not fainter_than(4.5, colours, ("lit", "pointer", "open_tab", "bad lit", "lit dim"))
    assert not fainter_than(7, colours, ["plain"], backgrounds)


@painted
def test_a_map_can_be_read_under_every_tint(colours):
    assert not fainter_than(3, colours, (*BAND_ROLES, "path", "area"), TINTS)
    assert not fainter_than(2.2, colours, TERRAIN, TINTS)
    assert not fainter_than(3, colours, TERRAIN)
    assert not fainter_than(2.2, colours, ("border", "ground", *(f"{b} spent" for b in BAND_ROLES)))
    assert len({colours.style(role).bgcolor for role in ("plain", *TINTS)}) == 4


@painted
def test_twelve_warbands_have_twelve_colours(colours):
    assert len({colours.style(role).color for role in BAND_ROLES}) == len(COLOURS) == 12


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_the_sides_of_a_battle_never_look_alike(theme):
    colours = colours_of(theme)
    own = colours.with_sides("band2", "band1")
    assert own.style("side1").color == colours.style("band2").color
    assert own.style("side2").color == colours.style("band1").color
    for first, second in [("band3", "band3"), ("band1", "band10"), ("band2", "band7")]:
        assert colours.with_sides(first, second).sides[1] != second
    for pair in permutations(BAND_ROLES, 2):
        sided = colours.with_sides(*pair)
        assert sided.style("side1").color != sided.style("side2").color


def test_red_never_fights_green_in_the_theme_for_the_colour_blind():
    assert colours_of(LANTERN).with_sides("band2", "band3").sides == ("band2", "band3")
    assert colours_of(THEMES["colour_blind"]).with_sides("band2", "band3").sides[1] == "band1"


def test_the_terminals_theme_uses_its_sixteen_colours_and_no_background():
    styles = [colours_of(TERMINAL).style(role) for role in ROLES]
    assert not any(style.bgcolor for style in styles)
    assert all(style.color.is_system_defined for style in styles if style.color)


@pytest.mark.parametrize("theme", [LANTERN, TERMINAL], ids=["lantern", "terminal"])
def test_without_colour_the_selection_is_one_reversed_bar(theme):
    colours = colours_of(theme, is_coloured=False)
    assert not any(colours.style(role).color or colours.style(role).bgcolor for role in ROLES)
    assert {str(colours.style(f"{role} selected")) for role in TEXT} == {"reverse"}


def test_the_site_has_the_apps_colours():
    page = Path(saves.exporters.__file__).with_name("site.html").read_text(encoding="utf-8")
    assert re.findall(r'colour="(\w+)"\] { --on-light: (#\w+); --on-dark: (#\w+);', page) == [
        (colour, LIGHT.variables[role], LANTERN.variables[role])
        for colour, role in zip(COLOURS, BAND_ROLES, strict=True)
    ]
