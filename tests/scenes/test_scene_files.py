"""Every scene in this folder ends as its `[expect]` table says."""

import tomllib
from pathlib import Path

import pytest

from data.scenes.play import play_scene
from data.words.voice import LANGUAGES
from tests.support.scenes import Played

SCENES = [
    pytest.param(scene, id=f"{path.stem}: {scene['title']}")
    for path in sorted(Path(__file__).parent.glob("*.toml"))
    for scene in map(tomllib.loads, path.read_text(encoding="utf-8").split("\n# ---\n"))
]


def narrowed(actual, expected):
    """Only what the scene has an expectation about."""
    if isinstance(actual, dict) and isinstance(expected, dict):
        return {key: narrowed(actual.get(key), value) for key, value in expected.items()}
    return actual


@pytest.mark.parametrize("scene", SCENES)
def test_scene(scene):
    played = Played(play_scene(scene))
    logs = {language: played.log(language) for language in LANGUAGES}
    expected = {"refused": 0, "reason": None, "dice_left": 0} | scene["expect"]
    actual = played.summary | {"reason": played.refusal.id if played.refusal else None}
    assert narrowed(actual, expected) == expected, (logs["en"], played.refusal)
