from pathlib import Path

import pygame
import pytest
from click.testing import CliRunner

from game.cli import main

RECORD = str(Path(__file__).parents[1] / "match" / "records" / "version-1.json")


@pytest.mark.parametrize(
    "command", [["lab"], ["lab", "bridge"], ["lab", "cover-a-doorway"], ["lab", RECORD], ["replay", RECORD]]
)
def test_a_screenshot_is_drawn(command, tmp_path):
    out = tmp_path / "out.png"
    result = CliRunner().invoke(main, [*command, "--screenshot", str(out), "--size", "640x360"])
    assert (result.exit_code, pygame.image.load(out).size) == (0, (640, 360))


@pytest.mark.parametrize(
    ("command", "name", "content", "cause"),
    [
        ("lab", "drill.toml", 'map = "A?"', "'?' at b1"),
        ("lab", "save.json", '{"format": "five-foot-step record", "version": 99}', "from a newer game"),
        ("replay", "save.json", "{}", "is not a saved battle"),
    ],
)
def test_a_bad_file_gets_one_plain_message(command, name, content, cause, tmp_path):
    (tmp_path / name).write_text(content)
    result = CliRunner().invoke(main, [command, str(tmp_path / name)])
    assert result.exit_code == 2
    assert name in result.stderr
    assert cause in result.stderr
