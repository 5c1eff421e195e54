"""Clicks, types, drags, resizes and drops files at random, without waiting for animations.

python -m tests.ui.monkey [EVENTS] [FIRST_SEED]
"""

import os
import secrets
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path
from random import Random

import pygame
from msgspec.structs import replace

from game.campaign import battles, descent
from game.campaign.file import DESCENT, load_campaign
from game.content import load_catalogue
from game.engine.state import Outcome
from game.formats.files import ASSETS, MAPS, data_folder, write_atomically
from game.lab.opening import open_file
from game.match import records, saves
from game.scenario import load_scenario
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.lab.screen import LabScreen
from game.ui.screens.simulation import screen as simulation_screen
from game.ui.screens.title.screen import TitleScreen
from game.ui.shell.file_chooser import FileChooser
from game.ui.shell.last_skirmish import keep, last_skirmish
from tests.campaign import tiny
from tests.match.records.skirmish import play, skirmish
from tests.ui.battle_driver import HOT_SEAT, SOLO
from tests.ui.driver import Driver
from tests.ui.simulating import brawl
from tests.ui.trait_map import write_trait_map

EVENTS_A_SEED = 2500
KEYS = [
    *"1234567890qweasdfzxnuhltkcvbrgopm-=",
    *["enter", "space", "tab", "up", "down", "left", "right"] * 3,
    *[
        "esc",
        "backspace",
        "delete",
        "home",
        "f1",
        "f2",
        "f3",
        "ctrl+r",
        "ctrl+z",
        "ctrl+a",
        "shift+enter",
        "shift+left",
        "shift+tab",
    ],
]
WORDS = ["spear", "4821 mine", "17 d8=6", "d20=99", "../x", "Åse {0} <b> 名", "\\", "x" * 70, " "]
RULINGS = ["-7", "+3", "=-2", "0", "12", "-99", "20", "4 3", "+2 high ground, 3 rounds", "-1 AC {0} <b>"]
SEAT_CLICKS = [("seat Add", "kind wolf"), ("seat Add", "kind rogue"), ("seat Creature", "Remove"), ("Undo",)]
SIZES = [(960, 540), (1280, 720), (1000, 900), (1500, 600)]


def camp(app):
    """Random clicks would never win the battle before it."""
    journey = tiny.journey(data_folder() / "maps")
    match = tiny.win(tiny.engage(journey))
    vars(match.state.creatures["brenna"]).update(hp=4, wounded=("head",), disabled=("legs",))
    battles.conclude(journey, match)
    app.routes.open_camp(journey)


def _run_at_its_first_battle():
    campaign = load_campaign(DESCENT)
    difficulty, outfit = campaign.descent.difficulties[0], campaign.descent.outfits[0]
    journey = descent.begin(campaign, campaign.party, secrets.randbits(16), difficulty, outfit)
    descent.go(journey, journey.run.ahead[0])
    return journey


def _run_after_a_battle(winner):
    journey = _run_at_its_first_battle()
    match = tiny.engage(journey)
    match.state.creatures["brenna"].hp, match.state.outcome = 4, Outcome(winner, "rout")
    battles.conclude(journey, match)
    return journey


def run_before_a_battle(app):
    app.routes.resume_journey(_run_at_its_first_battle())


def run_with_advances(app):
    app.routes.resume_journey(_run_after_a_battle("blue"))


def run_at_a_stop(app):
    journey = _run_after_a_battle("blue")
    journey.progress.owed = ()
    descent.go(journey, journey.run.ahead[0])
    app.routes.resume_journey(journey)


def run_lost(app):
    app.routes.resume_journey(_run_after_a_battle("red"))


def replay(app):
    app.routes.open_replay(play(skirmish(2, max_hp=4), 500))


def battle_with_traits(app):
    app.routes.play_map(write_trait_map(data_folder().parent / "traits"))


def lab_with_traits(app):
    app.routes.open_lab(open_file(write_trait_map(data_folder().parent / "traits")))


def surprise(app):
    keep(app, replace(last_skirmish(app), surprise="seed 7"))
    app.routes.open_skirmish(hot_seat=False)


def _click(app, label):
    app.frame(0, draw=False)
    next(it for it in app.top.tree.scene.spots if it.label == label and it.click).click()


def draft(app):
    app.routes.open_skirmish(hot_seat=True)
    _click(app, "Draft")


