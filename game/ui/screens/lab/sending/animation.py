"""A diagram as a GIF: each panel is shown with its marks, and then acted out."""

import io
from collections.abc import Iterator, Sequence
from itertools import product

import pygame
from PIL import Image
from pygame import Surface

from game.ui.art import theme
from game.ui.board.overlay.marks import Overlay
from game.ui.board.view import Board
from game.ui.screens.lab.sending.diagram import Diagram, Exhibit
from game.ui.screens.lab.sending.marking import with_names
from game.ui.screens.lab.sending.picture import Pages

MOST_FRAMES = 150
"""Of movement. What would take more is shown in coarser steps."""
_FRAME_MS, _READING_MS, _AFTERMATH_MS = 80, 3000, 2000
_LONGEST_MS, _SLICE_MS = 40_000, 100


def _rewind(board: Board, exhibit: Exhibit) -> None:
    board.playback.jump(exhibit.state, 0)
    board.playback.follow(exhibit.log)


def _length_ms(board: Board, exhibit: Exhibit) -> int:
    _rewind(board, exhibit)
    passed = 0
    while passed < _LONGEST_MS and (board.playback.busy or board.playback.animator.active):
        board.advance(_SLICE_MS)
        passed += _SLICE_MS
    return passed


def _acted(page: Surface, shown: Sequence[tuple[Board, Exhibit]], most: int) -> Iterator[int]:
    """Draws each frame on the page, and yields how long it lasts."""
    yield _READING_MS
    if not (length := max(_length_ms(*it) for it in shown)):
        return
    # A GIF counts in hundredths of a second.
    stride = max(_FRAME_MS, -(-length // (10 * most)) * 10)
    for board, exhibit in shown:
        _rewind(board, exhibit)
    for passed in range(stride, length + stride, stride):
        for board, exhibit in shown:
            board.advance(stride)
            if passed >= length:
                board.playback.skip()
            bare = Overlay(traces_walls=board.overlay.traces_walls)
            board.overlay = with_names(bare, board.playback.view, exhibit.squares)
            board.draw(page)
        yield _AFTERMATH_MS if passed >= length else stride


def _image(surface: Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def _palette(page: Surface) -> Image.Image:
    """One for all its frames, so that only what moves is stored. A few colours are kept for spells."""
    sample = _image(page).resize((page.width // 2, page.height // 2), Image.Resampling.NEAREST)
    palette = sample.quantize(190, Image.Quantize.MAXCOVERAGE, kmeans=1)
    spare = [level for colour in product((20, 110, 190, 255), repeat=3) for level in colour]
    palette.putpalette((palette.getpalette() or [])[: 3 * 190] + spare)
    return palette


def gif(diagram: Diagram) -> bytes:
    pages, drawn = Pages(diagram, 1), []
    for group in [diagram.exhibits] if diagram.compares else [[it] for it in diagram.exhibits]:
        drawn.append((pages.draw(group), list(zip(pages.boards, group, strict=True))))
    size = max(page.width for page, _ in drawn), max(page.height for page, _ in drawn)
    frames, durations = [], []
    for still, shown in drawn:
        page = Surface(size, depth=32)
        page.fill(theme.BACKDROP)
        page.blit(still)
        palette = _palette(page)
        for duration in _acted(page, shown, MOST_FRAMES // len(drawn)):
            frames.append(_image(page).quantize(palette=palette, dither=Image.Dither.NONE))
            durations.append(duration)
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
