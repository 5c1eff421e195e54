"""Commands, plans and numbers in plain words."""

from collections.abc import Sequence

from game.content.descriptions import signed
from game.engine import commands as do
from game.engine.checks import Modifier, Refusal
from game.engine.commands import Command, Prepare, Trigger, TriggerEvent, WatchedAction
from game.engine.creature import Creature
from game.engine.dice import Formula
from game.engine.events import Defence, Provocation
from game.engine.gear import UNARMED, Item
from game.engine.grid import door_name, square_name
from game.engine.rules import attacks, powers, strike
from game.engine.state import State
from game.ui.art import theme
from game.ui.widgets import Span, TextPart, strong

SUBJECTS = {"enemy": "an enemy", "ally": "an ally", "anyone": "anyone"}
EVENTS: dict[TriggerEvent, str] = {
    "moves": "starts to move",
    "approaches": "moves towards me",
    "attacks": "attacks",
    "casts": "starts a spell",
    "damaged": "takes damage",
    "falls": "falls",
    "in-range": "comes into range",
    "unengaged": "becomes unengaged",
    "enters": "enters a marked square",
    "clear-area": "no friend is in the way",
    "called": "the game master calls it",
    "does": "does something",
}
ACTIONS: dict[WatchedAction, str] = {
    "stand": "stands up",
    "use": "drinks or reads something",
    "pick-up": "picks something up",
    "load": "loads",
    "ready": "readies an item",
    "stow": "stows an item",
    "aid": "aids an ally",
    "first-aid": "gives first aid",
    "treat": "treats a wound",
    "full-defence": "takes full defence",
    "give": "hands something over",
    "open": "opens a door",
    "close": "closes a door",
    "escape": "tries to break free",
    "power": "uses a power",
    "shove": "shoves",
    "trip": "trips someone",
}
PROVOCATIONS: dict[Provocation, str] = {
    "moving": "leaves a threatened square",
    "standing": "stands up",
    "stowing": "stows a weapon",
    "picking-up": "picks something up",
    "loading": "loads",
    "unarmed": "strikes unarmed",
    "shooting": "shoots",
    "casting": "casts a spell",
    "using": "uses an item",
    "first-aid": "gives first aid",
    "treating": "treats a wound",
    "giving": "hands something over",
    "manoeuvre": "tries a shove or a trip",
}
DEFENCES: dict[Defence, str] = {"block": "Block", "dodge": "Dodge", "roll": "Dodge & Roll", "parry": "Parry"}
_COMPASS = {"n": "north", "e": "east", "s": "south", "w": "west"}


FULL_DEFENCE = f"{signed(strike.FULL_DEFENCE.value)} AC"
CHARGED = f"{signed(strike.CHARGED.value)} AC"
DEFENSIVELY = f"{signed(strike.DEFENSIVELY.value)} to hit, {signed(strike.DEFENDING.value)} AC"


def number(value: int | Formula) -> str:
    return str(value).replace("-", "−")


def percent(chance: float) -> str:
    """Never 0% or 100% for what is not certain."""
    whole = round(chance * 100)
    if whole == 0 and chance > 1e-9:
        return "<1%"
    if whole == 100 and chance < 1 - 1e-9:
        return ">99%"
    return f"{whole}%"


