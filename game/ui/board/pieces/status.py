"""A figure's hit points and conditions. Each condition has its own icon, so none rests on colour."""

from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from game.engine.creature import Creature
from game.engine.state import State
from game.ui.art import icons, text, theme
from game.ui.art.sprites import AnchoredImage
from game.ui.art.theme import Colour
from game.ui.board.camera import Camera
from game.ui.board.pen import Pen, chamfered, ellipse, star
from game.ui.words.traits import trait_colour

_EMPTY = theme.rgb("#3d3856")
_CHIPS_IN_COLUMN = 3
AT_ZERO_ICON = "conditions/last-legs"


class Chip(NamedTuple):
    icon: str
    colour: Colour
    shape: Literal["round", "square", "broken"] = "round"
    number: str = ""


def at_zero(creature: Creature) -> bool:
    """Its bar is empty, but it fights on as normal."""
    return creature.conscious and creature.hp == 0


def chips(creature: Creature) -> list[Chip]:
    if not creature.alive:
        return [Chip("conditions/dead", theme.SECONDARY)]
    timed = [trait for trait, effect in creature.held_traits() if effect]
    # These two change every attack, so they have a chip even when they are for good.
    traits = dict.fromkeys([*timed, creature.forbidden("sight"), creature.forbidden("being-seen")])
    blinded_by_wound = creature.blinded and not creature.forbidden("sight")
    strain = str(creature.weavestrain)
    conditions = (
        (creature.bleeding, Chip("conditions/bleeding", theme.ENEMY, "square")),
        (not creature.conscious and not creature.bleeding, Chip("conditions/stable", theme.SUCCESS)),
        (not creature.conscious, Chip("conditions/unconscious", theme.SECONDARY)),
        (creature.conscious and creature.prone, Chip("conditions/prone", theme.TEXT)),
        (creature.waiting, Chip("ui/pause", theme.TEXT, "square")),
        (creature.prepared, Chip("commands/prepare", theme.REACTION, "square")),
        *((True, Chip(trait.icon, trait_colour(trait))) for trait in traits if trait),
        (blinded_by_wound, Chip("conditions/blinded", theme.PROVOCATION)),
        (creature.weavestrain, Chip("conditions/weavestrain", theme.REACTION, number=strain)),
        (creature.full_defence, Chip("commands/full-defence", theme.SUCCESS)),
        (creature.defensive, Chip("commands/fight-defensively", theme.SUCCESS)),
    )
    return [
        *([Chip(AT_ZERO_ICON, theme.WHITE, "square")] if at_zero(creature) else []),
        *([Chip(creature.wind_up.trait.icon, theme.ENEMY, "broken")] if creature.wind_up else []),
        *(chip for holds, chip in conditions if holds),
        *(Chip(f"conditions/{part}", theme.ENEMY, "broken") for part in creature.disabled),
        *(Chip(f"conditions/{part}", theme.PROVOCATION, "square") for part in creature.wounded),
    ]


def draw_prizes(surface: Surface, camera: Camera, state: State) -> None:
    """A star on whoever must be slain, and on what must be carried."""
    quarry, prizes = ({o.target for o in state.objectives if o.kind == kind} for kind in ("slay", "carry"))
    squares = [square for square, item in state.ground if item.id in prizes]
    for creature in state.creatures.values():
        if creature.conscious and (creature.id in quarry or any(map(creature.carries, prizes))):
            squares.append(creature.at)
    for square in squares:
        at = camera.to_screen(Vector2(square) + Vector2(0.1, 0.1))
        _chip(Chip("ui/star", theme.GOLD, "broken"), camera.square_px).draw(surface, at)


