"""The one registry of actions and their keys. An action's label is `keys.<id>` in the catalogue.

Actions may share a key as long as no page offers both. One with no key is found in the palette.
"""

from collections.abc import Callable
from typing import NamedTuple

from domain.core.say import Say, say

GROUPS: dict[str, dict[str, tuple[str, ...]]] = {
    "everywhere": {
        # On a Russian layout the `/ ?` key gives `.` and `,`; F1 works while typing.
        "help": ("?", ",", "f1"),
        "palette": ("/", "."),
        "language": ("L",),
        "looks": ("M",),
        "quit": ("q",),
        "back": ("escape",),
        "undo": ("u",),
        "redo": ("U",),
    },
    "tabs": {
        "tab_roster": ("1",),
        "tab_battle": ("2",),
        "tab_injuries": ("3",),
        "tab_advances": ("4",),
        "tab_market": ("5",),
        "tab_journal": ("6",),
        "tab_season": ("7",),
        "tab_town": ("8",),
        "inbox": ("0",),
        "typed_dice": ("T",),
        "warbands": ("W",),
        "campaigns": ("C",),
        "backups": ("B",),
        "options": ("O",),
        "rulebook": ("R",),
        "correct": ("F",),
        "order_line": (":",),
        "turn_report": ("P",),
        "export": ("X",),
        "import": ("I",),
        "house_rules": ("H",),
        "guests": ("@", '"'),  # The same key, on a Russian layout.
        "say_a_line": ("'",),
    },
    "exports": {
        "copy_text": ("c",),
        "write_file": ("w",),
    },
    "imports": {
        "read_pasted": ("tab",),
        "enlist": ("enter",),
        "enlist_anew": ("n",),
        "leave_out": ("space",),
        "points_spent": ("p",),
        "import_details": ("i",),
        "pick_imported": ("f",),
        "mark_imported": ("a",),
        "match_unknown": ("m",),
        "pick_encoding": ("e",),
    },
    "hosting": {
        "invite": ("n",),
        "revoke": ("d", "delete"),
        "copy_invitation": ("c",),
    },
    "house": {
        "adopt_pack": ("a",),
        "starter_pack": ("n",),
        "stock_pack": ("s",),
    },
    "campaigns": {
        "new_campaign": ("n",),
        "sample_campaign": ("s",),
        "sample_town": ("t",),
        "found_warband": ("n",),
        "add_rival": ("a",),
        "played_by": ("p",),
        "retire": ("t",),
        "banner": ("k",),
        "rename_entry": ("r",),
        "delete_entry": ("d", "delete"),
        "deleted_campaigns": ("D",),
        "restore": ("enter",),
        "journal_all": ("a",),
        "journal_warband": ("w",),
        "journal_career": ("c",),
        "journal_fighter": ("f",),
        "journal_ledger": ("l",),
        "line_rule": ("enter",),
    },
    "battle": {
        # A deed's label is `deeds.<verb>`, and a boost has its own.
        "battle_elsewhere": ("r",),
        "battle_here": ("f",),
        "battle_table": ("t",),
        "battle_tracker": ("k",),
        "battle_forfeit": ("x",),
        "battle_fair": ("i",),
        "battle_join": ("g",),
        "battle_game": ("n",),
        "battle_words": ("y",),
        "end_turn": ("e",),
        "retreat": ("E",),
        "abandon": ("A",),
        "call_battle": ("V",),
        "hint": ("S",),
        "play_out": ("Z",),
        "skip_computer": ("enter",),
        "pause_computer": ("space",),
        "deed_menu": ("space",),
        "battle_log": ("l",),
        "sides": ("v",),
        "details": ("i",),
        "boosts": ("b",),
        "fewer_targets": ("f",),
        "intent": ("y",),
        "intent_for_rest": ("*",),
        "mark_for_intent": ("+", "="),
        "overlay_reach": ("D", "f2"),
        "overlay_sight": ("Y", "f3"),
        "overlay_threat": ("!", "f4"),
        "overlay_command": ("K", "f5"),
        "overlay_alone": ("N", "f6"),
        "map_legend": ("Q", "f7"),
        "deed.move": ("m",),
        "deed.run": ("r",),
        "deed.attack": ("a",),
        "deed.shoot": ("s",),
        "deed.heal": ("h",),
        "deed.cast": ("c",),
        "deed.pray": ("p",),
        "deed.stand": ("z",),
        "deed.drop": ("z",),
        "deed.draw": ("d",),
        "deed.reload": ("o",),
        "deed.rally": ("b",),
        "deed.hit": ("t",),
        "deed.two": ("x",),
        "deed.charge": ("c",),
        "deed.parry": ("p",),
        "deed.hold": ("h",),
        "deed.face": ("f",),
        "deed.grapple": ("g",),
        "deed.let_go": ("G",),
        "deed.punch": ("n",),
        "deed.kick": ("k",),
        "deed.leap": ("j",),
        "deed.jump": ("J",),
        "deed.sheathe": ("w",),
        **{f"boost.{n}": (str(n),) for n in range(1, 10)},
    },
    "tracker": {
        "track_shaken": ("s",),
        "track_wound": ("w",),
        "track_heal": ("h",),
        "track_down": ("d",),
        "track_benny": ("b",),
        "track_benny_back": ("g",),
        "track_kill": ("k",),
        "track_fled": ("f",),
        "track_objective": ("o",),
        "track_roll": ("r",),
    },
    "replay": {
        "replay": ("w",),
        "turning_point": ("t",),
        "replay_luck": ("l",),
    },
    "roster": {
        "hire": ("h",),
        "write_in": ("t",),
        "volunteer": ("v",),
        "treasury": ("m",),
        "graveyard": ("y",),
        "equip": ("g",),
        "edit_fighter": ("e",),
        "notes": ("n",),
        "rename_fighter": ("r",),
        "bench": ("b",),
        "name_leader": ("l",),
        "dismiss": ("d",),
        "fighter_journal": ("j",),
        "stash_gear": ("s",),
        "sell_gear": ("x",),
        "discard_notes": ("tab",),
        "start_again": ("a",),
        "sort_roster": ("o",),
        "filter_roster": ("f",),
        "roster_view": ("z",),
        "raise_fighter": ("-",),
        "lower_fighter": ("+", "="),
        "hire_alike": ("k",),
        "compare": ("c",),
        "mark_all": ("*",),
        "set_goal": ("p",),
        "name_forms": ("w",),
        "trappings": (),
        "buy_for": ("i",),
    },
    "advances": {
        "same_for_alike": ("a",),
        "follow_goals": ("g",),
        "against": ("v",),
        "drop_goal": ("d",),
    },
    "season": {
        "end_season": ("e",),
        "seasons": ("p",),
        "league_settings": ("s",),
        "sort_standings": ("o",),
        "new_round": ("n",),
        "postpone": ("d",),
        "pair_first": ("a",),
        "pair_second": ("b",),
        "pair_mission": ("m",),
    },
    "town_map": {
        "next_offer": ("o",),
        "rescue_captives": ("r",),
        "about_district": ("i",),
    },
    "record": {
        "record_confirm": ("y",),
        "record_dispute": ("d",),
        "record_fates": ("f",),
        "record_amend": ("a",),
        "record_void": ("v",),
        "record_reopen": ("o",),
        "record_field": ("g",),
        "record_deadly": ("k",),
    },
    "aftermath": {
        "add_side": ("a",),
        "drop_side": ("d",),
        "more_objective": ("o", "+", "="),
        "less_objective": ("O", "-"),
        "more_kills": ("k",),
        "less_kills": ("K",),
        "clear_counts": ("backspace", "delete"),
        "start_over": ("X",),
        "roll_injury": ("enter",),
        "type_injury": ("t",),
        "roll_everyone": ("a",),
        "injury_summary": ("s",),
        "explain_endings": ("i",),
        "next_casualty": ("enter",),
        "to_award": ("enter",),
        "to_injuries": ("enter",),
        "choose_leader": ("enter",),
        "award": ("enter",),
        "spend": ("enter",),
        "go_on": ("enter",),
    },
    "evening": {
        "meet_event": ("enter",),
        "run_errand": ("enter",),
        "errand_target": ("space",),
        "close_books": ("enter",),
        "do_the_rest": ("a",),
        "evening_story": ("i",),
        "type_roll": ("t",),
        "build": ("enter",),
        "pay_ransom": ("enter",),
        "name_ransom": ("enter",),
        "exchange": ("e",),
        "let_go": ("g",),
        "operate": ("enter",),
    },
    "moves": {
        "up": ("up",),
        "down": ("down",),
        "left": ("left",),
        "right": ("right",),
        "page_up": ("pageup",),
        "page_down": ("pagedown",),
        "first": ("home",),
        "last": ("end",),
        **{f"leap_{way}": (f"shift+{way}",) for way in ("up", "down", "left", "right")},
        "next": ("tab",),
        "previous": ("shift+tab",),
    },
    "dialogs": {
        "open": ("enter",),
        "choose": ("enter",),
        "done": ("enter",),
        "mark": ("space",),
        "more": ("right",),
        "less": ("left",),
        "yes": ("y",),
        "no": ("n",),
    },
}

