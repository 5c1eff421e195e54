"""An edit leaves nothing behind that the rules could not have left."""

import pytest

from game.content import shipped_catalogue
from game.drills import load_drill
from game.engine.checks import Refusal
from game.engine.commands import Attack, End, Prepare, Trigger, UsePower
from game.engine.grid import Terrain
from game.lab import LabSession, editing, painting
from game.lab.keeping import SceneKeeper
from game.lab.saving import save_drill
from tests.sweeps import sweep

BUSY = '''
map = """
A....C
oB...p
......
"""
zones = { c1 = { kind = "web", dc = 14, caster = "C", rounds = 2 }, d3 = "fire" }
doors = { e3 = "closed", e1 = "open" }
turn = { who = "A", zoned = ["B fire"] }
creatures.A.traits = ["breath"]
creatures.B.now.effects = [{ kind = "held", holder = "o", dc = 15 }]
creatures.p = { traits = ["smash"], now.wind_up = { power = "smash", squares = ["e2", "f3"] } }
creatures.q = { at = "a1", arrives = 3 }
creatures.r = { at = "c1", now.effects = [{ kind = "held", zone = "web" }] }
'''


@pytest.fixture
def busy(tmp_path):
    (path := tmp_path / "busy.toml").write_text(BUSY, encoding="utf-8")
    return LabSession(load_drill(path).setup, seed=1)


def features(state):
    return {
        *(f"{id} held" for id, it in state.creatures.items() if it.under("held")),
        *(f"{id} wound up" for id, it in state.creatures.items() if it.wind_up),
        *(f"{id} due" for id, it in state.creatures.items() if it.absent),
        *(it.zone.id for it in state.zones),
        *("open" if is_open else "closed" for _, is_open, _ in state.grid.doors),
    }


@pytest.mark.parametrize(
    ("edit", "lost"),
    sweep(
        [
            (editing.switch(manoeuvres=False), []),
            (editing.remove("o"), ["B held"]),
            (editing.assign("o", at=(3, 1)), ["B held"]),
            (editing.hold("o", shipped_catalogue().item("longsword"), None), ["B held"]),
            (editing.assign("o", arrives=2), ["B held"]),
            (editing.remove("C"), []),
            (editing.remove("B"), ["B held"]),
            (painting.spread([(2, 0)], None), ["web", "r held"]),
            (editing.assign("r", at=(3, 0)), ["r held"]),
            (painting.paint([(3, 2)], Terrain.WALL), ["fire"]),
            (painting.paint([(3, 2)], Terrain.DIFFICULT), []),
            (painting.paint([(4, 2)], Terrain.WALL), ["closed"]),
            (painting.paint([(4, 0)], Terrain.FLOOR), ["open"]),
            (painting.resize(6, 2), ["fire", "closed"]),
            (editing.assign("p", at=(4, 1)), ["p wound up"]),
            (editing.assign("p", prone=True), ["p wound up"]),
            (editing.restat("p", traits=()), ["p wound up"]),
            (editing.set_hp("p", -1), ["p wound up"]),
        ],
        quick=2,
    ),
)
def test_only_what_depended_on_it_goes_and_the_scene_plays_saves_and_is_kept(busy, edit, lost):
    before = features(busy.state)
    keeper = SceneKeeper(busy)
    busy.asks = False
    busy.edit(edit)
    assert sorted(before - features(busy.state)) == sorted(lost)
    edited = busy.state
    for _ in range(12):
        busy.send(End(), busy.state.turn.who)
    assert features(load_drill(save_drill(busy, "Busy", "zone")).setup) == features(edited)
    assert SceneKeeper.load(keeper.keep()).session.state == busy.state


@pytest.mark.parametrize(
    "edit",
    [
        painting.paint([(1, 1)], Terrain.FLOOR, door_is_open=False),
        painting.spread([(4, 2)], shipped_catalogue().zone("fire")),
        editing.assign("q", arrives=0),
        editing.restat("A", size="huge"),
        editing.afflict("C", shipped_catalogue().trait("held"), True, holder="o"),
    ],
)
def test_an_edit_that_would_leave_nonsense_is_refused(busy, edit):
    with pytest.raises(Refusal):
        busy.edit(edit)


@pytest.mark.parametrize(
    ("then", "edit"),
    [(Attack("it"), editing.remove("p")), (UsePower("breath"), editing.restat("A", traits=()))],
)
def test_a_plan_goes_with_whatever_it_names(busy, then, edit):
    busy.send(Prepare(Trigger("moves", "o"), then, or_when=(Trigger("casts", "p"),)), "A")
    busy.edit(editing.remove("C"))
    assert busy.state.creatures["A"].prepared
    busy.edit(edit)
    assert not busy.state.creatures["A"].prepared
