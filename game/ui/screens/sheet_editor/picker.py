"""A searchable list of what one key may hold. It takes the form's place, so the sheet stays in view."""

from functools import partial

from game.content import Catalogue
from game.ui.art import theme
from game.ui.screens.sheet_editor.fields import Fields
from game.ui.screens.sheet_editor.offers import REPEATING, SINGLE, Offer, held, offers, put_in, taken_out
from game.ui.widgets import (
    Button,
    Clickable,
    Column,
    GridLayout,
    Label,
    Row,
    Scroll,
    Text,
    TextField,
    Widget,
    heading,
)
from game.ui.widgets.scene import Callback
from game.ui.words.phrasing import times

_TITLES = {
    "like": "Start from",
    "figure": "A figure, or drop a picture on the window",
    "hands": "In its hands",
    "pack": "In its pack",
    "trained": "Trained with",
    "caster.spells": "Spells",
}
_LONGEST_ABOUT = 120


class Picker:
    def __init__(self, catalogue: Catalogue, key: str, on_close: Callback, find_picture: Callback) -> None:
        self._find_picture = find_picture
        self.key, self._offers, self._close, self._query = key, offers(catalogue, key), on_close, ""

    @property
    def _found(self) -> list[Offer]:
        """Those that are named so come before those that only mention it."""
        words, query = self._query.casefold().split(), self._query.strip().casefold()
        found = [
            it for it in self._offers if all(w in f"{it.name} {it.id} {it.about}".casefold() for w in words)
        ]
        return sorted(found, key=lambda it: (it.name.casefold() != query, query not in it.name.casefold()))

    def widget(self, form: Fields) -> Widget:
        found, chosen = self._found, held(form.draft, self.key)

        def take_first() -> None:
            if self._query.strip() and found:
                self._pick(form, found[0].id)
                self._query = ""

        search = TextField(
            self._query,
            partial(setattr, self, "_query"),
            placeholder="Search",
            icon="ui/search",
            on_submit=take_first,
            autofocus=True,
            key="search",
        )
        tiles = [self._tile(form, it, chosen.count(it.id)) for it in found]
        listing = GridLayout(tiles, columns=5 if self.key == "figure" else 2, gap=6)
        own = Button("A picture of your own…", self._find_picture, icon="ui/open", px=13)
        buttons = [own if self.key == "figure" else None, Button("Done", self._close, hotkey="esc", px=13)]
        rows = [
            heading(_TITLES.get(self.key, self.key.title()), Row(buttons)),
            search,
            form.mistake(self.key.partition(".")[0]),
            Scroll(listing, key=f"found {self._query}")
            if found
            else Text("Nothing matches that. Try fewer letters.", 15, theme.SECONDARY),
        ]
        return Column(rows, gap=10)

    def _tile(self, form: Fields, it: Offer, count: int) -> Widget:
        content: Widget
        name = Label(times(it.name, max(1, count)), 15, face="bold")
        if self.key == "figure":
            content = Column([it.picture(84), name], gap=0, align="centre")
        else:
            # A tip of its own would hide the tile's.
            about = Label(it.about[:_LONGEST_ABOUT], 13, theme.SECONDARY, tip=it.tip)
            content = Row(
                [it.picture(52 if self.key == "like" else 38), Column([name, about], gap=0, grow=1)]
            )
        pick = partial(self._pick, form, it.id)
        return Clickable(content, pick, selected=bool(count), padding=(8, 4), key=f"pick {it.id}", tip=it.tip)

    def _pick(self, form: Fields, id: str) -> None:
        toggles = self.key not in SINGLE + REPEATING and id in held(form.draft, self.key)
        form.on_change((taken_out if toggles else put_in)(form.draft, self.key, id), "")
        if self.key in SINGLE:
            self._close()
