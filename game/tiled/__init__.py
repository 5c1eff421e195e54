"""Tiled files to terrain, placements and drawable layers."""
