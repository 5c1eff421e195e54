"""What an action came to for each creature, in few enough words for a tag."""

from collections import defaultdict
from collections.abc import Sequence

from game.content.descriptions import in_words
from game.engine import events as ev
from game.engine.events import Entry
from game.ui.art import theme
from game.ui.board.overlay.marks import Space, Tag
from game.ui.words.phrasing import spaced

_MOST_TAGS, _MOST_WORDS = 12, 4
_DEFENDS = {"block": "blocks", "dodge": "dodges", "roll": "rolls away", "parry": "parries"}


def _result(event: ev.Event) -> tuple[str, str] | None:
    """Whom it befalls, and what follows that name."""
    match event:
        case ev.AttackRolled(target=target, roll=roll):
            return target, "is hit" if roll.success else "is missed"
        case ev.Defended(who, defence=defence, roll=roll) if roll.success:
            return who, _DEFENDS[defence]
        case ev.Checked(who, "save", roll):
            return who, "saves" if roll.success else "fails its save"
        case ev.Checked(who, roll=roll) if not roll.success:
            return who, "fails its check"
        case ev.Damaged(who, amount=amount):
            return who, f"takes {amount} damage"
        case ev.Healed(who, amount=amount) if amount:
            return who, f"heals {amount}"
        case ev.Pushed(who):
            return who, "is pushed"
        case ev.SpellLost(who):
            return who, "loses the spell"
        case ev.ConditionChanged(who, condition, holds, trait) if holds or trait:
            return who, (trait.gained if holds else trait.lost) if trait else f"is {condition}"
        case ev.ConditionChanged(who, "unconscious", False):
            return who, "wakes"
        case ev.PartChanged(who, part, now):
            return who, f"has its {spaced(part)} {'mended' if now == 'sound' else now.title()}"
    return None


def results_of(log: Sequence[Entry]) -> tuple[Tag, ...]:
    """Such as `Orc is hit and takes 5`, where it was when the first of that befell it."""
    words: dict[str, list[str]] = defaultdict(list)
    places: dict[str, Space] = {}
    for entry in log:
        if result := _result(entry.event):
            words[result[0]].append(result[1])
            places.setdefault(result[0], Space.of(entry.state.creatures[result[0]]))
    tags = []
    for id, said in list(words.items())[:_MOST_TAGS]:
        brief = said if len(said) <= _MOST_WORDS else [it for it in said if it != "is hit"][-_MOST_WORDS:]
        tags.append(Tag(places[id], f"{log[-1].state.creatures[id].name} {in_words(brief)}", theme.DAMAGE))
    return tuple(tags)
