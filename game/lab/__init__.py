"""The rules lab without its screen: a history that can be rewound, edited and saved as a drill."""

from game.lab.session import LabSession

__all__ = ["LabSession"]
