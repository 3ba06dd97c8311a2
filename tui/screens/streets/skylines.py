"""Each district's picture on the town's map, in two sizes. One of house rules gets plain houses."""

from itertools import chain

SMALL, LARGE = 2, 4  # Their heights.
_PLACE = 14  # The columns that one takes up in the sheets below.
_NAMES = (
    ("toll_gate", "barracks", "gallows_hill", "graveyard"),
    ("mill", "market", "well_square", "chapel"),
    ("tanneries", "canal", "mint", "burnt_quarter"),
    ("", "town_hall"),
)
_SHEETS = {
    SMALL: r"""
|^^|__|^^|     __|>____        |--.            _   +
|__|##|__|    |_n_n_n_n|    .-'|--'-.       + |_| _|_ +
  \_/          ___  ___       /^^^\            _+_
 _/#\_        /___\/___\      |_u_|         ~~|_n_|~~
 s  s  s         .---.       /^^^^^^\       []   []  []
\_/\_/\_/     ~~/~~~~~\~~    ||_()_||       ||_..||_.||
 /\  /\/\        _/o\_
|__||____|    /_|_|n|_|_\
""",
    LARGE: r"""
 _ _    _ _      |>            .---.              +
| ' |__| ' |   __|_______      |/  |         .-. _|_  +
| o /##\ o |  /__________\    _|_  o         |+| | | _|_
|___|##|___|  |_n_n_[]_n_|  .'   ''--..     _|_|_|_|_|_|_
   \\ //       ____  ____      _/^\_             +
    >o<       /////\/\\\\\    /_____\           /^\___
   //_\\      |    ||    |     | u |           |(o)|__\
  _|_n_|_     |oo8_||_%%_|    [=====]       ~~~|_n_|~~~~
  s   s  )                     __/\__        ) _     (
 |-vv-vv-|       _.--._      /__(())__\      _ | |   _ )
 |  s  s |    __/.-~~-.\__   || |  | ||     | || |  | |_
\__/\__/\_/   ~~~~\__/~~~~   ||_|[]|_||     |_||_|..|_|_|
      _             |>
 /\  | |/\        _/o\_
/__\/\_/__\    __/_____\__
|n_||__|_n|   |_n_|_A_|_n_|
""",
}


def skyline(district: str, height: int) -> list[str]:
    known = district if district in chain(*_NAMES) else ""
    row = next(n for n, names in enumerate(_NAMES) if known in names)
    left = _NAMES[row].index(known) * _PLACE
    lines = _SHEETS[height].split("\n")[1 + row * height :][:height]
    return [one[left : left + _PLACE].rstrip() for one in lines]
