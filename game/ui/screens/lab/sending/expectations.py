"""What a drill checks after a step, in words. The values are the engine's, and not the drill's."""

from collections.abc import Iterator, Sequence

from game.content.descriptions import in_words
from game.drills import Finding
from game.drills.observing import creature_seen
from game.drills.steps import Played
from game.engine.creature import Creature
from game.engine.grid import door_name, square_name
from game.engine.questions import ReactionQuestion
from game.engine.rules import strike
from game.engine.state import State
from game.ui.art import theme
from game.ui.screens.lab.sending.diagram import Line
from game.ui.widgets import strong
from game.ui.words import phrasing
from game.ui.words.phrasing import counted, number, spaced

_ODDS = {"hit": "to hit", "critical": "of a critical hit", "drops": "to fell"}


def _of_creature(state: State, it: Creature, key: str) -> str:
    seen = creature_seen(state, it)
    slots = [f"{counted(count, 'slot')} of level {level}" for level, count in enumerate(it.slots, 1) if count]
    return {
        "at": f"is at {square_name(it.at)}",
        "hp": f"has {number(it.hp)} HP",
        "speed": f"has Speed {it.speed}",
        "weavestrain": f"has {counted(it.weavestrain, 'stack')} of Weavestrain",
        "slots": f"has {in_words(slots) or 'no spell slot'} left",
        "ac": f"has AC {seen.ac} ({phrasing.armour_sum(strike.armour_class(it))})",
        "conditions": f"is {in_words([*map(spaced, it.conditions)])}"
        if it.conditions
        else "has no condition",
        "hands": f"holds {in_words([item.name.lower() for item in it.hands]) or 'nothing'}",
        "pack": f"has {in_words([item.name.lower() for item in it.pack]) or 'nothing'} in its pack",
        "wounded": f"is Wounded in {_parts(it.wounded)}",
        "disabled": f"is Disabled in {_parts(it.disabled)}",
        "loaded": "is loaded" if seen.loaded else "is not loaded",
        "prepared": "has an action prepared" if it.prepared else "has no action prepared",
        "reaction": "has its Reaction" if it.reaction else "has no Reaction",
        "opportunities": f"has {counted(it.opportunities, 'attack')} of opportunity left",
        "threatens": f"threatens {counted(seen.threatens or 0, 'square')}",
    }[key]


def _parts(parts: Sequence[str]) -> str:
    return f"the {in_words([*map(spaced, parts)])}" if parts else "no part"


def _of_battle(state: State, key: str) -> str:
    lying = [f"{it.item.name.lower()} at {square_name(it.square)}" for it in state.ground[:8]]
    zones = {it.zone.name: sum(other.zone == it.zone for other in state.zones) for it in state.zones[:200]}
    covered = [f"{name} covers {counted(count, 'square')}" for name, count in zones.items()]
    doors = [
        f"the {door_name(it.at, it.beyond)} is {'open' if it.is_open else 'closed'}"
        for it in state.grid.doors[:8]
    ]
    winner = state.outcome.winner if state.outcome else None
    return {
        "turn": f"It is {state.active.name}’s turn.",
        "round": f"It is round {state.round}.",
        "order": f"The order of turns is {', '.join(it.name for it in state.in_order()[:20])}.",
        "winner": f"{winner.title()} has won." if winner else "Nobody has won.",
        "ground": f"On the ground: {in_words(lying) or 'nothing'}.",
        "zones": f"{in_words(covered) or 'No zone is on the ground'}.",
        "doors": f"{phrasing.capitalised(in_words(doors)) or 'There is no door'}.",
    }.get(key, "")


def _offered(played: Played) -> Iterator[Line]:
    """The log tells what was chosen, but not what the choice was."""
    for it in (questions := [it for it in played.asked if isinstance(it, ReactionQuestion)]):
        defences = ", ".join(phrasing.DEFENCES[option.defence] for option in it.options)
        yield Line("plain", [phrasing.name(played.before.creatures[it.who]), f" was offered: {defences}."])
    if not questions and any(it.blow is not None for it in played.moments):
        yield Line("plain", ["No Block, Dodge or Parry was on offer."])


def checked(findings: Sequence[Finding], state: State) -> dict[str, list[str]]:
    """The keys that are checked of each creature."""
    keys: dict[str, list[str]] = {}
    for id, _, key in (it.what.rpartition(".") for it in findings):
        if id in state.creatures:
            keys.setdefault(id, []).append(key)
    return keys


def expectation_lines(played: Played, findings: Sequence[Finding]) -> Iterator[Line]:
    state, odds = played.after, []
    for it in findings:
        if it.what == "asked":
            yield from _offered(played)
        elif it.what.startswith("odds."):
            key, value = it.what.removeprefix("odds."), float(it.actual)
            odds.append(
                f"{value * 100:.4g}% {_ODDS[key]}" if key in _ODDS else f"{value:.3g} damage on average"
            )
        elif it.what == "turn" and played.step.command and played.step.command.do != "end":
            if state.turn.who != played.before.turn.who:
                yield Line("plain", [_of_battle(state, "turn")])
        elif words := _of_battle(state, it.what):
            yield Line("plain", [words])
    if odds:
        yield Line("plain", [f"The odds were {in_words(odds)}."])
    for id, keys in checked(findings, state).items():
        creature = state.creatures[id]
        # The log has told of any change in HP.
        news = [key for key in keys if key != "hp" or creature.hp == played.before.creatures[id].hp]
        if facts := in_words([_of_creature(state, creature, key) for key in news]):
            yield Line("plain", [phrasing.name(creature), f" {facts}."])
    for it in (it for it in findings if not it.ok):
        yield Line("plain", [strong("The drill fails here", theme.ENEMY), f", at {it}"])
