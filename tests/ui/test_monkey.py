import pytest

from tests.sweeps import sweep
from tests.ui.monkey import ENTRY_POINTS, Monkey

SCREENS = [
    "BattleScreen",
    "LessonListScreen",
    "CampaignListScreen",
    "SkirmishScreen",
    "SkirmishScreen",
    "LabScreen",
    "LabScreen",
    "CampScreen",
    "ReplayScreen",
    "BattleScreen",
    "LabScreen",
    "SkirmishScreen",
    "DraftScreen",
    "DescentScreen",
    "StoryScreen",
    "AdvanceScreen",
    "StopScreen",
    "EndingScreen",
    "SimulationScreen",
    "SheetEditorScreen",
    "BattleScreen",
    "BattleScreen",
    "LabScreen",
    "CompareScreen",
    "LineUpScreen",
]


@pytest.mark.parametrize("seed", sweep(range(len(ENTRY_POINTS)), quick=1))
def test_random_input_works_each_screen_and_leaves_its_board_true(seed, monkeypatch):
    """The monkey itself checks that nothing sticks, and that the board and the autosave match the battle."""
    monkeypatch.setattr("secrets.randbits", lambda bits: seed)
    monkey = Monkey(seed)
    try:
        monkey.run(150)
        assert next(iter(monkey.screens)) == SCREENS[seed]
        assert len(monkey.pages) >= 8
    finally:
        monkey.close()
