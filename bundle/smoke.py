"""`python -m bundle.smoke` tries the built game, from a copy in a folder with an awkward name."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from bundle.build import FOLDER, NAME
from game.formats.files import ASSETS

_BOT = "import game\n\ndef choose(state):\n    return game.commands.End()\n"


def smoke(folder: Path) -> None:
    shutil.copytree(FOLDER, folder / "game", symlinks=True)

    def run(*arguments: str, status: int = 0) -> bytes:
        print(NAME, *arguments, flush=True)
        done = subprocess.run(
            [folder / "game" / NAME, *arguments],
            cwd=folder,
            env=os.environ | {"FIVEFOOT_DATA": str(folder / "data")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=300,
        )
        assert done.returncode == status, f"status {done.returncode}: {done.stderr.decode(errors='replace')}"
        return done.stderr if status else done.stdout

    assert b"version" in run("--version")
    shutil.copy(min(ASSETS.glob("drills/*/*.toml")), folder / "drill.toml")
    for arguments in (["play", "bridge"], ["drill.toml"]):
        run(*arguments, "--screenshot", "shot.png")
        assert sum(pygame.transform.average_color(pygame.image.load(folder / "shot.png"))[:3]) > 50
        (folder / "shot.png").unlink()
    run("generate", "made.tmx")
    pygame.image.save(pygame.Surface((400, 300)), folder / "cave.jpg")
    run("import", "cave.jpg", "cave.tmx", "--squares=8x6")
    for name in ("made.tmx", "cave.tmx"):
        run("map", name)
    (folder / "bot.py").write_text(_BOT, encoding="utf-8")
    figures = json.loads(run("simulate", "arena", "--battles=4", "--jobs=2", "--red=bot.py", "--json"))
    assert figures["wins"]["blue"] == 4, figures
    assert b"nowhere" in run("play", "nowhere", status=2)
    print("The build works.")


if __name__ == "__main__":
    if not FOLDER.is_dir():
        sys.exit(f"{FOLDER} is missing; run `python -m bundle.build` first.")
    with TemporaryDirectory(prefix="Zoë ") as name:
        smoke(Path(name))
