"""A band as it is written: some monsters with one idea between them."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from msgspec import Meta

from game.content import Catalogue
from game.content.orders import read_orders
from game.engine.creature import Creature
from game.engine.sheet import SIZE_SPAN
from game.formats.schema import Id, SchemaError, at_key, usual_key
from game.generator.layout import Factor, Name, Paragraph, check_name
from game.generator.recipe import MAX_DEPTH, Rank, Theme

Aim = Literal["rout", "slay", "hold", "carry"]
Depth = Annotated[int, Meta(ge=1, le=MAX_DEPTH)]
Count = Annotated[int, Meta(ge=0, le=12)]

MAX_FOES = 16
LEADER = "leader"
"""Whom "guard leader" names."""
_NOT_STATS = "name", "size", "hp", "orders", "arrives", "band", "points"


@dataclass(frozen=True)
class Troop:
    kind: Id
    post: Literal["front", "back", "leader", "ambush", "late"] = "front"
    count: Count = 1
    """These come first, as far as the budget goes."""
    extra: Count = 0
    """As many more may be bought with what is left."""
    orders: Annotated[str, Meta(max_length=60)] = ""
    arrives: Annotated[int, Meta(ge=2, le=9)] | None = None
    stats: dict[str, Any] = field(default_factory=dict)
    """Changes to its stat block, as a map would make them."""
    points: Annotated[int, Meta(ge=1, le=999)] | None = None
    """What it costs, if not what its kind does."""

    def creature(self, catalogue: Catalogue) -> Creature:
        return catalogue.creature(self.kind, self.kind, "red", (0, 0), self.stats)

    def price(self, catalogue: Catalogue) -> int:
        return self.points or catalogue.price(self.kind)


@dataclass(frozen=True)
class Band:
    name: Annotated[str, Meta(max_length=40)]
    troops: tuple[Troop, ...]
    """The first of the first is its leader."""
    titles: tuple[Annotated[str, Meta(max_length=36)], ...] = ("The {place}",)
    briefing: Paragraph = ""
    leaders: tuple[Name, ...] = ()
    themes: tuple[Theme, ...] = ("forest", "mine", "crypt")
    from_depth: Depth = 1
    to_depth: Depth = MAX_DEPTH
    rank: Rank = "fight"
    aims: tuple[Aim, ...] = ("rout",)
    zone: Id = ""
    zone_spares: bool = True
    doors: Literal["closed", "open"] = "closed"
    home: Literal["camp", "lair", "tomb"] = "camp"
    factor: Factor = 100
    """How hard it fights for its points, in percent."""
    always: bool = False

    def span(self, catalogue: Catalogue) -> int:
        return max(SIZE_SPAN[catalogue.entry(troop.kind).size] for troop in self.troops)

    def check(self, catalogue: Catalogue) -> None:
        for key in "name", "troops", "titles", "themes", "aims":
            if not getattr(self, key):
                raise SchemaError("is empty; fill it in", (key,))
        if self.from_depth > self.to_depth:
            raise SchemaError(f"is deeper than to_depth, which is {self.to_depth}", ("from_depth",))
        if len(self.troops) > MAX_FOES or sum(it.count + it.extra for it in self.troops) > MAX_FOES:
            raise SchemaError(f"come to more than the limit of {MAX_FOES} creatures", ("troops",))
        if not self.troops[0].count or self.troops[0].post == "late":
            raise SchemaError("the first leads, so it needs a count and cannot be late", ("troops",))
        for number, troop in enumerate(self.troops, 1):
            with at_key("troops"), at_key(f"[{number}]"):
                self._check_troop(troop, catalogue)
        if self.zone:
            with at_key("zone"):
                catalogue.zone(self.zone)
        self._check_words()

    def _check_troop(self, troop: Troop, catalogue: Catalogue) -> None:
        with at_key("kind"):
            catalogue.entry(troop.kind)
        with at_key("stats"):
            for key, value in troop.stats.items():
                if usual_key(key) in _NOT_STATS:
                    raise SchemaError("cannot be changed here", (key,))
                if not isinstance(value, str | int):
                    raise SchemaError('must be a whole number, or text such as "mace, buckler"', (key,))
                if usual_key(key) == "figure":
                    with at_key(key):
                        catalogue.entry(str(value))
            troop.creature(catalogue)
        with at_key("orders"):
            orders = read_orders(troop.orders)
            if orders.square:
                raise SchemaError("cannot name a square, as the layout varies; write hold alone")
            if orders.ward and (orders.ward.casefold() != LEADER or not self.leaders):
                raise SchemaError(f"write guard alone, or 'guard {LEADER}' in a band that has 'leaders'")
        if troop.arrives and troop.post != "late":
            raise SchemaError('is only for post = "late"', ("arrives",))

    def _check_words(self) -> None:
        if "slay" in self.aims and not self.leaders:
            raise SchemaError("slay needs a name; add leaders = [...]", ("aims",))
        for name in self.leaders:
            with at_key("leaders"):
                check_name(name)
        known = ["{place}", *["{leader}"] * bool(self.leaders)]
        for key, text in ("briefing", self.briefing), *(("titles", title) for title in self.titles):
            for blank in re.findall(r"\{[^{}]*\}", text):
                if blank not in known:
                    cure = "write {place}, or {leader} in a band that has 'leaders'"
                    raise SchemaError(f"cannot fill in {blank[:30]}; {cure}", (key,))
