"""Orders, from and to the words that people write them in."""

import re
from dataclasses import replace

from game.engine.grid import parse_square, square_name
from game.engine.orders import ANY_DISTANCE, NO_ORDERS, Orders
from game.formats.schema import SchemaError

USUAL_WAIT = 6
_CURE = 'write rush, hold, hold c4, guard and a name, keep distance, wait 6, "wait 6, then hold" or none'
_PLACE = r"(?:(?:this|the|that|its|your|their|his|her) )?(?:place|position|ground|post|spot|square|line)|here"
_HOLD = re.compile(
    rf"(?:hold|stay|stand)s?(?: (?:{_PLACE}|put|fast|still))?(?: (?:at |on )?([a-z]{{1,2}}\d{{1,3}}))?"
    rf"|(?:guard|defend)s? (?:{_PLACE})"
)
_GUARD = re.compile(r"(?i)(?:guard|protect|defend)s?(?: (.+))?")
_DISTANCE = re.compile(r"(?:keeps? ?)?(?:(?:your|its|their|his|her|at a|a) )?distance|keeps? (?:away|back)")
_RUSH = re.compile(r"(?:rush|rushes|charge)(?: in)?")
_WAIT_WORDS = frozenset(
    re.findall(
        r"\w+",
        "until till for a an any the its your their it you enemy enemies foe is are comes come seen sees see "
        "sighted in sight within of square squares sq step steps feet foot ft or band hurt attacked",
    )
)
_NUMBERS = re.findall(r"\w+", "zero one two three four five six seven eight nine ten eleven twelve")
_AFTER_WAIT = re.compile(r"(?i) (?:(?:and )?then |and |(?=hold|guard|protect|defend|keep|rush|charge|stay))")


def read_orders(text: str, usual: Orders = NO_ORDERS) -> Orders:
    """A wait that nothing follows is followed by what is `usual` for the kind."""
    plain = " ".join(re.sub(r"[-‐-―_,;:=.!()\"“”]", " ", text).split())
    plain = re.sub(r"(?i)^(waits?)(?=\d)", r"\1 ", plain)
    if plain.lower().partition(" ")[0] not in ("wait", "waits"):
        orders = _fighting(plain)
    else:
        waiting, *then = _AFTER_WAIT.split(plain, maxsplit=1)
        wait = None if re.search(r"\s[-‐-―.,]\d", text) else _waiting(waiting.lower())
        orders = _fighting(then[0]) if then else usual
        orders = replace(orders, wait=wait) if orders and wait is not None else None
    if orders is None:
        raise SchemaError(f"{text[:60]!r} is not an order; {_CURE}")
    return orders


def _fighting(text: str) -> Orders | None:
    low = text.lower()
    if low in ("", "none", "no orders", "fight"):
        return Orders()
    if _RUSH.fullmatch(low):
        return Orders("rush")
    if _DISTANCE.fullmatch(low):
        return Orders("keep-distance")
    if match := _HOLD.fullmatch(low):
        return Orders("hold", parse_square(match[1]) if match[1] else None)
    match = _GUARD.fullmatch(text)
    return Orders("guard", ward=match[1] or "") if match else None


def _waiting(text: str) -> int | None:
    words = [str(_NUMBERS.index(it)) if it in _NUMBERS else it for it in re.findall(r"[0-9]+|[^0-9 ]+", text)]
    numbers = [it for it in words[1:] if it not in _WAIT_WORDS]
    # It can wait to see an enemy, or for its band to be hurt, but not the other way about.
    for clause in map(str.split, " ".join(words).split(" or ")):
        hurt = {"hurt", "attacked"}.intersection(clause)
        if {"enemy", "enemies", "foe", *numbers}.intersection(clause) if hurt else "band" in clause:
            return None
    if not numbers:
        if {"seen", "sees", "see", "sighted", "sight"}.intersection(words):
            return None if "within" in words and "sight" not in words else ANY_DISTANCE
        return 0 if {"hurt", "attacked"}.intersection(words) else USUAL_WAIT
    if len(numbers) > 1 or not re.fullmatch("[0-9]{1,3}", numbers[0]):
        return None
    return min(ANY_DISTANCE, int(numbers[0]) // (5 if {"feet", "foot", "ft"}.intersection(words) else 1))


def orders_text(orders: Orders) -> str:
    """What `read_orders` would read as these."""
    whom = square_name(orders.square) if orders.square else orders.ward
    then = f"{orders.do.replace('-', ' ')} {whom}".strip()
    return then if orders.wait is None else f"wait {orders.wait}{', then ' if then else ''}{then}"


def describe_orders(orders: Orders, ward: str = "") -> str:
    """In a few words, for a player. `ward` is the name of whoever it guards, where that is known."""
    then = {
        "": "",
        "rush": "rushes in",
        "hold": f"holds {square_name(orders.square)}" if orders.square else "holds its ground",
        "guard": f"guards {ward or orders.ward or 'an ally'}",
        "keep-distance": "keeps its distance",
    }[orders.do]
    if orders.wait is None:
        return then[:1].upper() + then[1:]
    within = "" if orders.wait == ANY_DISTANCE else f" within {orders.wait}"
    until = f"it sees you{within}" if orders.wait else "it is attacked"
    return f"Waits until {until}{', then ' if then else ''}{then}"
