"""How each event is acted out. One with no script here just changes the board."""

from functools import singledispatch

from pygame import Vector2

from game.engine import events
from game.engine.commands import Aid, FullDefence, UsePower
from game.engine.gear import Item
from game.engine.spell import Spell
from game.ui.art import sound, theme
from game.ui.board.animation import effects, magic, motions
from game.ui.board.animation.floating_text import FloatingText, words
from game.ui.board.overlay.lines import middle
from game.ui.board.pieces.pieces import chest, crown
from game.ui.board.playback import spell_scripts
from game.ui.board.playback.context import LAND, Script, ScriptContext
from game.ui.words.phrasing import capitalised
from game.ui.words.traits import trait_colour

_HOP_MS, _LUNGE_MS, _FLASH_MS = 120, 160, 80
_DEFENDED = {"block": "Blocked", "dodge": "Dodged", "roll": "Rolled clear", "parry": "Parried"}
_CHECKED = {
    "save": ("Saved", "Save failed"),
    "concentration": ("Keeps the spell", ""),
    "cast-defensively": ("Cast defensively", ""),
    "aid": ("Aids", "No help"),
    "first-aid": ("", "First aid fails"),
    "treat": ("", "Treatment fails"),
    "surgery": ("", "Surgery fails"),
}
_CONDITIONS = {
    "unconscious": ("Down", "Wakes", theme.ENEMY, "conditions/unconscious"),
    "dead": ("Slain", "", theme.ENEMY, "conditions/dead"),
    "stable": ("Stable", "", theme.SUCCESS, "conditions/stable"),
    "prone": ("Prone", "", theme.TEXT, "conditions/prone"),
}


@singledispatch
def script(event: events.Event, context: ScriptContext) -> Script:
    yield LAND


@script.register
def _turn(event: events.TurnStarted, context: ScriptContext) -> Script:
    yield LAND
    context.animator.face_enemies(context.after)
    yield from context.watch(event.who)
    if trait := context[event.who].forbidden("actions"):
        context.say(event.who, "Cannot act", theme.PROVOCATION, trait.icon)
        yield 600
    else:
        context.animator.move(event.who, 200, motions.hop(Vector2()))
        yield 140


@script.register
def _declared(event: events.Declared, context: ScriptContext) -> Script:
    yield LAND
    if isinstance(event.command, FullDefence):
        context.say(event.who, "Full defence", theme.SUCCESS, "commands/full-defence")
        yield 260
    elif isinstance(event.command, UsePower):
        yield from spell_scripts.power_begun(event.who, event.command, context)
    elif isinstance(event.command, Aid):
        context.face(event.who, chest(context[event.command.target]))


@script.register
def _moved(event: events.Moved, context: ScriptContext) -> Script:
    by = Vector2(event.to) - event.origin
    ms = _HOP_MS * {"run": 0.65, "charge": 0.65, "roll": 1.8}.get(event.gait, 1)
    yield LAND
    context.camera.show(context[event.who].squares)
    if event.gait not in ("step", "displaced"):
        context.face(event.who, chest(context[event.who]) + by)
    context.animator.move(event.who, ms, motions.hop(by, tumbling=event.gait == "roll"))
    yield ms
    sound.play("step")


@script.register
def _interrupted(event: events.Provoked | events.Triggered, context: ScriptContext) -> Script:
    yield LAND
    if isinstance(event, events.Triggered) or event.taken:
        other = event.subject if isinstance(event, events.Triggered) else event.target
        yield from context.watch(other or event.who, event.who)
        context.face(event.who, chest(context[other or event.who]))
        context.animator.move(event.who, 220, motions.hop(Vector2()))
        yield 700 if isinstance(event, events.Triggered) else 420


@script.register
def _attack(event: events.AttackRolled, context: ScriptContext) -> Script:
    animator, start, end = context.animator, chest(context[event.who]), chest(context[event.target])
    heading, hit = motions.towards(start, end), event.roll.success
    yield from context.watch(event.who, event.target)
    context.face(event.who, end)
    if context[event.target].can_act:
        context.face(event.target, start)
    yield from context.roll(event.who, event.roll)
    if not hit:
        end += heading * 0.5 + heading.rotate(90) * 0.4
    if isinstance(event.means, Spell):
        sound.play("spell")
        animator.show(480, magic.beam(start + heading * 0.35, end, magic.STYLES[event.means.look]))
        yield 140
    elif event.means.is_ranged:
        sound.play("shot")
        ms = min(420, 90 + 26 * start.distance_to(end))
        animator.move(event.who, 200, motions.sway(heading * -0.08, 6))
        animator.show(ms, effects.missile(start + heading * 0.3, end, _ammunition(event.means)))
        yield ms
    else:
        animator.move(event.who, _LUNGE_MS, motions.lunge(heading))
        animator.show(150, effects.slash(chest(context[event.target]), heading), delay=_LUNGE_MS * 0.3)
        yield _LUNGE_MS / 2
    yield LAND
    if not hit:
        sound.play("miss")
        context.say(event.target, "Miss", theme.SECONDARY)
        yield 320


def _ammunition(item: Item) -> str:
    if item.weapon and item.weapon.loads:
        return "bolt"
    return "arrow" if "bow" in item.id + item.picture else "stone"


@script.register
def _confirmed(event: events.Confirmed, context: ScriptContext) -> Script:
    yield from context.roll(event.who, event.roll)
    yield LAND
    if event.roll.success:
        context.say(event.target, "Critical!", theme.PROVOCATION, "conditions/critical", 23)


