"""How a game master's rulings are acted out. They are brief, since one often follows another."""

from game.engine import rulings
from game.ui.art import sound, theme
from game.ui.board.animation import magic, motions
from game.ui.board.animation.floating_text import FloatingText, words
from game.ui.board.overlay.lines import centre_of, feet
from game.ui.board.overlay.marks import Space
from game.ui.board.playback.context import FLASH_MS, LAND, Script, ScriptContext
from game.ui.words.phrasing import number
from game.ui.words.ruling_lines import ICON

_BEAT_MS = 160


def ruled(event: rulings.Ruled, context: ScriptContext) -> Script:
    ruling, who, animator = event.ruling, event.who, context.animator
    if isinstance(ruling, rulings.SetDoor):
        squares = [ruling.door, ruling.beyond or ruling.door]
        context.camera.show(squares)
        yield LAND
        sound.play("door")
        picture = words("Opens" if ruling.is_open else "Shuts", theme.GOLD, 16, ICON)
        animator.float_text(FloatingText(centre_of(squares) - (0, 0.5), picture))
        yield _BEAT_MS
        return
    assert who
    creature = context[who]
    context.camera.show(creature.squares)
    yield LAND
    match ruling:
        case rulings.SetHp() if change := creature.hp - context.before.creatures[who].hp:
            colour = theme.SUCCESS if change > 0 else theme.ENEMY
            animator.move(who, 2 * FLASH_MS, motions.flash(colour))
            context.count(who, f"{'+' * (change > 0)}{number(change)}", colour, 28)
        case rulings.AddCreature() | rulings.RemoveCreature():
            puff = magic.shock(feet(Space.of(creature)), creature.span, magic.STYLES["light"])
            animator.show(420, puff, on_floor=True)
            animator.face_enemies(context.after)
            context.say(who, "Removed" if creature.conceded else "Joins", theme.GOLD, ICON, 16)
        case rulings.SetInitiative():
            context.say(who, f"Initiative {number(creature.initiative)}", theme.GOLD, ICON, 16)
        case rulings.TakeOver() | rulings.HandBack():
            context.say(who, "Taken over" if creature.taken_by else "Handed back", theme.GOLD, ICON, 16)
        case _:
            # The events that follow show it.
            return
    yield _BEAT_MS


SCRIPTS = (ruled,)
