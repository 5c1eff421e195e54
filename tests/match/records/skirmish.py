"""A small battle, and a careless player who tries a bit of everything in it."""

import random

from game.content import shipped_catalogue
from game.engine import commands as do
from game.engine.battle import answers_to
from game.engine.grid import Grid
from game.engine.rules import paths
from game.engine.state import State
from game.match.match import Match, Side

ROWS = ("........", "..:.+...", "........", "...#..~.", "........")
CASTER = {"level": 3, "slots": [3, 2], "spells": ["magic-missile", "burning-hands", "invisibility"]}


def skirmish(seed, max_hp=14, **surroundings):
    listed = [
        ("A", "blue", (1, 1), {"hands": ["longsword", "shield"], "pack": ["healing-potion"]}),
        ("B", "blue", (1, 3), {"hands": ["dagger"], "caster": CASTER}),
        ("o", "red", (5, 1), {"hands": ["longspear"], "feats": ["combat-reflexes"], "agility": 14}),
        ("p", "red", (4, 3), {"hands": ["light-crossbow"], "pack": ["mace"]}),
    ]
    make = shipped_catalogue().creature
    creatures = {id: make(id, "", team, at, stats | {"max_hp": max_hp}) for id, team, at, stats in listed}
    sides = {"blue": Side(humans=("Zoë",)), "red": Side(ai="veteran")}
    return Match(State(Grid(ROWS), creatures, on_map=True), seed, sides, title="Skirmish", **surroundings)


def play_one(match):
    """Send one command or answer, chosen by the match's seed and how far it has got."""
    chance = random.Random(f"{match.seed} {len(match.log)} {len(match.inputs)}")
    if match.question:
        match.answer(chance.choice(answers_to(match.question)))
        return
    state, me = match.state, match.state.active
    target = chance.choice(state.enemies(me)).id
    reach = paths.flood(state, me, me.speed)
    wishes = [
        *[do.Attack(target)] * 4,
        *[do.Move(reach.path(to)) for to in chance.choices(reach.stops() or [me.at], k=2)],
        do.Cast("magic-missile", target),
        do.Cast("burning-hands", aim="e"),
        do.Prepare(do.Trigger("approaches", "enemy"), do.Attack(do.IT), "toward"),
        do.Prepare(do.Trigger("moves", "enemy"), do.PreparedMove("away")),
        do.Stand(),
        do.Load(),
        do.Ready("healing-potion"),
        do.Use("healing-potion"),
    ]
    chance.shuffle(wishes)
    match.send(next((wish for wish in wishes if not match.battle.refusal(wish)), do.End()))


def play(match, steps):
    for _ in range(steps):
        if match.battle.waiting_for:
            play_one(match)
    return match