def sheet_editor(app):
    """A creature of the player's own, which can be deleted too."""
    write_atomically(data_folder() / "content" / "own.toml", b'[creatures.own]\nlike = "mage" # hers\n')
    app.routes.open_sheet_editor(load_catalogue(), "own", lambda kind: None)


def simulation(app):
    app.routes.open_simulation(brawl())


def _with_a_game_master(app, sides, **options):
    scenario = load_scenario(write_trait_map(data_folder().parent / "traits"))
    app.routes.open_battle(scenario.match(sides, game_master=True, **options))


def seat(app):
    _with_a_game_master(app, SOLO)
    app.top.turns.take_seat()


def real_dice(app):
    _with_a_game_master(app, HOT_SEAT, real_dice=frozenset({"Ann", "Bo"}))


def argument(app):
    """It opens with its verdict pinned."""
    app.routes.open_lab(open_file(ASSETS / "arguments" / "flanking-a-large-creature.toml"))


def comparison(app):
    argument(app)
    _click(app, "Compare")


def line_up(app):
    app.routes.open_file(MAPS / "tilesets" / "mine.png")


ENTRY_POINTS = ["q", "t", "a", "s", "h", "l", "b", camp, replay, battle_with_traits, lab_with_traits]
ENTRY_POINTS += [surprise, draft, "d", run_before_a_battle, run_with_advances, run_at_a_stop, run_lost]
ENTRY_POINTS += [simulation, sheet_editor, seat, real_dice, argument, comparison, line_up]
"""The title screen's keys and more ways in, taken in turn so that every screen gets its share."""


