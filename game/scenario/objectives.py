"""A map's `objective` property: short sentences such as "blue: hold the shrine for 3 rounds"."""

import re
from collections.abc import Mapping

from game.content import Catalogue
from game.engine.creature import TEAMS, Team
from game.engine.grid import Square
from game.engine.state import Objective, State
from game.formats.schema import SchemaError, slug, unknown

FORMS = '"slay NAME", "carry ITEM to GOAL" or "hold GOAL for N rounds", with a team in front or for all'
MAX_LENGTH = 200
_SENTENCE = re.compile(r"(.*?)\b(slay|carry|hold)s?\b(.*)")
_HOLD = re.compile(r"(.*?)(?:\bfor )?\b(?<![0-9][.,])([0-9]{1,4})(?: rounds?)?")
_Goals = Mapping[str, tuple[Square, ...]]


def sentences(text: str) -> list[str]:
    return [sentence for part in re.split(r"[;\n]", text) if (sentence := " ".join(part.split()).rstrip("."))]


def parse(sentence: str, state: State, goals: _Goals, catalogue: Catalogue) -> list[Objective]:
    """One objective for each team that the sentence is for."""
    match = _SENTENCE.fullmatch(sentence.casefold()) if len(sentence) <= MAX_LENGTH else None
    if not match:
        raise SchemaError(f"write {FORMS}; other words belong in the property 'summary'")
    teams, verb, rest = _teams(match[1], state), match[2], match[3].strip()
    if verb == "slay":
        target = state.creatures[_creature(rest, state)]
        if target.team in teams:
            raise SchemaError(f"{target.name} is on the {target.team} team itself; name an enemy")
        if not target.unbeaten:
            raise SchemaError(f"{target.name} has already fallen; name a standing enemy")
        return [Objective(team, "slay", target.id) for team in teams or state.teams if team != target.team]
    if verb == "carry":
        name, _, goal = rest.rpartition(" to ") if " to " in rest else (rest, "", "")
        item = catalogue.item(_plain(name, catalogue.items))
        held = [held for c in state.creatures.values() for held in c.hands + c.pack]
        if item.id not in {thing.id for thing in held + [lying.item for lying in state.ground]}:
            raise SchemaError(f"there is no {item.id} on the map; add an object of class item")
        place, squares = _goal(goal, goals)
        return [Objective(team, "carry", item.id, squares, place=place) for team in teams or state.teams]
    hold = _HOLD.fullmatch(rest)
    if not hold or not int(hold[2]):
        raise SchemaError('say for how long, as in "hold the shrine for 3 rounds"')
    place, squares = _goal(hold[1], goals)
    return [Objective(team, "hold", "", squares, int(hold[2]), place=place) for team in teams or state.teams]


def sentence_for(objective: Objective) -> str:
    """What `parse` would read as this."""
    target, place = _spoken(objective.target), _spoken(objective.place)
    rest = {
        "slay": target,
        "carry": f"{target} to {place}" if place else target,
        "hold": f"{place} for {objective.rounds} rounds",
    }
    return f"{objective.team}: {objective.kind} {rest[objective.kind]}"


def _teams(text: str, state: State) -> list[Team]:
    words = [word for word in re.findall(r"\w+", text) if word not in ("and", "or", "must", "team", "all")]
    for word in words:
        if word not in TEAMS:
            raise SchemaError(unknown("team", word, TEAMS))
        if word not in state.teams:
            raise SchemaError(f"there is no {word} team on the map; add its creatures or its deploy zone")
    return [team for team in TEAMS if team in words]


def _plain(name: str, known: Mapping[str, object]) -> str:
    if slug(name) in known:
        return slug(name)
    spoken = (id for id in known if _spoken(id) == slug(name))
    return next(spoken, re.sub(r"^(the|an?)(-|$)", "", slug(name)))


def _spoken(id: str) -> str:
    """Without what would end a sentence."""
    return slug(id.replace(";", " ").replace(".", " "))


def _creature(name: str, state: State) -> str:
    id = _plain(name, state.creatures)
    if id in state.creatures:
        return id
    alike = [c.id for c in state.creatures.values() if id in (c.sheet.kind, slug(c.sheet.name))]
    if len(alike) > 1:
        raise SchemaError(f"{len(alike)} creatures are called {name!r}; give one a name of its own")
    if not alike:
        raise SchemaError(unknown("creature", name, state.creatures))
    return alike[0]


def _goal(name: str, goals: _Goals) -> tuple[str, tuple[Square, ...]]:
    if not goals:
        raise SchemaError("there is no goal; add an object of class goal")
    plain = _plain(name, goals)
    if plain in goals:
        return plain, goals[plain]
    if plain and set(goals) != {""}:
        raise SchemaError(unknown("goal", name.strip(), [goal for goal in goals if goal]))
    return "", tuple(dict.fromkeys(square for squares in goals.values() for square in squares))
