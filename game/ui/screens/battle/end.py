"""The end of a battle: who won, how it went, and another go."""

import secrets
from functools import partial

from game.campaign import saves
from game.content.descriptions import in_words
from game.engine.creature import Creature, Team
from game.engine.rulings import RemoveCreature
from game.match import series
from game.match.battle_stats import Luck, battle_stats_of
from game.match.match import Match
from game.ui.art import sound, theme
from game.ui.hud import Portrait
from game.ui.hud.log_file import save_log
from game.ui.screens.battle.hp_chart import hp_chart
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import (
    Anchor,
    Box,
    Button,
    Column,
    Divider,
    GridLayout,
    Icon,
    Label,
    Panel,
    PictureBox,
    Row,
    Scroll,
    Spacer,
    Span,
    Text,
    TextPart,
    Widget,
    caption,
    plates,
    strong,
)
from game.ui.words import objectives, phrasing
from game.ui.words.ruling_lines import MARK

_COLUMNS = (
    ("Dealt", "Damage dealt to enemies"),
    ("Taken", "Damage taken"),
    ("Healed", "Hit points restored"),
    ("Hits", "Attack rolls that hit, out of those made"),
    ("Opp.", "Attacks of opportunity made"),
    ("Felled", "Enemies brought down"),
)
_LUCK_LABELS = (
    (0.1, "Cursed dice"),
    (0.3, "Unlucky"),
    (0.7, "Even luck"),
    (0.9, "Lucky"),
    (2, "Charmed dice"),
)


