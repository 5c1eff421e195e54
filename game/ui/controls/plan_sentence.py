"""A draft as a sentence of menus, and the options beneath it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.engine.checks import objection
from game.engine.commands import (
    IT,
    MOST_CONDITIONS,
    Attack,
    Cast,
    Command,
    PreparedMove,
    Trigger,
    TriggerEvent,
    Use,
)
from game.engine.creature import Creature
from game.engine.grid import DIRECTIONS, square_name
from game.engine.rules import spells, threat
from game.engine.sheet import PARTS
from game.engine.spell import Spell
from game.engine.state import State
from game.ui.art import theme
from game.ui.controls.plan_draft import Blank, Draft
from game.ui.controls.plan_presets import TO_A_SQUARE, same_action
from game.ui.controls.tools.parts import part_name
from game.ui.widgets import (
    Button,
    Checkbox,
    Clickable,
    Dropdown,
    Label,
    Option,
    Row,
    TextField,
    Widget,
    Wrap,
    stepper,
)
from game.ui.words.phrasing import ACTIONS, EVENTS, SUBJECTS, compass, counted

_PICK = "pick"
"""The option that asks for a square on the board."""
_RANGES: list[Option[Any]] = [
    Option(None, "in my sight"),
    *(Option(n, f"within {n}") for n in (*range(1, 11), 12, 16, 20)),
]
_RARE: tuple[TriggerEvent, ...] = ("clear-area", "called")


def spell_in(actor: Creature, then: Command) -> Spell | None:
    return spells.spell_of(actor, then) if isinstance(then, spells.Magic) else None


def is_help(actor: Creature, then: Command) -> bool:
    spell = spell_in(actor, then)
    return spell.is_friendly if spell else then.do in ("treat", "first-aid", "aid", "give")


class Sentence:
    def __init__(
        self,
        state: State,
        draft: Draft,
        actions: dict[str, Command],
        on_change: Callable[[Draft], object],
        *,
        allow_called: bool,
    ) -> None:
        self._state, self._draft, self._actions, self._set = state, draft, actions, on_change
        self._actor, self._plan, self._allow_called = state.active, draft.plan, allow_called
        self._then = TO_A_SQUARE if draft.picking == "to" else draft.plan.then
        self._spell = spell_in(self._actor, self._then)
        # A longer sentence is set smaller, so that it leaves the board in sight.
        self._px = 16 if draft.plan.or_when else 20

    def words(self) -> Widget:
        """A line breaks only between clauses."""
        clauses = [self._condition(*pair) for pair in enumerate(self._plan.conditions)]
        if len(clauses) < MOST_CONDITIONS:
            another = partial(self._set, self._draft.with_another())
            tip = "Add a condition. Any one of them sets the action off."
            clauses[-1].append(Button("+ or", another, px=13, tip=tip, key="or"))
        clauses[-1].append(self._word(","))
        return Wrap([Row(clause, gap=7) for clause in (*clauses, self._action())], gap=7)

    def _word(self, words: str) -> Widget:
        return Label(words, self._px + 4, face="serif")

    def _chip(
        self,
        key: str,
        options: list[Option[Any]],
        value: object,
        edit: Callable[[Any], Draft],
        colour: theme.Colour,
    ) -> Widget:
        return Dropdown(options, value, lambda it: self._set(edit(it)), colour=colour, px=self._px, key=key)

    def _board_button(self, key: str, label: str, draft: Draft, *, lit: bool) -> Widget:
        tip = "Then click the board."
        return Button(label, partial(self._set, draft), selected=lit, px=self._px - 3, tip=tip, key=key)

    def _people(self, *, myself: bool) -> list[Option[Any]]:
        living = [it for it in self._state.creatures.values() if it.alive]
        named = [Option(it.id, it.name) for it in living if it.id != self._actor.id]
        return [Option(self._actor.id, "myself"), *named] if myself else named

    def _events(self) -> list[Option[Any]]:
        return [
            *(Option((it, None), words) for it, words in EVENTS.items() if it not in (*_RARE, "does")),
            *([Option(("called", None), EVENTS["called"])] if self._allow_called else ()),
            *(Option(("does", action), words) for action, words in ACTIONS.items()),
            Option(("clear-area", None), EVENTS["clear-area"]),
        ]

    def _condition(self, index: int, when: Trigger) -> list[Widget | None]:
        draft, nth = self._draft, f" {index + 1}" if index else ""

        def edit(name: str) -> Callable[[Any], Draft]:
            return lambda value: draft.with_when(index, **{name: value})

        def setter(name: str) -> Callable[[Any], object]:
            return lambda value: self._set(edit(name)(value))

        event = self._chip(
            f"event{nth}",
            self._events(),
            (when.event, when.action),
            lambda it: draft.with_event(index, *it),
            theme.REACTION,
        )
        parts: list[Widget | None]
        if when.event == "clear-area":
            count = stepper(f"count{nth}", when.count, setter("count"), 1, 9)
            parts = [event, self._word("and I can catch"), count, self._word("or more")]
        elif when.event == "called":
            text = TextField(
                when.text,
                setter("text"),
                placeholder="the door opens",
                width=300,
                autofocus=not when.text,
                key=f"text{nth}",
            )
            parts = [event, text]
        else:
            subjects = [Option(*it) for it in SUBJECTS.items()] + self._people(myself=True)
            parts = [self._chip(f"who{nth}", subjects, when.who, edit("who"), theme.ENEMY), event]
            if when.event == "damaged":
                parts += [self._word("over"), stepper(f"damage{nth}", when.over, setter("over"))]
            elif when.event == "enters" and self._plan.or_when:
                label, lit = counted(len(when.squares), "square"), index == draft.focus and not draft.picking
                parts.append(self._board_button(f"squares{nth}", label, draft.with_when(index), lit=lit))
            parts.append(self._chip(f"within{nth}", _RANGES, when.within, edit("within"), theme.REACTION))
        if self._plan.or_when:
            remove = partial(self._set, draft.without(index))
            parts.append(
                Button("Remove this condition", remove, icon="ui/no", kind="icon", px=9, key=f"remove{nth}")
            )
        return [self._opening(index), *parts]

    def _opening(self, index: int) -> Widget:
        """Of several conditions, the one that the board and the outlook are about is lit."""
        if not self._plan.or_when:
            return self._word("When")
        colour = theme.GOLD if index == self._draft.focus else theme.TEXT
        word = Label("or" if index else "When", self._px + 4, colour, "serif")
        focus = partial(self._set, self._draft.with_when(index))
        tip = "Preview this condition."
        return Clickable(word, focus, plate=None, padding=(2, 0), tip=tip, key=f"condition {index + 1}")

    def _action(self) -> list[Widget | None]:
        draft, then, spell = self._draft, self._then, self._spell
        chosen = next((it for it in self._actions.values() if same_action(it, then)), None)
        actions = [Option(action, words) for words, action in self._actions.items()]
        words = [
            self._word("I will"),
            self._chip("action", actions, chosen, draft.with_action, theme.SUCCESS),
        ]
        if isinstance(then, PreparedMove) and then.to:
            words.append(self._board_button("to", square_name(then.to), draft.asking("to"), lit=False))
        if target := getattr(then, "target", None):
            myself = spell.is_friendly if spell else then.do in ("treat", "first-aid")
            targets = [Option(IT, "it"), *self._people(myself=myself)]
            words += [self._word("on")] if spell else []
            words.append(
                self._chip("target", targets, target, lambda it: draft.with_then(target=it), theme.ENEMY)
            )
        if spell and spell.is_area and isinstance(then, spells.Magic):
            aims: list[Option[Any]] = [Option(None, "where it catches most")]
            if spell.is_directed:
                aims += [Option(way, f"to the {compass(way)}") for way in DIRECTIONS]
            else:
                aims += _square_options(then.aim, "at {}", "at a square…")
            aim = _PICK if draft.picking == "aim" else then.aim
            words.append(self._chip("aim", aims, aim, partial(self._filled, "aim"), theme.ENEMY))
        return [*words, self._word(".")]

    def _filled(self, blank: Blank, value: object) -> Draft:
        if value == _PICK:
            return self._draft.asking(blank)
        return self._draft.with_plan(step=value) if blank == "step" else self._draft.with_then(aim=value)

    def options(self) -> list[Widget | None]:
        draft, actor, then, spell = self._draft, self._actor, self._then, self._spell

        def setter(name: str) -> Callable[[Any], object]:
            return lambda value: self._set(draft.with_then(**{name: value}))

        steps: list[Option[Any]] = [
            Option(None, "No 5-foot step"),
            Option("toward", "Step towards it first, if needed"),
            Option("away", "Step away afterwards"),
            *_square_options(self._plan.step, "Step to {}", "Step to a square…"),
        ]
        options: list[Widget | None] = [
            Dropdown(
                steps,
                _PICK if draft.picking == "step" else self._plan.step,
                lambda step: self._set(self._filled("step", step)),
                key="stepping",
                disabled="A prepared move cannot include a step." if isinstance(then, PreparedMove) else None,
                px=14,
            )
        ]
        melee = isinstance(then, Attack) and (
            then.unarmed or not actor.weapons or threat.melee_weapons(actor)
        )
        if (melee or spell) and isinstance(then, Attack | Cast | Use):
            options.append(Checkbox("Defensively", then.defensive, setter("defensive")))
        if isinstance(then, Cast) and spell and spell.can_upcast:
            refused = objection(spells.check_depth, actor, spell)
            tip = "It gives 1 Weavestrain."
            options.append(Checkbox("Depthcast", then.depth, setter("depth"), tip=tip, disabled=refused))
        aimed = isinstance(then, Attack) and self._state.switches.active_defence
        if (aimed or (spell and spell.wounds)) and isinstance(then, Attack | Cast | Use):
            parts: list[Option[Any]] = [Option(None, "Not aimed")] if aimed else []
            parts += [Option(part, f"At the {part_name(part).lower()}") for part in PARTS]
            options.append(Dropdown(parts, then.part, setter("part"), key="part", px=14))
        return options


def _square_options(value: object, chosen: str, ask: str) -> list[Option[Any]]:
    picked: list[Option[Any]] = (
        [Option(value, chosen.format(square_name(value)))] if isinstance(value, tuple) else []
    )
    return [*picked, Option(_PICK, ask)]
