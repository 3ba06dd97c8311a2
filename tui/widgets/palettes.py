"""The themes that the player can choose, as Textual themes. `theme.py` applies them."""

from textual.theme import Theme

# A warband's colours, in the order of `domain.state.banners.COLOURS`.
_BRIGHT_BANDS = """4fd1c5 ff7f73 7fd07a c79bff 7fa9ff f0c94a
    ff9f4a ff92c8 c3e04f 8fdcff d6b48c c9ced6"""
_DEEP_BANDS = """00696b b3201c 1d6b23 7136b8/55 1f4fc4/20 755a00/94
    9c4300/88 ad1a6b 526400 0a6191 74502c/52 4f5866"""
_PLAIN_BANDS = """56c4f0 ff9650 3fd6a8 e79ac8 a3adff f0e442
    ffc080 ffc9e3 d9f5b0 b8ecff cdb48c d0d4da"""


def _theme(name: str, colours: str, bands: str, *, dark: bool = True) -> Theme:
    """A colour is `name=rrggbb`, and then `/N` if the nearest of 256 colours would lose its hue."""
    own = {}
    for entry in [*colours.split(), *(f"band{n}={one}" for n, one in enumerate(bands.split(), 1))]:
        key, _, value = entry.partition("=")
        exact, _, coarse = value.partition("/")
        own[key] = f"#{exact}"
        if coarse:
            own[f"{key}-256"] = coarse
    return Theme(
        name=name,
        dark=dark,
        primary=own.pop("primary"),
        accent=own.pop("accent"),
        success=own.pop("success"),
        warning=own.pop("warning"),
        error=own.pop("error"),
        foreground=own.pop("foreground"),
        background=own.pop("background"),
        surface=own.pop("surface"),
        panel=own.pop("panel"),
        variables=own,
    )


LANTERN = _theme(
    "lantern",
    """background=191411/233 stripe=211b16/234 surface=28201a/235 panel=31261d/235
    selection=4a331b/237 edge=75604a/94 faint=54473b muted=b3a28b/248
    foreground=e9dcc5/223 bright=fff6e3 accent=ffb347
    primary=7cc7c4 success=a3cc74 warning=f2d05e error=ff8573
    ground=6b5c4b/241 wall=b5a48c/144 wood=7fae62 water=64a8dc rubble=a98763 fire=ff8a3d
    reach=27381f/22 sight=1d3042/17 threat=4d201b/52""",
    _BRIGHT_BANDS,
)
"""A town at night: soot and old timber, parchment, and the amber of a lamp."""

DARK = _theme(
    "dark",
    """background=12151c/233 stripe=191d26/234 surface=1e2430/235 panel=242b3a/235
    selection=2a3b5c/237 edge=566381/60 faint=414a5e muted=a0abc0/248
    foreground=d5dbe8 bright=ffffff accent=82b4ff
    primary=6fd3de success=8fd68a warning=f2c66d error=ff858f
    ground=566074 wall=a2abbd wood=6fb573 water=5fa8ee rubble=a39176 fire=ff8a4d
    reach=1b3828/22 sight=1d2e52/17 threat=4a1e29/52""",
    _BRIGHT_BANDS,
)

LIGHT = _theme(
    "light",
    """background=fbf6ea/231 stripe=f4edda/255 surface=f2ead5/230 panel=ebdfc3/255
    selection=f5d9a0/229 edge=9a8767/137 faint=c4b89f muted=675a47/240
    foreground=30271d bright=140e07 accent=8f4700
    primary=0d6070 success=27661c warning=7a5200 error=b01e1e
    ground=a39578 wall=54493b wood=35742a water=1d63ad rubble=85623a fire=bf3b00
    reach=d5ebc0/194 sight=d3e4f5/189 threat=f8d0c6/224""",
    _DEEP_BANDS,
    dark=False,
)

COLOUR_BLIND = _theme(
    "colour_blind",
    """background=141414/233 stripe=1c1c1c/234 surface=242424/235 panel=2a2a2a/235
    selection=3a3a3a/237 edge=6e6e6e faint=4c4c4c muted=a8a8a8
    foreground=e4e4e4 bright=ffffff accent=f5ec7a
    primary=b9c2ff success=56b9f5 warning=f5ec7a error=ff9440
    ground=636363 wall=b8b8b8 wood=4fc7a4 water=6f9bff rubble=a8946f fire=ff9440
    reach=10305c/18 sight=383838/237 threat=542f00/52""",
    _PLAIN_BANDS,
)
"""Good is blue and bad is orange, after Okabe and Ito: nothing rests on red against green."""

TERMINAL = Theme(
    name="terminal",
    primary="ansi_cyan",
    accent="ansi_cyan",
    success="ansi_green",
    warning="ansi_magenta",  # Yellow cannot be read on a light background.
    error="ansi_red",
    foreground="ansi_default",
    background="ansi_default",
)
"""The terminal's own 16 colours, on its own background."""

THEMES = {theme.name: theme for theme in (LANTERN, DARK, LIGHT, COLOUR_BLIND, TERMINAL)}
