"""The seat's forms for one creature: what it is like just now, and the modifiers and checks to give it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, get_args

from game.content.descriptions import signed
from game.engine import rulings
from game.engine.checks import objection
from game.engine.creature import Creature
from game.engine.grid import square_name
from game.engine.rules.rulings import MODIFIED, asked_check, is_modifier
from game.engine.rulings import GAME_MASTER, AddModifier, Modified, Ruling, Tested
from game.engine.sheet import PARTS, Part
from game.engine.state import State
from game.engine.traits import Trait
from game.match.typed_modifiers import modifiers_typed
from game.ui.art import theme
from game.ui.controls.creature_forms import field, menu, named, trait_list, wound_menu
from game.ui.hud.trait_rows import rounds_left
from game.ui.screens.battle.seat.desk import Desk
from game.ui.screens.battle.seat.typed import hp_after, whole_number
from game.ui.widgets import (
    Button,
    Checkbox,
    Column,
    Dropdown,
    GridLayout,
    Label,
    Option,
    Row,
    Scroll,
    TextField,
    Widget,
    caption,
)
from game.ui.words.phrasing import counted, number, percent
from game.ui.words.ruling_lines import modifier_words

R = TypeVar("R", bound=Ruling)

HP_FIELD = "hp"
_CONTROL, _LABEL = 228, 66
_LASTING = [Option(0, "Until ended"), *(Option(n, counted(n, "round")) for n in (1, 2, 3, 4, 5, 6, 8, 10))]
_USUAL_DC = "15"


class CreatureForms:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._rounds = 0
        self._on: Modified = "attack"
        self._tested: Tested = "agility"

    def state(self, view: State, it: Creature) -> Widget:
        desk, id = self._desk, it.id
        remove = partial(desk.rule, rulings.RemoveCreature(id))
        title = [
            Label(it.name, 20, theme.team_colour(it.team), "title"),
            Label(f"at {square_name(it.at)}", 14, theme.SECONDARY, grow=1),
            Button("Remove", remove, icon="ui/delete", px=12),
        ]
        held = list(dict.fromkeys(effect.trait for effect in it.effects))
        known = (trait for trait in desk.catalogue.conditions.values() if not trait.on_weapon)
        rule = desk.app.routes.open_rule
        conditions = trait_list(
            "Add a condition", known, held, partial(self._set_condition, id), rule, partial(_note, view, it)
        )
        adding = conditions[len(held) :]
        lasting = Dropdown(_LASTING, self._rounds, partial(setattr, self, "_rounds"), px=13, key="lasting")
        lasting.tip = "How long the next condition lasts."
        prone = Checkbox("Prone", it.prone, lambda on: desk.rule(rulings.SetProne(id, on)))
        rows = [
            self._hp(it),
            self._initiative(it),
            self._player(it),
            caption("Wounds"),
            GridLayout([self._wound(it, part) for part in PARTS], columns=2, gap=6),
            caption("Conditions and modifiers"),
            Row([prone, lasting, Column(adding, grow=1)], gap=5),
            *conditions[: len(held)],
        ]
        return Column([Row(title), Scroll(Column(rows, gap=5), key="seat creature")], gap=5, grow=1)

    def modifier(self, it: Creature) -> Widget:
        def make(typed: str) -> list[AddModifier]:
            return modifiers_typed(it.id, typed, self._on)

        entry, commit, meant = self._entry("modifier", "+2 high ground, 3 rounds", make)
        entry.width = 250
        on = meant[0].on if meant else self._on
        options = [Option(key, f"To {words}") for key, words in MODIFIED.items()]
        return Row(
            [
                Label("Modifier", 14, theme.SECONDARY, width=_LABEL),
                entry,
                Dropdown(options, on, partial(setattr, self, "_on"), px=13, width=140, key="modified"),
                Button("Give it", commit, px=13, width=80),
                Label(modifier_words(*meant), 14, theme.GOLD, grow=1) if meant else None,
            ],
            gap=6,
        )

    def check(self, it: Creature) -> Widget:
        def make(typed: str) -> list[rulings.AskCheck]:
            return [rulings.AskCheck(it.id, self._tested, whole_number(typed.strip() or _USUAL_DC, "the DC"))]

        entry, commit, meant = self._entry("dc", _USUAL_DC, make, keeps=True)
        entry.width, entry.is_short = 110, True
        check, choose = asked_check(it, self._tested), partial(setattr, self, "_tested")
        odds = f"{it.name} has {signed(check.bonus)}"
        if meant:
            odds += f": {percent(check.chance(meant[0].dc))} succeeds"
        return Row(
            [
                Label("Check", 14, theme.SECONDARY, width=_LABEL),
                Dropdown(named(get_args(Tested)), self._tested, choose, px=13, width=250, key="tested"),
                Label("DC", 14, theme.SECONDARY, align="end", width=24),
                entry,
                Button("Ask for it", commit, px=13, width=80),
                Label(odds, 14, theme.SECONDARY, grow=1),
            ],
            gap=6,
        )

    def _entry(
        self, key: str, hint: str, make: Callable[[str], list[R]], *, keeps: bool = False
    ) -> tuple[TextField, Callable[[], None], list[R]]:
        """A field, what commits it, and the rulings that it holds. It is emptied unless it `keeps`."""
        desk = self._desk

        def read() -> list[R]:
            return make(desk.typed.get(key, ""))

        def commit() -> None:
            if all(map(desk.rule, [refused] if (refused := objection(read)) else read())):
                desk.app.top.tree.memory.focus = ""
                if not keeps:
                    desk.typed.pop(key, None)

        change = partial(desk.typed.__setitem__, key)
        entry = TextField(desk.typed.get(key, ""), change, placeholder=hint, on_submit=commit, key=key)
        return entry, commit, [] if objection(read) else read()

    def _hp(self, it: Creature) -> Widget:
        def make(typed: str) -> list[rulings.SetHp]:
            # The board may still be showing the last ruling, which this one must add to.
            return [rulings.SetHp(it.id, hp_after(self._desk.match.state.creatures[it.id], typed))]

        entry, commit, meant = self._entry(HP_FIELD, "12, -7 or +3", make)
        entry.tip = "12 sets the HP, -7 is damage and +3 is healing. For HP below 0, type =-2."
        change = f"{number(it.hp)} → {number(meant[0].hp)}" if meant else ""
        return _number_row(f"HP {number(it.hp)} of {it.max_hp}", entry, change, commit)

    def _initiative(self, it: Creature) -> Widget:
        def make(typed: str) -> list[rulings.SetInitiative]:
            return [rulings.SetInitiative(it.id, whole_number(typed, "an initiative"))]

        entry, commit, meant = self._entry("initiative", "New count", make)
        change = f"{number(it.initiative)} → {number(meant[0].initiative)}" if meant else ""
        return _number_row(f"Initiative {number(it.initiative)}", entry, change, commit)

    def _player(self, it: Creature) -> Widget:
        match = self._desk.match
        person = match.human_of(it.id)
        if person and not it.taken_by:
            return field("Played by", Label(person, 14, face="bold", width=_CONTROL, height=30))

        def hand_to(other: str) -> None:
            if other != person:
                self._desk.rule(rulings.TakeOver(it.id, other) if other else rulings.HandBack(it.id))

        why_not = "Hand it back to the computer first." if person else None
        people = [
            Option(name, name, None if name == person else why_not) for name in (GAME_MASTER, *match.humans)
        ]
        return menu("Played by", [Option("", "The computer"), *people], person, hand_to, _CONTROL)

    def _wound(self, it: Creature, part: Part) -> Widget:
        return wound_menu(it, part, lambda now: self._desk.rule(rulings.SetWound(it.id, part, now)), 86)

    def _set_condition(self, id: str, trait: Trait, holds: bool) -> None:
        self._desk.rule(rulings.SetCondition(id, trait, holds, self._rounds if holds else 0))


def _note(view: State, creature: Creature, trait: Trait) -> str:
    """Such as `+2 to AC, 3 rounds left`."""
    rounds = rounds_left(view, creature, next(it for it in creature.effects if it.trait == trait))
    amount = trait.text.partition(",")[0] if is_modifier(trait.id) else ""
    return ", ".join(filter(None, (amount, f"{counted(rounds, 'round')} left" if rounds else "")))


def _number_row(label: str, entry: TextField, change: str, commit: Callable[[], None]) -> Widget:
    """The button spells out the `change`, so that a sign cannot be misread."""
    entry.grow, entry.longest = 1, 12
    button = Button(change or "Set", commit, selected=bool(change), px=13, width=104, key=f"set {entry.key}")
    return field(label, Row([entry, button], gap=4, width=_CONTROL))
