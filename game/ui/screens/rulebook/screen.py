"""The rulebook's screen: contents or search results on the left, a page on the right."""

from contextlib import suppress

from game.content import Catalogue, load_catalogue, shipped_catalogue
from game.content.rulebook import open_book, search, stems
from game.content.rulebook.page import CREATURES, RULES, Page, page_id
from game.formats.files import FileError
from game.lab.library import library
from game.ui.art import theme
from game.ui.screens.rulebook.contents import Contents, entry, picture
from game.ui.screens.rulebook.page import PageLayout
from game.ui.shell.screen import Host, OnShow, Screen
from game.ui.widgets import (
    Anchor,
    Button,
    Column,
    Divider,
    Label,
    Panel,
    Row,
    Scroll,
    Text,
    TextField,
    Widget,
    heading,
)

_FIRST_PAGE = "basics"
_MOST_FOUND = 60


def _catalogue(shown: OnShow) -> Catalogue:
    for folder in dict.fromkeys((shown.file and shown.file.parent, None)):
        # Whatever needs a faulty file reports it. The rules should open regardless.
        with suppress(FileError):
            return load_catalogue(folder)
    return shipped_catalogue()


class RulebookScreen(Screen):
    overlay = True

    def __init__(self, app: Host) -> None:
        super().__init__(app)
        beneath = (screen.on_show for screen in reversed(app.screens))
        self._shown = next(filter(any, beneath), OnShow())
        self._read(_FIRST_PAGE)

    def on_content_changed(self) -> None:
        self._read(self.page.id)

    def _read(self, first: str) -> None:
        self._catalogue = _catalogue(self._shown)
        book = open_book(self._catalogue, self._shown.states)
        self._book, self._contents = book.pages, Contents(book, self.turn_to)
        self._query = ""
        self._found: list[Page] = []
        self._trail: list[Page] = []
        self._open(self._book.get(first, self._book[_FIRST_PAGE]))

    def show_rule(self, rule_id: str) -> None:
        """An old record may cite a rule that is gone: it is searched for."""
        if rule_id in self._book:
            self._follow(rule_id)
        elif rule_id:
            self.look_for(rule_id)

    def turn_to(self, page_id: str) -> None:
        # A page that was replaced before it was ever drawn is not one to go back to.
        if self.tree.scene.spots and page_id != self.page.id:
            self._trail.append(self.page)
        self.page: Page = self._book[page_id]
        self.invalidate()

    def look_for(self, query: str) -> None:
        self._query, self._found = query, search(query, self._book.values())
        if self._found:
            self.page = self._found[0]
        elif not query.strip():
            self._contents.reveal(self.page)
        self.invalidate()

    def build(self) -> Widget:
        width, height = self.room
        field = TextField(
            self._query, self.look_for, placeholder="Search", icon="ui/search", autofocus=True, key="search"
        )
        listing = self._results() if self._query.strip() else self._contents.chapters(self.page, height)
        index = Column([field, self._contents.tabs(self.page, self._open_part), listing], width=320)
        body = Row([index, Divider(width=1), self._reading()], gap=20, align="fill", grow=1)
        close = Button("Close", self.app.pop, hotkey="esc")
        content = Column([heading("Rulebook", close, icon="ui/rules"), body], gap=14)
        return Anchor(Panel(content, padding=(24, 18), width=min(1250, width - 48), height=height - 64))

    def _results(self) -> Widget:
        if not self._found:
            return Text("No page mentions that. Try fewer letters, or another word.", 15, theme.SECONDARY)
        rows = [entry(page, self.page, self.turn_to, page.kind) for page in self._found[:_MOST_FOUND]]
        if more := self._found[_MOST_FOUND:]:
            rows.append(Text(f"And {len(more)} more. Type more of what you seek.", 14, theme.SECONDARY))
        return Scroll(Column(rows, gap=0), key=f"found {self._query}")

    def _reading(self) -> Widget:
        page = self.page
        place = page.chapter if page.part == RULES else f"{page.part} · {page.chapter}"
        titles = [Label(place, 12, theme.GOLD, "caps"), Label(page.title, 30, face="title")]
        titles += [Label(page.subtitle, 16, theme.SECONDARY)] if page.subtitle else []
        back = Button("Back", lambda: self._open(self._trail.pop()), icon="ui/left") if self._trail else None
        text = self.memo(
            "page",
            (page, self._query),
            lambda: PageLayout(self._book, self._follow, stems(self._query)).page(page),
        )
        show = Button("Show me", self._show_drills, icon="ui/lab", selected=True)
        show.tip = "Watch this rule at work in the lab."
        figure = picture(page, 120 if page.part == CREATURES else 44)
        top = Row(
            [figure, Column(titles, gap=0, grow=1), back, show if page.drills else None, *self._editing()]
        )
        return Column([top, Scroll(text, key=f"page {page.id}")], gap=12, grow=1)

    def _editing(self) -> list[Widget]:
        kind = self.page.id.removeprefix(page_id("creature", ""))
        if self.page.part != CREATURES or kind not in self._catalogue.entries:
            return []

        def edit(kind: str | None) -> None:
            self.app.routes.open_sheet_editor(
                self._catalogue, kind, lambda saved: self.show_rule(page_id("creature", saved))
            )

        buttons = [
            Button("Edit sheet", lambda: edit(kind), icon="ui/edit", px=13, align="start"),
            Button("New creature", lambda: edit(None), icon="ui/plus", px=13, align="start"),
        ]
        return [Column(buttons, gap=6, width=140)]

    def _show_drills(self) -> None:
        drills, (*better, last) = [it for it in library() if it.rule], self.page.drills
        shown = (rule for rule in better if any(drill.matches(rule) for drill in drills))
        self.app.routes.open_drills(next(shown, last))

    def _open(self, page: Page) -> None:
        self.page = page
        self._contents.reveal(page)

    def _follow(self, page_id: str) -> None:
        self.turn_to(page_id)
        self._contents.reveal(self.page)

    def _open_part(self, page_id: str) -> None:
        self._query = ""
        self._follow(page_id)
