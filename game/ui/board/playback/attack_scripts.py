"""How an attack and a defence are acted out."""

from pygame import Vector2

from game.engine import events
from game.engine.gear import Item
from game.engine.spell import Spell
from game.ui.art import figures, sound, theme
from game.ui.board.animation import effects, magic, motions
from game.ui.board.pieces.pieces import chest
from game.ui.board.playback.context import LAND, LUNGE_MS, Script, ScriptContext

_DEFENDED = {"block": "Blocked", "dodge": "Dodged", "roll": "Rolled clear", "parry": "Parried"}


def attacked(event: events.AttackRolled, context: ScriptContext) -> Script:
    animator, start, end = context.animator, chest(context[event.who]), chest(context[event.target])
    heading, hit = motions.towards(start, end), event.roll.success
    yield from context.watch(event.who, event.target)
    context.face(event.who, end)
    if context[event.target].can_act:
        context.face(event.target, start)
    yield from context.roll(event.who, event.roll)
    if not hit:
        end += heading * 0.5 + heading.rotate(90) * 0.4
    if isinstance(event.means, Spell) and event.means.shape == "melee":
        sound.play("spell")
        animator.move(event.who, 2 * LUNGE_MS, motions.lunge(heading))
        yield LUNGE_MS
        animator.show(300, magic.beam(start + heading * 0.4, end, magic.STYLES[event.means.look]))
        animator.show(360, magic.shock(end, 0.8, magic.STYLES[event.means.look]))
    elif isinstance(event.means, Spell):
        sound.play("spell")
        animator.show(480, magic.beam(start + heading * 0.35, end, magic.STYLES[event.means.look]))
        yield 140
    elif event.means.is_thrown:
        sound.play("miss")
        ms = min(520, 200 + 40 * start.distance_to(end))
        animator.move(event.who, LUNGE_MS, motions.lunge(heading))
        animator.show(ms, effects.tossed(start, end, figures.picture_of(event.means), 2))
        yield ms
        animator.thrown = None
    elif event.means.is_ranged:
        sound.play("shot")
        ms = min(420, 90 + 26 * start.distance_to(end))
        animator.move(event.who, 200, motions.sway(heading * -0.08, 6))
        animator.show(ms, effects.missile(start + heading * 0.3, end, _ammunition(event.means)))
        yield ms
    else:
        animator.move(event.who, LUNGE_MS, motions.lunge(heading))
        animator.show(150, effects.slash(chest(context[event.target]), heading), delay=LUNGE_MS * 0.3)
        yield LUNGE_MS / 2
    yield LAND
    if not hit:
        sound.play("miss")
        context.say(event.target, "Miss", theme.SECONDARY)
        yield 240


def _ammunition(item: Item) -> str:
    if item.weapon and item.weapon.loads:
        return "bolt"
    return "arrow" if "bow" in item.id + item.picture else "stone"


def confirmed(event: events.Confirmed, context: ScriptContext) -> Script:
    yield from context.roll(event.who, event.roll)
    yield LAND
    if event.roll.success:
        context.say(event.target, "Critical!", theme.GOLD, "conditions/critical", 23)
        yield 160


def defended(event: events.Defended, context: ScriptContext) -> Script:
    at = chest(context[event.who])
    heading, icon = motions.towards(at, chest(context[event.attacker])), f"defences/{event.defence}"
    if event.protects:
        # The guard leaps in front of its ally, and the blow lands on its shield there.
        ward = chest(context[event.protects])
        heading = motions.towards(ward, chest(context[event.attacker]))
        context.face(event.who, chest(context[event.attacker]))
        context.animator.move(event.who, 760, motions.sally(ward + heading * 0.35 - at + Vector2(0, 0.15)))
        at = ward
    yield from context.roll(event.who, event.roll)
    yield LAND
    if not event.roll.success:
        context.say(event.who, f"{event.defence.capitalize()} fails", theme.SECONDARY, icon, 16)
        return
    wording = "Shielded" if event.protects else _DEFENDED[event.defence]
    context.say(event.protects or event.who, wording, theme.REACTION, icon)
    if event.defence in ("block", "parry"):
        sound.play("block")
        context.animator.move(
            event.who, 240, motions.sway(heading * 0.14, 8 if event.defence == "block" else -14)
        )
        context.animator.show(240, effects.impact(at + heading * 0.4, theme.REACTION, 0.7))
    else:
        sound.play("miss")
        if event.defence == "dodge":
            context.animator.move(event.who, 300, motions.sway(heading * -0.2 + heading.rotate(90) * 0.2, 20))
    yield 120 if event.defence == "roll" else 320


SCRIPTS = attacked, confirmed, defended
