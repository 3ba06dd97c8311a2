"""A campaign, or one of its warbands, as the text of an archive."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from domain.orders.camp import in_camp
from domain.ruleset.protocol import Rules
from domain.state.aftermath import Accounts
from domain.state.campaign import Campaign
from saves.archives.format import FORMAT, MARK, sealed
from saves.archives.journal import lines_of
from saves.db import changes, codec, opening
from saves.db.store import Store
from saves.disk.errors import guarded


def write_archive(path: Path, warband: int = 0) -> str:
    """The save as of one moment, whoever is writing to it. A warband must be in camp."""
    with guarded(path), closing(opening.snapshot(path)) as db:
        store = Store(db)
        campaign, rules = store.present()
        if warband:
            campaign = _alone(campaign, warband)
            return sealed(_document("warband", campaign, rules, _past(campaign, lines_of(db))))
        orders = [one._asdict() for one in store.open_orders()]
        past_packs = [pack for pack in store.packs(campaign.rules) if pack != rules.pack]
        return sealed(
            _document("campaign", campaign, rules, lines_of(db))
            | {
                "open_order": next(iter(orders), None),
                "more_open_orders": orders[1:],
                "typed_dice": store.head().typed_dice,
                "past_packs": [json.loads(codec.write_pack(pack)) for pack in past_packs[::-1]],
            }
        )


def _alone(campaign: Campaign, warband: int) -> Campaign:
    """Nothing of the others, and not the generator, which would foretell the campaign's dice."""
    return replace(
        campaign,
        seed=0,
        rolled=0,
        seasons=(),
        battle=None,
        battlefields=(),
        records=(),
        rounds=(),
        accounts=Accounts(),
        warbands=(replace(in_camp(campaign, warband), rolled=0),),
        fighters=tuple(one for one in campaign.fighters if one.warband == warband),
        results=tuple(campaign.results_of(warband)),
    )


def _past(alone: Campaign, lines: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """The warband's ledger and its fighters' careers."""
    own = {one.id for one in alone.fighters}
    for line in lines:
        pays = line.get("coins") and line.get("warband") == alone.warbands[0].id
        is_career = line.get("career") and own.intersection(line.get("fighters", ()))
        if (pays or is_career) and not line.get("undone"):
            yield line if pays else line | {"coins": 0}


def _document(
    kind: str, campaign: Campaign, rules: Rules, lines: Iterable[dict[str, object]]
) -> dict[str, object]:
    def rows(table: str) -> list[object]:
        values = changes.rows_of(campaign, table).values()
        return [json.loads(codec.write_row(table, value, rules)) for value in values]

    return {
        MARK: FORMAT,
        "kind": kind,
        "checksum": "",
        "campaign": rows("campaign")[0],
        **{field: rows(table) for table, field in codec.LISTS.items()},
        "accounts": list(zip(campaign.accounts, rows("account"), strict=True)),
        "battle": next(iter(battles := rows("battle")), None),
        "more_battles": battles[1:],
        "open_order": None,
        "typed_dice": False,
        "pack": json.loads(codec.write_pack(rules.pack)),
        "past_packs": [],
        "journal": list(lines),
    }
