"""The kinds of file that a diagram can be, and writing one with no window."""

import os
from collections.abc import Callable
from pathlib import Path

import pygame

from game.content import load_catalogue
from game.formats.files import write_atomically
from game.lab.opening import Opened
from game.lab.scene import Scene
from game.ui.screens.lab.sending.animation import gif
from game.ui.screens.lab.sending.composing import of_session
from game.ui.screens.lab.sending.diagram import Diagram
from game.ui.screens.lab.sending.forum import forum_text
from game.ui.screens.lab.sending.picture import png

WRITERS: dict[str, Callable[[Diagram], bytes]] = {
    ".png": png,
    ".gif": gif,
    ".txt": lambda diagram: forum_text(diagram).encode(),
}


def diagram_of(opened: Opened) -> Diagram:
    session, catalogue = opened.session, opened.catalogue or load_catalogue()
    home = opened.keeper.source.parent if opened.keeper and opened.keeper.source else None
    return of_session(Scene(session.position, session.design, catalogue, opened.original, home), session)


def write_diagram(opened: Opened, path: Path) -> None:
    """Its suffix is one of `WRITERS`. Raises FileError."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    # Pictures are converted to a window's format, so there has to be one.
    window = pygame.Window(size=(1, 1), hidden=True)
    window.get_surface()
    try:
        write_atomically(path, WRITERS[path.suffix.lower()](diagram_of(opened)))
    finally:
        window.destroy()
