"""The cards that float beside the pointer, with the engine's numbers."""

from collections.abc import Sequence
from contextlib import suppress

from game.content.descriptions import describe_payload
from game.engine.checks import Check, Modifier, Refusal
from game.engine.commands import Attack, Charge, Move, Step
from game.engine.creature import Creature
from game.engine.grid import square_name
from game.engine.queries.forecasts import Forecast
from game.engine.queries.previews import Preview
from game.engine.questions import Odds, RiderOdds
from game.engine.rules import actions, attacks, defence, odds
from game.engine.rules import movement as moving
from game.engine.rules.strike import Strike
from game.engine.state import State
from game.ui.art import theme
from game.ui.controls import spellbook
from game.ui.widgets import (
    Column,
    Divider,
    Glyph,
    Label,
    Row,
    Segments,
    Text,
    TextPart,
    Widget,
    card,
    strong,
)
from game.ui.widgets.labels import EMPTY
from game.ui.words.phrasing import CHARGED, name, number, percent, signed
from game.ui.words.traits import added_damage, rider_chance

COST_COLOURS = {
    "standard": theme.SUCCESS,
    "move": theme.MOVEMENT,
    "full-round": theme.GOLD,
    "free": theme.TEXT,
}
_WIDTH = 304
_OWN_RULES = ("attack", "checks", "size", "hands", "casting")
"""A modifier from any other rule comes from the situation, so it is named."""
_VERBS = {"step": "step", "move": "move", "stand": "stand", "load": "load", "ready": "ready a weapon"}


def _title(words: str, target: Creature | None = None) -> Widget:
    hp: list[TextPart] = [name(target), f" {number(target.hp)}/{target.sheet.max_hp} HP"] if target else []
    return Row([Label(words, 17, face="title", grow=1), Text(hp, 14, theme.SECONDARY) if hp else None])


def plain(title: str, words: str) -> Widget:
    return card(Column([_title(title), Text(words, 14, theme.SECONDARY)], gap=4), width=_WIDTH)


def refused(refusal: Refusal) -> Widget:
    words = Text([Glyph("ui/no", theme.PROVOCATION), " ", refusal.reason], 14, theme.PROVOCATION)
    return card(words, theme.PROVOCATION, min(_WIDTH, words.size(_WIDTH)[0] + 30))


def movement(state: State, plan: Preview, could_withdraw: bool) -> Widget:
    actor, command = state.active, plan.commands[0]
    if isinstance(command, Step):
        line: list[TextPart] = [Glyph("ui/pip-step"), strong(" 5-foot step"), "  free, provokes nothing"]
    else:
        cost, both = (
            moving.path_cost(state, actor, plan.path),
            actions.actions_needed(state, actor, command) == 2,
        )
        title = "Double move" if both and isinstance(command, Move) else command.do.title()
        pips = [Glyph("ui/pip-move", theme.MOVEMENT)]
        if both:
            pips.insert(0, Glyph("ui/pip-standard", theme.SUCCESS))
        most = (
            actor.speed if isinstance(command, Move) and not both else moving.budget(state, actor, command.do)
        )
        line = [*pips, strong(f" {title}"), f" to {square_name(plan.path[-1])}, {cost} of {most} squares"]
    lines = [Text(line, 15, theme.SECONDARY)]
    if could_withdraw:
        lines.append(Text("Withdraw (D) gets there unprovoked.", 13, theme.PROVOCATION))
    return card(Column(lines, gap=2), theme.MOVEMENT, max(text.size(_WIDTH)[0] for text in lines) + 30)


def _situation(modifiers: Sequence[Modifier]) -> tuple[int, list[TextPart]]:
    """The sum of a creature's own modifiers, and the rest by name."""
    own = sum(it.value for it in modifiers if it.rule in _OWN_RULES)
    named = [it for it in modifiers if it.rule not in _OWN_RULES]
    return own, [
        part for it in named for part in (", ", strong(f"{signed(it.value)} {it.label}", theme.GOLD))
    ]


def sums(blow: Strike) -> list[TextPart]:
    (bonus, helping), (ac, guarding) = _situation(blow.check.modifiers), _situation(blow.armour)
    against: list[TextPart] = [" (", str(ac), *guarding, ")"] if guarding else []
    return [strong(signed(bonus)), " attack", *helping, " vs ", strong(f"AC\xa0{blow.ac}"), *against]


def _edge(check: Check) -> Widget | None:
    if not check.edge:
        return None
    edge, reasons = ("Advantage", check.advantage) if check.edge > 0 else ("Disadvantage", check.disadvantage)
    words = f" {edge}: {', '.join(reason.text for reason in reasons)}"
    return Text([Glyph(f"conditions/{edge.lower()}", theme.PROVOCATION), words], 14, theme.PROVOCATION)


def _faces(need: int, threat: int = 21) -> Widget:
    colours = [
        EMPTY if face < need else theme.SUCCESS if face < threat else theme.GOLD for face in range(1, 21)
    ]
    return Segments(colours)


def _figure(chance: float, words: str, colour: theme.Colour) -> Widget:
    labels = [Label(percent(chance), 30, colour, "title"), Label(words, 14, theme.SECONDARY)]
    return Column(labels, gap=0, align="centre", grow=1)


def _rider(rider: RiderOdds) -> Widget:
    how = Text(f"{rider.trait.name}: {describe_payload(rider.payload)}", 13, theme.SECONDARY)
    return Column([Text(rider_chance(rider), 14), how], gap=0)


