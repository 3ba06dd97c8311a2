"""Names for a rival's recruits, and for the rivals themselves."""

from collections.abc import Iterator
from itertools import product

from domain.core.say import Words, fold
from domain.state.campaign import Campaign
from domain.state.pack import Pack


def _pairs(text: str) -> list[Words]:
    return [Words(*pair.strip().split("/")) for pair in text.split(",")]


_GIVEN = _pairs(
    """Arkhip/Архип, Vasilisa/Василиса, Yermak/Ермак, Glasha/Глаша, Luka/Лука, Nastya/Настя,
    Prokhor/Прохор, Fekla/Фёкла, Taras/Тарас, Olesya/Олеся, Miron/Мирон, Aksinya/Аксинья,
    Ignat/Игнат, Pelageya/Пелагея, Karp/Карп, Rada/Рада, Sidor/Сидор, Malanya/Маланья,
    Frol/Фрол, Zoya/Зоя, Naum/Наум, Yarina/Ярина, Gleb/Глеб, Ustinya/Устинья, Makar/Макар,
    Lyuba/Люба, Panteley/Пантелей, Vesna/Весна, Samson/Самсон, Tamara/Тамара"""
)
# Nouns, so that in Russian they suit a man, a woman and a beast alike.
_BYNAMES = _pairs(
    """Crow/Ворона, Nail/Гвоздь, Ember/Уголёк, Burr/Репей, Owl/Сова, Flint/Кремень, Moth/Моль,
    Awl/Шило, Frost/Мороз, Pike/Щука, Smoke/Дым, Thorn/Шип"""
)
_QUARTERS = _pairs(
    """of the North/с севера, of the South/с юга, of the East/с востока, of the West/с запада,
    of the Marsh/с болот, of the Hills/с холмов, of the River/с реки, of the Woods/из леса"""
)


def recruit_name(campaign: Campaign, pack: Pack, warband: int, profile: str, language: str) -> str:
    """One that nobody in the campaign bears, and that this warband has not buried."""
    taken = {fold(one.name) for one in campaign.fighters if one.warband == warband or not one.dead}
    faction = pack.factions.get(campaign.warband(warband).faction)
    own = [one.name for one in faction.warband if one.profile == profile] if faction else []
    start = warband % len(_GIVEN)
    given = _GIVEN[start:] + _GIVEN[:start]

    def names() -> Iterator[tuple[Words, ...]]:
        yield from product([*own, *given])
        yield from ((name, byname) for byname, name in product(_BYNAMES, given))
        yield from product(given, _BYNAMES, _QUARTERS)

    return _first_free(names(), taken, language)


def warband_name(campaign: Campaign, pack: Pack, faction: str, language: str) -> str:
    name = pack.factions[faction].name
    names = [(name,), *product([name], _QUARTERS), *product([name], _QUARTERS, _BYNAMES)]
    return _first_free(iter(names), {fold(one.name) for one in campaign.warbands}, language)


def _first_free(names: Iterator[tuple[Words, ...]], taken: set[str], language: str) -> str:
    name = ""
    for parts in names:
        name = " ".join(part.in_language(language) for part in parts)
        if fold(name) not in taken:
            break
    return name
