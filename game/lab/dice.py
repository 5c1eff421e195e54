"""The lab's dice: those forced, then those rolled the last time round, then chance."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.engine.scripted_dice import NotADie, ScriptedDice, parse_dice

MOST_FORCED = 40


@dataclass(frozen=True)
class Forced:
    """A face for the next die that fits. With no `sides`, that is the next die that has such a face."""

    face: int
    sides: int | None = None
    relative: bool = False
    """The face counts from the lowest roll that succeeds."""
    name: str = ""

    def fits(self, sides: int, need: int | None) -> bool:
        if self.relative:
            return sides == self.sides and need is not None
        return sides == self.sides or (self.sides is None and self.face <= sides)

    def face_on(self, sides: int, need: int | None) -> int:
        face = self.face + need if self.relative and need else self.face
        return min(sides, max(1, face))


PRESETS = (
    Forced(20, 20, name="Natural 20"),
    Forced(1, 20, name="Natural 1"),
    Forced(0, 20, True, "Just hits"),
    Forced(-1, 20, True, "Just misses"),
)


def typed(words: str) -> list[Forced]:
    """Dice written as `17 d8=6`. Raises ValueError."""
    try:
        return [Forced(face, sides) for sides, face in parse_dice(words, need_sides=False)]
    except NotADie as error:
        cure = "Type faces, such as 17 5, or dice, such as d8=6."
        raise ValueError(f"{error.word[:20]} is not a roll. {cure}") from None


class LabDice(ScriptedDice):
    """`forced` dice are used from entry `forced_from` of the timeline on."""

    def __init__(self, seed: int, forced: Sequence[Forced] = (), forced_from: int = 0) -> None:
        super().__init__(seed)
        self.forced, self._forced_from = list(forced), forced_from
        self._last: tuple[object, Forced | None] = None, None

    def roll(self, sides: int, purpose: str = "", need: int | None = None) -> int:
        super().roll(sides, purpose, need)
        if forced := self._take_forced(sides, purpose, need):
            self.rolled[-1] = self.rolled[-1]._replace(face=forced.face_on(sides, need))
        return self.rolled[-1].face

    def _take_forced(self, sides: int, purpose: str, need: int | None) -> Forced | None:
        now = self.now()
        roll, (last_roll, last) = (sides, purpose, need, now), self._last
        # "Just hits" has to hold for both dice of a roll with Advantage or Disadvantage.
        if roll == last_roll and last in PRESETS and need is not None:
            return last
        forced = next((it for it in self.forced if now >= self._forced_from and it.fits(sides, need)), None)
        if forced:
            self.forced.remove(forced)
        self._last = roll, forced
        return forced
