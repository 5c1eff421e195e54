"""The skirmish builder."""