@script.register
def _defended(event: events.Defended, context: ScriptContext) -> Script:
    at = chest(context[event.who])
    heading, icon = motions.towards(at, chest(context[event.attacker])), f"defences/{event.defence}"
    yield from context.roll(event.who, event.roll)
    yield LAND
    if not event.roll.success:
        context.say(event.who, f"{event.defence.capitalize()} fails", theme.SECONDARY, icon, 16)
        return
    context.say(event.who, _DEFENDED[event.defence], theme.REACTION, icon)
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


@script.register
def _checked(event: events.Checked, context: ScriptContext) -> Script:
    rolling = context.roll(event.who, event.roll)
    # Everyone in an area saves in turn, so their dice overlap in time.
    yield from (100 for _ in rolling) if event.purpose == "save" else rolling
    yield LAND
    success, failure = _CHECKED[event.purpose]
    if wording := success if event.roll.success else failure:
        context.say(event.who, wording, theme.SUCCESS if event.roll.success else theme.SECONDARY, px=16)
    yield 60 if event.purpose == "save" else 220


@script.register
def _damaged(event: events.Damaged, context: ScriptContext) -> Script:
    yield LAND
    context.camera.show(context[event.who].squares)
    if not event.amount:
        context.say(event.who, "No damage", theme.SECONDARY, px=16)
    else:
        at, force = chest(context[event.who]), 1.5 if event.critical else 1
        away = motions.towards(chest(context[event.by]), at)
        sound.play("crit" if event.critical else "blow")
        context.animator.move(event.who, _FLASH_MS, motions.flash(theme.WHITE))
        context.animator.move(event.who, 240, motions.sway(away * 0.13 * force, 10 * force))
        context.animator.show(220, effects.impact(at - away * 0.18, theme.DAMAGE, 0.8 * force))
        context.say(event.who, f"−{event.amount}", theme.ENEMY, px=38 if event.critical else 30)
    yield 380 if event.critical else 260


@script.register
def _healed(event: events.Healed, context: ScriptContext) -> Script:
    yield LAND
    sound.play("heal")
    context.animator.move(event.who, 2 * _FLASH_MS, motions.flash(theme.SUCCESS))
    context.say(event.who, f"+{event.amount}", theme.SUCCESS, px=30)
    yield 320


@script.register
def _bled(event: events.Bled, context: ScriptContext) -> Script:
    yield LAND
    if not event.stable:
        context.say(event.who, "−1", theme.ENEMY, "conditions/bleeding")
        yield 200


@script.register
def _condition(event: events.ConditionChanged, context: ScriptContext) -> Script:
    yield LAND
    if trait := event.trait:
        colour = trait_colour(trait)
        begins, ends, icon = trait.name, capitalised(trait.lost), trait.icon
    else:
        begins, ends, colour, icon = _CONDITIONS[event.condition]
    if event.condition == "prone" and not context[event.who].conscious:
        return
    if event.holds and event.condition in ("unconscious", "dead", "prone"):
        sound.play("fall")
    if wording := begins if event.holds else ends:
        context.say(event.who, wording, colour if event.holds else theme.TEXT, icon)
    yield 260 if wording or event.condition == "prone" else 0


@script.register
def _part(event: events.PartChanged, context: ScriptContext) -> Script:
    yield LAND
    colour = {"wounded": theme.PROVOCATION, "disabled": theme.ENEMY, "sound": theme.SUCCESS}[event.now]
    now = "mended" if event.now == "sound" else event.now
    context.say(
        event.who, f"{event.part.replace('-', ' ').capitalize()} {now}", colour, f"conditions/{event.part}"
    )
    yield 320


@script.register
def _handled(event: events.Handled, context: ScriptContext) -> Script:
    yield LAND
    if context[event.who].conscious:
        context.animator.move(
            event.who, 220, motions.sway(Vector2(0, 0.06), -18 if event.how == "picked-up" else -6)
        )
        context.say(event.who, f"{event.item.name} {event.how.replace('-', ' ')}", px=15)
        yield 220


script.register(spell_scripts.begun)
script.register(spell_scripts.released)
script.register(spell_scripts.trait_acted)


@script.register
def _held(event: events.Held, context: ScriptContext) -> Script:
    yield LAND
    goal = event.objective
    wording = f"Held {goal.held} of {goal.rounds}" if goal.held else "Hold broken"
    context.camera.show(goal.squares)
    centre = sum(map(middle, goal.squares), Vector2()) / len(goal.squares)
    context.animator.float_text(
        FloatingText(centre, words(wording, theme.team_colour(goal.team), 23, "ui/victory"))
    )
    yield 600


@script.register
def _remark(
    event: events.SpellLost | events.Foiled | events.Prepared | events.Lapsed | events.StrainChanged,
    context: ScriptContext,
) -> Script:
    yield LAND
    if not context[event.who].conscious:
        return
    match event:
        case events.SpellLost():
            context.animator.show(300, effects.impact(crown(context[event.who]), theme.FAINT))
            context.say(event.who, "Spell lost", theme.ENEMY, "ui/no")
        case events.Foiled():
            context.say(event.who, "Stopped", theme.SECONDARY, "ui/no")
        case events.Prepared():
            context.say(event.who, "Prepared", theme.REACTION, "commands/prepare")
        case events.Lapsed():
            context.say(event.who, "Stops waiting", theme.SECONDARY, "commands/prepare", 16)
        case events.StrainChanged():
            context.say(
                event.who, f"Weavestrain {event.stacks}", theme.REACTION, "conditions/weavestrain", 16
            )
    yield 280
