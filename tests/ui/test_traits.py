"""A player's own traits, which no Python has heard of, through the real loop."""

import ast
import shutil
from pathlib import Path
from typing import get_args

import pygame
import pytest

import game
from game.content import shipped_catalogue
from game.engine.commands import UsePower
from game.engine.grid import parse_square
from game.engine.traits import Verb
from game.formats.files import data_folder
from game.lab.opening import open_file
from game.match import records, saves
from game.match.match import Stances
from game.ui.art import icons
from game.ui.board.pieces.status import chips
from game.ui.controls.action_tips import action_tip
from game.ui.hud import creature_sheet
from game.ui.screens.lab.screen import LabScreen
from game.ui.screens.title.screen import TitleScreen
from game.ui.widgets.rich import plain
from game.ui.words import body
from tests.traits.player import FOLDER, catalogue, scene
from tests.ui.battle_driver import HOT_SEAT, BattleDriver
from tests.ui.sketches import showing

FLANK = "AoB.\n....\n...p"
ROGUE = """
creatures.A = { name = "Ann", traits = ["sneak-attack", "venom", "paralysis"] }
creatures.o = { name = "Orc", max_hp = 60, traits = ["regeneration"] }
"""


@pytest.fixture
def play(open_battle, tmp_path):
    shutil.copy(FOLDER / "traits.toml", tmp_path)
    return open_battle


def readable(ui):
    return " | ".join(ui.texts()).replace("\xa0", " ")


def strike_and_pass_the_turn(ui):
    """A hit, two failed saves, and both of blue's turns ended."""
    ui.roll(15, 1, 1)
    ui.match.stances["o"] = Stances("never", "never")
    ui.pick("o")
    ui.press("space", "space")


def check_all_is_shown(ui):
    ui.click("dismiss") if ui.spot("dismiss") else None
    for words in (
        "[3] + [3][3] Sneak Attack = 9 damage",
        "Venom: Orc, Fortitude [1] = 1 vs 12  fails",
        "Orc is stunned",
        "Stunned: Orc cannot act as its turn comes",
        "Poisoned: Orc takes [3] 3 damage: 51 → 48 HP",
        "Regeneration: Orc heals 3: 48 → 51 HP",
    ):
        assert words in readable(ui)
    assert [chip.icon for chip in chips(ui["o"])] == ["conditions/stunned"]
    ui.hover("initiative o")
    assert ui.sees("Stunned (1 round left): Cannot act, react or threaten.")
    assert ui.sees(
        "Regeneration: As its turn starts, unless it has taken fire damage since its last: heals 3."
    )
    ui.press("f1")
    ui.type("poisoned")
    assert (ui.screen.page.id, ui.screen.page.picture) == ("poisoned", "conditions/poisoned")
    assert ui.sees("The venom is at work.")
    ui.click("Close")


def test_the_preview_names_added_dice_and_gives_each_riders_chance(play):
    ui = play(FLANK, ROGUE)
    ui.point("o")
    # A hit on 8 or more, and then a save that fails on 11 or less.
    for words in "+2d6 Sneak Attack", "Poisoned 36%", "Stunned 36%", "Venom: Fortitude DC 12, or poisoned":
        assert words in readable(ui)


@pytest.mark.slow
def test_traits_are_seen_in_a_battle_and_in_its_save_once_their_file_is_gone(play, tmp_path, drive):
    ui = play(FLANK, ROGUE, HOT_SEAT)
    strike_and_pass_the_turn(ui)
    check_all_is_shown(ui)
    save = saves.autosave_path(ui.match.id)
    ui.close()
    (tmp_path / "traits.toml").unlink()

    again = BattleDriver(records.load(save))
    check_all_is_shown(again)
    again.app.routes.open_replay(again.match, playing=False)
    again.app.screens.remove(again.battle)
    again.app.routes.open_rule("sneak-attack")
    again.settle()
    assert again.sees("Finds the gap in a distracted guard.")
    again.close()

    lab = drive(lambda app: LabScreen(app, open_file(save)))
    for target in "order o", "tab Edit":
        lab.click(target)
    assert lab.sees("Orc cannot act: Stunned")
    lab.click("Remove Stunned")
    lab.choose("Add a condition", "Poisoned")
    assert lab.screen.lab.creature.conditions == ("poisoned",)


def test_both_prompts_and_the_path_tell_what_rides_on_a_blow(play):
    ui = play(
        "oAp.\n....",
        'creatures.o = { traits = ["sneak-attack", "venom"] }\ncreatures.A.max_hp = 60',
        HOT_SEAT,
    )
    for id in "Aop":
        ui.match.stances[id] = Stances("ask", "ask")
    ui.act("move")
    ui.point("b2")
    told = [plain(line) for callout in ui.overlay.callouts for line in callout.lines]
    assert {"+2d6 Sneak Attack", "Poisoned 36%"} <= set(told)
    ui.roll(12)
    ui.pick("b2")
    assert "+2d6 Sneak Attack ·  Poisoned 36%" in readable(ui)
    ui.click("strike")
    assert "If taken:  Poisoned 55%" in readable(ui)


