"""The worst cases, against every way that the real dice can fall."""

import pytest

from game.engine.commands import Cast, Move
from game.engine.queries import worst_cases
from game.engine.queries.previews import preview
from game.engine.rules import spells
from tests.engine.every_die import outcomes
from tests.engine.positions import position


def chance(state, command, holds):
    return sum(share for after, share in outcomes(state, command) if holds(after.state.creatures))


@pytest.mark.parametrize("friend", ["hp = -3", "hp = -9", "hp = 1, stamina = 4", "hp = 20"])
def test_the_chance_that_a_cone_fells_or_kills(friend):
    state = position(
        "AB..\n....\n....\n....\no...", f'creatures.A.kind = "mage"\ncreatures.B = {{ {friend} }}'
    )
    cone, up = Cast("burning-hands", aim="e"), state.creatures["B"].conscious
    peril = worst_cases.peril(spells.cast_spell_of(state.active, cone).payload, state.creatures["B"])
    assert peril.dies == pytest.approx(chance(state, cone, lambda it: not it["B"].alive))
    assert peril.falls == pytest.approx(chance(state, cone, lambda it: up and not it["B"].conscious))


@pytest.mark.slow
def test_the_chance_that_two_provoked_blows_add_up_to_a_fall():
    rest = 'rules.active_defence = false\ncreatures.A.hp = 4\ncreatures.o.hands = ["dagger"]\n'
    state, away = position("oAp\n...", rest + 'creatures.p.hands = ["dagger"]'), Move(((1, 1),))
    exposures = preview(state, [away]).exposures
    falls = worst_cases.provoked_fall(state, state.active, exposures)
    assert falls == pytest.approx(chance(state, away, lambda it: not it["A"].conscious))
    assert falls > sum(it.odds.drops for it in exposures)
