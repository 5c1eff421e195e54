from dataclasses import replace

import pygame
import pytest

from game.content import shipped_catalogue
from game.engine.battle import Battle
from game.engine.commands import IT, Attack, End, FullDefence, Move, Prepare, Step, Trigger
from game.engine.grid import Grid
from game.engine.questions import Answer
from game.engine.state import Objective, Outcome, State
from game.match.inputs import Note
from game.ui import hud
from game.ui.hud.card import creature_card
from game.ui.widgets import Anchor, Row
from game.ui.words import objectives, turn_log
from tests.ui.drilled import drilled
from tests.ui.sketches import Loaded, duel, field, showing

GUARD = Prepare(Trigger("moves", "enemy"), Attack(IT))


def test_a_roll_opens_into_modifiers_that_lead_to_their_rules(drive):
    battle, opened = duel(2), []
    battle.send(Attack("bo", defensive=True))
    log = hud.CombatLog(opened.append)
    player = drive(showing(lambda: Anchor(log.panel(battle.log))))
    assert not player.sees("base attack")
    player.click("[2] + 1 = 3 vs AC 10  Miss")
    player.click("fighting defensively")
    assert opened == ["fight-defensively"]
    player.press("l")
    assert player.texts() == ["Combat log"]


def test_the_log_follows_the_playback_an_undo_and_notes(drive):
    battle, log = duel(2), hud.CombatLog(print)
    battle.send(Step((1, 2)))
    battle.send(Attack("bo"))
    given = {"log": battle.log, "shown": 4, "notes": [Note(4, "ann", "Attacks Bo, the nearest.")]}
    player = drive(showing(lambda: Anchor(log.panel(**given))))

    def show(**changes):
        given.update(changes)
        player.screen.invalidate()
        player.settle()

    assert player.sees("5-foot step to b3") and not player.sees("attacks") and not player.sees("nearest")
    show(shown=None)
    assert player.sees("Ann attacks Bo") and player.sees("The nearest")
    other = duel()
    other.send(Step((2, 2)))
    other.send(Attack("bo", defensive=True))
    show(log=other.log, notes=[])
    assert player.sees("step to c3") and not player.sees("step to b3") and not player.sees("nearest")


@pytest.fixture
def told(monkeypatch):
    """The entries that have been put into words."""
    told, narrate = [], turn_log.narrate
    monkeypatch.setattr(turn_log, "narrate", lambda entry, *rest: told.append(entry) or narrate(entry, *rest))
    return told


