"""Attacking and charging, and the tool in hand when none is chosen."""

from contextlib import suppress
from functools import partial

from game.engine.checks import Refusal
from game.engine.commands import Attack, FullAttack
from game.engine.creature import Creature
from game.engine.gear import UNARMED
from game.engine.grid import Door, Square
from game.engine.queries.approaches import best_way
from game.engine.queries.as_asked import naming_the_way
from game.engine.queries.free_attacks import best_free_attack
from game.engine.queries.previews import Preview, best_attack, best_charge
from game.engine.rules import opportunity, space, strike
from game.engine.rules.doors import within_reach
from game.engine.sheet import Part
from game.ui.art import theme
from game.ui.board.overlay.marks import Overlay
from game.ui.controls.attack_card import attack_card
from game.ui.controls.offer import Offer, combined
from game.ui.controls.spell_card import spell_offer
from game.ui.controls.tools.doors import door_offer
from game.ui.controls.tools.moving import MoveTool
from game.ui.controls.tools.parts import part_picker
from game.ui.controls.tools.tool import Tool, ToolHost, strip
from game.ui.controls.unfinished import unfinished_offer
from game.ui.widgets import Checkbox, Column, Row, Text, Widget
from game.ui.words.phrasing import DEFENSIVELY


class DefaultTool(MoveTool):
    """Click an enemy for the best free attack on it, a square to go there, or a door to open it."""

    @property
    def how_to_move(self) -> str:  # type: ignore[override]
        if self._touched_door() and not self.controls.pointed:
            return Tool.how_to_move
        return "To move first, right-click the square to act from, then point here again."

    def targets(self) -> list[Creature]:
        return self.state.enemies(self.actor)

    def offer(self, square: Square) -> Offer:
        enemy = next((it for it in self.at(square) if it.team != self.actor.team and it.conscious), None)
        door = self._touched_door()
        if enemy and (not door or space.line_between(self.state, self.actor, enemy)):
            return self._go_for(enemy)
        if door:
            return door_offer(self.controls, door)
        return Offer() if self._stays and square in self.actor.squares else super().offer(square)

    def _touched_door(self) -> Door | None:
        """A doorway is for walking into, unless it is on an edge and could be shut from here."""
        if not (self.controls.door and self.controls.door.touched):
            return None
        door, actor = self.controls.door.door, self.actor
        return door if not door.is_open or (door.edge and within_reach(door, actor.at, actor.span)) else None

    def _go_for(self, enemy: Creature) -> Offer:
        way = best_free_attack(self.router, self.controls.doorways, enemy, self.waypoints)
        if way.left:
            return unfinished_offer(self.state, way)
        return self._through_waypoints(
            self._weapon_offer(way.plan) if way.plan.strike else spell_offer(self.state, way.plan)
        )

    def _weapon_offer(self, plan: Preview) -> Offer:
        return Offer.of(self.state, plan, attack_card(self.state, plan))

    @property
    def _stays(self) -> bool:
        return self.waypoints == (self.actor.at,)

    def mark(self, square: Square) -> bool:
        if square in self.actor.squares and not (self._stays or self.gait):
            self.change(waypoints=(self.actor.at,))
            return True
        return super().mark(square)

    def panel(self) -> Widget | None:
        if not self._stays:
            return super().panel()
        return strip(
            Row([Text("Choose an enemy to attack from where you stand.", grow=1), self.cancel_button()])
        )


class AttackTool(DefaultTool):
    def __init__(self, controls: ToolHost, name: str = "attack") -> None:
        super().__init__(controls, "charge" if name == "charge" else None)
        self.name, self.defensive, self.unarmed = name, name == "defensive", False
        self.part: Part | None = None

    def targets(self) -> list[Creature]:
        found = []
        for enemy in self.state.enemies(self.actor):
            with suppress(Refusal):
                self._plan(enemy)
                found.append(enemy)
        return found

    def overlay(self) -> Overlay:
        return combined(Overlay(badges=super().overlay().badges), Tool.overlay(self))

    def offer(self, square: Square) -> Offer:
        enemy = next((it for it in self.at(square) if it.team != self.actor.team), None)
        return self._strike(enemy) if enemy else Offer()

    def _strike(self, enemy: Creature) -> Offer:
        return self._through_waypoints(self._weapon_offer(self._plan(enemy)))

    def _plan(self, enemy: Creature) -> Preview:
        if self.name == "full-attack":
            return best_way(self.router, FullAttack(enemy.id, self.defensive), self.waypoints)
        attack = Attack(enemy.id, self.defensive, self.unarmed, self.part)
        if not (self.gait or self.waypoints) and not (way := self.controls.doorways.to_attack(attack)).left:
            return way.plan
        if not self.gait:
            return best_attack(self.router, attack, via=self.waypoints)
        charge = partial(best_charge, attack=attack, via=self.waypoints)
        with naming_the_way(self.router, lambda router: charge(router).commands):
            return charge(self.router)

    def _can(self, gait: str, square: Square) -> bool:
        if self.gait:
            return square in self.router.reach("charge").stops()
        return super()._can(gait, square)

    def _unarmed_tip(self) -> str:
        risk = ", and it provokes" if opportunity.attack_provocation(self.actor, UNARMED) else ""
        return f"{strike.weapon_damage(self.actor, UNARMED).formula} damage{risk}."

    def panel(self) -> Widget:
        single = self.name != "full-attack"
        options = [
            Text("Choose an enemy. Right-click a square to strike from there.", grow=1),
            Checkbox(
                "Defensively",
                self.defensive,
                lambda on: self.change(defensive=on),
                tip=f"{DEFENSIVELY} until your next turn. Melee only.",
            ),
            Checkbox(
                "Unarmed",
                self.unarmed,
                lambda on: self.change(unarmed=on),
                tip=self._unarmed_tip(),
            )
            if single
            else None,
            self.cancel_button(),
        ]
        aiming = single and self.state.switches.active_defence
        parts = part_picker(self.part, lambda part: self.change(part=part), aimed=True) if aiming else None
        return strip(Column([Row(options, gap=14), parts], gap=2), theme.GOLD)
