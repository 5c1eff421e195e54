import pygame
import pytest
from click.testing import CliRunner

from game.cli import main


def test_a_screenshot_at_a_chosen_size_leaves_no_save(tmp_path, data_folder):
    arguments = ["play", "bridge", "--seed=3", f"--screenshot={tmp_path / 'a.png'}", "--size=1280x720"]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    picture = pygame.image.load(tmp_path / "a.png")
    assert picture.get_size() == (1280, 720) and sum(pygame.transform.average_color(picture)[:3]) > 100
    assert not data_folder.exists()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["brige"], "bridge"),
        (["--red", "veterna"], "veteran"),
        (["--green", "human"], "no green team"),
        (["--rule", "diagonals=odd"], "alternating"),
        (["--size", "big"], "1280x720"),
    ],
)
def test_a_wrong_argument_gets_its_cure(arguments, said):
    result = CliRunner().invoke(main, ["play", *arguments])
    assert result.exit_code == 2 and said in result.stderr


@pytest.mark.parametrize(
    ("flags", "game_master", "rollers"),
    [([], False, set()), (["--game-master"], True, set()), (["--real-dice"], True, {"Player 1"})],
)
def test_a_battle_has_a_game_master_or_real_dice_if_asked(flags, game_master, rollers, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr(
        "game.ui.routes.ScreenRoutes.open_battle", lambda self, it: opened.append(it) or self.open_title()
    )
    assert CliRunner().invoke(main, ["play", *flags, f"--screenshot={tmp_path / 'a.png'}"]).exit_code == 0
    assert (opened[0].game_master, opened[0].real_dice) == (game_master, rollers)
