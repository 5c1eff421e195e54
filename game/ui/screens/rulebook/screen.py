"""The rulebook's screen: contents or search results on the left, a page on the right."""

from functools import partial
from itertools import groupby

from game.content.rulebook import Page, pages, search, stems
from game.ui.art import theme
from game.ui.screens.rulebook.page import PageLayout
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import (
    Anchor,
    Button,
    Clickable,
    Column,
    Divider,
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


class RulebookScreen(Screen):
    overlay = True

    def __init__(self, app: Host) -> None:
        super().__init__(app)
        self.page = pages()[_FIRST_PAGE]
        self._query = ""
        self._found: list[Page] = []
        self._trail: list[Page] = []
        self._jumps = 0

    def show_rule(self, rule_id: str) -> None:
        """An old record may cite a rule that is gone: it is searched for."""
        if rule_id in pages():
            self.turn_to(rule_id)
        elif rule_id:
            self.look_for(rule_id)

    def turn_to(self, rule_id: str) -> None:
        # A page that was replaced before it was ever drawn is not one to go back to.
        if self.tree.scene.spots and rule_id != self.page.id:
            self._trail.append(self.page)
        self.page = pages()[rule_id]
        self.invalidate()

    def look_for(self, query: str) -> None:
        self._query, self._found = query, search(query)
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
        for chapter, members in groupby(pages().values(), lambda page: page.chapter):
            rows.append(Column([caption(chapter, colour=theme.GOLD)], height=_CAPTION, justify="centre"))
            for page in members:
                if page is self.page:
                    above = sum(row.height or 0 for row in rows)
                rows.append(self._entry(page))
        return Scroll(Column(rows, gap=0), key=f"contents {self._jumps}", start=above - self.room[1] / 3)

    def _results(self) -> Widget:
        if not self._found:
            return Text("No rule mentions that. Try fewer letters, or another word.", 15, theme.SECONDARY)
        return Scroll(Column(list(map(self._entry, self._found)), gap=0), key=f"found {self._query}")

    def _entry(self, page: Page) -> Widget:
        chosen = page is self.page
        label = Label(page.title, 15, face="bold" if chosen else "sans")
        go = partial(self.turn_to, page.id)
        return Clickable(label, go, plate=None, selected=chosen, padding=(10, 0), height=_ROW)

    def _reading(self) -> Widget:
        page = self.page
        titles = [Label(page.chapter, 12, theme.GOLD, "caps"), Label(page.title, 30, face="title")]
        back = Button("Back", self._back, icon="ui/left") if self._trail else None
        text = self.memo(
            "page", (page.id, self._query), lambda: PageLayout(self._follow, stems(self._query)).page(page)
        )
        drilled = _SHOWN_BY.get(page.id, page.id) if page.written else "trait"
        show = Button("Show me", partial(self.app.routes.open_drills, drilled), icon="ui/lab", selected=True)
        show.tip = "Watch this rule at work in the lab."
        top = Row([Column(titles, gap=0, grow=1), back, show if drilled else None])
        return Column([top, Scroll(text, key=f"page {page.id}")], gap=12, grow=1)

    def _follow(self, rule_id: str) -> None:
        self.turn_to(rule_id)
        self._jumps += 1

    def _back(self) -> None:
        self.page = self._trail.pop()
        self._jumps += 1
