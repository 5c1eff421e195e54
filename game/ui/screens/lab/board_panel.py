"""The lab's board as a widget, with its bars and strips."""

from functools import partial

from game.ui.art import theme
from game.ui.controls.action_bar import compact_action_bar
from game.ui.screens.lab import bar
from game.ui.screens.lab.board_pointer import BoardPointer
from game.ui.screens.lab.brushes import Brush
from game.ui.screens.lab.controller import LabController
from game.ui.screens.lab.subject import Subject
from game.ui.shell.screen import Screen
from game.ui.widgets import Anchor, Box, Column, Stack, Widget, plates

_BAR = 56


def board_panel(
    screen: Screen,
    lab: LabController,
    pointer: BoardPointer,
    subject: Subject,
    shown_layers: set[str],
    tool: Widget | None,
    width: float,
) -> Widget:
    controls = lab.controls
    actions = controls and screen.memo(
        "actions", (controls, controls.tool), partial(compact_action_bar, controls)
    )
    calls = bar.calls(lab) if not (lab.busy or lab.building or tool) and lab.session.between_steps else []
    foot = lab.prompt.panel() if lab.prompt and not lab.brush else actions or bar.status_strip(lab)
    pinned = bar.pin_strip(lab, subject.pinned_case) if lab.pin and subject.pinned_case else None
    strips = Column([*calls, pinned, tool, foot], gap=4)
    tall = max(_BAR, strips.size(width - 8)[1]) - 8
    canvas = lab.board.canvas(screen.scale, (0, 0 if lab.building else 42, 0, tall), pointer.on_mouse)
    canvas.key, canvas.on_leave, canvas.on_drop = "board", pointer.leave, partial(_drop, lab)
    # The selected creature comes last, so that it is the one kept in sight if not all can be.
    everyone = sorted(lab.view.creatures.values(), key=lambda it: it.id == lab.selected)
    path = route.path if pinned and (route := subject.offer.overlay.route) else ()
    lab.board.camera.clear_foot(tall, [*path, *(square for it in everyone for square in it.squares)])
    order = None if lab.building else bar.order_strip(lab)
    switches = bar.layer_switches(shown_layers, lambda name: shown_layers.symmetric_difference_update({name}))
    edge, thick = (theme.GOLD, 3.0) if pinned else (plates.BRASS.edge, 1.5)
    layers = [
        canvas,
        Box(Widget(), plates.Plate(None, None, edge, 0, thick)),
        Anchor(order, "start", "start", 5) if order else None,
        None if lab.building else Anchor(switches, "end", "start", 6),
        Anchor(strips, "fill", "end", 4),
    ]
    return Stack(layers, grow=1)


def _drop(lab: LabController, brush: Brush, pixel: tuple[int, int]) -> None:
    lab.brush = None
    lab.change(partial(brush.use, [lab.board.camera.square_at(pixel)]))
