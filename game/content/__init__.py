"""TOML files to engine objects: creatures, items and spells."""
