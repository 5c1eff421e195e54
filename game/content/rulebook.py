"""The rulebook, read from the same Markdown that the manual shows, with a page for each trait."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from game.content.descriptions import describe
from game.content.loading import shipped_catalogue
from game.engine.traits import Trait
from game.formats.files import RULEBOOK, read_text

_FILLER = frozenset({"a", "an", "the", "do", "does", "i", "is", "can", "how", "what", "to", "up", "of", "my"})


@dataclass(frozen=True)
class Run:
    words: str
    style: str = ""
    """`strong`, `em` or `code`."""
    link: str = ""
    """The id of another page."""


Line = tuple[Run, ...]


@dataclass(frozen=True)
class Paragraph:
    line: Line
    bullet: bool = False


@dataclass(frozen=True)
class Table:
    rows: tuple[tuple[Line, ...], ...]


@dataclass(frozen=True)
class Diagram:
    """Little boards side by side, a letter to a square."""

    rows: tuple[str, ...]


@dataclass(frozen=True)
class Ruling:
    blocks: "tuple[Block, ...]"


Block = Paragraph | Table | Diagram | Ruling


@dataclass
class Page:
    id: str
    title: str
    chapter: str
    keywords: str = ""
    """Other words that a player might search for."""
    blocks: list[Block] = field(default_factory=list)
    icon: str = ""
    written: bool = True
    """False for one that is made from a trait alone."""

    @cached_property
    def lines(self) -> list[Line]:
        return [line for block in self.blocks for line in _lines(block)]

    @property
    def summary(self) -> str:
        return plain(self.lines[0]) if self.lines else ""


def plain(line: Line) -> str:
    return "".join(run.words for run in line)


def pages(traits: Iterable[Trait] = ()) -> dict[str, Page]:
    """Every page by its rule id, in the book's order. The game's traits and `traits` have one each."""
    return _with_traits(tuple((shipped_catalogue().traits | {trait.id: trait for trait in traits}).values()))


@lru_cache(maxsize=4)
def _with_traits(traits: tuple[Trait, ...]) -> dict[str, Page]:
    book = dict(_written_pages())
    for trait in sorted(traits, key=lambda trait: (not trait.is_condition, trait.name)):
        blocks: list[Block] = [Paragraph((Run(trait.text),))] if trait.text else []
        blocks += [Paragraph((Run(clause),), bullet=True) for clause in describe(trait)]
        blocks += [
            Paragraph((Run("See "), Run(it.name, link=it.id), Run("."))) for it in dict.fromkeys(trait.gives)
        ]
        if written := book.get(trait.id):
            book[trait.id] = replace(written, blocks=written.blocks + blocks, icon=trait.icon)
        else:
            chapter = "Conditions" if trait.is_condition else "Traits"
            book[trait.id] = Page(trait.id, trait.name, chapter, "", blocks, trait.icon, written=False)
    chapters = list(dict.fromkeys(page.chapter for page in book.values()))
    return dict(sorted(book.items(), key=lambda item: chapters.index(item[1].chapter)))


@cache
def _written_pages() -> dict[str, Page]:
    book: list[Page] = []
    chapter = ""
    for node in Node(MarkdownIt().enable("table").parse(read_text(RULEBOOK))).children:
        if node.type == "heading" and node.tag == "h2":
            chapter = node.children[0].content
        elif node.type == "heading" and node.tag == "h3":
            title, _, anchor = node.children[0].content.partition(" <a id=")
            book.append(Page(anchor.split('"')[1], title, chapter))
        elif node.type == "html_block":
            book[-1].keywords = node.content.strip("<!-> \n")
        elif book:
            book[-1].blocks += _blocks(node)
    return {page.id: page for page in book}


def stems(query: str) -> list[str]:
    """The words that matter, cut short so that "flanked" finds "flanking"."""
    words = re.findall(r"[\w&]+", query.casefold().replace("defense", "defence").replace("armor", "armour"))
    kept = [word for word in words if word not in _FILLER] or words
    return [re.sub(r"(?<=\w{4})(ally|ing|ed|es|s|e)$", "", word) for word in kept]


def search(query: str, traits: Iterable[Trait] = ()) -> list[Page]:
    """The pages that hold the most words of the query, the best first."""
    wanted = [re.compile(rf"\b{re.escape(stem)}", re.IGNORECASE) for stem in stems(query)]

    def score(page: Page) -> tuple[int, int]:
        body = " ".join(map(plain, page.lines))
        points = [
            (20 if word.search(f"{page.title} {page.id}") else 0)
            + (10 if word.search(page.keywords) else 0)
            + min(5, len(word.findall(body)))
            for word in wanted
        ]
        return sum(map(bool, points)), sum(points)

    book = pages(traits)
    scores = {id: score(page) for id, page in book.items()}
    most = max(1, *(found for found, _ in scores.values()))
    return [book[id] for id in sorted(scores, key=lambda id: -scores[id][1]) if scores[id][0] == most]


def _blocks(node: Node) -> Iterator[Block]:
    match node.type:
        case "blockquote":
            yield Ruling(tuple(block for child in node.children for block in _blocks(child)))
        case "bullet_list":
            yield from (Paragraph(_line(item), bullet=True) for item in node.children)
        case "table":
            yield Table(tuple(tuple(map(_line, row.children)) for row in node.walk() if row.type == "tr"))
        case "fence":
            yield Diagram(tuple(node.content.splitlines()))
        case _:
            yield Paragraph(_line(node))


def _line(node: Node) -> Line:
    runs = [run for run in _runs(node, Run("")) if run.words]
    # The book marks a ruling with its frame, so the word that marks it in the manual goes.
    if runs and runs[0].words == "Ruling.":
        runs[:2] = [replace(runs[1], words=runs[1].words.lstrip())]
    return tuple(runs)


def _runs(node: Node, look: Run) -> Iterator[Run]:
    if node.type in ("text", "softbreak"):
        yield replace(look, words=node.content if node.type == "text" else " ")
    elif node.type == "code_inline":
        yield replace(look, words=node.content, style="code")
    elif node.type == "link":
        look = replace(look, link=str(node.attrs["href"]).removeprefix("#"))
    elif node.type in ("strong", "em"):
        look = replace(look, style=node.type)
    for child in node.children:
        yield from _runs(child, look)


def _lines(block: Block) -> Iterator[Line]:
    match block:
        case Paragraph(line):
            yield line
        case Table(rows):
            yield from (cell for row in rows for cell in row)
        case Ruling(blocks):
            yield from (line for inner in blocks for line in _lines(inner))
