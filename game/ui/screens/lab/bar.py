"""What lies along the top and the bottom of the lab's board."""

from collections.abc import Callable, Collection
from functools import partial

from game.engine.battle import refusal
from game.engine.commands import Call, Command, End, Rest, Rite, Surgery
from game.lab.case import Case
from game.ui.art import theme
from game.ui.controls.calls import called_plans
from game.ui.controls.tools.tool import strip
from game.ui.hud import Portrait
from game.ui.screens.lab.brushes import Brush, EdgeBrush
from game.ui.screens.lab.case_words import question_of
from game.ui.screens.lab.controller import LabController
from game.ui.screens.lab.overlays import LAYERS
from game.ui.widgets import (
    Button,
    Clickable,
    Dropdown,
    Icon,
    Label,
    Option,
    Panel,
    Row,
    Span,
    Text,
    TextPart,
    Widget,
    plates,
    strong,
)
from game.ui.words import phrasing

_MOST_PORTRAITS = 9


def order_strip(lab: LabController) -> Widget | None:
    view = lab.view
    if not view.order:
        return None
    first = max(0, min(view.order.index(view.turn.who) - 1, len(view.order) - _MOST_PORTRAITS))
    faces = [
        Clickable(
            Portrait(it, width=28, height=28, edge=theme.GOLD if it.id == view.turn.who else None),
            partial(lab.select, it.id),
            plate=None,
            padding=0,
            tip=f"{it.name}, {it.hp} HP" + (": its turn" if it.id == view.turn.who else ""),
            key=f"order {it.id}",
        )
        for it in view.in_order()[first : first + _MOST_PORTRAITS]
    ]
    return Panel(
        Row([Label(f"Round {view.round}  ", 13, theme.SECONDARY, "bold"), *faces], gap=3),
        plates.INSET,
        padding=(8, 3),
    )


def layer_switches(shown: Collection[str], toggle: Callable[[str], object]) -> Widget:
    return Row(
        [
            Button(name, partial(toggle, name), icon=it.icon, selected=name in shown, px=12, tip=it.tip)
            for name, it in LAYERS.items()
        ],
        gap=4,
    )


def rests(lab: LabController) -> Widget:
    """What can be done only when no enemy is left standing."""
    state, by = lab.session.state, lab.selected
    commands: dict[str, Command] = {"Short rest": Rest("short"), "Long rest": Rest("long")}
    for it in state.creatures.values():
        for part in it.wounded + it.disabled:
            commands[f"Surgery on {it.name}'s {phrasing.spaced(part)}"] = Surgery(it.id, part)
            commands[f"Rite of Regeneration for {it.name}"] = Rite(it.id)
    return _menu(lab, by, commands, "Rest or cure")


def _menu(lab: LabController, by: str, commands: dict[str, Command], name: str) -> Widget:
    options = [Option(label, label, refusal(lab.session.state, it, by)) for label, it in commands.items()]
    return Dropdown(
        options, "", lambda it: lab.send([commands[it]], by=by), placeholder=name, px=14, key=name
    )


def calls(lab: LabController) -> list[Widget]:
    """A strip for each prepared action that waits for the game master's word."""
    state, strips = lab.session.state, []
    for owner, plan, _, armed, call, _ in called_plans(state, state.in_order()):
        control: Widget
        if not armed:
            control = Button("End its turn to arm it", partial(lab.send, [End()], by=owner.id), px=13)
        elif call == Call():
            control = Button("Call it", partial(lab.send, [call], by=owner.id), px=13)
        else:
            others = (it for it in state.in_order() if it is not owner)
            control = _menu(lab, owner.id, {f"On {it.name}": Call(it.id) for it in others}, "Call it")
        words = Text([phrasing.name(owner), ": ", *phrasing.plan(state, owner, plan)], 14, grow=1)
        strips.append(strip(Row([words, control]), theme.REACTION))
    return strips


def pin_strip(lab: LabController, case: Case) -> Widget:
    words: list[TextPart] = [strong("Pinned: ", theme.GOLD), *question_of(case), ". "]
    words.append(Span("A click moves the pin.", theme.SECONDARY))
    label, go = "Play it" if case.happened else "Do it", partial(lab.carry_out, case)
    do_it = Button(label, go, px=13, disabled=case.refusal) if case.commands else None
    idle = not lab.brush and (not lab.controls or lab.controls.idle)
    unpin = Button("Unpin", lab.unpin, hotkey="esc" if idle else "", px=13)
    return strip(Row([Icon("ui/pin", 20, theme.GOLD), Text(words, 15, grow=1), do_it, unpin]))


def _advice(lab: LabController, brush: Brush | EdgeBrush) -> str:
    if isinstance(brush, EdgeBrush):
        return f"Click a line between squares, or drag along it: {brush.name}."
    usual = {"click": "Click a square to place", "drag": "Click or drag to paint", "box": "Drag a rectangle"}
    return f"{brush.advice}." if brush.advice else f"{usual[lab.stroke_of(brush)]}: {brush.name}."


def status_strip(lab: LabController) -> Widget | None:
    """What stands in for the action bar while nobody can be given a command."""
    played = lab.session.current
    if lab.brush:
        done = Button("Done", partial(setattr, lab, "brush", None), hotkey="esc", px=13)
        return strip(Row([Text(_advice(lab, lab.brush), grow=1), done]))
    if lab.building:
        first = "Drag a creature to move it" if lab.view.creatures else "Paint walls, then place creatures"
        return strip(Text(f"{first}. The wheel zooms, and the right button pans.", 14, theme.SECONDARY))
    if lab.busy or lab.session.between_steps or not played:
        return None
    again = Button("Choose again from here", partial(lab.change, lab.session.choose_again), px=13)
    back = Button("Back to before it", partial(lab.go, played.start), px=13)
    asks_later = played.question or any(answer.at >= lab.shown for answer in played.step.answers)
    words = Text("In mid-action. Force a die or edit the scene, and it plays out anew.", 14, grow=1)
    return strip(Row([words, again if asks_later else None, back]), theme.MOVEMENT)
