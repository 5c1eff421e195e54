"""A game master's rulings in words."""

from game.content.descriptions import in_words, signed
from game.engine import events as ev
from game.engine import rulings
from game.engine.grid import door_name, square_name
from game.engine.rules.rulings import MODIFIED, RULE, asked_check, is_modifier
from game.engine.rulings import GAME_MASTER, AddModifier, Ruled, Ruling
from game.engine.state import State
from game.ui.art import theme
from game.ui.widgets import TextPart, strong
from game.ui.words.log_line import Detail, LogLine
from game.ui.words.phrasing import counted, name, number, spaced
from game.ui.words.traits import with_icon

ICON = "ui/game-master"
MARK = "With a game master"


def modifier_words(ruling: AddModifier, *alike: AddModifier) -> str:
    """Such as `+2 to AC (cover) for 3 rounds`."""
    numbers = in_words([MODIFIED[it.on] for it in (ruling, *alike)])
    return f"{signed(ruling.bonus)} to {numbers} ({ruling.name}){_lasting(ruling.rounds)}"


def _lasting(rounds: int) -> str:
    return f" for {counted(rounds, 'round')}" if rounds else ""


def ruling_line(event: Ruled, state: State, was: State | None) -> LogLine:
    """`was` is the state just before, if that is known."""
    parts = [*with_icon(ICON, f"{GAME_MASTER}:", theme.GOLD), " ", *_ruled(event, state, was)]
    return LogLine(parts, [Detail("", "The game master's rulings", RULE)], theme.GOLD)


def _ruled(event: Ruled, state: State, was: State | None) -> list[TextPart]:
    if isinstance(ruling := event.ruling, rulings.SetDoor):
        return [f"the {door_name(ruling.door, ruling.beyond)} {'opens' if ruling.is_open else 'closes'}"]
    creature = state.creatures[event.who or ""]
    who = name(creature)
    match ruling:
        case rulings.SetHp():
            verb = f" goes from {number(was.creatures[creature.id].hp)} to " if was else " has "
            return [who, verb, strong(f"{number(creature.hp)}\xa0HP")]
        case rulings.MoveCreature(to=to):
            return [who, f" is moved from {square_name(creature.at)} to {square_name(to)}"]
        case rulings.AddCreature(initiative=initiative):
            count = "" if initiative is None else f", on initiative {number(initiative)}"
            return [who, f" joins the {creature.team} team at {square_name(creature.at)}{count}"]
        case rulings.RemoveCreature():
            return [who, " is removed"]
        case rulings.SetInitiative(initiative=initiative):
            return [who, f" goes on initiative {number(initiative)}"]
        case rulings.SetCondition(trait=trait, holds=holds, rounds=rounds):
            return [who, f" {trait.gained}{_lasting(rounds)}" if holds else f" {trait.lost}"]
        case rulings.SetProne(prone=prone):
            return [who, " is prone" if prone else " is standing"]
        case rulings.SetWound(part=part, now=now):
            return [who, f"’s {spaced(part)} {'are' if part == 'legs' else 'is'} {now}"]
        case AddModifier():
            return [who, f" has {modifier_words(ruling)}"]
        case rulings.AskCheck(of=of, dc=dc):
            return [who, f" must roll {asked_check(creature, of).name} against DC\xa0{dc}"]
        case rulings.TakeOver(person=person):
            return [who, " is taken over" + ("" if person == GAME_MASTER else f" by {person}")]
        case rulings.HandBack():
            return [who, " is handed back to the computer"]
    raise AssertionError(f"{ruling} has no narration")


def only_bears_out(ruling: Ruling, event: ev.Event) -> bool:
    """Whether the ruling's own line has told of this event already."""
    match ruling, event:
        case rulings.MoveCreature(who), ev.Moved(mover):
            return who == mover
        case rulings.SetCondition(who, trait), ev.ConditionChanged(bearer, condition):
            return (who, trait.id) == (bearer, condition)
        case AddModifier(who), ev.ConditionChanged(bearer, condition, True):
            return who == bearer and is_modifier(condition)
        case rulings.SetProne(who), ev.ConditionChanged(bearer, "prone"):
            return who == bearer
        case rulings.SetWound(who, part), ev.PartChanged(who=bearer, part=changed):
            return (who, part) == (bearer, changed)
    return False
