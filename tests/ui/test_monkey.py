import pytest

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
]


@pytest.mark.parametrize(("seed", "screen"), list(zip(range(len(ENTRY_POINTS)), SCREENS, strict=True)))
def test_random_input_works_each_screen_and_leaves_its_board_true(seed, screen, monkeypatch):
    """The monkey itself checks that nothing sticks, and that the board and the autosave match the battle."""
    monkeypatch.setattr("secrets.randbits", lambda bits: seed)
    monkey = Monkey(seed)
    try:
        monkey.run(150)
        assert next(iter(monkey.screens)) == screen
        assert len(monkey.pages) >= 8
    finally:
        monkey.close()
