"""Zones entered and pushes made, as the lines of a card and as marks on the board."""

from collections.abc import Sequence

from game.engine.creature import Creature
from game.engine.grid import square_name
from game.engine.queries import worst_cases
from game.engine.queries.ground import Hazard, PushCourse
from game.engine.queries.previews import Preview
from game.engine.queries.rehearsal import Exposure
from game.engine.queries.worst_cases import Peril
from game.engine.state import State
from game.ui.art import theme
from game.ui.board.overlay.marks import Bracket, EdgeMark, Focus, Overlay, ProvokedMark, Sight, Space, Tag
from game.ui.widgets import Column, Glyph, Text, TextPart, Widget, strong
from game.ui.words.phrasing import capitalised, name, percent

_BARRIERS = {"wall": "the wall", "door": "the door", "obstacle": "an obstacle"}


def _risk(hazard: Hazard) -> str:
    """Such as `prone 45%`."""
    payload, fails = hazard.zone.payload, 1 - (hazard.saves or 0)
    result = payload.effect.name.lower() if payload.effect else "prone" if payload.knocks_prone else ""
    parts = [
        payload.damage and f"{payload.damage} damage",
        result and f"{result} {percent(fails)}",
        not result and hazard.saves is not None and f"saves {percent(hazard.saves)}",
        hazard.drops and f"drops {percent(hazard.drops)}",
    ]
    return ", ".join(part for part in parts if isinstance(part, str) and part) or "acts"


def hazard_lines(hazards: Sequence[Hazard], *, willing: bool = True) -> list[Widget]:
    def line(it: Hazard) -> Widget:
        words: list[TextPart] = [
            Glyph("ui/warning", theme.PROVOCATION),
            f" {it.zone.name} at {square_name(it.at)}: ",
            strong(_risk(it), theme.PROVOCATION),
            ". The move ends there." if willing and it.zone.trap else "",
        ]
        return Text(words, 14, theme.SECONDARY)

    return [line(it) for it in hazards]


def hazard_overlay(creature: Creature, hazards: Sequence[Hazard]) -> Overlay:
    tags = (
        Tag(Space(it.at, creature.span), f"{it.zone.name}: {_risk(it)}", theme.PROVOCATION) for it in hazards
    )
    return Overlay(tags=tuple(tags))


def _crash(push: PushCourse) -> str:
    what = push.blocker.name if push.blocker else _BARRIERS.get(push.met or "")
    where = f"hits {what}" if what else "stops at the pit"
    return f"{where}: {push.dice}{' and prone' if push.floors else ''}" if push.dice else where


def strike_line(state: State, exposure: Exposure, whom: str) -> Widget:
    words: list[TextPart] = [
        Glyph("commands/opportunity", theme.PROVOCATION),
        " ",
        name(state.creatures[exposure.enemy]),
        f" may strike {whom}: ",
        strong(f"{percent(exposure.odds.hit)}\xa0hit"),
        f", falls\xa0{percent(exposure.odds.drops)}" if exposure.odds.drops else "",
    ]
    return Text(words, 14, theme.SECONDARY)


def fate(peril: Peril) -> str:
    """Such as `falls 40%, dies 5%`. It is empty if neither can happen."""
    chances = (("falls", peril.falls), ("dies", peril.dies))
    return ", ".join(f"{word}\xa0{percent(chance)}" for word, chance in chances if chance)


def provoked_fall(state: State, exposures: Sequence[Exposure]) -> list[Widget]:
    """A warning, if what the active creature provokes could fell it."""
    if not (chance := worst_cases.provoked_fall(state, state.active, exposures)):
        return []
    words = strong(f" What this provokes fells you: {percent(chance)}", theme.ENEMY)
    return [Text([Glyph("ui/warning", theme.ENEMY), words, ", undefended"], 14, theme.SECONDARY)]


def risks(state: State, plan: Preview) -> list[Widget]:
    return [*hazard_lines(plan.hazards), *provoked_fall(state, plan.exposures)]


def push_lines(state: State, push: PushCourse, lead: Sequence[TextPart]) -> Widget:
    """`lead` says when it happens, and to whom."""
    drops = f", falls\xa0{percent(push.collision.drops)}" if push.collision.drops else ""
    crash: list[TextPart] = [strong(_crash(push), theme.GOLD), drops] if push.met else []
    if not push.path:
        return Text([*lead, *(crash or ["stays put"])], 14, theme.SECONDARY)
    after = [
        *(strike_line(state, it, "it") for it in push.exposures),
        *hazard_lines(push.hazards, willing=False),
        *([Text(["Then ", *crash], 14, theme.SECONDARY)] if crash else []),
    ]
    details = Column(after, gap=1, padding=(12, 0, 0, 0)) if after else None
    return Column(
        [Text([*lead, f"is pushed to {square_name(push.end)}"], 14, theme.SECONDARY), details], gap=1
    )


def push_overlay(state: State, push: PushCourse) -> Overlay:
    span = push.target.span
    start, end = Space.of(push.target), Space(push.end, span)
    tip = Space(push.place, span) if push.place and not push.edge else end
    return Overlay(
        sights=(Sight(start, tip, theme.GOLD, arrow=True),) if tip != start else (),
        brackets=(Bracket(end, Focus.WATCHED),) if push.path else (),
        edges=(EdgeMark(push.edge, theme.GOLD),) if push.edge else (),
        tags=(
            *hazard_overlay(push.target, push.hazards).tags,
            *([Tag(tip, capitalised(_crash(push)))] if push.met else []),
        ),
        provoked=tuple(
            ProvokedMark(Space(it.at, span), (Space.of(state.creatures[it.enemy]),)) for it in push.exposures
        ),
    )