@pytest.mark.slow
def test_a_great_battle_tells_only_its_latest_turns_until_asked_and_each_once(drive, told):
    make = shipped_catalogue().creature
    host = [
        make(f"c{i}", "", "red" if i % 2 else "blue", (i % 20, i // 20), {"name": f"C{i}"})
        for i in range(200)
    ]
    creatures = {it.id: it for it in host}
    battle = Battle(State(Grid(("." * 20,) * 10), creatures, order=tuple(creatures)), Loaded())
    for _ in range(399):
        battle.send(FullDefence())
        battle.send(End())
    log = hud.CombatLog(print)
    player = drive(showing(lambda: Anchor(log.panel(battle.log))))
    assert player.sees("C198 takes full defence") and len(told) == 23
    battle.send(FullDefence())
    player.wheel(player.find("C198 takes full defence").center, 100)
    player.click("log earlier 2")
    assert sorted(int(entry.event.who[1:]) for entry in told) == list(range(152, 200))


def test_a_long_log_tells_only_its_latest_rounds_until_asked(drive, told):
    battle = duel()
    for turn in range(398):
        battle.send(Attack("ann" if turn % 2 else "bo"))
        battle.send(End())
    log = hud.CombatLog(print)
    player = drive(showing(lambda: Anchor(log.panel(battle.log))))
    assert {entry.state.round for entry in told} == {199}
    player.click("log Round 198")
    assert {entry.state.round for entry in told} == {198, 199}


def test_no_panel_gives_away_a_secret_plan(drive):
    def panels(plan, known):
        battle, log = duel(), hud.CombatLog(print)
        battle.send(plan)
        state, ann = battle.state, battle.state.creatures["ann"]
        parts = [
            hud.initiative_strip(state),
            hud.creature_sheet(state, ann, known),
            log.panel(battle.log, None, known),
        ]
        player = drive(showing(lambda: Row(parts)))
        return pygame.image.tobytes(player.app.surface, "RGB")

    other = Prepare(Trigger("casts", "bo"), Attack("bo", part="head"), "away")
    assert panels(GUARD, ["red"]) == panels(other, ["red"])
    assert panels(GUARD, ["blue"]) != panels(other, ["blue"])


def test_a_preparer_slides_to_its_new_place(drive):
    sword = {"hands": ["longsword"]}
    state = field(("ann", "blue", (1, 1), sword), ("cy", "blue", (9, 7), {}), ("bo", "red", (2, 1), {}))
    battle = Battle(state, Loaded())
    for command in GUARD, End(), End():
        battle.send(command)
    player = drive(showing(lambda: Anchor(hud.initiative_strip(battle.state), down="start")))
    before, behind = player.find("initiative ann").x, player.find("initiative cy").x
    battle.send(Move(((3, 1),)))
    player.screen.invalidate()
    player.app.frame(0)
    player.app.frame(0.2)
    assert before < player.find("initiative ann").x < behind
    player.settle()
    assert (player.find("initiative cy").x, player.find("initiative ann").x) == (before, behind)


def test_sixty_creatures_fit_and_each_can_be_reached(drive):
    crowd = [(f"c{n}", ("blue", "red")[n % 2], (n % 12, n // 12), {}) for n in range(60)]
    state, clicked = Battle(field(*crowd)).state, []
    player = drive(
        showing(lambda: Anchor(hud.initiative_strip(state, 800, on_click=clicked.append), down="start"))
    )
    assert player.find("initiative").w <= 800 * player.screen.scale
    while not player.spot("initiative c59"):
        player.click("initiative right")
    player.click("initiative c59")
    assert clicked == ["c59"]


def test_the_card_shows_what_is_left(drive):
    battle = duel()
    player = drive(showing(lambda: Anchor(hud.creature_card(battle.state, battle.state.creatures["ann"]))))

    def left():
        player.screen.invalidate()
        player.settle()
        return [spot.key[:-5] for spot in player.screen.tree.scene.spots if spot.key.endswith(" left")]

    assert left() == ["standard", "move", "5-ft step", "reaction", "opportunity"]
    battle.send(Move(((0, 1),)))
    battle.answer(Answer("pass"))
    assert left() == ["standard", "reaction", "opportunity"]


def test_the_sheet_names_wounds_strain_and_the_parts_of_ac(drive):
    stats = {
        "armour": "leather",
        "wounded": ["legs"],
        "weavestrain": 2,
        "caster": {"level": 5, "spells": ["fireball"]},
    }
    state = field(("ann", "blue", (0, 0), stats))
    player = drive(showing(lambda: Anchor(hud.creature_sheet(state, state.creatures["ann"]))))
    for words in "12  10 base, +2 leather", "Wounded legs", "Dodge +2 (Disadvantage)", "Casting Limit 1":
        assert player.sees(words)


@pytest.mark.slow
def test_a_sheet_can_be_made_for_anyone_in_any_drill():
    for _, battle in drilled():
        for creature in battle.state.creatures.values():
            assert hud.creature_sheet(battle.state, creature, ["blue", "red"]).size(350)[1] < 560


def test_the_corner_shows_whose_objective_it_is_and_how_far_it_has_got(drive):
    hold = Objective("red", "hold", squares=((0, 0),), rounds=3, held=2, place="the-old-well")
    state = replace(duel().state, on_map=True, objectives=(hold, Objective("blue", "slay", "bo")))
    player = drive(showing(lambda: hud.title_corner("Ford", state, "blue")))
    assert player.texts() == ["Ford", "Bring down Bo", "10 HP", "Red: Hold the old well for 3 rounds", "2/3"]


def test_a_carry_objective_names_its_goal_and_its_ending_reads_for_either_side():
    goal = Objective("blue", "carry", "ore-sack", ((0, 0),), place="lift")
    assert objectives.objective(duel().state, goal) == "Carry the ore sack to the lift"
    assert objectives.ending(Outcome("blue", "carry")) == "The prize has been carried to its goal."
    assert objectives.ending(Outcome("red", "concession")) == "The losers have conceded."


def test_a_beast_has_its_move_although_it_can_ready_nothing(drive):
    state = Battle(field(("ann", "blue", (1, 1), {"traits": ["beast"]}), ("bo", "red", (5, 1), {}))).state
    assert drive(showing(lambda: Anchor(creature_card(state, state.creatures["ann"], "", print)))).spot(
        "move left"
    )
