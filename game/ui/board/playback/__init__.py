"""Turns a battle's log into animation."""
