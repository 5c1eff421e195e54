"""The words of a map that the fonts cannot draw."""

from collections.abc import Iterator

from game.scenario import Scenario
from game.ui.art.glyphs import missing_letters


def undrawable_words(scenario: Scenario) -> Iterator[str]:
    setup, catalogue = scenario.setup, scenario.catalogue
    texts = {"the title": scenario.title, "the summary": scenario.summary, "the briefing": scenario.briefing}
    texts |= {f"{team}'s briefing": words for team, words in scenario.briefings.items()}
    names = [creature.name for creature in setup.creatures.values()]
    names += [objective.place for objective in setup.objectives]
    for entries in (
        catalogue.creatures,
        catalogue.items,
        catalogue.armours,
        catalogue.spells,
        catalogue.traits,
        catalogue.zones,
        catalogue.advances,
    ):
        names += [entry.name for entry in entries.values()]
    for place, words in (texts | {f"the name {name!r}": name for name in names}).items():
        if missing := missing_letters(words):
            yield f"{place} will show boxes, as the fonts cannot draw {missing[:20]!r}; use other letters"
