import pytest
from click.testing import CliRunner

from game.cli import main
from game.engine.commands import IT, Attack, End, Move, Prepare, Trigger
from game.engine.grid import Terrain, parse_square, square_name
from game.engine.queries.previews import preview
from game.formats.files import ASSETS, MAPS
from game.lab.dice import Forced
from game.lab.library import library
from game.lab.opening import Opened, open_file
from game.lab.saving import drills_folder
from game.match import saves
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.lab import overlays
from game.ui.screens.lab.screen import LabScreen
from game.ui.screens.rulebook.screen import RulebookScreen
from game.ui.screens.title.screen import TitleScreen
from tests.lab.scenes import scene, squares
from tests.match.records.skirmish import skirmish
from tests.sweeps import sweep


def at(ui, name):
    return ui.screen.lab.board.camera.rect_of(parse_square(name)).center


def places_by_name(ui):
    return {it.name: square_name(it.at) for it in ui.screen.lab.view.creatures.values()}


def labels(ui):
    return {square_name(label.place): label.text for label in ui.screen.lab.board.overlay.labels}


@pytest.fixture
def build_lab(drive):
    def build(**places):
        ui = drive(LabScreen)
        for kind, square in places.items():
            ui.click("search")
            ui.press("ctrl+a")
            ui.type(kind.replace("_", " "))
            ui.drag(f"kind {kind.replace('_', '-')}", at(ui, square))
        ui.click(at(ui, next(iter(places.values()))))
        return ui

    return build


def test_build_provoke_rewind_and_save_a_drill_that_passes(build_lab):
    ui = build_lab(guardian="e3", kobold_miner="d2")
    ui.click("dice")
    ui.type("19 d6=4")
    ui.press("enter")
    for target in (at(ui, "h3"), "strike", "take"):
        ui.click(target)
    brenna = ui.screen.lab.view.creatures["A"]
    assert (places_by_name(ui)["Brenna"], brenna.hp < brenna.sheet.max_hp) == ("h3", True)

    ui.click("event 2")
    assert places_by_name(ui)["Brenna"] == "e3"
    assert ui.sees("Brenna leaves a square it threatens.")
    for target in ("Natural 1", "To the end", "Save as test"):
        ui.click(target)
    ui.type("Leaving a miner")
    ui.press("enter")
    drill = drills_folder() / "leaving-a-miner.toml"
    assert ui.sees(str(drill))
    assert 'dice = "d20=1"' in drill.read_text(encoding="utf-8")
    assert CliRunner().invoke(main, ["check", str(drill)]).output.endswith("1 passed, 0 failed\n")


@pytest.mark.slow
def test_does_walking_diagonally_up_to_a_longspear_provoke(drive):
    ui = drive(TitleScreen)
    ui.click("Rules lab")
    ui.drag("kind guardian", at(ui, "b1"))
    ui.click("search")
    ui.type("longspear")
    ui.drag("kind kobold-pikeman", at(ui, "f5"))
    ui.click(at(ui, "b1"))
    ui.hover(at(ui, "e4"))
    assert {"if Brenna leaves d3", "Attacks", "Threatens d3"} <= set(ui.texts())
    ui.press("[")
    assert {"if Brenna leaves c2", "No attack", "No threat on c2"} <= set(ui.texts())


@pytest.mark.slow
def test_a_verdict_opens_its_rule_and_show_me_opens_its_drills(build_lab):
    ui = build_lab(guardian="e3", kobold_pikeman="e4")
    ui.click("verdict a")
    assert isinstance(ui.screen, RulebookScreen)
    ui.press("esc")
    ui.app.routes.open_rule("flanking")
    ui.settle()
    ui.click("Show me")
    ui.click("touching-a-corner-does-not-flank")
    assert ui.screen.lab.session.rule == "flanking"


@pytest.mark.slow
@pytest.mark.parametrize(
    "folder", sweep(sorted((ASSETS / "drills").iterdir()), quick=1), ids=lambda folder: folder.name
)
def test_a_shipped_drill_of_each_rule_opens_and_plays(drive, folder):
    ui = drive(LabScreen, (640, 360))
    for path in {it.rule: it.path for it in library() if it.path.parent == folder}.values():
        ui.screen.on_file(path)
        lab = ui.screen.lab
        lab.toggle_play()
        while lab.working:
            lab.update(60)
        ui.screen.invalidate()
        ui.app.frame(0, draw=False)
        assert ui.sees("The drill passes") or not lab.session.findings, path
        assert lab.view == lab.session.log[-1].state


