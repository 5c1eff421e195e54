"""The campaigns that can be begun, and the journeys that can be taken up again."""

from functools import partial
from pathlib import Path
from typing import Any

from game.campaign import saves
from game.campaign.file import DESCENT, Campaign, load_campaign
from game.campaign.progress import Journey, fresh_hero
from game.formats.files import FileError
from game.match.saves import autosave_path
from game.scenario.stories import story_files
from game.ui.art import theme
from game.ui.hud import Portrait, menu_page
from game.ui.screens.campaign.navigator import JourneyNavigator
from game.ui.screens.campaign.parts import prose
from game.ui.shell.dialogs import Message
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import (
    Anchor,
    Box,
    Button,
    Column,
    Label,
    Panel,
    Row,
    Scroll,
    Text,
    Widget,
    heading,
    plates,
)
from game.ui.words.phrasing import counted, supplies


class CampaignListScreen(Screen):
    def __init__(self, app: Host) -> None:
        super().__init__(app)
        # The Descent has its own place on the title screen, and runs have theirs on a descent's page.
        self._campaigns = menu_page.load_each(
            [it for it in story_files("campaign") if it != DESCENT], load_campaign
        )
        saved = menu_page.load_each(saves.newest_first(), saves.load).items()
        self._journeys = {path: it for path, it in saved if isinstance(it, FileError) or not it.progress.run}
        first = next((it for it in self._campaigns.values() if isinstance(it, Campaign) and it.maps), None)
        self._backdrop = menu_page.Backdrop.of(first.maps[len(first.maps) // 2] if first else None)

    def build(self) -> Widget:
        rows = [
            menu_page.unreadable(f) if isinstance(f, FileError) else self._campaign(f)
            for f in self._campaigns.values()
        ]
        panels = [Panel(Scroll(Column(rows, gap=28)), padding=(30, 26), width=min(640, self.room[0] - 710))]
        if self._journeys:
            saved = Scroll(Column([self._journey(path) for path in self._journeys]))
            panels.append(Panel(Column([heading("Under way"), saved], gap=12), padding=(22, 20), width=630))
        top = menu_page.banner("Five-Foot Step", "Campaigns", Button("Back", self.app.pop, hotkey="esc"))
        return self._backdrop.behind(top, Anchor(Row(panels, gap=16, align="fill"), grow=1))

    def _emphasis(self, choice: Campaign | Journey) -> dict[str, Any]:
        """Enter goes on with the latest unfinished journey, or else begins the first campaign."""
        going = [it for it in self._journeys.values() if isinstance(it, Journey) and not it.finished]
        choices = [*going, *(it for it in self._campaigns.values() if isinstance(it, Campaign))]
        return {"kind": "primary", "hotkey": "enter"} if choices[:1] and choice is choices[0] else {}

    def _campaign(self, campaign: Campaign) -> Widget:
        battles = campaign.descent.by_depth if campaign.descent else campaign.chapters
        facts = f"{counted(len(battles), 'battle')}  ·  a party of {len(campaign.party)}"
        heroes = [menu_page.miniature(fresh_hero(campaign, kind), 130) for kind in campaign.party[:4]]
        begin = partial(self.app.routes.open_campaign, campaign)
        rows = [
            Column([Label(facts, 12, theme.GOLD, "caps"), Text(campaign.title, 36, face="title")], gap=0),
            prose(campaign.summary),
            Row(heroes, gap=0, justify="centre"),
            Button("Begin", begin, px=18, key=f"begin {campaign.title}", **self._emphasis(campaign)),
        ]
        return Column(rows, gap=14)

    def _journey(self, path: Path) -> Widget:
        journey = self._journeys[path]
        if isinstance(journey, FileError):
            return menu_page.unreadable(journey)
        progress = journey.progress
        place = f"Battle {progress.won + 1} of {max(progress.won + 1, len(journey.campaign.chapters))}"
        state = "under way" if progress.battle else supplies(progress.supplies)
        words = [
            Label(journey.title, 17, face="title"),
            Label("Finished" if journey.finished else f"{place}, {state}", 14, theme.SECONDARY),
        ]
        question = Message(
            self.app,
            "Delete this journey?",
            "It cannot be brought back.",
            ("Delete", partial(self._delete, path)),
        )
        row = [
            Row([Portrait(hero, width=40, height=46) for hero in progress.party[:4]], gap=3),
            Column(words, gap=0, grow=1),
            Button("Continue", JourneyNavigator(self.app, journey).resume, **self._emphasis(journey)),
            Button("Delete", partial(self.app.push, question), icon="ui/delete", kind="icon"),
        ]
        return Box(Row(row, gap=10), plates.INSET, padding=10)

    def _delete(self, path: Path) -> None:
        try:
            if isinstance(journey := self._journeys[path], Journey) and journey.progress.battle:
                autosave_path(journey.progress.battle).unlink(missing_ok=True)
            path.unlink(missing_ok=True)
            del self._journeys[path]
        except OSError as error:
            self.app.refuse(f"{path} cannot be deleted: {error.strerror}")
