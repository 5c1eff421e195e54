"""Who holds whom."""

from functools import lru_cache

from pygame import Surface, Vector2

from game.ui.art import theme
from game.ui.art.sprites import AnchoredImage
from game.ui.board.camera import Camera
from game.ui.board.pen import Pen, ellipse
from game.ui.board.pieces.pieces import BoardPiece, chest


def draw_holds(surface: Surface, camera: Camera, pieces: list[BoardPiece]) -> None:
    """A chain from each holder to whom it holds, and round that one's waist."""
    holds = [(held, it.holder) for held in pieces for it in held.creature.effects if it.holder]
    for held, holder in ((held, it) for held, id in holds for it in pieces if it.creature.id == id):
        start, end = (chest(it.creature) + it.shift + it.pose.lean + (0, 0.1) for it in (holder, held))
        across, down = (round(20 * axis) * 5 for axis in start - end)
        _chain(across, down, held.creature.span, camera.square_px).draw(surface, camera.to_screen(end))


@lru_cache(maxsize=32)
def _chain(across: int, down: int, span: int, square_px: int) -> AnchoredImage:
    holder, girth = Vector2(across, down), 24 * span
    links = [
        holder.lerp((0, 0), along / holder.length()) for along in range(22, int(holder.length()) - 18, 11)
    ]
    links += [Vector2(x, 8 - 8 * (x / girth) ** 2) for x in range(-girth, girth + 1, 12)]
    pen = Pen().line("".join(ellipse(link, 5) for link in links), theme.PROVOCATION, 2.6, cased=True)
    return pen.sprite(square_px, links, 10)
