"""Who is in a diagram."""

from game.content.descriptions import in_words
from game.engine.creature import Creature
from game.ui.screens.lab.sending.diagram import Diagram
from game.ui.words import phrasing


def cast_of(diagram: Diagram) -> list[Creature]:
    """Each as it is when first seen."""
    seen: dict[str, Creature] = {}
    for exhibit in diagram.exhibits:
        for it in exhibit.state.creatures.values():
            if any(exhibit.squares.collidepoint(at) for at in it.squares):
                seen.setdefault(it.id, it)
    return list(seen.values())


def describe(it: Creature) -> str:
    """What a reader needs to know of a creature."""
    kind = it.sheet.name if it.sheet.name not in ("", it.name) and it.sheet.name not in it.name else ""
    held = in_words([item.name.lower() for item in it.hands]) or "empty hands"
    facts = [kind, it.team, it.size.title() * (it.size != "medium"), held, f"{phrasing.number(it.hp)} HP"]
    facts += [trait.name for trait in it.sheet.all_traits[:4]]
    facts += [f"arrives in round {it.arrives}"] if it.absent else map(phrasing.spaced, it.conditions)
    facts += [f"{phrasing.spaced(part)} Wounded" for part in it.wounded]
    facts += [f"{phrasing.spaced(part)} Disabled" for part in it.disabled]
    return ", ".join(filter(None, facts))
