"""Content files made at random, and a battle that uses whatever a catalogue has that the game does not."""

from dataclasses import replace
from typing import get_args

from game import ai
from game.content import shipped_catalogue
from game.content.payloads import AREAS
from game.engine import traits
from game.engine.battle import answers_to
from game.engine.creature import TEAMS
from game.engine.grid import Grid
from game.engine.queries.previews import preview
from game.engine.rules import space
from game.engine.sheet import Caster, Size
from game.engine.state import State, Switches
from game.engine.traits import Effect
from game.match import records
from game.match.match import Match, Side
from tests.engine.positions import random_command

DICE = ["1", "5", "1d4", "2d6 + 3", "1d2 - 9", "0", "40"]
ROWS = ("........", "..:.....", ".....#..", ".~......", "......+.", "........")


def some(rng, chance, **choices):
    return {key: rng.choice(values) for key, values in choices.items() if rng.random() < chance}


def words(rng, literal, most=2):
    return rng.sample(get_args(literal), rng.randint(1, most))


def payload(rng, effects):
    keys = some(rng, 0.4, damage=DICE) | some(rng, 0.2, healing=DICE, knocks_prone=[True], mends=[True])
    if rng.random() < 0.3:
        keys |= {"save": rng.choice(get_args(traits.Save)), "half": rng.random() < 0.5}
    if not keys or rng.random() < 0.6:
        keys |= {"effect": rng.choice(effects), "rounds": rng.randint(1, 3)} | some(rng, 0.4, power=DICE)
    return keys


def aimed(rng, effects):
    shape = rng.choice(get_args(traits.Shape))
    # Only what is cast on a friend can enchant a weapon, so it would seldom be chosen from among the rest.
    effects = ["enchanted"] if shape in ("self", "touch") and rng.random() < 0.4 else effects
    keys = {"damage": rng.choice(DICE)} if shape in ("ray", "melee") else payload(rng, effects)
    if shape in AREAS and rng.random() < 0.3:
        keys = {"zone": rng.choice(["web", "fire", "zone-0"]), "rounds": 2}
    keys |= some(rng, 0.15, pushes=[1, 3])
    return keys | {"shape": shape, "range": rng.choice([1, 3, 8])} | some(rng, 0.5, radius=[1, 3])


def trait(rng, effects):
    adds = [
        {"to": words(rng, traits.Stat), "value": rng.choice([-100, -3, 2, 30])},
        {"to": ["damage"], "value": rng.choice(DICE), "when_any": words(rng, traits.Fact)},
        {"to": words(rng, traits.Stat), "from_power": True} | some(rng, 0.5, ability=["spirit"], group=["g"]),
    ]
    power = {"cost": rng.choice(get_args(traits.PowerCost)), "recharge": rng.randint(0, 2)}
    power |= some(rng, 0.15, winds_up=[True], needs_standard=[True])
    spread = {"shape": rng.choice(["allies", "around"]), "range": 2}
    occasions = [{"on": "hit"}, {"on": "hit", "pushes": 2}, {"on": "turn-start"}]
    occasions += [{"on": on} | spread for on in ("turn-start", "fall")]
    rarer = {
        "allows": [words(rng, traits.Verb)],
        "resists": [[{"takes": takes, "less": 1}] for takes in ("none", "half", "double")],
        "aura": [{"steps": 2, "attack": 3}],
        "immune_to": [["held", "blinded"]],
    }
    return (
        some(rng, 0.3, **rarer)
        | some(
            rng,
            0.5,
            adds=[[it] for it in adds],
            forbids=[words(rng, traits.Ban)],
            waives=[words(rng, traits.Waiver)],
            sets_off=[[payload(rng, effects) | occasion] for occasion in occasions],
            power=[aimed(rng, effects) | power],
        )
        | some(rng, 0.15, ends_on=[words(rng, traits.Ending)], lingers=[True, False], on_weapon=[True])
    )


def item(rng, held):
    keys = some(rng, 0.8, damage=DICE) | some(rng, 0.5, hands=[0, 1, 2], traits=[[it] for it in held])
    extras = {
        "reach": [True],
        "increment": [1, 4],
        "loads": [True],
        "heavy": [True],
        "threat": [2],
        "thrown": [2],
    }
    return keys | some(rng, 0.15, **extras, ac=[2], blocking=[9], heals=DICE, uses=[1])


