"""Sound effects, synthesised the first time each is played. Without an audio device the game is silent."""

import math
import random
from array import array
from dataclasses import dataclass
from functools import cache

import pygame

_RATE = 22_050


@dataclass(frozen=True)
class _Voice:
    """A tone sliding from `pitch` to `end` hertz; or, as `noise`, a hiss with that sliding cut-off."""

    pitch: float
    end: float
    seconds: float
    level: float
    start: float = 0
    attack: float = 0.004
    noise: bool = False


def _hiss(
    pitch: float, end: float, seconds: float, level: float, start: float = 0, attack: float = 0.002
) -> _Voice:
    return _Voice(pitch, end, seconds, level, start, attack, noise=True)


def _ring(pitches: tuple[float, ...], seconds: float, level: float, apart: float = 0) -> tuple[_Voice, ...]:
    """Steady tones, together like struck metal or `apart` seconds from one to the next like a tune."""
    return tuple(_Voice(pitch, pitch, seconds, level, index * apart) for index, pitch in enumerate(pitches))


_BLOW = (_Voice(170, 55, 0.18, 0.6), _hiss(3200, 500, 0.11, 0.6))
_FANFARE = (392, 523, 659, 784, 1047)
EFFECTS: dict[str, tuple[_Voice, ...]] = {
    "click": (_Voice(900, 620, 0.035, 0.1),),
    "refuse": _ring((233, 185), 0.13, 0.2, 0.08),
    "step": (_Voice(120, 70, 0.07, 0.22), _hiss(1400, 400, 0.05, 0.22)),
    "blow": _BLOW,
    "crit": (*_BLOW, _Voice(90, 38, 0.4, 0.4, 0.02), *_ring((1245, 1865), 0.3, 0.08)),
    "miss": (_hiss(500, 2600, 0.2, 0.5, attack=0.08),),
    "block": (_hiss(5000, 1500, 0.04, 0.5), *_ring((523, 1307, 2130, 3190), 0.32, 0.13)),
    "shot": (_Voice(330, 190, 0.12, 0.35), _hiss(4200, 1200, 0.2, 0.25, 0.02, 0.03)),
    "spell": (
        _Voice(260, 1040, 0.5, 0.2, attack=0.15),
        _Voice(392, 1570, 0.5, 0.12, attack=0.2),
        _hiss(600, 5000, 0.55, 0.25, attack=0.2),
    ),
    "heal": _ring((659, 831, 988, 1319), 0.45, 0.15, 0.07),
    "dice": tuple(
        voice
        for start, pitch in ((0, 1900), (0.07, 2300), (0.125, 1700), (0.165, 2100), (0.19, 2000))
        for voice in (_hiss(6000, 2500, 0.02, 0.25 - start, start), _Voice(pitch, pitch, 0.025, 0.07, start))
    ),
    "fall": (_Voice(210, 60, 0.3, 0.3), _Voice(85, 40, 0.25, 0.55, 0.2), _hiss(1100, 200, 0.22, 0.5, 0.2)),
    "shove": (_Voice(130, 70, 0.14, 0.5), _hiss(900, 300, 0.28, 0.4, 0.03, 0.04)),
    "crash": (_Voice(95, 36, 0.35, 0.7), _hiss(2400, 250, 0.3, 0.6), _hiss(1800, 600, 0.08, 0.3, 0.16)),
    "boom": (_Voice(80, 28, 0.8, 0.75), _hiss(3000, 120, 0.9, 0.8)),
    "wind-up": (_Voice(55, 165, 0.8, 0.6, attack=0.35), _hiss(150, 900, 0.8, 0.7, attack=0.45)),
    "fizzle": (_Voice(440, 110, 0.35, 0.2), _hiss(3000, 400, 0.35, 0.25)),
    "snap": (_hiss(7000, 2500, 0.05, 0.6), *_ring((1480, 2220), 0.16, 0.12)),
    "door": (_Voice(210, 330, 0.22, 0.12, attack=0.06), _Voice(110, 60, 0.16, 0.5, 0.2)),
    "horn": tuple(
        _Voice(pitch * partial, pitch * partial, 0.55, 0.3 / partial, start, 0.05)
        for pitch, start in ((147, 0), (220, 0.22))
        for partial in (1, 2, 3)
    ),
    "victory": (*_ring(_FANFARE, 0.9, 0.18, 0.13), *_ring(tuple(p / 2 for p in _FANFARE), 0.9, 0.1, 0.13)),
    "defeat": _ring((330, 294, 262, 196), 0.9, 0.24, 0.26),
}


def samples(name: str) -> "array[int]":
    """An effect as 16-bit mono samples."""
    voices, noise = EFFECTS[name], random.Random(name)
    mixed = [0.0] * (round(max(voice.start + voice.seconds for voice in voices) * _RATE) + 2)
    for voice in voices:
        first, count = round(voice.start * _RATE), round(voice.seconds * _RATE)
        phase = value = 0.0
        for index in range(count):
            done = index / count
            turn = math.tau * (voice.pitch + (voice.end - voice.pitch) * done) / _RATE
            if voice.noise:
                value += (noise.uniform(-1, 1) - value) * min(1, turn)
            else:
                phase += turn
                value = math.sin(phase)
            mixed[first + index] += (
                value * voice.level * min(1, index / _RATE / voice.attack) * (1 - done) ** 2.5
            )
    return array("h", (round(math.tanh(value) * 32_000) for value in mixed))


_volume = 1.0


def start() -> None:
    """Open the audio device, if there is one. Until then nothing is heard."""
    try:
        pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return


def set_volume(volume: float) -> None:
    global _volume
    _volume = volume


def audible() -> bool:
    return bool(pygame.mixer and pygame.mixer.get_init())


def play(name: str) -> None:
    if name not in EFFECTS:
        raise KeyError(f"There is no sound called {name!r}")
    if _volume and audible():
        effect = _sound(name)
        effect.set_volume(_volume)
        effect.play()


@cache
def _sound(name: str) -> "pygame.mixer.Sound":
    return pygame.mixer.Sound(buffer=samples(name))
