"""What a wound or lying prone does, in words."""

from game.content.descriptions import in_words, signed
from game.engine.queries.body import prone_effects, wound_effects
from game.engine.sheet import Part
from game.ui.words.phrasing import percent


def when_wounded(part: Part) -> str:
    return f"Disadvantage on {in_words(wound_effects(part).rolls)}"


def when_disabled(part: Part) -> str:
    effects = wound_effects(part)
    share = effects.speed_share
    clauses = [
        (True, f"{in_words(effects.rolls)} fail"),
        (effects.blinds, "cannot see"),
        (share < 1, "half Speed" if share == 0.5 else f"{percent(share)} Speed"),
        (effects.stops_attacks, "attacks only by spell"),
        (effects.barred_gaits, f"cannot {in_words(effects.barred_gaits, 'or')}"),
        (effects.dropped, f"cannot hold {in_words(effects.dropped, 'or')}"),
    ]
    return "; ".join(words for holds, words in clauses if holds)


def when_prone() -> str:
    attack, melee, ranged = map(signed, prone_effects())
    return f"{attack} to hit and {melee} AC in melee, {ranged} AC at range"
