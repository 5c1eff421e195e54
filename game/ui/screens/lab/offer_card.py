"""The offer's card, which in the lab floats beside the pointer."""

from dataclasses import replace

from pygame import Rect

from game.ui.board.overlay.marks import Space, space_of
from game.ui.controls.controls import Controls
from game.ui.widgets import Floating, Widget

_WIDTH = 330


def offer_card(controls: Controls) -> Widget | None:
    if not controls.offer.card or controls.square is None:
        return None
    card = replace(controls.offer.card, width=controls.offer.card.size(_WIDTH)[0] + 1)
    near = controls.board.camera.rect_of(controls.square)
    return Floating(card, near, _involved(controls), passive=True, gap=14)


def _involved(controls: Controls) -> list[Rect]:
    """The pixels that it may not cover: the actor, the path, the target and whoever else has a part."""
    camera, actor, shown = controls.board.camera, controls.state.active, controls.offer.overlay
    spaces = [Space.of(it) for it in (actor, *(controls.tool.at(controls.square) if controls.square else ()))]
    spaces += [Space(at, actor.span) for at in (shown.route.path if shown.route else ())]
    places = [
        *(flank.ally for flank in shown.flanks),
        *(it for mark in shown.provoked for it in mark.attackers),
    ]
    places += [it.end for it in shown.sights]
    places += [square for it in shown.edges for square in it.edge]
    places += shown.route.onward if shown.route else ()
    places += [it.place for it in controls.overlay().brackets]
    spaces += map(space_of, [*places, *shown.area])
    rects = [camera.rect_of(space.at, space.span) for space in spaces]
    return [*(it.union(it.move(0, -camera.square_px // 3)) for it in rects), *controls.board.covered]