def test_a_drill_that_fails_shows_expected_beside_actual(drive, tmp_path):
    path = tmp_path / "wrong.toml"
    path.write_text('map = "A..o"\n[[steps]]\ndo = "step"\nto = "b1"\nexpect.A.at = "c1"', encoding="utf-8")
    ui = drive(LabScreen)
    ui.drop_file(path)
    ui.click("Play")
    assert {"Fails 1 check", "c1", "b1"} <= set(ui.texts())


@pytest.mark.slow
def test_the_list_is_searched_and_undo_returns_to_the_scene_before(build_lab):
    ui = build_lab(guardian="e3")
    ui.click("Load")
    ui.type("prepared shot provokes")
    ui.press("enter")
    assert ui.sees("A prepared shot provokes")
    ui.press("ctrl+z")
    assert places_by_name(ui) == {"Brenna": "e3"}


@pytest.mark.slow
def test_painting_resizing_dragging_and_removing(build_lab):
    ui = build_lab(guardian="e3", kobold_miner="d2")
    ui.drag(at(ui, "d2"), at(ui, "a1"))
    ui.click("tab Board")
    ui.wheel("Pit", -2)
    ui.click("Raise columns")
    ui.wheel("Raise columns", 2)
    ui.click("Pit")
    ui.drag(at(ui, "k1"), at(ui, "l1"))
    ui.click(at(ui, "a1"))
    assert ui.sees("Miner needs ground to stand on.")
    assert ui.screen.lab.view.grid.rows[0] == "." * 10 + Terrain.PIT * 2
    ui.click("Undo")
    assert ui.screen.lab.view.grid.rows[0] == "." * 12
    for target in ("tab Edit", "Remove"):
        ui.click(target)
    assert places_by_name(ui) == {"Brenna": "e3"}


@pytest.mark.slow
def test_editing_a_creature_changes_the_verdict_at_once(build_lab):
    ui = build_lab(guardian="e3", kobold_miner="d2")
    for target in (at(ui, "d2"), "tab Edit", "Lower Order", "Lower HP"):
        ui.click(target)
    ui.choose("Add a condition", "Blinded")
    ui.choose("Size", "Fine")
    ui.choose("Team", "Gold")
    miner = ui.screen.lab.creature
    assert (miner.team, miner.sheet.size, miner.sheet.max_hp - miner.hp) == ("gold", "fine", 1)
    assert ui.screen.lab.view.order == ("a", "A")
    ui.click(at(ui, "e3"))
    assert ui.sees("Miner is blinded.")
    ui.click(at(ui, "d2"))
    ui.choose("Readied", "Longspear")
    ui.click(at(ui, "e3"))
    assert ui.sees("Too close")


@pytest.mark.slow
def test_overlays_follow_the_switches(build_lab):
    ui = build_lab(guardian="a1", rogue="e2", kobold_miner="e3")
    for target in ("Flanks", "tab Rules"):
        ui.click(target)
    assert labels(ui) == dict.fromkeys(["d4", "e4", "f4"], "+2")
    ui.choose("flanking", "Opposite edges")
    assert "e4" in labels(ui)
    assert labels(ui) != dict.fromkeys(["d4", "e4", "f4"], "+2")
    ui.click("Costs")
    assert labels(ui)["c3"] == "2"
    ui.choose("diagonals", "Cost 1, then 2")
    assert labels(ui)["c3"] == "3"
    ui.click("Cover")
    assert [tag.text for tag in ui.screen.lab.board.overlay.tags] == ["No cover"]


@pytest.mark.slow
def test_a_free_text_condition_is_prepared_and_called_with_the_mouse(build_lab):
    ui = build_lab(guardian="e3", kobold_miner="d2")
    ui.click("prepare")
    ui.choose("event", "the game master calls it")
    ui.click("text")
    ui.type("the bell rings")
    for target in ("confirm", "End its turn to arm it", "Natural 1"):
        ui.click(target)
    assert ui.sees("When the bell rings")
    ui.choose("Call it", "On Miner")
    assert ui.sees("Brenna was waiting")
    assert ui.sees("Miss")


def test_the_lab_opens_on_a_copy_of_a_solo_battle_without_its_secrets(drive):
    match = skirmish(1)
    while match.state.active.team != "red":
        match.send(End())
    keeper = match.state.turn.who
    match.send(Prepare(Trigger("casts", "enemy"), Attack(IT)))
    while match.state.active.team != "blue":
        match.send(End())
    ui, before = drive(lambda app: BattleScreen(app, match)), match.state.copy()
    ui.press("f2")
    assert ui.screen.lab.view.creatures[keeper].prepared.plan is None
    for target in ("end", "back"):
        ui.click(target)
    assert (ui.screen.match, match.state) == (match, before)
    assert open_file(saves.autosave(match))[0].state.creatures[keeper].prepared.plan is None


