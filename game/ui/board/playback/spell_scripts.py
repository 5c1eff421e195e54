"""How a spell, a power or a trait is acted out. A ray is an attack roll, and is acted out as one."""

from pygame import Vector2

from game.engine import events
from game.engine.commands import UsePower
from game.engine.rules import powers
from game.engine.traits import Look
from game.ui.art import sound, theme
from game.ui.board.animation import magic, motions
from game.ui.board.overlay.lines import feet, middle
from game.ui.board.overlay.marks import Space
from game.ui.board.pieces.pieces import chest
from game.ui.board.playback.context import LAND, Script, ScriptContext


def begun(event: events.SpellBegun, context: ScriptContext) -> Script:
    yield from context.watch(event.who)
    yield LAND
    yield from _gather(event.who, event.spell.name, event.spell.look, context)


def power_begun(who: str, command: UsePower, context: ScriptContext) -> Script:
    trait, power = powers.power_of(context[who], command.power)
    yield from context.watch(who)
    yield from _gather(who, trait.name, power.payload.look, context, trait.icon)


def _gather(who: str, name: str, look: Look, context: ScriptContext, icon: str = "") -> Script:
    style = magic.STYLES[look]
    context.say(who, name, theme.mix(style.colour, theme.WHITE, 0.35), icon)
    context.animator.show(380, magic.gather(chest(context[who]), style))
    yield 340


def trait_acted(event: events.TraitActed, context: ScriptContext) -> Script:
    trait, target = event.trait, context[event.target]
    yield from context.watch(event.target)
    yield LAND
    style = magic.STYLES[trait.sets_off[0].payload.look]
    context.say(event.who, trait.name, theme.mix(style.colour, theme.WHITE, 0.35), trait.icon, 16)
    context.animator.show(500, magic.aura(feet(Space.of(target)), target.span, style))
    yield 300


def released(event: events.SpellReleased, context: ScriptContext) -> Script:
    animator, spell, look = context.animator, event.spell, magic.STYLES[event.spell.look]
    start, target = chest(context[event.who]), context[event.target or event.who]
    area = [middle(square) for square in event.squares]
    end = (
        middle(event.centre) if event.centre else sum(area, Vector2()) / len(area) if area else chest(target)
    )
    context.camera.show((context[event.who].at, *event.squares, event.centre or target.at))
    context.face(event.who, end)
    if spell.shape == "ray":
        return
    sound.play("spell")
    heading, flight = motions.towards(start, end), min(480, 220 + 24 * start.distance_to(end))
    animator.move(event.who, 260, motions.sway(heading * 0.12, -8))
    if spell.shape == "cone":
        animator.show(850, magic.blast(start + heading * 0.35, area, look))
        yield 480
    elif spell.shape == "burst":
        animator.show(flight, magic.dart(start, end, look, 0.7, 1.9))
        yield flight
        sound.play("crit")
        animator.show(420, magic.shock(end, spell.radius + 0.8, look))
        animator.show(850, magic.blast(end, area, look))
        yield 480
    else:
        if spell.shape == "seen":
            volley = (0.6, -0.45, 0.1) if spell.damage and not spell.save else (0.3,)
            for index, bow in enumerate(volley):
                animator.show(flight, magic.dart(start, end, look, bow, 1.15), delay=60 * index)
            yield flight
        animator.show(750, magic.aura(feet(Space.of(target)), target.span, look))
        yield 380 if spell.is_friendly else 120
