"""How damage, a fall and a death are acted out. The harder the blow, the more it shows."""

from pygame import Vector2

from game.engine import events
from game.engine.creature import Creature
from game.ui.art import sound, theme
from game.ui.board.animation import effects, magic, motions
from game.ui.board.overlay.lines import feet
from game.ui.board.overlay.marks import Space
from game.ui.board.pieces.pieces import chest, resting_tilt
from game.ui.board.playback.context import FLASH_MS, LAND, Script, ScriptContext

FALL_MS, RISE_MS = 440, 240
CONDITIONS = {
    "unconscious": ("Down", "Wakes", theme.ENEMY, "conditions/unconscious"),
    "dead": ("Slain", "", theme.ENEMY, "conditions/dead"),
    "stable": ("Stable", "", theme.SUCCESS, "conditions/stable"),
    "prone": ("Prone", "", theme.TEXT, "conditions/prone"),
}
"""The words as each begins and ends, with their colour and icon."""
_FREEZE_MS = 130
_CRUSHING = 0.6
"""The share of its hit points at which a figure recoils as far as it ever does."""


def damaged(event: events.Damaged, context: ScriptContext) -> Script:
    victim, was = context[event.who], context.before.creatures[event.who]
    context.camera.show(victim.squares)
    if event.amount:
        yield from _struck(event, context)
    else:
        yield LAND
        context.say(event.who, "No damage", theme.SECONDARY, px=16)
    colour = theme.PROVOCATION if event.amount > event.roll.total else theme.REACTION
    icons = {trait.id: trait.icon for trait, _ in victim.held_traits()}
    for label, rule in event.changed_by:
        context.say(event.who, label, colour, icons.get(rule, ""), 16)
    if was.alive and not victim.alive:
        _slain(victim, context)
        yield FALL_MS + 120
    else:
        yield FALL_MS if event.felled else 340 if event.critical else 240


def _struck(event: events.Damaged, context: ScriptContext) -> Script:
    animator, victim, was = context.animator, context[event.who], context.before.creatures[event.who]
    at, source = chest(was), chest(context[event.by])
    # Fire underfoot, or poison, comes from no direction.
    away = Vector2(0, 0.4) if event.by == event.who else motions.towards(source, at)
    force = min(1, event.amount / victim.sheet.max_hp / _CRUSHING)
    if was.conscious and event.by != event.who:
        # So that backwards is away from the blow.
        context.face(event.who, source)
    sound.play("crit" if event.critical else "blow")
    if event.critical:
        animator.move(event.who, _FREEZE_MS, motions.flash(theme.WHITE))
        animator.move(event.who, _FREEZE_MS, motions.shake(0.06))
        animator.show(_FREEZE_MS + 220, effects.crossed_cuts(at))
        yield _FREEZE_MS
        animator.show(380, magic.shock(at, victim.span * 0.5 + 0.6, magic.STYLES["light"]))
        force += 0.4
    yield LAND
    colour = theme.GOLD if event.critical else theme.DAMAGE
    animator.move(event.who, FLASH_MS, motions.flash(theme.GOLD if event.critical else theme.WHITE))
    animator.show(220, effects.impact(at - away * 0.18, colour, 0.6 + round(force * 4) / 6))
    # The big are harder to budge, and those who lie on the ground do not reel.
    reach, tilt = (0.1 + 0.3 * force) / victim.span**0.5, 0 if resting_tilt(victim) else 8 + 20 * force
    ms = FALL_MS if event.felled else 220 + 140 * force
    animator.move(event.who, ms, motions.recoil(away * (reach if was.conscious else 0.06), tilt))
    px = 42 if event.critical else 24 + 4 * round(2 * force)
    context.count(event.who, f"−{event.amount}", theme.GOLD if event.critical else theme.ENEMY, px)


def _slain(victim: Creature, context: ScriptContext) -> None:
    ground = feet(Space.of(victim))
    context.animator.move(victim.id, 2 * FLASH_MS, motions.flash(theme.ENEMY))
    context.animator.move(victim.id, FALL_MS * motions.GROUNDED, motions.leap(0.35))
    context.animator.show(900, effects.stain(ground, victim.span), FALL_MS * motions.GROUNDED, on_floor=True)
    context.animator.show(800, effects.departing(chest(victim)), FALL_MS * motions.GROUNDED)


def change_postures(context: ScriptContext) -> None:
    """Figures go down, or get up, whichever event it came with."""
    animator, thud = context.animator, FALL_MS * motions.GROUNDED
    for id, now in context.after.creatures.items():
        turned = resting_tilt(context.before.creatures.get(id, now)) - resting_tilt(now)
        if turned > 0:
            animator.move(id, RISE_MS, motions.rise(turned))
        elif turned:
            ground, across = feet(Space.of(now)), Vector2(0.9 * now.span, 0)
            animator.move(id, FALL_MS, motions.fall(-turned))
            for end in ground - across, ground + across:
                animator.show(380, effects.dust(ground, end), thud, on_floor=True)
            sound.play("fall")


def befell_the_fallen(event: events.Event, context: ScriptContext) -> Script:
    """Their rolls are left to the log. A word tells how it has ended."""
    yield LAND
    match event:
        case events.Bled(who=who, stable=True) | events.ConditionChanged(who, "stable", True):
            context.say(who, "Stable", theme.SUCCESS, "conditions/stable", 16)
        case events.ConditionChanged(who, "unconscious" | "dead" as condition, True):
            begins, _, colour, icon = CONDITIONS[condition]
            context.say(who, begins, colour, icon)


SCRIPTS = (damaged,)
