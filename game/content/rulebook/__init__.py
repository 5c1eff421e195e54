"""The rulebook: the written rules, and pages made from the catalogue."""

from game.content.rulebook.book import Book, open_book
from game.content.rulebook.searching import search, stems
from game.content.rulebook.trait_pages import pages

__all__ = ["Book", "open_book", "pages", "search", "stems"]
