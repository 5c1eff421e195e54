"""How a spell, a power or a trait is acted out. A ray is an attack roll, and is acted out as one."""

from pygame import Vector2

from game.engine import events
from game.engine.commands import UsePower
from game.engine.rules import areas, powers
from game.engine.traits import Look
from game.ui.art import sound, theme
from game.ui.board.animation import effects, magic, motions
from game.ui.board.overlay.lines import centre_of, feet, middle
from game.ui.board.overlay.marks import Space
from game.ui.board.pieces.pieces import chest, crown
from game.ui.board.playback.context import LAND, Script, ScriptContext
from game.ui.words.traits import landing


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
    if not trait.sets_off:
        yield from _pressed_on(event, context)
        return
    style = magic.STYLES[trait.sets_off[0].payload.look]
    context.say(event.who, trait.name, theme.mix(style.colour, theme.WHITE, 0.35), trait.icon, 16)
    context.animator.show(500, magic.aura(feet(Space.of(target)), target.span, style))
    yield 300


def _pressed_on(event: events.TraitActed, context: ScriptContext) -> Script:
    """A blow halts its target, or carries on into the next."""
    start, end = chest(context[event.who]), chest(context[event.target])
    heading = motions.towards(start, end)
    context.say(event.who, event.trait.name, theme.GOLD, event.trait.icon)
    if "halt-movers" in event.trait.allows:
        sound.play("block")
        context.animator.move(event.target, 300, motions.sway(heading * 0.2, 16))
    else:
        sound.play("miss")
        context.face(event.who, end)
        for index, turn in enumerate((-120, -60, 0)):
            way = heading.rotate(turn)
            context.animator.show(170, effects.slash(start + way * 0.8, way), delay=80 * index)
    yield 360


def trait_spread(event: events.TraitSpread, context: ScriptContext) -> Script:
    trait, at = event.trait, chest(context[event.who])
    clause = next(it for it in trait.sets_off if it.shape != "self")
    look = magic.STYLES[clause.payload.look]
    yield from context.watch(event.who)
    yield LAND
    falls = not (event.squares or context[event.who].conscious)
    context.say(event.who, f"{trait.name} falls" if falls else trait.name, theme.PROVOCATION, trait.icon, 21)
    sound.play("boom" if event.squares else "defeat" if falls else "spell")
    context.animator.show(650, magic.shock(at, (clause.range or 5) + 0.8, look))
    context.animator.show(850, magic.blast(at, [middle(square) for square in event.squares], look))
    yield 560


def wound_up(event: events.WoundUp, context: ScriptContext) -> Script:
    context.camera.show(event.squares)
    if event.squares:
        context.face(event.who, centre_of(event.squares))
    yield LAND
    sound.play("wind-up")
    context.animator.move(event.who, 700, motions.sway(Vector2(0, -0.12), 18))
    context.animator.move(event.who, 700, motions.shake(0.04))
    context.say(event.who, "Winds up!", theme.ENEMY, "ui/warning", 23)
    yield 700


def called_off(event: events.CalledOff, context: ScriptContext) -> Script:
    yield LAND
    sound.play("fizzle")
    context.animator.show(300, effects.impact(crown(context[event.who]), theme.FAINT))
    context.say(event.who, f"{event.trait.name} called off", theme.SUCCESS, "ui/no")
    yield 400


def _landed(event: events.SpellReleased, heading: Vector2, context: ScriptContext) -> Script:
    """The marked squares stay until the blow comes down on them."""
    animator, look = context.animator, magic.STYLES[event.spell.look]
    context.say(event.who, f"{event.spell.name}!", theme.ENEMY, px=23)
    animator.move(event.who, 700, motions.lunge(heading * 1.4))
    yield 350
    yield LAND
    sound.play("boom")
    for square in event.squares:
        animator.show(320, effects.impact(middle(square), look.bright, 1.2))
    animator.show(850, magic.blast(chest(context[event.who]), [middle(it) for it in event.squares], look))
    yield 480


def released(event: events.SpellReleased, context: ScriptContext) -> Script:
    animator, spell, look = context.animator, event.spell, magic.STYLES[event.spell.look]
    start, target = chest(context[event.who]), context[event.target or event.who]
    area = [middle(square) for square in event.squares]
    end = middle(event.centre) if event.centre else centre_of(event.squares) if area else chest(target)
    context.camera.show((context[event.who].at, *event.squares, event.centre or target.at))
    context.face(event.who, end)
    if spell.is_attack:
        return
    if landing(context[event.who], spell):
        yield from _landed(event, motions.towards(start, end), context)
        return
    sound.play("spell")
    heading, flight = motions.towards(start, end), min(480, 220 + 24 * start.distance_to(end))
    animator.move(event.who, 260, motions.sway(heading * 0.12, -8))
    if spell.shape == "cone":
        animator.show(850, magic.blast(start + heading * 0.35, area, look))
        yield 480
    elif spell.shape == "line":
        far = max(area, key=start.distance_to, default=start + heading)
        for delay in (0, 110):
            animator.show(560, magic.beam(start, far - Vector2(0, 0.2), look), delay)
        for point in area:
            animator.show(600, magic.blast(point, [point], look), 14 * start.distance_to(point))
        yield 480
    elif spell.is_centred:
        animator.show(650, magic.shock(middle(Space.of(context[event.who])), spell.range + 0.5, look))
        for it in areas.reached_from(context.after, context[event.who], spell.shape, spell.range):
            animator.show(750, magic.aura(feet(Space.of(it)), it.span, look), 120)
        yield 520
    elif spell.shape == "burst":
        animator.show(flight, magic.dart(start, end, look, 0.7, 1.9))
        yield flight
        sound.play("crit" if spell.damage else "miss")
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


SCRIPTS = begun, released, trait_acted, trait_spread, wound_up, called_off
