"""Following a map's file while its maker edits it."""

from dataclasses import replace

from game import ai
from game.engine.state import State
from game.formats.files import FileError
from game.match import saves
from game.match.match import Side
from game.scenario import Watch, inspect_map, load_scenario
from game.ui.board.map.scenery import Scenery
from game.ui.controls.turn_driver import TurnDriver
from game.ui.shell.dialogs import Message
from game.ui.shell.screen import Screen
from game.ui.widgets.scene import Callback


class _MapMessage(Message):
    """A message about the map, which gives way when the map is saved again."""

    def __init__(
        self, battle: Screen, title: str, body: str, confirm: tuple[str, Callback] | None = None
    ) -> None:
        super().__init__(battle.app, title, body, confirm)
        self._battle = battle

    def tick(self) -> None:
        self._battle.tick()


class Reloader:
    def __init__(self, screen: Screen, turns: TurnDriver) -> None:
        self._screen, self._turns = screen, turns
        self._watch = Watch(turns.board.scenery.map)

    def check(self) -> None:
        screen, match = self._screen, self._turns.match
        if not (match.map and self._watch.changed()):
            return
        if isinstance(screen.app.top, _MapMessage):
            screen.app.pop()
        try:
            scenario = load_scenario(str(match.map))
            scenery = Scenery(scenario.map)
        except FileError as error:
            words = f"{error}\n\nThis battle goes on as it was."
            screen.app.push(_MapMessage(screen, "The map changed, but cannot be used", words))
            return
        old, self._watch = inspect_map(self._watch.map, scenario.catalogue)[0].setup, Watch(scenario.map)
        if scenario.setup.grid == match.setup.grid:
            self._turns.board.scenery = scenery
        # What the player chose over the map's own switches stays chosen.
        chosen = {
            key: it for key, it in vars(match.setup.switches).items() if it != getattr(old.switches, key)
        }
        setup = replace(scenario.setup, switches=replace(scenario.setup.switches, **chosen))
        own_armies = _armies(old) != _armies(match.setup)
        if setup == match.setup or (own_armies and scenario.setup == old) or match.journey:
            match.title, match.briefing, match.briefings = (
                scenario.title,
                scenario.briefing,
                scenario.briefings,
            )
            screen.invalidate()
            screen.app.notify("The map was reloaded.")
            return
        sides = {team: match.sides.get(team, Side(ai.USUAL)) for team in setup.teams}
        played = not match.is_new and any(match.human_of(sent.by) or not sent.by for sent in match.inputs)
        # The same dice again would tell what the battle that is kept will roll.
        seed = None if own_armies or played else match.seed
        fresh = replace(scenario, setup=setup).match(
            sides, seed, secrecy=match.secrecy, game_master=match.game_master, real_dice=match.real_dice
        )

        def restart() -> None:
            screen.app.routes.open_battle(fresh)
            screen.app.notify("The map was reloaded.")

        if own_armies or played:
            armies = ", with its own armies" if own_armies else ""
            words = f"Start the battle again on the new map{armies}? This one stays among your saves."
            self._turns.autosave()
            screen.app.push(_MapMessage(screen, "The map has changed", words, ("Start again", restart)))
        else:
            # Nobody has played it, so its autosave is not worth one of the places.
            fresh.id = match.id
            saves.take_up(fresh, match.inputs)
            restart()


def _armies(setup: State) -> list[object]:
    return [
        (it.sheet.kind, it.team, it.at, [item.id for item in it.hands]) for it in setup.creatures.values()
    ]
