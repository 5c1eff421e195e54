"""Finding pages by their words."""

import re
from collections.abc import Iterable

from game.content.rulebook.page import Page

_FILLER = frozenset({"a", "an", "the", "do", "does", "i", "is", "can", "how", "what", "to", "up", "of", "my"})


def stems(query: str) -> list[str]:
    """The words that matter, cut short so that "flanked" finds "flanking"."""
    words = re.findall(r"[\w&]+", query.casefold().replace("defense", "defence").replace("armor", "armour"))
    kept = [word for word in words if word not in _FILLER] or words
    return [re.sub(r"(?<=\w{4})(ally|ing|ed|es|s|e)$", "", word) for word in kept]


def search(query: str, pages: Iterable[Page]) -> list[Page]:
    """The pages that hold the most words of the query, the best first."""
    sought = stems(query)
    wanted = [re.compile(rf"\b{re.escape(stem)}", re.IGNORECASE) for stem in sought]

    def score(page: Page) -> tuple[int, int]:
        points = [
            (20 if word.search(f"{page.title} {page.id}") else 0)
            + (10 if word.search(f"{page.keywords} {page.kind}") else 0)
            + min(5, len(word.findall(page.text)))
            for word in wanted
        ]
        is_its_title = all(points) and stems(page.title) == sought
        return sum(map(bool, points)), sum(points) + 10 * is_its_title

    scored = [(*score(page), page) for page in pages]
    most = max([1, *(found for found, _, _ in scored)])
    return [page for found, _, page in sorted(scored, key=lambda it: -it[1]) if found == most]
