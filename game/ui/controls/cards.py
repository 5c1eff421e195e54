"""The cards that say what a click would do, with the engine's numbers. They take the width that they get."""

from collections.abc import Sequence

from game.content.descriptions import signed
from game.engine.checks import Check, Modifier, Refusal
from game.engine.commands import Move, Step
from game.engine.creature import Creature
from game.engine.grid import square_name
from game.engine.queries.previews import Preview
from game.engine.rules import actions
from game.engine.rules import movement as moving
from game.engine.rules.strike import Strike
from game.engine.state import State
from game.ui.art import theme
from game.ui.controls import aftermath
from game.ui.widgets import (
    Column,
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
from game.ui.words.phrasing import name, number, percent

COST_COLOURS = {
    "standard": theme.SUCCESS,
    "move": theme.MOVEMENT,
    "full-round": theme.GOLD,
    "free": theme.TEXT,
}
_OWN_RULES = ("attack", "checks", "size", "hands", "casting")
"""A modifier from any other rule comes from the situation, so it is named."""
_VERBS = {"open": "open the door"}


def heading(words: str, target: Creature | None = None) -> Widget:
    hp: list[TextPart] = [name(target), f" {number(target.hp)}/{target.sheet.max_hp} HP"] if target else []
    return Row([Text(words, 17, face="title", grow=1), Text(hp, 14, theme.SECONDARY) if hp else None])


def plain(title: str, words: str) -> Widget:
    return card(Column([heading(title), Text(words, 14, theme.SECONDARY)], gap=4))


def refused(refusal: Refusal, advice: str = "") -> Widget:
    words = Text([Glyph("ui/no", theme.PROVOCATION), " ", refusal.reason], 14, theme.PROVOCATION)
    if not advice:
        return card(words, theme.PROVOCATION)
    return card(Column([words, Text(advice, 14, theme.SECONDARY)], gap=3), theme.PROVOCATION)


def movement(state: State, plan: Preview, withdrawal: Preview | None) -> Widget:
    """`withdrawal` goes to the same square, if that can be done."""
    actor, (*first, command) = state.active, plan.commands
    if first:
        return of_plan(
            plan,
            f"{command.do} to {square_name(plan.path[-1])}",
            None,
            aftermath.provoked_fall(state, plan.exposures),
        )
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
    lines: list[Widget] = [Text(line, 15, theme.SECONDARY)]
    if withdrawal is not None and len(withdrawal.exposures) < len(plan.exposures):
        how = "with fewer attacks" if withdrawal.exposures else "unprovoked"
        lines.append(Text(f"Withdraw (D) gets there {how}.", 13, theme.PROVOCATION))
    lines += aftermath.risks(state, plan)
    return card(Column(lines, gap=2), theme.MOVEMENT)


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


def edge_note(check: Check) -> Widget | None:
    if not check.edge:
        return None
    edge, reasons = ("Advantage", check.advantage) if check.edge > 0 else ("Disadvantage", check.disadvantage)
    words = f" {edge}: {', '.join(reason.text for reason in reasons)}"
    return Text([Glyph(f"conditions/{edge.lower()}", theme.PROVOCATION), words], 14, theme.PROVOCATION)


def faces(need: int, threat: int = 21) -> Widget:
    colours = [
        EMPTY if face < need else theme.SUCCESS if face < threat else theme.GOLD for face in range(1, 21)
    ]
    return Segments(colours)


def figure(chance: float, words: str, colour: theme.Colour) -> Widget:
    labels = [Label(percent(chance), 30, colour, "title"), Label(words, 14, theme.SECONDARY)]
    return Column(labels, gap=0, align="centre", grow=1)


def check_rows(roll: Check, dc: int, gain: str) -> list[Widget | None]:
    sum_: list[TextPart] = [strong(signed(roll.bonus)), f" {roll.name} vs ", strong(dc)]
    return [
        Text(f"Fails: {roll.fails.text}." if roll.fails else sum_, 15, theme.SECONDARY),
        edge_note(roll),
        faces(roll.need(dc)),
        Row([figure(roll.chance(dc), "succeeds", theme.SUCCESS), Text(gain, 14, theme.SECONDARY, width=170)]),
    ]


def check(title: str, roll: Check, dc: int, gain: str) -> Widget:
    return card(Column([heading(title), *check_rows(roll, dc, gain)], gap=6), theme.SUCCESS)


def of_plan(plan: Preview, verb: str, target: Creature | None, rows: Sequence[Widget | None]) -> Widget:
    """`verb` and `rows` are about its last command."""
    first = ", ".join(_VERBS.get(it.do, it.do) for it in plan.commands[:-1])
    top = heading((f"{first}, then {verb}" if first else verb).capitalize(), target)
    return card(Column([top, *aftermath.hazard_lines(plan.hazards), *rows], gap=6))
