"""The sentence builder for prepared actions."""

from dataclasses import replace
from functools import partial
from typing import Any

from game.engine.checks import objection
from game.engine.commands import IT, Attack, Cast, Command, Prepare, PreparedMove, TriggerEvent, Use
from game.engine.grid import DIRECTIONS, Square, square_name
from game.engine.rules import spells, threat
from game.engine.sheet import PARTS
from game.engine.spell import Spell
from game.ui.art import theme
from game.ui.board.overlay.marks import Overlay
from game.ui.controls import plan_presets, plan_preview
from game.ui.controls.offer import combined
from game.ui.controls.tools.casting import aim_at
from game.ui.controls.tools.parts import part_name
from game.ui.controls.tools.tool import Tool, ToolHost
from game.ui.widgets import (
    Button,
    Checkbox,
    Column,
    Dropdown,
    GridLayout,
    Label,
    Option,
    Panel,
    Row,
    Spacer,
    Text,
    TextField,
    Widget,
    Wrap,
    caption,
    heading,
    plates,
    stepper,
    strong,
)
from game.ui.words.phrasing import EVENTS, SUBJECTS

_PX = 20


class PrepareTool(Tool):
    name = "prepare"
    hides_bar = True

    def __init__(self, controls: ToolHost) -> None:
        super().__init__(controls)
        self.presets = plan_presets.presets(self.actor)
        self.actions = dict(plan_presets.preparable_actions(self.state, self.actor))
        self.plan: Prepare = next(preset.plan for preset in self.presets if preset.plan)

    @property
    def spell(self) -> Spell | None:
        then = self.plan.then
        return spells.spell_of(self.actor, then) if isinstance(then, Cast | Use) else None

    def _when(self, **parts: Any) -> None:
        self.change(plan=replace(self.plan, when=replace(self.plan.when, **parts)))

    def _then(self, **parts: Any) -> None:
        self.change(plan=replace(self.plan, then=replace(self.plan.then, **parts)))  # type: ignore[type-var]

    def _event(self, event: TriggerEvent) -> None:
        when = self.plan.when
        who = None if event == "clear-area" else when.who or "enemy"
        fresh = type(when)(event, who, None if event in ("clear-area", "called") else when.within)
        self.change(plan=replace(self.plan, when=fresh))

    def _set_action(self, then: Command) -> None:
        step = None if isinstance(then, PreparedMove) else self.plan.step
        self.change(plan=replace(self.plan, then=then, step=step))

    def overlay(self) -> Overlay:
        return combined(
            Overlay(marked=frozenset(self.plan.when.squares)), plan_preview.overlay(self.state, self.plan)
        )

    def click(self, square: Square) -> bool:
        when, spell = self.plan.when, self.spell
        if when.event == "enters":
            if square in self.state.grid.walkable:
                self._when(squares=tuple(sorted(set(when.squares) ^ {square})))
        elif when.who and (there := self.at(square)) and there[0].id != self.actor.id:
            self._when(who=there[0].id)
        elif spell and spell.is_area and square in self.state.grid:
            self._then(aim=aim_at(self.actor, spell, square))
        return True

    def panel(self) -> Widget:
        plan = self.plan
        starts = [
            Button(
                it.label,
                partial(self.change, plan=it.plan),
                selected=it.plan == plan,
                colour=theme.REACTION,
                disabled=None if it.plan else it.needs,
                px=13,
                align="start",
                key=it.key,
            )
            for it in self.presets
        ]
        middle = [
            Column([caption("Start from"), GridLayout(starts, columns=2, gap=5)], gap=6, width=430),
            Column([caption("If it triggered now"), plan_preview.outlook(self.state, plan)], gap=6, grow=1),
        ]
        warning = Text(
            [strong("It happens once, and cannot be called off."), " Your initiative moves to that count."],
            14,
            theme.SECONDARY,
        )
        prepare = Button(
            "Prepare",
            partial(self.controls.send, [plan], ()),
            kind="primary",
            hotkey="enter",
            disabled=self.controls.refusal([plan]),
            key="confirm",
        )
        rows = [
            heading("Prepare an action", warning, icon="commands/prepare", colour=theme.REACTION),
            Wrap([*self._condition(), *self._action()], gap=8),
            Row(middle, gap=24, align="start"),
            Row([Wrap(self._options(), gap=14), Spacer(), self.cancel_button(), prepare], gap=10),
        ]
        return Panel(Column(rows, gap=10), plates.framed(theme.REACTION), padding=(20, 12))

    def _people(self, *, myself: bool) -> list[Option[Any]]:
        living = [it for it in self.state.creatures.values() if it.alive]
        named = [Option(it.id, it.name) for it in living if it.id != self.actor.id]
        return [Option(self.actor.id, "myself"), *named] if myself else named

    def _condition(self) -> list[Widget | None]:
        when = self.plan.when
        events = [Option(*it) for it in EVENTS.items() if it[0] != "called" or self.controls.allow_called]
        subjects = [Option(*it) for it in SUBJECTS.items()] + self._people(myself=True)
        ranges: list[Option[Any]] = [
            Option(None, "anywhere I can see"),
            *(Option(n, f"within {n}") for n in (*range(1, 11), 12, 16, 20)),
        ]
        who = _chip("who", subjects, when.who, lambda who: self._when(who=who), theme.ENEMY)
        event = _chip("event", events, when.event, self._event, theme.REACTION)
        if when.event == "clear-area":
            count = stepper("count", when.count, lambda count: self._when(count=count), 1, 9)
            return [_words("When"), event, _words("and I can catch"), count, _words("or more, I will")]
        if when.event == "called":
            field = TextField(
                when.text,
                lambda text: self._when(text=text),
                placeholder="the door opens",
                width=300,
                key="text",
            )
            return [_words("When"), event, field, _words(", I will")]
        over = []
        if when.event == "damaged":
            over = [_words("over"), stepper("damage", when.over, lambda over: self._when(over=over))]
        within = _chip(
            "within", ranges, when.within, lambda within: self._when(within=within), theme.REACTION
        )
        return [_words("When"), who, event, *over, within, _words(", I will")]

    def _action(self) -> list[Widget | None]:
        then, spell = self.plan.then, self.spell
        chosen = next((action for action in self.actions.values() if _same_action(action, then)), None)
        words: list[Widget | None] = [
            _chip(
                "action",
                [Option(d, w) for w, d in self.actions.items()],
                chosen,
                self._set_action,
                theme.SUCCESS,
            )
        ]
        if target := getattr(then, "target", None):
            targets = [Option(IT, "it"), *self._people(myself=not isinstance(then, Attack))]
            words += [
                _words("on") if spell else None,
                _chip("target", targets, target, lambda it: self._then(target=it), theme.ENEMY),
            ]
        if spell and spell.is_area and isinstance(then, Cast | Use):
            aims: list[Option[Any]] = [Option(None, "where it catches most")]
            if spell.shape == "cone":
                aims += [Option(way, f"to the {way.upper()}") for way in DIRECTIONS]
            elif isinstance(then.aim, tuple):
                aims.append(Option(then.aim, f"at {square_name(then.aim)}"))
            words.append(_chip("aim", aims, then.aim, lambda aim: self._then(aim=aim), theme.ENEMY))
        return words

    def _options(self) -> list[Widget | None]:
        plan, then, spell = self.plan, self.plan.then, self.spell
        steps: list[Option[Any]] = [
            Option(None, "No 5-foot step"),
            Option("toward", "Step towards it first, if needed"),
            Option("away", "Step away afterwards"),
        ]
        no_step = "A prepared move cannot include a step." if isinstance(then, PreparedMove) else None
        options: list[Widget | None] = [
            Dropdown(
                steps,
                plan.step,
                lambda step: self.change(plan=replace(plan, step=step)),
                key="stepping",
                disabled=no_step,
                px=14,
            )
        ]
        melee = isinstance(then, Attack) and (
            then.unarmed or not self.actor.weapons or threat.melee_weapons(self.actor)
        )
        if (melee or spell) and isinstance(then, Attack | Cast | Use):
            options.append(Checkbox("Defensively", then.defensive, lambda on: self._then(defensive=on)))
        if isinstance(then, Cast) and spell and spell.can_upcast:
            options.append(
                Checkbox(
                    "Depthcast",
                    then.depth,
                    lambda on: self._then(depth=on),
                    tip="It gives 1 Weavestrain.",
                    disabled=objection(spells.check_depth, self.actor, spell),
                )
            )
        aimed = isinstance(then, Attack) and self.state.switches.active_defence
        if aimed or (spell and spell.wounds):
            parts: list[Option[Any]] = [Option(None, "Not aimed")] if aimed else []
            parts += [Option(part, f"At the {part_name(part).lower()}") for part in PARTS]
            options.append(
                Dropdown(
                    parts, getattr(then, "part", None), lambda part: self._then(part=part), key="part", px=14
                )
            )
        return options


def _same_action(action: Command, then: Command) -> bool:
    options = ("target", "defensive", "depth", "part", "aim")
    return (
        all(getattr(then, name, None) == value for name, value in vars(action).items() if name not in options)
        and action.do == then.do
    )


def _words(words: str) -> Widget:
    return Label(words, _PX + 4, face="serif")


def _chip(
    key: str, options: list[Option[Any]], value: object, on_change: Any, colour: theme.Colour
) -> Widget:
    return Dropdown(options, value, on_change, colour=colour, px=_PX, key=key)
