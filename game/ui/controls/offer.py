"""What a click would do, and how the board shows it beforehand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from game.content.descriptions import signed
from game.engine.checks import Refusal
from game.engine.commands import Close, Command, Open, Step
from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.queries.previews import Preview
from game.engine.queries.rehearsal import Exposure
from game.engine.rules import movement, odds, threat
from game.engine.rules.strike import COVER, FLANKING, Strike
from game.engine.state import State
from game.ui.art import theme
from game.ui.board.overlay.marks import (
    Bracket,
    Callout,
    CalloutLine,
    Flank,
    Focus,
    Overlay,
    ProvokedMark,
    Route,
    Sight,
    Space,
    Tag,
    door_overlay,
)
from game.ui.controls import aftermath
from game.ui.widgets import Widget, strong
from game.ui.words.phrasing import PROVOCATIONS, percent
from game.ui.words.traits import added_words, rider_words


@dataclass(frozen=True)
class Offer:
    commands: tuple[Command, ...] = ()
    exposures: tuple[Exposure, ...] = ()
    overlay: Overlay = field(default_factory=Overlay)
    card: Widget | None = None
    refusal: Refusal | None = None
    tried: tuple[Command, ...] = ()
    """What was refused, where nothing but what is asked for is planned."""

    @classmethod
    def of(cls, state: State, plan: Preview, card: Widget | None, *more: Overlay) -> "Offer":
        return cls(plan.commands, plan.exposures, combined(plan_overlay(state, plan), *more), card)


def combined(*overlays: Overlay) -> Overlay:
    """All of them at once. Of two routes, the later is shown."""
    merged = dict(vars(overlays[0]))
    for overlay in overlays[1:]:
        for name, new in vars(overlay).items():
            if isinstance(new, tuple):
                merged[name] += new
            elif new:
                merged[name] = merged[name] | new if merged[name] and isinstance(new, frozenset) else new
    return Overlay(**merged)


def threatened_by(state: State, creatures: Iterable[Creature]) -> frozenset[Square]:
    return state.grid.walkable.intersection(
        at for it in creatures for at in threat.threatened_squares(state, it)
    )


def plan_overlay(state: State, plan: Preview) -> Overlay:
    actor, path = state.active, plan.path
    parts = [exposure_overlay(state, actor, plan.exposures)]
    if path:
        opened = state.with_doors_open()
        costs = tuple(movement.path_cost(opened, actor, path[:end]) for end in range(1, len(path) + 1))
        stepping = any(isinstance(command, Step) for command in plan.commands)
        parts.append(Overlay(route=Route(actor.id, path, () if stepping else costs)))
    parts += [door_overlay(it.door, it.beyond) for it in plan.commands if isinstance(it, Open | Close)]
    parts.append(aftermath.hazard_overlay(actor, plan.hazards))
    # The longest push passes all that a shorter one does.
    parts += [aftermath.push_overlay(state, push) for push in plan.pushes[-1:]]
    if plan.strike:
        parts.append(strike_overlay(plan.strike))
    return combined(*parts)


def strike_overlay(blow: Strike) -> Overlay:
    attacker, target = Space.of(blow.attacker), Space.of(blow.target)
    parts = [
        Overlay(
            brackets=(Bracket(target, Focus.TARGET),),
            sights=(Sight(attacker, target),) if blow.ranged else (),
            tags=(Tag(target, f"{percent(odds.odds(blow).hit)} hit", theme.SUCCESS),),
        )
    ]
    if ally := blow.flanker:
        tag = Tag(target, f"Flanking with {ally.name} {signed(FLANKING.value)}")
        parts.append(Overlay(flanks=(Flank(attacker, target, Space.of(ally)),), tags=(tag,)))
    if blow.cover:
        parts.append(
            Overlay(tags=(Tag(blow.cover, f"In the way: {signed(COVER.value)} cover", theme.PROVOCATION),))
        )
    return combined(*parts)


def exposure_overlay(state: State, actor: Creature, exposures: Sequence[Exposure]) -> Overlay:
    marks, callouts = [], []
    for at, together in groupby(exposures, lambda exposure: exposure.at):
        group, place = list(together), Space(at, actor.span)
        enemies = [state.creatures[exposure.enemy] for exposure in group]
        lines: list[CalloutLine] = []
        for exposure, enemy in zip(group, enemies, strict=True):
            name = strong(enemy.name, theme.team_colour(enemy.team))
            chance = strong(f"{percent(exposure.odds.hit)} hit")
            lines.append((name, f" {signed(exposure.bonus)} vs AC {exposure.ac}: ", chance))
            lines += [(strong(added_words(it), theme.GOLD),) for it in exposure.added_dice]
            lines += [(rider_words(it),) for it in exposure.odds.riders]
            lines += [(strong("Any damage ends the move here", theme.PROVOCATION),)] if exposure.halts else []
        marks.append(ProvokedMark(place, tuple(map(Space.of, enemies))))
        moving = group[0].provocation == "moving"
        title = (
            "Leaving here provokes"
            if moving
            else f"Provokes as {actor.name} {PROVOCATIONS[group[0].provocation]}"
        )
        callouts.append(Callout(place, title, tuple(lines)))
    return Overlay(provoked=tuple(marks), callouts=tuple(callouts))
