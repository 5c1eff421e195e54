"""How a shove, a trip, an escape, a push and a trade of places are acted out."""

from pygame import Vector2

from game.engine import events
from game.engine.rules import areas, space
from game.ui.art import sound, theme
from game.ui.board.animation import effects, magic, motions
from game.ui.board.overlay.lines import feet
from game.ui.board.overlay.marks import Space
from game.ui.board.pieces.pieces import chest
from game.ui.board.playback.context import FLASH_MS, LAND, LUNGE_MS, Script, ScriptContext

_DUST = magic.STYLES["earth"]


def checked(event: events.Checked, context: ScriptContext) -> Script:
    animator, won, icon = context.animator, event.roll.success, f"commands/{event.purpose}"
    yield from context.watch(event.who, event.target or event.who)
    if event.target is None:
        animator.move(event.who, 480, motions.shake(0.09))
    else:
        context.face(event.who, chest(context[event.target]))
        context.face(event.target, chest(context[event.who]))
    yield from context.roll(event.who, event.roll)
    target = context[event.target or event.who]
    heading = motions.towards(chest(context[event.who]), chest(target))
    struck = feet(Space.of(target)) if event.purpose == "trip" else chest(target) - heading * 0.25
    if event.target:
        animator.move(event.who, 2 * LUNGE_MS, motions.lunge(heading * 1.4))
        if event.purpose == "trip":
            animator.show(220, effects.slash(struck, heading), delay=LUNGE_MS / 2)
        yield LUNGE_MS
    yield LAND
    if won:
        sound.play("shove" if event.target else "snap")
        animator.show(260, effects.impact(struck, theme.TEXT, 0.9))
        context.say(event.who, f"{event.purpose.title()}!", theme.GOLD, icon)
    else:
        sound.play("miss")
        animator.move(target.id, 260, motions.sway(heading * 0.08, 6))
        context.say(target.id, "Stands firm" if event.target else "Still held", theme.SECONDARY, icon, 16)
    yield 60 if won else 320


def _reeling(who: str, by: Vector2, context: ScriptContext) -> float:
    """The tilt that takes its head the way that it is thrown."""
    return 24 if (by.x >= 0) == context.animator.faces_left.get(who, False) else -24


def moved(event: events.Moved, context: ScriptContext) -> Script:
    by, creature = Vector2(event.to) - event.origin, context[event.who]
    yield LAND
    context.camera.show(creature.squares)
    if event.gait == "pushed":
        heels = feet(Space.of(creature))
        after = context.upcoming
        onward = isinstance(after, events.Moved | events.Collided) and after.who == event.who
        ms, tilt = 110 if onward else 260, _reeling(event.who, by, context)
        context.animator.move(event.who, ms, motions.skid(by, tilt, last=not onward))
        context.animator.show(380, effects.dust(heels - by, heels), on_floor=True)
        yield ms
    else:
        context.animator.move(event.who, 380, motions.swerve(by))
        sound.play("step")
        # The first of the two does not wait, so that they go together.
        yield (
            0 if len([it for it in areas.standing_in(context.after, [event.to]) if it.conscious]) > 1 else 380
        )


def pushed(event: events.Pushed, context: ScriptContext) -> Script:
    yield LAND
    context.face(event.who, chest(context[event.by]))
    context.animator.move(event.who, FLASH_MS, motions.flash(theme.WHITE))
    context.say(event.who, "Pushed", theme.TEXT, "commands/shove", 16)


def collided(event: events.Collided, context: ScriptContext) -> Script:
    animator, creature = context.animator, context[event.who]
    by = Vector2(event.place) - creature.at
    yield LAND
    if event.met != "pit":
        animator.move(event.who, 340, motions.recoil(by * 0.4, _reeling(event.who, by, context)))
        yield 60
        animator.move(event.who, FLASH_MS, motions.flash(theme.WHITE))
        for other in space.standing_at(context.after, creature, event.place):
            animator.move(other.id, 300, motions.recoil(by * 0.2, _reeling(other.id, by, context) / 2))
        sound.play("crash")
        edge = chest(creature) + by * creature.span / 2
        animator.show(300, effects.impact(edge, theme.TEXT, 1.3))
        animator.show(520, magic.blast(edge, [edge - by * 0.2], _DUST))
        context.say(event.who, "Slam!", theme.PROVOCATION, px=23)
        yield 300
    elif creature.flies:
        animator.move(event.who, 320, motions.sway(by * 0.4))
        context.say(event.who, "Stays aloft", theme.SECONDARY, px=16)
        yield 320
    else:
        sound.play("fall")
        animator.move(event.who, 800, motions.teeter(by))
        context.say(event.who, "Over the edge!", theme.PROVOCATION, px=23)
        yield 800


SCRIPTS = pushed, collided
