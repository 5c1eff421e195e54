"""How each event is acted out. One with no script here just changes the board."""

from functools import singledispatch

from pygame import Vector2

from game.engine import events
from game.engine.commands import Aid, FullDefence, UsePower
from game.ui.art import figures, sound, theme
from game.ui.board.animation import effects, motions
from game.ui.board.animation.floating_text import FloatingText, words
from game.ui.board.overlay.lines import centre_of
from game.ui.board.pieces.pieces import chest, crown
from game.ui.board.playback import attack_scripts, field_scripts, manoeuvre_scripts, spell_scripts
from game.ui.board.playback.context import FLASH_MS, LAND, Script, ScriptContext
from game.ui.words.phrasing import capitalised
from game.ui.words.traits import trait_colour

_HOP_MS = 120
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
    if context[event.who].waiting:
        return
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
    if event.gait in ("pushed", "traded"):
        yield from manoeuvre_scripts.moved(event, context)
        return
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
def _checked(event: events.Checked, context: ScriptContext) -> Script:
    if event.purpose in ("shove", "trip", "escape"):
        yield from manoeuvre_scripts.checked(event, context)
        return
    rolling = context.roll(event.who, event.roll)
    # Everyone in an area saves in turn, so their dice overlap in time.
    yield from (100 for _ in rolling) if event.purpose == "save" else rolling
    yield LAND
    success, failure = _CHECKED[event.purpose]
    if wording := success if event.roll.success else failure:
        context.say(event.who, wording, theme.SUCCESS if event.roll.success else theme.SECONDARY, px=16)
    yield 60 if event.purpose == "save" else 220


@script.register
def _healed(event: events.Healed, context: ScriptContext) -> Script:
    yield LAND
    sound.play("heal")
    context.animator.move(event.who, 2 * FLASH_MS, motions.flash(theme.SUCCESS))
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
    if event.how == "thrown":
        ground = context.after.ground
        context.animator.thrown = ground[-1] if ground and ground[-1].item == event.item else None
    elif event.target:
        start, end = chest(context[event.who]), chest(context[event.target])
        context.face(event.who, end)
        context.animator.show(340, effects.tossed(start, end, figures.picture_of(event.item), 0))
        yield 340
        sound.play("step")
        context.say(event.target, f"Gets the {event.item.name.lower()}", icon="commands/give", px=15)
        yield 200
    elif context[event.who].conscious:
        context.animator.move(
            event.who, 220, motions.sway(Vector2(0, 0.06), -18 if event.how == "picked-up" else -6)
        )
        context.say(event.who, f"{event.item.name} {event.how.replace('-', ' ')}", px=15)
        yield 220


for _family in (attack_scripts, field_scripts, manoeuvre_scripts, spell_scripts):
    for _script in _family.SCRIPTS:
        script.register(_script)


@script.register
def _held(event: events.Held, context: ScriptContext) -> Script:
    yield LAND
    goal = event.objective
    wording = f"Held {goal.held} of {goal.rounds}" if goal.held else "Hold broken"
    context.camera.show(goal.squares)
    centre = centre_of(goal.squares)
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