def status_sprites(creature: Creature, corner: Vector2, square_px: int) -> list[AnchoredImage]:
    """`corner` is the top left of the creature's space."""
    side = creature.span * square_px
    if not creature.conscious:
        return _fallen_sprites(creature, corner + Vector2(side / 2), square_px)
    width = round(side * (0.46 if creature.sheet.size == "fine" else 0.72))
    bar = _bar(creature.hp, creature.sheet.max_hp, theme.team_colour(creature.team), width, square_px)
    sprites = [
        AnchoredImage(bar, bar.get_rect(midbottom=corner + Vector2(side / 2, side - 0.1 * square_px)).topleft)
    ]
    for index, chip in enumerate(chips(creature)):
        column, row = divmod(index, _CHIPS_IN_COLUMN)
        # Up the right side, then the left, then inwards.
        inset = (0.14 + 0.28 * (column // 2)) * square_px
        at = corner + Vector2(inset if column % 2 else side - inset, side - (0.34 + 0.27 * row) * square_px)
        sprites.append(_chip(chip, square_px).placed(at))
    return sprites


def _fallen_sprites(creature: Creature, middle: Vector2, square_px: int) -> list[AnchoredImage]:
    """Only whether it is dead, bleeding or stable, and on the body itself, well away from its neighbours."""
    chip = _chip(chips(creature)[0], square_px)
    if not creature.alive:
        return [chip.placed(middle)]
    number = text.outlined(f"−{-creature.hp}", max(11, square_px * 0.24), theme.TEXT)
    corner = number.get_rect(midleft=middle - Vector2(0.04 * square_px, 0)).topleft
    return [chip.placed(middle - Vector2(0.2 * square_px, 0)), AnchoredImage(number, corner)]


@lru_cache(maxsize=256)
def _bar(hp: int, most: int, colour: Colour, width: int, square_px: int) -> Surface:
    """A segment for each hit point, or each five where they would be too thin. At 0, the words."""
    if not hp:
        return _at_zero_plate(colour, min(width, square_px), square_px)
    rim = max(1, round(square_px / 50))
    image = Surface((width, max(3, round(square_px * 0.085)) + 2 * rim), pygame.SRCALPHA)
    inside = image.get_rect().inflate(-2 * rim, -2 * rim)
    image.fill(theme.INK)
    image.fill(_EMPTY, inside)
    each = inside.w / max(1, most)
    image.fill(colour, Rect(inside.topleft, (max(1, round(each * hp)), inside.h)).clip(inside))
    step = next((step for step in (1, 5, 10) if each * step >= 3.5 * rim), most)
    for point in range(step, most, max(1, step)):
        image.fill(theme.INK, (inside.x + round(each * point) - rim, inside.y, rim, inside.h))
    return image


def _at_zero_plate(colour: Colour, width: int, square_px: int) -> Surface:
    words = text.render("0 HP", max(9, square_px * 0.2), theme.INK, "bold")
    image = Surface((max(width, words.width + 4), round(words.height * 0.75) + 2), pygame.SRCALPHA)
    image.fill(theme.INK)
    image.fill(theme.mix(colour, theme.WHITE, 0.55), image.get_rect().inflate(-2, -2))
    image.fblits([(words, words.get_rect(center=image.get_rect().center))] * 2)
    return image


@lru_cache(maxsize=128)
def _chip(chip: Chip, square_px: int) -> AnchoredImage:
    pen = Pen()
    if chip.shape == "round":
        pen.fill(ellipse((0, 0), 13.5), chip.colour, cased=True).fill(ellipse((0, 0), 12), theme.PANEL_BOTTOM)
    elif chip.shape == "square":
        pen.fill(chamfered(-12.5, -12.5, 12.5, 12.5, 3), chip.colour, cased=True)
    else:
        pen.fill(star(8, 19, 13), chip.colour, cased=True)
    sprite = pen.sprite(square_px, margin=26)
    ink = chip.colour if chip.shape == "round" else theme.INK
    icon = icons.icon(chip.icon, 2 * round(square_px * (0.1 if chip.shape == "round" else 0.11)), ink)
    centre = sprite.image.get_rect().center
    sprite.image.fblits([(icon, icon.get_rect(center=centre))] * 2)
    if chip.number:
        number = text.outlined(chip.number, square_px * 0.18, theme.TEXT, "caps")
        sprite.image.blit(number, number.get_rect(center=centre + Vector2(0.14, 0.09) * square_px))
    return sprite
