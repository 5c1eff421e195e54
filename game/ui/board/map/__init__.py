"""A Tiled map's tiles, painted and lit."""
