"""Orders as players write them, each beside what it means. The pairs are model-labelled."""

from functools import cache

import pytest

from data.scenes.play import play_scene
from data.words.vocabulary import vocabulary
from data.words.voice import Voice
from domain.core.say import Problem
from domain.core.table import Rehearsal
from domain.orders.intents import Pursue
from domain.typed_orders.turn import read_turn

NAMES = {
    "en": "Hilda|Wren|Father Odo|Old Piet|Lame Jack|Grub|Ratcatcher|Black Agnes|Wolf 1|Wolf 2",
    "ru": "Злата|Ульяна|Отец Савва|Пётр|Хромой Лев|Глеб|Крысолов|Чёрная Вдова|Волк 1|Волк 2",
}
TOWN = [
    {"at": "C3", "gear": ["rapier", "dagger", "pistol"], "tier": "wild"},
    {"at": "A8", "gear": ["crossbow", "club"]},
    {"at": "B6", "edges": ["mage"], "spells": ["bolt", "armor", "heal"], "skills": {"magic": "d8"}},
    {"at": "B10", "gear": ["battle_axe"], "posture": "prone"},
    {"at": "B5", "wounds": 1, "tier": "wild"},
]
DOORS = [
    {"at": "C3", "gear": ["sword", "dagger"]},
    {"at": "A8", "gear": ["short_bow", "dagger"]},
    {"at": "B6", "gear": ["mace"]},
    {"at": "B10", "gear": ["spear"]},
    {"at": "B5"},
]
FOES = [{"at": at, "side": 2} for at in ("D3", "H8", "J10", "K5", "K6")]


@cache
def field(language, rules):
    fighters = [*(TOWN if rules == "town" else DOORS), *FOES]
    names = NAMES[language].split("|")
    named = [{"name": name, **one} for name, one in zip(names, fighters, strict=True)]
    return play_scene({"rules": rules, "fighters": named})


def outcome(text, language, rules):
    """What is told when the turn is played, and its orders of intent."""
    scene = field(language, rules)
    campaign, table, intents = scene.campaign, Rehearsal(1, deadly=False), []
    for line in read_turn(text, campaign, scene.rules, vocabulary(scene.rules.pack)):
        for order in line.orders:
            intents += [order] if isinstance(order, Pursue) else []
            campaign = order.resolve(campaign, scene.rules, table)
    return campaign.battle, intents


