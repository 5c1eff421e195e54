"""A scene's title, briefings, objectives and rule switches, as a map's properties."""

from dataclasses import replace

from game.engine.creature import Creature
from game.engine.state import Objective
from game.lab.design import Design, Original
from game.lab.scene import Scene
from game.scenario import inspect_map, objectives
from game.scenario.reader import TEXTS, property_key
from game.tiled.draft import Draft, set_property
from game.tiled.model import TiledMap


def write_words(draft: Draft, scene: Scene, original: Original, peopled: TiledMap) -> None:
    """`peopled` is the draft as it reads with everyone on it."""
    old, new, was = _texts(original.design), _texts(scene.design), original.scenario.setup
    for key in sorted(old.keys() | new.keys()):
        # A map with no title is called after its file, whose name may be about to change.
        if new.get(key) != old.get(key) or key == "title":
            set_property(draft.root, key, new.get(key, "")[: TEXTS[key]], property_key)
    aims = [it for it in scene.design.objectives if not scene.lacks(it)]
    same_names = True
    if any(it.kind == "slay" for it in aims):
        everyone = inspect_map(peopled, scene.catalogue)[0].setup.creatures
        aims = [_aimed(it, scene, list(everyone.values())) for it in aims]
        same_names = everyone.keys() == was.creatures.keys()
    if not same_names or tuple(aims) != original.design.objectives:
        set_property(draft.root, "objective", "; ".join(map(objectives.sentence_for, aims)), property_key)
    for key, value in vars(scene.state.switches).items():
        if value != getattr(was.switches, key):
            set_property(draft.root, key, value, property_key)


def _texts(design: Design) -> dict[str, str]:
    briefings = {f"briefing.{team}".rstrip("."): words for team, words in design.briefings.items()}
    return {"title": design.title, "summary": design.summary} | briefings


def _aimed(aim: Objective, scene: Scene, everyone: list[Creature]) -> Objective:
    """At its quarry's id on the map, which depends on who else has that name, in a default army too."""
    if aim.kind != "slay":
        return aim
    quarry = scene.state.creatures[aim.target]

    def likeness(it: Creature) -> tuple[bool, ...]:
        alike = it.absent == quarry.absent and it.sheet.kind == quarry.sheet.kind
        return it.team == quarry.team, alike, it.at == quarry.at, it.name == quarry.name, it.hp == quarry.hp

    return replace(aim, target=max(everyone, key=likeness, default=quarry).id)