def creature(rng):
    scores = dict.fromkeys(("strength", "agility", "stamina", "intellect"), (1, 18, 100))
    extremes = some(rng, 0.2, **scores, size=get_args(Size), speed=[0, 1], natural_armour=[-100, 100])
    return {"max_hp": rng.choice([6, 25, 80]), "base_attack": rng.choice([0, 10])} | extremes


def random_entries(rng, accepted):
    """Offers entries one by one to `accepted(kind, id, entry)`, which says whether each loaded."""
    effects, held = ["enchanted", "blinded", "invisible"], ["tough"]
    for number in range(7):
        kind, id = rng.choice(["traits", "conditions"]), f"trait-{number}"
        if accepted(kind, id, entry := trait(rng, effects)):
            effects.append(id)
            held += [id] if kind == "traits" and "actions" not in entry.get("forbids", ()) else []
    manner = some(rng, 0.4, difficult=[True], at_turn_start=[True], trap=[True])
    accepted("zones", "zone-0", payload(rng, effects) | manner)
    for number in range(4):
        options = some(rng, 0.2, wounds=[True], needs_hand=[False])
        accepted("spells", f"spell-{number}", aimed(rng, effects) | {"level": rng.randint(0, 3)} | options)
        accepted("items", f"item-{number}", item(rng, held))
        gear = some(rng, 0.8, hands=[[f"item-{number}"], ["dagger"]], traits=[[it] for it in held])
        accepted("creatures", f"creature-{number}", creature(rng) | gear)


def novelties(catalogue, part):
    """What differs from the game's own, or else anything."""
    found, shipped = getattr(catalogue, part), getattr(shipped_catalogue(), part)
    return [id for id, it in found.items() if it != shipped.get(id)] or list(found)


def setup_with(rng, catalogue):
    kinds, spells, items, gifts = (
        novelties(catalogue, it) for it in ("creatures", "spells", "items", "traits")
    )
    state = State(Grid(ROWS), {}, Switches(rng.choice(["equal", "alternating"])), on_map=True)
    for number in range(4):
        it = catalogue.creature(f"c{number}", rng.choice(kinds), TEAMS[number % 2], (0, 0))
        known = tuple(catalogue.spells[id] for id in dict.fromkeys(rng.choices(spells, k=3)))
        it.sheet, it.slots = replace(it.sheet, caster=Caster(3, known, (2, 2, 2))), (2, 2, 2)
        it.pack += tuple(carried for id in rng.choices(items, k=2) if (carried := catalogue.items[id]).hands)
        it.hp = rng.choice([it.hp, it.hp, 0])
        if not (gift := catalogue.traits[rng.choice(gifts)]).on_weapon:
            it.effects += (Effect(gift, "", it.id, 3),)
        room = [at for at in sorted(state.grid.walkable) if space.can_stop(state, it, at)]
        if room:
            state.creatures[it.id] = it.placed(rng.choice(room))
    return state


def play(rng, catalogue, path, steps, players=("recruit", "veteran", "", "")):
    """Both bots and a careless player take turns at random, and the battle is reloaded half way."""
    setup = setup_with(rng, catalogue)
    match = Match(setup, rng.getrandbits(32), dict.fromkeys(setup.teams, Side(ai="recruit")))
    for step in range(steps):
        if step == steps // 2 or not match.battle.waiting_for:
            path.write_bytes(records.encode(match))
            before, match = match, records.load(path)
            assert (match.state, match.log, match.question) == (before.state, before.log, before.question)
        if not match.battle.waiting_for:
            assert match.state.outcome
            return
        level, state, question = rng.choice(players), match.state, match.question
        if question:
            match.answer(ai.answer(level, state, question) if level else rng.choice(answers_to(question)))
        elif level:
            match.send(ai.decide(level, state).command)
        else:
            command, listed = random_command(rng, state)
            if listed or not match.battle.refusal(command):
                preview(state, [command])
                match.send(command)
