import pytest

from tests.ui.monkey import ENTRY_POINTS, Monkey


@pytest.mark.parametrize("seed", range(len(ENTRY_POINTS)))
def test_random_input_neither_crashes_nor_sticks(seed):
    monkey = Monkey(seed)
    try:
        monkey.run(150)
        assert set(monkey.screens) - {"TitleScreen"}
    finally:
        monkey.close()
