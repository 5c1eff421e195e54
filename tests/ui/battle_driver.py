"""A battle screen on a position written as a drill, driven as a player would."""

from pygame import Vector2

from game.drills import load_drill
from game.engine.grid import parse_square
from game.match.match import Match, Side, Stances
from game.ui.screens.battle.screen import BattleScreen
from tests.ui.driver import Driver

SOLO = {"blue": Side(humans=("You",)), "red": Side("recruit")}
HOT_SEAT = {"blue": Side(humans=("Ann",)), "red": Side(humans=("Bo",))}


class LoadedD20s:
    """Rolls the d20 faces given and then 1s, and a 3 on any other die."""

    def __init__(self, dice, faces):
        self._dice, self.faces = dice, list(faces)

    def roll(self, sides, purpose, need):
        self._dice.roll(sides)
        return min(3, sides) if sides != 20 else self.faces.pop(0) if self.faces else 1


class BattleDriver(Driver):
    def __init__(self, match, size=(1280, 720), *, begin=True):
        super().__init__(lambda app: BattleScreen(app, match), size)
        self.battle = self.app.screens[0]
        self.match = match
        if begin and self.battle.briefing:
            self.click("begin")

    @classmethod
    def of(cls, folder, picture, rest="", sides=SOLO, *, flowing=False, **options):
        """Unless it is `flowing`, as by default, a lone player is always asked, and no turn ends itself."""
        path = folder / "position.toml"
        path.write_text(f'map = """{picture}"""\n{rest}', encoding="utf-8")
        match = Match(load_drill(path).setup, 1, sides, **options)
        if not flowing and len(match.humans) == 1:
            match.stances = dict.fromkeys(match.setup.creatures, Stances("ask", "ask"))
        player = cls(match)
        if not flowing:
            player.app.change_settings(turns_end_themselves=False)
        if not match.game_master:
            player.roll()
        return player

    def roll(self, *faces):
        self.match.battle._resolution.dice = LoadedD20s(self.match.dice, faces)

    def __getitem__(self, id):
        return self.match.state.creatures[id]

    @property
    def sent(self):
        """The commands that people have sent."""
        return [it.command for it in self.match.inputs if self.match.human_of(it.by)]

    @property
    def overlay(self):
        return self.battle.board.overlay

    def square(self, place):
        """The pixel of a square, a creature or an edge (just within its first square), brought into view."""
        if "|" in place:
            near, far = map(parse_square, place.split("|"))
            return Vector2(self.square(near)).lerp(self.battle.board.camera.rect_of(far).center, 0.4)
        creatures, camera = self.match.state.creatures, self.battle.board.camera
        at = (
            place
            if isinstance(place, tuple)
            else creatures[place].at
            if place in creatures
            else parse_square(place)
        )
        self.app.frame(0)
        camera.show([at], asked=True)
        camera.arrive()
        return camera.rect_of(at).center

    def point(self, place):
        self.hover(self.square(place))

    def pick(self, place, button=1):
        self.click(self.square(place), button)
