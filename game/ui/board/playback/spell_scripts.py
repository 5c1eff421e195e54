"""How a spell is acted out. A ray is an attack roll, and is acted out as one."""

from pygame import Vector2

from game.engine import events
from game.ui.art import sound, theme
from game.ui.board.animation import magic, motions
from game.ui.board.overlay.lines import feet, middle
from game.ui.board.overlay.marks import Space
from game.ui.board.pieces.pieces import chest
from game.ui.board.playback.context import LAND, Scene, Script


def begun(event: events.SpellBegun, scene: Scene) -> Script:
    yield from scene.watch(event.who)
    yield LAND
    look = magic.LOOKS[event.spell.look]
    scene.say(event.who, event.spell.name, theme.mix(look.colour, theme.WHITE, 0.35))
    scene.stage.show(380, magic.gather(chest(scene[event.who]), look))
    yield 340


def released(event: events.SpellReleased, scene: Scene) -> Script:
    stage, spell, look = scene.stage, event.spell, magic.LOOKS[event.spell.look]
    start, target = chest(scene[event.who]), scene[event.target or event.who]
    area = [middle(square) for square in event.squares]
    end = (
        middle(event.centre) if event.centre else sum(area, Vector2()) / len(area) if area else chest(target)
    )
    scene.camera.show((scene[event.who].at, *event.squares, event.centre or target.at))
    scene.face(event.who, end)
    if spell.shape == "ray":
        return
    sound.play("spell")
    heading, flight = motions.towards(start, end), min(480, 220 + 24 * start.distance_to(end))
    stage.move(event.who, 260, motions.sway(heading * 0.12, -8))
    if spell.shape == "cone":
        stage.show(850, magic.blast(start + heading * 0.35, area, look))
        yield 480
    elif spell.shape == "burst":
        stage.show(flight, magic.dart(start, end, look, 0.7, 1.9))
        yield flight
        sound.play("crit")
        stage.show(420, magic.shock(end, spell.radius + 0.8, look))
        stage.show(850, magic.blast(end, area, look))
        yield 480
    else:
        if spell.shape == "seen":
            volley = (0.6, -0.45, 0.1) if spell.damage and not spell.save else (0.3,)
            for index, bow in enumerate(volley):
                stage.show(flight, magic.dart(start, end, look, bow, 1.15), delay=60 * index)
            yield flight
        stage.show(750, magic.aura(feet(Space.of(target)), target.span, look))
        yield 380 if spell.is_friendly else 120
