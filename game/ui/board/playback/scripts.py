"""How each event is acted out. One with no script here just changes the board."""

from functools import partial, singledispatch

from pygame import Vector2

from game.engine import events
from game.engine.commands import Aid, FullDefence, UsePower
from game.engine.rules.rulings import is_modifier
from game.ui.art import figures, sound, theme
from game.ui.board.animation import effects, motions
from game.ui.board.animation.floating_text import FloatingText, words
from game.ui.board.overlay.lines import centre_of
from game.ui.board.pieces.pieces import chest, crown
from game.ui.board.playback import (
    attack_scripts,
    field_scripts,
    harm_scripts,
    manoeuvre_scripts,
    ruling_scripts,
    spell_scripts,
)
from game.ui.board.playback.context import FLASH_MS, LAND, Script, ScriptContext
from game.ui.board.playback.pace import STRIDE_MS
from game.ui.words.phrasing import capitalised
from game.ui.words.traits import trait_colour

_HOP_MS, _TUMBLE_MS = 120, 220
_STAGGER_MS = 90
"""Between turns, so that those who walk together are seen to set out in their order."""
_CHECKED = {
    "save": ("Saved", "Save failed"),
    "concentration": ("Keeps the spell", ""),
    "cast-defensively": ("Cast defensively", ""),
    "aid": ("Aids", "No help"),
    "first-aid": ("", "First aid fails"),
    "treat": ("", "Treatment fails"),
    "surgery": ("", "Surgery fails"),
    "asked": ("Succeeds", "Fails"),
}


@singledispatch
def script(event: events.Event, context: ScriptContext) -> Script:
    yield LAND


@script.register
def _turn(event: events.TurnStarted, context: ScriptContext) -> Script:
    animator = context.animator
    yield animator.backlog_ms(event.who)
    yield LAND
    if context[event.who].waiting:
        return
    animator.later(animator.walking_ms, partial(animator.face_enemies, context.after))
    yield from context.watch(event.who)
    if trait := context[event.who].forbidden("actions"):
        context.say(event.who, "Cannot act", theme.PROVOCATION, trait.icon)
        yield 300
    else:
        animator.move(event.who, 200, motions.hop(Vector2()))
        yield _STAGGER_MS


@script.register
def _declared(event: events.Declared, context: ScriptContext) -> Script:
    yield LAND
    if isinstance(event.command, FullDefence):
        context.remark(event.who, "Full defence", theme.SUCCESS, "commands/full-defence")
    elif isinstance(event.command, UsePower):
        yield from spell_scripts.power_begun(event.who, event.command, context)
    elif isinstance(event.command, Aid):
        context.face(event.who, chest(context[event.command.target]))


@script.register
def _moved(event: events.Moved, context: ScriptContext) -> Script:
    if event.gait in ("pushed", "traded"):
        yield from manoeuvre_scripts.moved(event, context)
        return
    animator, by = context.animator, Vector2(event.to) - event.origin
    ms = STRIDE_MS.get(event.gait, _TUMBLE_MS if event.gait == "roll" else _HOP_MS)

    def set_out() -> None:
        sound.play("step")
        if event.gait not in ("step", "displaced"):
            context.face(event.who, chest(context[event.who]) + by)

    yield LAND
    context.camera.show(context[event.who].squares)
    animator.walk(event.who, ms, motions.hop(by, tumbling=event.gait == "roll"), set_out)
    # The log runs on ahead of a walk, unless the view itself has to follow it square by square.
    if event.gait not in STRIDE_MS or context.camera.moving or animator.reduced_motion:
        yield ms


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
    context.count(event.who, f"+{event.amount}", theme.SUCCESS, 28)
    yield 240


@script.register
def _condition(event: events.ConditionChanged, context: ScriptContext) -> Script:
    yield LAND
    if trait := event.trait:
        colour = trait_colour(trait)
        lost = f"{trait.name} ends" if is_modifier(trait.id) else trait.lost
        begins, ends, icon = trait.name, capitalised(lost), trait.icon
    else:
        begins, ends, colour, icon = harm_scripts.CONDITIONS[event.condition]
    if not context[event.who].conscious:
        # The blow has had its time, and what ends with a fall is no news.
        if event.holds and event.condition != "prone":
            context.say(event.who, begins, colour, icon)
    elif event.holds:
        context.say(event.who, begins, colour, icon)
        yield harm_scripts.FALL_MS if event.condition == "prone" else 200
    elif event.condition == "prone":
        yield harm_scripts.RISE_MS
    elif ends:
        context.remark(event.who, ends, theme.TEXT, icon, 16)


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
        stoop = motions.sway(Vector2(0, 0.06), -18 if event.how == "picked-up" else -6)
        context.animator.queue(event.who, 0, partial(context.animator.move, event.who, 220, stoop))
        context.remark(event.who, f"{event.item.name} {event.how.replace('-', ' ')}", px=15)


for _family in (
    attack_scripts,
    field_scripts,
    harm_scripts,
    manoeuvre_scripts,
    ruling_scripts,
    spell_scripts,
):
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
            yield 280
        case events.Foiled():
            context.say(event.who, "Stopped", theme.SECONDARY, "ui/no")
            yield 280
        case events.Prepared():
            context.remark(event.who, "Prepared", theme.REACTION, "commands/prepare")
        case events.Lapsed():
            context.remark(event.who, "Stops waiting", theme.SECONDARY, "commands/prepare", 16)
        case events.StrainChanged():
            context.remark(
                event.who, f"Weavestrain {event.stacks}", theme.REACTION, "conditions/weavestrain", 16
            )
