"""`python -m bundle.build` writes a double-click game for this system into dist/."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from game.formats.files import ASSETS, MAPS, RULEBOOK
from game.ui.art import icons, theme

ROOT = Path(__file__).parents[1]
NAME = "fivefoot"
FOLDER = ROOT / "dist" / NAME


def build() -> None:
    with TemporaryDirectory() as work:
        icon = Path(work, "icon.png")
        pygame.image.save(icons.die(20, 5, 256, theme.GOLD), icon)
        options = [
            f"--name={NAME}",
            "--windowed",
            "--noconfirm",
            "--log-level=WARN",
            f"--distpath={FOLDER.parent}",
            f"--workpath={work}",
            f"--specpath={work}",
            f"--paths={ROOT}",
            f"--add-data={ASSETS}:assets",
            f"--add-data={MAPS}:maps",
            f"--add-data={RULEBOOK}:docs",
            "--collect-data=font_source_sans_pro",
            "--collect-data=font_source_serif_pro",
            # For --version and crash reports.
            "--copy-metadata=five-foot-step",
            # Only bots import it.
            "--hidden-import=game.api",
            # PyInstaller needs it to convert the icon, but the game does not.
            # It aborts the game under Wine 8, and Python does without it.
            "--exclude-module=_wmi",
        ]
        if sys.platform != "linux":
            options.append(f"--icon={icon}")
        launcher = ROOT / "bundle" / "launcher.py"
        if subprocess.run([sys.executable, "-m", "PyInstaller", *options, launcher]).returncode:
            sys.exit('The build failed. It needs what `pip install ".[bundle]"` installs.')
    print(f"The game is in {FOLDER}")


if __name__ == "__main__":
    build()
