"""Remakes the README's pictures by playing the real game: python -m tests.pictures"""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

import pygame
from PIL import Image

from game.campaign import advancement, battles, descent
from game.campaign.file import DESCENT, load_campaign
from game.campaign.progress import Journey
from game.engine.grid import parse_square
from game.formats.files import MAPS
from game.match.match import Stances
from game.scenario import load_scenario
from game.simulation.runner import fight
from game.ui.screens.campaign.camp import CampScreen
from game.ui.screens.campaign.route import RouteScreen
from game.ui.screens.lab.screen import LabScreen
from game.ui.screens.title.screen import TitleScreen
from tests.ui.battle_driver import SOLO, BattleDriver
from tests.ui.driver import Driver
from tests.ui.screens.lab.test_building import build_mine

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
SIZE = (1600, 900)
FRAME_MS = 80
PLACES = {"brenna": "f8", "miner-1": "h7", "skulker": "k8", "pip": "l8", "slinger": "q6", "odrin": "f4"}


def grab(driver):
    for _ in range(2):
        driver.app.frame(0)
    surface = driver.app.surface
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def bridge(first, size=SIZE, **places):
    """The first battle, a round or so in."""
    scenario = load_scenario("bridge")
    setup = scenario.setup.copy()
    for id, name in (PLACES | places).items():
        setup.creatures[id].at = parse_square(name)
    for seed in range(100_000):
        match = replace(scenario, setup=setup).match(SOLO, seed)
        if match.state.order[0] == first:
            match.stances = dict.fromkeys(setup.creatures, Stances("automatic", "automatic"))
            player = BattleDriver(match, size)
            player.wheel(player.square("j7"), 2)
            return player
    raise AssertionError(f"{first} never comes first")


def camp():
    """After a first battle that leaves someone wounded."""
    campaign = load_campaign(MAPS / "campaign" / "tallow-deep.toml")
    journey = Journey.begin(campaign, campaign.party, 1)
    for seed in range(50):
        match, result = fight(battles.field_ahead(journey).setup, {}, seed)
        party = [it for it in match.state.creatures.values() if it.team == "blue"]
        if result.outcome.winner == "blue" and any(hero.wounded for hero in party):
            break
    battles.conclude(journey, match)
    driver = Driver(lambda app: CampScreen(app, journey), SIZE)
    driver.hover("Short rest")
    return driver


def route():
    """Two battles down, and about to choose the third."""
    campaign = load_campaign(DESCENT)
    rules = campaign.descent
    for seed in range(50):
        journey = descent.begin(campaign, campaign.party, seed, rules.difficulties[0], rules.outfits[0])
        while len(journey.run.path) < 4 and not journey.finished:
            descent.go(journey, place := min(journey.run.ahead, key=lambda it: abs(it.lane - 1)))
            if place.recipe:
                battles.conclude(journey, fight(battles.field_ahead(journey).setup, {}, seed)[0])
            elif journey.run.pending:
                descent.accept(journey, None)
            while waiting := advancement.waiting(journey):
                advancement.choose(journey, waiting[0], advancement.offers(journey, waiting[0])[0])
        if len(journey.run.ahead) > 1 and all(hero.conscious for hero in journey.progress.party):
            break
    driver = Driver(lambda app: RouteScreen(app, journey), SIZE)
    driver.click(f"place 4 {max(journey.run.ahead, key=lambda it: it.danger).lane}")
    return driver


def stills():
    player = bridge("brenna")
    player.act("attack")
    player.point("skulker")
    yield "battle", player
    player = bridge("ysolde", ysolde="k7", skulker="n7", pip="i8")
    for key in ("cast", "burning-hands"):
        player.click(key)
    player.point("l7")
    yield "magic", player
    lab = Driver(LabScreen, SIZE)

    def at(name):
        return lab.screen.lab.board.camera.rect_of(parse_square(name)).center

    for kind, name in (("guardian", "c6"), ("boar", "g2"), ("wolf", "d4"), ("rogue", "h5")):
        lab.drag(f"kind {kind}", at(name))
    lab.click(at("c6"))
    lab.hover(at("f3"))
    yield "lab", lab
    yield "camp", camp()
    yield "route", route()
    builder = Driver(TitleScreen, SIZE)
    build_mine(builder, "The Lurker's Seam", "The diggers wait behind the door.")
    builder.app.notices.clear()
    yield "build", builder


def animation():
    """A move provokes, the blow is blocked, and the attack lands from the flank."""
    player = bridge("brenna", (1280, 720))
    player.match.stances["brenna"] = Stances("ask")
    player.roll(15, 16, 17, 2)
    frames = []
    for act in (
        lambda: player.point("skulker"),
        lambda: player.pick("skulker"),
        lambda: player.press("1"),
    ):
        player.patient = False
        act()
        while not player.app.settled:
            player.app.frame(FRAME_MS / 1000)
            frames.append(grab(player))
        frames += [grab(player)] * 20
    player.close()
    frames = [frame.resize((960, 540), Image.Resampling.LANCZOS) for frame in frames]
    palette = frames[0].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SDL_VIDEODRIVER="dummy", FIVEFOOT_DATA=folder)
        for name, driver in stills():
            grab(driver).save(FOLDER / f"{name}.jpg", quality=88)
            driver.close()
        first, *rest = animation()
        first.save(
            FOLDER / "turn.gif", save_all=True, append_images=rest, duration=FRAME_MS, loop=0, optimize=True
        )


if __name__ == "__main__":
    main()
