"""Draws only those parts of the window that differ from the last frame. The panels seldom do."""

from pygame import Rect, Surface

from game.ui.widgets.scene import Layer, draw_layers


class Redrawer:
    def __init__(self) -> None:
        self._size = 0, 0
        self._layers: list[Layer] = []
        self._boxes: list[Rect] = []
        self._live: list[Rect] = []

    def forget(self) -> None:
        """The window may no longer hold the last frame."""
        self._size = 0, 0

    def draw(self, surface: Surface, layers: list[Layer]) -> None:
        changed = [] if surface.size == self._size else [surface.get_rect()]
        if layers != self._layers:
            changed = changed or _changes(self._layers, layers)
            self._layers, self._boxes = layers, [it.box for it in layers]
            self._live = [it.box for it in layers if callable(it.what)]
        self._size = surface.size
        for region in _merged([*self._live, *changed]):
            over = [layers[index] for index in region.collidelistall(self._boxes)]
            hidden = max([n for n, it in enumerate(over) if it.opaque and it.box.contains(region)], default=0)
            surface.set_clip(region)
            draw_layers(surface, over[hidden:])
        surface.set_clip(None)


def _changes(old: list[Layer], new: list[Layer]) -> list[Rect]:
    # Most are the very same layers, kept by a memo.
    kept = set(map(id, old)).intersection(map(id, new))
    before, after = (
        [id(it) if id(it) in kept else (it.what, *it.box, *it.source) for it in layers]
        for layers in (old, new)
    )
    both = set(before).intersection(after)
    if [it for it in before if it in both] != [it for it in after if it in both]:
        return [it.box for it in old + new]
    return [layer.box for layer, key in zip(old + new, before + after, strict=True) if key not in both]


def _merged(rects: list[Rect]) -> list[Rect]:
    """Rectangles that cover these, and do not overlap, so that nothing is drawn twice."""
    regions: list[Rect] = []
    for rect in rects:
        while (index := rect.collidelist(regions)) >= 0:
            rect = rect.union(regions.pop(index))
        regions.append(rect)
    return regions
