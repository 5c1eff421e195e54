"""The ways a figure moves. Directions are in squares."""

import math

from pygame import Vector2

from game.ui.art.theme import Colour
from game.ui.board.animation.animator import Motion, Pose

GROUNDED = 0.62
"""How far through a fall the figure meets the ground."""


def arc(t: float) -> float:
    """Up from 0 to 1 and back."""
    return math.sin(math.pi * t)


def ease_out(t: float) -> float:
    return 1 - (1 - t) ** 3


def towards(start: Vector2, end: Vector2) -> Vector2:
    return (end - start).normalize() if start != end else Vector2(1, 0)


def hop(by: Vector2, *, tumbling: bool = False) -> Motion:
    """Arrives where the figure now stands."""

    def motion(pose: Pose, t: float) -> None:
        pose.slide -= by * (1 - t)
        pose.lean.y -= (0.3 if tumbling else 0.16) * arc(t)
        pose.tilt -= 360 * t if tumbling else 0

    return motion


def skid(by: Vector2, tilt: float, *, last: bool) -> Motion:
    """Arrives where the figure now stands, on its heels. It slows and rights itself in the `last` square."""

    def motion(pose: Pose, t: float) -> None:
        pose.slide -= by * (1 - t) ** (2 if last else 1)
        pose.tilt += tilt * (1 - t**3 if last else 1)

    return motion


def swerve(by: Vector2) -> Motion:
    """Arrives by a curve to its own right, so that two who trade places pass each other."""

    def motion(pose: Pose, t: float) -> None:
        pose.slide += by.rotate(90) * 0.28 * arc(t) - by * (1 - t)

    return motion


def sally(by: Vector2) -> Motion:
    """Out, base and all, for a while, and back."""

    def motion(pose: Pose, t: float) -> None:
        pose.slide += by * min(1, 1.8 * arc(t))

    return motion


def teeter(heading: Vector2) -> Motion:
    """Goes over an edge, hangs there and scrambles back."""

    def motion(pose: Pose, t: float) -> None:
        out = min(1, 2.2 * arc(t))
        pose.lean += heading * 0.75 * out + Vector2(0, 0.3 * out**4)
        pose.tilt += 42 * out + 12 * math.sin(t * 28) * out

    return motion


def shake(strength: float) -> Motion:
    """A struggle, or a gathering of force."""

    def motion(pose: Pose, t: float) -> None:
        pose.lean.x += strength * math.sin(t * 34) * arc(t)

    return motion


def drop(height: float) -> Motion:
    def motion(pose: Pose, t: float) -> None:
        pose.lean.y -= height * (1 - t * t)

    return motion


def leap(height: float) -> Motion:
    def motion(pose: Pose, t: float) -> None:
        pose.lean.y -= height * arc(t)

    return motion


def lunge(heading: Vector2) -> Motion:
    """Draws back, strikes home half-way through, and recovers."""

    def motion(pose: Pose, t: float) -> None:
        reach = -0.25 * arc(t / 0.28) if t < 0.28 else (t - 0.28) / 0.22 if t < 0.5 else 4 * (1 - t) ** 2
        pose.lean += heading * 0.4 * reach
        pose.tilt -= 16 * reach

    return motion


def sway(by: Vector2, tilt: float = 0) -> Motion:
    """Quickly out and slowly back: a kick, a sidestep, a stoop."""

    def motion(pose: Pose, t: float) -> None:
        pose.lean += by * arc(t**0.55)
        pose.tilt += tilt * arc(t**0.55)

    return motion


def recoil(by: Vector2, tilt: float) -> Motion:
    """Knocked back at once, it hangs there and recovers."""

    def motion(pose: Pose, t: float) -> None:
        out = ease_out(t / 0.18) if t < 0.18 else (1 + math.cos(math.pi * (t - 0.18) / 0.82)) / 2
        pose.lean += by * out
        pose.tilt += tilt * out

    return motion


def flash(colour: Colour) -> Motion:
    def motion(pose: Pose, t: float) -> None:
        pose.flash = colour

    return motion


def fall(degrees: float) -> Motion:
    """Played after the figure has lain down: it goes over faster and faster, and bounces."""

    def motion(pose: Pose, t: float) -> None:
        if t < GROUNDED:
            pose.tilt -= degrees * (1 - (t / GROUNDED) ** 2)
        else:
            bounce = arc((t - GROUNDED) / (1 - GROUNDED))
            pose.tilt -= 0.12 * degrees * bounce
            pose.lean.y -= 0.07 * bounce

    return motion


def rise(degrees: float) -> Motion:
    """Played after the figure has got up."""

    def motion(pose: Pose, t: float) -> None:
        pose.tilt += degrees * (1 - t * t)

    return motion
