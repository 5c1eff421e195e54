"""TOML to engine objects: creatures, items and spells."""

from game.content.catalogue import Catalogue
from game.content.loading import content_files, load_catalogue, shipped_catalogue

__all__ = ["Catalogue", "content_files", "load_catalogue", "shipped_catalogue"]
