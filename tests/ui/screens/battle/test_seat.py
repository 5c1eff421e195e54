"""Every ruling, made from the game master's seat with the mouse and the keys."""

import pytest

from game.engine.commands import Attack, End, Prepare, Trigger
from game.engine.grid import parse_square
from game.engine.rulings import HandBack, SetHp, TakeOver
from game.match import records, saves
from game.match.match import Side
from game.ui.screens.battle.end import EndScreen
from game.ui.screens.lab.screen import LabScreen
from tests.sweeps import sweep
from tests.ui.battle_driver import HOT_SEAT, BattleDriver
from tests.ui.screens.battle.seated import FIELD, enter, rulings, seated, told

HURT = "creatures.o.max_hp = 20\ncreatures.o.hp = 15\n"
BOTS = {"blue": Side("recruit"), "red": Side("recruit")}


def add(player, kind, square):
    player.click("seat Add")
    player.click("search")
    player.press("ctrl+a")
    player.type(kind)
    player.click(f"kind {kind}")
    player.pick(square)
    return list(player.match.state.creatures.values())[-1]


def test_an_ordinary_battle_has_no_seat(open_battle):
    player = open_battle(FIELD)
    player.press("f3")
    assert not player.spot("seat") and not player.sees("game master") and player.battle.controls


@pytest.mark.parametrize(
    ("typed", "hp"),
    sweep([("12", 12), ("-7", 8), ("+3", 18), ("+30", 20), ("=-2", -2), ("- 10 ", 5)], quick=2),
)
def test_typed_hp_are_one_ruling_and_are_spelt_out_first(open_battle, typed, hp):
    player = seated(open_battle, "A..o\n...p", HURT)
    player.pick("o")
    player.type(typed)
    assert player.sees(f"15 → {hp}".replace("-", "−")) and not rulings(player)
    player.press("enter")
    assert rulings(player) == [SetHp("o", hp)] and player.battle.board.playback.view.creatures["o"].hp == hp
    assert f"Game master: o goes from 15 to {hp} HP".replace("-", "−") in told(player)
    player.press("u")
    assert player["o"].hp == 15 and player.battle.turns.seated


@pytest.mark.parametrize(("typed", "said"), [("21", "to 20"), ("7 hp", "-7 for damage"), ("1.5", "Type 12")])
def test_wrong_hp_are_refused(open_battle, typed, said):
    player = seated(open_battle, rest=HURT)
    player.pick("o")
    enter(player, typed)
    assert player.sees(said) and not rulings(player)


def test_a_number_typed_for_one_creature_is_not_given_to_another(open_battle):
    player = seated(open_battle, rest=HURT)
    player.type("-1")
    player.click("initiative o")
    player.click("set hp")
    assert not rulings(player) and player.sees("HP 15 of 20")


def test_anyone_is_moved_by_a_drag_or_a_click_and_provokes_nothing(open_battle):
    player = seated(open_battle, "Ao..#\n.....")
    player.drag(player.square("o"), player.square("d2"))
    player.point("c1")
    assert [tag.text for tag in player.overlay.tags] == ["Move o to c1"]
    player.pick("c1")
    player.pick("e1")
    assert player["o"].at == parse_square("c1") and len(rulings(player)) == 2 and player.sees("needs ground")
    assert told(player).endswith(
        "Game master: o is moved from b1 to d2\nGame master: o is moved from d2 to c1\n"
    )


@pytest.mark.slow
def test_a_creature_is_added_with_its_team_and_initiative_or_dragged_in(open_battle):
    player = seated(open_battle)
    player.click("seat Add")
    player.choose("new team", "Green team")
    player.click("new initiative")
    player.type("soon")
    player.drag("kind wolf", player.square("c2"))
    assert player.sees("whole number") and not rulings(player)
    player.click("new initiative")
    player.press("ctrl+a")
    player.type("-4")
    player.drag("kind wolf", player.square("c2"))
    wolf = player.match.state.in_order()[-1]
    assert (wolf.name, wolf.team, wolf.initiative, wolf.at) == ("Wolf", "green", -4, parse_square("c2"))
    player.click("seat Creature")
    assert player.sees("Initiative −4") and player.spot(f"initiative {wolf.id}")
    player.click("Undo")
    assert player.sees("Click anyone on the board") and not player.spot(f"initiative {wolf.id}")


