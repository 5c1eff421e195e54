"""Every action that the bar offers a creature, and which of them come forward."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from game.engine.checks import Refusal, objection
from game.engine.commands import Escape, FullDefence, Load, Stand, UsePower
from game.engine.queries import legal
from game.engine.rules import manoeuvres, powers, threat
from game.engine.rules.actions import check_power_timely, cost_for, cost_of
from game.engine.traits import Trait
from game.ui.art import theme
from game.ui.controls.action_tips import action_tip
from game.ui.controls.controls import Controls
from game.ui.controls.tools.attacking import AttackTool, DefaultTool
from game.ui.controls.tools.casting import CastTool
from game.ui.controls.tools.doors import DoorTool
from game.ui.controls.tools.handing import GiveTool, PotionTool
from game.ui.controls.tools.helping import AidTool, TendTool
from game.ui.controls.tools.manoeuvring import ManoeuvreTool
from game.ui.controls.tools.moving import MoveTool
from game.ui.controls.tools.pack import PackTool
from game.ui.controls.tools.powers import PowerTool, power_tile
from game.ui.controls.tools.preparing import PrepareTool
from game.ui.controls.tools.tool import Tool
from game.ui.widgets import Text, Widget, strong
from game.ui.widgets.scene import Callback
from game.ui.words.phrasing import percent
from game.ui.words.traits import readiness, trait_tip

Place = Literal["own", "usual", "now", "more"]
"""The creature's own tricks; what everyone uses; what the moment calls for; and the drawer."""

_COMMANDS = {"defensive": "attack", "tend": "treat", "pack": "ready", "potion": "use", "door": "open"}
"""What a tile costs as much as, where its name is not a command's."""
_NOBODY_HURT = Refusal("first-aid", "Nobody within a move is bleeding or wounded.")
_POWER_KEYS = "7890"


@dataclass(frozen=True)
class BarAction:
    name: str
    label: str
    icon: str
    hotkey: str
    choose: Callback
    refusal: Refusal | None
    chosen: bool
    cost: str
    """Empty for the drawer's own tile."""
    tip: Callable[[], Widget]
    place: Place = "more"

    def at(self, place: Place, when: object = True) -> "BarAction":
        return replace(self, place=place) if when else self


class DrawerTool(DefaultTool):
    """The bar's drawer is open, and the board answers as usual."""

    def __init__(self, controls: Controls) -> None:
        super().__init__(controls)
        self.name = "more"


class _Tiles:
    def __init__(self, controls: Controls) -> None:
        self.controls, self.state, self.actor = controls, controls.state, controls.state.active

    def _toggle(self, name: str, make: Callable[[Controls], Tool]) -> None:
        if self.controls.tool.name == name:
            self.controls.cancel()
        else:
            self.controls.choose(make(self.controls))

    def _tile(self, name: str, label: str, key: str, act: Callback, no: Refusal | None) -> BarAction:
        def tip() -> Widget:
            return Text([strong(label), "  ", action_tip(self.state, name)], 14, theme.SECONDARY)

        cost = "" if name == "more" else cost_of(_COMMANDS.get(name, name))
        return BarAction(
            name, label, f"commands/{name}", key, act, no, self.controls.tool.name == name, cost, tip
        )

    def tool(
        self,
        name: str,
        label: str,
        key: str,
        make: Callable[[Controls], Tool],
        no: Refusal | None,
        icon: str = "",
    ) -> BarAction:
        choose = partial(self._toggle, name, make)
        start = partial(self.controls.privately, choose) if name == "prepare" else choose
        tile = self._tile(name, label, key, start, no)
        return replace(tile, icon=icon or tile.icon)

    def named(self, do: str, label: str, key: str, make: Callable[[Controls, str], Tool]) -> BarAction:
        """For a tool that serves several kinds of command."""
        return self.tool(do, label, key, lambda it: make(it, do), self.controls.unavailable(do))

    def at_once(self, command: Escape | FullDefence | Load | Stand, label: str, key: str) -> BarAction:
        do = command.do
        return self._tile(
            do, label, key, partial(self.controls.propose, command), self.controls.unavailable(do)
        )

    def attack(self, name: str, label: str, key: str, icon: str = "") -> BarAction:
        no = legal.untimely(self.state, self.actor, _COMMANDS.get(name, name))
        return self.tool(name, label, key, lambda it: AttackTool(it, name), no, icon)

    def manoeuvre(self, do: str, key: str, usual: Place) -> BarAction | None:
        if not self.state.switches.manoeuvres:
            return None
        no = legal.untimely(self.state, self.actor, do)
        tile = self.tool(do, do.title(), key, lambda it: ManoeuvreTool(it, do), no)
        return tile.at("own" if self.actor.traits_about("manoeuvre") else usual)

    def escape(self) -> BarAction | None:
        if objection(manoeuvres.check_escape, self.state, self.actor, Escape()):
            return None
        return self.at_once(
            Escape(), f"Escape {percent(manoeuvres.escape_contest(self.actor).chance)}", "b"
        ).at("now")

    def give(self) -> BarAction:
        tool, no = GiveTool(self.controls), legal.untimely(self.state, self.actor, "give")
        if not (no or (tool.item and tool.friends)):
            no = self.controls.unavailable("give")
        return self.tool("give", "Give", "g", GiveTool, no)

    def potion(self) -> BarAction | None:
        tool, no = PotionTool(self.controls), legal.untimely(self.state, self.actor, "use")
        if not (tool.item and tool.friends):
            return None
        return self.tool("potion", "Give potion", "i", PotionTool, no, "commands/use").at(
            "now", tool.targets()
        )

    def door(self) -> BarAction | None:
        if not self.state.grid.doors:
            return None
        no, why = legal.untimely(self.state, self.actor, "open"), self.controls.unavailable
        tile = self.tool("door", "Door", "o", DoorTool, no, "commands/open")
        return tile.at("now", not (why("open") and why("close")))

    def power(self, trait: Trait, key: str) -> BarAction:
        actor, command = self.actor, UsePower(trait.id)
        name, cost = power_tile(trait.id), cost_for(actor, command)
        waiting = objection(powers.check_ready, actor, trait.id)
        return BarAction(
            name,
            f"{trait.name}: {readiness(actor, trait).removeprefix('ready in ')}" if waiting else trait.name,
            trait.icon,
            key,
            partial(self._toggle, name, lambda it: PowerTool(it, trait.id)),
            waiting or objection(check_power_timely, self.state, actor, trait.id),
            self.controls.tool.name == name,
            cost,
            partial(trait_tip, trait),
            "own",
        )


