"""The shipped heroes and monsters as a whole, and the choices that they are there to make worthwhile."""

from dataclasses import replace

import pytest

from game.content import shipped_catalogue
from game.engine import commands as do
from game.engine.battle import Battle
from game.engine.queries.previews import preview
from game.engine.rules import attacks, odds
from game.formats.files import ASSETS
from game.formats.schema import read_toml
from tests.content.scenes import end, played
from tests.engine.positions import position

CATALOGUE = shipped_catalogue()
SHEETS, ENTRIES = CATALOGUE.creatures, CATALOGUE.entries
DUEL = 'version = 2\ncreatures.A.kind = "{}"\ncreatures.o.kind = "{}"\n'
MONSTERS = [kind for kind in SHEETS if kind not in CATALOGUE.heroes]


def test_each_hero_has_a_passive_and_an_active_trick_of_its_own():
    tricks = [[CATALOGUE.trait(id) for id in ENTRIES[kind].traits] for kind in CATALOGUE.heroes]
    assert [[bool(it.power) for it in pair] for pair in tricks] == [[False, True]] * 8
    assert len({it.id for pair in tricks for it in pair}) == 16


def test_every_creature_has_its_own_idea_a_price_and_a_figure():
    assert len(MONSTERS) >= 30
    assert len({sheet.note for sheet in SHEETS.values()} - {""}) == len(SHEETS)
    assert all(entry.points and (entry.hero or entry.band) for entry in ENTRIES.values())
    bodies = {path.stem for path in (ASSETS / "figures" / "bodies").iterdir()}
    assert {sheet.figure or kind for kind, sheet in SHEETS.items()} == bodies


def test_bosses_wind_up_a_blow_and_beasts_use_no_tools():
    bosses = [sheet for sheet in SHEETS.values() if CATALOGUE.trait("tough") in sheet.traits]
    assert len(bosses) >= 5
    assert all(any(it.power and it.power.winds_up for it in sheet.traits) for sheet in bosses)
    assert all("handling" in SHEETS[kind].bans for kind in CATALOGUE.bands["Beasts"])


def test_every_trait_and_every_spell_is_on_a_shipped_creature_or_can_be_won():
    advances = CATALOGUE.advances.values()
    items = [item for it in (*SHEETS.values(), *advances) for item in it.hands + it.pack]
    items += map(CATALOGUE.item, read_toml(ASSETS / "data" / "treasure.toml")["items"])
    traits = {it for sheet in SHEETS.values() for it in sheet.all_traits} | {
        t for it in items for t in it.traits
    }
    traits |= {trait for it in advances for trait in it.traits}
    spells = {spell for sheet in SHEETS.values() if sheet.caster for spell in sheet.caster.spells}
    spells |= {item.scroll for item in items if item.scroll}
    given = {it for trait in traits for it in trait.gives} | {spell.effect for spell in spells}
    assert [id for id, it in CATALOGUE.traits.items() if it not in traits | given] == []
    assert [id for id, it in CATALOGUE.spells.items() if it not in spells] == []


def harm_by(state, **changes):
    """What the foe's attack does to the hero, on average."""
    state = state.copy()
    foe = state.creatures["o"] = replace(state.creatures["o"], **changes)
    return odds.odds(attacks.declared_strike(state, foe, do.Attack("A"))).damage


def suffered(state, part):
    """What the hero can expect to take while felling the foe, if it aims at `part` until that is wounded."""
    plain, aimed = (preview(state, [do.Attack("o", part=it)]).odds for it in (None, part))
    turns, whole = state.creatures["o"].hp / plain.damage, harm_by(state)
    if not part:
        return turns * whole
    aiming = 1 / aimed.hit
    rest = max(0, turns - aiming * aimed.damage / plain.damage)
    # The foe does not get to answer the turn of the wound with a whole arm.
    return (aiming - 1) * whole + (rest + 1) * harm_by(state, wounded=(part,))


@pytest.mark.parametrize("hero", ["guardian", "rogue", "cleric"])
@pytest.mark.parametrize(
    ("foe", "pays"), [("headsman", True), ("orc-captain", True), ("kobold-miner", False)]
)
def test_aiming_for_the_arm_pays_against_the_big_and_dangerous(hero, foe, pays):
    state = position("Ao", DUEL.format(hero, foe))
    assert (suffered(state, "weapon-arm") < 0.85 * suffered(state, None)) == pays


def test_a_wound_to_the_legs_spoils_the_wrestlers_trips():
    state = position("Ao", DUEL.format("bruiser", "guardian"))
    whole = preview(state, [do.Trip("o")]).contest.chance
    state.creatures["A"].wounded = ("legs",)
    assert preview(state, [do.Trip("o")]).contest.chance < 0.8 * whole


class Always:
    def __init__(self, face):
        self.face = face

    def roll(self, sides, purpose, need):
        return min(sides, self.face)


@pytest.mark.parametrize(("foe", "best"), [("orc-captain", "roll"), ("bandit", "roll"), ("orc", "dodge")])
def test_rolling_is_the_best_answer_to_the_first_of_two_blows(foe, best):
    state = position("oA...", DUEL.format("rogue", foe) + 'order = ["o", "A"]')
    twice = state.active.allowed("full-attack")
    command = do.FullAttack("A") if twice else do.Attack("A")
    plan = preview(state, [command])
    battle = Battle(state, Always(plan.strike.check.need(plan.strike.ac) + 1))
    battle.send(command)
    question, second = battle.question, odds.odds(plan.second).damage if twice else 0
    costs = {it.defence: question.damage - it.saves + second for it in question.options}
    roll = next(it for it in question.options if it.defence == "roll")
    # A roll leaves the second blow nobody to hit, but one that fails provokes.
    costs["roll"] += (1 - roll.chance) * plan.odds.damage - second
    assert min(costs, key=costs.get) == best


def test_a_roll_gets_away_from_a_second_blow_and_from_a_wind_up(tmp_path):
    played(
        tmp_path,
        "Ao...",
        {"A": 'kind = "bandit"', "o": 'kind = "rogue"'},
        'by = "A", do = "full-attack", target = "o", dice = "d20=12 d20=15", answers = ["o roll c1 d1"], '
        'attacks = [{ result = "dodged" }]',
    )
    played(
        tmp_path,
        "A.o... ..B...",
        {"A": 'kind = "ogre"', "B": 'kind = "orc"', "o": 'kind = "rogue"'},
        'by = "A", do = "power", power = "smash", aim = "e"',
        *end("A"),
        'by = "B", do = "attack", target = "o", dice = "d20=12 d20=15", answers = ["o roll d1 e1"]',
        'by = "B", do = "step", to = "d2"',
        *end("B"),
        'by = "o", do = "end", dice = "d8=1 d8=1", expect.o = { hp = 14, conditions = [] }',
    )