@pytest.mark.slow
def test_conditions_wounds_and_initiative_are_set(open_battle):
    player = seated(open_battle)
    player.pick("o")
    player.choose("lasting", "2 rounds")
    player.choose("Add a condition", "Blinded")
    player.choose("Legs", "Disabled")
    player.choose("Head", "Wounded")
    enter(player, "-3", "initiative")
    it = player["o"]
    assert (it.blinded, it.disabled, it.wounded, it.initiative) == (True, ("legs",), ("head",), -3)
    assert player.sees("2 rounds left")
    player.click("Remove Blinded")
    player.pick("A")
    player.click("Prone")
    assert not player["o"].blinded and player["A"].prone
    assert told(player).count("blind") == 1 and told(player).count("legs") == 1


@pytest.mark.slow
def test_a_modifier_to_two_numbers_is_given_to_both(open_battle):
    player = seated(open_battle, "Ao")
    enter(player, "+2 to attack and damage, rage", "modifier")
    assert player.sees("+2 to attack rolls") and player.sees("+2 to damage")
    assert [(it.name, it.on) for it in rulings(player)] == [("rage", "attack"), ("rage", "damage")]


def test_the_creatures_to_add_are_listed_by_side(open_battle):
    player = seated(open_battle)
    player.click("seat Add")
    assert player.find("kind berserker").bottom < player.find("kind wolf").top


def test_a_named_modifier_counts_shows_and_is_ended(open_battle):
    player = seated(open_battle, "Ao")
    enter(player, "high ground", "modifier")
    assert player.sees("one whole number") and not rulings(player)
    player.press("ctrl+a")
    enter(player, "+2 {0} <b> ground, 3 rounds")
    assert player.sees("+2 to attack rolls, 3 rounds left")
    player.click("Back to the battle")
    player.point("o")
    assert player.sees("{0} <b> ground")
    player.click(
        next(it.key for it in player.screen.tree.scene.spots if it.key.startswith("badge game-master"))
    )
    assert player.screen.page.id == "game-master"
    player.app.pop()
    player.press("f3")
    player.click("Remove {0} <b> ground")
    assert not player["A"].effects


def test_a_check_is_asked_for(open_battle):
    player = seated(open_battle)
    player.choose("tested", "Will")
    enter(player, "12", "dc")
    roll = player.match.log[-1].event.roll
    assert (roll.check.name, roll.against) == ("Will", 12) and "A must roll Will against DC 12" in told(
        player
    )


@pytest.mark.slow
@pytest.mark.parametrize("door", ["c1", "b1|c1"])
def test_a_click_opens_and_shuts_a_door(open_battle, door):
    player = seated(open_battle, "A...o", f'doors = {{ "{door}" = "closed" }}')
    for is_open in True, False:
        player.pick(door)
        assert player.battle.board.playback.view.grid.doors[0].is_open == is_open


@pytest.mark.slow
def test_a_creature_is_taken_over_and_handed_back(open_battle):
    player = seated(open_battle)
    player.pick("o")
    player.choose("Played by", "Game master")
    player.press("esc")
    player.click("end")
    assert player.battle.controls.state.active.id == "o" and "Game master" in player.texts()
    player.press("f3")
    player.choose("Played by", "The computer")
    player.press("f3")
    assert player.battle.controls.state.active.id == "A" and player["o"].at != parse_square("h3")


def test_the_seat_holds_the_computer_even_when_it_plays_every_side(open_battle, monkeypatch):
    monkeypatch.setattr(BattleDriver, "settle", lambda self: self.app.frame(0))
    player = open_battle(FIELD, HURT, sides=BOTS, game_master=True)
    monkeypatch.undo()
    player.press("f3")
    sent = len(player.match.inputs)
    player.pick("o")
    enter(player, "-5")
    assert len(player.match.inputs) == sent + 1
    assert records.load(saves.autosave_path(player.match.id)).state.creatures["o"].hp == 10
    player.patient = False
    player.press("f3")
    for _ in range(20):
        player.app.frame(0.1, draw=False)
    assert len(player.match.inputs) > sent + 1
    player.patient = True
    player.press("u")
    assert len(player.match.inputs) == sent and player.battle.turns.seated


