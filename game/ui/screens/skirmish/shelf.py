"""The catalogue's creatures on offer, one band at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from textwrap import shorten

from game.content import Catalogue
from game.engine.creature import Team
from game.ui.art import figures, theme
from game.ui.hud.sheet import sheet_alone
from game.ui.widgets import (
    Button,
    Clickable,
    Column,
    GridLayout,
    Label,
    PictureBox,
    Row,
    Scroll,
    Text,
    Widget,
    Wrap,
)

_LONGEST_IDEA = 90


def figure(catalogue: Catalogue, kind: str, team: Team, side: float) -> tuple[Widget, Callable[[], Widget]]:
    """A miniature, and its sheet for a tooltip."""
    creature = catalogue.creature(kind, kind, team, (0, 0))
    picture = PictureBox(
        lambda size: figures.miniature(figures.doll_of(creature), size[1]), width=side, height=side
    )
    return picture, partial(sheet_alone, creature)


class Shelf:
    """It opens at the band that most of `army` is from."""

    def __init__(self, catalogue: Catalogue, army: Sequence[str] = ()) -> None:
        self._catalogue, bands = catalogue, catalogue.bands
        self._band = max(bands, key=lambda band: sum(kind in bands[band] for kind in army))

    def widget(
        self,
        team: Team,
        why_not: Callable[[str], str | None],
        on_pick: Callable[[str], object],
        remark: Callable[[str], str] = lambda kind: "",
    ) -> Widget:
        """Each of the three is given a kind."""
        catalogue, prices, bands = self._catalogue, self._catalogue.points, self._catalogue.bands

        def offer(kind: str) -> Widget:
            (picture, tip), why = figure(catalogue, kind, team, 76), why_not(kind)
            sheet = catalogue.creatures[kind]
            title = [
                Label(sheet.name or kind, 16, theme.FAINT if why else theme.TEXT, "bold"),
                Label(remark(kind), 13, theme.FAINT if why else theme.SECONDARY, grow=1),
                Label(str(prices[kind]), 16, theme.FAINT if why else theme.GOLD, "bold"),
            ]
            idea = shorten(sheet.note or sheet.role, _LONGEST_IDEA, placeholder="…")
            words = Column(
                [Row(title), Text(idea, 14, theme.FAINT if why else theme.SECONDARY)], gap=1, grow=1
            )
            content, pick = Row([picture, words], gap=4, height=84), partial(on_pick, kind)
            return Clickable(content, pick, padding=(8, 4), key=f"add {kind}", tip=tip, disabled=why)

        tabs = [
            Button(
                band, partial(setattr, self, "_band", band), selected=band == self._band, key=f"band {band}"
            )
            for band in bands
        ]
        offers = [offer(kind) for kind in sorted(bands[self._band], key=prices.__getitem__)]
        # Its height is fixed, so that the tabs stay under the pointer from one band to the next.
        shelf = Scroll(GridLayout(offers, columns=3, gap=6), key=f"offers {self._band}", height=388)
        return Column([Wrap(tabs, gap=6), shelf])
