"""The ways to the title screen, into a battle and into a file, from any screen.

Screens import this, so it imports them only as they are wanted, which also keeps the launch quick.
"""

from pathlib import Path

from game import ai, tiled
from game.match import records
from game.match.match import Match, Side
from game.scenario import load_scenario
from game.ui.shell.app import App
from game.ui.shell.last_skirmish import last_skirmish


def go_home(app: App) -> None:
    from game.ui.screens.title.screen import TitleScreen

    app.reset(TitleScreen(app))


def open_battle(app: App, match: Match) -> None:
    """Show a battle, with only the title screen beneath it."""
    from game.ui.screens.battle import BattleScreen

    battle = BattleScreen(app, match)
    go_home(app)
    app.push(battle)


def open_file(app: App, path: Path) -> bool:
    """Play a map or a save, or open a drill, lesson or campaign."""
    if records.is_record(path):
        open_battle(app, records.load(path))
    elif path.suffix.lower() == ".toml":
        from game.ui.screens.campaign import open_story_file
        from game.ui.screens.lab import open_lab

        if not open_story_file(app, path):
            open_lab(app, path)
    elif tiled.is_map(path) or path.suffix.lower() == ".json" or path.is_dir():
        play_map(app, path)
    else:
        app.refuse(f"{path.name} is not a map (.tmx, .tmj), a drill (.toml) or a save (.json).")
    return True


def play_map(app: App, map: str | Path) -> None:
    scenario = load_scenario(map, last_skirmish(app).rules)
    own, *others = scenario.setup.teams
    sides = {own: Side(humans=("Player",))} | {team: Side(ai.BEST) for team in others}
    open_battle(app, scenario.match(sides))
