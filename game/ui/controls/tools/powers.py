"""Using a power. It is aimed as a spell is, but may be wound up or trade places."""

from game.content.descriptions import describe_use
from game.engine.commands import UsePower
from game.engine.grid import square_name
from game.engine.queries import ground
from game.engine.queries.forecasts import Forecast
from game.engine.queries.previews import Preview
from game.engine.rules import powers
from game.engine.rules.spells import CastSpell
from game.engine.state import State
from game.ui.art import theme
from game.ui.board.overlay.marks import Overlay, Sight, Space
from game.ui.controls import aftermath, cards
from game.ui.controls.offer import Offer
from game.ui.controls.tools.casting import CastTool
from game.ui.controls.tools.tool import ToolHost
from game.ui.widgets import Text, Widget
from game.ui.words.phrasing import name

_WOUND_UP = (
    "It lands as your next turn starts, on whoever is there then. "
    "Moving, falling or being floored or stunned calls it off."
)
_WASTED = "You are prone, so it would be called off at once. Stand up first."


def power_tile(id: str) -> str:
    return f"power {id}"


class PowerTool(CastTool):
    hides_bar = False

    def __init__(self, controls: ToolHost, id: str) -> None:
        super().__init__(controls, UsePower(id))
        self.name, self.power = power_tile(id), powers.power_of(self.actor, id)[1]

    def _summary(self, cast_spell: CastSpell) -> str:
        what = "Swap squares with an ally." if self.power.swaps else super()._summary(cast_spell)
        return f"{what} {describe_use(self.power)}."

    def _preview(self, plan: Preview, after: State, outlook: Forecast, notes: list[Widget]) -> Offer:
        if self.power.swaps:
            return self._swap(plan, after, outlook)
        words = _WASTED if powers.is_wasted(after.active, outlook.cast_spell.spell.id) else _WOUND_UP
        wound_up = [Text(words, 13, theme.PROVOCATION)] if self.power.winds_up else []
        return super()._preview(plan, after, outlook, [*notes, *wound_up])

    def _swap(self, plan: Preview, after: State, outlook: Forecast) -> Offer:
        pair = after.active, outlook.caught[0].creature
        rows: list[Widget] = []
        marks = []
        for one, other in (pair, pair[::-1]):
            met = ground.hazards(after, one, (other.at,))
            rows.append(Text([name(one), f" goes to {square_name(other.at)}."], 14, theme.SECONDARY))
            rows += aftermath.hazard_lines(met, willing=False)
            arrow = Sight(Space.of(one), Space.of(other), theme.MOVEMENT, arrow=True)
            marks += [Overlay(sights=(arrow,)), aftermath.hazard_overlay(one, met)]
        rows.append(Text("The swap provokes nothing.", 13, theme.SECONDARY))
        return Offer.of(self.state, plan, cards.of_plan(plan, self.spell.name, None, rows), *marks)
