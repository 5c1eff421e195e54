"""What each tile of the action bar does. The engine gives the numbers, and says what provokes."""

from game.engine import commands as do
from game.engine.events import Provocation
from game.engine.gear import UNARMED
from game.engine.rules import opportunity
from game.engine.rules.care import AID_STEPS
from game.engine.rules.movement import MOST_SPEEDS
from game.engine.rules.rolls import AID_BONUS
from game.engine.rules.strike import CHARGING
from game.engine.state import State
from game.ui.words.phrasing import CHARGED, DEFENSIVELY, FULL_DEFENCE

_TIPS = {
    "attack": "One blow or shot, after a move or step if need be. It can be aimed at a body part.",
    "defensive": f"A melee attack: {DEFENSIVELY} until your next turn.",
    "cast": "Cast a spell.",
    "aid": f"Give an ally within {AID_STEPS} steps +{AID_BONUS} on a roll in its next turn.",
    "tend": "Stop someone's bleeding, or treat a wound.",
    "full-defence": f"{FULL_DEFENCE} until your next turn.",
    "move": "Up to {speed} squares, or {most} for both actions.",
    "stand": "Get up.",
    "pack": "Ready, stow and use your things.",
    "load": "Load the crossbow.",
    "pick-up": "Take something from an adjacent square.",
    "charge": f"Rush up to {{most}} squares: +{CHARGING.value} to hit, {CHARGED} until your next turn.",
    "run": "Up to {most} squares.",
    "withdraw": "Up to {most} squares.",
    "prepare": "Name a condition, and act the moment it comes true.",
    "step": "One square, in a turn with no other movement.",
    "more": "Every other action. Their keys work without it.",
    "drop": "Let go of something in hand.",
}
_EXAMPLES: dict[str, do.Command] = {
    "tend": do.FirstAid(""),
    "move": do.Move(()),
    "stand": do.Stand(),
    "load": do.Load(),
    "pick-up": do.PickUp("", (0, 0)),
    "charge": do.Charge((), ""),
    "run": do.Run(()),
    "withdraw": do.Withdraw(()),
    "step": do.Step((0, 0)),
}
"""A command of each kind whose details make no difference to what it provokes."""
_RISKS: dict[Provocation | None, str] = {
    None: "It provokes nothing.",
    "moving": "Leaving a threatened square provokes.",
    "casting": "It provokes, unless cast defensively.",
}


def action_tip(state: State, name: str) -> str:
    """For the creature whose turn it is."""
    actor = state.active
    words = _TIPS[name].format(speed=actor.speed, most=MOST_SPEEDS.get(name, 0) * actor.speed)
    if name in _EXAMPLES:
        provocation = opportunity.provocation(state, actor, _EXAMPLES[name])
    elif name == "attack":
        provocation = opportunity.attack_provocation(actor, next(iter(actor.weapons), UNARMED))
    elif name == "cast" and actor.spells:
        provocation = opportunity.attack_provocation(actor, actor.spells[0])
    else:
        return words
    return f"{words} {_RISKS.get(provocation, 'It provokes.')}"
