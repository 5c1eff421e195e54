"""TOML to engine objects: creatures, items, spells and traits."""

from game.content.catalogue import Catalogue
from game.content.loading import (
    content_files,
    is_content,
    load_catalogue,
    names_in_content,
    shipped_catalogue,
)

__all__ = [
    "Catalogue",
    "content_files",
    "is_content",
    "load_catalogue",
    "names_in_content",
    "shipped_catalogue",
]
