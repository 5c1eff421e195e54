import pytest

from game.engine.commands import Concede
from game.engine.state import Switches
from game.formats.files import ASSETS, MAPS
from game.formats.settings import load_settings
from game.generator import Recipe, generated_scenario
from game.match import saves
from game.match.match import Match, Side
from game.scenario import load_scenario
from game.ui.screens.battle.end import EndScreen
from game.ui.screens.title.screen import TitleScreen
from tests.ui.driver import first_launch


def arena(**sides):
    return Match(load_scenario("arena").setup, 1, sides, "The Arena")


def hot_seat():
    return arena(blue=Side(humans=("Ann",)), red=Side(humans=("Bo",)))


def opened(player):
    return [type(screen).__name__ for screen in player.app.screens]


def test_the_tutorial_is_offered_on_the_first_launch_only(drive):
    assert len(drive(first_launch).app.screens) == 2
    assert opened(drive(first_launch)) == ["TitleScreen"]


@pytest.mark.parametrize("entry", ["Tutorial", "Campaign", "Rules lab", "Rulebook", "Load or replay"])
def test_each_entry_opens_a_screen_over_the_title(drive, entry):
    player = drive(TitleScreen)
    player.click(entry)
    assert len(player.app.screens) == 2 and "Message" not in opened(player)


@pytest.mark.slow
def test_quick_battle_is_one_click_and_follows_the_switches(drive):
    player = drive(TitleScreen)
    for target in (
        "Rule switches",
        "Alternating diagonals",
        "No reach corners",
        "Roll from a miss",
        "Shove and trip",
    ):
        player.click(target)
    player.choose("withdraw rule", "Withdraw from threat")
    player.click("Done")
    player.patient = False
    player.click("Quick battle")
    match = player.screen.match
    assert match.map.stem == "bridge"
    assert match.state.switches == Switches(
        "alternating", withdraw="from-threat", reach_corners=False, reactions="any-attack", manoeuvres=False
    )
    assert match.human_teams == ["blue"]


@pytest.mark.slow
def test_later_quick_battles_are_generated_and_show_their_seeds(drive, monkeypatch):
    def quick(seed):
        monkeypatch.setattr("secrets.randbits", lambda bits: seed)
        player = drive(TitleScreen)
        player.click("Quick battle")
        return player

    assert quick(1).screen.match.map.stem == "bridge"
    player = drive(TitleScreen)
    for target in "Rule switches", "Straight lines", "Done":
        player.click(target)
    for seed in 41, 42:
        player = quick(seed)
        setup, made = player.screen.match.setup, generated_scenario(Recipe(seed)).setup
        assert player.sees(f"seed {seed}") and setup.switches.straight_lines
        assert (setup.grid, setup.creatures) == (made.grid, made.creatures)


def test_a_quick_battle_that_cannot_be_written_gives_way_to_the_bridge(drive, data_folder):
    player = drive(TitleScreen)
    player.app.remember("quick battle", "arena")
    data_folder.mkdir(exist_ok=True)
    (data_folder / "generated").write_text("in the way", encoding="utf-8")
    player.patient = False
    player.click("Quick battle")
    assert player.screen.match.map.stem == "bridge" and player.sees("No new battle could be made")


def test_continue_opens_the_last_battle(drive):
    assert not drive(TitleScreen).spot("Continue")
    saves.autosave(match := hot_seat())
    player = drive(TitleScreen)
    player.click("Continue")
    assert player.screen.match.state == match.state


def test_a_dropped_map_save_or_drill_opens(drive):
    drill = next((ASSETS / "drills").rglob("*.toml"))
    for path, screen in (
        (MAPS / "arena.tmx", "BattleScreen"),
        (saves.save(hot_seat()), "BattleScreen"),
        (drill, "LabScreen"),
    ):
        player = drive(TitleScreen)
        player.patient = False
        player.drop_file(path)
        assert opened(player) == ["TitleScreen", screen]


@pytest.mark.parametrize("name", ["broken.tmx", "broken.json", "broken.toml", "broken.png"])
def test_a_dropped_file_that_cannot_be_used_is_named(drive, tmp_path, name):
    (tmp_path / name).write_text("{ not this", encoding="utf-8")
    player = drive(TitleScreen)
    player.patient = False
    player.drop_file(tmp_path / name)
    assert player.sees(name)


def test_settings_take_effect_and_are_remembered(drive):
    player = drive(TitleScreen)
    player.click("Settings")
    player.drag("volume", (0, 0))
    for target in "Faster", "Reduced motion", "125%":
        player.click(target)
    kept = load_settings()
    assert (kept.volume, kept.own_speed, kept.others_speed, kept.reduced_motion) == (0, 1, 4, True)
    assert player.screen.scale == 1


def test_the_end_screen_keeps_score_through_a_swap_of_sides(drive):
    match = hot_seat()
    match.send(Concede(), next(c.id for c in match.state.creatures.values() if c.team == "red"))
    player = drive(lambda app: EndScreen(app, match))
    assert player.sees("Ann wins") and player.sees("Ann: 1   ·   Bo: 0")
    player.click("Swap sides")
    again = player.screen.match
    assert again.sides["red"].humans == ("Ann",) and not again.state.outcome
    assert again.score == {"blue": 0, "red": 1}


@pytest.mark.parametrize(("loser", "headline"), [("red", "Victory"), ("blue", "Defeat")])
def test_a_campaigns_battle_ends_with_no_rematch(drive, loser, headline):
    match = arena(blue=Side(humans=("Ann",)), red=Side("recruit"))
    match.journey = {"version": 2}
    match.send(Concede(), next(c.id for c in match.state.creatures.values() if c.team == loser))
    player = drive(lambda app: EndScreen(app, match))
    assert player.sees(headline) and player.spot("Continue") and not player.spot("Rematch")
