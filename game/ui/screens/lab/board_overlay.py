"""All that lies over the lab's board at one moment."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from game.ui.board.overlay.marks import Bracket, Overlay, Space
from game.ui.board.overlay.pointed import pointed_overlay, square_callout
from game.ui.controls.offer import combined
from game.ui.screens.lab import overlays, why_marks
from game.ui.screens.lab.board_pointer import BoardPointer
from game.ui.screens.lab.controller import LabController
from game.ui.screens.lab.subject import Subject


def board_overlay(
    lab: LabController, pointer: BoardPointer, subject: Subject, judged: str, shown_layers: Collection[str]
) -> Overlay:
    """`judged` is the creature whose verdict the pointer is over."""
    controls, view, offer = lab.controls, lab.view, subject.offer
    parts = [Overlay(coordinates=True, traces_walls=not lab.session.design.look.draws_walls)]
    if not lab.brush:
        square, pointed = pointer.square, pointer.creature
        parts.append(pointed_overlay(view, square, pointed))
        if square and not (pointed and pointed.conscious):
            parts.append(square_callout(view, square))
    if lab.original and not lab.original.is_ours and (lab.building or lab.brush):
        parts.append(overlays.painted_terrain(view.grid))
    if lab.building:
        chosen = (Bracket(Space.of(lab.creature)),) if lab.creature else ()
        if lab.brush and (not lab.original or lab.original.is_ours):
            # Unlit rock hides the squares, and where the board ends.
            parts.append(Overlay(tints=(("rock", view.grid.walls),)))
        parts += [overlays.encounter(view, lab.session.design), Overlay(brackets=chosen)]
        return combined(*parts, pointer.overlay())
    if creature := lab.creature:
        draw = {name: layer.draw for name, layer in overlays.LAYERS.items() if name in shown_layers}
        if any(enemy.id == judged for enemy in view.enemies(creature)):
            draw[overlays.THREATS] = partial(overlays.threats, only=judged)
        layers = [layer(view, creature) for layer in draw.values()]
        # A square has room for one label, and the later layer's is the rarer.
        labels = {label.place: label for layer in layers for label in layer.labels}
        route = offer.overlay.route
        for square in route.path if route else ():
            labels.pop(square, None)
        parts += [replace(layer, labels=()) for layer in layers]
        parts.append(Overlay(labels=tuple(labels.values()), brackets=(Bracket(Space.of(creature)),)))
    if lab.prompt:
        parts.append(lab.prompt.overlay(pointer.square))
    elif controls and not controls.idle:
        parts.append(controls.overlay())
    if subject.held or (controls and controls.idle):
        parts.append(offer.overlay)
    parts.append(why_marks.badges(view, subject.moment))
    if subject.played and subject.moment and not lab.busy:
        parts.append(why_marks.as_it_went(subject.moment))
    return combined(*parts, pointer.overlay())
