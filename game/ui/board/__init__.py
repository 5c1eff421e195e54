"""The battlefield on screen: map, overlays, figures and their animation."""
