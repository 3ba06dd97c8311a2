"""The main screens as text to compare: each picture, and under it where its roles are."""

from pathlib import Path

from saves.campaigns.sample import create_sample
from tests.support.keys import playing
from tests.support.midseason import ABROAD, FIGHTING, HURT, IN_CAMP, midseason_save
from tui.launch import make_app
from tui.widgets.lines import cells, text_of

FOLDER = Path(__file__).parents[1] / "tui" / "snapshots"
PHONE = (60, 20)
SIZES = {"en": ((80, 24), (120, 36), (160, 48), PHONE), "ru": ((80, 24),)}
# Each one's warband, its tab and section, and the page that is opened over it.
SCREENS = {
    "roster": (IN_CAMP, "roster", "", ()),
    "battle_menu": (IN_CAMP, "battle", "", ()),
    "battle_map": (FIGHTING, "battle", "", ()),
    "injuries": (HURT, "injuries", "", ()),
    "advances": (IN_CAMP, "advances", "", ()),
    "market": (IN_CAMP, "market", "", ()),
    "journal": (IN_CAMP, "journal", "", ()),
    "season": (IN_CAMP, "season", "standings", ()),
    "town": (IN_CAMP, "town", "map", ()),
    "evening": (ABROAD, "town", "evening", ()),
    "record": (IN_CAMP, "season", "standings", ("record", 9)),
    "inbox": (IN_CAMP, "season", "standings", ("inbox",)),
}
# The keys that lead from each screen of the `doors` sample to the next.
DOORS = {
    "roster": "1",
    "losses": "3",
    "levels": "4",
    "market": "5",
    "dungeon": "2 f left left left left enter e e",
}
_NOT_CAMP = ("battle_map",)
_UNLISTED = ("plain", "border")


def roles(row):
    """Such as `dim 2-5 9-12; bad+title 20-24`, in columns counted from 1. Spaces have none."""
    runs, x = [], 1
    for text, role in row:
        name = "+".join(dict.fromkeys(one for one in role.split() if one not in _UNLISTED))
        if text.strip():
            first, last = x + len(text) - len(text.lstrip()), x + cells(text.rstrip()) - 1
            if runs and runs[-1][0] == name:
                first = runs.pop()[1]
            runs.append((name, first, last))
        x += cells(text)
    places = {}
    for name, first, last in runs:
        places.setdefault(name, []).append(f"{first}-{last}" if last > first else str(first))
    return "; ".join(f"{name} {' '.join(where)}" for name, where in places.items() if name)


def written(lines, size):
    numbered = list(enumerate(lines, 1))
    picture = [f"{n:>2} {text_of(row)}".rstrip() for n, row in numbered]
    styles = [f"{n:>2} {told}" for n, row in numbered if (told := roles(row))]
    return "\n".join(["== {}x{}".format(*size), *picture, "-- roles", *styles, ""])


async def taken(folder, language):
    """The text of each file, by its name. One app is resized for all of them."""
    pictures = {name: [] for name in SCREENS}
    app = make_app(midseason_save(folder, language), language)
    async with playing(app) as player:
        for size in SIZES[language]:
            await player.resize(*size)
            for name, where in SCREENS.items():
                if size != PHONE or name not in _NOT_CAMP:
                    await _go(app, *where)
                    pictures[name].append(written(app.canvas.lines, size))
    pictures["doors"] = await _of_doors(folder / f"doors.{language}.warband", language)
    return {f"{name}.{language}.txt": "\n".join(own) for name, own in pictures.items()}


async def _of_doors(path, language):
    create_sample(path, language, "doors", opponent="").close()
    pictures = []
    async with playing(make_app(path, language)) as player:
        for keys in DOORS.values():
            await player.press(keys)
            pictures.append(written(player.app.canvas.lines, (80, 24)))
    return pictures


async def _go(app, place, tab, section, page):
    desk = app.shelf.desk

    def go():
        desk.view(desk.campaign.warbands[place].id)
        desk.show(tab, section)
        if page:
            desk.open(*page)

    app.attempt(go)
    await app.stack_settled()
    assert app.notice is None, app.notice
