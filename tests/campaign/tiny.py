"""A campaign of two battles in a corridor, against a foe that falls to any blow."""

from game.campaign import battles
from game.campaign.file import load_campaign
from game.campaign.progress import Journey
from game.engine.commands import Attack, End
from game.engine.grid import Grid
from game.engine.questions import Answer
from game.formats.files import MAPS
from game.tiled import writer
from game.tiled.autotile import lay_tiles

CAMPAIGN = """
title = "Cellar"
party = ["guardian", "cleric"]
roster = ["mage"]
supplies = 4

[[battles]]
map = "cellar"
story = "Something is down there."
aftermath = "It had a friend."
supplies = 1
loot = ["scroll-of-regenerate"]

[[battles]]
map = "cellar.tmx"
aftermath = "All quiet."
"""


def write(folder, text=CAMPAIGN, markers=(), **properties):
    folder.mkdir(parents=True, exist_ok=True)
    grid = Grid(("#####", "#...#", "#...#", "#####"))
    foe = {"kind": "kobold-miner", "team": "red", "hp": 0, "agility": 1, "speed": 0, "hands": "torch"}
    objects = [
        writer.Marker("deploy", (2, 1), {"team": "blue"}, "", (1, 2)),
        writer.Marker("creature", (3, 1), foe | {"disabled": "weapon-arm, head"}),
        *markers,
    ]
    tiles = lay_tiles(grid, "mine")
    document = writer.document(
        (5, 4), (MAPS / "tilesets" / "mine.tsx").as_posix(), tiles, objects, properties
    )
    (folder / "cellar.tmx").write_bytes(writer.serialise(document))
    (folder / "cellar.toml").write_text(text, encoding="utf-8")
    return folder / "cellar.toml"


def journey(folder, party=("guardian", "cleric"), **more):
    return Journey.begin(load_campaign(write(folder, **more)), party, seed=1)


def engage(journey):
    return battles.engage(journey, battles.field_ahead(journey))


def win(match):
    while match.battle.waiting_for:
        if match.question:
            match.answer(Answer("take"))
        else:
            match.send(End() if match.battle.refusal(Attack("miner")) else Attack("miner"))
    return match
