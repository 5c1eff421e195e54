"""Zones, doors, warnings, fliers and holds, as the board draws and explains them."""

from dataclasses import replace

import pygame
import pytest

from game.content import shipped_catalogue
from game.engine import events
from game.engine.battle import Battle
from game.engine.commands import Attack
from game.engine.creature import WindUp
from game.engine.state import Patch
from game.engine.traits import Effect, Payload, Zone
from game.match.match import Stances
from game.tiled.autotile import dress
from game.ui.art import figures
from game.ui.board.map.scenery import Scenery
from game.ui.board.map_picture import map_picture
from game.ui.board.overlay.pointed import arrival_notices, square_callout
from game.ui.board.pieces.features import zone_frames
from game.ui.board.view import Board
from game.ui.screens.replay import ReplayScreen
from game.ui.widgets.rich import plain
from game.ui.words.narration import narrate
from tests.ui.battle_driver import HOT_SEAT
from tests.ui.drilled import drilled
from tests.ui.sketches import Loaded, duel, field

SQUARE = 5, 4


def board_of(state, shown=0):
    pygame.display.init()
    board, surface = Board(Scenery(dress(state.grid)), state, shown), pygame.Surface((480, 320))
    board.camera.place(surface.get_rect(), surface.get_rect(), 0.4)
    return board, surface


def looks(state, square=SQUARE):
    board, surface = board_of(state)
    board.draw(surface)
    return pygame.image.tobytes(surface.subsurface(board.camera.rect_of(square)), "RGB")


def pair(**stats):
    return field(("ann", "blue", (4, 4), {}), ("bo", "red", SQUARE, stats))


@pytest.mark.slow
def test_each_zone_and_each_state_of_a_door_looks_different():
    empty = field(("ann", "blue", (1, 1), {}))
    own = [Zone(look, look, Payload(look, look=look)) for look in ("acid", "frost")]
    states = [
        replace(empty, zones=(Patch(SQUARE, it),)) for it in (*shipped_catalogue().zones.values(), *own)
    ]
    states += [replace(empty, grid=empty.grid.with_door(SQUARE, is_open=it)) for it in (False, True)]
    assert len({looks(state) for state in (empty, *states)}) == len(states) + 1


@pytest.mark.slow
@pytest.mark.parametrize("beyond", [(6, 4), (5, 5)])
def test_a_thin_wall_and_each_state_of_a_door_on_an_edge_look_different(beyond):
    empty = field(("ann", "blue", (1, 1), {}))
    grids = [empty.grid, replace(empty.grid, thin_walls=((SQUARE, beyond),))]
    grids += [empty.grid.with_door(SQUARE, beyond, is_open=it) for it in (False, True)]
    for side in SQUARE, beyond:
        assert len({looks(replace(empty, grid=grid), side) for grid in grids}) == 4
    pictures = {pygame.image.tobytes(map_picture(dress(grid), 20), "RGB") for grid in grids}
    assert len(pictures) == 4


def test_a_teams_spikes_wear_its_colour_and_say_whom_they_spare(open_battle):
    ui = open_battle("A...\n...o", 'version = 2\nzones = { b1 = { kind = "spikes", team = "red" } }')
    ui.point("b1")
    assert ui.sees("Spares the red team.") and not ui.overlay.callouts
    patches = [replace(ui.match.state.zones[0], square=SQUARE, team=it) for it in (None, "red", "blue")]
    assert len({looks(replace(field(("ann", "blue", (1, 1), {})), zones=(it,))) for it in patches}) == 3


def test_fire_loops_and_a_players_zone_has_its_own_picture(tmp_path):
    fire, picture = shipped_catalogue().zones["fire"], pygame.Surface((8, 8))
    picture.fill("green")
    pygame.image.save(picture, tmp_path / "moss.png")
    assert len({pygame.image.tobytes(it, "RGBA") for it in zone_frames(fire, 40)}) == 3
    (moss,) = zone_frames(replace(fire, picture=str(tmp_path / "moss.png")), 40)
    assert moss.get_at((20, 20)).g > 240 > 10 > moss.get_at((20, 20)).r


def test_flight_a_hold_and_a_coming_blow_each_show_on_a_figures_square():
    traits, held, doomed = shipped_catalogue().traits, pair(), pair()
    untethered = held.copy()
    held.creatures["bo"].effects = (Effect(traits["held"], holder="ann"),)
    untethered.creatures["bo"].effects = (Effect(traits["held"]),)
    doomed.creatures["ann"].wind_up = WindUp(traits["smash"], (SQUARE,))
    assert len({looks(it) for it in (pair(), pair(traits=["flying"]), held, untethered, doomed)}) == 5
    assert square_callout(doomed, SQUARE).callouts[0].title == "Smash lands here"


def test_a_huge_figure_fits_its_miniature():
    image = figures.miniature(figures.Doll("ember-drake", size="huge"), 120)
    assert image.get_rect().inflate(-2, -2).contains(image.get_bounding_rect(128))


def test_pointing_at_a_zone_says_what_it_does_and_for_how_long(open_battle):
    ui = open_battle("A...\n...o", 'zones = { b1 = "web" }')
    ui.point("b1")
    assert ui.sees("Reflex DC 12, or held") and ui.sees("Lasts all battle.")
    cast = replace(ui.match.state.zones[0], dc=15, caster="A", until=ui["A"].turns + 2)
    (callout,) = square_callout(replace(ui.match.state, zones=(cast,)), cast.square).callouts
    assert "DC 15" in " ".join(callout.lines) and callout.lines[-1] == "2 rounds left."


