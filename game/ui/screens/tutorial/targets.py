"""What a pupil should click next, and the mark that shows it."""

import math

import pygame
from pygame import Rect, Surface

from game.engine.commands import Attack, Command, Prepare, UsePower
from game.engine.grid import Square, parse_square
from game.engine.questions import Answer
from game.engine.state import State
from game.ui.art import theme
from game.ui.board.overlay.marks import Space
from game.ui.controls.bar_actions import actions_of
from game.ui.controls.controls import Controls
from game.ui.controls.prompts import Prompt
from game.ui.controls.tools.powers import power_tile
from game.ui.controls.tools.preparing import PrepareTool

Target = str | Space | None
"""A widget's key, or a place on the board."""

_TILES = {"first-aid": "tend", "treat": "tend", "ready": "pack", "stow": "pack", "use": "pack"}


def named(state: State, name: str, panels: tuple[str, ...]) -> Target:
    if name in state.creatures:
        return Space.of(state.creatures[name])
    return name if name in panels else Space(parse_square(name), 1) if name else None


def for_answer(prompt: Prompt, answer: Answer) -> Target:
    if prompt.rolls and answer.path:
        return Space(answer.path[-1], 1)
    return "back" if prompt.rolls else "strike" if answer.choice == "attack" else answer.choice


def _tile_of(command: Command) -> str:
    if isinstance(command, UsePower):
        return power_tile(command.power)
    if isinstance(command, Attack) and command.defensive:
        return "defensive"
    return _TILES.get(command.do, command.do)


def for_command(controls: Controls, command: Command) -> Target:
    """It goes by what is chosen now, so it leads back from any wrong tool."""
    tool, parts = controls.tool, vars(command)
    tile = _tile_of(command)
    # With no tool chosen, a click on a neighbouring square might be taken for a 5-foot step.
    plain = tile == "attack" or (tile == "move" and len(parts["path"]) > 1)
    if tool.name != tile and not (plain and controls.idle):
        shut_away = any(it.name == tile and it.place == "more" for it in actions_of(controls))
        return "cancel" if tool.hides_bar else "more" if shut_away and tool.name != "more" else tile
    if isinstance(tool, PrepareTool) and isinstance(command, Prepare):
        return (
            "confirm"
            if tool.plan == command
            else next((p.key for p in tool.presets if p.plan == command), None)
        )
    if target := controls.state.creatures.get(parts.get("target", "")):
        return Space.of(target)
    square: Square | None = parts["path"][-1] if "path" in parts else parts.get("to")
    return Space(square, 1) if square else None


def draw_mark(surface: Surface, rect: Rect, scale: float, seconds: float, *, arrow: bool) -> None:
    """A gold frame that breathes, under an arrow if it is something to click."""
    swell = (1 + math.sin(seconds * 5)) / 2
    frame = rect.inflate((round((6 + 5 * swell) * scale),) * 2)
    line, corner = max(2, round(3 * scale)), round(10 * scale)
    pygame.draw.rect(surface, theme.INK, frame.inflate(line, line), 2 * line, corner + line // 2)
    pygame.draw.rect(surface, theme.mix(theme.GOLD, theme.WHITE, 0.5 * swell), frame, line, corner)
    if arrow:
        tip = pygame.Vector2(rect.centerx, rect.top - (8 + 8 * swell) * scale)
        shape = ((0, 0), (-17, -19), (-7, -19), (-7, -36), (7, -36), (7, -19), (17, -19))
        points = [tip + pygame.Vector2(point) * scale for point in shape]
        pygame.draw.polygon(surface, theme.GOLD, points)
        pygame.draw.polygon(surface, theme.INK, points, line)
