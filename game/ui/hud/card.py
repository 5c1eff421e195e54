"""The active creature's card: who it is, and what it has left to spend."""

from collections.abc import Callable
from functools import partial

from game.content.descriptions import signed
from game.engine.checks import total
from game.engine.creature import Creature
from game.engine.gear import UNARMED
from game.engine.queries.legal import untimely
from game.engine.rules import defence, strike
from game.engine.state import State
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.hud.portrait import Portrait
from game.ui.widgets import (
    Anchor,
    Bar,
    Clickable,
    Column,
    Divider,
    Icon,
    Label,
    Panel,
    Row,
    Spacer,
    Stack,
    Widget,
    plates,
)
from game.ui.words.phrasing import number
from game.ui.words.traits import trait_colour, trait_tip

WIDTH, HEIGHT = 388, 138
_MOST_BADGES = 4


def health(creature: Creature, px: float = 17) -> Widget:
    most = creature.sheet.max_hp
    bar = Bar(creature.hp, most, theme.team_colour(creature.team), grow=1)
    return Row([bar, Label(f"{number(creature.hp)} / {most}", px, face="bold")], gap=12)


def creature_card(
    state: State, creature: Creature, player: str = "", open_rule: Callable[[str], object] | None = None
) -> Widget:
    """`player` names who has the mouse, in place of the creature's role."""
    colour = theme.team_colour(creature.team)
    if player:
        role: Widget = Row(
            [Spacer(), Icon("ui/player", 15, colour), Label(player, 15, colour, "bold")], gap=4, grow=1
        )
    else:
        role = Label(creature.sheet.role, 14, theme.SECONDARY, align="end", grow=1)
    rows = [
        Row([Label(creature.name, 22, face="title"), role], gap=8),
        health(creature),
        _figures(creature),
        Divider(),
        _pips(state, creature),
    ]
    badges = Anchor(_badges(creature, open_rule), "start", "end", 2)
    face = Stack([Portrait(creature, width=92, height=114), badges], width=92, height=114)
    content = Row([face, Column(rows, gap=2, grow=1)], gap=13)
    return Panel(content, padding=(12, 6, 14, 6), width=WIDTH, height=HEIGHT, key="card")


def _badges(creature: Creature, open_rule: Callable[[str], object] | None) -> Widget:
    """Its conditions, then its traits. Powers are on the action bar."""
    held = [(trait, effect) for trait, effect in creature.held_traits() if effect or not trait.power]
    badges = [
        Clickable(
            Icon(trait.icon, 17, trait_colour(trait, timed=effect is not None)),
            partial(open_rule, trait.id) if open_rule else None,
            plate=plates.flat(theme.INK, 4),
            padding=2,
            tip=partial(trait_tip, trait, effect.power if effect else None),
            key=f"badge {trait.id}",
        )
        for trait, effect in held[:_MOST_BADGES]
    ]
    return Row(badges, gap=1)


def _figures(creature: Creature) -> Widget:
    weapon = next(iter(creature.weapons), UNARMED)
    bonus = signed(total(strike.attack_bonus(creature, weapon)))
    figures = [
        ("AC", number(total(strike.armour_class(creature)))),
        ("Speed", str(creature.speed)),
        ("Unarmed" if weapon is UNARMED else weapon.name, bonus if weapon.loaded else f"{bonus}, unloaded"),
    ]
    if (block := defence.block_check(creature)) and len(weapon.name) <= 9:
        figures.append(("Block", signed(block.bonus)))
    pairs = [
        Row([Label(label, 13, theme.SECONDARY), Label(value, 13, face="bold")], gap=3)
        for label, value in figures
    ]
    return Row(pairs, gap=9, height=21)


def _pip(label: str, icon: str, colour: Colour, left: int, tip: str, spent_icon: str = "") -> Widget:
    mark = Icon(icon, 19, colour) if left else Icon(spent_icon or f"{icon}-spent", 19, theme.FAINT)
    count = Label(f"×{left}", 13, colour, "bold") if left > 1 else None
    parts = [Row([mark, count], gap=1), Label(label, 12, theme.TEXT if left else theme.FAINT)]
    key = f"{label.lower()} {'left' if left else 'spent'}"
    return Column(
        parts, gap=1, align="centre", padding=(0, 3, 0, 0), key=key, tip=f"{tip}{'' if left else ' Spent.'}"
    )


def _pips(state: State, creature: Creature) -> Widget:
    standard, step = (not untimely(state, creature, do) for do in ("full-defence", "step"))
    # A beast can ready nothing, and one who has stepped cannot move.
    move = any(not untimely(state, creature, do) for do in ("ready", "move"))
    besides_standard = state.turn.actions - 1 if standard else state.turn.actions
    moves = besides_standard if move else 0
    reaction = "One Block, Dodge, Dodge & Roll or Parry, regained when its turn starts."
    chances = "Attacks of opportunity, regained when its turn starts."
    pips = [
        _pip("Standard", "ui/pip-standard", theme.SUCCESS, standard, "An attack, a spell or a second move."),
        _pip("Move", "ui/pip-move", theme.MOVEMENT, moves, "Move, ready, stow, stand, pick up or load."),
        _pip(
            "5-ft step", "ui/pip-step", theme.TEXT, step, "One safe square, in a turn with no other movement."
        ),
        _pip("Reaction", "ui/pip-reaction", theme.REACTION, defence.can_react(creature), reaction),
        _pip(
            "Opportunity",
            "commands/opportunity",
            theme.PROVOCATION,
            creature.opportunities if creature.can_act else 0,
            chances,
            spent_icon="commands/opportunity",
        ),
    ]
    if not state.switches.active_defence:
        del pips[3]
    return Row([part for pip in pips for part in (Spacer(), pip)][1:], gap=0)
