"""The name on disk of every class and field that records and saved journeys hold.

To rename a class, change only the left of its row. To rename a field, write `new_attribute=old_key`.
Any other change, even to a default or to a word of a `Literal`, needs a step in `upgrades.py`.
"""

from dataclasses import dataclass

from game.engine import commands, events, rulings
from game.engine.checks import Check, DiceRoll, Modifier, Reason, Roll
from game.engine.creature import Creature, Preparation, WindUp
from game.engine.dice import Formula
from game.engine.gear import Armour, Item, Shield, Weapon
from game.engine.grid import Door, Grid
from game.engine.orders import Orders
from game.engine.questions import Answer
from game.engine.sheet import Caster, Sheet
from game.engine.spell import Amount, Spell
from game.engine.state import Lying, Objective, Outcome, Patch, State, Switches, Turn
from game.engine.traits import Addition, Aura, Effect, Payload, Power, Resistance, SetOff, Trait, Zone
from game.match.inputs import Input, Note, Opening
from game.match.match import Side, Stances
from game.match.real_dice import Throw


@dataclass(frozen=True)
class Stored:
    name: str
    keys: dict[str, str]
    """The key of each attribute. A named tuple is written as a list, in this order."""
    shared: bool
    """Whether its values recur, so that each is written once."""


Names = dict[type, Stored]


def stored(name: str, fields: str = "", *, shared: bool = False) -> Stored:
    """`fields` has a word for each: `attribute=key`, or only the key where the two are the same."""
    words = [field.split("=") for field in fields.split()]
    return Stored(name, {word[0]: word[-1] for word in words}, shared)


