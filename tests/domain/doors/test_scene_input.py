"""A scene that cannot be played is told so."""

import pytest

from data.words.voice import Voice
from domain.core.say import BadInput
from tests.support.doors_scenes import (
    anna,
    boris,
    monster,
    play,
)


@pytest.mark.parametrize(
    "keys",
    [
        {"class": "bard"},
        {"level": 13},
        {"facing": "up"},
        {"gear": ["musket"]},
        {"off_hand": "flail"},
        {"conditions": ["held"]},
        {"hit_dice": "2"},
        monster("many"),
        {"damage": "lots"},
        {"tier": "wild"},
    ],
    ids=str,
)
def test_the_message_names_the_fighter_and_the_key(keys):
    with pytest.raises(BadInput) as raised:
        play([anna(**keys), boris()])
    message = Voice("en")(raised.value.why)
    assert "Anna" in message and list(keys)[-1] in message
