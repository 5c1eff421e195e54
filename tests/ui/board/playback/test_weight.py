import pytest

from game.engine.commands import Attack
from game.engine.questions import Answer
from game.ui.board.animation.animator import Pose
from game.ui.board.playback.playback import Playback
from tests.ui.board.playback.watching import Blits, camera_on, frames
from tests.ui.drilled import drilled
from tests.ui.sketches import duel


def blow(*faces, hp=10):
    """Bo's poses, frame by frame, and how much was drawn on the floor, as Ann hits him from the west."""
    battle = duel(*faces)
    battle.state.creatures["bo"].hp = hp
    camera, floor, poses = camera_on(battle.state), Blits(), []
    playback, origin = Playback(battle.state, camera, len(battle.log)), camera.origin
    battle.send(Attack("bo"))
    if battle.question:
        battle.answer(Answer("take"))
    playback.follow(battle.log)
    while playback.busy or playback.animator.active:
        playback.advance(10)
        camera.advance(10)
        playback.animator.draw_effects(floor, camera, on_floor=True)
        poses.append(playback.animator.poses().get("bo", Pose()))
        assert camera.origin == origin
    return poses, len(floor.rects)


def recoil(*faces):
    return max(pose.lean.x for pose in blow(*faces)[0])


def test_a_harder_blow_throws_its_victim_farther_from_the_attacker():
    assert 0 < recoil(15, 1) < recoil(15, 4) < recoil(20, 15, 1, 1)


def test_a_critical_hit_holds_its_flash_longer():
    plain, critical = (sum(bool(it.flash) for it in blow(*faces)[0]) for faces in ((15, 4), (20, 15, 1, 1)))
    assert critical > 2 * plain > 0


def test_the_felled_go_over_and_the_slain_leave_more_of_a_mark():
    (_, standing), (felled, dust), (slain, stain) = (
        blow(15, 8, hp=10),
        blow(15, 8, hp=9),
        blow(20, 15, 8, 8, hp=1),
    )
    assert min(pose.tilt for pose in felled) < -80
    assert min(pose.lean.y for pose in slain) < min(pose.lean.y for pose in felled) - 0.2
    assert 0 == standing < dust < stain


@pytest.mark.slow
@pytest.mark.parametrize("reduced_motion", [False, True])
def test_reduced_motion_turns_every_pose_and_effect_off(reduced_motion):
    window, posed = Blits(), False
    for setup, battle in drilled()[:: 1 if reduced_motion else 20]:
        playback = Playback(setup, camera := camera_on(setup))
        playback.animator.reduced_motion = reduced_motion
        playback.follow(battle.log)
        for _ in frames(playback, 50):
            posed |= bool(playback.animator.poses())
            for on_floor in True, False:
                playback.animator.draw_effects(window, camera, on_floor=on_floor)
    assert posed == bool(window.rects) == (not reduced_motion)
