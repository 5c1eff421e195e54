"""A named modifier, as a game master types it."""

import re

from game.engine.checks import Refusal
from game.engine.rules.rulings import RULE, check_modifier
from game.engine.rulings import AddModifier, Modified

_MOST_LETTERS = 200
_EXAMPLE = "such as +2 high ground, 3 rounds"
_WORDS: dict[Modified, str] = {
    "attack": r"attacks?(?: rolls?)?|to[- ]hit|hit|atk",
    "ac": r"ac|armou?r class",
    "damage": r"damage(?: rolls?)?|dmg",
    "fortitude": r"fort(?:itude)?(?: saves?)?",
    "reflex": r"ref(?:lex)?(?: saves?)?",
    "will": r"will(?: saves?)?",
    "saves": r"saves?|saving throws?",
    "checks": r"(?:skill |ability )?checks?",
    "speed": r"speed",
}
_ONE = "(?:all )?(?:" + "|".join(_WORDS.values()) + r")(?![\w'’-])"
_NEXT = rf"(?:to |on )?{_ONE}"
_ANY = (
    rf"(?P<numbers>{_ONE}(?:(?:,? and | ?[&/] ?){_NEXT}(?! of\b)|, ?{_NEXT}(?= ?(?:[,;:()&/\0]|and\b|$)))*)"
)
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LASTING = re.compile(
    rf"(?<![\w.+-])(?:for )?(?:(?P<count>[0-9]+ ?|(?:an?|this|{'|'.join(_COUNTS)}) )"
    r"(?P<unit>rounds?|rnds?|rds?|(?<=[0-9])r|turns?|minutes?|mins?))\b\.?",
    re.IGNORECASE,
)
_BONUS = re.compile(r"(?<!\w)(?:([+-]) ?|^)([0-9]+)(?!\w|\.[0-9])")
_ROUNDS_IN_A_MINUTE = 10
# If these are left in a name, something was meant that has not been understood.
_UNREAD_TIME = re.compile(
    r"[0-9] ?(?:hours?|hrs?|days?|sec(?:ond)?s?|rounds?|turns?|minutes?)\b"
    r"|\b(?:until|next) |(?:, ?|\bfor )[0-9]",
    re.IGNORECASE,
)
_UNREAD_NUMBER = re.compile(
    r"^&|^(?:and|to|on|ft|feet|reduction|init(?:iative)?)\b|\b(?:AC|to hit)\b", re.IGNORECASE
)


def modifiers_typed(who: str, text: str, on: Modified = "attack") -> list[AddModifier]:
    """One for each number. `on` holds unless the text names any, as "+2 AC" does. Raises a `Refusal`."""
    if len(text) > _MOST_LETTERS:
        raise Refusal(RULE, f"The limit is {_MOST_LETTERS} characters.")
    text = " ".join(re.sub(r"[−–—](?= ?[0-9])", "-", text).split())
    rounds, text = _take_rounds(text)
    found = list(_BONUS.finditer(text))
    # In "high ground - 2" the dash may be a sign or only a dash.
    if len(found) != 1 or (found[0].start() and found[0][0].startswith("- ")):
        raise Refusal(RULE, f"Type one whole number with its sign, and a name, {_EXAMPLE}.")
    bonus = int((found[0][1] or "") + found[0][2])
    said, rest = _take_numbers(text[: found[0].start()], text[found[0].end() :])
    name = _name(rest)
    if _UNREAD_TIME.search(name):
        raise Refusal(RULE, f"Give one duration, in whole rounds, {_EXAMPLE}.")
    if _UNREAD_NUMBER.search(name):
        numbers = "attack, AC, damage, saves, Fortitude, Reflex, Will, checks or speed in squares"
        raise Refusal(RULE, f"A modifier is to {numbers}, such as +2 AC, cover.")
    rulings = [AddModifier(who, name, bonus, it, rounds) for it in said or [on]]
    check_modifier(rulings[0])
    return rulings


def _take_rounds(text: str) -> tuple[int, str]:
    if not (found := _LASTING.search(text)):
        return 0, text
    word = found["count"].strip().lower()
    count = int(word) if word.isdigit() else _COUNTS.index(word) + 1 if word in _COUNTS else 1
    if not count:
        raise Refusal(RULE, "It must last a round at least. Leave the rounds out for one that stays.")
    before = text[: found.start()].removesuffix("- ")
    return count * (_ROUNDS_IN_A_MINUTE if found["unit"].lower()[0] == "m" else 1), before + text[
        found.end() :
    ]


def _take_numbers(before: str, after: str) -> tuple[list[Modified], str]:
    """What it modifies is named beside the bonus, after "to" or "on", between commas or last."""
    text = f"{before.rstrip()}\0{after.lstrip()}"
    places = (
        rf"(?<=\0)(?:bonus |penalty )?(?:to |on )?{_ANY}(?! of\b| and (?!{_NEXT}))",
        rf"\b{_ANY}:?(?=\0)",
        rf"\b(?:to|on) {_ANY}",
        rf"(?<=[,(;]) ?{_ANY}(?= ?(?:[,);]|$))",
        rf"\b(?=(?:ac|damage|dmg|saves|checks)\b){_ANY}(?=\W*$)",
    )
    found = next((it for place in places if (it := re.search(place, text, re.IGNORECASE))), None)
    if not found:
        return [], text.replace("\0", " ")
    rest = (text[: found.start()] + " " + text[found.end() :]).replace("\0", " ")
    if re.match(rf" ?(?:and|&|/|,) ?{_NEXT}", text[found.end() :], re.IGNORECASE):
        raise Refusal(RULE, "Put the name in brackets, such as +2 attack and damage (rage).")
    named = found["numbers"].lower()
    # "Reflex saves" must not also be read as all saves.
    each = re.finditer("|".join(rf"\b(?P<{on}>{words})\b" for on, words in _WORDS.items()), named)
    return list(dict.fromkeys(next(on for on in _WORDS if it[on]) for it in each)), rest


def _name(rest: str) -> str:
    name = " ".join(re.sub(r"\(\W*\)", " ", rest).split()).strip(" ,;:.-–—")
    name = re.sub(r"^(?:from|for) ", "", name, flags=re.IGNORECASE)
    if re.fullmatch(r"\([^()]*\)", name):
        name = name[1:-1].strip(" ,;")
    return name or "ruling"
