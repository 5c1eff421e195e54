"""The rules lab without its screen: a history that can be rewound, edited and saved as a drill."""

from game.play.lab.bench import Bench

__all__ = ["Bench"]