def times(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def supplies(count: int) -> str:
    return counted(count, "supply", "supplies")


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves a player's own capitals alone."""
    return words[:1].upper() + words[1:]


def spaced(id: str) -> str:
    return id.replace("-", " ")


def compass(direction: str) -> str:
    return "-".join(_COMPASS.get(letter, letter) for letter in direction)


def armour_sum(armour: Sequence[Modifier]) -> str:
    """Such as `10 base, +2 Agility, +4 cover`."""
    base, *others = armour
    return ", ".join([f"{base.value} {base.label}", *(f"{signed(it.value)} {it.label}" for it in others)])


def name(creature: Creature) -> Span:
    """In its team's colour."""
    return strong(creature.name, theme.mix(theme.team_colour(creature.team), theme.WHITE, 0.15))


def _someone(state: State, id: str | None) -> TextPart:
    return name(state.creatures[id]) if id in state.creatures else SUBJECTS.get(id or "", "it")


def item_name(state: State, id: str) -> str:
    """In lower case, to follow "the"."""
    carried = (item for c in state.creatures.values() for item in c.hands + c.pack)
    items = (*carried, *(lying.item for lying in state.ground))
    return next((item.name for item in items if item.id == id), spaced(id)).lower()


def _aim(state: State, who: Creature, command: do.Cast | do.Use | do.UsePower) -> list[TextPart]:
    if isinstance(command.aim, str):
        return [f" to the {compass(command.aim)}"]
    if command.aim:
        return [f" at {square_name(command.aim)}"]
    return [" on ", _someone(state, command.target)] if command.target not in (None, who.id) else []


def _manner(command: Command) -> list[TextPart]:
    flags = (("unarmed", "unarmed"), ("defensive", "defensively"), ("depth", "Depthcasting"))
    ways = [words for flag, words in flags if getattr(command, flag, False)]
    if part := getattr(command, "part", None):
        ways.append(
            f"{'aiming at' if isinstance(command, do.Attack | do.Charge) else 'on'} the {spaced(part)}"
        )
    return [", " + ", ".join(ways)] if ways else []


def _thrown(state: State, who: Creature, command: do.Attack) -> Item | None:
    """The weapon, if this attack would throw it."""
    try:
        weapon = attacks.check_attack(state, who, command)
    except Refusal:
        weapon = next(iter(who.weapons), UNARMED)
    return weapon if weapon.is_thrown else None


def _verb_and_rest(state: State, who: Creature, command: Command) -> tuple[str, list[TextPart]]:
    target = _someone(state, getattr(command, "target", None))
    match command:
        case do.Move(path) | do.Run(path) | do.Withdraw(path):
            return command.do, [f" to {square_name(path[-1])}"] if path else []
        case do.Step(to):
            return "take", [f" a 5-foot step to {square_name(to)}"]
        case do.PreparedMove(to=to) if to:
            return "move", [f" to {square_name(to)}"]
        case do.PreparedMove(direction):
            return "move", [" away from it" if direction == "away" else " towards it"]
        case do.Attack(unarmed=False) if thrown := _thrown(state, who, command):
            return "throw", [f" the {thrown.name.lower()} at ", target]
        case do.Attack(unarmed=False) if who.weapons and who.weapons[0].is_ranged:
            return "shoot", [" ", target]
        case do.Attack() | do.Charge() | do.Treat():
            kit = isinstance(command, do.Treat) and command.kit
            return command.do, [" ", target, " with a healer's kit" if kit else ""]
        case do.Shove() | do.Trip():
            return command.do, [" ", target]
        case do.FullAttack():
            return "make", [" a full attack on ", target]
        case do.Escape():
            return "struggle", [" to break free"]
        case do.Give(item):
            return "give", [f" the {item_name(state, item)} to ", target]
        case do.Open(door, beyond) | do.Close(door, beyond):
            return command.do, [f" the {door_name(door, beyond)}"]
        case do.Cast(id):
            spell = next((spell.name for spell in who.spells if spell.id == id), spaced(id).title())
            return "cast", [" ", strong(spell, theme.REACTION), *_aim(state, who, command)]
        case do.UsePower(id):
            trait = powers.granted(who).get(id)
            power = strong(trait.name if trait else spaced(id).title(), theme.REACTION)
            if trait and trait.power and trait.power.swaps:
                return "trade", [" places with ", target]
            if trait and trait.power and trait.power.winds_up:
                return "wind", [" up ", power, *_aim(state, who, command)]
            return "use", [" ", power, *_aim(state, who, command)]
        case do.Use(item):
            return "use", [f" the {item_name(state, item)}", *_aim(state, who, command)]
        case do.Ready(item) | do.Stow(item) | do.Drop(item):
            return command.do, [f" the {item_name(state, item)}"]
        case do.PickUp(item):
            return "pick", [f" up the {item_name(state, item)}"]
        case do.Aid(kind=kind):
            return "aid", [" ", target, f" with the next {kind if kind == 'attack' else kind.title()} roll"]
        case do.FirstAid():
            return "give", [" first aid to ", target]
        case do.Load():
            return "load", [f" the {who.held_weapon.name.lower()}"] if who.held_weapon else []
        case do.Stand():
            return "stand", [" up"]
        case do.FullDefence():
            return "take", [" full defence"]
        case do.End():
            return "end", [" the turn"]
        case do.Prepare(then=then):
            return "prepare", [" to ", *imperative(state, who, then), " when ", *conditions(state, command)]
        case do.Call():
            return "hear", [" the condition called"]
        case do.Rest(length):
            return "take", [f" a {length} rest"]
        case do.Surgery():
            return "perform", [" Surgery on ", target]
        case do.Rite():
            return "perform", [" a Rite of Regeneration on ", target]
    return command.do, []


def imperative(state: State, who: Creature, command: Command) -> list[TextPart]:
    """Such as `shoot Skulker`."""
    verb, rest = _verb_and_rest(state, who, command)
    return [verb, *rest, *_manner(command)]


def statement(state: State, who: Creature, command: Command) -> list[TextPart]:
    """Such as `Odrin shoots Skulker`."""
    verb, rest = _verb_and_rest(state, who, command)
    return [name(who), " readies" if verb == "ready" else f" {verb}s", *rest, *_manner(command)]


def condition(state: State, when: Trigger, subject: str | None = None) -> list[TextPart]:
    """Such as `an enemy becomes unengaged`. With a `subject`, that creature is named instead."""
    if when.event == "called":
        return [when.text or EVENTS["called"]]
    if when.event == "clear-area":
        return [f"I can catch {counted(when.count, 'enemy', 'enemies')} and no friend"]
    event = ACTIONS[when.action] if when.event == "does" and when.action else EVENTS[when.event]
    if when.event == "damaged" and when.over:
        event = f"takes more than {when.over} damage"
    elif when.event == "enters" and 0 < len(when.squares) <= 3:
        event = "enters " + " or ".join(map(square_name, when.squares))
    within = "" if when.within is None else f" within {counted(when.within, 'square')}"
    return [_someone(state, subject or when.who), f"{within} {event}"]


def conditions(state: State, prepared: Prepare, subject: str | None = None) -> list[TextPart]:
    """Such as `an enemy attacks or stands up`. Whoever is watched is named again only if it changes."""
    parts, before = condition(state, prepared.when, subject), prepared.when
    for when in prepared.or_when:
        first, *rest = condition(state, when, subject)
        same = rest and when.who and (when.who, when.within) == (before.who, None) and before.within is None
        parts += [" or", *rest] if same else [", or ", first, *rest]
        before = when
    return parts


def plan(state: State, who: Creature, prepared: Prepare) -> list[TextPart]:
    """Such as `When an enemy becomes unengaged, I will shoot it.`"""
    steps = {None: "", "toward": ", stepping closer if I must", "away": ", then step away"}
    step = prepared.step
    stepping = f", with a step to {square_name(step)}" if isinstance(step, tuple) else steps[step]
    return [
        "When ",
        *conditions(state, prepared),
        ", I will ",
        *imperative(state, who, prepared.then),
        stepping + ".",
    ]