NAMES: Names = {
    # Creatures and their things
    Formula: stored("Formula", "dice bonus"),
    Amount: stored("Amount", "dice per_levels at_most plus_level upcast"),
    Spell: stored(
        "Spell",
        "id name level shape range radius damage healing save half effect rounds power knocks_prone wounds "
        "mends needs_hand look text pushes zone",
        shared=True,
    ),
    Addition: stored("Addition", "when when_any to value ability from_power group"),
    Payload: stored(
        "Payload",
        "name damage healing save dc half effect rounds power knocks_prone wounds mends look pushes "
        "zone while_threatened",
    ),
    Resistance: stored("Resistance", "when when_any to takes less"),
    Aura: stored("Aura", "steps attack"),
    Zone: stored(
        "Zone", "id name payload text picture difficult at_turn_start trap spares_fliers", shared=True
    ),
    SetOff: stored("SetOff", "when when_any on payload shape range stopped_by"),
    Power: stored("Power", "payload cost recharge shape range radius winds_up swaps needs_standard at_will"),
    Trait: stored(
        "Trait",
        "id name icon text adds forbids waives sets_off power is_condition gained lost ends_on lingers "
        "on_weapon allows resists immune_to aura",
        shared=True,
    ),
    Effect: stored("Effect", "trait source caster until power dc holder zone"),
    Weapon: stored("Weapon", "damage threat finesse reach increment loads deals thrown breaks"),
    Shield: stored("Shield", "ac blocking"),
    Armour: stored("Armour", "id name ac agility_cap weight traits", shared=True),
    Item: stored(
        "Item",
        "id name hands weapon shield heavy potion scroll uses picture loaded enchantment traits",
        shared=True,
    ),
    Caster: stored("Caster", "level spells slots ability"),
    Sheet: stored(
        "Sheet",
        "kind name role figure size speed strength agility stamina intellect spirit max_hp base_attack "
        "natural_armour armour skills saves trained traits caster hands pack reach initiative note "
        "orders advances",
        shared=True,
    ),
    Orders: stored("Orders", "do square ward wait"),
    Preparation: stored("Preparation", "plan armed facts or_facts"),
    WindUp: stored("WindUp", "trait squares"),
    Creature: stored(
        "Creature",
        "id name team sheet at hp hands pack slots weavestrain prone stable conceded wounded disabled "
        "effects initiative turns falls rolls reaction opportunities diagonals full_defence defensive "
        "charged aid_coming aided prepared recharging stuns cleaved suffered wind_up arrives "
        "band began roused released taken_by",
    ),
    # The battle
    Grid: stored("Grid", "rows doors thin_walls", shared=True),
    Door: stored("Door", "at is_open beyond"),
    Switches: stored(
        "Switches",
        "diagonals flanking straight_lines active_defence withdraw reach_corners reactions manoeuvres",
    ),
    Objective: stored("Objective", "team kind target squares rounds held place"),
    Outcome: stored("Outcome", "winner how"),
    Lying: stored("Lying", "square item"),
    Turn: stored("Turn", "who actions standard moved stepped cut_short=felled struck steps_away zoned"),
    Patch: stored("Patch", "square zone dc caster until team"),
    State: stored(
        "State",
        "grid creatures switches ground objectives on_map order round turn last_damage outcome "
        "last_advance least_gaps zones",
    ),
    # Rolls
    Modifier: stored("Modifier", "value label rule", shared=True),
    Reason: stored("Reason", "text rule"),
    Check: stored("Check", "name modifiers advantage disadvantage fails is_attack", shared=True),
    Roll: stored("Roll", "check dice natural against success"),
    DiceRoll: stored("DiceRoll", "dice modifiers total sources"),
    # Players and what they sent
    Side: stored("Side", "ai humans"),
    Stances: stored("Stances", "reaction opportunity"),
    Note: stored("Note", "at who text"),
    Input: stored("Input", "by command at dice answers throws"),
    Throw: stored("Throw", "who faces"),
    Answer: stored("Answer", "choice path"),
    commands.Trigger: stored("Trigger", "event who within over squares count text action"),
    # Commands
    commands.Move: stored("move", "path"),
    commands.Run: stored("run", "path"),
    commands.Withdraw: stored("withdraw", "path"),
    commands.Step: stored("step", "to"),
    commands.Attack: stored("attack", "target defensive unarmed part"),
    commands.Charge: stored("charge", "path target defensive unarmed part"),
    commands.FullAttack: stored("full-attack", "target defensive"),
    commands.Shove: stored("shove", "target"),
    commands.Trip: stored("trip", "target"),
    commands.Escape: stored("escape"),
    commands.Give: stored("give", "item target"),
    commands.Open: stored("open", "door beyond"),
    commands.Close: stored("close", "door beyond"),
    commands.Cast: stored("cast", "spell target aim defensive depth part"),
    commands.Use: stored("use", "item target aim defensive part"),
    commands.UsePower: stored("power", "power target aim"),
    commands.Ready: stored("ready", "item"),
    commands.Stow: stored("stow", "item"),
    commands.Drop: stored("drop", "item"),
    commands.PickUp: stored("pick-up", "item square"),
    commands.Aid: stored("aid", "target kind"),
    commands.FirstAid: stored("first-aid", "target"),
    commands.Treat: stored("treat", "target part kit"),
    commands.Load: stored("load"),
    commands.Stand: stored("stand"),
    commands.FullDefence: stored("full-defence"),
    commands.End: stored("end"),
    commands.PreparedMove: stored("prepared-move", "direction to"),
    commands.Prepare: stored("prepare", "when then step or_when"),
    commands.Call: stored("call", "target"),
    commands.Rest: stored("rest", "length"),
    commands.Surgery: stored("surgery", "target part"),
    commands.Rite: stored("rite", "target"),
    commands.Concede: stored("concede"),
    # Rulings
    Opening: stored("opening"),
    rulings.SetHp: stored("set-hp", "who hp"),
    rulings.MoveCreature: stored("move-creature", "who to"),
    rulings.AddCreature: stored("add-creature", "sheet team at initiative"),
    rulings.RemoveCreature: stored("remove-creature", "who"),
    rulings.SetInitiative: stored("set-initiative", "who initiative"),
    rulings.SetCondition: stored("set-condition", "who trait holds rounds"),
    rulings.SetProne: stored("set-prone", "who prone"),
    rulings.SetWound: stored("set-wound", "who part now"),
    rulings.AddModifier: stored("add-modifier", "who name bonus on rounds"),
    rulings.AskCheck: stored("ask-check", "who of dc"),
    rulings.SetDoor: stored("set-door", "door is_open beyond"),
    rulings.TakeOver: stored("take-over", "who person"),
    rulings.HandBack: stored("hand-back", "who"),
    # Events
    rulings.Ruled: stored("Ruled", "ruling who"),
    events.InitiativeRolled: stored("InitiativeRolled", "who roll"),
    events.RoundStarted: stored("RoundStarted", "round"),
    events.TurnStarted: stored("TurnStarted", "who"),
    events.Declared: stored("Declared", "who command"),
    events.Foiled: stored("Foiled", "who"),
    events.Moved: stored("Moved", "who origin to gait"),
    events.Provoked: stored("Provoked", "who target provocation taken"),
    events.AttackRolled: stored("AttackRolled", "who target means roll armour threat part"),
    events.Confirmed: stored("Confirmed", "who target roll"),
    events.Defended: stored("Defended", "who attacker defence roll power protects"),
    events.Checked: stored("Checked", "who purpose roll target"),
    events.Damaged: stored("Damaged", "who by roll amount hp critical changed_by"),
    events.Healed: stored("Healed", "who by roll amount hp"),
    events.Bled: stored("Bled", "who die stamina stable"),
    events.ConditionChanged: stored("ConditionChanged", "who condition holds trait"),
    events.TraitActed: stored("TraitActed", "who trait target"),
    events.TraitSpread: stored("TraitSpread", "who trait squares"),
    events.Pushed: stored("Pushed", "who by squares direction"),
    events.Collided: stored("Collided", "who place met"),
    events.WoundUp: stored("WoundUp", "who trait squares"),
    events.CalledOff: stored("CalledOff", "who trait"),
    events.ZoneChanged: stored("ZoneChanged", "zone squares how"),
    events.ZoneActed: stored("ZoneActed", "who zone"),
    events.DoorWorked: stored("DoorWorked", "who door is_open beyond"),
    events.Announced: stored("Announced", "coming"),
    events.Arrived: stored("Arrived", "who"),
    events.Roused: stored("Roused", "who alarm others"),
    events.PostLeft: stored("PostLeft", "who alarm"),
    events.PartChanged: stored("PartChanged", "who part now"),
    events.Handled: stored("Handled", "who item how target"),
    events.SpellBegun: stored("SpellBegun", "who spell upcast overcast"),
    events.SpellReleased: stored("SpellReleased", "who spell target squares centre"),
    events.SpellLost: stored("SpellLost", "who spell"),
    events.StrainChanged: stored("StrainChanged", "who change stacks"),
    events.Prepared: stored("Prepared", "who plan"),
    events.Triggered: stored("Triggered", "who plan subject"),
    events.Lapsed: stored("Lapsed", "who"),
    events.Held: stored("Held", "objective"),
    events.Settled: stored("Settled"),
    events.BattleEnded: stored("BattleEnded", "outcome"),
}
