"""The palette. Scenery is muted; saturation belongs to creatures and rules."""

Colour = tuple[int, int, int]


def rgb(code: str) -> Colour:
    """The colour written `#rrggbb`."""
    return int(code[1:3], 16), int(code[3:5], 16), int(code[5:7], 16)


def mix(base: Colour, other: Colour, amount: float) -> Colour:
    """`base` moved `amount` (0 to 1) of the way to `other`."""
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(base, other, strict=True))
    return red, green, blue


INK = rgb("#14101c")
BACKDROP = rgb("#0d0d15")
PANEL_TOP = rgb("#1d2031")
PANEL_BOTTOM = rgb("#12141f")
RAISED = rgb("#2b2f47")
LINE = rgb("#3b3f58")
WHITE = rgb("#ffffff")

TEXT = rgb("#f3ead6")
SECONDARY = rgb("#b1b6ca")
FAINT = rgb("#6c7088")

ALLY = MOVEMENT = rgb("#62c4ff")
ENEMY = rgb("#ff6a4d")
PROVOCATION = rgb("#ffb03a")
GOLD = rgb("#e9b64d")
SUCCESS = rgb("#8fdf8a")
REACTION = rgb("#c9a2ff")
DAMAGE = rgb("#f5b87a")

TEAMS = {"blue": ALLY, "red": ENEMY, "green": rgb("#7ddc6f"), "gold": rgb("#ffd75e")}


def team_colour(team: str) -> Colour:
    return TEAMS.get(team, SECONDARY)
