"""What each tile of the action bar does. The engine gives the numbers, and says what provokes."""

from dataclasses import replace

from game.content.descriptions import signed
from game.engine import commands as do
from game.engine.events import Provocation
from game.engine.gear import UNARMED
from game.engine.rules import actions, manoeuvres, movement, opportunity
from game.engine.rules.care import AID_STEPS
from game.engine.rules.rolls import AID_BONUS
from game.engine.rules.strike import CHARGING, SECOND_ATTACK
from game.engine.state import State
from game.ui.words.phrasing import CHARGED, DEFENSIVELY, FULL_DEFENCE, percent

_TIPS = {
    "attack": "One blow or shot, after a move or step if need be. It can be aimed at a body part.",
    "defensive": f"A melee attack: {DEFENSIVELY} until your next turn.",
    "full-attack": f"Two blows, the second at {signed(SECOND_ATTACK.value)}, after a step if need be.",
    "shove": f"Push an enemy one square, or two if you win by {manoeuvres.MARGIN}. "
    "Walls and pits hurt it, and your allies may strike it.",
    "trip": "Knock an enemy prone.",
    "escape": "Break free.",
    "give": "Put something into an ally's pack.",
    "potion": "Feed a potion to an ally who has fallen.",
    "door": "Open or close a door.",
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
    "step": "One square.",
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
    "shove": do.Shove(""),
    "trip": do.Trip(""),
    "escape": do.Escape(),
    "give": do.Give("", ""),
    "door": do.Open((0, 0)),
}
"""A command of each kind whose details make no difference to what it provokes."""
_RISKS: dict[Provocation | None, str] = {
    None: "It provokes nothing.",
    "moving": "Leaving a threatened square provokes.",
    "manoeuvre": "It provokes from its target alone.",
    "casting": "It provokes, unless cast defensively.",
}


def movement_risk(state: State, gait: str) -> str:
    """Of a withdrawal or a step."""
    if gait == "step":
        stepped = replace(state, turn=state.turn._replace(stepped=True))
        free = actions.may_move(stepped, state.active)
        rest = "you may move as well" if free else "must be this turn's only movement"
        return f"It provokes nothing, and {rest}."
    if movement.safe_squares(state, gait) is None:
        return "Nothing on the way provokes."
    return "Only leaving your first square is safe."


def action_tip(state: State, name: str) -> str:
    """For the creature whose turn it is."""
    actor = state.active
    most = movement.most_speeds(state, name) * actor.speed if name in movement.MOST_SPEEDS else 0
    words = _TIPS[name].format(speed=actor.speed, most=most)
    if name in ("withdraw", "step"):
        return f"{words} {movement_risk(state, name)}"
    if name == "escape":
        contest = manoeuvres.escape_contest(actor)
        words += f" {signed(contest.check.bonus)} vs {contest.dc}: {percent(contest.chance)}."
    if name in _EXAMPLES:
        provocation = opportunity.provocation(state, actor, _EXAMPLES[name])
    elif name == "attack":
        provocation = opportunity.attack_provocation(actor, next(iter(actor.weapons), UNARMED))
    elif name == "cast" and actor.spells:
        provocation = opportunity.attack_provocation(actor, actor.spells[0])
    else:
        return words
    return f"{words} {_RISKS.get(provocation, 'It provokes.')}"
