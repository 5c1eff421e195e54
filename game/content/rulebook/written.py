"""The written rules, read from the same Markdown that the manual shows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from game.content.rulebook.page import Block, Diagram, Line, Page, Paragraph, Ruling, Run, Table
from game.formats.files import RULEBOOK, read_text

_UNDRILLED = ("basics", "differences", "switches", "objective", "game-master")
_DRILLED_AS = dict.fromkeys(("triggers", "prepared-action", "interruptions"), "prepare") | {
    "rider": "trait",
    "wind-up": "power",
    "thrown": "ranged",
    "resistance": "trait",
}
"""The rule whose drills serve for a page that has none of its own."""


@cache
def written_pages() -> dict[str, Page]:
    book: list[Page] = []
    chapter = ""
    for node in Node(MarkdownIt().enable("table").parse(read_text(RULEBOOK))).children:
        if node.type == "heading" and node.tag == "h2":
            chapter = node.children[0].content
        elif node.type == "heading" and node.tag == "h3":
            title, _, anchor = node.children[0].content.partition(" <a id=")
            id = anchor.split('"')[1]
            drills = () if id in _UNDRILLED else (id, _DRILLED_AS.get(id, id))
            book.append(Page(id, title, chapter, drills=drills))
        elif node.type == "html_block":
            book[-1].keywords = node.content.strip("<!-> \n")
        elif book:
            book[-1].blocks += _blocks(node)
    return {page.id: page for page in book}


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