def actions_of(controls: Controls) -> list[BarAction]:
    """Whatever could never apply, such as Cast for one with no spells, is left out."""
    state, actor, why, tiles = controls.state, controls.state.active, controls.unavailable, _Tiles(controls)
    weapon, untimely = actor.held_weapon, partial(legal.untimely, state, actor)
    shoots = bool(weapon and weapon.is_ranged)
    no_patient = untimely("treat") or (why("first-aid") and why("treat") and _NOBODY_HURT)
    threatened = any(threat.threatens(state, enemy, actor) for enemy in state.enemies(actor))
    granted = enumerate(powers.granted(actor).values())
    found = [
        *(tiles.power(trait, _POWER_KEYS[n : n + 1]) for n, trait in granted),
        tiles.tool("cast", "Cast", "3", CastTool, untimely("cast")).at("own") if actor.spells else None,
        tiles.attack("attack", "Shoot" if shoots else "Attack", "1", "commands/shoot" if shoots else "").at(
            "usual"
        ),
        tiles.attack("full-attack", "Full attack", "r").at("own") if actor.allowed("full-attack") else None,
        tiles.named("charge", "Charge", "a", AttackTool).at("usual"),
        tiles.manoeuvre("shove", "c", "usual"),
        tiles.tool("prepare", "Prepare", "f", PrepareTool, why("prepare")).at("usual"),
        tiles.named("step", "5-ft step", "z", MoveTool).at("usual"),
        tiles.tool("pack", "Pack", "w", PackTool, None, "ui/pack").at("usual"),
        tiles.tool("more", "More", "m", DrawerTool, None, "ui/up").at("usual"),
        tiles.attack("defensive", "Defensive", "2", "commands/fight-defensively"),
        tiles.manoeuvre("trip", "v", "more"),
        tiles.potion(),
        tiles.escape(),
        tiles.tool("aid", "Aid", "4", AidTool, why("aid")),
        tiles.tool("tend", "Tend", "5", TendTool, no_patient, "commands/first-aid").at(
            "now", not why("first-aid")
        ),
        tiles.at_once(FullDefence(), "Full def.", "6"),
        tiles.at_once(Stand(), "Stand", "q").at("now")
        if actor.prone
        else tiles.named("move", "Move", "q", MoveTool),
        tiles.at_once(Load(), "Load", "e").at("now") if weapon and not weapon.loaded else None,
        tiles.named("pick-up", "Pick up", "p", PackTool).at("now", not why("pick-up") and not weapon),
        tiles.give(),
        tiles.door(),
        tiles.named("run", "Run", "s", MoveTool),
        tiles.named("withdraw", "Withdraw", "d", MoveTool).at("now", threatened and not why("withdraw")),
        tiles.named("drop", "Drop", "x", PackTool),
    ]
    return [it.at("now", it.chosen and it.place == "more") for it in found if it]


def press(controls: Controls | None, key: str) -> bool:
    """The keys of the drawer's actions work while it is shut. Says whether this was one."""
    if not controls or controls.tool.hides_bar or len(key) != 1:
        return False
    action = next((it for it in actions_of(controls) if it.hotkey == key), None)
    if action and action.refusal:
        controls.app.refuse(action.refusal)
    elif action:
        action.choose()
    return action is not None
