"""Shoving and tripping."""

from collections import defaultdict

from game.content.descriptions import signed
from game.engine.commands import Shove, Trip
from game.engine.creature import Creature
from game.engine.queries.approaches import best_way, shove_endings
from game.engine.queries.previews import Preview
from game.ui.art import theme
from game.ui.board.overlay.marks import Bracket, Focus, Overlay, Space, Tag
from game.ui.controls import aftermath, cards
from game.ui.controls.offer import Offer
from game.ui.controls.tools.attacking import AttackTool
from game.ui.controls.tools.tool import strip
from game.ui.widgets import Divider, Row, Text, Widget, strong
from game.ui.words.phrasing import percent

_GAINS = {"shove": "It is pushed straight away from you.", "trip": "It falls prone."}


class ManoeuvreTool(AttackTool):
    """Its `name` is `shove` or `trip`."""

    def _plan(self, enemy: Creature) -> Preview:
        command = Shove(enemy.id) if self.name == "shove" else Trip(enemy.id)
        return best_way(self.router, command, self.waypoints)

    def _strike(self, enemy: Creature) -> Offer:
        plan = self._plan(enemy)
        ends: dict[Space, float] = defaultdict(float)
        for chance, push in shove_endings(plan):
            if push.path:
                ends[Space(push.end, enemy.span)] += chance
        marks = Overlay(
            tags=tuple(Tag(at, percent(chance), theme.SUCCESS) for at, chance in ends.items()),
            brackets=(Bracket(Space.of(enemy), Focus.TARGET),),
        )
        return self._through_waypoints(Offer.of(self.state, plan, self._card(plan, enemy), marks))

    def _card(self, plan: Preview, enemy: Creature) -> Widget:
        assert plan.contest
        check = plan.contest.check
        parts = ", ".join(f"{signed(it.value)} {it.label}" for it in check.modifiers)
        total, *odds = cards.check_rows(
            check, plan.contest.dc, f"{_GAINS[self.name]} No Reaction can stop it."
        )
        endings = [
            aftermath.push_lines(self.state, push, [strong(percent(chance), theme.SUCCESS), " it "])
            for chance, push in shove_endings(plan)
        ]
        risks = [aftermath.strike_line(self.state, it, "you first") for it in plan.exposures]
        rows = [
            total,
            Text(parts, 13, theme.SECONDARY) if parts else None,
            *odds,
            Divider() if endings else None,
        ]
        return cards.of_plan(plan, self.name, enemy, [*rows, *endings, *risks])

    def panel(self) -> Widget:
        words = f"Choose an enemy to {self.name}. Right-click a square to do it from there."
        return strip(Row([Text(words, grow=1), self.cancel_button()]))