def test_pointing_at_a_leader_shows_its_reach_and_its_idea(open_battle):
    ui = open_battle("A......o", 'creatures.o = { traits = ["leader"], note = "Fell him first." }')
    ui.point("o")
    assert ui.overlay.aura == {(x, 0) for x in range(3, 8)}
    assert ui.sees("Fell him first.")


def test_a_latecomer_is_a_marker_and_a_place_in_the_strip(open_battle):
    ui = open_battle("A.p.\n...o", "creatures.p = { arrives = 3 }")
    assert ui.battle.board.creature_at((2, 0)) is None
    ui.point("c1")
    assert ui.sees("Arrives at c1 by round 3.")
    ui.hover("initiative p")
    assert ui.sees("On its way") and not ui.sees("Dead")


@pytest.mark.slow
def test_latecomers_are_announced_a_round_ahead_and_again_in_the_replay(open_battle):
    rest = "creatures.p.arrives = 3\ncreatures.q.arrives = 3\ncreatures.r.arrives = 5"
    ui = open_battle("A.pq..r\n......o", rest, HOT_SEAT)

    def notices():
        return [it.text for it in arrival_notices(ui.screen.board.playback.view)], len(
            ui.screen.board.covered
        )

    far_off = looks(ui.match.state, (2, 0))
    assert notices() == ([], 0) and not ui.sees("arrive")
    ui.press("space", "space")
    assert notices() == (["p and 1 more arrive next round"], 1)
    assert "p and q arrive next round, at c1 and d1" in " ".join(" ".join(ui.texts()).split())
    assert looks(ui.match.state, (2, 0)) != far_off
    ui.press("space", "space")
    assert notices() == (["p and 1 more arrive this round"], 1)
    ((at, told),) = [it for it in enumerate(ui.match.log) if isinstance(it[1].event, events.Announced)]
    assert (told.event.coming, told.state.round) == (("p", "q"), 2)
    ui.app.push(ReplayScreen(ui.app, ui.match, at=at + 1, playing=False))
    ui.settle()
    assert notices() == (["p and 1 more arrive next round"], 1) and ui.sees("arrive next round")


def test_a_sheet_tells_who_holds_it_and_how_hard(open_battle):
    ui = open_battle("Ao..", 'creatures.o = { name = "Eel", traits = ["grab"] }\ncreatures.A.max_hp = 60')
    ui.match.stances["A"] = Stances("never", "never")
    ui.roll(15, 1)
    ui.press("space")
    ui.point("A")
    assert ui.sees("by Eel, escape DC 12")


def test_a_thrown_weapon_is_not_on_the_ground_until_it_has_flown():
    sword = shipped_catalogue().items["longsword"]
    state = duel().state
    state.creatures["ann"].hands = (replace(sword, weapon=replace(sword.weapon, thrown=4)),)
    state.creatures["bo"].at = SQUARE
    battle = Battle(state, Loaded(2))
    board, surface = board_of(battle.state, len(battle.log))
    battle.send(Attack("bo"))
    assert "Ann throws the longsword at Bo" in [plain(narrate(entry).parts) for entry in battle.log]
    board.playback.follow(battle.log)
    hidden = []
    while board.playback.busy:
        board.advance(100)
        board.draw(surface)
        hidden.append(board.playback.animator.thrown)
    assert (hidden[0], hidden[-1]) == (battle.state.ground[0], None)


@pytest.mark.parametrize(
    "kind",
    [
        *(events.Pushed, events.Collided, events.TraitSpread, events.WoundUp, events.CalledOff),
        *(events.ZoneChanged, events.ZoneActed, events.DoorWorked, events.Announced, events.Arrived),
    ],
)
def test_an_event_of_the_battlefield_is_acted_out(kind):
    entry = next(entry for _, battle in drilled() for entry in battle.log if isinstance(entry.event, kind))
    board, _ = board_of(entry.state)
    board.playback.follow([entry])
    board.advance(1)
    assert board.playback.busy or board.playback.animator.active


@pytest.mark.slow
def test_every_way_that_an_event_plays_can_be_drawn():
    def manner(event):
        words = (getattr(event, name, "") for name in ("gait", "how", "met", "purpose", "is_open"))
        spell, trait = getattr(event, "spell", getattr(event, "means", None)), getattr(event, "trait", None)
        protects, command = bool(getattr(event, "protects", None)), type(getattr(event, "command", None))
        return type(event), *words, getattr(spell, "shape", ""), trait and trait.allows, protects, command

    entries = {manner(entry.event): entry for _, battle in drilled() for entry in battle.log}
    board, surface = board_of(duel().state)
    for entry in entries.values():
        board.playback.jump(entry.state, 0)
        board.playback.follow([entry])
        while board.playback.busy or board.playback.animator.active:
            board.advance(170)
            board.draw(surface)
        assert board.playback.view == entry.state


def test_the_recap_blames_nobody_for_a_maps_fire(open_battle):
    ui = open_battle("A...\n...o", 'zones = { b1 = "fire" }\ncreatures.A.name = "Ann"', HOT_SEAT)
    ui.pick("b1")
    ui.press("space")
    assert ui.sees("Ann moved, took 3")