def _resists_wounds(blow: Strike) -> Widget | None:
    if blow.part == blow.wounds(critical=False):
        return None
    names = ", ".join(trait.name for trait, _ in blow.target.held_traits() if "aimed-wounds" in trait.waives)
    return Text(f"{names}: only a critical hit wounds it.", 13, theme.PROVOCATION)


def _strike(state: State, blow: Strike, chances: Odds, defended: Odds) -> list[Widget | None]:
    need, target = blow.check.need(blow.ac), blow.target
    figures = [
        _figure(chances.hit, f"hit on {need}+", theme.SUCCESS),
        _figure(chances.critical, "crit", theme.GOLD),
        _figure(chances.drops, "drops it", theme.TEXT) if target.conscious else None,
    ]
    reacts = bool(defence.defences(state, blow))
    reaction = "Has its Reaction" if reacts else "Cannot react" if target.reaction else "Reaction spent"
    pip = (
        Glyph("ui/pip-reaction", theme.REACTION)
        if reacts
        else Glyph("ui/pip-reaction-spent", theme.SECONDARY)
    )
    foot = [
        Text([strong(blow.damage), " damage"], 14, theme.SECONDARY, grow=1),
        Text([pip, f" {reaction}"], 14, theme.SECONDARY) if state.switches.active_defence else None,
    ]
    after: list[TextPart] = [
        "Past its best defence: ",
        strong(percent(defended.hit)),
        " lands, ",
        strong(percent(defended.drops)),
        " drops",
    ]
    return [
        Text(sums(blow), 15, theme.SECONDARY),
        _edge(blow.check),
        _faces(need, blow.threat),
        Row(figures),
        Divider(),
        Row(foot),
        *(Text([*added, " included"], 14, theme.SECONDARY) for added in added_damage(blow)),
        *map(_rider, chances.riders),
        _resists_wounds(blow),
        Text(after, 13, theme.REACTION) if reacts else None,
    ]


def attack(state: State, plan: Preview) -> Widget:
    *first, last = plan.commands
    assert plan.strike and plan.odds and plan.defended and isinstance(last, Attack | Charge)
    verb = "charge" if isinstance(last, Charge) else "shoot" if plan.strike.ranged else "attack"
    title = (", ".join(_VERBS.get(it.do, it.do) for it in first) + ", then " if first else "") + verb
    heading = _title(title.capitalize(), plan.strike.target)
    rows = [heading, *_strike(state, plan.strike, plan.odds, plan.defended)]
    if isinstance(last, Charge):
        rows.append(Text(f"Takes the whole turn, and {CHARGED} until your next.", 13, theme.PROVOCATION))
    if plan.path and (now := _from_here(state, last)):
        words = f"From here: {percent(now.hit)} hit. Right-click yourself to stay put."
        rows.append(Text(words, 13, theme.SECONDARY))
    return card(Column(rows, gap=6), width=max(_WIDTH, min(1.4 * _WIDTH, heading.size(2 * _WIDTH)[0] + 34)))


def _from_here(state: State, last: Attack | Charge) -> Odds | None:
    with suppress(Refusal):
        return odds.odds(attacks.declared_strike(state, state.active, last)) if last.do == "attack" else None
    return None


def check(title: str, roll: Check, dc: int, gain: str) -> Widget:
    sum_: list[TextPart] = [strong(signed(roll.bonus)), f" {roll.name} vs ", strong(dc)]
    rows = [
        _title(title),
        Text(f"Fails: {roll.fails.text}." if roll.fails else sum_, 15, theme.SECONDARY),
        _edge(roll),
        _faces(roll.need(dc)),
        Row(
            [_figure(roll.chance(dc), "succeeds", theme.SUCCESS), Text(gain, 14, theme.SECONDARY, width=170)]
        ),
    ]
    return card(Column(rows, gap=6), theme.SUCCESS, _WIDTH)


def spell(state: State, outlook: Forecast, risk: tuple[str, float] | None = None) -> Widget:
    """`risk` is how it would be cast, with the chance that it gets off."""
    cast_spell, rows = outlook.cast_spell, list[Widget | None]()
    if ray := outlook.ray:
        rows = [
            _title(cast_spell.spell.name, ray.target),
            *_strike(state, ray, odds.odds(ray), odds.defended_odds(state, ray)),
        ]
    else:
        rows = [
            _title(cast_spell.spell.name),
            Text(spellbook.summary(cast_spell), 14, theme.SECONDARY),
            spellbook.effect_note(cast_spell.spell),
            Divider(),
        ]
        for caught in outlook.caught[:8]:
            who = caught.creature
            line: list[TextPart] = [
                name(who),
                f" {number(who.hp)}/{who.sheet.max_hp}",
            ]
            if caught.saves is not None:
                line += [" · saves ", strong(percent(caught.saves))]
            if cast_spell.damage and who.conscious:
                line += [" · falls ", strong(percent(caught.drops))]
            if cast_spell.healing and who.hp == who.sheet.max_hp:
                line += [" · ", strong("has lost no HP", theme.PROVOCATION)]
            if cast_spell.spell.is_area and who.team == state.active.team:
                line.append(strong(" · a friend", theme.ENEMY))
            rows.append(Text(line, 14, theme.SECONDARY))
        if not 0 < len(outlook.caught) <= 8:
            more = len(outlook.caught) - 8
            rows.append(Text(f"And {more} more." if more > 0 else "Nobody is caught.", 14, theme.SECONDARY))
    if risk:
        rows.append(Text([f"Cast {risk[0]}: ", strong(percent(risk[1]))], 14, theme.PROVOCATION))
    return card(Column([*rows, spellbook.price(cast_spell)], gap=5), theme.REACTION, _WIDTH)
