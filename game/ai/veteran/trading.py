"""Trading places with a friend, as one more way to move."""

from collections.abc import Iterator

from game.ai.veteran import footing, weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.moves import MoveOption, MoveOptions
from game.ai.veteran.square_values import SquareValues
from game.engine.battle import refusal
from game.engine.commands import UsePower
from game.engine.grid import Square
from game.engine.rules import powers, space, threat, zones

_FUSS = 0.3


def trades(squares: SquareValues, move_options: MoveOptions) -> Iterator[MoveOption]:
    """What the friend gains comes off the toll."""
    survey = squares.survey
    state, me = survey.state, survey.me
    for id, trait in powers.granted(me.creature).items() if me.loadout.powers else ():
        for ally in survey.allies if trait.power and trait.power.swaps else ():
            command = UsePower(id, ally.id)
            if space.engages(me.creature, ally.creature) and not refusal(state, command):
                gain = _plight(squares, ally, ally.at) - _plight(squares, ally, me.at)
                gain -= sum([footing.zone_loss(ally, it) for it in zones.under(state, [me.at])])
                toll = move_options.toll((ally.at,), safe=None) + _FUSS - gain
                why = "to take it out of harm's way" if gain > _FUSS else ""
                yield MoveOption(
                    ally.at, "trade", toll, lead=command, words=f"trades places with {ally.name}", why=why
                )


def _plight(squares: SquareValues, ally: Combatant, at: Square) -> float:
    """How badly off the friend would be there."""
    survey, there = squares.survey, ally.creature.placed(at)
    state, loss = survey.state, footing.unavoidable(survey, ally, at)
    for foe in survey.foes:
        next_turn = squares.threats[foe]
        access = next_turn.access(at, ally.span)[1]
        help = next_turn.help_against(there, [it.creature for it in survey.foes], access)
        blow = next_turn.reply(ally, access, help, ally.stance, ally.hp, ally.reacts).value
        # A foe who is not yet at it has the thinker to get round.
        beside = threat.threatens(state, foe.creature, there)
        loss += weights.CAUTION * weights.TARGETED * blow * (1 if beside else weights.SHIFTS)
        if beside and foe.guard and (there.prone or (ally.favourite and ally.favourite.provokes)):
            loss += weights.BLUNDERS * ally.loss(foe.opportunity_on(ally))
    if (
        ally.favourite
        and ally.favourite.melee
        and any(threat.threatens(state, there, it.creature) for it in survey.foes)
    ):
        loss -= weights.PROSPECT * ally.offence
    return loss