ENGLISH = [
    ("Hilda lunges at Grub with her rapier!", "Hilda: attack Grub"),
    ("**Hilda** — stabs Grub in the head", "Hilda: attack Grub head"),
    ("Hilda will attack Grub using the dagger", "Hilda: attack Grub off_hand"),
    ("- Wren fires her crossbow at the Ratcatcher.", "Wren: shoot Ratcatcher"),
    ("Wren takes a shot at Agnes", "Wren: shoot Black Agnes"),
    ("Wren is shooting at wolf 2", "Wren: shoot Wolf 2"),
    ("Wren shoots the wolf on K5", "Wren: shoot Wolf 1"),
    ("Odo casts Armor on himself", "Father Odo: cast armor at Father Odo"),
    ("Father Odo hurls a bolt at the Ratcatcher", "Father Odo: cast bolt at Ratcatcher"),
    ("Piet gets back up and walks over to D10", "Old Piet: stand; move D10"),
    ("[color=red][b]Old Piet[/b][/color]: stands, moves to C9", "Old Piet: stand; move C9"),
    ("Jack: B5 -> E6", "Lame Jack: move E6"),
    ("Lame Jack sprints for square J4.", "Lame Jack: run J4"),
    ("Jack drops prone. Wren aims. End of turn.", "Lame Jack: drop\nWren: aim\nend"),
    ("[quote=Max]Hilda: move A1\nend[/quote]\nHilda hits Grub", "Hilda: attack Grub"),
    ("> Wren: move A9\n\nWren shoots Ratcatcher", "Wren: shoot Ratcatcher"),
    ("[list]\n[*]Hilda defends\n[*]Jack hides behind cover\n[/list]",
     "Hilda: defend\nLame Jack: take cover"),
    ("Jack:\n- move to C6\n- go prone", "Lame Jack: move C6; drop"),
    ("Hilda ~~attacks Grub~~ taunts Grub", "Hilda: taunt Grub"),
    ("Wren switches to her club", "Wren: draw club"),
    ("Hilda tries to grab Grub", "Hilda: grapple Grub"),
    ("Hilda attacks Ratcatcher or, failing that, Grub", "Hilda: attack Grub"),
    ("Wren: shoot Agnes, otherwise the closest enemy", "Wren: shoot Black Agnes"),
    ("Jack charges the Ratcatcher", "Lame Jack: approach and attack Ratcatcher"),
    ("Jack and Piet both go after Grub", "Lame Jack, Old Piet: approach and attack Grub"),
    ("Hilda swings wildly at Grub; the others follow her",
     "Hilda: attack Grub wild\neveryone else: follow Hilda"),
    ("Hilda's turn: attack Grub", "Hilda: attack Grub"),
    ("@Hilda attack Grub", "Hilda: attack Grub"),
    ("My turn:\nHilda attacks Grub", "Hilda: attack Grub"),
    ("Odo bandages Jack's wounds", "Father Odo: heal Lame Jack"),
    ("Hilda strikes at Grub with the rapier, wild", "Hilda: attack Grub wild"),
    ("3. Wren -- shoot Black Agnes.", "Wren: shoot Black Agnes"),
    ("Odo: Bolt -> Ratcatcher", "Father Odo: cast bolt Ratcatcher"),
    ("Jack moves to C4 next to Grub, then attacks him", "Lame Jack: move C4; attack Grub"),
    ("_Piet_ stands up and runs to H10", "Old Piet: stand; run H10"),
    ("Wren targets the first wolf with her crossbow", "Wren: shoot Wolf 1"),
    ("Jack and Odo head for cover", "Lame Jack, Father Odo: take cover"),
    ("Hilda moved to B2", "Hilda: move B2"),
    ("Odo heals Jack", "Father Odo: heal Lame Jack"),
    ("Hilda intimidates Grub!!!", "Hilda: intimidate Grub"),
    ("Hilda fights defensively", "Hilda: defend"),
    ("Everybody attack the nearest enemy", "everyone: engage"),
    ("Wren takes aim at Agnes", "Wren: aim"),
    ("Jack walks from B5 to D6 and crouches", "Lame Jack: move D6; sit"),
    ("Odo protects Jack with Armor", "Father Odo: cast armor Lame Jack"),
]  # fmt: skip
RUSSIAN = [
    ("Злата колет Глеба рапирой.", "Злата: атака Глеб"),
    ("Злата наносит удар кинжалом по Глебу", "Злата: атака Глеб off_hand"),
    ("Злата атаковала Глеба в голову", "Злата: атака Глеб head"),
    ("Злата – яростная атака на Глеба", "Злата: атака Глеб wild"),
    ("Ульяна выстрелит из арбалета в Чёрную Вдову", "Ульяна: выстрел Чёрная Вдова"),
    ("Ульяна: стреляю по вдове)))", "Ульяна: выстрел Чёрная Вдова"),
    ("Ульяна стреляет во второго волка", "Ульяна: выстрел Волк 2"),
    ("• Ульяна палит в волка 1", "Ульяна: выстрел Волк 1"),
    ("Савва кастует стрелу в Крысолова", "Отец Савва: заклинание bolt Крысолов"),
    ("Отец Савва накладывает на себя «Доспех»", "Отец Савва: заклинание armor Отец Савва"),
    ("Савва перевязывает Хромого Льва", "Отец Савва: лечение Хромой Лев"),
    ("Савва лечит Льва", "Отец Савва: лечение Хромой Лев"),
    ("Петр поднимается и шагает на D10", "Пётр: встать; движение D10"),
    ("Пётр, встав, идёт к С9", "Пётр: встать; движение C9"),
    ("Лев бегом на J4", "Хромой Лев: бег J4"),
    ("Лев перемещается в Е6, а Ульяна целится", "Хромой Лев: движение E6\nУльяна: целиться"),
    ("[i]Злата[/i] уходит в глухую оборону", "Злата: глухая оборона"),
    ("[quote]Глеб бьёт Злату[/quote]Злата бьёт в ответ", "Злата: атака Глеб"),
    ("Злата Глеба рубит", "Злата: атака Глеб"),
    ("Глеба атакует Злата", "Злата: атака Глеб"),
    ("Ульяна достаёт дубинку. Ход закончен!", "Ульяна: достать club\nконец"),
    ("Злата пытается запугать Глеба", "Злата: запугать Глеб"),
    ("Злата: уловка (ловкость) против Глеба", "Злата: уловка agility Глеб"),
    ("Злата бьёт Крысолова, иначе ближайшего", "Злата: атака Глеб"),
    ("Лев подбегает к Глебу и бьёт его", "Хромой Лев: сблизиться и атаковать Глеб"),
    ("Злата обороняется, остальные — в атаку!", "Злата: оборона\neveryone else: engage"),
    ("Лев с Петром идут за Златой", "Хромой Лев, Пётр: follow Злата"),
    ("Пётр и Ульяна следуют за командиром", "Пётр, Ульяна: follow"),
    ("Ход 3\nЗлата атакует", "Злата: атака Глеб"),
    ("Златой атакую Глеба", "Злата: атака Глеб"),
    ("Злата делает выпад рапирой в Глеба", "Злата: атака Глеб"),
    ("Ульяна прицеливается в Крысолова", "Ульяна: целиться"),
    ("Савва колдует доспех на Льва", "Отец Савва: заклинание armor Хромой Лев"),
    ("**Лев**: перебегает на J4", "Хромой Лев: бег J4"),
    ("Пётр встаёт и двигается на клетку D10", "Пётр: встать; движение D10"),
    ("Ульяна разряжает арбалет в Крысолова", "Ульяна: выстрел Крысолов"),
    ("Все в укрытие!", "everyone: take cover"),
    ("Злата атакует Глеба с натиском", "Злата: атака Глеб wild"),
    ("Лев идёт на C4, после чего бьёт Глеба", "Хромой Лев: движение C4; атака Глеб"),
    ("Савва, Лев — за Златой", "Отец Савва, Хромой Лев: follow Злата"),
    ("Злата насмехается над Глебом", "Злата: насмешка Глеб"),
    ("Лев залёг", "Хромой Лев: лечь"),
    ("Злата: удар по ближайшему", "Злата: атака Глеб"),
    (
        "Отец Савва читает заклинание «Магическая стрела» на Чёрную Вдову",
        "Отец Савва: заклинание bolt Чёрная Вдова",
    ),
    ("Злата хватает Глеба.", "Злата: захват Глеб"),
]
DOORS_ENGLISH = [
    ("Hilda slashes at Grub with her sword", "Hilda: attack Grub"),
    ("Piet charges at Agnes!", "Old Piet: charge Black Agnes"),
    ("Wren looses an arrow at the Ratcatcher", "Wren: shoot Ratcatcher"),
    ("Wren shoots Agnes with her bow", "Wren: shoot short_bow Black Agnes"),
    ("Jack turns to face north", "Lame Jack: face north"),
    ("Hilda parries", "Hilda: parry"),
    ("1. Hilda punches Grub\n2. Odo runs to E7", "Hilda: punch Grub\nFather Odo: move E7"),
]
DOORS_RUSSIAN = [
    ("Злата бьёт Глеба ногой", "Злата: пинок Глеб"),
    ("Пётр атакует Вдову с разбега", "Пётр: разбег Чёрная Вдова"),
    ("Ульяна стреляет навесом из лука в Крысолова", "Ульяна: выстрел Крысолов arcing"),
    ("Лев поворачивается на север", "Хромой Лев: поворот north"),
    ("Злата убирает меч", "Злата: убрать оружие"),
    ("Савва выжидает.", "Отец Савва: выждать"),
    ("Злата рубанула Глеба мечом", "Злата: атака Глеб"),
]
PAIRS = [
    (language, rules, *pair)
    for language, rules, pairs in (
        ("en", "town", ENGLISH),
        ("ru", "town", RUSSIAN),
        ("en", "doors", DOORS_ENGLISH),
        ("ru", "doors", DOORS_RUSSIAN),
    )
    for pair in pairs
]


