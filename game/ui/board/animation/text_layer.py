"""Where floating words and dice go: inside the safe rectangle, and never on one another."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Rect, Surface, Vector2

from game.ui.art.sprites import AnchoredImage
from game.ui.board.animation.floating_text import FLOAT_MS, FloatingText
from game.ui.board.camera import Camera

_CLEARANCE, _DRIFT, _GAP = 4, 6, 1
_FARTHEST = 110
"""In design units. Any farther from a head, and it would seem to be about somebody else."""
_STILL = 0.6


@dataclass(eq=False)
class _Shown:
    text: FloatingText
    start: float
    shift: tuple[int, int] | None = None
    """From its place over the head, in pixels, once it has been laid out."""


class TextLayer:
    """A text keeps the room that it is first given. A new one replaces what has been read, or goes beside."""

    def __init__(self) -> None:
        self._shown: list[_Shown] = []

    def __len__(self) -> int:
        return len(self._shown)

    def add(self, text: FloatingText, now: float) -> None:
        self._shown.append(_Shown(text, now))

    def expire(self, now: float) -> None:
        self._shown = [it for it in self._shown if now - it.start < FLOAT_MS]

    def draw(
        self, surface: Surface, camera: Camera, now: float, spared: Sequence[Rect], *, still: bool
    ) -> None:
        for shown, box in self._lay_out(camera, now, spared).items():
            t = _STILL if still else (now - shown.start) / FLOAT_MS
            image = shown.text.picture(camera.scale, t)
            rect = image.get_rect(center=box.center).move(0, _DRIFT * camera.scale * (0.5 - t)).clamp(box)
            AnchoredImage(image, (0, 0)).draw(surface, rect.topleft, 5 - 5 * t)

    def _lay_out(self, camera: Camera, now: float, spared: Sequence[Rect]) -> dict[_Shown, Rect]:
        boxes: dict[_Shown, Rect] = {}
        for shown in list(self._shown):
            if not (home := _home(shown.text, camera)):
                continue
            box = home.move(shown.shift or (0, 0))
            if shown.shift is None:
                for other, _ in box.collidedictall(boxes, True):
                    if now - other.start >= other.text.read_ms:
                        self._retire(other, boxes)
            if not camera.safe.contains(box) or box.collidelist([*spared, *boxes.values()]) >= 0:
                box = self._make_room(home, boxes, spared, camera)
            boxes[shown], shown.shift = box, (box.x - home.x, box.y - home.y)
        return boxes

    def _make_room(
        self, home: Rect, boxes: dict[_Shown, Rect], spared: Sequence[Rect], camera: Camera
    ) -> Rect:
        """If there is none near, the oldest of those in its way go early."""
        while not (room := _nearest_room(home, [*spared, *boxes.values()], camera)):
            if not (in_the_way := home.collidedictall(boxes, True)):
                return home
            self._retire(in_the_way[0][0], boxes)
        return room

    def _retire(self, shown: _Shown, boxes: dict[_Shown, Rect]) -> None:
        self._shown.remove(shown)
        del boxes[shown]


def _home(text: FloatingText, camera: Camera) -> Rect | None:
    """Room for it at its largest, and for its drift. There is none for one whose figure is out of sight."""
    at, scale = camera.to_screen(text.over), camera.scale
    box = text.picture(scale, 1).get_rect().inflate(2 * _GAP, 2 * _GAP + _DRIFT * scale)
    box.midbottom = round(at.x), round(at.y + _CLEARANCE * scale)
    box = box.clamp(camera.safe)
    # A tall figure's head may be over the edge.
    in_sight = camera.safe.union(camera.safe.move(0, -2 * camera.square_px)).collidepoint(at)
    return box if in_sight and camera.safe.contains(box) else None


def _nearest_room(home: Rect, taken: list[Rect], camera: Camera) -> Rect | None:
    """Straight up for choice: to the side or below, there is somebody else's head or its own face."""
    farthest = _FARTHEST * camera.scale
    near = [it for it in taken if it.colliderect(home.inflate(2 * farthest, 2 * farthest))]
    xs = sorted({home.x, *(x for it in near for x in (it.left - home.w, it.right))})
    ys = sorted({home.y, *(y for it in near for y in (it.top - home.h, it.bottom))})

    def cost(box: Rect) -> float:
        return Vector2(2 * (box.x - home.x), (box.y - home.y) * (3 if box.y > home.y else 1)).length()

    boxes = (home.move_to(x=x, y=y) for x in xs for y in ys)
    free = (box for box in boxes if camera.safe.contains(box) and box.collidelist(near) < 0)
    return min((box for box in free if cost(box) <= farthest), key=cost, default=None)
