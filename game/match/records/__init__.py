"""Records: a match as versioned JSON that needs no catalogue, no map file and no rule to be replayed."""

from game.match.records.reader import Summary, is_record, load, summary
from game.match.records.writer import encode, within_limit

__all__ = ["Summary", "encode", "is_record", "load", "summary", "within_limit"]
