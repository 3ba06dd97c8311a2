"""What an injury did to a sheet, as `kind/what`, so that an amendment can take it back."""

from collections.abc import Sequence
from dataclasses import replace

from domain.town.die import step_down
from domain.town.sheet import Sheet

_LISTS = ("injuries", "hindrances")


def scars_between(before: Sheet, after: Sheet) -> tuple[str, ...]:
    return (
        *(f"{k}/{one}" for k in _LISTS for one in getattr(after, k)[len(getattr(before, k)) :]),
        *(f"weakened/{key}" for key, die in after.attributes.items() if die < before.die(key)),
        *([f"sore/{before.sore}>{after.sore}"] if before.sore != after.sore else []),
    )


def applied(sheet: Sheet, scars: Sequence[str], *, undo: bool, is_fresh: bool) -> Sheet:
    # A cured weakness is not undone twice. One from before `weakened` has only its injury to show.
    is_unnoted = sum(f"injuries/{one}" in scars for one in sheet.injuries) > len(sheet.weakened)
    for kind, _, what in (scar.partition("/") for scar in scars):
        if kind == "weakened" and (what in sheet.weakened or is_unnoted or not undo):
            die = sheet.attributes[what]
            die = die + (2 if die < 12 else 1) if undo else step_down(die)
            weakened = _listed(sheet.weakened, what, undo)
            sheet = replace(sheet, attributes=sheet.attributes | {what: die}, weakened=weakened)
        elif kind == "injuries":
            sheet = replace(sheet, injuries=_listed(sheet.injuries, what, undo))
        elif kind == "hindrances" and (undo or what not in sheet.hindrances):
            sheet = replace(sheet, hindrances=_listed(sheet.hindrances, what, undo))
        elif kind == "sore" and is_fresh:
            sheet = replace(sheet, sore=what.split(">")[not undo])
    return sheet


def _listed(items: tuple[str, ...], one: str, undo: bool) -> tuple[str, ...]:
    if not undo:
        return (*items, one)
    last = max((n for n, item in enumerate(items) if item == one), default=len(items))
    return items[:last] + items[last + 1 :]
