from dataclasses import replace

import pytest

from game.engine.state import Objective
from tests.ai.turns import FIGHTER, Turn, fought, scene, traits
from tests.benchmarks.follies.kinds import juggling, needless_drop
from tests.benchmarks.follies.turns import turns_of

PIKEMAN = 'strength = 14, hands = ["longspear"], pack = ["dagger"]'
TORCH = 'strength = 16, hands = ["torch"], pack = ["greataxe"]'


@pytest.mark.parametrize("level", ["recruit", "veteran"])
class TestBothLevels:
    def test_cornered_with_a_reach_weapon_it_draws_a_short_one(self, level):
        played = Turn(level, scene("Ao", A=PIKEMAN))
        assert (played.did, played.me.held_weapon.id) == (["drop", "ready", "attack"], "dagger")

    def test_with_room_to_back_off_it_keeps_the_reach_weapon(self, level):
        played = Turn(level, scene(".Ao", A=PIKEMAN))
        assert "attack" in played.did and played.me.held_weapon.id == "longspear"

    def test_it_drops_what_is_in_the_way_of_its_weapon_in_a_melee(self, level):
        assert Turn(level, scene("Ao", A=TORCH)).did == ["drop", "ready", "attack"]

    def test_it_stows_when_there_is_time(self, level):
        played = Turn(level, scene("A" + "." * 15 + "o", A=TORCH))
        assert played.did[:2] == ["stow", "ready"] and played.me.held_weapon.id == "greataxe"

    def test_it_never_drops_the_prize(self, level):
        state = scene("..Ao..", A=TORCH)
        state = replace(state, objectives=(Objective("blue", "carry", "torch", ((5, 0),)),))
        assert Turn(level, state).me.carries("torch")

    def test_across_a_chasm_it_stows_its_blade_for_a_bow(self, level):
        played = Turn(level, scene("A~~~~o", A=f'{FIGHTER}, hands = ["greataxe"], pack = ["shortbow"]'))
        assert played.did[:2] == ["stow", "ready"] and played.me.held_weapon.id == "shortbow"

    def test_with_nobody_near_it_readies_what_it_can_throw(self, level):
        keys = 'agility = 18, hands = [], pack = ["rapier", "javelin", "javelin"]'
        played = Turn(level, scene("A" + "." * 12 + "o", A=keys))
        assert played["ready"].item == "javelin"

    @pytest.mark.parametrize("nature", [["beast"], []])
    def test_one_with_teeth_leaves_an_axe_lying(self, level, nature):
        wolf = f'strength = 16, hands = ["bite"], {traits(*nature)}'
        assert "pick-up" not in Turn(level, scene(".A..o", 'ground = { a1 = ["greataxe"] }', A=wolf)).did

    @pytest.mark.parametrize("kind", ["kobold-trapper", "kobold-slinger", "rogue"])
    def test_it_does_not_juggle(self, level, kind):
        keys = f'kind = "{kind}"'
        state = scene("A......~~......o\nB......~~......p\n................", A=keys, B=keys, o=keys, p=keys)
        turns = turns_of(fought(level, state))
        assert not [found for it in turns if (found := needless_drop(it) or juggling(it))]
