"""Compares `fivefoot map --png --plain` with Tiled's own pictures of a folder of maps.

Usage: python tests/tiled/check_samples.py FOLDER

FOLDER/README.md lists the maps in tables, under a `### subfolder/` heading each, with the columns map,
features, expected ("draws" or "refused: cause") and picture. Beside each map that draws is MAP.expected.png.
"""

import re
import sys
import tempfile
from pathlib import Path

import pygame
from click.testing import CliRunner

from game.cli import main
from game.tiled.documents import read_document
from game.tiled.normalise import Normalised

TOLERANCE = 3


def listed(folder):
    for line in (folder / "README.md").read_text(encoding="utf-8").splitlines():
        if heading := re.fullmatch(r"### (\S+)/", line):
            subfolder = folder / heading[1]
        elif row := re.match(r"\| `([^`]+)` \|[^|]*\| ((?:draws|refused)[^|]*) \|([^|]*)\|", line):
            origin = re.search(r"origin (\d+),(\d+)", row[3])
            yield subfolder / row[1], row[2], (int(origin[1]), int(origin[2])) if origin else (0, 0)


def on_grey(picture, size, corner=(0, 0)):
    ground = pygame.Surface(size, depth=32)
    ground.fill((128, 128, 128))
    ground.blit(picture, (-corner[0], -corner[1]))
    return ground


def differing(ours, theirs, corner=(0, 0)):
    theirs = on_grey(theirs, ours.size, corner)
    # The count is of pixels whose every channel differs by less than the threshold.
    alike = pygame.mask.from_threshold(on_grey(ours, ours.size), 0, (TOLERANCE + 1,) * 3, theirs).count()
    return ours.width * ours.height - alike


def fault(path, expected, origin, out):
    result = CliRunner().invoke(main, ["map", str(path), "--png", str(out), "--plain"])
    if expected.startswith("refused"):
        cause = expected.split()[-1].strip("`")
        return None if result.exit_code == 2 and cause in result.stderr else f"not refused as {cause}"
    if result.exit_code:
        return f"exit status {result.exit_code}: {result.stderr.strip() or result.exception!r}"
    normal, ours = Normalised(read_document(path, "map"), path), pygame.image.load(out)
    tile = int(normal.root.get("tilewidth")), int(normal.root.get("tileheight"))
    corner = [start + first * side for start, first, side in zip(origin, normal.origin, tile, strict=True)]
    wrong = differing(ours, pygame.image.load(f"{path}.expected.png"), corner)
    return f"{wrong} pixels differ" if wrong else None


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        faults = {row[0]: fault(*row, Path(scratch) / "out.png") for row in listed(Path(sys.argv[1]))}
    failed = [f"{path}: {cause}" for path, cause in faults.items() if cause]
    print(*failed, f"{len(faults) - len(failed)} of {len(faults)} sample maps are as expected", sep="\n")
    sys.exit(bool(failed) or not faults)