@pytest.mark.slow
def test_a_tools_strip_does_not_hide_the_target(build_lab):
    ui = build_lab(guardian="e5", kobold_miner="e6")
    ui.click("attack")
    camera = ui.screen.lab.board.camera
    assert camera.rect_of(parse_square("e6")).collidelist(ui.screen.tree.scene.covered) < 0


@pytest.mark.slow
def test_the_arrows_go_on_from_a_menus_present_choice(build_lab):
    ui = build_lab(guardian="e3")
    for target in ("tab Edit", "Size"):
        ui.click(target)
    ui.press("down", "enter")
    assert ui.screen.lab.creature.sheet.size == "large"


def on_session(drive, session):
    return drive(lambda app: LabScreen(app, Opened(session)))


def test_undo_in_mid_plan_drops_the_rest_of_the_plan(drive):
    session = scene(asks=True, A=("b1", {"hands": ["shortbow"]}), o="a1", p="i1")
    ui = on_session(drive, session)
    ui.screen.lab.send([Move(squares("c1 d1")), Attack("p")])
    ui.settle()
    ui.press("ctrl+z")
    assert not session.history.played


@pytest.mark.parametrize("warned", [False, True])
def test_the_rest_of_a_plan_goes_on_only_if_what_it_provokes_was_shown(drive, warned):
    session = scene(A=("a1", {"hands": ["shortbow"]}), o="c1", p="i1")
    session.force([Forced(1, 20)] * 2)
    ui, plan = on_session(drive, session), [Move(squares("b1")), Attack("p")]
    shown = preview(session.state, plan).exposures
    assert [it.provocation for it in shown] == ["shooting"]
    ui.screen.lab.send(plan, shown if warned else ())
    ui.settle()
    assert [it.step.command for it in session.history.played] == (plan if warned else plan[:1])
    assert ui.sees("Things have changed") != warned


def test_a_defence_that_cannot_succeed_is_still_on_offer(drive):
    session = scene(asks=True, A=("a2", {"base_attack": 10}), o="b2")
    session.force([Forced(18, 20)])
    session.send(Attack("o"), "A")
    assert not any(option.chance for option in session.question.options)
    assert on_session(drive, session).spot("roll")


def test_an_unarmed_attacker_is_shown_where_it_would_flank():
    state = scene(A=("a2", {"hands": []}), o="b2", B="c2").state
    assert (0, 1) in overlays.flanks(state, state.active).pickable


def test_the_palette_offers_the_content_beside_a_map(drive):
    ui = drive(LabScreen)
    ui.drop_file(MAPS / "starter" / "ambush.tmx")
    assert "cleaver" in ui.screen.lab.catalogue.items


def test_forcing_a_die_leaves_the_action_in_hand(drive):
    ui = on_session(drive, scene(A="a1", o="b1"))
    ui.press("1")
    ui.click("Natural 20")
    assert ui.screen.lab.controls.tool.name == "attack" and ui.screen.lab.session.forced


def test_the_panels_are_told_where_a_warning_was_drawn(drive):
    ui = on_session(drive, scene(A="b3", o=("e2", {"hands": ["longspear"]})))
    board, ui.patient = ui.screen.lab.board, False
    ui.hover(board.camera.rect_of(squares("e3")[0]).center)
    assert board.covered and not ui.app.settled and board.advance(0)


def test_the_timelines_keys_work_under_a_tools_panel(drive):
    ui = on_session(drive, session := scene(A="a1", o="e1"))
    ui.screen.lab.send([Move(squares("b1"))])
    ui.settle()
    ui.press("w", "home")
    assert session.log and session.cursor == 0


def test_the_lab_is_as_it_was_left(drive):
    ui = drive(TitleScreen)
    ui.press("l")
    ui.drag("kind guardian", ui.screen.lab.board.camera.rect_of((1, 1)).center)
    ui.click("back")
    ui.press("l")
    assert [it.at for it in ui.screen.lab.view.creatures.values()] == [(1, 1)]


def test_why_turns_to_the_square_that_the_open_question_is_about(drive, tmp_path):
    path = tmp_path / "guard.toml"
    guard = 'do = "prepare"\nwhen = { who = "enemy", event = "in-range" }\n'
    guard += 'then = { do = "attack", target = "it" }'
    pike = 'map = "A...o"\ncreatures.A.hands = ["longspear"]'
    path.write_text(
        f'{pike}\n[[steps]]\nby = "A"\n{guard}\n[[steps]]\nby = "A"\ndo = "end"', encoding="utf-8"
    )
    ui = drive(LabScreen)
    ui.drop_file(path)
    ui.click("To the end")
    ui.click("Natural 1")
    ui.screen.lab.send([Move(squares("d1 c1 b1"))], by="o")
    ui.settle()
    assert ui.spot("strike") and ui.sees("leaves c1")
