"""A short run of random keys from each start. tests/bench/random_keys.py is the long one."""

import pytest

from tests.support.monkey import STARTS, Monkey, fenced
from tui.screens.parts import file_picker
from tui.screens.referee import house_rules
from tui.screens.transfer import sending

KEYS = 150


@pytest.mark.parametrize("seed", range(len(STARTS)), ids=STARTS)
async def test_random_keys_crash_nothing_and_leave_sound_saves(tmp_path, seed):
    monkey = Monkey(seed, tmp_path)
    await monkey.play(KEYS)
    assert len(monkey.pages) >= 3
    assert monkey.done["checks"] or monkey.start == "empty"


@pytest.mark.parametrize("typed", ["/", "../x.txt", "~/../x.txt", "a/../../x.txt"])
def test_no_typed_path_leads_the_monkey_out_of_its_folder(tmp_path, typed):
    with fenced(tmp_path):
        for module in (file_picker, house_rules, sending):
            assert module.typed_path(typed, tmp_path) == tmp_path
        assert file_picker.FilePicker(None, "", print, start=tmp_path.parent).folder == tmp_path
