"""The name of each thing, as a link to its page."""

from collections.abc import Iterable

from game.content.loading import shipped_catalogue
from game.content.rulebook.page import Paragraph, Run, line, listed, page_id
from game.content.rulebook.written import written_pages
from game.engine.gear import Armour, Item
from game.engine.spell import Spell
from game.engine.traits import Trait, Zone


def link(thing: Trait | Zone | Spell | Item | Armour) -> Run:
    match thing:
        case Trait(id):
            # Rolls and refusals cite a trait by its bare id. One of ours that is named after a rule
            # is what that rule tells of, but a player's only happens to be.
            is_taken = id in written_pages() and id not in shipped_catalogue().traits
            target = page_id("trait", id) if is_taken else id
        case Spell(id) | Item(scroll=Spell(id)):
            target = page_id("spell", id)
        case Zone(id):
            target = page_id("zone", id)
        case _:
            target = page_id("armour" if isinstance(thing, Armour) else "item", thing.id)
    return Run(thing.name, link=target)


def rule(words: str, id: str) -> Run:
    return Run(words, link=id)


def rulings(ids: Iterable[str]) -> Paragraph:
    titles = listed(rule(written_pages()[id].title, id) for id in dict.fromkeys(ids))
    return Paragraph(line(Run("Rulings: ", "aside"), *titles))
