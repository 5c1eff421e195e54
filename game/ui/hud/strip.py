"""The initiative strip. Portraits slide, so that a preparer is seen to change place. The fallen shrink."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import accumulate

from pygame import FRect

from game.engine.creature import Creature
from game.engine.state import State
from game.ui.art import text, theme
from game.ui.board.pieces.status import AT_ZERO_ICON, at_zero
from game.ui.hud.portrait import Portrait
from game.ui.widgets import Bar, Column, Label, Panel, Row, Widget, plates
from game.ui.widgets.base import Extent
from game.ui.widgets.scene import Scene, Spot
from game.ui.words.phrasing import number

_PITCH, _LEAST_PITCH, _ACTIVE_PITCH, _HEIGHT = 75, 50, 95, 80
_ROUND_WIDTH, _MORE_WIDTH, _FALLEN_PITCH = 76, 34, 32
_BADGE_CUTS = {"blue": 7, "red": 13, "green": 2, "gold": 5}
"""Like bases, the counts' badges tell teams apart by shape."""

OnHover = Callable[[str | None], object]
OnClick = Callable[[str], object]


def initiative_strip(
    state: State,
    room: float = 800,
    *,
    lit: Collection[str] = (),
    on_hover: OnHover | None = None,
    on_click: OnClick | None = None,
) -> Widget:
    """For the top edge, at most `room` wide. What does not fit is reached by the wheel or the end buttons."""
    order = [it for it in state.in_order() if it.alive or it.absent or it.id == state.turn.who]
    space = room - _ROUND_WIDTH - _ACTIVE_PITCH - 12
    fallen = sum(map(_has_fallen, order))
    fits, pitch = len(order), min(_PITCH, (space - fallen * _FALLEN_PITCH) // max(1, len(order) - fallen - 1))
    if pitch < _LEAST_PITCH:
        fits, pitch = 1 + max(1, int((space - 2 * _MORE_WIDTH) / _LEAST_PITCH)), _LEAST_PITCH
    count = Column(
        [Label("Round", 12, theme.SECONDARY, "caps"), Label(str(state.round), 32, face="title")],
        gap=0,
        align="centre",
        justify="centre",
        width=_ROUND_WIDTH,
    )
    portraits = _Portraits(state, order, min(fits, len(order)), pitch, lit, on_hover, on_click)
    return _TopEdgePanel(Row([count, portraits], gap=0), padding=(0, 0, 12, 0), key="initiative")


def _has_fallen(creature: Creature) -> bool:
    return not creature.unbeaten


class _TopEdgePanel(Panel):
    """A panel whose top edge is out of sight."""

    def paint(self, scene: Scene, rect: FRect) -> None:
        scene.plate(plates.BRASS, FRect(rect.x, rect.y - 30, rect.w, rect.h + 30))
        Panel(self.child, None, padding=self.padding, key=self.key).paint(scene, rect)


@dataclass(eq=False)
class _Portraits(Widget):
    state: State
    order: list[Creature]
    fits: int
    pitch: float
    lit: Collection[str]
    on_hover: OnHover | None
    on_click: OnClick | None

    @property
    def _margin(self) -> float:
        return _MORE_WIDTH if self.fits < len(self.order) else 0

    def measure(self, room: float) -> Extent:
        standing = self.fits - (0 if self._margin else sum(map(_has_fallen, self.order)))
        others = (standing - 1) * self.pitch + (self.fits - standing) * _FALLEN_PITCH
        return others + _ACTIVE_PITCH + 2 * self._margin, _HEIGHT

    def _pitch_of(self, creature: Creature) -> float:
        if _has_fallen(creature):
            return _FALLEN_PITCH
        return _ACTIVE_PITCH if creature.id == self.state.turn.who else self.pitch

    def paint(self, scene: Scene, rect: FRect) -> None:
        ids, turn = [creature.id for creature in self.order], (self.state.round, self.state.turn.who)
        active = ids.index(turn[1]) if turn[1] in ids else len(ids)
        scrolled_in, first = scene.memory.values.get("strip", (None, 0))
        first = max(0, min(len(ids) - self.fits, first if scrolled_in == turn else active - 2))

        def scroll(by: float) -> None:
            scene.memory.keep("strip", (turn, first + round(by)))

        window = rect.inflate(-2 * self._margin, 0)
        mover, cards = self._mover(scene), []
        starts = [0.0, *accumulate(map(self._pitch_of, self.order))]
        for index, creature in enumerate(self.order):
            target = starts[index] - starts[first]
            x = scene.glide(f"strip {creature.id}", target)
            if 1 - self._pitch_of(creature) < x < window.w - 1:
                # The mover swings out below the others on its way.
                dip = min(34, abs(x - target) / 2) if creature.id == mover else 0
                cards.append((creature.id == mover, index, window.x + x, rect.y + dip))
        with scene.clipped(FRect(window.topleft, (window.w, 2 * _HEIGHT))):
            for moved, index, x, y in sorted(cards):
                self._card(scene, self.order[index], x, y, index - active, moved)
        if self._margin:
            scene.add(Spot(wheel=lambda notches: scroll(-notches)), rect)
            left = FRect(rect.x, rect.y, _MORE_WIDTH, _HEIGHT)
            _more(scene, left, "left", first, lambda: scroll(1 - self.fits))
            later = sum(end - starts[first] > window.w + 1 for end in starts)
            _more(scene, left.move_to(right=rect.right), "right", later, lambda: scroll(self.fits - 1))

    def _mover(self, scene: Scene) -> str:
        """Whoever has changed place in this turn, which is always to just ahead of its owner."""
        order, turn = self.state.order, (self.state.round, self.state.turn.who)
        before, during, mover = scene.memory.values.get("strip order", (order, turn, ""))
        if order != before and turn[1] in order:
            ahead = order[order.index(turn[1]) - 1]
            others_stayed = [id for id in order if id != ahead] == [id for id in before if id != ahead]
            mover = ahead if others_stayed else ""
        elif during != turn:
            mover = ""
        scene.memory.values["strip order"] = order, turn, mover
        return str(mover)

    def _card(self, scene: Scene, creature: Creature, x: float, y: float, ahead: int, moved: bool) -> None:
        id, active = creature.id, ahead == 0 and not _has_fallen(creature)
        spot = Spot(creature.name, f"initiative {id}", solid=True)
        if on_click := self.on_click:
            spot.click = lambda: on_click(id)
        if on_hover := self.on_hover:
            spot.hover = lambda over: on_hover(id if over else None)
        name = scene.add(spot, FRect(x, y, self._pitch_of(creature), _HEIGHT))
        lit = name in scene.memory.hovered or id in self.lit
        edge = theme.WHITE if lit else None
        if active or moved:
            edge = theme.GOLD if active else theme.REACTION
        face = FRect(9, 8, 80, 78) if active else FRect(9, 8, min(62, self.pitch - 8), 54)
        face = FRect(5, 24, _FALLEN_PITCH - 4, _FALLEN_PITCH - 4) if _has_fallen(creature) else face
        look = (
            creature.copy(),
            face,
            active,
            (ahead < 0 or creature.waiting) and not (lit or moved),
            edge,
            moved,
        )
        rect = FRect(x, y, face.right + 4, _HEIGHT + 8)
        scene.stamp(f"strip {id}", look, rect, lambda canvas: _paint_card(canvas, *look))


def _paint_card(
    scene: Scene,
    creature: Creature,
    face: FRect,
    active: bool,
    dim: bool,
    edge: theme.Colour | None,
    moved: bool,
) -> None:
    colour = theme.team_colour(creature.team)
    Portrait(creature, dim=dim, edge=edge).paint(scene, face)
    if _has_fallen(creature):
        _chip(scene, creature, moved, FRect(0, 0, 18, 18).move_to(center=face.move(0, 4).midbottom))
        return
    bar = FRect(face.x + 2, face.bottom + 3, face.w - 4, 6)
    health = Bar(creature.hp, creature.sheet.max_hp, theme.mix(colour, theme.PANEL_TOP, 0.5 if dim else 0))
    health.paint(scene, bar.move(0, -13).inflate(-6, 0) if active else bar)

    cut = _BADGE_CUTS[creature.team]
    side = 26 if cut > 11 else 22
    badge = FRect(0, 0, side, side).move_to(center=(face.x + 4, face.y + 8))
    scene.plate(plates.Plate(theme.INK, theme.INK, colour, cut, 1.4), badge)
    count = number(creature.initiative)
    scene.write(
        count, 13, theme.TEXT, "bold", badge.centerx - text.width(count, 13, "bold") / 2, badge.centery
    )
    if creature.absent:
        due = FRect(face.x, face.bottom - 17, face.w, 17)
        scene.plate(plates.flat(theme.INK, 3), due)
        Label(f"Rd {creature.arrives}", 13, colour, "bold", align="centre").paint(scene, due)
    else:
        _chip(scene, creature, moved, FRect(face.right - 17, face.y + 34, 20, 20))


def _chip(scene: Scene, creature: Creature, moved: bool, chip: FRect) -> None:
    if mark := _mark(creature, moved):
        scene.plate(replace(plates.flat(mark[1], 4), edge=theme.INK), chip)
        scene.icon(mark[0], theme.INK, chip.inflate(-4, -4))


def _mark(creature: Creature, moved: bool) -> tuple[str, theme.Colour] | None:
    if creature.bleeding:
        return "conditions/bleeding", theme.ENEMY
    if not creature.conscious:
        return "conditions/unconscious", theme.SECONDARY
    if trait := creature.forbidden("actions"):
        return trait.icon, theme.PROVOCATION
    if at_zero(creature):
        return AT_ZERO_ICON, theme.ENEMY
    if creature.waiting:
        return "ui/pause", theme.TEXT
    if creature.wind_up:
        return creature.wind_up.trait.icon, theme.ENEMY
    if creature.prepared:
        return "commands/prepare", theme.REACTION
    return ("commands/ready", theme.REACTION) if moved else None


def _more(scene: Scene, rect: FRect, side: str, count: int, scroll: Callable[[], object]) -> None:
    if count:
        over = scene.add(Spot(key=f"initiative {side}", click=scroll), rect) in scene.memory.hovered
        colour = theme.GOLD if over else theme.SECONDARY
        scene.icon(f"ui/{side}", colour, FRect(rect.x, rect.y + 18, rect.w, 20))
        Label(f"+{count}", 13, colour, "bold", align="centre").paint(
            scene, FRect(rect.x, rect.y + 40, rect.w, 18)
        )
