"""A small declarative widget toolkit."""
