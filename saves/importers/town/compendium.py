"""A Foundry VTT compendium: one document to a line, and not all of them fighters."""

import json

from domain.core.say import BadInput
from saves.importers.town.loose import at, words


def documents(text: str) -> list[object]:
    """Empty unless the first line is a whole document."""
    found: list[object] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            found.append(json.loads(line))
        except (ValueError, RecursionError):
            if not found:
                break
            raise BadInput("statblock.bad_line", line=number) from None
    return found


def is_bystander(data: object) -> bool:
    """What a compendium or a world holds beside its fighters."""
    is_folder = words(data, "name").startswith("#[CF_") or words(data, "_key").startswith("!folder")
    return is_folder or words(data, "type") in ("vehicle", "group")


def standing(documents: list[object]) -> list[object]:
    """A compendium is a log: a later line replaces or deletes the one with the same id."""
    latest: dict[object, object] = {}
    for place, one in enumerate(documents):
        if at(one, "$$deleted"):
            latest.pop(words(one, "_id"), None)
        elif not at(one, "$$indexCreated"):
            same = words(one, "_id")
            is_copy = same in latest and (
                latest[same] == one or words(latest[same], "name") != words(one, "name")
            )
            latest[place if is_copy or not same else same] = one
    return list(latest.values())