def test_a_power_is_aimed_and_used_by_clicks_and_then_waits_to_recharge(play):
    ui = play("A.o.\n....", 'creatures.A = { name = "Ann", traits = ["breath", "rage"] }')
    ui.click("power breath")
    ui.point("o")
    assert ui.sees("saves 40%")
    ui.pick("o")
    ui.click("power rage")
    ui.pick("A")
    assert ui.sent == [UsePower("breath", aim="e"), UsePower("rage", "A")]
    assert (ui["o"].hp, ui["A"].conditions) == (11, ("raging",))
    assert ui.sees("Ann uses Breath to the east")
    assert ui.spot("power breath").disabled.reason == "Breath needs 3 more turns to recharge."
    ui.hover("initiative A")
    assert ui.sees("Breath (ready in 3 turns)")
    assert ui.sees("Rage (spent)")
    ui.click("badge raging")
    assert ui.screen.page.id == "raging"


def test_a_hint_names_a_power_and_nobody_else_has_a_row_of_them(play):
    ui = play("A.o.\nB.p.", 'creatures.A = { traits = ["breath"], hands = [] }')
    ui.press("h")
    assert ui.sees("The master would") and ui.sees("Breath to the")
    ui.press("esc", "space")
    assert (ui.match.state.turn.who, ui.sees("Tricks")) == ("B", False)


@pytest.mark.slow
def test_the_lab_offers_the_players_own_traits_and_uses_their_powers(drive):
    data_folder().mkdir(parents=True, exist_ok=True)
    shutil.copy(FOLDER / "traits.toml", data_folder())
    (data_folder() / "many.toml").write_text("".join(f"[traits.knack-{n}]\n" for n in range(50)))
    ui = drive(LabScreen)

    def at(name):
        return ui.screen.lab.board.camera.rect_of(parse_square(name)).center

    ui.drag("kind wolf", at("e3"))
    ui.drag("kind guardian", at("c3"))
    ui.click("tab Edit")
    ui.wheel("editor", -7)
    ui.choose("Add a trait", "Mark")
    for target in "power mark", at("e3"):
        ui.click(target)
    assert ui.screen.lab.view.creatures["a"].conditions == ("marked",)
    assert ui.sees("Brenna uses Mark on Wolf")


def test_the_rulebook_has_the_players_own_traits_from_the_title_screen(drive):
    data_folder().mkdir(parents=True, exist_ok=True)
    shutil.copy(FOLDER / "traits.toml", data_folder())
    ui = drive(TitleScreen)
    ui.app.routes.open_rule("venom")
    ui.settle()
    ui.click("Poisoned")
    assert ui.sees("The venom is at work.")
    ui.app.routes.open_rule("xyzzy")
    ui.settle()
    assert ui.sees("No page mentions that.")


@pytest.mark.parametrize("count", [3, 8, 20])
def test_a_sheet_fits_the_window_however_many_traits_it_lists(count):
    traits = list(catalogue().permanent_traits)[:count]
    state = scene("Ao", A=f'kind = "mage", traits = {traits}, conditions = ["held", "poisoned", "shaken"]')
    heights = [
        creature_sheet(state, state.creatures["A"], most=most).size(400)[1] for most in (645, 400, 200)
    ]
    assert 400 < heights[0] <= 645 and 200 < heights[1] <= 400 and heights[2] <= 200


def test_a_short_sheet_names_a_condition_sooner_than_the_creatures_idea(drive):
    state = scene("Ao", o='kind = "kobold-chief", conditions = ["blinded"]')
    player = drive(showing(lambda: creature_sheet(state, state.creatures["o"], most=150)))
    assert player.sees("Blinded") and not player.sees("His band")


def test_a_players_icon_is_drawn_and_a_bad_one_has_a_stand_in(tmp_path):
    svg = '<svg width="{0}" height="{1}"><rect width="{0}" height="{1}"/></svg>'
    files = {"wide": svg.format(90_000, 45_000), "broken": "<svg", "huge": svg.format(9, 9) + " " * 2**23}
    for name, content in files.items():
        (tmp_path / f"{name}.svg").write_text(content)

    def drawn(name):
        return pygame.image.tobytes(icons.icon(name, 20), "RGBA")

    assert icons.icon(str(tmp_path / "wide.svg"), 20).get_bounding_rect() == (0, 5, 20, 10)
    for name in (
        *(str(tmp_path / f"{it}.svg") for it in ("broken", "huge", "gone")),
        "",
        "traits/unheard-of",
    ):
        assert drawn(name) == drawn("ui/star")


def test_the_bars_tips_follow_a_trait_that_waives_provoking():
    usual, calm = scene("Ao"), scene("Ao", A='traits = ["unflappable"]')
    assert action_tip(usual, "stand") == "Get up. It provokes."
    assert action_tip(calm, "stand") == "Get up. It provokes nothing."


def test_what_wounds_do_is_read_from_the_rules():
    assert body.when_wounded("head") == "Disadvantage on rays, Concentration and Will"
    assert body.when_disabled("legs") == "Dodging and Reflex fail; half Speed; cannot run, charge or step"
    assert body.when_prone() == "−4 to hit and −4 AC in melee, +4 AC at range"


@pytest.mark.slow
def test_neither_the_window_nor_the_ai_spells_a_traits_id():
    # A verb is the engine's own word, which any trait may allow.
    root, ids = Path(game.__file__).parent, set(shipped_catalogue().traits) - set(get_args(Verb))
    found = [
        f"{path.relative_to(root)}:{node.lineno} {node.value}"
        for folder in ("ui", "ai")
        for path in (root / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and node.value in ids
    ]
    assert found == []
