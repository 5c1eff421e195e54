"""The rulebook's screen: contents or search results on the left, a page on the right."""

from functools import partial
from itertools import groupby

from game.content import load_catalogue
from game.content.rulebook import Page, pages, search, stems
from game.engine.traits import Trait
from game.formats.files import FileError
from game.ui.art import theme
from game.ui.screens.rulebook.page import PageLayout
from game.ui.shell.rule_link import traits_on_show
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import (
    Anchor,
    Button,
    Clickable,
    Column,
    Divider,
    Icon,
    Label,
    Panel,
    Row,
    Scroll,
    Text,
    TextField,
    Widget,
    caption,
    heading,
)

_FIRST_PAGE = "basics"
_SHOWN_BY = {"triggers": "prepare", "prepared-action": "prepare", "interruptions": "prepare"} | dict.fromkeys(
    ("basics", "differences", "switches", "objective"), ""
)
"""The pages with no drills of their own, and the rule whose drills serve instead."""
_ROW, _CAPTION = 29, 32


def _players_traits() -> list[Trait]:
    try:
        return list(load_catalogue().traits.values())
    except FileError:
        # Whatever needs the faulty file reports it. The rules should open regardless.
        return []


class RulebookScreen(Screen):
    overlay = True

    def __init__(self, app: Host) -> None:
        super().__init__(app)
        self._traits = _players_traits() + traits_on_show(app)
        self._book = pages(self._traits)
        self.page = self._book[_FIRST_PAGE]
        self._query = ""
        self._found: list[Page] = []
        self._trail: list[Page] = []
        self._jumps = 0

    def show_rule(self, rule_id: str) -> None:
        """An old record may cite a rule that is gone: it is searched for."""
        if rule_id in self._book:
            self.turn_to(rule_id)
        elif rule_id:
            self.look_for(rule_id)

    def turn_to(self, rule_id: str) -> None:
        # A page that was replaced before it was ever drawn is not one to go back to.
        if self.tree.scene.spots and rule_id != self.page.id:
            self._trail.append(self.page)
        self.page = self._book[rule_id]
        self.invalidate()

    def look_for(self, query: str) -> None:
        self._query, self._found = query, search(query, self._traits)
        if self._found:
            self.page = self._found[0]
        self.invalidate()

    def build(self) -> Widget:
        field = TextField(
            self._query, self.look_for, placeholder="Search", icon="ui/search", autofocus=True, key="search"
        )
        index = Column([field, self._results() if self._query.strip() else self._contents()], width=290)
        body = Row([index, Divider(width=1), self._reading()], gap=20, align="fill", grow=1)
        close = Button("Close", self.app.pop, hotkey="esc")
        content = Column([heading("Rulebook", close, icon="ui/rules"), body], gap=14)
        width, height = self.room
        return Anchor(Panel(content, padding=(24, 18), width=min(1220, width - 48), height=height - 64))

    def _contents(self) -> Widget:
        rows: list[Widget] = []
        above = 0.0
        for chapter, members in groupby(self._book.values(), lambda page: page.chapter):
            rows.append(Column([caption(chapter, colour=theme.GOLD)], height=_CAPTION, justify="centre"))
            for page in members:
                if page.id == self.page.id:
                    above = sum(row.height or 0 for row in rows)
                rows.append(self._entry(page))
        return Scroll(Column(rows, gap=0), key=f"contents {self._jumps}", start=above - self.room[1] / 3)

    def _results(self) -> Widget:
        if not self._found:
            return Text("No rule mentions that. Try fewer letters, or another word.", 15, theme.SECONDARY)
        return Scroll(Column(list(map(self._entry, self._found)), gap=0), key=f"found {self._query}")

    def _entry(self, page: Page) -> Widget:
        chosen = page.id == self.page.id
        label = Label(page.title, 15, face="bold" if chosen else "sans")
        go = partial(self.turn_to, page.id)
        row = Row([Icon(page.icon, 17, theme.GOLD) if page.icon else None, label], gap=7)
        return Clickable(row, go, plate=None, selected=chosen, padding=(10, 0), height=_ROW)

    def _reading(self) -> Widget:
        page = self.page
        titles = [Label(page.chapter, 12, theme.GOLD, "caps"), Label(page.title, 30, face="title")]
        back = Button("Back", self._back, icon="ui/left") if self._trail else None
        text = self.memo(
            "page",
            (page.id, self._query),
            lambda: PageLayout(self._book, self._follow, stems(self._query)).page(page),
        )
        drilled = _SHOWN_BY.get(page.id, page.id) if page.written else "trait"
        show = Button("Show me", partial(self.app.routes.open_drills, drilled), icon="ui/lab", selected=True)
        show.tip = "Watch this rule at work in the lab."
        icon = Icon(page.icon, 44, theme.GOLD) if page.icon else None
        top = Row([icon, Column(titles, gap=0, grow=1), back, show if drilled else None])
        return Column([top, Scroll(text, key=f"page {page.id}")], gap=12, grow=1)

    def _follow(self, rule_id: str) -> None:
        self.turn_to(rule_id)
        self._jumps += 1

    def _back(self) -> None:
        self.page = self._trail.pop()
        self._jumps += 1
