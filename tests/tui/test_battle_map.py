from domain.combat.map_letters import letters
from domain.core.grid import Cell
from domain.core.say import Words
from domain.state.battle import Unit
from domain.state.fighter import Fighter
from domain.state.pack import Board, Map, Terrain
from tui.screens.battle import map_view
from tui.widgets.lines import Span, text_of, width_of

LEGEND = {".": Terrain(name=Words("open")), "=": Terrain(name=Words("fence"), size="low")}


def board_of(*rows):
    return Board(Map(name=Words("Yard"), rows=rows), LEGEND)


def lettered(first, second=(), terrain=()):
    sides = [(1, name) for name in first] + [(2, name) for name in second]
    units = [
        Unit(fighter=Fighter(id=n, name=name, sheet=None), side=side)
        for n, (side, name) in enumerate(sides)
    ]
    given = letters(units, terrain)
    return "".join(given[unit.id] for unit in units)


def test_a_letter_is_the_initial_in_the_case_of_its_side():
    assert lettered(["marta", "Осип"], ["Marta", "Ghoul"]) == "MОmg"


def test_an_initial_is_never_lost_to_a_second_choice():
    assert lettered(["Old Yefim", "Old Boris", "Brother", "Olga"]) == "OLBG"


def test_letters_that_look_alike_are_one_letter():
    assert lettered(["Anna", "Аркадий"])[1] == "Р"


def test_no_fighter_looks_like_a_wall():
    assert lettered(["Olga"], ["Osip"], terrain=".o") == "Os"


def test_a_name_without_letters_still_gets_one():
    assert lettered(["[/]", "🐺", "戦士", "ß"]) == "ABCD"


def test_a_crowd_shares_letters_once_they_run_out():
    assert lettered(["Z"] * 28) == "ZABCDEFGHIJKLMNOPQRSTUVWXYZZ"


def test_a_sign_replaces_open_ground_and_stands_beside_the_rest():
    board = board_of("..=..")
    fighters = {Cell(0, 0): Span("M ", "side1"), Cell(4, 0): Span("g!", "side2")}
    tiles = map_view.shaded(board, fighters, [Cell(x, 0) for x in range(9)], map_view.PATH)
    rows = map_view.Window().draw(board, tiles, Cell(0, 0), 40, 5)
    assert [text_of(row) for row in rows] == ["   A B C D E ", " 1 M** =** g!"]


def test_a_large_map_follows_the_cursor():
    board, window = board_of(*["." * 200] * 200), map_view.Window()
    for cursor in (Cell(0, 0), Cell(199, 199), Cell(27, 100)):
        rows = window.draw(board, {cursor: Span("M ")}, cursor, 51, 17)
        assert len(rows) == 17
        assert max(map(width_of, rows)) <= 51
        tens, units, *body = map(text_of, rows)
        row = next(row for row in body if "M" in row)
        x = row.index("M")
        assert f"{tens[x]}{units[x]}".strip() + row[:3].strip() == str(cursor)