class Monkey(Driver):
    def __init__(self, seed):
        super().__init__(TitleScreen, SIZES[0])
        self.rng, self.patient = Random(seed), False
        self.events, self.screens, self._entry = 0, Counter(), seed
        self.pages = set()
        """One for each different set of words that has been on show."""
        junk = data_folder().parent / "junk.json"
        junk.write_text('{"version": [', encoding="utf-8")
        drills = sorted((ASSETS / "drills").rglob("*.toml"))
        self._files = [junk, MAPS, MAPS / "gone.tmx", MAPS / "tilesets" / "mine.png"]
        self._files += self.rng.sample(drills, 3) + self.rng.sample(sorted(MAPS.glob("*.tmx")), 2)

    def run(self, events):
        acts = [self._widget, self._board, self._key, self._anywhere, self._drag, self._wheel, self._words]
        acts += [self._wait, self._resize, self._drop]
        for number in range(sys.maxsize):
            if self.events >= events:
                break
            if number % 250 == 0:
                self._start_again()
            self.screens[type(self.screen).__name__] += 1
            self.pages.add(hash(tuple(self.texts())))
            if isinstance(self.screen, FileChooser):
                # It would wander among the real files of whoever runs this.
                self.app.pop()
                self.app.frame(0, draw=False)
            if self.screen.overlay and self.rng.random() < 0.15:
                self.press("esc")
            if isinstance(self.screen, BattleScreen) and self.screen.match.game_master:
                self._as_game_master()
            self.rng.choices(acts, (35, 25, 20, 5, 4, 3, 1, 6, 0.3, 0.5))[0]()
        self._check_not_stuck()

    def _start_again(self):
        self._check_not_stuck()
        self.app.routes.open_title()
        self.app.frame(0, draw=False)
        entry = ENTRY_POINTS[self._entry % len(ENTRY_POINTS)]
        self._entry += 1
        if callable(entry):
            entry(self.app)
        else:
            self.press(entry)
        self.app.frame(0, draw=False)

    def _check_not_stuck(self):
        """Left alone, any screen with a person at it comes to rest, with something to click."""
        if getattr(getattr(self.screen, "match", None), "humans", True) and not hasattr(
            self.screen, "playing"
        ):
            self.settle()
            self._check_board()
        assert any(spot.click and not spot.disabled for spot in self.screen.tree.scene.spots)

    def _check_board(self):
        """At rest a board shows the true state, and a battle's autosave holds it too."""
        screen = self.screen
        if isinstance(screen, LabScreen):
            assert screen.lab.view == screen.lab.session.state
        elif isinstance(screen, BattleScreen) and not screen.briefing:
            match = screen.match
            # While dice are awaited, the live state may be ahead of the log.
            shown = match.log[-1].state if match.roll_wanted and match.log else match.state
            assert screen.board.playback.view == match.free_of_orders(shown)
            played = not match.is_new and any(match.human_of(it.by) or not it.by for it in match.inputs)
            if played and not screen.turns.policy.scripted:
                assert records.load(saves.autosave_path(match.id)).state == match.state

    def _post(self, kind, **fields):
        self.events += 1
        super()._post(kind, **fields)

    def _finish(self):
        self.app.frame(self.rng.choice((0.016, 0.1)), draw=self.rng.random() < 0.15)
        if not self.app.screens:
            self.app.push(TitleScreen(self.app))
            self.app.frame(0)

    def _pixel(self):
        width, height = self.app.surface.get_size()
        return self.rng.randrange(width), self.rng.randrange(height)

    def _spot(self):
        scene = self.screen.tree.scene
        spots = [it for it in scene.spots[scene.modal_from :] if it.visible and (it.focusable or it.cargo)]
        return self.rng.choice(spots).visible.center if spots else self._pixel()

    def _square(self):
        board = getattr(self.screen, "board", None)
        if not (board and board.playback.view.creatures):
            return self._pixel()
        x, y = self.rng.choice(list(board.playback.view.creatures.values())).at
        dx, dy = self.rng.choices((0, 0, 0, 1, -1, 2, -3), k=2)
        return board.camera.rect_of((x + dx, y + dy)).center

    def _widget(self):
        # Often the way onwards, or it would seldom get past a screen of many buttons.
        onwards = [
            it for it in self.screen.tree.scene.spots if it.hotkey in ("enter", "space") and it.visible
        ]
        self.click(onwards[-1].visible.center if onwards and self.rng.random() < 0.15 else self._spot())

    def _board(self):
        self.click(self._square(), self.rng.choice((1, 1, 1, 1, 3)))

    def _key(self):
        self.press(self.rng.choice(KEYS))

    def _anywhere(self):
        self.click(self._pixel(), self.rng.randint(1, 3))

    def _drag(self):
        self.drag(self.rng.choice((self._spot, self._square))(), self._square(), self.rng.choice((1, 1, 3)))

    def _wheel(self):
        self.wheel(self._pixel(), self.rng.choice((-3, -1, 1, 3)))

    def _words(self):
        self.type(self.rng.choice(WORDS))

    def _as_game_master(self):
        """Chance alone would seldom take the seat, add or remove a creature, or send a number."""
        chance = self.rng.random()
        if chance < 0.06:
            self.press("f3")
        elif chance < 0.14 and self.screen.turns.seated:
            for name in self.rng.choice(SEAT_CLICKS):
                if self.spot(name):
                    self.click(name)
            self._board()
        elif chance > 0.8 and self.screen.turns.roll:
            self.press("ctrl+r")
        elif chance < (0.6 if self.screen.turns.roll else 0.2):
            self.type(self.rng.choice(RULINGS))
            self.press("enter")

    def _wait(self):
        for _ in range(15):
            self.app.frame(0.1, draw=False)

    def _resize(self):
        self.events += 1
        self.resize(self.rng.choice(SIZES))

    def _drop(self):
        self.drop_file(self.rng.choice(self._files + sorted(data_folder().rglob("*.json"))[:3]))


def main(events=200_000, first=0):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    simulation_screen.BATTLES = 1
    sent, failed, screens = 0, [], Counter()
    for seed in range(first, first + -(-events // EVENTS_A_SEED)):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["FIVEFOOT_DATA"] = str(Path(folder) / "data")
            monkey = Monkey(seed)
            try:
                monkey.run(EVENTS_A_SEED)
            except Exception:  # noqa: BLE001 (each fault is printed, and the next seed goes on)
                failed.append(seed)
                print(
                    f"seed {seed}, on {type(monkey.screen).__name__}:\n{traceback.format_exc(-5)}", flush=True
                )
            sent, screens = sent + monkey.events, screens + monkey.screens
            # Only these are closed, to stop their workers. Any other may be what failed.
            monkey.app.screens = [it for it in monkey.app.screens if hasattr(it, "simulation")]
            monkey.close()
    print(
        f"{sent} events; failing seeds: {failed or 'none'}; actions by screen: {dict(screens.most_common())}"
    )
    pygame.quit()
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
