"""The ways from one screen to another, as screens see them. `game.ui.routes` provides them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

# Loading these would slow the launch.
if TYPE_CHECKING:
    from game.campaign.file import Campaign
    from game.campaign.progress import Journey, Progress
    from game.content import Catalogue
    from game.engine.creature import Team
    from game.engine.state import State
    from game.lab.opening import Opened
    from game.lessons import Lesson
    from game.match.match import Match, Side
    from game.scenario import Scenario
    from game.tiled import TiledMap


class Routes(Protocol):
    """Each opens its screen over the present one, unless it says otherwise."""

    def start(self) -> None:
        """The title screen. On the first launch, the offer of the tutorial lies over it."""

    def open_title(self) -> None:
        """Closes every other screen."""

    def open_settings(self) -> None: ...

    def open_rule(self, rule: str = "") -> None:
        """The rulebook, at that rule's page."""

    def open_file(self, path: Path) -> bool:
        """Play a map or a save, open a drill, lesson or campaign, or make a map of a picture."""

    def open_battle(self, match: Match) -> None:
        """Leaves only the title screen beneath it."""

    def play_map(self, map: str | Path) -> None:
        """A battle against the computer, with the map's own armies."""

    def play_solo(self, scenario: Scenario, *, game_master: bool = False) -> None:
        """The same, with the scenario's own rule switches."""

    def play_generated(self) -> None:
        """The same, on a map made from a fresh seed."""

    def open_replay(
        self, match: Match, *, at: int = 0, playing: bool = True, scenery: TiledMap | None = None
    ) -> None:
        """`scenery` is for a map that may not be on disk."""

    def open_saves(self, match: Match | None = None) -> None:
        """It offers to save `match`."""

    def open_skirmish(self, *, hot_seat: bool, map: Path | None = None) -> None:
        """As it was last left, or on a `map` with that map's own armies."""

    def open_deployment(
        self,
        scenario: Scenario,
        sides: Mapping[Team, Side],
        on_done: Callable[[State, dict[str, str]], object],
        owners: Mapping[str, str] | None = None,
    ) -> None:
        """`owners` says who starts with which creature of a shared side. The rest are dealt out."""

    def open_simulation(self, scenario: Scenario, levels: Mapping[Team, str] | None = None) -> None:
        """Bots play it many times. A team with no level, as when people would play it, gets the veteran."""

    def open_lab(self, opened: Opened | None = None) -> None: ...

    def reopen_lab(self) -> None:
        """As it was last left, so that Back loses nothing."""

    def build_encounter(self, map: Path | None = None) -> None:
        """The lab, on a map, the encounter last left or a new one. Only the title screen stays beneath it."""

    def is_being_built(self, match: Match) -> bool:
        """Whether the battle came from the lab, so that `build_encounter` is the way back."""

    def open_drills(self, rule: str) -> None:
        """A rule's drills, to choose one for the lab."""

    def open_sheet_editor(
        self, catalogue: Catalogue, kind: str | None, on_saved: Callable[[str], object]
    ) -> None:
        """None is a new creature. Once it is in `load_catalogue`, the editor closes and tells its kind."""

    def open_lessons(self, *, begin: bool = False) -> None:
        """The list of lessons. With `begin`, the first is opened over it."""

    def open_lesson(self, lesson: Lesson, on_leave: Callable[[bool], object]) -> None:
        """`on_leave` is told whether the lesson was finished or skipped, and must close it."""

    def open_campaigns(self) -> None: ...

    def open_campaign(self, campaign: Campaign | None = None) -> None:
        """The choice of its party, or a descent's front page. With none, The Descent."""

    def open_party(self, campaign: Campaign, again: Progress | None = None) -> None:
        """`again` is a run whose seed is to be played once more."""

    def resume_journey(self, journey: Journey) -> None:
        """Whichever screen it has reached. A journey's screens close every other."""

    def after_battle(self, match: Match) -> None:
        """Go on with the journey that a finished battle belongs to."""

    def open_story(self, journey: Journey, scenario: Scenario) -> None: ...

    def open_camp(self, journey: Journey) -> None: ...

    def open_route(self, journey: Journey) -> None: ...

    def open_stop(self, journey: Journey) -> None: ...

    def open_advance(self, journey: Journey) -> None: ...

    def open_ending(self, journey: Journey, *, past: bool = False) -> None:
        """A `past` one lies over the present screen."""