@pytest.mark.parametrize(("language", "rules", "written", "meant"), PAIRS)
def test_prose_means_what_the_formal_order_does(language, rules, written, meant):
    assert outcome(written, language, rules) == outcome(meant, language, rules)


@pytest.mark.parametrize(
    ("language", "written", "told"),
    [
        ("en", "Wren shoots a wolf", ["Wolf 1", "Wolf 2"]),
        ("ru", "Ульяна стреляет по волку", ["Волк 1", "Волк 2"]),
        ("ru", "Лев отходит от Ульяны", ["от"]),
        ("en", "Jack moves with Wren to C6", ["Wren is not a cell"]),
        ("en", "Wren fires", ["Ratcatcher", "Black Agnes"]),
        ("en", "Hilda does not attack Grub", ["only what"]),
        ("ru", "Злата не атакует Глеба", ["only what"]),
        ("en", "Hilda attacks Grub with an axe", ["Rapier", "Dagger"]),
        ("ru", "Злата стреляет из пистолета в Глеба", ["draw pistol"]),
        ("en", "Wren shoots Agnes or the Ratcatcher", ["or"]),
    ],
)
def test_what_is_unclear_is_refused_with_the_choices(language, written, told):
    with pytest.raises(Problem) as refused:
        outcome(written, language, "town")
    said = Voice("en", field(language, "town").rules.pack.name_of)(refused.value.why.args["why"])
    assert [one for one in told if one not in said] == []