@pytest.mark.slow
def test_newcomers_and_the_removed_reach_the_lab_the_saves_the_end_and_the_replay(open_battle):
    player = seated(open_battle)
    player.click("seat Add")
    player.choose("new team", "Green team")
    wolf = add(player, "wolf", "d2")
    player.pick("o")
    player.click("Remove")
    player.press("f2")
    assert isinstance(player.screen, LabScreen) and set(player.screen.lab.view.creatures) == {"A", wolf.id}
    player.app.routes.open_title()
    player.settle()
    player.click("Continue")
    player.battle, player.match = player.screen, player.screen.match
    assert player.sees("With a game master") and player.sees("is removed")
    player.press("f3")
    player.pick(wolf.id)
    enter(player, "-99")
    assert isinstance(player.screen, EndScreen)
    assert player.sees("with a game master") and player.sees("removed") and player.sees("Wolf")
    player.click("Watch the replay")
    assert player.sees("With a game master") and player.sees("joins the green team")
    player.press("esc", "esc", "u")
    assert player[wolf.id].conscious and player.battle.turns.seated
    player.click("Remove")
    player.click("Rematch")
    assert player.spot("seat") and set(player.screen.match.state.creatures) == {"A", "o"}
    player.app.routes.open_saves()
    player.settle()
    assert player.sees("With a game master")


def prepare(player, words):
    player.click("prepare")
    if player.sees("look away"):
        player.click("hand-over")
    player.choose("event", "the game master calls it")
    player.type(words)
    player.click("confirm")
    if player.sees("may look again"):
        player.click("hand-over")
    if player.match.state.turn.who == "A":
        player.click("end")


def fired(player):
    return "A was waiting" in told(player)


def test_the_computer_stops_once_a_plan_in_free_text_could_be_called(open_battle):
    player = open_battle("BA....o\n.......", 'order = ["A", "o", "B"]', game_master=True, flowing=True)
    prepare(player, "it sneers")
    while player.battle.prompt:
        player.click("take")
    assert player.sees("Is a prepared action called?") and player["o"].at != parse_square("g1")
    player.click("Call for A: it sneers, on o")
    assert fired(player)


@pytest.mark.parametrize(("choice", "stops"), [("Go on", True), ("Stop asking", False)])
def test_the_computer_is_let_go_on(open_battle, choice, stops):
    player = open_battle("oAp", 'order = ["A", "o", "p"]\nrules.active_defence = false', game_master=True)
    prepare(player, "a shout")
    sent = len(player.match.inputs)
    player.click(choice)
    assert len(player.match.inputs) > sent and player.battle.turns.calling == stops and not fired(player)


def test_a_plan_is_called_on_another(open_battle):
    player = open_battle("oAp", 'order = ["A", "o", "p"]', game_master=True)
    prepare(player, "a shout")
    player.choose("call A on", "p")
    assert fired(player) and "A attacks p" in told(player)


def test_the_seat_gives_no_secret_away_and_a_secret_plan_can_be_called(open_battle):
    player = open_battle("Ao", sides=HOT_SEAT, game_master=True)
    prepare(player, "it sneers")
    player.press("f3")
    player.pick("A")
    player.hover("initiative A")
    assert player.sees("the plan is secret") and not player.sees("sneers")
    player.click("Call a secret plan")
    assert player.sees("look away") and not player.sees("sneers")
    player.click("hand-over")
    player.click("call A")
    assert player.sees("may look again") and fired(player)


def test_a_plan_can_be_called_after_its_owner_is_handed_back(open_battle):
    player = open_battle("Ao", game_master=True)
    match = player.match
    match.rule(TakeOver("o"))
    for command in End(), Prepare(Trigger("called", text="it sneers"), Attack("A")), End():
        match.send(command)
    match.rule(HandBack("o"))
    player.battle.turns.moved_on()
    player.press("f3")
    player.click("Call a secret plan")
    player.click("hand-over")
    player.click("call o")
    assert "o was waiting" in told(player)


def test_the_menu_saves_the_log(open_battle, data_folder):
    player = seated(open_battle)
    player.click("Prone")
    player.click("Menu")
    player.click("Save log")
    (path,) = data_folder.rglob("*.txt")
    assert "Game master: A is prone" in path.read_text(encoding="utf-8")
