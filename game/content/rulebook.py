"""The rulebook, read from the same Markdown that the manual shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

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

    @cached_property
    def lines(self) -> list[Line]:
        return [line for block in self.blocks for line in _lines(block)]

    @property
    def summary(self) -> str:
        return plain(self.lines[0])


def plain(line: Line) -> str:
    return "".join(run.words for run in line)


@cache
def pages() -> dict[str, Page]:
    """Every page by its rule id, in the book's order."""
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


def search(query: str) -> list[Page]:
    """The pages that hold the most words of the query, the best first."""
    wanted = [re.compile(rf"\b{re.escape(stem)}", re.IGNORECASE) for stem in stems(query)]

    def score(page: Page) -> tuple[int, int]:
        body = " ".join(map(plain, page.lines))
        points = [
            20 * bool(word.search(f"{page.title} {page.id}"))
            + 10 * bool(word.search(page.keywords))
            + min(5, len(word.findall(body)))
            for word in wanted
        ]
        return sum(map(bool, points)), sum(points)

    scores = {id: score(page) for id, page in pages().items()}
    most = max(1, *(found for found, _ in scores.values()))
    return [pages()[id] for id in sorted(scores, key=lambda id: -scores[id][1]) if scores[id][0] == most]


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