class EndScreen(Screen):
    overlay = True

    def __init__(self, app: Host, match: Match) -> None:
        super().__init__(app)
        assert match.state.outcome
        self._match, self._outcome, self._stats = (
            match,
            match.state.outcome,
            battle_stats_of(match.setup, match.log),
        )
        self._lost = bool(match.human_teams) and self._outcome.winner not in match.human_teams
        self._removed = {it.command.who for it in match.inputs if isinstance(it.command, RemoveCreature)}
        progress = saves.progress_of(match)
        self._run = progress.run if progress else None
        sound.play("defeat" if self._lost else "victory")

    def build(self) -> Widget:
        match = self._match
        why = objectives.ending(self._outcome)
        if beaten := self._surrendered:
            why = f"{beaten.title()} is beaten, and gives up."
        when = f"{match.title or 'Battle'}, round {match.state.round}. {why}"
        when += f" Played {MARK.lower()}." if match.game_master else ""
        defeat = self._lost and self._outcome.winner and len(match.human_teams) == 1
        colour = theme.ENEMY if defeat else theme.GOLD
        head = [Label(self._headline(), 44, colour, "title"), Label(when, 16, theme.SECONDARY), self._score()]
        teams = GridLayout([self._team(team) for team in match.state.teams], columns=2, gap=14)
        story = Scroll(Column([teams, self._hp_chart()], gap=14))
        content = Column(
            [Column(head, gap=2, align="centre"), story, Divider(), Row(self._buttons())], gap=12
        )
        return Anchor(Panel(content, padding=(26, 14, 26, 18), width=1060), margin=14)

    @property
    def _surrendered(self) -> Team | None:
        """The computer's team, if it was that which conceded."""
        match = self._match
        by = match.inputs[-1].by if self._outcome.how == "concession" and match.inputs else ""
        return match.state.creatures[by].team if by and match.ai_of(by) else None

    def _player(self, team: Team) -> str:
        side = self._match.sides[team]
        return in_words(side.humans) or f"{side.ai.title()} AI"

    def _headline(self) -> str:
        winner, match = self._outcome.winner, self._match
        if winner is None:
            return "A draw"
        if len(match.human_teams) == 1:
            return "Defeat" if self._lost else "Victory"
        return f"{self._in_short(winner)} {'win' if len(match.sides[winner].humans) == 2 else 'wins'}"

    def _in_short(self, team: Team) -> str:
        """One or two people by name, and any other side by its colour."""
        humans = self._match.sides[team].humans
        return in_words(humans) if len(humans) in (1, 2) else team.title()

    def _score(self) -> Widget | None:
        if self._match.journey:
            return self._for_the_run()
        parts: list[TextPart] = []
        for team, wins in series.score(self._match).items():
            who = self._in_short(team) + ("" if self._match.sides[team].humans else " (AI)")
            parts += ["   ·   ", f"{who}: ", strong(wins, theme.team_colour(team))]
        return Text(parts[1:], 19, key="score")

    def _for_the_run(self) -> Widget | None:
        if not (place := self._run and self._run.place):
            return None
        if self._lost:
            return Label("The run ends here.", 19, theme.ENEMY, "bold")
        spoils = [item.name for it in place.rewards for item in it.loot]
        spoils += [phrasing.supplies(it.supplies) for it in place.rewards if it.supplies]
        words = "The run is won." if place.kind == "boss" else f"Spoils: {', '.join(spoils)}"
        return Text(words, 19, theme.GOLD, "bold") if spoils or place.kind == "boss" else None

    def _team(self, team: Team) -> Widget:
        colour, members = theme.team_colour(team), self._match.state.creatures.values()
        crown = Icon("ui/victory", 20, theme.GOLD) if team == self._outcome.winner else None
        title = Label(f"{team.title()}: {self._player(team)}", 17, colour, "title", grow=1)
        heads = [Label(h, 12, theme.SECONDARY, "bold", align="end", width=42, tip=tip) for h, tip in _COLUMNS]
        rows = [self._creature_row(creature) for creature in members if creature.team == team]
        lines = [
            Row([crown, title, *heads], gap=4),
            Divider(),
            *rows,
            Spacer(),
            Divider(),
            _luck(self._stats.luck[team]),
        ]
        return Box(Column(lines, gap=4), plates.INSET, padding=(14, 10))

    def _creature_row(self, creature: Creature) -> Widget:
        creatures = self._stats.creatures[creature.id]
        hits = f"{creatures.hits}/{creatures.attacks}" if creatures.attacks else 0
        figures = (
            creatures.dealt,
            creatures.taken,
            creatures.healed,
            hits,
            creatures.opportunities,
            creatures.felled,
        )
        cells = [
            Label(str(n or "–"), 15, theme.TEXT if n else theme.FAINT, align="end", width=42) for n in figures
        ]
        fate = "" if creature.conscious else "down" if creature.alive else creature.conditions[0]
        fate = "removed" if creature.id in self._removed else fate
        fate = fate or ("gave up" if creature.team == self._surrendered else "")
        owner = self._match.human_of(creature.id) if self._match.sides[creature.team].humans[1:] else ""
        remark = ", ".join(filter(None, (fate, owner)))
        name = Row([Label(creature.name, 15, face="bold"), Label(remark, 13, theme.SECONDARY)], gap=6, grow=1)
        return Row([Portrait(creature, width=28, height=26), Widget(width=2), name, *cells], gap=4)

    def _hp_chart(self) -> Widget:
        hp_by_turn, creatures = self._stats.hp_by_turn, self._match.state.creatures
        lines = tuple((team, tuple(hp[team] for _, hp in hp_by_turn)) for team in self._match.state.teams)
        chart = PictureBox(partial(hp_chart, lines, tuple(round_ for round_, _ in hp_by_turn)), height=74)
        remark = None
        if blow := self._stats.heaviest:
            by, victim = phrasing.name(creatures[blow.by]), phrasing.name(creatures[blow.who])
            critical = ", a critical hit" if blow.critical else ""
            harm = f" dealt {blow.amount} damage to "
            remark = Text(["The heaviest blow: ", by, harm, victim, f"{critical}."])
        return Column([caption("Hit points standing, round by round"), chart, remark], gap=6)

    def _buttons(self) -> list[Widget]:
        app = self.app
        looks = [
            Button("See the field", app.pop, icon="ui/eye", hotkey="esc"),
            Button("Watch the replay", partial(app.routes.open_replay, self._match), icon="ui/play"),
            Button("Save log", partial(save_log, app, self._match), icon="ui/log"),
            Spacer(),
        ]
        if self._match.journey:
            return [
                *looks,
                Button(
                    "Continue", partial(app.routes.after_battle, self._match), kind="primary", hotkey="enter"
                ),
            ]
        return [
            *looks,
            Button("Back to building", app.routes.build_encounter, icon="ui/edit")
            if app.routes.is_being_built(self._match)
            else Button("Title screen", app.routes.open_title, icon="ui/home"),
            Button(
                "Swap sides",
                partial(self._again, True),
                icon="commands/ready",
                hotkey="s",
                disabled=series.why_no_swap(self._match),
            ),
            Button("Rematch", partial(self._again, False), kind="primary", hotkey="enter"),
        ]

    def _again(self, swap: bool) -> None:
        self.app.routes.open_battle(series.rematch(self._match, secrets.randbits(32), swap=swap))


def _luck(luck: Luck) -> Widget:
    if not luck.chances:
        return Text("No roll was left to chance.", 14, theme.SECONDARY)
    fortune = next(words for below, words in _LUCK_LABELS if luck.percentile < below)
    rolls = phrasing.counted(len(luck.chances), "roll")
    sums = f"{luck.successes} of {rolls} succeeded, where the odds gave {luck.expected:.1f}."
    tip = (
        f"With the same rolls to make, {phrasing.percent(luck.percentile)} of battles would have gone worse."
    )
    return Text([strong(f"{fortune}. ", theme.GOLD), Span(sums, theme.SECONDARY)], 14, tip=tip)
