"""A copy of the bridge whose creatures have a player's own traits."""

import re
import shutil

from game.content import shipped_catalogue
from game.formats.files import MAPS
from tests.traits.player import FOLDER

CAST = {
    "guardian": ["rage", "breath", "mark", "roar", "knockdown", "regeneration"],
    "rogue": ["sneak-attack", "venom", "happy-feet"],
    "cleric": ["paralysis", "unflappable"],
    "kobold-miner": ["venom", "pack-tactics"],
    "kobold-skulker": ["sneak-attack", "paralysis"],
    "kobold-pikeman": ["grab", "searing"],
    "kobold-chief": ["regeneration", "breath", "rage"],
}


def write_trait_map(folder):
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copytree(MAPS / "tilesets", folder / "tilesets", dirs_exist_ok=True)
    shutil.copy(FOLDER / "traits.toml", folder)
    sheets = shipped_catalogue().creatures
    entries = [
        f'[creatures.my-{kind}]\nlike = "{kind}"\nname = "{sheets[kind].name}"\ntraits = {it}\n'
        for kind, it in CAST.items()
    ]
    (folder / "cast.toml").write_text("\n".join(entries), "utf-8")
    tmx = (MAPS / "bridge.tmx").read_text("utf-8")
    path = folder / "traits.tmx"
    path.write_text(re.sub(f'value="({"|".join(CAST)})"', r'value="my-\1"', tmx), "utf-8")
    return path
