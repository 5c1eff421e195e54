"""Choosing a spell, reading a scroll or using a power: how, and at what."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from game.engine.battle import refusal
from game.engine.checks import Refusal, objection
from game.engine.commands import Aim, Cast, Command, Drop, Stow, Use, UsePower
from game.engine.creature import Creature
from game.engine.grid import DIRECTIONS, Square
from game.engine.queries import legal
from game.engine.queries.as_asked import as_asked
from game.engine.queries.forecasts import CastingOdds, Forecast, casting_odds, forecast
from game.engine.queries.helping import way_to_help
from game.engine.queries.previews import Preview, preview
from game.engine.queries.rehearsal import rehearse
from game.engine.rules import spells
from game.engine.sheet import PARTS
from game.engine.spell import Spell
from game.engine.state import State
from game.ui.art import theme
from game.ui.board.overlay.marks import Overlay
from game.ui.controls import aftermath, spellbook
from game.ui.controls.offer import Offer
from game.ui.controls.spell_card import casting_note, spell_card, spell_overlay
from game.ui.controls.tools.parts import part_picker
from game.ui.controls.tools.tool import Tool, ToolHost, strip
from game.ui.widgets import Button, Checkbox, Column, Glyph, Row, Text, Widget, Wrap, strong
from game.ui.widgets.rich import plain
from game.ui.words.phrasing import imperative

_ADVICE = {"cone": "Point the cone.", "line": "Point the line.", "burst": "Choose its centre."}


def aim_at(caster: Creature, spell: Spell, square: Square) -> Aim:
    if spell.shape == "burst":
        return square
    dx, dy = (square[axis] - caster.at[axis] - (caster.span - 1) / 2 for axis in (0, 1))
    return max(DIRECTIONS, key=lambda way: math.cos(math.atan2(dy, dx) - math.atan2(*DIRECTIONS[way][::-1])))


class CastTool(Tool):
    name = "cast"
    hides_bar = True

    def __init__(
        self, controls: ToolHost, given: Use | UsePower | None = None, first: Sequence[Command] = ()
    ) -> None:
        """With a scroll or a power `given`, there is no spell to choose."""
        super().__init__(controls)
        self.casting: spells.Magic | None = None
        self.ways: CastingOdds | None = None
        self._precede(first)
        if given:
            self._choose(given)

    def _precede(self, first: Sequence[Command]) -> None:
        """Plan to do these first, such as readying the scroll or freeing a hand."""
        self.first = tuple(first)
        self.after = rehearse(self.state, first)[0] if first else self.state
        self.caster = self.after.active

    def _choose(self, casting: spells.Magic, first: Sequence[Command] | None = None) -> None:
        if first is not None:
            self._precede(first)
        cast_spell = spells.cast_spell_of(self.caster, casting)
        self.spell, self.ways = cast_spell.spell, casting_odds(self.after, self.caster, casting)
        if not isinstance(casting, UsePower):
            defensive = bool(self.ways and self.ways.defensive_is_best)
            casting = replace(casting, defensive=defensive, part=PARTS[1] if self.spell.wounds else None)
        self.change(casting=casting)
        self.controls.to_board()

    def back(self) -> bool:
        chosen = isinstance(self.casting, Cast)
        if chosen:
            self._precede(())
            self.change(casting=None)
        return chosen

    def targets(self) -> list[Creature]:
        if not (casting := self.casting) or self.spell.is_area:
            return []
        if self._unaimed:
            return [self.actor]
        living = (it for it in self.state.creatures.values() if it.alive)
        return [it for it in living if not refusal(self.after, replace(casting, target=it.id))]

    def offer(self, square: Square) -> Offer:
        if not (casting := self.casting):
            return Offer()
        first = list(self.first)
        if self.spell.is_area:
            casting = replace(casting, aim=aim_at(self.caster, self.spell, square))
        elif self.spell.is_centred:
            if square not in spells.squares_of(self.after, self.caster, self.spell, casting):
                return Offer()
        elif self._unaimed and square not in self.actor.squares:
            return Offer()
        elif there := self.at(square):
            allowed = [it for it in there if it in self.targets()] or there
            # A patient often lies under someone's feet.
            target = min(allowed, key=lambda it: it.hp) if self.spell.healing else allowed[0]
            casting = replace(casting, target=target.id)
            if self.spell.shape in ("touch", "melee"):
                first = [*way_to_help(self.controls.router, target, [*first, casting]), *first]
        else:
            return Offer()
        if self.controls.router.stays:
            as_asked(self.controls.router, [*first, casting])
        after = rehearse(self.state, first)[0] if len(first) > len(self.first) else self.after
        outlook, notes = forecast(after, after.active, casting), list[Widget]()
        ways = casting_odds(after, after.active, casting) if after is not self.after else None
        if ways and not isinstance(casting, UsePower):
            # The move ends under threat, which the player's choice of how to cast did not reckon with.
            casting = replace(casting, defensive=ways.defensive_is_best)
            notes.append(casting_note(ways, defensive=casting.defensive))
        plan = preview(self.state, [*first, casting])
        return self._preview(plan, after, outlook, [*notes, *aftermath.risks(self.state, plan)])

    @property
    def _unaimed(self) -> bool:
        return self.spell.shape == "self" or self.spell.is_centred

    def overlay(self) -> Overlay:
        if self.casting and self.spell.is_centred:
            return spell_overlay(self.after, forecast(self.after, self.caster, self.casting))
        return super().overlay()

    def _summary(self, cast_spell: spells.CastSpell) -> str:
        return spellbook.summary(cast_spell)

    def _preview(self, plan: Preview, after: State, outlook: Forecast, notes: list[Widget]) -> Offer:
        card = spell_card(after, outlook, notes, self._summary(outlook.cast_spell))
        # The area of one that is not aimed is already on show.
        shown = Overlay() if self._unaimed else spell_overlay(after, outlook)
        return Offer.of(self.state, plan, card, shown)

    def ready(self) -> tuple[Command, ...]:
        if not (self.casting and self._unaimed):
            return ()
        return *self.first, replace(self.casting, target=None if self.spell.is_centred else self.actor.id)

    def _go_button(self, label: str) -> Widget | None:
        if not (commands := self.ready()):
            return None
        go, why = partial(self.controls.propose, *commands), self.controls.refusal(commands)
        return Button(label, go, kind="primary", px=13, hotkey="enter", disabled=why, key="confirm")

    def _advice(self) -> str:
        if self._unaimed:
            return ""
        return _ADVICE.get(
            self.spell.shape, "Choose a friend." if self.spell.is_friendly else "Choose an enemy."
        )

    def panel(self) -> Widget:
        if self.casting:
            return self._options(self.casting)
        return strip(Row([Text("Choose a spell.", grow=1), self.cancel_button()]), theme.REACTION)

    def choices(self) -> Widget | None:
        if isinstance(self.casting, Use | UsePower):
            return None
        chosen = self.casting.spell if self.casting else None
        return spellbook.picker(self.actor, chosen, lambda id: self._choose(Cast(id), ()))

    def _options(self, casting: spells.Magic) -> Widget:
        cast_spell, spell = spells.cast_spell_of(self.caster, casting), self.spell
        if isinstance(casting, Cast) and not spells.has_hand_for(self.caster, spell):
            return self._ways_out(casting)
        before = "".join(f"{plain(imperative(self.state, self.actor, it))}, then " for it in self.first)
        title = strong(f"{before.capitalize()}{spell.name}", theme.GOLD)
        top = [
            self._go_button("Use it" if isinstance(casting, UsePower) else "Cast it"),
            Text([title, f"  {self._summary(cast_spell)} {self._advice()}"], grow=1),
            self._depth(casting) if isinstance(casting, Cast) else None,
            self.cancel_button(),
        ]
        if isinstance(casting, UsePower):
            return strip(
                Column(
                    [spellbook.effect_note(cast_spell) if self._unaimed else None, Row(top, gap=14)], gap=2
                ),
                theme.REACTION,
            )
        wounds = [part for part in PARTS if any(part in it.wounded for it in self.targets())]
        label, parts = ("Wound", PARTS) if spell.wounds else ("Close first", wounds)
        picker = part_picker(casting.part, lambda part: self._set(part=part), title=label, parts=parts)
        rows = [
            Row(top, gap=14),
            spellbook.price(cast_spell),
            spellbook.both_ways(self.ways, casting.defensive, lambda on: self._set(defensive=on))
            if self.ways
            else None,
            picker if spell.wounds or (spell.healing and len(wounds) > 1) else None,
        ]
        return strip(Column(rows, gap=6), theme.REACTION)

    def _set(self, **choices: object) -> None:
        assert self.casting
        self.change(casting=replace(self.casting, **choices))  # type: ignore[arg-type]

    def _depth(self, casting: Cast) -> Widget:
        deeper = replace(casting, depth=True)
        why = objection(spells.check_means, self.caster, deeper)
        cast_spell = spells.cast_spell_of(self.caster, deeper)
        label = (
            "Depthcast"
            if why
            else f"Depthcast: {cast_spell.damage or cast_spell.healing}, for {cast_spell.strain} Weavestrain"
        )
        return Checkbox(label, casting.depth, lambda on: self._set(depth=on), disabled=why, key="depth")

    def _ways_out(self, casting: Cast) -> Widget:
        buttons = []
        for item in self.actor.hands:
            for command, label in (
                (Stow(item.id), "Stow the {} (move action)"),
                (Drop(item.id), "Drop the {} (free)"),
            ):
                with suppress(Refusal):
                    after = rehearse(self.state, [command])[0]
                    spells.check_means(after.active, casting)
                    if not legal.untimely(after, after.active, "cast"):
                        choose = partial(self._choose, casting, [command])
                        buttons.append(
                            Button(
                                label.format(item.name.lower()), choose, px=14, key=f"{command.do} {item.id}"
                            )
                        )
        words = Text(
            [Glyph("ui/warning", theme.PROVOCATION), f" {self.spell.name} needs a free hand. First:"]
        )
        return strip(Wrap([words, *buttons, self.cancel_button()]), theme.PROVOCATION)
