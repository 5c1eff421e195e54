"""How zones, doors, latecomers and alarms are acted out."""

from game.engine import events
from game.ui.art import sound, theme
from game.ui.board.animation import effects, magic, motions
from game.ui.board.animation.floating_text import FloatingText, words
from game.ui.board.overlay.lines import centre_of, feet, middle
from game.ui.board.overlay.marks import Space
from game.ui.board.pieces.features import zone_frames
from game.ui.board.playback.context import LAND, Script, ScriptContext


def zone_changed(event: events.ZoneChanged, context: ScriptContext) -> Script:
    zone, sprung = event.zone, event.how == "sprung"
    yield LAND
    if not event.squares:
        return
    if event.how == "laid":
        sound.play("shove")
    else:
        sound.play("snap" if sprung else "fizzle")
        last_look = effects.fading(event.squares, lambda px: zone_frames(zone, px, sprung=sprung)[0])
        context.animator.show(700, last_look, on_floor=True)
    if event.how == "faded":
        picture = words(f"{zone.name} fades", theme.TEXT, 16, "")
        context.animator.float_text(FloatingText(centre_of(event.squares), picture))
    else:
        yield 320


def zone_acted(event: events.ZoneActed, context: ScriptContext) -> Script:
    creature, style = context[event.who], magic.STYLES[event.zone.payload.look]
    yield from context.watch(event.who)
    yield LAND
    sound.play("snap" if event.zone.trap else "fizzle")
    context.say(event.who, event.zone.name, theme.mix(style.colour, theme.WHITE, 0.35), "ui/warning", 16)
    context.animator.move(event.who, 360, motions.shake(0.05))
    context.animator.show(500, magic.aura(feet(Space.of(creature)), creature.span, style))
    yield 300


def door_worked(event: events.DoorWorked, context: ScriptContext) -> Script:
    door = centre_of([event.door, event.beyond or event.door])
    context.face(event.who, door)
    heading = motions.towards(middle(Space.of(context[event.who])), door)
    context.animator.move(event.who, 320, motions.sway(heading * 0.2, -8))
    sound.play("door")
    yield 160
    yield LAND
    wording, icon = ("Opens", "commands/open") if event.is_open else ("Shuts", "commands/close")
    context.animator.float_text(FloatingText(door - (0, 0.5), words(wording, theme.TEXT, 16, icon)))
    yield 260


def announced(event: events.Announced, context: ScriptContext) -> Script:
    yield from context.watch(*event.coming)
    sound.play("horn")
    yield LAND
    for creature in (context[id] for id in event.coming):
        ripple = magic.shock(middle(Space.of(creature)), creature.span, magic.STYLES["earth"])
        context.animator.show(700, ripple, on_floor=True)
    yield 900


def arrived(event: events.Arrived, context: ScriptContext) -> Script:
    creature = context[event.who]
    yield from context.watch(event.who)
    sound.play("horn")
    yield LAND
    context.animator.move(event.who, 260, motions.drop(1.2))
    yield 260
    ground = feet(Space.of(creature))
    context.animator.show(420, magic.shock(ground, creature.span, magic.STYLES["earth"]), on_floor=True)
    context.say(event.who, "Arrives", theme.team_colour(creature.team), px=23)
    yield 420


def roused(event: events.Roused, context: ScriptContext) -> Script:
    yield from context.watch(event.who)
    sound.play("horn")
    yield LAND
    for id in event.who, *event.others:
        context.animator.move(id, 360, motions.shake(0.05))
        context.say(id, "Roused", theme.team_colour(context[id].team), "ui/warning", 18)
    yield 600


def post_left(event: events.PostLeft, context: ScriptContext) -> Script:
    yield LAND
    context.remark(event.who, "Leaves its post", theme.TEXT, px=16)


SCRIPTS = zone_changed, zone_acted, door_worked, announced, arrived, roused, post_left