GLOBAL_GROUPS = ("everywhere", "tabs", "moves")  # Their keys work beside those of any other group.
MOVES = frozenset(GROUPS["moves"])
DEFAULT_KEYS = {action: keys for group in GROUPS.values() for action, keys in group.items()}
KEYS = dict(DEFAULT_KEYS)  # In force: the player's settings go in before the app starts.

_RUSSIAN, _LATIN = "йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm"
_SAME_KEY = dict(zip(_RUSSIAN + _RUSSIAN.upper(), _LATIN + _LATIN.upper(), strict=True))
_SAME_KEY |= {"Ж": ":", "ж": ";", "э": "'", " ": "space"}


class Key(NamedTuple):
    """A key press: its name on a Latin layout (`q`, `?`, `enter`), and the text that it types."""

    name: str
    character: str = ""


def key_of(pressed: str) -> Key:
    """The key for a typed character, or for a name such as `enter`."""
    typed = " " if pressed == "space" else pressed
    return Key(_SAME_KEY.get(typed, typed), typed) if len(typed) == 1 else Key(pressed)


class Command(NamedTuple):
    """An action as one page offers it. With a `refusal` it stays visible, and says why not."""

    action: str
    run: Callable[[], object]
    refusal: Say | None = None
    label: Say | None = None
    shown: bool = True  # In the footer. Help and the palette list it either way.

    @property
    def keys(self) -> tuple[str, ...]:
        return KEYS.get(self.action, ())

    @property
    def name(self) -> Say:
        return self.label or say(f"keys.{self.action}")
